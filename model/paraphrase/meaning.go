package paraphrase

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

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
	phrase                string // as written, with its grammar
	class                 wordClass
	at                    int      // its morpheme
	role                  string   // its particle
	marks                 []string // meanings of data/marks.tsv
}

func (c *concept) has(meaning string) bool { return slices.Contains(c.marks, meaning) }

// meaning reduces the sentence to its concepts. The first is empty, and holds any grammar that precedes all words.
func (s *sentence) meaning() []concept {
	atoms := s.atoms()
	concepts := make([]concept, 1, 8)
	for i := 0; i < len(atoms); {
		last := &concepts[len(concepts)-1]
		m := s.at(atoms[i].at)
		if r, found := matchRun(atoms[i:]); found && s.isGrammar(atoms[i], r, len(concepts) > 1) {
			if r.meanings[0] == "not" && len(r.lemmas) == 1 && s.deniesExistence(atoms[i].at) {
				concepts = append(concepts, concept{key: "ある", reading: "ある", surface: "ある", class: action, at: atoms[i].at})
				last = &concepts[len(concepts)-1]
			}
			last.attach(r.meanings...)
			i += len(r.lemmas)
			continue
		}
		switch {
		case atoms[i].lemma == "$":
		case m.POS == japanese.Particle, m.POS == japanese.Auxiliary:
			if m.Kind != "終助詞" && m.Kind != "副詞化" {
				last.attach("other " + atoms[i].lemma)
			}
		case m.Kind == "数" && last.class == number && s.at(atoms[i].at-1).Kind == "数":
			last.surface += m.Surface
			last.key = numberValue(last.surface)
		case oneOf(atoms[i].lemma, "する なさる できる") && s.takesLightVerb(atoms[i].at):
			last.class, last.role = action, ""
			if atoms[i].lemma == "できる" {
				last.attach("can")
			} else if strings.HasSuffix(atoms[i].variant, "!") {
				last.attach("request")
			}
		case atoms[i].lemma == "なる" && s.at(atoms[i].at-1).Surface == "に" && (last.key == "見る" || isBeautifier(s.at(atoms[i].at-3)) && last.class == action):
			last.role = "" // お読みになる
		default:
			concepts = append(concepts, s.conceptsOf(atoms[i])...)
		}
		i++
	}
	if p := s.predicate; s.predicted && p.Mood == japanese.Command && p.Negative {
		concepts[len(concepts)-1].attach("prohibition")
	}
	for i := range concepts {
		end := s.body
		if i+1 < len(concepts) {
			end = concepts[i+1].at
		}
		concepts[i].phrase = s.phrase(concepts[i].at, end)
	}
	return concepts
}

// phrase returns the text of morphemes[first:end], with its own prefix and without punctuation or the next word's prefix.
func (s *sentence) phrase(first, end int) string {
	for end > first+1 && (s.at(end-1).POS == japanese.Symbol || s.at(end-1).POS == japanese.Prefix) {
		end--
	}
	end = max(end, first+1)
	if isBeautifier(s.at(first - 1)) {
		first--
	}
	return s.text[s.at(first).Start:max(s.at(first).End, s.at(end-1).End)]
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

func (c *concept) attach(meanings ...string) {
	for _, meaning := range meanings {
		role, isRole := strings.CutPrefix(meaning, "@")
		switch {
		case meaning == "-", meaning == "question" && c.has("question"), meaning == "question" && c.has("request"):
		case meaning == "plural" && c.class == pronoun:
			c.key += "+"
		case !isRole:
			c.marks = append(c.marks, meaning)
		case c.role == "" || c.role == "の" && role != "の" || role != "は" && role != "の":
			c.role = role
		}
	}
}
