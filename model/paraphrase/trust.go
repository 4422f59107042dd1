package paraphrase

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"tensaku/model/japanese"
	"tensaku/model/seq2seq/translator"
)

// The figures in this file were chosen on translations kept out of the model's training, by reading what passes.

// DefaultMinScore is the least probability of being right at which an alternative is offered.
const DefaultMinScore = 0.85

// ruleTrust is that probability for a rewrite that holds in every context.
const ruleTrust = 0.97

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// standing ranks translations. Saying all that the English says counts for more than being a likely output.
func (c *candidate) standing() float64 { return float64(c.forward.LogProb + c.backward.LogProb) }

// translationTrust is the probability that the model's own translation is right. How well it explains the English shows
// an omission, and the share of the other translations that mean the same shows whether the model was guessing.
func (s *search) translationTrust(c *candidate, others []*candidate) float64 {
	untranslated := slices.ContainsFunc(s.model.Unknown(translator.EnToJa, s.english), func(word string) bool { return unicode.IsLower([]rune(word)[0]) })
	if untranslated {
		return 0
	}
	agreeing, all := 0.0, 0.0
	for _, other := range others {
		mass := math.Exp(float64(other.forward.LogProb - c.forward.LogProb))
		all += mass
		agreeing += mass * agreement(other.differences)
	}
	return logistic(1.3 + 1.7*float64(c.backward.Mean()) + 0.2*float64(c.forward.LogProb) + 2.5*agreeing/all)
}

// admits reports whether a decoded candidate is near enough to the anchor to be worth asking the model about.
func (s *search) admits(c *candidate) bool {
	if s.written && c.hearsay() != s.anchor.hearsay() || c.hasStrayGrammar() || c.beautifiesMoreThan(s.anchor.sentence) {
		return false
	}
	if s.pivoted && slices.ContainsFunc(c.morphemes, func(m japanese.Morpheme) bool { return isDated(m.Base) && !strings.Contains(s.anchor.text, m.Surface) }) {
		return false // the model learned from many old sentences
	}
	swaps := 0
	for _, d := range c.differences {
		switch {
		case d.Kind == OtherWord && (strings.HasSuffix(d.Candidate, "さん") || strings.HasSuffix(d.Candidate, "ちゃん") || oneOf(d.Candidate, "ママ パパ")) && s.pivoted:
			return false // 母 and お母さん are different people's mothers
		case d.Kind == OtherWord && d.Weight <= alternationWeight && d.Weight > 0.1:
			// Only the writer's English can show that a word which is no synonym is right here.
			swaps += 1 + btoi(s.pivoted)
		case d.Weight >= noticeable:
			return false
		case d.Kind == AddedWord && (personOf(d.Candidate) != "" || oneOf(d.Candidate, "それ あれ あの") || d.Candidate == "その" && s.pivoted), d.Kind == MissingWord && oneOf(d.Reference, thirdPerson+" 自分 ところ"):
			return false // the rules add a pronoun where that is safe
		case d.Kind == Roles && (strings.HasSuffix(d.Candidate, "が") || strings.HasSuffix(d.Reference, "の") || strings.HasSuffix(d.Candidate, "と") || s.pivoted && strings.HasSuffix(d.Reference, "を") && strings.HasSuffix(d.Candidate, "は")):
			return false // が singles out, which the English does not show
		case d.change == inserted && d.Kind != Mood, d.Kind == Link && strings.ContainsAny(d.Reference, "ん様君"):
			return false // an added nuance, or a lost title
		}
	}
	return swaps <= 1 && agreement(c.differences) > 0.6
}

// beautifiesMoreThan reports whether the sentence puts お or ご on a word that the other does not. The model often gets that wrong.
func (s *sentence) beautifiesMoreThan(other *sentence) bool {
	for i, m := range s.morphemes {
		if isBeautifier(m) && !strings.Contains(other.text, m.Surface+s.at(i+1).Surface) {
			return true
		}
	}
	return false
}

// hearsay reports whether the sentence has the そうだ of "I hear", which vetting takes for "seems".
func (s *sentence) hearsay() bool {
	return slices.ContainsFunc(s.morphemes, func(m japanese.Morpheme) bool { return m.Surface == "そう" && m.POS == japanese.Noun })
}

// hasStrayGrammar finds what a decoder leaves when it joins two wordings: にの, はです, 仕事たくない.
func (s *sentence) hasStrayGrammar() bool {
	for i, m := range s.morphemes {
		previous := s.at(i - 1)
		switch {
		case m.Surface == "の" && oneOf(previous.Surface, "に を は が") && previous.POS == japanese.Particle,
			m.POS == japanese.Auxiliary && oneOf(m.Base, "です だ") && oneOf(previous.Surface, "は が を に"),
			oneOf(m.Surface, "たち 達") && previous.Surface == "彼",
			oneOf(m.Base, "たい ます") && m.POS == japanese.Auxiliary && previous.POS == japanese.Noun:
			return true
		}
	}
	p := s.predicate
	// Not a whole sentence, or one that explains a denial or asks for agreement.
	return !s.predicted || strings.Contains(s.text, "のではない") || s.asks() && strings.HasSuffix(s.text[:p.End], "んだ")
}

// likeliness is the log-odds, up to a constant, that a second translator would write the candidate.
func (s *search) likeliness(c *candidate) float64 {
	odds := 0.35*c.odds + float64(len(c.edits))
	if s.written {
		return 0.27*float64(c.forward.LogProb+c.reworded.LogProb) + odds
	}
	return 0.58*float64(c.forward.LogProb) + odds
}

// trust is the probability that a candidate is right. Unless rules are sure of it, it must explain the English about as
// well as the anchor does, and be no less likely a translation.
func (s *search) trust(c *candidate) float64 {
	if c.isSure() {
		return s.anchor.trust * ruleTrust
	}
	loss := min(float64(c.backward.LogProb-s.anchor.backward.LogProb), 0)
	rarity := min(float64(c.forward.LogProb-s.anchor.forward.LogProb), 0)
	odds := 3.0 + 0.9*loss + 0.2*rarity
	if c.edits == nil {
		odds += 2*math.Log(agreement(c.differences)) + 0.1*rarity
		// Broken Japanese is improbable from every source.
		probability := c.forward.LogProb
		if s.pivoted {
			probability = c.reworded.LogProb
		} else if s.written {
			probability = max(probability, c.reworded.LogProb)
		}
		odds += 0.7 * min(float64(probability)+4, 0)
	}
	return s.anchor.trust * logistic(odds)
}
