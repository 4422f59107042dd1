package detector

import (
	"slices"
	"strings"

	"tensaku/model/feedback/detect"
	"tensaku/trainer/corpus"
)

// nearAlarm is the confidence from which a change to edited prose is worth unlearning.
const nearAlarm = 0.5

// mine collects the sentences of edited prose that the network nearly marks, from up to t.MineWords words of each text.
func (t *trainer) mine() error {
	if len(t.Mine) == 0 {
		return nil
	}
	d, err := load(t.quantised())
	if err != nil {
		return err
	}
	for _, texts := range t.toMine {
		words := 0
		if end := slices.IndexFunc(texts, func(text string) bool { words += len(strings.Fields(text)); return words > t.MineWords }); end >= 0 {
			texts = texts[:end]
		}
		before := len(t.mined)
		for i, analysis := range d.Analyze(texts) {
			if slices.ContainsFunc(detect.Candidates(texts[i], analysis), func(c detect.Correction) bool { return c.Confidence >= nearAlarm }) {
				t.mined = append(t.mined, corpus.Correct(texts[i]))
			}
		}
		t.report("%d of %d edited sentences are nearly marked", len(t.mined)-before, len(texts))
	}
	return nil
}
