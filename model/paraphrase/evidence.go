package paraphrase

import (
	"tensaku/model/seq2seq/translator"
)

// evidence is what the model makes of a candidate.
type evidence struct {
	forward  translator.Likelihood // of the candidate, given the English
	backward translator.Likelihood // of the English, given the candidate
	reworded translator.Likelihood // of the candidate, given the anchor
	restored translator.Likelihood // of the anchor, given the candidate
}

func (e evidence) examined() bool { return e.backward.Tokens > 0 }

// batch gathers questions for the model, so that it answers them all at once.
type batch struct {
	pairs   [3][]translator.Pair // by direction
	answers [3][]*translator.Likelihood
}

func (b *batch) ask(direction translator.Direction, source, target string, answer *translator.Likelihood) {
	b.pairs[direction] = append(b.pairs[direction], translator.Pair{Direction: direction, Source: source, Target: target})
	b.answers[direction] = append(b.answers[direction], answer)
}

func (b *batch) askBothWays(english, japanese string, answers *evidence) {
	b.ask(translator.EnToJa, english, japanese, &answers.forward)
	b.ask(translator.JaToEn, japanese, english, &answers.backward)
}

// run answers each direction's questions on a core of its own, since they share no work.
func (b *batch) run(model Model) {
	var jobs []func()
	for direction, pairs := range b.pairs {
		if len(pairs) > 0 {
			jobs = append(jobs, func() {
				for i, likelihood := range model.Score(pairs) {
					*b.answers[direction][i] = likelihood
				}
			})
		}
	}
	together(jobs...)
}
