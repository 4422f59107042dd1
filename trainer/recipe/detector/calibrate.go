package detector

import (
	"slices"
	"strings"

	"tensaku/model/english"
	"tensaku/model/feedback/detect"
	"tensaku/trainer/corpus"
)

// A learner believes a mark, so calibration gives up some F0.5 to stay within these.
const (
	leastPrecision  = 0.72
	mostFalseAlarms = 0.9 // in 1,000 words of edited prose
)

// trial is a detector's candidates on text that it was not trained on.
type trial struct {
	learner, native []tried
	errors, words   int // of the learners, and in the native text
}

type tried struct {
	text       string
	gold       corpus.Sentence
	candidates []detect.Correction
}

func newTrial(d *detect.Detector, held heldOut) *trial {
	t, texts := new(trial), slices.Clone(held.native)
	for _, learner := range held.learner {
		texts = append(texts, learner.Text)
	}
	for i, analysis := range d.Analyze(texts) {
		one := tried{text: texts[i], candidates: detect.Candidates(texts[i], analysis)}
		if i < len(held.native) {
			t.native, t.words = append(t.native, one), t.words+len(strings.Fields(one.text))
			continue
		}
		one.gold = held.learner[i-len(held.native)].Labelled()
		t.learner, t.errors = append(t.learner, one), t.errors+countErrors(one.gold)
	}
	return t
}

func countErrors(s corpus.Sentence) (errors int) {
	for i, token := range s {
		if token.Missing != english.None {
			errors++
		}
		alone := token.Missing == english.None && (i == 0 || s[i-1].Right == s[i-1].Written())
		if token.Right != token.Written() || token.Form != detect.SameForm && alone {
			errors++
		}
	}
	return errors
}

// judge says whether an annotator made the correction, and if not, whether it lies in a longer rewrite.
func judge(gold corpus.Sentence, c detect.Correction) (right, unsure bool) {
	switch token := gold[c.Word]; c.Wrong {
	case c.Right:
		return token.Form == c.Form, token.Unsure
	case english.None:
		return token.Missing == c.Right, token.UnsureGap
	default:
		return token.Right == c.Right, token.Unsure
	}
}

type outcome struct{ precision, recall, f, falseAlarms float64 }

func (t *trial) run(thresholds detect.Thresholds) (o outcome) {
	var hits, misses, alarms float64
	for _, one := range t.learner {
		for _, c := range thresholds.Select(one.text, one.candidates, 0) {
			switch right, unsure := judge(one.gold, c); {
			case right:
				hits++
			case unsure:
				misses += 0.5 // about half of these are part of the rewrite
			default:
				misses++
			}
		}
	}
	for _, one := range t.native {
		alarms += float64(len(thresholds.Select(one.text, one.candidates, 0)))
	}
	if o.falseAlarms = 1000 * alarms / float64(max(t.words, 1)); hits > 0 {
		o.precision, o.recall = hits/(hits+misses), hits/float64(t.errors)
		o.f = 1.25 * o.precision * o.recall / (0.25*o.precision + o.recall)
	}
	return o
}

func (o outcome) merit() float64 {
	return o.f - 2*max(0, leastPrecision-o.precision) - 0.1*max(0, o.falseAlarms-mostFalseAlarms)
}

// calibrate finds the best single threshold, and then moves each kind's by a little, too little to fit noise.
func (t *trial) calibrate() detect.Thresholds {
	all := func(p float32) detect.Thresholds { return detect.Thresholds{Replace: p, Delete: p, Insert: p, Form: p} }
	if t.errors == 0 {
		// With no learners' errors to find, take the boldest threshold that keeps edited prose quiet.
		percent := 70
		for percent < 98 && t.run(all(float32(percent)/100)).falseAlarms > mostFalseAlarms {
			percent += 2
		}
		return all(float32(percent) / 100)
	}
	best := all(0.7)
	merit := t.run(best).merit()
	try := func(thresholds detect.Thresholds, margin float64) {
		if m := t.run(thresholds).merit(); m > merit+margin {
			best, merit = thresholds, m
		}
	}
	for percent := 30; percent <= 90; percent += 2 {
		try(all(float32(percent)/100), 0)
	}
	for kind := range 4 {
		around := best
		for _, shift := range []float32{-0.05, 0.05, -0.1, 0.09} {
			moved := around
			*[]*float32{&moved.Replace, &moved.Delete, &moved.Insert, &moved.Form}[kind] += shift
			try(moved, 0.001)
		}
	}
	return best
}

func (t *trial) scores(thresholds detect.Thresholds) map[string]float64 {
	o := t.run(thresholds)
	return map[string]float64{"precision": o.precision, "recall": o.recall, "f0.5": o.f, "false alarms in 1,000 words": o.falseAlarms}
}

// syntaxAccuracy scores every word's part of speech, and each preposition's kind, governor and object.
func syntaxAccuracy(d *detect.Detector, treebank []corpus.Sentence) map[string]float64 {
	texts := make([]string, len(treebank))
	for i, s := range treebank {
		texts[i] = s.String()
	}
	right, total := map[string]float64{}, map[string]float64{}
	count := func(name string, correct bool) {
		if total[name]++; correct {
			right[name]++
		}
	}
	for i, analysis := range d.Analyze(texts) {
		for j, r := range analysis[:min(len(analysis), len(treebank[i]))] {
			token := treebank[i][j]
			count("part of speech", r.Tag == token.Syntax.Tag)
			if token.Written() != english.None {
				count("kind", r.Kind == token.Syntax.Kind)
				count("governor", int(r.Governor)+1 == token.Syntax.Governor)
				count("object", int(r.Object)+1 == token.Syntax.Object)
			}
		}
	}
	for name := range right {
		right[name] /= total[name]
	}
	return right
}
