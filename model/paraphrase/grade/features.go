package grade

import (
	"math"
	"slices"

	"tensaku/model/logistic"
	"tensaku/model/paraphrase"
	"tensaku/model/seq2seq/translator"
)

// Features describes the evidence, always by the same names in the same order.
func (e Evidence) Features() []logistic.Feature {
	of := func(kinds ...paraphrase.Kind) float64 {
		return math.Log1p(e.weight(func(kind paraphrase.Kind) bool { return slices.Contains(kinds, kind) }))
	}
	when := logistic.When
	// A difference says more when the rest of the sentence is kept: in one worded afresh, differences are expected.
	alone := 1 / math.Max(1, float64(len(e.Differences)))
	grammar := of(paraphrase.Polarity, paraphrase.Tense, paraphrase.Roles, paraphrase.Voice, paraphrase.Number, paraphrase.Name, paraphrase.Mood)
	words := of(paraphrase.OtherWord, paraphrase.MissingWord, paraphrase.AddedWord)
	// The model's opinion is weighed apart where the rules find no difference, and where it reads the answer badly.
	differs, inKana := when(len(e.Differences) > 0), when(e.inKana)
	same := (1 - differs) * (1 - inKana)
	back, forth := drop(e.answer.back.LogProb, e.nearest.back.LogProb), drop(e.answer.forth.Worst, e.nearest.forth.Worst)
	return []logistic.Feature{
		{Name: "constant", Value: 1},
		{Name: "differs", Value: differs},
		{Name: "overlap", Value: differs * e.overlap},
		{Name: "ill-formed", Value: of(paraphrase.IllFormed)},
		{Name: "polarity", Value: of(paraphrase.Polarity)},
		{Name: "tense", Value: of(paraphrase.Tense)},
		{Name: "roles", Value: of(paraphrase.Roles, paraphrase.Voice)},
		{Name: "number or name", Value: of(paraphrase.Number, paraphrase.Name)},
		{Name: "mood", Value: of(paraphrase.Mood)},
		{Name: "link or aspect", Value: of(paraphrase.Link, paraphrase.Aspect)},
		{Name: "other word", Value: of(paraphrase.OtherWord)},
		{Name: "missing word", Value: of(paraphrase.MissingWord)},
		{Name: "added word", Value: of(paraphrase.AddedWord)},
		{Name: "opposite word", Value: when(slices.ContainsFunc(e.Differences, isOpposite))},
		{Name: "grammar alone", Value: grammar * alone},
		{Name: "other word alone", Value: of(paraphrase.OtherWord) * alone},
		{Name: "missing word alone", Value: of(paraphrase.MissingWord) * alone},
		{Name: "added word alone", Value: of(paraphrase.AddedWord) * alone},
		{Name: "from a reading", Value: math.Log1p(min(e.fromReading, 20))},
		{Name: "grammar, with the same words", Value: grammar * when(words == 0)},
		{Name: "unknown word", Value: differs * when(e.unknown)},
		{Name: "in kana", Value: differs * inKana},
		{Name: "words, in kana", Value: words * inKana},
		{Name: "English less likely", Value: differs * back},
		{Name: "English less likely, unknown word", Value: differs * back * when(e.unknown)},
		{Name: "English less likely, in kana", Value: differs * back * inKana},
		{Name: "English less likely, no difference", Value: same * back},
		{Name: "English's worst word less likely", Value: differs * drop(e.answer.back.Worst, e.nearest.back.Worst)},
		{Name: "English given answer", Value: differs * mean(e.answer.back)},
		{Name: "English given nearest", Value: differs * mean(e.nearest.back)},
		{Name: "answer's worst word less likely", Value: differs * forth},
		{Name: "answer's worst word less likely, no difference", Value: same * forth},
		{Name: "answer given English", Value: differs * mean(e.answer.forth)},
		{Name: "nearest given English", Value: differs * mean(e.nearest.forth)},
	}
}

// isOpposite finds a word that vetting knows to contrast with the reference's, and not merely to differ from it.
func isOpposite(d paraphrase.Difference) bool {
	return d.Kind == paraphrase.OtherWord && d.Weight > firmWeight
}

// unscored is below the log-probability of anything that the model could score.
const unscored = -1e4

// drop compresses how far one log-probability lies under another. It is 0 when either is unknown.
func drop(value, base float32) float64 {
	if value < unscored || base < unscored {
		return 0
	}
	return math.Asinh(float64(base - value))
}

func mean(l translator.Likelihood) float64 {
	if l.Tokens == 0 || l.LogProb < unscored {
		return -2
	}
	return float64(l.Mean())
}
