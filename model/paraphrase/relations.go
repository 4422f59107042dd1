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
	//go:embed data/equivalents.txt
	equivalentsFile string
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
	equivalentSets  = sync.OnceValue(func() wordSets { return parseWordSets(equivalentsFile) })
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
	case contrastSets().join(a.key, b.key):
		return contrastWeight
	case inLexicon(a.key, b.key), equivalentSets().join(a.key, b.key):
		return 0.05
	case a.class == pointer && b.class == pointer:
		if strings.HasPrefix(a.key, "こ") == strings.HasPrefix(b.key, "こ") {
			return synonymWeight
		}
		return 0.65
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
