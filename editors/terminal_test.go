package editors

import (
	"path/filepath"
	"strings"
	"time"
)

// terminal is an 80-column tmux window on a server of its own.
type terminal struct {
	*home
	program, socket string
}

func (h *home) startTerminal(command ...string) terminal {
	h.t.Helper()
	term := terminal{h, need(h.t, "tmux"), filepath.Join(newFolder(h.t), "socket")}
	term.tmux(append([]string{"new-session", "-d", "-x", "80", "-y", "24"}, command...)...)
	h.t.Cleanup(func() { term.tmux("kill-server") })
	return term
}

func (term terminal) tmux(arguments ...string) string {
	term.t.Helper()
	return term.run(term.program, append([]string{"-u", "-S", term.socket}, arguments...)...)
}

// press sends keys, and waits for the screen to show the given text.
func (term terminal) press(keys, text string) {
	term.t.Helper()
	term.tmux("send-keys", "-l", keys)
	deadline := time.Now().Add(patience / 5)
	for screen := ""; !strings.Contains(screen, text); screen = term.tmux("capture-pane", "-p") {
		if time.Now().After(deadline) {
			term.t.Fatalf("no %q on the screen:\n%s", text, screen)
		}
		time.Sleep(50 * time.Millisecond)
	}
}
