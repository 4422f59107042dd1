// Package lexicon derives the list of dictionary forms that package english embeds.
package lexicon

import (
	"maps"
	"slices"
	"strings"

	"tensaku/model/english"
)

// Lemmas returns, in order, the words that the sentences also show in a regular inflection.
// A misspelling or a bare stem ("hav", "mak") is too rare beside its supposed forms to pass.
func Lemmas(sentences []string) []string {
	counts := map[string]int{}
	for _, sentence := range sentences {
		for _, word := range english.Words(sentence) {
			if strings.Trim(word.Text, "abcdefghijklmnopqrstuvwxyz") == "" {
				counts[word.Text]++
			}
		}
	}
	const enough, ratio = 3, 40
	lemmas := map[string]bool{}
	for form, count := range counts {
		best := ""
		for _, lemma := range english.LemmaCandidates(form) {
			if (len(lemma) > 2 || lemma == "go" || lemma == "do") && counts[lemma] > counts[best] {
				best = lemma
			}
		}
		if count >= enough && counts[best] >= max(enough, count/ratio) {
			lemmas[best] = true
		}
	}
	return slices.Sorted(maps.Keys(lemmas))
}
