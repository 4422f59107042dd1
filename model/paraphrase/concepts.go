package paraphrase

import (
	"strings"

	"tensaku/model/english"
	"tensaku/model/japanese"
)

// conceptsOf returns the concept of a content word, or two for a number with its counter.
func (s *sentence) conceptsOf(a atom) []concept {
	m := s.at(a.at)
	c := concept{key: a.lemma, reading: baseReading(m), surface: m.Surface, at: a.at}
	if digits, counter := splitNumber(m); digits != "" {
		concepts := []concept{{key: numberValue(digits), surface: digits, class: number, at: a.at}}
		if counter != "" {
			concepts = append(concepts, concept{key: counter, reading: counter, surface: counter, at: a.at})
		}
		return concepts
	}
	switch {
	case personOf(m.Base) != "" && m.POS == japanese.Noun && m.Kind != "接尾":
		c.key, c.class = personOf(m.Base), pronoun
	case oneOf(m.Base, "その あの それ あれ それら そこ あそこ そちら そんな この これ これら ここ こちら こんな そっち こっち あちら"):
		c.class = pointer
	case m.Surface == "そこで" && s.at(a.at+1).Kind != "読点":
		c.key, c.reading, c.surface, c.class, c.role = "そこ", "そこ", "そこ", pointer, "で"
	case m.Surface == english.Placeholder, m.Kind == "固有名詞", m.Kind == "アルファベット", !m.Known && !strings.ContainsFunc(m.Surface, japanese.IsHiragana):
		c.class = name
	case m.POS == japanese.Interjection && s.body > 2, m.POS == japanese.Conjunction, m.POS == "フィラー", oneOf(a.lemma, "自分 どうぞ どうか もし いったい 一体 ところ とき なんか"):
		c.class = filler
	case a.lemma == "できる":
		c.key, c.reading, c.class, c.marks = "する", "する", action, []string{"can"}
	case m.POS == japanese.Verb:
		c.class, c.surface = action, m.Base
		if plain := potentialOf(m); plain != "" {
			c.key, c.reading, c.marks = plain, japanese.Reading(plain), []string{"can"}
		}
	case m.POS == japanese.Adjective:
		c.class, c.surface = quality, m.Base
	case m.Kind == "形容動詞語幹", m.POS == japanese.Adnominal:
		c.class = quality
	case m.POS == japanese.Adverb:
		c.class = manner
	case m.Base == "ご覧":
		c.key, c.reading, c.class = "見る", "みる", action
	case isBeautifier(s.at(a.at-1)) && (oneOf(s.at(a.at+1).Base, "する いたす くださる 下さる いただける") || s.at(a.at+2).Base == "なる"):
		if verb := verbOfStem(m.Surface); verb != "" {
			c.key, c.reading, c.class = verb, japanese.Reading(verb), action
		}
	}
	if a.variant == a.lemma+"!" && a.at >= s.body-2 {
		c.marks = append(c.marks, "request")
	}
	return []concept{c}
}

// baseReading returns the reading of a morpheme's dictionary form.
func baseReading(m japanese.Morpheme) string {
	if m.Base == "来る" {
		return "くる"
	}
	stem := strings.TrimRightFunc(m.Surface, japanese.IsHiragana)
	if ending, ok := strings.CutPrefix(m.Base, stem); ok {
		return strings.TrimSuffix(m.Reading, m.Surface[len(stem):]) + ending
	}
	return m.Reading
}

// personOf names the person that a pronoun stands for, with + for a plural.
func personOf(word string) string {
	plural := strings.Repeat("+", btoi(oneOf(word, "我々 われわれ") || strings.ContainsAny(word, "ら等達") || strings.HasSuffix(word, "たち")))
	switch {
	case oneOf(word, firstPerson):
		return "I" + plural
	case oneOf(word, secondPerson):
		return "you" + plural
	case oneOf(word, "彼女 かのじょ 彼女ら"):
		return "she" + plural
	case oneOf(word, thirdPerson):
		return "he" + plural
	}
	return ""
}
