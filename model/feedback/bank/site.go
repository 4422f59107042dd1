package bank

import (
	"slices"
	"strings"

	"tensaku/model/english"
	"tensaku/model/feedback/detect"
)

// Sentence is a sentence's words with what the network says of them.
type Sentence struct {
	Words    []english.Word
	Analysis detect.Analysis

	lower, lemmas []string
}

// NewSentence pairs a sentence with its analysis, which must not be empty.
func NewSentence(text string, analysis detect.Analysis) *Sentence {
	s := &Sentence{Words: english.Words(text), Analysis: analysis}
	s.lower, s.lemmas = make([]string, len(s.Words)), make([]string, len(s.Words))
	for i, word := range s.Words {
		s.lower[i] = word.Lower()
		s.lemmas[i] = english.Lemma(s.lower[i])
	}
	return s
}

// Lemma returns the dictionary form of word i, and "" outside the sentence.
func (s *Sentence) Lemma(i int) string {
	if i < 0 || i >= len(s.Words) {
		return ""
	}
	return s.lemmas[i]
}

// Preposition returns the preposition that word i spells, or None.
func (s *Sentence) Preposition(i int) english.Preposition { return english.PrepositionOf(s.word(i)) }

func (s *Sentence) word(i int) string {
	if i < 0 || i >= len(s.Words) {
		return ""
	}
	return s.lower[i]
}

// Tagged reports whether word i exists and has one of the tags.
func (s *Sentence) Tagged(i int, tags ...english.Tag) bool {
	return i >= 0 && i < len(s.Analysis) && slices.Contains(tags, s.Analysis[i].Tag)
}

// is reports whether word i is one of the given words, as written or as a lemma.
func (s *Sentence) is(i int, words ...string) bool {
	return i >= 0 && i < len(s.Words) && (slices.Contains(words, s.lower[i]) || slices.Contains(words, s.lemmas[i]))
}

// spells reports whether the words from start on are the phrase, whose words are joined by underscores.
func (s *Sentence) spells(start int, phrase string) bool {
	for word := range strings.SplitSeq(strings.Trim(phrase, "_"), "_") {
		if !s.is(start, word) {
			return false
		}
		start++
	}
	return true
}

// Change is a correction without its text. The fields mean what they do in detect.Correction.
type Change struct {
	Word         int
	Wrong, Right english.Preposition
	Form         detect.Form
}

// Site is a change in its sentence.
type Site struct {
	*Sentence
	Change
	// Previous and Next are the words on each side of the change, and Object is the head of the phrase at Next.
	// Each may lie outside the sentence.
	Previous, Next, Object int
}

// At places a change in the sentence.
func (s *Sentence) At(change Change) Site {
	next := change.Word
	if change.Wrong != english.None {
		next++
	}
	return Site{s, change, change.Word - 1, next, s.headOf(next)}
}

// Governor returns the word before the change, passing over adverbs as in "depends heavily of".
func (s Site) Governor() int {
	at := s.Previous
	for at > 0 && s.modifies(at) {
		at--
	}
	return at
}

func (s *Sentence) modifies(i int) bool { return s.Tagged(i, english.Adverb) || s.word(i) == "not" }

// headOf returns the last noun of the noun phrase at start, or start itself where there is no such phrase.
func (s *Sentence) headOf(start int) int {
	at := start
	for s.Tagged(at, english.Determiner) || s.possessive(at) || s.predetermines(at) {
		at++
	}
	for s.Tagged(at, english.Adjective, english.Numeral) || s.premodifies(at, start) {
		at++
	}
	if !s.Tagged(at, english.Noun, english.ProperNoun) {
		return max(start, at-1)
	}
	for {
		switch {
		case strings.HasSuffix(s.word(at), "'s") && s.Tagged(at+1, english.Adjective):
			return s.headOf(at + 1)
		case !s.Tagged(at+1, english.Noun, english.ProperNoun), s.is(at+1, "today", "yesterday", "tomorrow", "tonight"):
			return at
		case s.Tagged(at, english.Noun) && s.Tagged(at+1, english.ProperNoun) && s.Words[at].Text == s.lower[at]:
			return at // A name after a common noun starts the next phrase.
		case strings.HasSuffix(s.Lemma(at), "day") && s.is(at+1, "morning", "afternoon", "evening", "night"):
			return at // "Monday morning" takes the preposition of "Monday".
		}
		at++
	}
}

// predetermines reports whether word i leads up to an article or a number, as in "such a day" and "more than five years".
func (s *Sentence) predetermines(i int) bool {
	if s.is(i, "more", "less") && s.word(i+1) == "than" {
		i++
	}
	return s.is(i, "such", "quite", "half", "than", "about", "over", "almost", "nearly", "only", "just") &&
		(s.is(i+1, "a", "an") || s.Tagged(i+1, english.Numeral))
}

func (s *Sentence) possessive(i int) bool {
	switch s.word(i) {
	case "my", "your", "his", "its", "our", "their":
		return true
	case "her":
		return s.Tagged(i+1, english.Noun, english.Adjective, english.Numeral)
	}
	return false
}

// premodifies reports whether word i lies among a noun's adjectives, as in "a very cold, fading light".
func (s *Sentence) premodifies(i, start int) bool {
	if s.is(i, "very", "most", "more", "so", "too", "really") || s.word(i) == "," && i > start && s.Tagged(i-1, english.Adjective) {
		return s.Tagged(i+1, english.Adjective)
	}
	return i > start && s.Tagged(i, english.Verb, english.Adverb) && s.Tagged(i-1, english.Determiner, english.Pronoun) && s.Tagged(i+1, english.Noun)
}
