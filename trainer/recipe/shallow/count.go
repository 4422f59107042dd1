package shallow

import (
	"maps"
	"slices"
	"strings"

	"tensaku/model/english"
	"tensaku/model/frames"
)

// attachment is a frame whose governor is one of two words. Either may be empty.
type attachment struct {
	// Governor is the verb or adjective before the preposition.
	frames.Frame
	noun string
	// far reports that another phrase lies between the verb and the preposition, so that only the noun may be counted.
	far bool
}

// Count counts the frames of sentences.
func (t *Tagger) Count(sentences []string) frames.Counter {
	attachments, occurrences, afterTo := map[attachment]int{}, map[string]int{}, map[string]int{}
	for _, text := range sentences {
		words := english.Words(text)
		s := newSentence(words, t.Tag(words))
		for at, key := range s.keys {
			if occurrences[key]++; s.is(at-1, english.Particle) {
				afterTo[key]++
			}
			if found, ok := s.attachmentAt(at); ok {
				attachments[found]++
			}
		}
	}
	// The tagger takes "listen to jazz" for an infinitive. How the word is used elsewhere casts doubt on that, so it is left out.
	maps.DeleteFunc(attachments, func(a attachment, _ int) bool {
		verb := frames.Key(a.Object, english.Verb)
		return a.Infinitive && a.Object != "" && 5*(occurrences[verb]-afterTo[verb]) <= occurrences[frames.Key(a.Object, english.Noun)]
	})
	return resolve(attachments, occurrences)
}

// resolve gives each preposition to the word that takes it more readily, as estimated by expectation maximisation.
func resolve(attachments map[attachment]int, occurrences map[string]int) frames.Counter {
	// Whole thousandths add up the same in any order, so that the result does not depend on the map's.
	const unit, rounds = 1000, 4
	var expected frames.Counter
	nounShare := func(a attachment) int {
		switch {
		case a.noun == "":
			return 0
		case a.Governor == "":
			return unit
		case expected == nil:
			return unit / 2
		}
		rate := func(governor string) float64 {
			return float64(expected[a.use(governor)]+1) / float64(occurrences[governor]+10)
		}
		return int(unit * rate(a.noun) / (rate(a.noun) + rate(a.Governor)))
	}
	for range rounds {
		next := frames.Counter{}
		for a, count := range attachments {
			share := nounShare(a)
			next[a.use(a.noun)] += count * share
			next[a.use(a.Governor)] += count * (unit - share)
		}
		expected = next
	}
	counter := frames.Counter{}
	for a, count := range attachments {
		if nounShare(a) >= unit/2 {
			a.Governor = a.noun
		} else if a.far {
			continue
		}
		counter[a.Frame] += count
	}
	return counter
}

func (a attachment) use(governor string) frames.Frame {
	return frames.Frame{Governor: governor, Preposition: a.Preposition, Infinitive: a.Infinitive}
}

type sentence struct {
	words []english.Word
	tags  []english.Tag
	keys  []string
}

func newSentence(words []english.Word, tags []english.Tag) sentence {
	s := sentence{words, tags, make([]string, len(words))}
	for i, word := range s.words {
		if lower := word.Lower(); frames.Key("", s.tags[i]) != "" && isPlain(lower) {
			s.keys[i] = frames.Key(frames.Lemma(lower, s.tags[i]), s.tags[i])
		}
	}
	return s
}

func isPlain(word string) bool {
	return len(word) > 1 && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") == ""
}

func (s sentence) is(at int, tags ...english.Tag) bool {
	return 0 <= at && at < len(s.tags) && slices.Contains(tags, s.tags[at])
}

func (s sentence) inNounPhrase(at int) bool {
	return s.is(at, english.Determiner, english.Adjective, english.Numeral, english.Noun, english.ProperNoun, english.Pronoun)
}

func (s sentence) attachmentAt(at int) (a attachment, ok bool) {
	a.Preposition = english.PrepositionOf(s.words[at].Text)
	switch {
	case s.is(at, english.Verb):
		return attachment{Frame: frames.Frame{Governor: s.keys[at], Object: s.object(at + 1)}}, s.keys[at] != "" && s.takesObject(at)
	case a.Preposition == english.None:
		return a, false
	case s.is(at, english.Particle):
		a.Infinitive = s.is(at+1, english.Verb, english.Auxiliary, english.Adverb)
		if s.is(at+1, english.Verb) && isPlain(s.words[at+1].Text) {
			a.Object = s.words[at+1].Text
		}
	case s.is(at, english.Adposition):
		a.Object = s.object(at + 1)
	case s.is(at, english.Subordinator) && s.is(at+1, english.Verb, english.Auxiliary) && strings.HasSuffix(s.words[at+1].Text, "ing"):
	default:
		return a, false
	}
	before := at - 1
	// "Look forward to" and "look up to" say nothing of "look to".
	for s.is(before, english.Adverb) && english.PrepositionOf(s.words[before].Text) == english.None && s.words[before].Text != "forward" {
		before--
	}
	switch {
	case s.is(before, english.Verb, english.Adjective):
		a.Governor = s.keys[before]
	case s.is(before, english.Noun, english.ProperNoun, english.Pronoun):
		a.noun = s.keys[before]
		a.Governor, a.far = s.verbBefore(before)
		// After a name, "of" is nearly always part of it.
		a.far = a.far || s.is(before, english.ProperNoun) && a.Preposition.String() == "of"
	}
	return a, a.Governor != "" || a.noun != ""
}

// verbBefore finds the verb that the noun phrase at a word follows.
func (s sentence) verbBefore(at int) (key string, far bool) {
	for ; s.inNounPhrase(at) || s.is(at, english.Adposition); at-- {
		far = far || s.is(at, english.Adposition)
	}
	if s.is(at, english.Verb) {
		return s.keys[at], far
	}
	return "", false
}

// takesObject passes over the subject of a following clause, as in "I think he is".
func (s sentence) takesObject(verb int) bool {
	end := verb + 1
	for s.inNounPhrase(end) {
		end++
	}
	return end > verb+1 && !s.is(end-1, english.Adjective) && !s.is(end, english.Verb, english.Auxiliary)
}

// object returns the common noun that heads the noun phrase starting at a word, if one does.
func (s sentence) object(at int) string {
	for s.inNounPhrase(at) && !s.is(at, english.Noun) {
		at++
	}
	for s.is(at, english.Noun) && s.is(at+1, english.Noun) {
		at++
	}
	if s.is(at, english.Noun) && isPlain(s.words[at].Text) {
		return s.words[at].Text
	}
	return ""
}
