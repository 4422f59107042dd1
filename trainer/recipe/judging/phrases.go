package judging

import (
	"tensaku/model/bundle"
	"tensaku/model/japanese/phrases"
	"tensaku/trainer/recipe/translate"
)

// CountPhrases returns a model file with the phrases of the Japanese that the translator trains on.
func CountPhrases(corpus *translate.Corpus) *bundle.Bundle {
	sentences := map[string]bool{}
	for _, group := range corpus.Train {
		for _, sentence := range group.Japanese {
			sentences[sentence] = true
		}
	}
	for _, s := range corpus.Simplifications {
		sentences[s.Japanese], sentences[s.Simple] = true, true
	}
	tally := map[phrases.Key]int{}
	for sentence := range sentences {
		phrases.Tally(tally, sentence)
	}
	card := translate.Sources()
	card.Kind, card.Recipe = "phrases", "tensaku-train judge"
	out := bundle.New(card)
	phrases.Save(out, tally)
	return out
}
