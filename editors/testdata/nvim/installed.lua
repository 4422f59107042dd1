-- The user's own configuration has installed the plugin: it checks a file, and has help.
local editor = require("editor").start()
editor:edit("essay.txt")
editor:type("iIt depends of the weather.<Esc>")
editor:await_findings(1)
editor:lua("vim.cmd.help('tensaku')")
assert(editor:text():find("*tensaku.txt*", 1, true))
editor:quit()
