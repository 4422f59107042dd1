package japanese

// Phrase is a word with the particles, endings and punctuation that follow it (a bunsetsu).
type Phrase []Morpheme

// Phrases groups morphemes into phrases.
func Phrases(morphemes []Morpheme) []Phrase {
	var phrases []Phrase
	start := 0
	for i := 1; i <= len(morphemes); i++ {
		if i == len(morphemes) || StartsPhrase(morphemes[i-1], morphemes[i]) {
			phrases = append(phrases, morphemes[start:i:i])
			start = i
		}
	}
	return phrases
}

// StartsPhrase reports whether a morpheme begins a new phrase after the one before it.
func StartsPhrase(previous, m Morpheme) bool {
	switch {
	case previous.POS == Prefix, previous.Kind == "括弧開", !m.IsContent() && m.POS != Prefix && m.Kind != "括弧開":
		return false
	case previous.POS == Noun && m.POS == Noun:
		return previous.Kind == "副詞可能" || previous.Kind == "代名詞" || previous.Detail == "副詞可能"
	case previous.Kind == "サ変接続":
		return m.Base != "する" && m.Base != "できる" && m.Base != "いたす" && m.Base != "なさる"
	}
	return previous.POS != Verb || previous.Form != "連用形" || m.POS != Verb
}

// IsContent reports whether the morpheme is a word that can stand alone.
func (m Morpheme) IsContent() bool {
	switch m.POS {
	case Noun, Verb, Adjective:
		return m.Kind != "非自立" && m.Kind != "接尾" && m.Kind != "特殊"
	case Adverb, Adnominal, Conjunction, Interjection:
		return true
	}
	return false
}

// Start returns the offset of the phrase's first byte.
func (p Phrase) Start() int { return p[0].Start }

// End returns the offset after the phrase's last byte.
func (p Phrase) End() int { return p[len(p)-1].End }

// Last returns the phrase's last morpheme that is not punctuation.
func (p Phrase) Last() Morpheme {
	for i := len(p) - 1; i > 0; i-- {
		if p[i].POS != Symbol {
			return p[i]
		}
	}
	return p[0]
}

// IsPredicate reports whether the phrase holds a verb, an adjective or a copula.
func (p Phrase) IsPredicate() bool {
	for _, m := range p {
		if m.POS == Verb || m.POS == Adjective || m.POS == Auxiliary {
			return true
		}
	}
	return false
}
