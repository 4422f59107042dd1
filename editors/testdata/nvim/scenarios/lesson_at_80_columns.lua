for _, language in ipairs({ "en", "ja" }) do
  local editor = require("editor").open("essay.txt", { settings = { explain = language } })
  editor:type("iWe discussed about the plan.<Esc>0")
  local message = editor:await_findings(1)[1].message
  assert((vim.fn.match(message, "[ぁ-ん一-龠]") >= 0) == (language == "ja"), message)

  editor:type("]d")
  local lesson = editor:lesson()
  local function letters(text)
    return (text:gsub("[%s%p]", ""))
  end
  assert(letters(lesson):find(letters(message), 1, true), lesson .. "\nlacks\n" .. message)
  editor:quit()
end
