package feedback

import (
	"slices"
	"strings"

	"tensaku/model/english"
	"tensaku/model/feedback/bank"
)

// use tells apart sites that have the same words: "contact with" as a verb or a noun, "arrive to" before a place or a verb.
type use byte

const (
	afterNoun use = 1 << iota
	beforeNoun
	beforeVerb
	beforeGerund
	beforeClause
	ofPerson
	standsAlone
)

func useOf(site bank.Site, head int) use {
	var u use
	if site.Tagged(head, english.Noun) {
		u |= afterNoun
	}
	if bank.Builtin().NamesPerson(site) {
		u |= ofPerson
	}
	if bank.Builtin().StandsAlone(site) {
		u |= standsAlone
	}
	switch {
	case site.Tagged(site.Next, english.Verb, english.Auxiliary) && strings.HasSuffix(site.Words[site.Next].Lower(), "ing"):
		return u | beforeGerund
	case site.Tagged(site.Next, english.Verb, english.Auxiliary):
		return u | beforeVerb
	case slices.Contains([]string{"i", "he", "she", "we", "they"}, site.Lemma(site.Next)):
		return u | beforeClause
	case site.StartsNounPhrase():
		return u | beforeNoun
	}
	return u
}

// doubtAt is the detector's probability that a site needs some change.
func doubtAt(site bank.Site) float32 {
	r := site.Analysis[site.Word]
	if site.Wrong == english.None {
		return max(r.Insert.Probability, r.FormProbability)
	}
	if site.Next < len(site.Analysis) {
		return max(1-r.Swap.Keep, site.Analysis[site.Next].FormProbability)
	}
	return 1 - r.Swap.Keep
}
