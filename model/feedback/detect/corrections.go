package detect

import (
	"math"
	"slices"
	"strings"

	"tensaku/model/english"
)

// Thresholds are the least probabilities at which each kind of edit is shown.
type Thresholds struct {
	Replace float32 `json:"replace"`
	Delete  float32 `json:"delete"`
	Insert  float32 `json:"insert"`
	Form    float32 `json:"form"`
}

// Of returns the threshold for a kind of correction. Each step of sensitivity makes the odds that it asks for 2.5 times lower.
func (t Thresholds) Of(c Correction, sensitivity float32) float32 {
	threshold := t.Replace
	switch {
	case c.Wrong == c.Right:
		threshold = t.Form
	case c.Wrong == english.None:
		threshold = t.Insert
	case c.Right == english.None:
		threshold = t.Delete
	}
	if sensitivity == 0 {
		return threshold
	}
	return threshold / (threshold + (1-threshold)*float32(math.Pow(2.5, float64(sensitivity))))
}

// Corrections returns the edits that pass the thresholds, in order. Adjacent edits are one correction.
func (d *Detector) Corrections(sentence string, analysis Analysis, sensitivity float32) []Correction {
	return d.Thresholds.Select(sentence, Candidates(sentence, analysis), sensitivity)
}

// Select keeps the candidates that pass, and joins adjacent ones.
func (t Thresholds) Select(sentence string, candidates []Correction, sensitivity float32) []Correction {
	var kept []Correction
	for _, c := range candidates {
		if c.Confidence < t.Of(c, sensitivity) {
			continue
		}
		if last := len(kept) - 1; last >= 0 && adjacent(sentence, kept[last].Fix, c.Fix) {
			kept[last] = join(sentence, kept[last], c)
		} else {
			kept = append(kept, c)
		}
	}
	return kept
}

// leastCandidate is below every threshold at any sensitivity.
const leastCandidate = 0.1

// Candidates lists the edits that the network finds at all likely, in order.
func Candidates(sentence string, analysis Analysis) []Correction {
	var words []english.Word
	var candidates []Correction
	for i, r := range analysis {
		if max(r.Swap.Probability, r.Insert.Probability, r.FormProbability) < leastCandidate {
			continue
		}
		if words == nil {
			if words = english.Words(sentence); len(words) != len(analysis) {
				return nil
			}
		}
		s := site{sentence, words, analysis}
		for _, c := range s.candidates(i) {
			if c.Confidence >= leastCandidate && s.possible(c) {
				candidates = append(candidates, s.complete(c))
			}
		}
	}
	return candidates
}

func (s site) candidates(i int) []Correction {
	r, written := &s.analysis[i], english.PrepositionOf(s.words[i].Text)
	insert := Correction{Word: i, Right: r.Insert.Preposition, Confidence: r.Insert.Probability}
	insert.Form = s.formWith(insert)
	if written != english.None {
		swap := Correction{Word: i, Wrong: written, Right: r.Swap.Preposition, Confidence: r.Swap.Probability}
		swap.Form = s.formWith(swap)
		return []Correction{insert, swap}
	}
	return []Correction{insert, {Word: i, Form: r.Form, Confidence: r.FormProbability}}
}

// formWith returns the change that the following verb needs, given the change of preposition.
func (s site) formWith(c Correction) Form {
	verb := c.verb()
	if verb >= len(s.words) || !s.reformable(verb, s.analysis[verb].Form) {
		return SameForm
	}
	r := &s.analysis[verb]
	// Only "to" stands before a base form, and every other preposition before a verb needs its -ing form.
	switch to := english.PrepositionOf("to"); {
	case r.Form == ToBase && c.Right != to && c.Right != english.None:
		return SameForm
	case r.FormProbability >= c.Confidence/2:
		return r.Form
	case r.Form == ToGerund && c.Right != to && c.Right != english.None && r.FormProbability >= leastCandidate:
		return ToGerund
	}
	return SameForm
}

func (s site) reformable(word int, form Form) bool {
	text := s.words[word].Lower()
	return form != SameForm && english.IsKnown(text) && form.Of(text) != text
}

func (s site) possible(c Correction) bool {
	if c.Wrong == c.Right {
		return s.reformable(c.Word, c.Form)
	}
	if word := s.words[c.Word]; c.Wrong == english.None && word.IsPunctuation() && !word.Spaced && (c.Word == 0 || s.words[c.Word-1].IsPunctuation()) {
		return false
	}
	// Doubling a word, or leaving nothing, is never the fix.
	next := c.verb()
	return len(s.words) > 1 && (c.Right == english.None ||
		(c.Word == 0 || english.PrepositionOf(s.words[c.Word-1].Text) != c.Right) &&
			(next == len(s.words) || english.PrepositionOf(s.words[next].Text) != c.Right))
}

func adjacent(sentence string, first, second Edit) bool {
	return first.End >= second.Start || strings.TrimSpace(sentence[first.End:second.Start]) == ""
}

// join makes one correction of two adjacent ones. Only two prepositions that both change are one error;
// any other pair is two ways to mend the same one.
func join(sentence string, first, second Correction) Correction {
	best := first
	// A change of form alone is already part of the preposition's fix, if it belongs there.
	if first.Wrong == first.Right || second.Wrong != second.Right && second.Confidence > first.Confidence {
		best = second
	}
	if first.Wrong == english.None || second.Wrong == english.None || first.Form != SameForm || second.Word != first.Word+1 {
		return best
	}
	if first.Right != english.None && second.Right != english.None {
		if first.Right != second.Right {
			best.Mark = english.Span{Start: first.Mark.Start, End: second.Mark.End}
			best.Fix = Edit{best.Mark, first.Fix.Text + sentence[first.Fix.End:second.Fix.Start] + second.Fix.Text}
		}
		return best
	}
	// With the two read as one word, the fix is that of a single swap or deletion.
	words := english.Words(sentence)
	words[first.Word].End = words[second.Word].End
	first.Right, first.Form, first.Confidence = max(first.Right, second.Right), second.Form, best.Confidence
	return Complete(sentence, slices.Delete(words, first.Word+1, second.Word+1), nil, first)
}
