local sentence = "明日は早く起きなければなりません。"
local editor = require("editor").open("作文.md")
editor:type("i> " .. sentence .. "<Esc>")
editor:await_text("> " .. sentence)

editor:choose("hhgra", "→")
editor:await("another phrasing", function()
  return editor:text() ~= "> " .. sentence
end)
assert(editor:text():find("^> .*起き.*。$"), editor:text())
editor:quit()
