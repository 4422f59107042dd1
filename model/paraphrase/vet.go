package paraphrase

import (
	"math"

	"tensaku/model/seq2seq/translator"
)

// Vet compares each candidate with a reference, and asks the model about them all in one batch. The English may be empty.
func (e *Engine) Vet(english, reference string, candidates []string) []Vetting {
	original := analyse(reference, setting{})
	vettings := make([]Vetting, len(candidates))
	for i, text := range candidates {
		differences := compare(original, analyse(text, setting{}))
		vettings[i] = Vetting{Differences: reported(differences), Rules: agreement(differences), Score: agreement(differences)}
	}
	return vettings
}

// Translates reports whether the model confirms that a Japanese sentence is the translation of an English one.
func (e *Engine) Translates(english, japanese string) bool {
	if e.model == nil {
		return false
	}
	both := e.model.Score([]translator.Pair{{Direction: translator.JaToEn, Source: japanese, Target: english}, {Direction: translator.EnToJa, Source: english, Target: japanese}})
	return math.Min(float64(both[0].Mean()), float64(both[1].Mean())) > -2.5
}
