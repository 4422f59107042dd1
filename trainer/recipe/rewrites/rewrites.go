// Package rewrites derives the word tables of package paraphrase from parallel text and a synonym dictionary.
package rewrites

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"

	"tensaku/model/japanese"
	"tensaku/model/paraphrase"
	"tensaku/trainer/corpus"
	"tensaku/trainer/recipe/translate"
)

// mostTranslations keeps a sentence with very many translations from outweighing the rest.
const mostTranslations = 6

// pairs calls visit with each ordered pair of translations of one sentence.
func pairs(groups []translate.Group, visit func(english, a, b string)) {
	for _, group := range groups {
		translations := group.Japanese[:min(len(group.Japanese), mostTranslations)]
		for i, a := range translations {
			for j, b := range translations {
				if i != j {
					visit(group.English, a, b)
				}
			}
		}
	}
}

// Frequencies returns, for each rule, how often another translation had what it proposed, and how often it proposed.
func Frequencies(groups []translate.Group) []string {
	const least = 5
	counts := map[string][2]int{}
	var last string
	var proposals []paraphrase.Proposal
	pairs(groups, func(english, a, b string) {
		if a != last {
			last, proposals = a, paraphrase.Proposals(english, a)
		}
		other := "^" + letters(b) + "$"
		for _, p := range proposals {
			// One character on each side ties the new words to their place.
			before, after := []rune("^"+letters(a[:p.Start])), []rune(letters(a[p.End:])+"$")
			count := counts[p.Rule]
			if made := string(before[len(before)-1]) + letters(p.Text) + string(after[0]); strings.Contains(other, made) {
				count[0]++
			}
			count[1]++
			counts[p.Rule] = count
		}
	})
	var lines []string
	for _, rule := range slices.Sorted(maps.Keys(counts)) {
		if count := counts[rule]; count[1] >= least {
			lines = append(lines, fmt.Sprintf("%s\t%d\t%d", rule, count[0], count[1]))
		}
	}
	return lines
}

func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, text)
}

// Alternations returns the pairs of words that were all the difference in content between two translations,
// or between a sentence and its simplification, for at least two different sentences.
func Alternations(parallel *translate.Corpus) []string {
	groups := slices.Clone(parallel.Train)
	for _, s := range parallel.Simplifications {
		groups = append(groups, translate.Group{Japanese: []string{s.Japanese, s.Simple}})
	}
	counts := map[string]int{}
	for i := range groups {
		seen := map[string]bool{}
		pairs(groups[i:i+1], func(_, a, b string) {
			x, y := contentWords(a), contentWords(b)
			if lost, gained := without(x, y), without(y, x); len(lost) == 1 && len(gained) == 1 && lost[0] < gained[0] {
				seen[lost[0]+" "+gained[0]] = true
			}
		})
		for pair := range seen {
			counts[pair]++
		}
	}
	maps.DeleteFunc(counts, func(_ string, count int) bool { return count < 2 })
	return slices.Sorted(maps.Keys(counts))
}

func contentWords(text string) []string {
	var words []string
	for _, m := range japanese.Morphemes(text) {
		if m.IsContent() && m.Known && m.Kind != "代名詞" && m.Kind != "数" && m.Base != "する" && m.Base != "その" {
			words = append(words, m.Base)
		}
	}
	return words
}

func without(words, others []string) []string {
	return slices.DeleteFunc(slices.Clone(words), func(word string) bool { return slices.Contains(others, word) })
}

// Synonyms returns the groups of Sudachi's synonym dictionary, keeping the words that the tokenizer holds as one.
func Synonyms(path string) ([]string, error) {
	const groupColumn, useColumn, wordColumn, neverUsed = 0, 2, 8, "2"
	groups := map[string][]string{}
	err := corpus.Lines(path, func(line string) error {
		if strings.TrimSpace(line) == "" {
			return nil
		}
		columns := strings.Split(line, ",")
		if len(columns) <= wordColumn {
			return fmt.Errorf("%d columns, but the word is in column %d", len(columns), wordColumn+1)
		}
		id, word := columns[groupColumn], columns[wordColumn]
		if m := japanese.Morphemes(word); len(m) == 1 && m[0].Known && columns[useColumn] != neverUsed && !slices.Contains(groups[id], word) {
			groups[id] = append(groups[id], word)
		}
		return nil
	})
	var lines []string
	for _, id := range slices.Sorted(maps.Keys(groups)) {
		if len(groups[id]) > 1 {
			lines = append(lines, strings.Join(groups[id], " "))
		}
	}
	return lines, err
}
