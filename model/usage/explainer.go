// Package usage explains a preposition where it stands: its sense, the word it belongs to, and what else that word takes.
//
// The senses are model-written records in senses/; docs/hover.md describes them.
package usage

import (
	"slices"

	"tensaku/model/english"
	"tensaku/model/feedback"
	"tensaku/model/feedback/detect"
	"tensaku/model/frames"
	"tensaku/model/locale"
)

// Explainer answers hovers. It is safe for concurrent use.
type Explainer struct {
	frames  frames.Table
	vectors func() map[string][]int8
}

// New returns an Explainer over native counts and the senses' vectors, which it asks for whenever it needs them.
// Without vectors, it chooses senses by their cues alone.
func New(native frames.Table, vectors func() map[string][]int8) *Explainer {
	return &Explainer{native, vectors}
}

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
	for _, s := range sitesOf(english.Words(sentence), analysis) {
		if word := s.tokens[s.at]; word.Start <= offset && offset < word.End {
			return e.explain(s, options), true
		}
	}
	return Explanation{}, false
}

// ExplainAll explains every word of a sentence that is spelled like a preposition, in order.
func (e *Explainer) ExplainAll(sentence string, analysis detect.Analysis, options Options) (all []Explanation) {
	for _, s := range sitesOf(english.Words(sentence), analysis) {
		all = append(all, e.explain(s, options))
	}
	return all
}

func (e *Explainer) explain(s site, options Options) Explanation {
	word := s.tokens[s.at]
	x := Explanation{Span: word.Span, Language: options.Language, Word: word.Text, Kind: s.kind()}
	if finding, marked := s.finding(options.Findings); marked {
		x.Marked = true
		e.explainError(&x, s, finding, options)
		return x
	}
	senses := e.retrieve(s)
	x.Sense, x.Possible = s.meanings(senses, options.Language)
	if len(senses) == 0 {
		// A use that has no record is more likely the model's mistake than a fact.
		x.Kind, x.Possible = "", []Meaning{builtIn().entries[s.preposition].general[0].meaning("", options.Language)}
		return x
	}
	if x.Kind = senses[0].Kind; senses[0].Match == "" {
		x.Governor, x.Object = s.attachment(x.Kind, senses)
	}
	doubted := s.doubted()
	// A phrase of time goes with any word, so that word's own habits would mislead.
	if x.Governor != "" && !senses[0].Time && (!doubted || !options.HideFixes) {
		e.addShares(&x, s, doubted && s.Swap.Preposition == english.None)
	}
	if doubted {
		x.Doubt = s.doubt(options)
		return x
	}
	// The rest of a set phrase makes the model sure of its preposition, even where the phrase is the wrong one.
	if senses[0].Match == "" {
		x.Praise = s.praise(options)
	}
	// "On 91%, for 0% (yours)" would read as a correction of "depend on him for money".
	if slices.ContainsFunc(x.Shares, func(share Share) bool { return share.Written && share.Percent < leastShare }) {
		x.Lemma, x.Shares = "", nil
	}
	return x
}

// explainError says what the sentence needs rather than what the word means, since a wrong word has no sense where it stands.
func (e *Explainer) explainError(x *Explanation, s site, finding feedback.Finding, options Options) {
	x.Governor, x.Object = s.attachment(x.Kind, nil)
	fixed, known := s.corrected(finding)
	if x.Governor != "" && !options.HideFixes {
		e.addShares(x, s, known && fixed.preposition == english.None)
	}
	if known && !options.HideFixes {
		if x.Instead, _ = fixed.meanings(e.retrieve(fixed), options.Language); x.Instead != nil {
			return
		}
	}
	if ranked := e.rank(builtIn().entries[s.preposition].candidates(s.kind()), s); len(ranked) > 0 {
		x.Elsewhere = new(ranked[0].meaning("", options.Language))
	}
}

func (s site) meanings(senses []*sense, language locale.Language) (sure *Meaning, possible []Meaning) {
	for _, sense := range senses {
		possible = append(possible, sense.meaning(s.governor().lemma, language))
	}
	if len(possible) == 1 {
		return &possible[0], nil
	}
	return nil, possible
}

// leastAttached is how sure the model must be of a governor before it is named.
const leastAttached = 0.9

// attachment returns the governor and the object, where they are worth naming.
func (s site) attachment(kind Kind, senses []*sense) (governor, object string) {
	inPattern := len(senses) > 0 && senses[0].After != ""
	if inPattern || s.GovernorProbability >= leastAttached && (kind == Preposition || kind == Particle || kind == Infinitive) {
		governor = s.governor().quotable()
	}
	if kind == Preposition || kind == Infinitive {
		object = s.object().quotable()
	}
	return governor, object
}
