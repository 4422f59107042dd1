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
	// The model learned from rough sentences too.
	if s.gainsWord(anchor, func(word string) bool { return oneOf(word, roughWords) }) {
		return false
	}
	return s.hearsay() == anchor.hearsay() && !s.hasStrayGrammar() && (!s.interrogates() || anchor.interrogates())
}

// interrogates reports whether a plain form asks with か, as an examiner does and a learner should not.
func (s *sentence) interrogates() bool {
	p := s.predicate
	return p.Style == japanese.Plain && p.Particles == "か" && p.Mood == japanese.Statement && !p.Guesses
}

// admits reports whether a decoded candidate is near enough to the anchor to be judged at all.
func (s *search) admits(c *candidate) bool {
	anchor := s.anchor.sentence
	if !anchor.canBecome(c.sentence) || !c.isSound(anchor) {
		return false
	}
	// Only rules, which know who is raised, add deference. What is said with deference stays polite.
	if s.written && (c.deference() != "" && c.deference() != anchor.deference() || anchor.deference() != "" && !c.polite() || c.beautifiesMoreThan(anchor)) {
		return false
	}
	if s.pivoted && c.hasHomophone(anchor) {
		return false
	}
	c.differences = compare(anchor, c.sentence)
	if s.pivoted && (omits(c.differences) || slices.ContainsFunc(c.differences, Difference.needsEnglish)) {
		return false
	}
	return !slices.ContainsFunc(c.differences, Difference.contradicts)
}

// omits reports whether a word that matters is gone, with no other in its place.
func omits(differences []Difference) bool {
	lost := func(d Difference) bool {
		return d.Kind == MissingWord && (d.Weight > alternationWeight || oneOf(d.Reference, "自分 そちら あちら そっち あっち"))
	}
	gained := func(d Difference) bool {
		return (d.Kind == AddedWord || d.Kind == OtherWord) && d.Weight >= alternationWeight
	}
	return slices.ContainsFunc(differences, lost) && !slices.ContainsFunc(differences, gained)
}

// contradicts reports whether a difference from the anchor is a mistake, however likely the model finds the sentence.
func (d Difference) contradicts() bool {
	switch d.Kind {
	case Tense, Number:
		return d.Weight >= noticeable
	case Polarity, Name, Roles, OtherWord:
		return d.Weight > unrelatedWeight || d.Confused
	case MissingWord:
		return oneOf(d.Reference, thirdPerson)
	}
	return d.Kind == IllFormed || d.Confused
}

// needsEnglish reports whether only the writer's English could show a difference to be harmless. The model's own English hides it.
func (d Difference) needsEnglish() bool {
	return d.changesKin() || d.Kind == Aspect && d.Weight >= noticeable || d.Kind == AddedWord && oneOf(d.Candidate, thirdPerson) || d.particles == "の→"
}

// changesKin reports whether 母 has become お母さん, or the reverse: they are different people's mothers.
func (d Difference) changesKin() bool {
	kin := func(word string) bool {
		return strings.HasSuffix(word, "さん") || strings.HasSuffix(word, "ちゃん") || oneOf(word, "ママ パパ")
	}
	return d.Kind == OtherWord && kin(d.Reference) != kin(d.Candidate)
}

// gainsWord reports whether the sentence has a word of some kind that the anchor lacks.
func (s *sentence) gainsWord(anchor *sentence, ofKind func(word string) bool) bool {
	return slices.ContainsFunc(s.morphemes, func(m japanese.Morpheme) bool { return ofKind(m.Base) && !strings.Contains(anchor.text, m.Surface) })
}

// hasHomophone reports whether a verb sounds like one of the anchor's and has a kanji that it lacks, as 怒った for おこった.
func (s *sentence) hasHomophone(anchor *sentence) bool {
	return slices.ContainsFunc(s.morphemes, func(m japanese.Morpheme) bool {
		return m.POS == japanese.Verb && strings.ContainsFunc(m.Surface, func(r rune) bool { return japanese.IsKanji(r) && !strings.ContainsRune(anchor.text, r) }) &&
			slices.ContainsFunc(anchor.morphemes, func(o japanese.Morpheme) bool { return o.Reading == m.Reading })
	})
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
	for i, m := range s.morphemes {
		if m.Surface == "そう" && m.POS == japanese.Noun && s.at(i-1).Form == "基本形" {
			return true
		}
	}
	return false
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
