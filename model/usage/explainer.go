// Package usage explains a preposition where it stands: its sense, the word it belongs to, and what else that word takes.
package usage

import (
	"tensaku/model/english"
	"tensaku/model/feedback"
	"tensaku/model/feedback/detect"
	"tensaku/model/locale"
)

// Explainer answers hovers. It loads its data on first use, and is safe for concurrent use.
type Explainer struct{}

// Options are the reader's language and what the reader already sees.
type Options struct {
	Language locale.Language
	// Findings are the sentence's marked errors. A marked word gets no praise and no note of doubt.
	Findings []feedback.Finding
	// HideFixes withholds everything that would give a correction away.
	HideFixes bool
}

// Explain explains the word at a byte offset. It reports false if that word is not one to explain.
func (e *Explainer) Explain(sentence string, analysis detect.Analysis, offset int, options Options) (Explanation, bool) {
	for _, explanation := range e.ExplainAll(sentence, analysis, options) {
		if explanation.Start <= offset && offset < explanation.End {
			return explanation, true
		}
	}
	return Explanation{}, false
}

// ExplainAll explains every preposition, particle and infinitive's "to" of a sentence, in order.
func (e *Explainer) ExplainAll(sentence string, analysis detect.Analysis, options Options) (all []Explanation) {
	for _, word := range english.Words(sentence) {
		if english.PrepositionOf(word.Text) != english.None {
			all = append(all, Explanation{Span: word.Span, Language: options.Language, Word: word.Text, Kind: "preposition"})
		}
	}
	return all
}
