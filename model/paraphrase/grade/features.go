package grade

import (
	"math"
	"slices"

	"tensaku/model/paraphrase"
	"tensaku/model/seq2seq/translator"
)

// Calibration turns evidence into the probability that an answer is right. tensaku-train grader fits it to a model.
// It holds the weights of a logistic regression, by the name of the feature.
type Calibration map[string]float64

// Feature is one number that describes evidence.
type Feature struct {
	Name  string
	Value float64
}

// Probability returns how likely the answer is to be right.
func (c Calibration) Probability(e Evidence) float64 {
	sum := 0.0
	for _, feature := range e.Features() {
		sum += c[feature.Name] * feature.Value
	}
	return 1 / (1 + math.Exp(-sum))
}

// Features describes the evidence, always by the same names in the same order.
func (e Evidence) Features() []Feature {
	of := func(kinds ...paraphrase.Kind) float64 {
		return math.Log1p(e.weight(func(kind paraphrase.Kind) bool { return slices.Contains(kinds, kind) }))
	}
	when := func(condition bool) float64 {
		if condition {
			return 1
		}
		return 0
	}
	// A difference says more when the rest of the sentence is kept: in one worded afresh, differences are expected.
	alone := 1 / math.Max(1, float64(len(e.Differences)))
	grammar := of(paraphrase.Polarity, paraphrase.Tense, paraphrase.Roles, paraphrase.Voice, paraphrase.Number, paraphrase.Name, paraphrase.Mood)
	words := of(paraphrase.OtherWord, paraphrase.MissingWord, paraphrase.AddedWord)
	// The model's opinion is weighed apart where the rules find no difference, and where it reads the answer badly.
	differs, inKana := when(len(e.Differences) > 0), when(e.inKana)
	same := (1 - differs) * (1 - inKana)
	back, forth := drop(e.answer.back.LogProb, e.nearest.back.LogProb), drop(e.answer.forth.Worst, e.nearest.forth.Worst)
	return []Feature{
		{"constant", 1},
		{"differs", differs},
		{"overlap", differs * e.overlap},
		{"ill-formed", of(paraphrase.IllFormed)},
		{"polarity", of(paraphrase.Polarity)},
		{"tense", of(paraphrase.Tense)},
		{"roles", of(paraphrase.Roles, paraphrase.Voice)},
		{"number or name", of(paraphrase.Number, paraphrase.Name)},
		{"mood", of(paraphrase.Mood)},
		{"link or aspect", of(paraphrase.Link, paraphrase.Aspect)},
		{"other word", of(paraphrase.OtherWord)},
		{"missing word", of(paraphrase.MissingWord)},
		{"added word", of(paraphrase.AddedWord)},
		{"opposite word", when(slices.ContainsFunc(e.Differences, isOpposite))},
		{"grammar alone", grammar * alone},
		{"other word alone", of(paraphrase.OtherWord) * alone},
		{"missing word alone", of(paraphrase.MissingWord) * alone},
		{"added word alone", of(paraphrase.AddedWord) * alone},
		{"from a reading", math.Log1p(min(e.fromReading, 20))},
		{"grammar, with the same words", grammar * when(words == 0)},
		{"unknown word", differs * when(e.unknown)},
		{"in kana", differs * inKana},
		{"words, in kana", words * inKana},
		{"English less likely", differs * back},
		{"English less likely, unknown word", differs * back * when(e.unknown)},
		{"English less likely, in kana", differs * back * inKana},
		{"English less likely, no difference", same * back},
		{"English's worst word less likely", differs * drop(e.answer.back.Worst, e.nearest.back.Worst)},
		{"English given answer", differs * mean(e.answer.back)},
		{"English given nearest", differs * mean(e.nearest.back)},
		{"answer's worst word less likely", differs * forth},
		{"answer's worst word less likely, no difference", same * forth},
		{"answer given English", differs * mean(e.answer.forth)},
		{"nearest given English", differs * mean(e.nearest.forth)},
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
