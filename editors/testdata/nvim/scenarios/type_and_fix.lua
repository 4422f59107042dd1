local editor = require("editor").open("essay.md")
editor:type("i# 𠮷田😀<CR><CR>We discussed about the plan.<Esc>gg")
local finding = editor:await_findings(1)[1]
assert(finding.source == "tensaku" and finding.lnum == 2, vim.inspect(finding))

editor:choose("]dgra", ".")
editor:await_text("# 𠮷田😀\n\nWe discussed the plan.")
editor:await_findings(0)
editor:quit()
