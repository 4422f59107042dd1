package editors

import "testing"

func TestHelix(t *testing.T) {
	helix := need(t, "hx", "helix")
	for _, file := range []string{"essay.md", "essay.txt"} {
		t.Run(file, func(t *testing.T) {
			h := newHome(t)
			h.write(".config/helix/languages.toml", read(t, "helix/languages.toml"))
			h.write(file, "𠮷田😀\n\nWe discussed about the plan.\n")
			term := h.startTerminal(helix, file)
			term.press("", "●")
			term.press("]d a", "Ignore")
			term.press("\r", "We discussed the plan.")
		})
	}
}
