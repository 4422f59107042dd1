package paraphrase

import (
	"cmp"
	"slices"
	"unicode"
)

// shortlisted is how many of the likeliest translations are read back into English.
const shortlisted = 10

// chooseAnchor takes the sound translation that the model believes most in both directions, and reports whether there is one.
func (s *search) chooseAnchor(translations []*candidate) bool {
	// An unknown word that is no name would stay in English.
	if slices.ContainsFunc(s.unknown, func(word string) bool { return unicode.IsLower([]rune(word)[0]) }) {
		return false
	}
	var shortlist []*candidate
	var questions batch
	for _, c := range translations {
		if len(shortlist) < shortlisted && len(c.slips()) == 0 && !c.stutters() && !c.hasStrayGrammar() && !c.interrogates() && !c.clashes() {
			c = &candidate{sentence: c.sentence, decoded: true}
			shortlist = append(shortlist, c)
			questions.askBothWays(s.english, c.text, &c.evidence)
		}
	}
	if shortlist == nil {
		return false
	}
	questions.run(s.model)
	s.anchor = slices.MaxFunc(shortlist, func(a, b *candidate) int { return cmp.Compare(a.standing(), b.standing()) })
	return true
}

// standing ranks translations by how likely they are, and how well they explain the English.
func (c *candidate) standing() float32 { return c.forward.LogProb + c.backward.LogProb }
