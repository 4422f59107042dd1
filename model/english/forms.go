package english

import (
	_ "embed"
	"strings"
	"sync"
)

// irregularForms lists the inflections that the spelling rules get wrong: a lemma and its forms on each line.
//
//go:embed irregular.txt
var irregularForms string

// knownLemmas is a sorted list of common nouns, verbs and adjectives in dictionary form, a line each.
//
//go:embed lemmas.txt
var knownLemmas string

type formTables struct{ lemmas, gerunds map[string]string }

var irregular = sync.OnceValue(func() formTables {
	t := formTables{map[string]string{}, map[string]string{}}
	for line := range strings.Lines(irregularForms) {
		fields := strings.Fields(line)
		for _, form := range fields[1:] {
			t.lemmas[form] = fields[0]
			if strings.HasSuffix(form, "ing") {
				t.gerunds[fields[0]] = form
			}
		}
	}
	return t
})

// isLemma searches knownLemmas in place, so that start-up builds no table.
func isLemma(word string) bool {
	for list := knownLemmas; list != ""; {
		start := strings.LastIndexByte(list[:len(list)/2], '\n') + 1
		entry, rest, _ := strings.Cut(list[start:], "\n")
		switch {
		case entry == word:
			return true
		case entry < word:
			list = rest
		default:
			list = list[:start]
		}
	}
	return false
}

// Lemma returns a word's dictionary form in lower case: "depend" for "Depends". It leaves alone what it does not know.
func Lemma(word string) string {
	word = strings.ToLower(word)
	if lemma, ok := irregular().lemmas[word]; ok {
		return lemma
	}
	for _, lemma := range LemmaCandidates(word) {
		if isLemma(lemma) {
			return lemma
		}
	}
	return word
}

// LemmaCandidates lists what a lower-case word could be a regular inflection of, the likeliest first.
func LemmaCandidates(word string) []string {
	for _, ending := range []string{"ing", "ed"} {
		stem, ok := strings.CutSuffix(word, ending)
		if !ok || len(stem) < 2 || !strings.ContainsAny(stem, "aeiouy") || strings.HasSuffix(word, "eed") {
			continue
		}
		last := len(stem) - 1
		switch {
		case ending == "ed" && stem[last] == 'i':
			return []string{stem[:last] + "y", stem + "e"}
		case stem[last] == stem[last-1] && strings.ContainsAny(stem[last:], "flsz"):
			return []string{stem, stem[:last], stem + "e"}
		case stem[last] == stem[last-1]:
			return []string{stem[:last], stem, stem + "e"}
		case doublesLastLetter(stem):
			return []string{stem + "e"}
		}
		return []string{stem, stem + "e"}
	}
	stem, ok := strings.CutSuffix(word, "s")
	switch {
	case !ok || len(stem) < 3 || strings.ContainsAny(stem[len(stem)-1:], "siu'"):
		return nil
	case strings.HasSuffix(stem, "ie"):
		return []string{stem, stem[:len(stem)-2] + "y"}
	}
	return []string{stem, strings.TrimSuffix(stem, "e")}
}

// doublesLastLetter reports whether a word is one syllable that ends in one vowel and one consonant, like "stop".
func doublesLastLetter(word string) bool {
	word = strings.Replace(word, "qu", "q", 1)
	last := len(word) - 1
	return last > 0 && strings.IndexAny(word, "aeiou") == last-1 && !strings.ContainsAny(word[last:], "aeiouwxy")
}

// Gerund returns the -ing form of a verb in any form, in lower case.
func Gerund(verb string) string {
	lemma := Lemma(verb)
	if gerund, ok := irregular().gerunds[lemma]; ok {
		return gerund
	}
	switch stem, silentE := strings.CutSuffix(lemma, "e"); {
	case strings.HasSuffix(lemma, "ie"):
		return lemma[:len(lemma)-2] + "ying"
	case silentE && len(stem) > 1 && !strings.ContainsAny(stem[len(stem)-1:], "eoy"):
		return stem + "ing"
	case doublesLastLetter(lemma):
		return lemma + lemma[len(lemma)-1:] + "ing"
	}
	return lemma + "ing"
}

// IsKnown reports whether a word is a form of a common noun, verb or adjective, so that its other forms can be trusted.
func IsKnown(word string) bool { return isLemma(Lemma(word)) }
