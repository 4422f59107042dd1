package feedback

import (
	"slices"

	"tensaku/model/english"
	"tensaku/model/feedback/bank"
	"tensaku/model/feedback/detect"
)

// leastDoubt is how much the detector must doubt a wording that the bank knows to be an error.
const leastDoubt = 0.02

// knownErrors mends the wordings that the bank knows to be wrong and that the detector doubts.
// Two witnesses need less certainty than one.
func knownErrors(text string, analysis detect.Analysis, sentence func() *bank.Sentence, sensitivity float32) []detect.Correction {
	least := detect.Thresholds{Form: leastDoubt}.Of(detect.Correction{}, sensitivity)
	var known []detect.Correction
	for i, r := range analysis {
		if !doubted(r, least) && (i+1 == len(analysis) || analysis[i+1].FormProbability < least) {
			continue
		}
		for _, wrong := range slices.Compact([]english.Preposition{sentence().Preposition(i), english.None}) {
			site, preferred := sentence().At(bank.Change{Word: i, Wrong: wrong}), r.Swap.Preposition
			if wrong == english.None {
				preferred = r.Insert.Preposition
			}
			if doubtAt(site) < least {
				continue
			}
			if c, ok := bank.Builtin().Mend(site, preferred); ok {
				correction := detect.Correction{Word: i, Wrong: c.Wrong, Right: c.Right, Form: c.Form, Confidence: doubtAt(site)}
				known = append(known, detect.Complete(text, site.Words, analysis, correction))
			}
		}
	}
	return known
}

func doubted(r detect.Reading, least float32) bool {
	swappable := r.Swap != detect.Choice{}
	return max(r.Insert.Probability, r.FormProbability) >= least || swappable && 1-r.Swap.Keep >= least
}
