package editors

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

// patience bounds one editor's run. It is reached only on failure, so it allows for a loaded machine.
const patience = 5 * time.Minute

// programFolder holds the tensaku that the tests share, and their own folders.
var programFolder string

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "tensaku-editors")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(folder)
	programFolder = folder
	m.Run()
}

var buildProgram = sync.OnceValue(func() error {
	if output, err := exec.Command("go", "build", "-o", programFolder, "../lsp/cmd/tensaku").CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, output)
	}
	return nil
})

// unavailable skips a test that this machine cannot run. CI must run them all.
func unavailable(t *testing.T, reason string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}

// need returns the path of the first of these programs that is installed.
func need(t *testing.T, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	unavailable(t, names[0]+" is not installed")
	return ""
}

// newFolder outlives its test, unlike t.TempDir: a server may still be saving its cache when its editor has gone.
func newFolder(t *testing.T) string {
	t.Helper()
	folder, err := os.MkdirTemp(programFolder, "")
	if err != nil {
		t.Fatal(err)
	}
	return folder
}

// home is a new user's home folder, with no configuration.
type home struct {
	t      *testing.T
	folder string
	env    []string
}

// newHome makes a home whose PATH starts with the built tensaku. Its name needs escaping in a URI.
func newHome(t *testing.T) *home {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the editor tests use Unix tools")
	}
	if err := buildProgram(); err != nil {
		t.Fatal(err)
	}
	h := &home{t: t, folder: filepath.Join(newFolder(t), "山田 (a+b)")}
	h.env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		return slices.ContainsFunc([]string{"XDG_", "LC_", "LANG", "VIM", "NVIM", "TMUX", "VSCODE_", "GIT_"}, func(prefix string) bool {
			return strings.HasPrefix(variable, prefix)
		})
	})
	h.set("HOME", h.folder)
	h.set("LANG", "C.UTF-8")
	h.set("PATH", programFolder+":"+os.Getenv("PATH"))
	if err := os.Mkdir(h.folder, 0o700); err != nil {
		t.Fatal(err)
	}
	return h
}

func (h *home) set(name, value string) { h.env = append(h.env, name+"="+value) }

func (h *home) write(name, text string) {
	h.t.Helper()
	path := filepath.Join(h.folder, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		h.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		h.t.Fatal(err)
	}
}

// run runs a program in the home folder and returns its output. The test fails if the program does.
func (h *home) run(program string, arguments ...string) string {
	h.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	command := exec.CommandContext(ctx, program, arguments...)
	command.Dir, command.Env, command.WaitDelay = h.folder, h.env, 10*time.Second
	output, err := command.CombinedOutput()
	if err != nil {
		h.t.Fatalf("%s: %v\n%s", filepath.Base(program), err, output)
	}
	return string(output)
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func absolute(t *testing.T, path string) string {
	t.Helper()
	path, err := filepath.Abs(path)
	if err != nil {
		t.Fatal(err)
	}
	return path
}
