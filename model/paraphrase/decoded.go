package paraphrase

import (
	"slices"
	"strings"

	"tensaku/model/japanese"
)

// isSound reports whether a decoded sentence is free of the faults that the model often makes and the anchor does not have.
func (s *sentence) isSound(anchor *sentence) bool {
	// Vetting takes もの and こと for the same grammar, but 食べるもの is not 食べること.
	if anchor.has("もの 物") && !s.has("もの 物") && s.has("こと 事") || s.agreeing() != s && anchor.agreeing() == anchor {
		return false
	}
	// Nor does it see the の of 駅への道.
	if slices.ContainsFunc([]string{"への", "からの", "での", "との"}, func(link string) bool {
		return strings.Contains(anchor.text, link) && !strings.Contains(s.text, link) && strings.Contains(s.text, strings.TrimSuffix(link, "の"))
	}) {
		return false
	}
	return s.hearsay() == anchor.hearsay() && !s.hasStrayGrammar() && !s.beautifiesMoreThan(anchor) && (!s.interrogates() || anchor.interrogates())
}

// interrogates reports whether a plain form asks with か, as an examiner does and a learner should not.
func (s *sentence) interrogates() bool {
	p := s.predicate
	return p.Style == japanese.Plain && p.Particles == "か" && p.Mood == japanese.Statement && !p.Guesses
}

// admits reports whether a decoded candidate is near enough to the anchor to be worth asking the model about.
func (s *search) admits(c *candidate) bool {
	if !c.isSound(s.anchor.sentence) || !c.endsLike(s.anchor.sentence) || s.pivoted && c.predicate.Mood != s.anchor.predicate.Mood {
		return false
	}
	// The model learned from many old sentences, and from rough ones.
	if slices.ContainsFunc(c.morphemes, func(m japanese.Morpheme) bool {
		return (s.pivoted && isDated(m.Base) || oneOf(m.Base, roughWords)) && !strings.Contains(s.anchor.text, m.Surface)
	}) {
		return false
	}
	swaps, topics := 0, s.anchor.topics()
	for _, d := range c.differences {
		if !s.tolerates(d) {
			return false
		}
		swaps += btoi(d.isSwap())
		topics += btoi(d.particles == "→は" || d.Kind == AddedWord)
	}
	// Only the writer's English can show that a word which is no synonym is right here.
	return swaps <= btoi(!s.pivoted) && c.topics() <= topics && agreement(c.differences) > 0.6
}

// isSwap reports whether a word is replaced by one that only sometimes means the same.
func (d Difference) isSwap() bool {
	return d.Kind == OtherWord && d.Weight > attestedWeight && d.Weight <= alternationWeight
}

// tolerates reports whether a difference from the anchor is one that the model can be left to judge.
func (s *search) tolerates(d Difference) bool {
	kin := func(word string) bool {
		return strings.HasSuffix(word, "さん") || strings.HasSuffix(word, "ちゃん") || oneOf(word, "ママ パパ")
	}
	switch {
	case d.Kind == OtherWord && kin(d.Reference) != kin(d.Candidate):
		return !kin(d.Candidate) && !d.isSwap() && !s.pivoted && s.anchor.hints("my") && !s.anchor.has("の") // 母 and お母さん are different people's mothers
	case d.isSwap():
		return !d.verbal || d.Weight < alternationWeight // another verb takes other particles
	case d.Weight >= noticeable, d.Kind == Aspect:
		return false
	case d.Kind == AddedWord && (personOf(d.Candidate) != "" || oneOf(d.Candidate, "それ あれ あの") || d.Candidate == "その" && s.pivoted):
		return false // the rules add a pronoun where that is safe
	case d.Kind == MissingWord:
		return !oneOf(d.Reference, thirdPerson+" 自分 ところ")
	case d.Kind == Roles:
		return oneOf(d.particles, "→は →を は→を") // the English does not show what any other change of particle would
	}
	// An added nuance, or a lost title.
	return (d.change != inserted || d.Kind == Mood) && (d.Kind != Link || !strings.ContainsAny(d.Reference, "ん様君"))
}

// endsLike reports whether the sentence neither drops the anchor's copula or exclamation, nor asks for agreement where it does not.
func (s *sentence) endsLike(anchor *sentence) bool {
	ours, theirs := s.predicate, anchor.predicate
	agrees := func(p japanese.Predicate) bool { return strings.HasSuffix(softened(p.Particles), "ね") }
	return (!ours.Bare || theirs.Bare || s.asks()) && (agrees(ours) == agrees(theirs) || agrees(theirs) && ours.Particles == "" && !anchor.asks())
}

// topics counts each は, but for that of ではない.
func (s *sentence) topics() (n int) {
	for i, m := range s.morphemes {
		n += btoi(m.Surface == "は" && m.POS == japanese.Particle && !isNegation(s.at(i+1)) && s.at(i+1).Base != "ある")
	}
	return n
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

// hasStrayGrammar finds what a decoder leaves when it joins two wordings: にの, はです, 仕事たくない, 外国国.
func (s *sentence) hasStrayGrammar() bool {
	for i, m := range s.morphemes {
		previous := s.at(i - 1)
		switch {
		case m.Surface == "の" && oneOf(previous.Surface, "に を は が") && previous.POS == japanese.Particle,
			m.POS == japanese.Auxiliary && oneOf(m.Base, "です だ") && oneOf(previous.Surface, "は が を に"),
			m.Surface == "を" && !s.verbFollows(i),
			m.POS == japanese.Noun && previous.POS == japanese.Noun && length(m.Surface) == 1 && m.Kind != "数" && strings.HasSuffix(previous.Surface, m.Surface),
			m.Base == "する" && previous.POS == japanese.Noun && !previous.Known,
			oneOf(m.Surface, "たち 達") && previous.Surface == "彼",
			oneOf(m.Base, "たい ます") && m.POS == japanese.Auxiliary && previous.POS == japanese.Noun:
			return true
		}
	}
	p := s.predicate
	// Not a whole sentence, or one that explains a denial or asks for agreement.
	return !s.predicted || strings.Count(s.text, "「") != strings.Count(s.text, "」") || strings.Contains(s.text, "のではない") || s.asks() && strings.HasSuffix(s.text[:p.End], "んだ")
}

// verbFollows reports whether a verb that could take an object comes after a morpheme; that of なければならない cannot.
func (s *sentence) verbFollows(at int) bool {
	for _, m := range s.morphemes[at:] {
		if m.POS == japanese.Verb || m.Surface == "なけれ" {
			return m.POS == japanese.Verb
		}
	}
	return false
}
