package shipped

import (
	_ "embed"
	"encoding/json"
	"errors"

	"tensaku/model/bundle"
	"tensaku/model/japanese"
	"tensaku/model/japanese/phrases"
	"tensaku/model/paraphrase"
)

// tensaku-train judge writes both files.
var (
	//go:embed judge.json
	judgeFile []byte
	//go:embed phrases.tsk
	phrasesFile string
)

// Judge returns what ranks and vets the translator's candidates.
func Judge() (judge paraphrase.Judge, err error) {
	file, err := bundle.Embedded(phrasesFile)
	if err != nil {
		return judge, err
	}
	judge.Phrases, err = phrases.Load(file)
	return judge, errors.Join(err, json.Unmarshal(judgeFile, &judge))
}

// Paraphraser returns the engine that finds and vets Japanese alternatives. The first call loads the
// dictionary and the translator, side by side.
func Paraphraser() (*paraphrase.Engine, error) {
	go japanese.Load()
	model, modelErr := Translator()
	judge, judgeErr := Judge()
	if err := errors.Join(modelErr, judgeErr); err != nil {
		return nil, err
	}
	return paraphrase.New(model, judge), nil
}
