package server

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"

	"tensaku/model/feedback"
	"tensaku/model/feedback/detect"
	"tensaku/model/usage"
)

const faulty = "It depends of luck.\n"

// numbered returns paragraphs that differ, each with one error.
func numbered(count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "It depends of the number %d.\n\n", i)
	}
	return text.String()
}

func codeOf(err error) jsonrpc2.Code {
	if refusal, ok := errors.AsType[*jsonrpc2.Error](err); ok {
		return refusal.Code
	}
	return 0
}

func TestOnlyChangedSentencesAreChecked(t *testing.T) {
	c := started(t)
	c.open("a.md", numbered(5000))
	c.awaitCount("a.md", 5000)
	equal(t, len(c.checker.Analyzed()), 5000)
	at := strings.Index(c.texts["a.md"], "of the number 2500")
	c.edit("a.md", at, at+2, "on")
	equal(t, len(c.published("a.md")), 4999)
	equal(t, strings.Join(c.checker.Analyzed(), "|"), "It depends on the number 2500.")
}

func TestALongFileIsReportedProgressivelyAndStaleWorkIsDropped(t *testing.T) {
	c := newClient(t, t.TempDir())
	entered, release := c.gate("number 500.")
	c.start().open("a.txt", numbered(2000))
	if count := len(c.published("a.txt")); count == 0 || count > 500 {
		t.Errorf("the first report has %d findings", count)
	}
	receive(t, entered)
	c.change("a.txt", object{"text": "All is well.\n"})
	c.actions("a.txt", region{}, object{"only": []string{"source.organizeImports"}})
	close(release)
	equal(t, len(c.published("a.txt")), 0)
	if count := len(c.checker.Analyzed()); count > 700 {
		t.Errorf("%d sentences were checked", count)
	}
}

func TestTheEditedSentenceAndFileComeFirst(t *testing.T) {
	c := newClient(t, t.TempDir())
	c.declare("workspace", "configuration", false)
	entered, release := c.gate("It")
	c.start().open("mine.txt", numbered(2000))
	receive(t, entered)
	at := strings.Index(c.texts["mine.txt"], "1900")
	c.edit("mine.txt", at, at, "new ")
	for i := range 200 {
		c.open(fmt.Sprintf("%d.txt", i), fmt.Sprintf("It depends of file %d.\n", i))
	}
	close(release)
	equal(t, strings.Join(receive(t, entered), "|"), "It depends of the number new 1900.")
	for reported := map[string]bool{}; len(reported) < 201; {
		reported[c.await(func(m heard) bool { return len(m.Diagnostics) > 0 }).URI] = true
	}
}

func TestDiagnosticsAreNeverStale(t *testing.T) {
	c := newClient(t, t.TempDir())
	entered, release := c.gate("luck")
	c.start().open("a.txt", faulty)
	receive(t, entered)
	c.edit("a.txt", 0, len(faulty), "")
	c.actions("a.txt", region{}, object{"only": []string{"source.organizeImports"}})
	close(release)
	if first := c.awaitMethod("textDocument/publishDiagnostics"); *first.Version != 2 || first.Diagnostics == nil || len(first.Diagnostics) > 0 {
		t.Errorf("after deleting the line: %+v", first)
	}

	c.edit("a.txt", 0, 0, faulty)
	c.awaitCount("a.txt", 1)
	c.notify("textDocument/didClose", c.about("a.txt", nil))
	if last := c.awaitMethod("textDocument/publishDiagnostics"); last.Diagnostics == nil || len(last.Diagnostics) > 0 {
		t.Errorf("after closing: %+v", last)
	}
}

func TestSavingIsNotBlocked(t *testing.T) {
	c := newClient(t, t.TempDir())
	entered, release := c.gate("luck")
	defer close(release)
	c.start().open("a.txt", faulty)
	receive(t, entered)
	equal(t, len(c.actions("a.txt", region{}, object{"only": []string{"source.fixAll"}})), 0)
}

func TestTheServerEnds(t *testing.T) {
	t.Run("at exit", func(t *testing.T) {
		c := started(t)
		c.call("shutdown", nil, nil)
		equal(t, codeOf(c.try("textDocument/hover", object{}, nil)), jsonrpc2.InvalidRequest)
		c.notify("exit", nil)
		receive(t, c.ended)
	})
	t.Run("when its input closes in the middle of work", func(t *testing.T) {
		t.Parallel()
		c := newClient(t, t.TempDir())
		entered, release := c.gate("luck")
		defer close(release)
		c.start().open("a.txt", faulty)
		receive(t, entered)
		c.stop()
	})
}

func TestBuffersWithNoFile(t *testing.T) {
	c := started(t)
	for name, want := range map[string]int{
		"untitled:Untitled-1":           1,
		"git:/essay.md?%7B%22ref%22%7D": 0,
		"file:///C:/a%20b/(c)+@é.md":    1, // answered in this very spelling
		"picture.png":                   0,
	} {
		c.open(name, faulty)
		equal(t, len(c.published(name)), want)
	}
}

func TestWaywardChanges(t *testing.T) {
	c := started(t)
	c.change("unopened.txt", object{"text": faulty})
	c.notify("$/unknown", object{})
	c.notify("$/cancelRequest", object{"id": []int{1}})
	c.notify("textDocument/didOpen", object{"textDocument": 7})
	equal(t, codeOf(c.try("unknown", nil, nil)), jsonrpc2.MethodNotFound)
	equal(t, codeOf(c.try("textDocument/hover", []int{1}, nil)), jsonrpc2.InvalidParams)
	equal(t, len(c.pull("unopened.txt")), 0)

	c.open("a.txt", "Old.\n")
	c.change("a.txt",
		object{"range": nil, "text": "depends 😀of\r\n"},
		object{"range": region{position{-1, -5}, position{-1, 0}}, "text": "It "},
		object{"range": region{position{0, 13}, position{0, 12}}, "text": ""}, // backwards, and inside a character
		object{"range": region{position{0, 99}, position{0, 999}}, "text": " luck."},
		object{"range": region{position{7, 0}, position{9, 9}}, "text": "\r\nI agree it."},
	)
	c.texts["a.txt"] = "It depends of luck.\r\n\r\nI agree it."
	equal(t, c.marked("a.txt", c.published("a.txt")), "It depends ⟦of⟧ luck.\r\n\r\nI ⟦agree⟧ it.")
}

func TestMalformedMessagesAreSkipped(t *testing.T) {
	c := started(t)
	for i, raw := range []string{
		"Content-Length: 5\r\n\r\n{oops",
		"Content-Length: 2\r\n\r\n[]",
		"Content-Length: 3\r\n\r\n{\"too\": \"short\"}",
		"Content-Length: x\r\n\r\n{}",
		"Content-Length: -4\r\n\r\n{}",
		"no header\r\n\r\n" + strings.Repeat("x", 1<<20) + "\n",
		fmt.Sprintf("Content-Length: %d\r\n\r\n%s", messageLimit+1, strings.Repeat(" ", messageLimit+1)),
	} {
		_, err := io.WriteString(c.in, raw)
		must(t, err)
		name := fmt.Sprintf("%d.txt", i)
		c.open(name, faulty)
		equal(t, len(c.pull(name)), 1)
	}
}

func TestBytesThatAreNotUTF8ShiftNoMark(t *testing.T) {
	c := newClient(t, t.TempDir())
	c.encoding = "utf-8"
	c.start()
	body := `{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":{"uri":"` + c.uri("a.txt") + `","text":"` + "Caf\xe9: it depends of me." + `"}}}`
	_, err := fmt.Fprintf(c.in, "Content-Length: %d\r\n\r\n%s", len(body), body)
	must(t, err)
	equal(t, c.pull("a.txt")[0].Range, region{position{0, 17}, position{0, 19}})
}

func TestAnEditorThatStopsReadingGetsOnlyTheLatest(t *testing.T) {
	c := started(t)
	c.open("a.txt", faulty)
	c.published("a.txt")
	c.reading.Lock()
	for i := range 1000 {
		c.change("a.txt", object{"text": fmt.Sprintf("It depends of %d things.", i)})
	}
	c.reading.Unlock()
	var versions []int
	c.await(func(m heard) bool { versions = append(versions, *m.Version); return *m.Version == 1001 })
	if len(versions) > 5 || !slices.IsSorted(versions) {
		t.Errorf("published versions %v", versions)
	}
}

func TestAMegabyteOnOneLine(t *testing.T) {
	c := started(t)
	c.open("a.txt", strings.Repeat("It depends of the 😀 weather, as it always has done and always will do. ", 15000))
	diagnostics := c.pull("a.txt")
	equal(t, len(diagnostics), 15000)
	equal(t, diagnostics[14999].Range.Start, position{0, 14999*72 + 11})
}

type explainerFunc func(offset int, options usage.Options) (usage.Explanation, bool)

func (f explainerFunc) Explain(_ string, _ detect.Analysis, offset int, options usage.Options) (usage.Explanation, bool) {
	return f(offset, options)
}

func TestPanicsAreLoggedAndTheServerGoesOn(t *testing.T) {
	c := newClient(t, t.TempDir())
	c.config.Explainer = explainerFunc(func(int, usage.Options) (usage.Explanation, bool) { panic("in a handler") })
	c.checker.BeforeAnalyze = func(sentences []string) {
		if slices.Contains(sentences, "This is bad.") {
			panic("in the model")
		}
	}
	c.start().open("a.txt", "This is bad.")
	equal(t, len(c.published("a.txt")), 0)
	c.edit("a.txt", 0, len("This is bad."), faulty)
	equal(t, len(c.published("a.txt")), 1)
	_, err := c.hover("a.txt", "of")
	equal(t, codeOf(err), jsonrpc2.InternalError)
	equal(t, len(c.pull("a.txt")), 1)
	if log := c.log.String(); !strings.Contains(log, "in a handler") || !strings.Contains(log, "in the model") {
		t.Errorf("log: %s", log)
	}
}

func TestAModelThatCannotLoadIsReportedOnce(t *testing.T) {
	c := newClient(t, t.TempDir())
	c.config.Checker = func() (feedback.Checker, error) { return nil, errors.New("model.tsk: damaged") }
	c.write("off/.tensaku.toml", "english = false")
	c.start().open("off/a.txt", faulty)
	c.published("off/a.txt")
	equal(t, len(c.shown), 0)
	c.open("a.txt", faulty)
	c.published("a.txt")
	c.edit("a.txt", 0, 0, faulty)
	c.published("a.txt")
	equal(t, strings.Join(c.shown, "|"), "tensaku: English cannot be checked: model.tsk: damaged")
}

func TestPulledDiagnostics(t *testing.T) {
	c := newClient(t, t.TempDir())
	c.declare("textDocument", "diagnostic", object{})
	c.declare("workspace", "diagnostics", object{"refreshSupport": true})
	c.params["initializationOptions"] = object{"status": true}
	_, release := c.gate("number 299.")
	c.start().open("a.txt", numbered(300))
	if count := len(c.pull("a.txt")); count == 0 || count == 300 {
		t.Errorf("the first pull has %d findings", count)
	}
	equal(t, receive(t, c.inbox).State, "checking")
	close(release)
	for count := 0; count < 300; count = len(c.pull("a.txt")) {
		c.await(func(m heard) bool {
			if m.Diagnostics != nil {
				t.Error("diagnostics were pushed too")
			}
			return m.Method == "workspace/diagnostic/refresh"
		})
	}
}

func TestARequestCanBeCancelled(t *testing.T) {
	c := newClient(t, t.TempDir())
	entered, release := c.gate("luck")
	defer close(release)
	c.start().open("a.txt", faulty)
	receive(t, entered)
	answer := make(chan error)
	go func() { answer <- c.try("textDocument/diagnostic", c.about("a.txt", nil), nil) }()
	for {
		select {
		case err := <-answer:
			equal(t, codeOf(err), -32800)
			return
		default:
			c.notify("$/cancelRequest", object{"id": 2}) // initialize was the first
		}
	}
}

func TestAPullThatAnEditOvertakesGetsTheNewVersion(t *testing.T) {
	c := newClient(t, t.TempDir())
	entered, release := c.gate("luck")
	c.start().open("a.txt", faulty)
	receive(t, entered)
	var pulled struct{ Items []diagnostic }
	answer, params := make(chan error), c.about("a.txt", nil)
	go func() { answer <- c.try("textDocument/diagnostic", params, &pulled) }()
	c.actions("a.txt", region{}, object{"only": []string{"source.fixAll"}})
	c.edit("a.txt", 0, 0, "I agree it.\n\n")
	c.actions("a.txt", region{}, object{"only": []string{"source.organizeImports"}})
	close(release)
	must(t, receive(t, answer))
	equal(t, len(pulled.Items), 2)
}
