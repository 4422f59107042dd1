package cli

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tensaku/lsp/review/reviewtest"
	"tensaku/model/feedback"
)

// A workplace is a working folder and a tensaku whose checker knows a few word pairs.
type workplace struct {
	*testing.T
	app     App
	checker reviewtest.Checker
}

type outcome struct {
	status   int
	out, err string
}

func newWorkplace(t *testing.T, files map[string]string) *workplace {
	w := &workplace{T: t}
	w.app = App{
		Version: "1.2.3", Terms: func() []string { return []string{"a model: its terms"} },
		SettingsDir: t.TempDir(), CachePath: filepath.Join(t.TempDir(), "cache.db"),
		Checker: func(path string) (feedback.Checker, error) {
			if path != "" {
				return nil, errors.New(path + ": damaged")
			}
			return &w.checker, nil
		},
	}
	t.Setenv("LANGUAGE", "en")
	t.Setenv("LC_ALL", "en_GB.UTF-8")
	t.Chdir(t.TempDir())
	for name, text := range files {
		w.must(os.MkdirAll(filepath.Dir(name), 0o755))
		w.must(os.WriteFile(name, []byte(text), 0o644))
	}
	return w
}

func (w *workplace) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *workplace) run(stdin string, args ...string) outcome {
	var out, errOut strings.Builder
	status := w.app.Run(w.Context(), args, strings.NewReader(stdin), &out, &errOut)
	return outcome{status, out.String(), errOut.String()}
}

// expect wants the status and standard output exactly, and standard error to hold some text.
func (w *workplace) expect(got, want outcome) {
	w.Helper()
	if got.status != want.status || got.out != want.out || !strings.Contains(got.err, want.err) {
		w.Errorf("got  %+v\nwant %+v", got, want)
	}
}

func (w *workplace) holds(name, want string) {
	w.Helper()
	got, err := os.ReadFile(name)
	if w.must(err); string(got) != want {
		w.Errorf("%s holds %q, want %q", name, got, want)
	}
}

// places returns the path and text of each line of JSON.
func (w *workplace) places(result outcome) (found []string) {
	w.Helper()
	for line := range strings.Lines(result.out) {
		var at place
		w.must(json.Unmarshal([]byte(line), &at))
		found = append(found, filepath.ToSlash(at.String())+" "+at.Text)
	}
	return found
}

func TestCheckOutput(t *testing.T) {
	w := newWorkplace(t, map[string]string{"a,b.md": "\uFEFF# Hi\r\n\r\n𠮷田: it depends **of** me.\r\n"})
	w.expect(w.run("", "check", "a,b.md"), outcome{1, `a,b.md:3:18 [pair]
    𠮷田: it depends **of** me.
                       ^^
    Check *depends of*.
  → 𠮷田: it depends **on** me.

`, "1 finding in 1 file. --fix corrects 1."})
	w.expect(w.run("", "check", "--format", "json", "--explain", "ja", "a,b.md"), outcome{1, `{"path":"a,b.md","line":3,"column":18,"start":33,"end":35,"text":"of",` +
		`"rule":"pair","message":"確認 *depends of*.","confidence":1,"sure":true,"fixes":[{"start":33,"end":35,"text":"on"}]}` + "\n", ""})
	w.expect(w.run("", "check", "--format", "github", "a,b.md"), outcome{1, "::warning file=a%2Cb.md,line=3,col=18,endColumn=20,title=tensaku pair::Check *depends of*.\n", ""})
	w.expect(w.run("It depends on me.", "check", "-"), outcome{0, "", "Only prepositions were checked, and tensaku misses some errors."})
	w.expect(w.run("Il a un chat.", "check", "-"), outcome{0, "", "No English sentences"})
}

func TestALongLineIsCroppedAndCannotDriveTheTerminal(t *testing.T) {
	filler := strings.Repeat("It is fine. ", 1000)
	got := newWorkplace(t, nil).run(filler+"So \x1b[2J it depends of me. "+filler, "check", "-")
	for line := range strings.Lines(got.out) {
		if len([]rune(line)) > 80 || strings.Contains(line, "\x1b") {
			t.Errorf("printed %q", line)
		}
	}
	if !strings.Contains(got.out, "depends on me.") {
		t.Errorf("printed %q", got.out)
	}
}

func TestTheSameFindingsInEveryFormat(t *testing.T) {
	files := map[string]string{
		"a.txt": "We discussed\nabout it.\n\nRun `it depends of me` now.", "a.md": "> We discussed\n> **about** it.\n\n    It depends of me.",
		"a.tex": "We discussed\n\\emph{about} it. % It depends of me.", "a.typ": "We discussed\n_about_ it. // It depends of me.",
		"a.html": "<p>We discussed\n<em>about</em> it.<pre>It depends of me.</pre>", "a.rst": "We discussed\n*about* it. Run::\n\n  It depends of me.",
		"a.org": "We discussed\n/about/ it.\n: It depends of me.", "a.eml": "To: me\n\nWe discussed\nabout it.\n> It depends of me.",
		"COMMIT_EDITMSG": "Plan\n\nWe discussed\nabout it.\n# It depends of me.", "a.go": "// We discussed\n// about it.\nvar a = `It depends of me.`",
		"a.py": "# We discussed\n# about it.\na = 'It depends of me.'",
	}
	w := newWorkplace(t, files)
	if found := w.places(w.run("", "check", "--format=json", ".")); len(found) != len(files) {
		t.Errorf("found %q", found)
	}
	w.expect(w.run("", "check", "--fix", "."), outcome{0, "", "Fixed 11 errors."})
	for name, text := range files {
		w.holds(name, strings.NewReplacer("**about** ", "", `\emph{about} `, "", "_about_ ", "", "<em>about</em> ", "", "*about* ", "", "/about/ ", "", "about ", "").Replace(text))
	}
}

func TestFolders(t *testing.T) {
	const wrong = "It depends of me."
	w := newWorkplace(t, map[string]string{
		".git/info/exclude": "mine.md\n", ".gitignore": "\uFEFFbuild/\r\n*.txt\r\n# a.md\r\n", "docs/.gitignore": "!keep.txt\n/b.md\n", ".hidden/a.md": wrong,
		"a.md": wrong, "mine.md": wrong, "build/a.md": wrong, "docs/b.md": wrong, "docs/c/b.md": wrong, "docs/keep.txt": wrong, "docs/no.txt": wrong,
		"picture.png": "\x00", "binary.md": "\x00", "off/.tensaku.toml": "formats = {markdown = false}", "off/a.md": wrong,
	})
	for args, want := range map[string][]string{
		". a.md":            {"a.md", "docs/c/b.md", "docs/keep.txt"},
		"docs":              {"docs/c/b.md", "docs/keep.txt"},
		"docs/no.txt build": {"docs/no.txt", "build/a.md"},
	} {
		got := w.run("", append([]string{"check", "--format=json"}, strings.Fields(args)...)...)
		for i := range want {
			want[i] += ":1:12 of"
		}
		if found := w.places(got); !slices.Equal(found, want) || got.status != 1 || strings.Contains(got.err, "binary.md: skipped") != (args[0] == '.') {
			t.Errorf("check %s: %q, %+v", args, found, got)
		}
	}
}

func TestBadInput(t *testing.T) {
	w := newWorkplace(t, map[string]string{"a.bin": "\x00", "a.txt": "Fine.\n\x93\xfa", "a.docx": "Fine.", "b.txt": "It depends of me."})
	for args, want := range map[string]string{
		"check": "name a file", "check a.bin": "a.bin: this is binary", "check a.txt": "a.txt:2: this is not UTF-8", "check a.docx": "a.docx: this is not a Word file",
		"check missing.md": "missing.md: ", "check --syntax word -": `unknown syntax "word"`, "check --format xml -": "text, json, github",
		"check --explain fr -": "auto, en or ja", "check --model m.tsk -": "m.tsk: damaged", "check --comments no.csv -": "no.csv", "chek": "check",
	} {
		w.expect(w.run("", strings.Fields(args)...), outcome{2, "", want})
	}
	if got := w.run("", "check", "--format=json", "missing.md", "b.txt"); got.status != 2 || len(w.places(got)) != 1 {
		t.Errorf("a bad path hides the others: %+v", got)
	}
}

func TestAProjectsMissingSheetIsNamedAndFailsTheRun(t *testing.T) {
	w := newWorkplace(t, map[string]string{"class/.tensaku.toml": "comments = 'gone.csv'", "class/a.md": "It depends of me."})
	w.expect(w.run("", "check", "class"), outcome{2, "", "gone.csv: the sheet of comments cannot be read"})
	w.expect(w.run("", "check", "--explain=ja", "class/a.md"), outcome{2, "", "gone.csv: コメントのシート"})
}

func TestFixAndDiffTakeOnlySureFixes(t *testing.T) {
	const text, fixed = "It depends of me.\r\nStay until Friday.\r\n", "It depends on me.\r\nStay until Friday.\r\n"
	w := newWorkplace(t, map[string]string{"a.txt": text})
	w.expect(w.run("", "check", "--diff", "a.txt"),
		outcome{1, "--- a/a.txt\n+++ b/a.txt\n@@ -1,2 +1,2 @@\n-It depends of me.\r\n+It depends on me.\r\n Stay until Friday.\r\n", "2 findings"})
	w.holds("a.txt", text)
	w.expect(w.run(text, "check", "--fix", "-"), outcome{1, fixed, "-:2:6"})
	if left := w.places(w.run("", "check", "--fix", "--format=json", "a.txt")); !slices.Equal(left, []string{"a.txt:2:6 until"}) {
		t.Errorf("left %q", left)
	}
	w.holds("a.txt", fixed)
}

func TestFixWaitsForSettingsThatCanBeRead(t *testing.T) {
	w := newWorkplace(t, map[string]string{".tensaku.toml": "accept = ['depends of'", "a.txt": "It depends of me."})
	w.expect(w.run("", "check", "--fix", "."), outcome{2, "", "a.txt: not fixed: mend the settings"})
	w.holds("a.txt", "It depends of me.")
}

func TestAFileSavedDuringFixIsLeftAlone(t *testing.T) {
	w := newWorkplace(t, map[string]string{"a.txt": "It depends of me."})
	w.checker.BeforeAnalyze = func([]string) { w.must(os.WriteFile("a.txt", []byte("It depends of us."), 0o644)) }
	w.expect(w.run("", "check", "--fix", "."), outcome{2, "", "a.txt: not fixed: the file changed"})
	w.holds("a.txt", "It depends of us.")
	if entries, _ := os.ReadDir("."); len(entries) != 1 {
		t.Errorf("left behind: %v", entries)
	}
}

func TestCacheCommands(t *testing.T) {
	w := newWorkplace(t, nil)
	analysed := func(args ...string) int {
		w.run("It depends of me.", append([]string{"check", "-"}, args...)...)
		return len(w.checker.Analyzed())
	}
	if got := []int{analysed(), analysed(), analysed("--no-cache")}; !slices.Equal(got, []int{1, 0, 1}) {
		t.Errorf("analysed %v", got)
	}
	if got := w.run("", "cache"); !strings.Contains(got.out, "entries: 1\n") {
		t.Errorf("%+v", got)
	}
	if w.run("", "cache", "clear"); analysed() != 1 {
		t.Error("the cache was not cleared")
	}
}

func TestOtherCommands(t *testing.T) {
	w := newWorkplace(t, map[string]string{"a.csv": "sentence,comment\nIt [depends] of it.,See page 12.\n"})
	for args, wants := range map[string][]string{
		"--version":                  {"tensaku 1.2.3", "kernels: ", "a model: its terms"},
		"completion bash":            {"__start_tensaku"},
		"__complete check --syntax=": {"latex\n"},
		"explain -":                  {"-:1:12\n", "Check *depends of*.\n    of"},
		"explain --format json -":    {`"start":11,"end":13,"text":"of","message":"Check *depends of*."`, `"word":"of"`},
		"check --comments a.csv -":   {"See page 12."},
	} {
		got := w.run("It depends of me.", strings.Fields(args)...)
		for _, want := range wants {
			if !strings.Contains(got.out, want) {
				t.Errorf("%s: no %q in %+v", args, want, got)
			}
		}
	}
}
