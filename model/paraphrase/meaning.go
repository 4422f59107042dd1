package paraphrase

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"tensaku/model/english"
	"tensaku/model/japanese"
)

//go:embed data/marks.tsv
var marksFile string

// run is a piece of grammar and what it means.
type run struct{ lemmas, meanings []string }

// runs holds the runs by their first lemma, longest first.
var runs = sync.OnceValue(func() map[string][]run {
	runs := map[string][]run{}
	for line := range dataLines(marksFile) {
		meanings, patterns, _ := strings.Cut(line, "\t")
		for pattern := range strings.SplitSeq(patterns, "|") {
			lemmas := strings.Fields(pattern)
			first := strings.TrimRight(lemmas[0], "!~")
			runs[first] = append(runs[first], run{lemmas, strings.Fields(meanings)})
		}
	}
	for _, list := range runs {
		slices.SortStableFunc(list, func(a, b run) int { return len(b.lemmas) - len(a.lemmas) })
	}
	return runs
})

type wordClass int

const (
	thing wordClass = iota
	action
	quality
	manner
	pronoun
	pointer // この, それ
	number
	name
	filler // an interjection, a conjunction, or a word as light as する
)

// concept is a content word with the grammar that follows it.
type concept struct {
	key, reading, surface string
	class                 wordClass
	at                    int    // its morpheme
	role                  string // its particle
	marks                 []mark
}

// mark is a meaning of data/marks.tsv and the words that carry it.
type mark struct{ meaning, surface string }

func (c *concept) has(meaning string) bool {
	return slices.ContainsFunc(c.marks, func(m mark) bool { return m.meaning == meaning })
}

// meaning reduces the sentence to its concepts. The first is empty, and holds any grammar that precedes all words.
func (s *sentence) meaning() []concept {
	atoms := s.atoms()
	concepts := make([]concept, 1, 8)
	for i := 0; i < len(atoms); {
		last := &concepts[len(concepts)-1]
		m := s.at(atoms[i].at)
		if r, found := matchRun(atoms[i:]); found && s.isGrammar(atoms[i], r, len(concepts) > 1) {
			surface := s.text[m.Start:s.at(atoms[i+len(r.lemmas)-1-btoi(len(r.lemmas) > 1 && r.lemmas[len(r.lemmas)-1] == "$")].at).End]
			if r.meanings[0] == "not" && len(r.lemmas) == 1 && s.deniesExistence(atoms[i].at) {
				concepts = append(concepts, concept{key: "ある", reading: "ある", surface: surface, class: action, at: atoms[i].at})
				last = &concepts[len(concepts)-1]
			}
			last.attach(r.meanings, surface)
			i += len(r.lemmas)
			continue
		}
		switch {
		case atoms[i].lemma == "$":
		case m.POS == japanese.Particle, m.POS == japanese.Auxiliary:
			last.attach([]string{"other " + atoms[i].lemma}[:btoi(m.Kind != "終助詞" && m.Kind != "副詞化")], m.Surface)
		case m.Kind == "数" && last.class == number && s.at(atoms[i].at-1).Kind == "数":
			last.surface += m.Surface
			last.key = numberValue(last.surface)
		case oneOf(atoms[i].lemma, "する なさる できる") && s.takesLightVerb(atoms[i].at):
			last.class, last.role = action, ""
			last.attach([]string{"can"}[:btoi(atoms[i].lemma == "できる")], m.Surface)
			last.attach([]string{"request"}[:btoi(atoms[i].variant == "する!")], m.Surface)
		case atoms[i].lemma == "なる" && s.at(atoms[i].at-1).Surface == "に" && (last.key == "見る" || isBeautifier(s.at(atoms[i].at-3)) && last.class == action):
			last.role = "" // お読みになる
		default:
			concepts = append(concepts, s.conceptsOf(atoms[i])...)
		}
		i++
	}
	if p := s.predicate; s.predicted && p.Mood == japanese.Command && p.Negative {
		concepts[len(concepts)-1].attach([]string{"prohibition"}, "な")
	}
	return concepts
}

func matchRun(atoms []atom) (run, bool) {
	for _, r := range runs()[atoms[0].lemma] {
		if len(r.lemmas) <= len(atoms) && slices.EqualFunc(r.lemmas, atoms[:len(r.lemmas)], func(lemma string, a atom) bool { return lemma == a.lemma || lemma == a.variant }) {
			return r, true
		}
	}
	return run{}, false
}

// isGrammar reports whether a run is grammar here, and not a word that is spelled the same.
func (s *sentence) isGrammar(first atom, r run, afterWord bool) bool {
	m, previous := s.at(first.at), s.at(first.at-1)
	switch {
	case first.lemma == "ない":
		return true
	case first.lemma == "くださる":
		return previous.POS != japanese.Particle && (previous.POS == japanese.Verb || isBeautifier(s.at(first.at-2)) || previous.Base == "ご覧")
	case r.meanings[0] == "should" && first.lemma == "ほう":
		return previous.Class != ""
	}
	return afterWord && (!m.IsContent() || len(r.lemmas) > 1 && previous.Class != "" || oneOf(first.lemma, "なさる すぎる ため") && previous.POS != japanese.Particle)
}

func (s *sentence) deniesExistence(at int) bool {
	for at > 0 && oneOf(s.at(at-1).Base, "ます ある ござる") {
		at--
	}
	previous := s.at(at - 1)
	if oneOf(previous.Surface, "は も") && (s.at(at-2).Class != "" || s.at(at-2).Surface == "で") || oneOf(previous.Surface, "じゃ で") {
		return false // 高くはない, 雨ではない
	}
	return previous.Class == "" && previous.Kind != "形容動詞語幹"
}

func (s *sentence) takesLightVerb(at int) bool {
	noun := s.at(at - 1)
	if oneOf(noun.Surface, "を が は") {
		noun = s.at(at - 2)
		return noun.Kind == "サ変接続"
	}
	return noun.POS == japanese.Noun && noun.Kind != "副詞可能" && noun.Kind != "代名詞" || noun.Detail == "助詞類接続" || noun.Kind == "助詞類接続" && !oneOf(noun.Surface, "どう そう こう") ||
		noun.POS == japanese.Verb && isBeautifier(s.at(at-2))
}

func (c *concept) attach(meanings []string, surface string) {
	for _, meaning := range meanings {
		role, isRole := strings.CutPrefix(meaning, "@")
		switch {
		case meaning == "-", meaning == "question" && c.has("question"), meaning == "question" && c.has("request"):
		case meaning == "plural" && c.class == pronoun:
			c.key += "+"
		case !isRole:
			c.marks = append(c.marks, mark{meaning, surface})
		case c.role == "" || c.role == "の" && role != "の" || role != "は" && role != "の":
			c.role = role
		}
	}
}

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
	case m.Surface == english.Placeholder, m.Kind == "固有名詞", m.Kind == "アルファベット", !m.Known && !strings.ContainsFunc(m.Surface, japanese.IsHiragana):
		c.class = name
	case m.POS == japanese.Interjection && s.body > 2, m.POS == japanese.Conjunction, m.POS == "フィラー", oneOf(a.lemma, "自分 どうぞ どうか もし いったい 一体 ところ とき なんか"):
		c.class = filler
	case a.lemma == "できる":
		c.key, c.reading, c.class, c.marks = "する", "する", action, []mark{{"can", m.Surface}}
	case m.POS == japanese.Verb:
		c.class, c.surface = action, m.Base
		if plain := potentialOf(m); plain != "" {
			c.key, c.reading, c.marks = plain, japanese.Reading(plain), []mark{{"can", m.Surface}}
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
		c.marks = append(c.marks, mark{"request", m.Surface})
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
