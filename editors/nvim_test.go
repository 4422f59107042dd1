package editors

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func needNeovim(t *testing.T) string {
	t.Helper()
	nvim := need(t, "nvim")
	if exec.Command(nvim, "--clean", "--headless", "-c", "execute 'cquit' !has('nvim-0.12')").Run() != nil {
		unavailable(t, "the tests need Neovim 0.12")
	}
	return nvim
}

// playInNeovim runs a scenario, which starts a second Neovim on the home's configuration and types into it.
func (h *home) playInNeovim(nvim, scenario string) {
	h.t.Helper()
	h.set("LUA_PATH", absolute(h.t, "testdata/nvim")+"/?.lua;;")
	h.run(nvim, "--clean", "-l", absolute(h.t, scenario))
}

func TestNeovim(t *testing.T) {
	nvim := needNeovim(t)
	scenarios, err := filepath.Glob("testdata/nvim/scenarios/*.lua")
	if err != nil || len(scenarios) == 0 {
		t.Fatal("no scenarios", err)
	}
	for _, scenario := range scenarios {
		t.Run(strings.TrimSuffix(filepath.Base(scenario), ".lua"), func(t *testing.T) {
			h := newHome(t)
			h.set("TENSAKU_PLUGIN", absolute(t, "nvim"))
			h.write(".config/nvim/init.lua", "vim.opt.runtimepath:append(vim.env.TENSAKU_PLUGIN)")
			h.playInNeovim(nvim, scenario)
		})
	}
}

// snippet returns the Lua block of the editors page that holds the given words, pointed at a repository.
// The README may repeat the block, but only exactly.
func snippet(t *testing.T, words, repository string) string {
	t.Helper()
	find := func(page string) string {
		for _, block := range regexp.MustCompile("(?s)```lua\n(.*?)```").FindAllStringSubmatch(read(t, page), -1) {
			if strings.Contains(block[1], words) {
				return block[1]
			}
		}
		return ""
	}
	block := find("../docs/editors.md")
	if block == "" {
		t.Fatalf("docs/editors.md has no snippet with %q", words)
	}
	if repeated := find("../README.md"); repeated != "" && repeated != block {
		t.Errorf("the README's snippet differs from that of docs/editors.md:\n%s", repeated)
	}
	return strings.ReplaceAll(block, "/path/to/tensaku", repository)
}

// publish commits the working tree to a new repository, so that the snippets install what is being tested.
func publish(t *testing.T) string {
	t.Helper()
	h, repository := newHome(t), filepath.Join(t.TempDir(), "tensaku")
	h.run("git", "init", "--bare", "--initial-branch=main", repository)
	h.set("GIT_DIR", repository)
	h.set("GIT_WORK_TREE", absolute(t, ".."))
	h.run("git", "config", "core.compression", "0")
	h.run("git", "add", "--all")
	h.run("git", "-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--message=Test")
	return repository
}

func TestNeovimInstallation(t *testing.T) {
	nvim := needNeovim(t)
	need(t, "git")
	repository := publish(t)

	t.Run("vim.pack builds the program", func(t *testing.T) {
		h := newHome(t)
		tools := t.TempDir()
		// Git's submodule command is a shell script, which needs the last four.
		for _, tool := range []string{"go", "git", "sh", "sed", "basename", "uname"} {
			if err := os.Symlink(need(t, tool), filepath.Join(tools, tool)); err != nil {
				t.Fatal(err)
			}
		}
		h.set("PATH", tools)
		for _, name := range []string{"GOCACHE", "GOMODCACHE", "GOENV"} {
			value, err := exec.Command("go", "env", name).Output()
			if err != nil {
				t.Fatal(err)
			}
			h.set(name, strings.TrimSpace(string(value)))
		}
		h.write(".config/nvim/init.lua", snippet(t, "vim.pack.add", repository))
		h.playInNeovim(nvim, "testdata/nvim/installed.lua")

		// The second start has no Go, so it must use the first one's build.
		if err := os.Remove(filepath.Join(tools, "go")); err != nil {
			t.Fatal(err)
		}
		h.playInNeovim(nvim, "testdata/nvim/installed.lua")
	})

	// No package registry has lazy.nvim. This does with the spec what it does: clone `url`, then call `config`.
	t.Run("the lazy.nvim spec finds the program", func(t *testing.T) {
		h := newHome(t)
		h.write(".config/nvim/init.lua", "local spec = "+snippet(t, "plugin.dir", repository)+`
			spec.dir = vim.fn.stdpath("data") .. "/lazy/" .. spec.name
			assert(vim.system({ "git", "clone", spec.url, spec.dir }):wait().code == 0)
			spec.config(spec, {})`)
		h.playInNeovim(nvim, "testdata/nvim/installed.lua")
	})
}

func TestNeovimHelpTagsAreFresh(t *testing.T) {
	nvim, h := needNeovim(t), newHome(t)
	h.write("doc/tensaku.txt", read(t, "nvim/doc/tensaku.txt"))
	h.run(nvim, "--clean", "--headless", "-c", "helptags doc", "-c", "quit")
	if read(t, filepath.Join(h.folder, "doc/tags")) != read(t, "nvim/doc/tags") {
		t.Error("run :helptags editors/nvim/doc")
	}
}
