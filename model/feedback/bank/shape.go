package bank

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"tensaku/model/english"
)

// Shape is a class of words that is told by rule, not by list.
type Shape string

// beforeShapes test a word before the change, and afterShapes the phrase after it.
var (
	beforeShapes = []Shape{"start", "superlative", "comparative", "passive"}
	afterShapes  = []Shape{"number", "year", "clock", "date", "duration", "ago", "gerund", "base", "clause", "bare"}
)

func (s *Sentence) hasShape(i int, shape Shape) bool {
	word := s.word(i)
	graded := s.Tagged(i, english.Adjective, english.Adverb)
	switch shape {
	case "start":
		return i < 0
	case "superlative":
		return word == "worst" || word == "most" && s.word(i-1) == "the" || graded && strings.HasSuffix(word, "est") && word != "honest"
	case "comparative":
		return word == "more" || word == "less" || word == "worse" || s.Tagged(i, english.Adjective) && strings.HasSuffix(word, "er") && !strings.HasSuffix(word, "ther")
	default:
		helper := i - 1
		for s.modifies(helper) {
			helper--
		}
		return s.Tagged(i, english.Verb) && !strings.HasSuffix(word, "ing") && word != s.Lemma(i) && s.is(helper, "be")
	}
}

var numerals = sync.OnceValue(func() (n struct{ year, clock, day *regexp.Regexp }) {
	n.year = regexp.MustCompile(`^(1\d|20)\d\ds?$`)
	n.clock = regexp.MustCompile(`^\d\d?([:.]\d\d)?[ap]m?$|^\d\d?[:.][0-5]\d$`)
	n.day = regexp.MustCompile(`^([0-2]?\d|3[01])(st|nd|rd|th)?$|^(first|second|third)$|[a-z]th$`)
	return n
})

func (b *Bank) phraseHasShape(s Site, shape Shape) bool {
	verb := s.Next
	if s.modifies(verb) {
		verb++
	}
	isVerb := s.Tagged(verb, english.Verb, english.Auxiliary)
	switch shape {
	case "number":
		return s.Tagged(s.Next, english.Numeral) || s.is(s.Next, "$", "£", "€", "¥")
	case "year":
		return numerals().year.MatchString(s.word(s.Object))
	case "clock":
		return numerals().clock.MatchString(s.word(s.Next)) && !s.is(s.Next+1, "%", "percent") ||
			s.is(s.Next+1, "o'clock") || s.Tagged(s.Next, english.Numeral) && (s.is(s.Next+1, "am", "pm") || s.is(s.Next+1, "a", "p") && s.word(s.Next+2) == ".")
	case "date":
		return b.isDate(s)
	case "duration":
		counted := s.word(s.Object) != s.Lemma(s.Object) || s.Tagged(s.Object-1, english.Numeral) || s.is(s.Object-1, "a", "an", "whole")
		return counted && s.is(s.Object, b.classes["unit"]...) || s.is(s.Object, "time") && s.is(s.Object-1, "long", "short", "some")
	case "ago":
		return s.word(s.Object+1) == "ago"
	case "gerund":
		return strings.HasSuffix(s.word(verb), "ing") && s.word(verb) != s.Lemma(verb) && (isVerb || s.Object == verb)
	case "base":
		return isVerb && s.word(verb) == s.Lemma(verb)
	case "clause":
		return slices.Contains([]string{"i", "he", "she", "we", "they"}, s.word(s.Next)) ||
			s.Tagged(s.Object+1, english.Verb, english.Auxiliary) && !strings.HasSuffix(s.word(s.Object+1), "ing")
	default:
		return s.Tagged(s.Next, english.Noun, english.Adjective)
	}
}

// isDate reports whether the phrase is a month with a day: "15 August", "March 3rd" or "the first of May".
func (b *Bank) isDate(s Site) bool {
	at := s.Next
	if s.word(at) == "the" {
		at++
	}
	month, day := at, at+1
	if !s.is(month, b.classes["month"]...) {
		month, day = day, month
		if s.word(month) == "of" {
			month++
		}
	}
	return s.is(month, b.classes["month"]...) && numerals().day.MatchString(s.word(day))
}

// namesTime reports whether the phrase after the change can only be a time.
func (b *Bank) namesTime(s Site) bool {
	return s.is(s.Object, b.classes["month"]...) || s.is(s.Object, b.classes["weekday"]...) ||
		slices.ContainsFunc([]Shape{"year", "clock", "date", "duration"}, func(shape Shape) bool { return b.phraseHasShape(s, shape) })
}
