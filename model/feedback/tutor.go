package feedback

import (
	"slices"
	"sync"

	"tensaku/model/english"
	"tensaku/model/feedback/bank"
	"tensaku/model/feedback/detect"
)

// Detector is what a Tutor needs of a detect.Detector.
type Detector interface {
	Version() string
	EncoderVersion() string
	Analyze(sentences []string) []detect.Analysis
	Corrections(sentence string, analysis detect.Analysis, sensitivity float32) []detect.Correction
}

// Tutor is the default Checker: it explains a Detector's corrections with the bank's comments, and with a teacher's.
type Tutor struct {
	Detector
	index   func() *index
	teacher *teacherComments
}

// NewTutor returns a Tutor, given what EmbedBank returned for the detector.
// With the vectors of any other encoder, it retrieves by words alone.
func NewTutor(detector Detector, vectors string) *Tutor {
	load := sync.OnceValue(func() *index { return readIndex(vectors, detector.EncoderVersion()) })
	go load() // The bank is then ready by the time that the first sentence is analysed.
	return &Tutor{Detector: detector, index: load}
}

// Findings implements Checker.
func (t *Tutor) Findings(text string, analysis detect.Analysis, options Options) []Finding {
	if len(analysis) == 0 {
		return nil
	}
	// Most sentences have nothing to explain, and are never split into words again.
	sentence := sync.OnceValue(func() *bank.Sentence { return bank.NewSentence(text, analysis) })
	corrections := t.corrections(text, analysis, sentence, options.Sensitivity)
	var findings []Finding
	if t.teacher != nil {
		findings = t.teacher.findings(text, sentence(), corrections, options)
	}
	taught := len(findings)
	for _, correction := range corrections {
		site := sentence().At(changeOf(correction))
		taken := slices.ContainsFunc(findings[:taught], func(f Finding) bool { return overlap(f.Span, correction.Mark) })
		if !taken && !bank.Builtin().IsVariant(site) {
			findings = append(findings, t.explain(site, correction, options))
		}
	}
	slices.SortFunc(findings, func(a, b Finding) int { return a.Start - b.Start })
	return findings
}

// corrections are the detector's, and the bank's known errors where the detector changes no preposition nearby.
func (t *Tutor) corrections(text string, analysis detect.Analysis, sentence func() *bank.Sentence, sensitivity float32) []detect.Correction {
	corrections := t.Corrections(text, analysis, sensitivity)
	for i, c := range corrections {
		if c.Wrong == c.Right {
			corrections[i] = wholeChange(text, sentence(), c)
		}
	}
	for _, known := range knownErrors(text, analysis, sentence, sensitivity) {
		near := func(c detect.Correction) bool {
			return max(c.Word-known.Word, known.Word-c.Word) <= 1 || overlap(c.Mark, known.Mark)
		}
		// "Insist to pay" needs "on paying", of which "paying" alone is only half.
		half := func(c detect.Correction) bool { return c.Wrong == c.Right && known.Wrong != known.Right && near(c) }
		if corrections = slices.DeleteFunc(corrections, half); !slices.ContainsFunc(corrections, near) {
			corrections = append(corrections, known)
		}
	}
	return corrections
}

func changeOf(c detect.Correction) bank.Change {
	return bank.Change{Word: c.Word, Wrong: c.Wrong, Right: c.Right, Form: c.Form}
}

func overlap(a, b english.Span) bool { return a.Start < b.End && b.Start < a.End }
