package server

import (
	"strings"
	"sync/atomic"
	"testing"
)

func TestSettingsAreByDocument(t *testing.T) {
	c := newClient(t, t.TempDir())
	c.params["workspaceFolders"] = []object{{"uri": c.uri("one")}, {"uri": c.uri("two")}}
	c.section = func(scope string) any {
		if strings.Contains(scope, "/one/") {
			return object{"explain": "ja", "severity": "warning", "sensitivty": 1, "cache": nil, "formats": object{"text": nil}}
		}
		return nil
	}
	c.start()
	for name, want := range map[string]diagnostic{
		"one/a.txt": {Message: "確認 *depends of*.", Severity: 2},
		"one/b.txt": {Message: "確認 *depends of*.", Severity: 2},
		"two/a.txt": {Message: "Check *depends of*.", Severity: 3},
	} {
		c.open(name, faulty)
		want.Range = region{position{0, 11}, position{0, 13}}
		equal(t, c.published(name)[0], want)
	}
	if len(c.shown) != 1 || !strings.Contains(c.shown[0], `"sensitivty"`) {
		t.Errorf("warnings: %q", c.shown)
	}
}

func TestChangedSettingsApplyWithoutTheModel(t *testing.T) {
	c := newClient(t, t.TempDir())
	var sensitivity atomic.Int32
	c.section = func(string) any { return object{"sensitivity": sensitivity.Load()} }
	c.write(".tensaku.toml", "")
	c.start().open("a.txt", "Sales rose to 5%. "+faulty)
	c.awaitCount("a.txt", 1)
	sensitivity.Store(1)
	c.notify("workspace/didChangeConfiguration", object{"settings": nil})
	c.awaitCount("a.txt", 2)
	c.write(".tensaku.toml", "accept = ['depends of']")
	c.awaitCount("a.txt", 1)
	equal(t, len(c.checker.Analyzed()), 2)
}

func TestUnchangedDiagnosticsAreNotSentAgain(t *testing.T) {
	c := newClient(t, t.TempDir())
	c.declare("workspace", "configuration", false)
	c.start().open("a.txt", "All is well.")
	c.published("a.txt")
	c.notify("workspace/didChangeConfiguration", object{"settings": object{"sensitivity": 1}})
	c.open("b.txt", faulty)
	equal(t, c.awaitMethod("textDocument/publishDiagnostics").URI, c.uri("b.txt"))
	c.edit("b.txt", 0, 0, faulty)
	equal(t, c.awaitMethod("textDocument/publishDiagnostics").URI, c.uri("b.txt"))
}

func TestAnEditorThatCannotBeAskedSendsItsSettings(t *testing.T) {
	c := newClient(t, t.TempDir())
	c.declare("workspace", "configuration", false)
	c.params["locale"], c.params["initializationOptions"] = "ja-JP", object{"sensitivity": 1}
	c.start().open("a.txt", "Sales rose to 5%.")
	equal(t, c.published("a.txt")[0].Message, "確認 *rose to*.")
	c.notify("workspace/didChangeConfiguration", object{"settings": object{"tensaku": object{"english": false}}})
	c.awaitCount("a.txt", 0)
}

func TestAnEditorThatNeverAnswersGetsTheDefaults(t *testing.T) {
	t.Parallel()
	c := newClient(t, t.TempDir())
	answer := make(chan any)
	c.section = func(string) any { return <-answer }
	c.start().open("a.txt", faulty)
	c.awaitCount("a.txt", 1)
	answer <- object{"english": false}
	c.awaitCount("a.txt", 0)
}

func TestTheCacheKeepsWhatStandsInTheDocument(t *testing.T) {
	c := started(t)
	c.open("a.txt", faulty+"\n")
	for _, word := range []string{"I", " agree", " it."} {
		c.published("a.txt")
		c.edit("a.txt", len(c.texts["a.txt"]), len(c.texts["a.txt"]), word)
	}
	want := c.marked("a.txt", c.published("a.txt"))
	c.stop()
	stats, err := c.config.Cache.Stats()
	must(t, err)
	equal(t, stats.Entries, 2)

	again := newClient(t, c.home).start()
	again.open("a.txt", c.texts["a.txt"])
	equal(t, again.marked("a.txt", again.published("a.txt")), want)
	equal(t, len(again.checker.Analyzed()), 0)
}

func TestATeachersSheetIsReloadedWhenSaved(t *testing.T) {
	c := newClient(t, t.TempDir())
	c.params["locale"] = "ja"
	c.section = func(string) any { return object{"comments": "class/comments.csv"} }
	c.write("class/comments.csv", "sentence,comment\nIt [depends] of us.,First.\nNo brackets.,Lost.\n")
	c.start().open("essays/a.txt", faulty)
	awaitMessage := func(want string) {
		for c.published("essays/a.txt")[0].Message != want {
			continue
		}
	}
	awaitMessage("First.")
	if len(c.shown) != 1 || !strings.Contains(c.shown[0], "3") || !strings.Contains(c.shown[0], "括弧なし") {
		t.Errorf("warnings: %q", c.shown)
	}

	c.write("class/comments.csv", "sentence,comment\nIt [depends] of us.,[Second](command:x)\n")
	awaitMessage("[Second](command:x)")
	contents, err := c.hover("essays/a.txt", "of")
	if must(t, err); !strings.HasPrefix(contents.Value, `\[Second\]`) {
		t.Errorf("the comment is not text in %q", contents.Value)
	}

	c.write("class/comments.csv", "sente")
	c.awaitMethod("window/showMessage")
	c.edit("essays/a.txt", 0, 2, "All")
	equal(t, c.published("essays/a.txt")[0].Message, "[Second](command:x)")
}
