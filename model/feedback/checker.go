// Package feedback explains preposition errors: it detects, corrects, retrieves a comment and fits it to the sentence.
package feedback

import (
	"tensaku/model/english"
	"tensaku/model/feedback/detect"
	"tensaku/model/locale"
)

// Checker finds errors in two steps, so that the costly one can be cached. It is safe for concurrent use.
type Checker interface {
	// Version changes whenever Analyze could give another result.
	Version() string
	// Analyze is the costly step. Its result for a sentence does not depend on the others.
	Analyze(sentences []string) []detect.Analysis
	// Findings is the cheap step, and applies everything that the user can set.
	Findings(sentence string, analysis detect.Analysis, options Options) []Finding
}

// Options are the user's choices.
type Options struct {
	Language locale.Language
	// Sensitivity moves the thresholds: 0 is the default, -1 marks only sure errors, and 1 marks doubtful ones too.
	Sensitivity float32
}

// Finding is one error in a sentence. Offsets are bytes in that sentence.
type Finding struct {
	english.Span
	// Rule names the comment, or the kind of edit when no comment fits.
	Rule string
	// Message is plain text: the reason and the fix. Hint is the same lesson with the fix withheld.
	Message, Hint string
	// Lesson and Example describe the rule apart from this sentence. Both are empty when no comment fits.
	Lesson, Example string
	// Phrase is the writer's word and preposition in dictionary form ("depend of"), for "always accept".
	Phrase     string
	Confidence float32
	// Sure reports that the fix may be applied unseen: it is confident, and the writer's wording has no correct reading.
	Sure bool
	// Fixes are each complete, and the best is first.
	Fixes []detect.Edit
}

// Teachable is a Checker that takes a teacher's own comments, in two steps, so that the costly one can be cached.
type Teachable interface {
	Checker
	// Embed is the costly step. A row's result depends on Version, Sentence and Fix alone, and holds numbers only.
	Embed(rows []TeacherRow) [][]byte
	// With returns a Checker of the same Version that has these comments too, given what Embed returned for them.
	// It leaves out each row i for which problems[i] is not nil.
	With(rows []TeacherRow, embedded [][]byte) (checker Checker, problems []*RowError)
}

// TeacherRow is a teacher's comment with one example.
type TeacherRow struct {
	// Sentence has the faulty word, or the word that it belongs to, in square brackets.
	Sentence string
	Comment  string
	// Fix is the whole corrected sentence, and may be empty.
	Fix string
}

// RowError says in each language why a TeacherRow cannot be used.
type RowError struct{ locale.Text }

func (e *RowError) Error() string { return e.En }
