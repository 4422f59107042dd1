package paraphrase

import (
	"cmp"
	"math"
	"slices"
	"unicode"

	"tensaku/model/seq2seq/translator"
)

// shortlisted is how many of the likeliest translations are read back into English.
const shortlisted = 8

// bestTranslation returns the translation that the model believes most in both directions, or nil if it is not sure enough.
func (s *search) bestTranslation(translations []*sentence) *candidate {
	// An unknown word that is no name would stay in English.
	if slices.ContainsFunc(s.model.Unknown(translator.EnToJa, s.english), func(word string) bool { return unicode.IsLower([]rune(word)[0]) }) {
		return nil
	}
	var candidates []*candidate
	var questions batch
	for _, t := range translations {
		if len(t.slips()) == 0 && !t.stutters() && !t.hasStrayGrammar() && !t.interrogates() && !t.clashes() {
			c := &candidate{sentence: t}
			candidates = append(candidates, c)
			questions.ask(translator.EnToJa, s.english, c.text, &c.forward)
		}
	}
	if candidates == nil {
		return nil
	}
	questions.run(s.model)
	slices.SortStableFunc(candidates, func(a, b *candidate) int { return cmp.Compare(b.forward.LogProb, a.forward.LogProb) })

	questions = batch{}
	shortlist := candidates[:min(len(candidates), shortlisted)]
	for _, c := range shortlist {
		questions.ask(translator.JaToEn, c.text, s.english, &c.backward)
	}
	questions.run(s.model)
	best := slices.MaxFunc(shortlist, func(a, b *candidate) int { return cmp.Compare(a.standing(), b.standing()) })
	if best.trust = translationTrust(best, consensus(best, candidates)); best.trust < s.minScore {
		return nil
	}
	return best
}

// standing ranks translations by how likely they are, and how well they explain the English.
func (c *candidate) standing() float64 { return float64(c.forward.LogProb + c.backward.LogProb) }

// consensus is the share of the translations' probability that means the same as one of them. It is low when the model guesses.
func consensus(c *candidate, translations []*candidate) float64 {
	agreeing, all := 0.0, 0.0
	for _, other := range translations {
		mass := math.Exp(float64(other.forward.LogProb - c.forward.LogProb))
		all += mass
		agreeing += mass * agreement(compare(c.sentence, other.sentence))
	}
	return agreeing / all
}

// translationTrust is the probability that the model's own translation is right.
// The weights were fitted to model-labelled translations of sentences kept out of training.
func translationTrust(c *candidate, consensus float64) float64 {
	return logistic(0.35 + 1.06*float64(c.backward.Mean()) + 0.08*float64(c.forward.LogProb) + 2.86*consensus)
}

// secondAnswers returns the model's own translation and its rewrites, when it is sure of a wording that is not the model answer's.
func (s *search) secondAnswers(translations []*sentence) []*candidate {
	// When the model can make little of the model answer, the English is often an idiom that it took literally.
	const rewrites, mostGain = 12, 5
	second := &search{model: s.model, english: s.english, minScore: s.minScore}
	if second.anchor = second.bestTranslation(translations); second.anchor == nil || !second.anchor.isSound(s.anchor.sentence) {
		return nil
	}
	if second.anchor.backward.LogProb-s.anchor.backward.LogProb > mostGain {
		return nil
	}
	if differences := compare(s.anchor.sentence, second.anchor.sentence); len(differences) == 0 || slices.ContainsFunc(differences, Difference.contradicts) {
		return nil
	}
	return append(second.rewrites(rewrites), second.anchor)
}

// contradicts reports whether a difference from a model answer shows a mistake, rather than another choice of words.
func (d Difference) contradicts() bool {
	switch d.Kind {
	case OtherWord, MissingWord, AddedWord:
		return d.Weight >= contrastWeight
	case Roles:
		return !oneOf(d.particles, "→は →を は→を が→は は→が が→を を→が に→は")
	case Link:
		return d.Weight >= 0.5
	}
	return d.Weight >= 0.4
}

// stutters reports whether a content word comes twice, as a decoder's output does when it loses its place.
func (s *sentence) stutters() bool {
	seen := map[string]bool{}
	for _, c := range s.meaning() {
		if c.class <= manner && c.key != "" && seen[c.key] {
			return true
		}
		seen[c.key] = true
	}
	return false
}
