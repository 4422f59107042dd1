package review

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"tensaku/cache"
	"tensaku/lsp/prose"
	"tensaku/lsp/review/reviewtest"
	"tensaku/lsp/settings"
	"tensaku/model/english"
	"tensaku/model/feedback"
	"tensaku/model/feedback/detect"
	"tensaku/model/locale"
)

const essay = "It **depends** of Yamamoto.\n\nPlease stay until Friday. 雨です。We discussed about it.\n"

func parse(t testing.TB, source string) *prose.Document {
	t.Helper()
	document, err := prose.Parse(prose.Markdown, source)
	if err != nil {
		t.Fatal(err)
	}
	return document
}

// check runs an engine from start to end, as one process does.
func check(t *testing.T, checker feedback.Checker, cachePath, source string, s settings.Settings) []Finding {
	t.Helper()
	engine := New(checker, cache.New(cachePath))
	defer engine.Close()
	findings, err := engine.Check(context.Background(), parse(t, source), s)
	if err != nil {
		t.Fatal(err)
	}
	return findings
}

type retrained struct{ *reviewtest.Checker }

func (retrained) Version() string { return "another" }

func TestTheCacheSparesTheModelAndHoldsNoWords(t *testing.T) {
	checker, path, s := &reviewtest.Checker{}, filepath.Join(t.TempDir(), "cache.db"), settings.Default()
	first := check(t, checker, path, essay, s)
	if len(first) != 3 || essay[first[0].Mark.Start:first[0].Mark.End] != "of" || len(checker.Analyzed()) != 3 {
		t.Fatalf("%+v", first)
	}
	if again := check(t, checker, path, essay, s); !reflect.DeepEqual(again, first) || checker.Analyzed() != nil {
		t.Errorf("from the cache: %+v", again)
	}
	if stored, err := os.ReadFile(path); err != nil || bytes.Contains(stored, []byte("Yamamoto")) {
		t.Errorf("the cache holds the writer's words, or %v", err)
	}
	if check(t, retrained{checker}, path, essay, s); len(checker.Analyzed()) != 3 {
		t.Error("another model's analyses were used")
	}
}

func TestTheCacheCanBeSwitchedOff(t *testing.T) {
	path, s := filepath.Join(t.TempDir(), "cache.db"), settings.Default()
	s.Cache = false
	check(t, &reviewtest.Checker{}, path, essay, s)
	if _, err := os.Stat(path); err == nil {
		t.Error("the cache was written")
	}
	check(t, &reviewtest.Checker{}, path, essay, settings.Default())
	checker := &reviewtest.Checker{}
	if New(checker, cache.New(path)).Analyses([]string{"We discussed about it."}, s); len(checker.Analyzed()) != 1 {
		t.Error("the cache was read")
	}
}

func TestASheetsVectorsAreCached(t *testing.T) {
	checker, folder, s := &reviewtest.Checker{}, t.TempDir(), settings.Default()
	s.Comments = filepath.Join(folder, "comments.tsv")
	for i, rows := range []string{"It [depends] of us.\tOne.\n", "It [depends] of us.\tReworded.\nWe [discussed] about him.\tTwo.\n"} {
		if err := os.WriteFile(s.Comments, []byte("Class 2B\n\nSentence\tComment\n"+rows), 0o600); err != nil {
			t.Fatal(err)
		}
		findings, analyzed := check(t, checker, filepath.Join(folder, "cache.db"), essay, s), checker.Analyzed()
		if findings[0].Message != []string{"One.", "Reworded."}[i] || len(analyzed) != []int{4, 1}[i] {
			t.Errorf("version %d: %q after analyzing %q", i, findings[0].Message, analyzed)
		}
	}
	s.Comments = folder
	if _, err := New(checker, nil).Check(context.Background(), parse(t, essay), s); err == nil || !strings.Contains(err.Error(), folder) {
		t.Errorf("with a folder for a sheet: %v", err)
	}
}

func TestSureEditsNeitherGuessNorOverlap(t *testing.T) {
	finding := func(start, end int, sure bool) Finding {
		return Finding{Finding: feedback.Finding{Sure: sure}, Edits: []detect.Edit{{Span: english.Span{Start: start, End: end}}}}
	}
	edits := SureEdits([]Finding{finding(0, 5, true), finding(4, 6, true), finding(8, 9, false), {Finding: feedback.Finding{Sure: true}}, finding(10, 10, true)})
	if len(edits) != 2 || edits[0].End != 5 || edits[1].Start != 10 {
		t.Errorf("%+v", edits)
	}
}

func TestADraftHoldsOnlyItsDocument(t *testing.T) {
	engine := New(&reviewtest.Checker{}, nil)
	draft := engine.NewDraft()
	for i := range 20_000 {
		draft.Update(parse(t, fmt.Sprintf("All is well. It depends of the number %d.", i)), settings.Default(), locale.English, 0)
		draft.Advance(bulkBytes)
	}
	if held := len(engine.recent.young) + len(engine.recent.old); len(draft.byText) != 2 || held > recentWords/3 || len(draft.Findings()) != 1 {
		t.Errorf("the draft holds %d sentences and the engine %d", len(draft.byText), held)
	}
}
