local Editor = require("editor")

---@param editor tensaku.test.Editor
---@param expected string
local function reports(editor, expected)
  local report = editor:health()
  assert(report:find(expected, 1, true), report)
  editor:quit()
end

---@param code string
---@return tensaku.test.Editor
local function after(code)
  local editor = Editor.start()
  editor:lua("vim.notify = function() end " .. code)
  return editor
end

reports(Editor.open("essay.md"), "OK Checking 1 buffer")
reports(Editor.start(), "ERROR The plugin is not set up")
reports(after("require('tensaku').setup({ path = '/no/tensaku' })"), "ERROR /no/tensaku is not a program")
reports(after("vim.env.PATH = '/no' require('tensaku').setup()"), "building it needs Go")
