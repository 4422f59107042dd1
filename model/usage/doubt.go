package usage

import (
	"strings"

	"tensaku/model/english"
	"tensaku/model/feedback"
	"tensaku/model/locale"
)

// leastDoubt is the probability from which another choice is worth a mention.
const leastDoubt = 0.35

// finding returns the finding that faults the word. One that only marks it as a gap's neighbour does not.
func (s site) finding(findings []feedback.Finding) (feedback.Finding, bool) {
	word := s.tokens[s.at].Span
	for _, finding := range findings {
		span := finding.Span
		if len(finding.Fixes) > 0 {
			span = finding.Fixes[0].Span
		}
		if span.Start < word.End && word.Start < span.End {
			return finding, true
		}
	}
	return feedback.Finding{}, false
}

// corrected returns the site as the finding's best fix leaves it.
func (s site) corrected(finding feedback.Finding) (site, bool) {
	if len(finding.Fixes) == 0 {
		return s, false
	}
	right, next := english.None, s.token(s.at+1)
	verb := next.lower
	for _, word := range english.Words(finding.Fixes[0].Text) {
		if preposition := english.PrepositionOf(word.Text); preposition != english.None {
			right = preposition
		} else {
			verb = word.Lower()
		}
	}
	kind := s.kind()
	switch beforeVerb := next.tag == english.Verb || next.tag == english.Auxiliary; {
	case right.String() == "to" && beforeVerb && !strings.HasSuffix(verb, "ing"):
		kind = Infinitive
	case kind == Infinitive:
		kind = Preposition
	}
	return s.replaced(right, kind), true
}

func (s site) doubted() bool { return s.Swap.Probability >= leastDoubt }

func (s site) doubt(options Options) string {
	note := locale.Text{
		En: "Not marked, but worth a second look: “%s” may fit better here.",
		Ja: "誤りとまでは言えませんが、ここは「%s」のほうが合うかもしれません。",
	}
	switch {
	case options.HideFixes:
		return say(options.Language, locale.Text{En: "Not marked, but worth a second look.", Ja: "誤りとまでは言えませんが、見直してみましょう。"})
	case s.Swap.Preposition == english.None:
		return say(options.Language, locale.Text{
			En: "Not marked, but worth a second look: the sentence may be better without this word.",
			Ja: "誤りとまでは言えませんが、この語はないほうがよいかもしれません。",
		})
	}
	return say(options.Language, note, s.Swap.Preposition)
}
