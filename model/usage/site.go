package usage

import (
	"slices"
	"strconv"
	"strings"

	"tensaku/model/english"
	"tensaku/model/feedback/detect"
	"tensaku/model/frames"
)

// Kind is the part that a word plays.
type Kind string

// The kinds of use.
const (
	Preposition Kind = "preposition"
	Particle    Kind = "particle"
	Infinitive  Kind = "infinitive"
	Conjunction Kind = "conjunction"
	Adverb      Kind = "adverb"
	Verb        Kind = "verb"
	Noun        Kind = "noun"
	// Phrase is a word of a set phrase, such as "in spite of".
	Phrase Kind = "phrase"
)

// token is a word in the forms that records name it by.
type token struct {
	english.Word
	lower, lemma string
	// key is its frames.Key.
	key  string
	tag  english.Tag
	kind Kind
}

// site is a word spelled like a preposition, in its sentence.
type site struct {
	tokens      []token
	at          int
	preposition english.Preposition
	detect.Reading
}

// sitesOf returns nothing if the analysis is not of these words, as for a sentence too long to read.
func sitesOf(words []english.Word, analysis detect.Analysis) (sites []site) {
	if len(analysis) != len(words) {
		return nil
	}
	tokens := make([]token, len(words))
	for i, word := range words {
		lower, tag := word.Lower(), analysis[i].Tag
		lemma := frames.Lemma(lower, tag)
		tokens[i] = token{word, lower, lemma, frames.Key(lemma, tag), tag, kindOf(lower, analysis[i])}
		if preposition := english.PrepositionOf(lower); preposition != english.None {
			sites = append(sites, site{tokens, i, preposition, analysis[i]})
		}
	}
	return sites
}

// kindOf is empty for a part of speech that has no senses.
func kindOf(word string, reading detect.Reading) Kind {
	switch reading.Kind {
	case detect.Preposition:
		return Preposition
	case detect.Particle:
		return Particle
	case detect.Infinitive:
		if word == "to" {
			return Infinitive
		}
		return Preposition
	}
	switch reading.Tag {
	case english.Adposition:
		return Preposition
	case english.Subordinator, english.Conjunction:
		return Conjunction
	case english.Adverb:
		return Adverb
	case english.Verb:
		return Verb
	case english.Noun:
		return Noun
	}
	return ""
}

// token returns an empty mark of punctuation where there is no word.
func (s site) token(at int) token {
	if at < 0 || at >= len(s.tokens) {
		return token{tag: english.Punctuation}
	}
	return s.tokens[at]
}

func (s site) kind() Kind      { return s.tokens[s.at].kind }
func (s site) governor() token { return s.token(int(s.Governor)) }
func (s site) object() token   { return s.token(int(s.Object)) }

// replaced returns the site as it would be with another word.
func (s site) replaced(preposition english.Preposition, kind Kind) site {
	s.tokens, s.preposition = slices.Clone(s.tokens), preposition
	word := preposition.String()
	s.tokens[s.at] = token{Word: s.tokens[s.at].Word, lower: word, lemma: word, tag: english.Adposition, kind: kind}
	return s
}

// quotable returns the word as written, or "" if it is no English word.
func (t token) quotable() string {
	if t.Text == english.Placeholder || t.IsPunctuation() {
		return ""
	}
	return t.Text
}

// cues are words in any form, frames.Keys such as "look/v", and shapes such as "@year".
type cues []string

func parseCues(text string, classes map[string]string) (list cues) {
	for cue := range strings.FieldsSeq(text) {
		if members, ok := classes[cue[1:]]; ok && cue[0] == '@' {
			list = slices.AppendSeq(list, strings.FieldsSeq(members))
		} else {
			list = append(list, cue)
		}
	}
	return list
}

func (c cues) has(t token) bool {
	shape := t.shape()
	return slices.ContainsFunc(c, func(cue string) bool {
		return cue == t.lower || cue == t.lemma || cue == t.key || cue == shape
	})
}

func (t token) shape() string {
	year, _ := strconv.Atoi(t.lower)
	switch {
	case 1000 <= year && year <= 2100:
		return "@year"
	case t.lower == "o'clock", t.lower == "am", t.lower == "pm", t.tag == english.Numeral && strings.Contains(t.lower, ":"):
		return "@clock"
	case t.tag == english.Numeral:
		return "@number"
	case t.tag == english.Verb && strings.HasSuffix(t.lower, "ing"):
		return "@gerund"
	case t.tag == english.ProperNoun:
		return "@name"
	}
	return ""
}
