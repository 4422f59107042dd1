package shipped

import (
	"tensaku/model/japanese"
	"tensaku/model/paraphrase"
)

// Paraphraser returns the engine that finds and vets Japanese alternatives. The first call loads the
// dictionary and the translator, side by side.
func Paraphraser() (*paraphrase.Engine, error) {
	go japanese.Load()
	model, err := Translator()
	if err != nil {
		return nil, err
	}
	return paraphrase.New(model), nil
}
