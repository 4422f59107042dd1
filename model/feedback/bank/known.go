package bank

import (
	"slices"
	"strings"

	"tensaku/model/english"
	"tensaku/model/feedback/detect"
)

// Mend returns the change that a known error needs, given its site with only Word and Wrong set.
// Where the bank knows several, as for "arrive to", it takes the preferred preposition or none.
func (b *Bank) Mend(site Site, preferred english.Preposition) (Change, bool) {
	var changes []Change
	for _, comment := range b.byAlways[site.Wrong] {
		p := &comment.Pattern
		site.Right, site.Form = p.Right, p.Form
		if !b.suitsVerb(p, &site) {
			continue
		}
		if head, _, ok := b.match(p, site); ok && (Match{Comment: comment, Site: site, Head: head}).Always() {
			changes = append(changes, site.Change)
		}
	}
	if slices.ContainsFunc(changes, func(c Change) bool { return c.Right == preferred }) {
		changes = slices.DeleteFunc(changes, func(c Change) bool { return c.Right != preferred })
	}
	if changes = slices.Compact(changes); len(changes) != 1 {
		return Change{}, false
	}
	site.Change = changes[0]
	return site.Change, !b.StandsAlone(site)
}

// suitsVerb reports whether the pattern is about what follows the site, and sets the form that a verb there needs.
// "Arrive to" is wrong before a noun, but not in "arrived to find it closed".
func (b *Bank) suitsVerb(p *Pattern, site *Site) bool {
	base, gerund := b.phraseHasShape(*site, "base"), b.phraseHasShape(*site, "gerund")
	switch {
	case p.Form == detect.ToGerund:
		return base && english.IsKnown(site.word(site.Next))
	case p.Form == detect.ToBase:
		return gerund
	case base && slices.Contains(p.After.Shapes, "base"):
		if p.Right != english.None && p.Right != english.PrepositionOf("to") {
			site.Form = detect.ToGerund
		}
		return true
	}
	return !base && (gerund && site.Wrong != english.None || p.After.Anchored() || site.StartsNounPhrase())
}

// StartsNounPhrase reports whether a noun phrase directly follows the site.
func (s Site) StartsNounPhrase() bool {
	if s.Tagged(s.Next, english.Adverb, english.Adposition) && s.Preposition(s.Next) == english.None {
		// The tagger can take the adjective of "graduated high school" for an adverb or a preposition.
		return !strings.HasSuffix(s.word(s.Next), "ly") && s.Tagged(s.Next+1, english.Noun)
	}
	return !s.Tagged(s.Next, english.Adverb, english.Adposition, english.Subordinator) &&
		s.Tagged(s.Object, english.Noun, english.ProperNoun, english.Pronoun, english.Numeral)
}

// NamesPerson reports whether the phrase after the site is a person.
func (b *Bank) NamesPerson(site Site) bool { return site.is(site.Object, b.classes["person"]...) }

// StandsAlone reports whether the words from the site on make sense as written, whatever comes before them,
// as "at first", "in May", "in Kobe" and "about twenty" do.
func (b *Bank) StandsAlone(site Site) bool {
	switch {
	case site.Wrong == english.None:
		return b.phraseHasShape(site, "duration") || b.phraseHasShape(site, "clause") || site.is(site.Next, "every", "next", "last")
	case site.predetermines(site.Word) && site.Tagged(site.Next, english.Numeral):
		return true
	case site.Right == english.None:
		return false
	case site.Wrong.String() == "in" && site.Tagged(site.Object, english.ProperNoun) && !site.is(site.Object, b.classes["weekday"]...):
		return !b.isDate(site)
	}
	return slices.ContainsFunc(b.byRight[site.Wrong], func(c *Comment) bool {
		p := &c.Pattern
		adverbial := !p.Before.Anchored() && p.After.Anchored() && !slices.Contains(p.After.Shapes, "gerund") && !slices.Contains(p.After.Shapes, "base")
		if !adverbial || p.Form != detect.SameForm || c.Conditional() {
			return false
		}
		_, ok := b.matchAfter(&p.After, site)
		return ok && !b.NamesPerson(site)
	})
}
