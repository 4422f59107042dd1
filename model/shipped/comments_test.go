package shipped

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"tensaku/model/feedback"
	"tensaku/model/feedback/bank"
	"tensaku/model/locale"
)

// share scores a set of cases, since no model gets every one right.
type share struct {
	total  int
	failed []string
}

func (s *share) add(holds bool, format string, args ...any) {
	if s.total++; !holds {
		s.failed = append(s.failed, fmt.Sprintf(format, args...))
	}
}

func (s *share) require(t *testing.T, what string, least float64) {
	t.Helper()
	held := s.total - len(s.failed)
	report := t.Logf
	if float64(held) < least*float64(s.total) || s.total == 0 {
		report = t.Errorf
	}
	report("%s: %d of %d (%.1f%%, need %.0f%%)\n%s", what, held, s.total, 100*float64(held)/float64(s.total), 100*least, strings.Join(s.failed, "\n"))
}

func tutor(t testing.TB) *feedback.Tutor {
	t.Helper()
	checker, err := Checker()
	if err != nil {
		t.Fatal(err)
	}
	return checker.(*feedback.Tutor)
}

// paragraphs reads a file of cases, without its comments.
func paragraphs(t *testing.T, name string) [][]string {
	t.Helper()
	data, err := os.ReadFile("testdata/comments/" + name)
	if err != nil {
		t.Fatal(err)
	}
	all := [][]string{nil}
	for line := range strings.Lines(string(data)) {
		if line = strings.TrimSpace(line); line == "" {
			all = append(all, nil)
		} else if line[0] != '#' {
			all[len(all)-1] = append(all[len(all)-1], line)
		}
	}
	return all
}

func findings(checker feedback.Checker, sentence string) []feedback.Finding {
	return checker.Findings(sentence, checker.Analyze([]string{sentence})[0], feedback.Options{Language: locale.English})
}

func fixed(sentence string, found []feedback.Finding) string {
	for i := len(found) - 1; i >= 0; i-- {
		if len(found[i].Fixes) > 0 {
			fix := found[i].Fixes[0]
			sentence = sentence[:fix.Start] + fix.Text + sentence[fix.End:]
		}
	}
	return sentence
}

// wrongAndRight reads a case, which is correct as it stands if it has no brackets.
func wrongAndRight(line string) (wrong, right string) {
	if example, err := bank.ParseExample(line); err == nil {
		return example.Wrong(), example.Right()
	}
	return line, line
}

func TestCommentVectorsAreFresh(t *testing.T) {
	if feedback.IsStale(commentVectors, tutor(t)) {
		t.Error(`comments.vectors is stale: run "tensaku-train retrieval"`)
	}
}

func TestExamplesRetrieveTheirOwnComment(t *testing.T) {
	var own share
	examples := feedback.Examples()
	for i, id := range feedback.LeaveOneOut(tutor(t)) {
		own.add(id == examples[i].Comment, "%s: %s gets %q", examples[i].Comment, examples[i].Wrong, id)
	}
	own.require(t, "retrieve their own comment", 0.9)
}

// Training injects the bank's patterns into other text, and never sees these sentences.
func TestTextbookErrorsAreFixed(t *testing.T) {
	checker := tutor(t)
	var corrected, passed share
	for _, comment := range bank.Builtin().Comments {
		if len(comment.Pattern.Always) == 0 {
			continue
		}
		for _, example := range comment.Examples {
			got := fixed(example.Wrong(), findings(checker, example.Wrong()))
			corrected.add(got == example.Right(), "%s → %s", example.Wrong(), got)
		}
	}
	for _, sentence := range paragraphs(t, "lookalikes.txt")[0] {
		found := findings(checker, sentence)
		passed.add(len(found) == 0, "%s → %s", sentence, fixed(sentence, found))
	}
	corrected.require(t, "textbook errors fixed", 0.75)
	passed.require(t, "look-alikes left alone", 0.95)
}

func TestJudgement(t *testing.T) {
	checker := tutor(t)
	var held share
	for _, kind := range paragraphs(t, "judgement.txt") {
		for _, line := range kind {
			wrong, right := wrongAndRight(line)
			found := findings(checker, wrong)
			got := fixed(wrong, found)
			asks := wrong == right && len(found) == 1 && strings.HasPrefix(found[0].Message, "If you mean") && !found[0].Sure
			held.add(asks || got == right && len(found) <= 1 && (wrong == right || len(findings(checker, right)) == 0), "%s → %s", wrong, got)
		}
	}
	held.require(t, "judged right", 0.9)
}

func TestOneExampleCarriesATeachersComment(t *testing.T) {
	checker := tutor(t)
	var carried, passed share
	for _, lines := range paragraphs(t, "teachers.txt") {
		rows := []feedback.TeacherRow{{Sentence: lines[0], Comment: "See me.", Fix: strings.TrimPrefix(lines[1], "-")}}
		taught, problems := checker.With(rows, checker.Embed(rows))
		if problems[0] != nil {
			t.Fatalf("%s: %v", lines[0], problems[0])
		}
		for _, line := range lines[2:] {
			wrong, right := wrongAndRight(line)
			found := findings(taught, wrong)
			commented := len(found) > 0 && found[0].Message == "See me."
			if wrong == right {
				passed.add(!commented, "%s", line)
			} else {
				carried.add(commented, "%s", line)
			}
		}
	}
	carried.require(t, "new sentences with the comment", 0.8)
	passed.require(t, "correct sentences left alone", 0.98)
}

func TestAnEssayOnSmoking(t *testing.T) {
	checker := tutor(t)
	for wrong, right := range map[string]string{
		"I agree it.": "I agree with it.",
		"It’s important to ban to smoke at the restaurants.": "ban smoking",
		"Smokers will disturb others who didn't smoke.":      "Smokers will disturb others who didn't smoke.",
		"They smoke at all place include in the restaurant.": "including",
		"From those all reasons, I think we should ban it.":  "For those all reasons",
	} {
		if got := fixed(wrong, findings(checker, wrong)); !strings.Contains(got, right) {
			t.Errorf("%s → %s, want %s", wrong, got, right)
		}
	}
}

func BenchmarkFindings(b *testing.B) {
	checker := tutor(b)
	const sentence = "We discussed about the plan, but it depends of the weather."
	analysis := checker.Analyze([]string{sentence})[0]
	for b.Loop() {
		checker.Findings(sentence, analysis, feedback.Options{})
	}
}

func BenchmarkWith2000Comments(b *testing.B) {
	checker := tutor(b)
	row := feedback.TeacherRow{Sentence: "We [discussed] about the plan for a long time.", Comment: "No preposition."}
	rows, embedded := slices.Repeat([]feedback.TeacherRow{row}, 2000), slices.Repeat(checker.Embed([]feedback.TeacherRow{row}), 2000)
	for b.Loop() {
		checker.With(rows, embedded)
	}
}
