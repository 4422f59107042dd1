package paraphrase

import (
	"tensaku/model/seq2seq/translator"
)

// evidence is what the model makes of a candidate.
type evidence struct {
	forward  translator.Likelihood // of the candidate, given the English
	backward translator.Likelihood // of the English, given the candidate
	reworded translator.Likelihood // of the candidate, given the anchor
}

// batch gathers questions for the model, so that it answers them all at once.
type batch struct {
	pairs   []translator.Pair
	answers []*translator.Likelihood
}

func (b *batch) ask(direction translator.Direction, source, target string, answer *translator.Likelihood) {
	b.pairs, b.answers = append(b.pairs, translator.Pair{Direction: direction, Source: source, Target: target}), append(b.answers, answer)
}

func (b *batch) askBothWays(english, japanese string, answers *evidence) {
	b.ask(translator.EnToJa, english, japanese, &answers.forward)
	b.ask(translator.JaToEn, japanese, english, &answers.backward)
}

func (b *batch) run(model Model) {
	if len(b.pairs) == 0 {
		return
	}
	for i, likelihood := range model.Score(b.pairs) {
		*b.answers[i] = likelihood
	}
}
