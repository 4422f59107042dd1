// Package shallow finds case frames in large corpora, a hundred times as fast as the encoder and less exactly.
//
// A perceptron tags the words, rules list each preposition's possible governors, and the corpus's own counts choose among them.
package shallow

import (
	"math/rand/v2"
	"strings"

	"tensaku/model/english"
	"tensaku/trainer/corpus"
)

const (
	featureBits  = 17
	taggerPasses = 5
)

// Tagger is an averaged perceptron over hashed features. It is safe for concurrent use.
type Tagger struct{ weights []scores }

type scores [english.TagCount]float32

// NewTagger learns from a treebank.
func NewTagger(sentences []corpus.Sentence) *Tagger {
	t := &Tagger{make([]scores, 1<<featureBits)}
	// dated sums each update times its step, from which the mean of all steps' weights follows.
	dated, step := make([]scores, len(t.weights)), float32(1)
	random := rand.New(rand.NewPCG(1, 1))
	for range taggerPasses {
		for _, i := range random.Perm(len(sentences)) {
			t.tag(sentences[i].Words(), func(at int, features []uint32, guess english.Tag) {
				if gold := sentences[i][at].Syntax.Tag; guess != gold {
					for _, f := range features {
						t.weights[f][gold]++
						t.weights[f][guess]--
						dated[f][gold] += step
						dated[f][guess] -= step
					}
				}
				step++
			})
		}
	}
	for f := range t.weights {
		for tag := range t.weights[f] {
			t.weights[f][tag] -= dated[f][tag] / step
		}
	}
	return t
}

// Tag returns each word's part of speech.
func (t *Tagger) Tag(words []english.Word) []english.Tag {
	return t.tag(words, func(int, []uint32, english.Tag) {})
}

func (t *Tagger) tag(words []english.Word, guessed func(at int, features []uint32, guess english.Tag)) []english.Tag {
	type hashes struct{ word, suffix, ending, shape uint32 }
	padded := make([]hashes, len(words)+4)
	for i, word := range words {
		lower := word.Lower()
		padded[i+2] = hashes{hash(lower), hash(lower[max(0, len(lower)-3):]), hash(lower[max(0, len(lower)-2):]), shape(word.Text, i)}
	}
	tags, features := make([]english.Tag, len(words)), make([]uint32, 0, 16)
	last, lastTwo := uint32(english.TagCount), uint32(0)
	for at := range words {
		near := padded[at : at+5]
		here := near[2]
		features = append(features[:0], here.word, here.suffix, here.ending, here.shape, last, lastTwo, here.word+last, here.ending+last,
			near[0].word, near[1].word, near[3].word, near[3].suffix, near[3].shape, near[4].word, 31*here.word+near[3].word)
		var total scores
		for i, value := range features {
			features[i] = (value*16 + uint32(i)) * 2654435761 >> (32 - featureBits)
			for tag, weight := range &t.weights[features[i]] {
				total[tag] += weight
			}
		}
		for tag, score := range total {
			if score > total[tags[at]] {
				tags[at] = english.Tag(tag)
			}
		}
		guessed(at, features, tags[at])
		last, lastTwo = uint32(tags[at]), 32*last+uint32(tags[at])
	}
	return tags
}

// hash is FNV-1a, without the allocations of hash/fnv.
func hash(text string) uint32 {
	h := uint32(2166136261)
	for i := range len(text) {
		h = (h ^ uint32(text[i])) * 16777619
	}
	return h
}

func shape(word string, at int) (bits uint32) {
	for _, set := range []bool{at == 0, 'A' <= word[0] && word[0] <= 'Z', '0' <= word[0] && word[0] <= '9', strings.Contains(word, "-")} {
		if bits *= 2; set {
			bits++
		}
	}
	return bits
}
