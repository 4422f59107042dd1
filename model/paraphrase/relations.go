package paraphrase

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"tensaku/model/japanese"
)

var (
	//go:embed data/synonyms.txt
	synonymsFile string
	//go:embed data/alternations.txt
	alternationsFile string
	//go:embed data/contrasts.txt
	contrastsFile string
)

// wordSets finds the lines of a table that hold a word.
type wordSets map[string][]int32

func parseWordSets(file string) wordSets {
	sets := make(wordSets, strings.Count(file, " ")+strings.Count(file, "\n"))
	id := int32(0)
	for line := range dataLines(file) {
		for word := range strings.FieldsSeq(line) {
			sets[word] = append(sets[word], id)
		}
		id++
	}
	return sets
}

func (sets wordSets) join(a, b string) bool {
	return slices.ContainsFunc(sets[a], func(id int32) bool { return slices.Contains(sets[b], id) })
}

var (
	synonymSets     = sync.OnceValue(func() wordSets { return parseWordSets(synonymsFile) })
	alternationSets = sync.OnceValue(func() wordSets { return parseWordSets(alternationsFile) })
	contrastSets    = sync.OnceValue(func() wordSets { return parseWordSets(contrastsFile) })
)

// Weights of replacing one word by another, by what is known of the two.
const (
	attestedWeight    = 0.08 // synonyms that translators also swap
	synonymWeight     = 0.14
	alternationWeight = 0.3 // translators swap them, but they are not synonyms (兄, 弟)
	unrelatedWeight   = 0.7
	contrastWeight    = 0.95
)

// distance returns the weight of putting one concept for another.
func distance(a, b *concept) float64 {
	spelled := func(c *concept) bool { return c.key == c.reading || !strings.ContainsFunc(c.key, japanese.IsKanji) }
	switch {
	case a.key == b.key, a.reading != "" && a.reading == b.reading && (spelled(a) || spelled(b) || sameKanji(a.key, b.key)) && a.class != pronoun && b.class != pronoun:
		return 0
	case a.class == number || b.class == number, a.class == pronoun || b.class == pronoun:
		return 1
	case defers(a.key, b.key), defers(b.key, a.key):
		return 0.05
	case contrastSets().join(a.key, b.key):
		return contrastWeight
	case inLexicon(a.key, b.key):
		return 0.05
	case a.class == pointer && b.class == pointer:
		if strings.HasPrefix(a.key, "こ") == strings.HasPrefix(b.key, "こ") {
			return synonymWeight
		}
		return 0.45
	}
	synonyms, alternate := synonymSets().join(a.key, b.key), alternationSets().join(a.key, b.key)
	switch {
	case synonyms && alternate:
		return attestedWeight
	case synonyms:
		return synonymWeight
	case alternate:
		return alternationWeight
	}
	return unrelatedWeight
}

func sameKanji(a, b string) bool {
	kanji := func(r rune) rune { return [...]rune{-1, r}[btoi(japanese.IsKanji(r))] }
	return strings.Map(kanji, a) == strings.Map(kanji, b)
}

// defers reports whether a word is another register's word for a plain one.
func defers(deferent, plain string) bool {
	const verbs = "いらっしゃる:行く 来る いる|参る:行く 来る|おる:いる|おっしゃる:言う 話す|申す:言う|申し上げる:言う|召し上がる:食べる 飲む|いただく:食べる 飲む もらう|" +
		"拝見:見る|拝読:読む|伺う:聞く 行く 尋ねる 訪ねる 訪問|存じる:知る 思う|ご存じ:知る|ご存知:知る|差し上げる:あげる|くださる:くれる|なさる:する|やる:する 行う|行う:する|こちら:ここ これ こっち|そちら:そこ それ そっち|あちら:あそこ あれ あっち|越す:来る|"
	_, rest, found := strings.Cut("|"+verbs, "|"+deferent+":")
	plains, _, _ := strings.Cut(rest, "|")
	return found && oneOf(plain, plains)
}

func inLexicon(a, b string) bool {
	for _, suffixes := range [...][2]string{{"", ""}, {"する", ""}, {"", "する"}, {"する", "する"}} {
		for _, g := range lexicon()[a+suffixes[0]] {
			if slices.Contains(lexicon()[b+suffixes[1]], g) {
				return true
			}
		}
	}
	return false
}
