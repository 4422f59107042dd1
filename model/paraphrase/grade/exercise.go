// Package grade says whether a learner's Japanese is a right translation of an English exercise, and why.
package grade

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"tensaku/model/locale"
	"tensaku/model/paraphrase"
)

// Exercise is an English sentence to translate, with what the teacher has decided about it.
type Exercise struct {
	English string
	// Accepted are answers known to be right, the model answer first.
	Accepted []string
	// Rejected are answers known to be wrong, even if they are also among the accepted.
	Rejected []string
	// Register, if set, is the one that an answer must have.
	Register paraphrase.Register
	// Words must each appear in an answer, in any spelling or form.
	Words []string
}

// Verdict is the outcome for one answer.
type Verdict string

// The verdicts. Blank is for an answer with nothing in it.
const (
	Right  Verdict = "right"
	Wrong  Verdict = "wrong"
	Unsure Verdict = "unsure"
	Blank  Verdict = "blank"
)

// Result is a graded answer.
type Result struct {
	Verdict Verdict
	// Score runs from 0 to 1, and orders every wrong answer below every unsure one, and those below every right one.
	Score float64
	// Nearest is the accepted answer that the reasons compare with.
	Nearest string
	// Reasons has at least one, the weightiest first.
	Reasons []Reason
}

// Reason is one ground for a verdict.
type Reason struct {
	// Kind is a paraphrase.Kind, or one of the grader's own.
	Kind    paraphrase.Kind
	Message locale.Text
}

// Why returns the reasons as one line.
func (r Result) Why(language locale.Language) string {
	messages := make([]string, len(r.Reasons))
	for i, reason := range r.Reasons {
		messages[i] = strings.TrimRight(reason.Message.In(language), ".。")
	}
	return strings.Join(messages, locale.Text{En: "; ", Ja: "。"}.In(language))
}

// Normal returns what equal answers have in common. Width, spaces, commas and full stops do not count;
// a question mark does, and so does a point between digits.
func Normal(answer string) string {
	runes := []rune(norm.NFKC.String(answer))
	var normal strings.Builder
	for i, r := range runes {
		decimal := r == '.' && i > 0 && i+1 < len(runes) && unicode.IsDigit(runes[i-1]) && unicode.IsDigit(runes[i+1])
		if decimal || !unicode.IsSpace(r) && !unicode.Is(unicode.Cf, r) && !strings.ContainsRune("、。,.!", r) {
			normal.WriteRune(r)
		}
	}
	return normal.String()
}

// IsBlank reports whether an answer has no letter or digit, as a lone dash or question mark has not.
func IsBlank(answer string) bool {
	return !strings.ContainsFunc(answer, func(r rune) bool { return r != 'ー' && (unicode.IsLetter(r) || unicode.IsDigit(r)) })
}

// Accepts reports whether an answer equals an accepted one.
func (e Exercise) Accepts(answer string) bool { return find(e.Accepted, Normal(answer)) != "" }

// find returns the first of the answers that has a normal form, or "".
func find(answers []string, normal string) string {
	for _, answer := range answers {
		if Normal(answer) == normal {
			return answer
		}
	}
	return ""
}
