// Package reviewtest has a checker for tests whose results must not move with the model.
package reviewtest

import (
	"strings"
	"sync"

	"tensaku/model/english"
	"tensaku/model/feedback"
	"tensaku/model/feedback/detect"
	"tensaku/model/locale"
)

// Checker knows a few word pairs. "Depends of", "discussed about", "arrived to", "interested about" and "agree" with
// no "with" are sure errors, "stay until" is an unsure one, and "rose to" is marked only at a sensitivity above 0.
// Its findings come from the analysis, so that a wrong one from a cache shows.
type Checker struct {
	// BeforeAnalyze, if set, may block or panic.
	BeforeAnalyze func(sentences []string)

	mutex    sync.Mutex
	analyzed []string
}

// Analyzed returns the sentences that Analyze has been given since the last call.
func (c *Checker) Analyzed() []string {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	analyzed := c.analyzed
	c.analyzed = nil
	return analyzed
}

// Version implements feedback.Checker.
func (*Checker) Version() string { return "word pairs" }

// Analyze implements feedback.Checker.
func (c *Checker) Analyze(sentences []string) []detect.Analysis {
	if c.BeforeAnalyze != nil {
		c.BeforeAnalyze(sentences)
	}
	c.mutex.Lock()
	c.analyzed = append(c.analyzed, sentences...)
	c.mutex.Unlock()

	analyses := make([]detect.Analysis, len(sentences))
	for i, sentence := range sentences {
		words := english.Words(sentence)
		analyses[i] = make(detect.Analysis, len(words))
		for j := 1; j < len(words); j++ {
			analyses[i][j] = read(words[j-1], words[j])
		}
	}
	return analyses
}

func read(previous, word english.Word) (reading detect.Reading) {
	choice := func(preposition string, probability float32) detect.Choice {
		return detect.Choice{Preposition: english.PrepositionOf(preposition), Probability: probability}
	}
	switch previous.Lower() + " " + word.Lower() {
	case "depends of":
		reading.Swap = choice("on", 1)
	case "discussed about":
		reading.Swap = choice("", 1)
	case "arrived to", "interested about":
		reading.Swap = choice("in", 1)
	case "stay until":
		reading.Swap = choice("by", 0.75)
	case "rose to":
		reading.Swap = choice("by", 0.25)
	}
	if previous.Lower() == "agree" && word.Lower() != "with" && !word.IsPunctuation() {
		reading.Insert = choice("with", 1)
	}
	return reading
}

// Findings implements feedback.Checker.
func (*Checker) Findings(sentence string, analysis detect.Analysis, options feedback.Options) (findings []feedback.Finding) {
	words := english.Words(sentence)
	for i := 1; i < len(words); i++ {
		previous, word := words[i-1], words[i]
		finding := feedback.Finding{Span: word.Span, Rule: "pair", Phrase: previous.Lower() + " " + word.Lower()}
		choice := analysis[i].Swap
		fix := detect.Edit{Span: word.Span, Text: choice.Preposition.String()}
		switch {
		case analysis[i].Insert.Probability > 0:
			choice, finding.Span = analysis[i].Insert, previous.Span
			fix = detect.Edit{Span: english.Span{Start: previous.End, End: previous.End}, Text: " " + choice.Preposition.String()}
		case choice.Preposition == english.None:
			fix.Start = previous.End
		case word.Text == strings.ToUpper(word.Text):
			fix.Text = strings.ToUpper(fix.Text)
		}
		if choice.Probability > 0.5-0.4*options.Sensitivity {
			finding.Message = locale.Text{En: "Check *", Ja: "確認 *"}.In(options.Language) + finding.Phrase + "*."
			finding.Confidence, finding.Sure, finding.Fixes = choice.Probability, choice.Probability > 0.9, []detect.Edit{fix}
			findings = append(findings, finding)
		}
	}
	return findings
}
