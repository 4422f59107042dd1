package report

import (
	"html"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tensaku/lsp/prose"
	"tensaku/lsp/review"
	"tensaku/model/english"
	"tensaku/model/feedback"
	"tensaku/model/feedback/detect"
	"tensaku/model/locale"
)

// essay marks the "of" of every "depends of".
func essay(t rapid.TB, learner, text string) Essay {
	t.Helper()
	document, err := prose.Parse(prose.Text, text)
	if err != nil {
		t.Fatal(err)
	}
	part := Part{Document: document}
	for _, sentence := range document.Sentences {
		if at := strings.Index(sentence.Text, "depends of"); at >= 0 {
			span := english.Span{Start: at + 8, End: at + 10}
			part.Findings = append(part.Findings, review.Finding{Sentence: sentence.Text, Mark: sentence.Source(span), Finding: feedback.Finding{
				Span: span, Rule: "depend-on", Phrase: "depend of", Message: "Write “on”.", Hint: "Which word follows “depend”?",
				Lesson: "A lesson.", Example: "An example.", Fixes: []detect.Edit{{Span: span, Text: "on"}},
			}})
		}
	}
	return Essay{Learner: learner, Parts: []Part{part}}
}

func render(t rapid.TB, r Report) string {
	t.Helper()
	page, err := r.HTML()
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

func TestAnEssayIsShownWholeAndAsText(t *testing.T) {
	piece := rapid.SampledFrom([]string{"It depends of luck. ", "<script>", "</div>", "&amp;", "雨。", "\n\n", `"`, "{{.}} "})
	shown, markup := regexp.MustCompile(`(?s)<div class="essay">(.*?)</div>`), regexp.MustCompile(`(?s)<span class="note".*?</button>|<[^>]*>`)
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(piece).Draw(t, "pieces"), "") + "End."
		page := render(t, Report{Title: text, Essays: []Essay{essay(t, text, text)}})
		if got := html.UnescapeString(markup.ReplaceAllString(shown.FindStringSubmatch(page)[1], "")); got != text || strings.Count(page, "<script") != 1 {
			t.Fatalf("got %q", got)
		}
	})
}

func TestHintsLeaveTheFixOut(t *testing.T) {
	r := Report{Essays: []Essay{essay(t, "A", "It depends of luck.")}}
	for _, r.Hints = range []bool{false, true} {
		page := render(t, r)
		if strings.Contains(page, "<ins>on") == r.Hints || strings.Contains(page, "Write “on”") == r.Hints || !strings.Contains(page, "Which word") {
			t.Errorf("with hints %v:\n%s", r.Hints, page)
		}
	}
}

func TestFirstListStillDismisses(t *testing.T) {
	data, err := os.ReadFile("testdata/dismissed-1.txt")
	if err != nil {
		t.Fatal(err)
	}
	dismissed, err := ParseDismissed("list", data)
	if err != nil {
		t.Fatal(err)
	}
	const text = "A new first sentence. It depends of luck. It depends of luck."
	pages := Report{Dismissed: dismissed, Essays: []Essay{essay(t, "B", text), essay(t, "A", text)}}.pages()
	if pages[0].notes[0].Dismissed || !pages[1].notes[0].Dismissed || pages[1].notes[1].Dismissed {
		t.Errorf("only A's first finding, %s, should be dismissed", pages[1].notes[0].ID)
	}
	if _, err := ParseDismissed("list", append(data, "oops"...)); err == nil || !strings.Contains(err.Error(), "row 3") {
		t.Error(err)
	}
}

// TestInABrowser borrows playwright-core from the VS Code extension's tests.
func TestInABrowser(t *testing.T) {
	extension, err := filepath.Abs("../../../editors/vscode")
	if err != nil {
		t.Fatal(err)
	}
	browser, err := exec.LookPath("chromium")
	if err != nil {
		browser, _ = exec.LookPath("google-chrome")
	}
	if _, err := os.Stat(filepath.Join(extension, "node_modules/playwright-core")); err != nil || browser == "" || testing.Short() {
		const needs = "needs Chromium, and npm ci in editors/vscode"
		if os.Getenv("CI") != "" {
			t.Fatal(needs)
		}
		t.Skip(needs)
	}
	folder := t.TempDir()
	essays := []Essay{
		essay(t, "Aki", "It depends of luck. Rain depends of clouds. <script>document.title='ran'</script>"),
		essay(t, "Ben", "My secret depends of you."),
	}
	for name, essays := range map[string][]Essay{"report.html": essays, "next.html": {essay(t, "New", "Hello."), essays[0]}} {
		page := render(t, Report{Title: "class", Language: locale.English, Essays: essays, DismissedFile: "list.txt"})
		if err := os.WriteFile(filepath.Join(folder, name), []byte(page), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if output, err := exec.CommandContext(t.Context(), "node", "testdata/browser.mjs", extension, browser, folder).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	list, err := os.ReadFile(filepath.Join(folder, "list.txt"))
	if err != nil {
		t.Fatal(err)
	}
	if dismissed, err := ParseDismissed("list", list); err != nil || len(dismissed) != 1 || !dismissed[Report{Essays: essays}.pages()[0].notes[0].ID] {
		t.Errorf("the saved list is %q: %v", list, err)
	}
}
