package inject

import (
	"slices"
	"strings"

	"tensaku/model/english"
	"tensaku/model/feedback"
)

// patterns finds the comment bank's errors by a word that each must have beside its site.
type patterns struct {
	all           []feedback.Pattern
	before, after map[string][]int
}

// How many words an object, or a noun's modifiers, may put between a pattern's word and its site.
const (
	objectWords   = 3
	modifierWords = 2
)

func indexPatterns(all []feedback.Pattern) *patterns {
	p := &patterns{all, map[string][]int{}, map[string][]int{}}
	for i, pattern := range all {
		index, phrases := p.before, pattern.Before
		if len(phrases) == 0 {
			index, phrases = p.after, pattern.After
		}
		for _, phrase := range phrases {
			last := phrase[strings.LastIndexByte(phrase, ' ')+1:]
			index[last] = append(index[last], i)
		}
	}
	return p
}

// match is a pattern at a site, by one of its phrases.
type match struct {
	pattern int
	phrase  string
}

// at lists the patterns whose words surround a site, whatever its preposition.
func (p *patterns) at(s site, words []word) (matches []match) {
	try := func(index map[string][]int, from, to int) {
		for _, w := range words[max(from, 0):min(to, len(words))] {
			for _, i := range slices.Concat(index[w.lower], index[w.lemma]) {
				pattern := &p.all[i]
				if pattern.Right != s.right && pattern.Wrong != s.right {
					continue
				}
				before, fitsBefore := matchBefore(pattern, words, s.before)
				after, fitsAfter := matchAfter(pattern, words, s.after)
				if m := (match{i, before + "|" + after}); fitsBefore && fitsAfter && !slices.Contains(matches, m) {
					matches = append(matches, m)
				}
			}
		}
	}
	try(p.before, s.before-objectWords, s.before+1)
	try(p.after, s.after, s.after+modifierWords+2)
	return matches
}

func matchBefore(pattern *feedback.Pattern, words []word, last int) (string, bool) {
	for end := last; end >= max(0, last-objectWords) && len(pattern.Before) > 0; end-- {
		for _, phrase := range pattern.Before {
			if start := end - strings.Count(phrase, " "); spells(words, start, phrase) && tagged(words, end, pattern.BeforeTags) {
				return phrase, true
			}
		}
		if !pattern.Apart || pattern.Right == english.None || !nominal(words[end]) {
			break
		}
	}
	return "", len(pattern.Before) == 0
}

func matchAfter(pattern *feedback.Pattern, words []word, first int) (string, bool) {
	for start := first; start <= first+modifierWords && start < len(words) && len(pattern.After) > 0; start++ {
		for _, phrase := range pattern.After {
			if spells(words, start, phrase) && tagged(words, start, pattern.AfterTags) {
				return phrase, true
			}
		}
		// A gap lies before the whole phrase, so only a preposition may be apart from its word.
		if tag := words[start].tag; pattern.Right == english.None || !nominal(words[start]) || tag == english.Noun {
			break
		}
	}
	return "", len(pattern.After) == 0
}

func nominal(w word) bool {
	return slices.Contains([]english.Tag{english.Determiner, english.Pronoun, english.Adjective, english.Numeral, english.Noun, english.ProperNoun}, w.tag)
}

func spells(words []word, at int, phrase string) bool {
	for part := range strings.SplitSeq(phrase, " ") {
		if at < 0 || at >= len(words) || words[at].lower != part && words[at].lemma != part {
			return false
		}
		at++
	}
	return true
}

func tagged(words []word, i int, tags []english.Tag) bool {
	return len(tags) == 0 || slices.Contains(tags, guessTag(words, i))
}

// injectable reports whether the site has the pattern's right wording, so that its error can be put there.
func injectable(pattern *feedback.Pattern, s site, words []word) bool {
	if pattern.Right != s.right || !s.allows(fault{pattern.Wrong, pattern.Form}) {
		return false
	}
	if s.right != english.None {
		// A preposition is left out only before its object.
		return s.after < len(words) && (words[s.after].tag != english.Punctuation || pattern.Wrong != english.None)
	}
	// An extra preposition is an error only before what the word governs.
	return len(pattern.After) > 0 || s.shape != otherShape || nominal(words[s.after])
}
