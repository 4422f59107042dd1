package feedback

import (
	"tensaku/model/english"
	"tensaku/model/feedback/bank"
	"tensaku/model/feedback/detect"
)

type weighedChange struct {
	bank.Change
	probability float32
}

// weighed lists the changes that the detector weighed at word i, a preposition's before a change of form alone.
func weighed(s *bank.Sentence, i int) []weighedChange {
	r := s.Analysis[i]
	var changes []weighedChange
	if wrong := s.Preposition(i); wrong != english.None && wrong != r.Swap.Preposition {
		changes = append(changes, weighedChange{withForm(s, bank.Change{Word: i, Wrong: wrong, Right: r.Swap.Preposition}, r.Swap.Probability), r.Swap.Probability})
	}
	if right := r.Insert.Preposition; right != english.None && right != s.Preposition(i) && right != s.Preposition(i-1) {
		changes = append(changes, weighedChange{withForm(s, bank.Change{Word: i, Right: r.Insert.Preposition}, r.Insert.Probability), r.Insert.Probability})
	}
	if reformable(s, i, r.Form) {
		changes = append(changes, weighedChange{bank.Change{Word: i, Form: r.Form}, r.FormProbability})
	}
	return changes
}

// withForm adds the change that the following verb needs.
func withForm(s *bank.Sentence, change bank.Change, probability float32) bank.Change {
	verb, to := s.At(change).Next, english.PrepositionOf("to")
	if !s.Tagged(verb, english.Verb, english.Auxiliary) {
		return change
	}
	form := s.Analysis[verb].Form
	if change.Right != english.None && change.Right != to {
		form = detect.ToGerund
	} else if s.Analysis[verb].FormProbability < probability/2 {
		return change
	}
	if reformable(s, verb, form) {
		change.Form = form
	}
	return change
}

func reformable(s *bank.Sentence, i int, form detect.Form) bool {
	word := s.Words[i].Lower()
	return form.Of(word) != word && english.IsKnown(word)
}

// leastOtherHalf is the probability at which the change of a "to" joins that of its verb.
const leastOtherHalf = 0.15

// wholeChange widens a change of form that would leave "the idea to living", where the detector half wants "of" too.
func wholeChange(text string, s *bank.Sentence, c detect.Correction) detect.Correction {
	to := c.Word - 1
	if c.Form != detect.ToGerund || s.Lemma(to) != "to" || s.Analysis[to].Swap.Probability < leastOtherHalf {
		return c
	}
	c.Word, c.Wrong, c.Right = to, s.Preposition(to), s.Analysis[to].Swap.Preposition
	return detect.Complete(text, s.Words, s.Analysis, c)
}
