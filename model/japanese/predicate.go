package japanese

import (
	"slices"
	"strings"
)

// Mood is what a predicate does.
type Mood int

// The moods. A negative Command is a prohibition.
const (
	Statement Mood = iota
	Proposal       // 行こう
	Request        // 行って, 行ってください
	Command        // 行け, 行きなさい
)

// Style is the politeness of an ending.
type Style int

// The styles.
const (
	Plain   Style = iota
	Written       // である
	Polite
)

// Predicate is the ending of a sentence or clause, from its last conjugating word.
type Predicate struct {
	Start, End int  // bytes, with the particles and without punctuation
	Head       int  // the morpheme of Word, or the first after a noun
	Word       Word // Fixed and empty after a noun
	Style      Style
	Mood       Mood
	Negative   bool
	Past       bool
	Explains   bool   // のだ
	Guesses    bool   // だろう
	Bare       bool   // a noun or の with no copula
	Particles  string // か, よ, ね, …
}

// Clause returns the plain form that comes before の, だろう or a noun; it is empty for a noun that is neither past nor negated.
func (p Predicate) Clause() string {
	word := p.Word
	switch {
	case p.Negative && word.Class == Fixed:
		word = Word{"ではない", IAdjective}
	case p.Negative:
		word = word.Negative()
	case word.Class == Fixed && p.Past:
		return "だった"
	}
	if p.Past {
		return word.In(Past)
	}
	return word.Base
}

// Forms returns the ways to write the predicate in its Style, commonest first, without its particles.
func (p Predicate) Forms() []string {
	clause := p.Clause()
	switch {
	case p.Mood != Statement:
		return p.appeals()
	case p.Explains || p.Guesses:
		return p.modalForms(clause)
	case p.Style != Polite && p.Word.Class == Fixed && !p.Negative:
		return prefixed("", pick(p.Style == Written, pick(p.Past, "であった", "である"), pick(p.Past, "だった", "だ")))
	case p.Style != Polite && p.Word.Class == Fixed:
		return []string{clause, "じゃ" + strings.TrimPrefix(clause, "では")}
	case p.Style != Polite:
		return []string{clause}
	}
	denial := pick(p.Past, "ませんでした", "ません")
	switch {
	case p.Word.IsVerb() && p.Negative:
		return []string{p.Word.In(Stem) + denial, clause + "です"}
	case p.Word.IsVerb():
		return prefixed(p.Word.In(Stem), pick(p.Past, "ました", "ます"))
	case p.Word.Class == IAdjective && p.Negative:
		return []string{p.Word.In(Stem) + "あり" + denial, clause + "です"}
	case p.Word.Class == IAdjective:
		return prefixed(clause, "です")
	case p.Negative:
		return []string{"ではあり" + denial, "じゃあり" + denial, "じゃ" + strings.TrimPrefix(clause, "では") + "です", clause + "です"}
	}
	return prefixed("", pick(p.Past, "でした", "です"))
}

func (p Predicate) modalForms(clause string) []string {
	if p.Explains && clause == "" {
		clause = "な"
	}
	copula := [...]string{Plain: "だ", Written: "である", Polite: "です"}[p.Style]
	if p.Guesses {
		copula = [...]string{Plain: "だろう", Written: "であろう", Polite: "でしょう"}[p.Style]
	}
	switch {
	case !p.Explains:
		return prefixed(clause, copula)
	case p.Style == Written:
		return prefixed(clause, "の"+copula)
	}
	return prefixed(clause, "ん"+copula, "の"+copula)
}

func (p Predicate) appeals() []string {
	polite := p.Style == Polite
	te := p.Word.In(Te)
	if p.Negative {
		te = p.Word.Negative().Base + "で"
	}
	switch {
	case p.Mood == Proposal:
		return []string{pick(polite, p.Word.In(Stem)+"ましょう", p.Word.In(Volitional))}
	case p.Mood == Request && polite:
		return prefixed(te, "ください", "下さい")
	case p.Mood == Request:
		return prefixed(te, "", "くれ")
	case p.Negative:
		return prefixed(p.Word.Base, "な")
	}
	return []string{p.Word.In(Stem) + "なさい", p.Word.In(Imperative)}
}

func pick(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

func prefixed(prefix string, endings ...string) []string {
	for i := range endings {
		endings[i] = prefix + endings[i]
	}
	return endings
}

// ParsePredicate reads the predicate that ends the morphemes of text, which must not end in punctuation.
// It conjugates each word that could be its head in every way, and takes the longest match.
func ParsePredicate(text string, morphemes []Morpheme) (Predicate, bool) {
	last := len(morphemes)
	for last > 1 && isFinalParticle(morphemes[last-2], morphemes[last-1]) {
		last--
	}
	if last == 0 {
		return Predicate{}, false
	}
	end, bodyEnd := morphemes[len(morphemes)-1].End, morphemes[last-1].End
	for head := max(0, last-9); head < last; head++ {
		for _, word := range heads(morphemes, head) {
			p := Predicate{Start: morphemes[head].Start, End: end, Head: head, Word: word, Particles: text[bodyEnd:end]}
			if p.match(text[p.Start:bodyEnd]) {
				return p, true
			}
		}
	}
	if m := morphemes[last-1]; m.POS == Noun {
		return Predicate{Start: bodyEnd, End: end, Head: last, Bare: true, Particles: text[bodyEnd:end]}, true
	}
	return Predicate{}, false
}

func isFinalParticle(previous, m Morpheme) bool {
	prohibits := m.Surface == "な" && previous.POS == Verb && previous.Form == "基本形" &&
		!slices.Contains([]string{"ある", "いる", "てる", "できる", "なる", "思う", "困る", "すぎる"}, previous.Base)
	return m.POS == Particle && strings.HasSuffix(m.Kind, "終助詞") && m.Surface != "の" && !prohibits
}

// heads returns the words that a predicate starting at a morpheme could conjugate.
func heads(morphemes []Morpheme, at int) []Word {
	m, previous := morphemes[at], Morpheme{}
	if at > 0 {
		previous = morphemes[at-1]
	}
	switch word := m.Word(); {
	case m.Base == "ない" || m.Base == "無い":
		if previous.POS == Verb {
			return nil
		}
		return []Word{{"ある", Godan}}
	case word.Class != Fixed && m.Class != "五段・ラ行アル":
		return []Word{word}
	case m.Base == "ある":
		return []Word{{"ある", Godan}}
	case previous.POS == Verb && m.TakesTe() && m.POS == Particle && at+1 < len(morphemes) && morphemes[at+1].POS == Auxiliary:
		return []Word{{m.Surface + "る", Ichidan}}
	case previous.POS == Noun && previous.Surface != "ん", previous.POS == Adverb, previous.Base == "べし",
		previous.POS == Particle && slices.Contains([]string{"から", "だけ", "まで", "ばかり", "くらい", "ぐらい", "ほど", "ため"}, previous.Surface):
		return []Word{{}}
	}
	return nil
}

// match fills in the reading of the predicate that is written as text.
func (p *Predicate) match(text string) bool {
	if p.Word.Class != Fixed && !p.Word.IsAru() && p.Word.Class != Suru && p.Word.Class != Kuru && p.Word.Base != "いい" &&
		!strings.HasPrefix(text, p.Word.Base[:len(p.Word.Base)-len("る")]) {
		return false
	}
	if rest, kanji := strings.CutPrefix(text, "無"); kanji && p.Word.IsAru() {
		text = "な" + rest
	}
	if rest, casual := strings.CutPrefix(text, "じゃ"); casual && p.Word.Class == Fixed {
		text = "では" + rest
	}
	// The outer layer is peeled off first, so that what remains has few readings.
	outer := *p
	inner := outer.peel(text)
	for _, q := range [...]Predicate{outer, *p} {
		for _, q.Negative = range [...]bool{false, true} {
			for _, q.Past = range [...]bool{false, true} {
				if q.Explains || q.Guesses {
					if clause := q.Clause(); inner == pick(q.Explains && clause == "", "な", clause) {
						*p = q
						return true
					}
				} else if q.matchSimple(text) {
					*p = q
					return true
				}
			}
		}
		if inner == text {
			break
		}
	}
	return false
}

// peel reads a closing のだ or だろう and returns what comes before it.
func (p *Predicate) peel(text string) string {
	copulas := [...]struct {
		text    string
		style   Style
		guesses bool
	}{
		{"でしょう", Polite, true}, {"だろう", Plain, true}, {"であろう", Written, true},
		{"です", Polite, false}, {"だ", Plain, false}, {"である", Written, false}, {"", Plain, false},
	}
	for _, copula := range copulas {
		rest, ok := strings.CutSuffix(text, copula.text)
		if !ok {
			continue
		}
		p.Explains = strings.HasSuffix(rest, "の") || copula.text != "" && strings.HasSuffix(rest, "ん")
		if p.Explains {
			rest = rest[:len(rest)-len("の")]
		}
		if p.Explains || copula.guesses {
			p.Style, p.Guesses, p.Bare = copula.style, copula.guesses, copula.text == ""
			return rest
		}
	}
	return text
}

func (p *Predicate) matchSimple(text string) bool {
	for p.Mood = Statement; p.Mood <= Command; p.Mood++ {
		if p.Mood != Statement && (!p.Word.IsVerb() || p.Past || p.Negative && p.Mood == Proposal) {
			continue
		}
		for p.Style = Plain; p.Style <= Polite; p.Style++ {
			if slices.Contains(p.Forms(), text) {
				return true
			}
		}
	}
	return false
}
