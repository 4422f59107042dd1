// Package inject puts learners' preposition errors into correct text.
package inject

import (
	"strings"

	"tensaku/model/english"
	"tensaku/model/feedback/detect"
	"tensaku/trainer/corpus"
)

// fault is an error at a site: the wrong preposition, and the change of form that mends the next word.
type fault struct {
	wrong english.Preposition
	form  detect.Form
}

// shape is the kind of word that follows a site, as far as its spelling shows.
type shape uint8

const (
	otherShape shape = iota
	baseVerb
	gerund
	nounPhrase // starts with a determiner or pronoun
)

// site is a preposition, or a gap with no preposition, in a correct sentence.
type site struct {
	right english.Preposition
	// before and after index the words on either side. Either may be out of range.
	before, after int
	shape         shape
}

// word is a token's spelling, looked up once.
type word struct {
	lower, lemma string
	tag          english.Tag // its commonest part of speech
	verbal       bool        // whether its lemma is ever a verb
}

// lexicon knows each word's usual part of speech.
type lexicon struct {
	tags  map[string]english.Tag
	verbs map[string]bool
	words map[string]word
}

func newLexicon(treebank []corpus.Sentence) *lexicon {
	l, counts := &lexicon{map[string]english.Tag{}, map[string]bool{}, map[string]word{}}, map[string][english.TagCount]int{}
	for _, sentence := range treebank {
		for _, token := range sentence {
			lower, tag := token.Lower(), token.Syntax.Tag
			count := counts[lower]
			if count[tag]++; count[tag] >= count[l.tags[lower]] {
				l.tags[lower] = tag
			}
			if counts[lower] = count; tag == english.Verb {
				l.verbs[english.Lemma(lower)] = true
			}
		}
	}
	return l
}

func (l *lexicon) lookUp(s corpus.Sentence) []word {
	words := make([]word, len(s))
	for i, token := range s {
		w, seen := l.words[token.Text]
		if !seen {
			w = word{lower: token.Lower(), lemma: english.Lemma(token.Text)}
			w.verbal = l.verbs[w.lemma] || w.lemma == "be"
			if w.tag, seen = l.tags[w.lower]; !seen {
				w.tag = english.Noun
			}
			l.words[strings.Clone(token.Text)] = w
		}
		words[i] = w
	}
	return words
}

// guessTag settles a word that can be a noun or a verb by the word before it.
func guessTag(words []word, i int) english.Tag {
	w := words[i]
	if !w.verbal || i == 0 || w.tag != english.Noun && w.tag != english.Verb {
		return w.tag
	}
	switch before := words[i-1]; {
	case before.tag == english.Determiner, before.tag == english.Adjective, before.tag == english.Adposition,
		strings.Contains(" my your his her its our their ", " "+before.lower+" "):
		return english.Noun
	case before.tag == english.Pronoun, before.tag == english.Auxiliary, before.tag == english.Adverb, before.lower == "please":
		return english.Verb
	}
	return w.tag
}

func shapeOf(words []word, i int) shape {
	if i >= len(words) {
		return otherShape
	}
	switch w := words[i]; {
	case w.tag == english.Determiner || w.tag == english.Pronoun:
		return nounPhrase
	case !w.verbal || w.tag != english.Verb && w.tag != english.Auxiliary && !strings.HasSuffix(w.lower, "ing"):
		return otherShape
	case w.lower == w.lemma:
		return baseVerb
	case strings.HasSuffix(w.lower, "ing"):
		return gerund
	}
	return otherShape
}

// sites lists every preposition, and every gap that does not lie before one.
func sites(s corpus.Sentence, words []word) []site {
	all := make([]site, 0, len(s))
	for i, token := range s {
		if token.Right != english.None {
			all = append(all, site{token.Right, i - 1, i + 1, shapeOf(words, i+1)})
		} else {
			all = append(all, site{english.None, i - 1, i, shapeOf(words, i)})
		}
	}
	return all
}

// allows reports whether the fault can be made here, and undone by its labels.
func (at site) allows(f fault) bool {
	switch f.form {
	case detect.ToGerund:
		return at.shape == gerund
	case detect.ToBase:
		return at.shape == baseVerb
	}
	return f.wrong != at.right
}
