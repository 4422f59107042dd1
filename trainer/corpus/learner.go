package corpus

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tensaku/model/english"
	"tensaku/model/feedback/detect"
)

// Learner is a learner's sentence with all its corrections, of prepositions or not.
type Learner struct {
	Text  string
	Edits []Edit // in order
}

// Edit is one correction. An Unknown one marks an error and does not mend it.
type Edit struct {
	detect.Edit
	Unknown bool
}

// ReadLearner reads an M2 file, or the BEA-2019 corpora's JSON lines, as the name says. It takes the first annotator's edits.
func ReadLearner(path string) ([]Learner, error) {
	switch name := strings.TrimSuffix(strings.ToLower(path), ".gz"); {
	case strings.HasSuffix(name, ".m2"):
		return readM2(path)
	case strings.HasSuffix(name, ".json"), strings.HasSuffix(name, ".jsonl"):
		return readEssays(path)
	}
	return nil, fmt.Errorf("%s: a learner corpus must be named .m2, .json or .jsonl, with or without .gz", path)
}

func sortEdits(edits []Edit) {
	slices.SortStableFunc(edits, func(a, b Edit) int { return cmp.Or(a.Start-b.Start, a.End-b.End) })
}

// Corrected returns the text after every edit.
func (l Learner) Corrected() string {
	text, limit := l.Text, len(l.Text)
	for _, edit := range slices.Backward(l.Edits) {
		if !edit.Unknown && edit.End <= limit {
			text, limit = edit.Apply(text), edit.Start
		}
	}
	return strings.Join(strings.Fields(text), " ")
}

// Labelled returns the words with the edits that the detector can make.
func (l Learner) Labelled() Sentence {
	s := Correct(l.Text)
	for _, edit := range l.Edits {
		first := 0
		for first < len(s) && s[first].End <= edit.Start {
			first++
		}
		end, replacement := first, edit.Text
		for end < len(s) && s[end].Start < edit.End {
			end++
		}
		if first < end { // an edit may cover only part of a word
			replacement = l.Text[min(s[first].Start, edit.Start):edit.Start] + replacement + l.Text[edit.End:max(s[end-1].End, edit.End)]
		}
		if edit.Unknown {
			s.doubt(first, end)
		} else {
			s.label(first, end, english.Words(replacement))
		}
	}
	for i := range s {
		if !s.formConcernsPreposition(i) {
			s[i].Form = detect.SameForm
		}
		s.joinSwap(i)
	}
	return s
}

// joinSwap turns a deleted preposition with another inserted beside it into one replacement.
func (s Sentence) joinSwap(i int) {
	for gap := i; gap <= i+1 && gap < len(s) && s[i].Written() != english.None && s[i].Right == english.None; gap++ {
		s[i].Right, s[gap].Missing = s[gap].Missing, english.None
	}
}

// label records that s[first:end] should read as right.
func (s Sentence) label(first, end int, right []english.Word) {
	for first < end && len(right) > 0 && strings.EqualFold(s[first].Text, right[0].Text) {
		first, right = first+1, right[1:]
	}
	for first < end && len(right) > 0 && strings.EqualFold(s[end-1].Text, right[len(right)-1].Text) {
		end, right = end-1, right[:len(right)-1]
	}
	verb, rest, preposition := first, right, english.None
	if first < end && s[first].Written() != english.None {
		verb++
	}
	if len(rest) > 0 && english.PrepositionOf(rest[0].Text) != english.None {
		preposition, rest = english.PrepositionOf(rest[0].Text), rest[1:]
	}
	form := detect.SameForm
	if verb+1 == end && len(rest) == 1 {
		form = formBetween(s[verb].Text, rest[0].Lower())
	}
	if form == detect.SameForm && (verb < end || len(rest) > 0) || first == len(s) {
		// Where no preposition comes in, as with "to" for "too", no edit of ours mends the error: silence is right.
		if slices.ContainsFunc(right, func(w english.Word) bool { return english.PrepositionOf(w.Text) != english.None }) {
			s.doubt(first, end)
		}
		return
	}
	if form != detect.SameForm {
		s[verb].Form = form
	}
	if verb > first {
		s[first].Right = preposition
	} else if preposition != english.None {
		s[first].Missing = preposition
	}
}

func formBetween(wrong, right string) detect.Form {
	for _, form := range []detect.Form{detect.ToGerund, detect.ToBase} {
		// A plural that loses its ending is no change of verb form.
		plural := form == detect.ToBase && strings.HasSuffix(wrong, "s")
		if english.IsKnown(wrong) && form.Of(wrong) == right && !plural {
			return form
		}
	}
	return detect.SameForm
}

// doubt leaves a rewrite, and the gaps around it, out of training.
func (s Sentence) doubt(first, end int) {
	for i := first; i <= end && i < len(s); i++ {
		s[i].UnsureGap, s[i].Unsure = true, s[i].Unsure || i < end
	}
}

// formConcernsPreposition tells "for see" and "include" for "including" from errors of tense and agreement.
func (s Sentence) formConcernsPreposition(i int) bool {
	if s[i].Form == detect.SameForm || s[i].Missing != english.None || i > 0 && s[i-1].Written() != english.None {
		return true
	}
	participles := []string{"including", "concerning", "regarding", "according", "depending", "excluding", "considering"}
	return s[i].Form == detect.ToGerund && slices.Contains(participles, english.Gerund(s[i].Text))
}
