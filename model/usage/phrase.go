package usage

import (
	"slices"
	"strings"

	"tensaku/model/english"
	"tensaku/model/feedback/detect"
)

// phrase is a parsed sense.Match.
type phrase []slot

type slot struct {
	words    []string
	kind     Kind
	optional bool
}

func parsePhrase(match string) (p phrase) {
	for field := range strings.FieldsSeq(match) {
		field, optional := strings.CutSuffix(field, "?")
		words, kind, _ := strings.Cut(field, ":")
		p = append(p, slot{strings.Split(words, "/"), Kind(kind), optional})
	}
	return p
}

func (p phrase) prepositions() (list []english.Preposition) {
	for _, slot := range p {
		for _, word := range slot.words {
			if preposition := english.PrepositionOf(word); preposition != english.None && !slices.Contains(list, preposition) {
				list = append(list, preposition)
			}
		}
	}
	return list
}

// accepts lets only verbs inflect: "at times" is not "at time".
func (s slot) accepts(t token) bool {
	inflects := t.tag == english.Verb || t.tag == english.Auxiliary
	return (slices.Contains(s.words, t.lower) || inflects && slices.Contains(s.words, t.lemma)) && (s.kind == "" || s.kind == t.kind)
}

// length returns how many words of the phrase stand around the site, or 0 if it is not there.
func (p phrase) length(s site) int {
	for start := max(0, s.at-len(p)+1); start <= s.at; start++ {
		if end := p.end(s, start); end > s.at && s.closesAt(end-1) {
			return end - start
		}
	}
	return 0
}

func (p phrase) end(s site, at int) int {
	for _, slot := range p {
		if slot.accepts(s.token(at)) {
			at++
		} else if !slot.optional {
			return 0
		}
	}
	return at
}

// closesAt tells "at all" from "at all times", and "in the end" from "in the end of May".
func (s site) closesAt(last int) bool {
	end, next := s.tokens[last], s.token(last+1)
	if english.PrepositionOf(end.lower) != english.None || end.IsPunctuation() || end.tag == english.Pronoun || next.tag == english.Punctuation {
		return true
	}
	runsOn := s.kind() == Preposition && s.Object != detect.NoWord && int(s.Object) > last
	return !runsOn && next.lower != "of"
}

// longestPhrase returns the set phrase that the site is part of, or nil.
func (e entry) longestPhrase(s site) (best *sense) {
	longest := 0
	for _, candidate := range e.phrases {
		if length := candidate.phrase.length(s); length > longest {
			best, longest = candidate, length
		}
	}
	return best
}
