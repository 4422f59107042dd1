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
	corrections := t.Corrections(text, analysis, options.Sensitivity)
	if len(analysis) == 0 || len(corrections) == 0 && t.teacher == nil {
		return nil
	}
	sentence := bank.NewSentence(text, analysis)
	findings := t.teacher.findings(text, sentence, corrections, options)
	for _, correction := range corrections {
		site := sentence.At(changeOf(correction))
		taken := slices.ContainsFunc(findings, func(f Finding) bool { return overlap(f.Span, correction.Mark) })
		if !taken && !bank.Builtin().IsVariant(site) {
			findings = append(findings, t.explain(site, correction, options))
		}
	}
	slices.SortFunc(findings, func(a, b Finding) int { return a.Start - b.Start })
	return findings
}

func changeOf(c detect.Correction) bank.Change {
	return bank.Change{Word: c.Word, Wrong: c.Wrong, Right: c.Right, Form: c.Form}
}

func overlap(a, b english.Span) bool { return a.Start < b.End && b.Start < a.End }
