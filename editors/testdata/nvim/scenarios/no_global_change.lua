local globals = [[
  local options = {}
  for name in pairs(vim.api.nvim_get_all_options_info()) do
    options[name] = vim.api.nvim_get_option_value(name, { scope = "global" })
  end
  options.diagnostics = vim.inspect(vim.diagnostic.config())
  options.keys = #vim.api.nvim_get_keymap("")
  return options]]
local editor = require("editor").start()
editor:lua("vim.cmd.edit('other.txt')")
local before = editor:lua(globals)
editor:lua("require('tensaku').setup()")
editor:edit("essay.txt")
editor:type("iIt depends of the weather.<Esc>")
editor:await_findings(1)
for name, value in pairs(editor:lua(globals)) do
  assert(value == before[name], ("%s changed from %s to %s"):format(name, before[name], value))
end
editor:quit()
