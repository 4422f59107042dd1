package editors

import "testing"

func TestEmacs(t *testing.T) {
	emacs := need(t, "emacs")
	for _, file := range []string{"essay.md", "essay.org"} {
		t.Run(file, func(t *testing.T) {
			h := newHome(t)
			h.write(file, "𠮷田😀\n\nWe discussed about the plan.\n")
			term := h.startTerminal(emacs, "-Q", "-nw", "--load", absolute(t, "emacs/tensaku.el"), file)
			term.press("", "! We discussed")
			term.press("\x1bxflymake-goto-next-error\r\x1bxeglot-code-actions\r", "Pick an action")
			term.press("\r", "We discussed the plan.")
		})
	}
}
