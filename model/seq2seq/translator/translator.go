// Package translator translates between English and Japanese, rewords Japanese, and weighs given translations.
//
// One seq2seq network serves all three directions. Names, numbers and unknown words pass through it unchanged.
package translator

import (
	"cmp"
	"math"
	"slices"

	"tensaku/model/seq2seq"
)

// MaxTokens is the length of the longest sentence that is translated or scored.
const MaxTokens = 100

// maxBytes refuses a longer sentence before it is split.
const maxBytes = 32 * MaxTokens

// Direction names a source and a target language.
type Direction int

// The directions that the network learns.
const (
	EnToJa Direction = iota
	JaToEn
	JaToJa
)

// From returns the source language.
func (d Direction) From() Language { return [...]Language{English, Japanese, Japanese}[d] }

// To returns the target language.
func (d Direction) To() Language { return [...]Language{Japanese, English, Japanese}[d] }

func (d Direction) String() string { return [...]string{"en→ja", "ja→en", "ja→ja"}[d] }

func (d Direction) reversed() Direction { return [...]Direction{JaToEn, EnToJa, JaToJa}[d] }

// Network is what a Translator needs of a seq2seq.Network.
type Network interface {
	Search(jobs []seq2seq.Job) [][]seq2seq.Hypothesis
	Score(pairs []seq2seq.Pair) []seq2seq.Likelihood
}

// Translator is safe for concurrent use.
type Translator struct {
	Network Network
	Codec   Codec
	// Ranges are the α that keep BLEU within ten points, by seq2seq.Operation.
	Ranges [2]Range
}

// Likelihood is how probable the network finds a target.
type Likelihood = seq2seq.Likelihood

// Request asks for targets of one sentence.
type Request struct {
	Direction Direction
	Source    string
	// English, for JaToJa, may hold a translation of Source. Each word of a target must then suit it too.
	English string
	// Beam is the width of a beam search, and 0 for none.
	Beam int
	// Perturbations are each decoded greedily.
	Perturbations []seq2seq.Perturbation
	// Unchecked also returns targets that lose a name or change a number, as measuring BLEU needs.
	Unchecked bool
}

// Candidate is a target. After a perturbation, its likelihood is the perturbed network's.
type Candidate struct {
	Text string
	Likelihood
}

// Translate decodes all requests as one batch, and returns each one's distinct candidates, likeliest first.
// An empty or over-long source has none.
func (t *Translator) Translate(requests ...Request) [][]Candidate {
	type prepared struct {
		words, slotted   []Word
		firstJob, endJob int
	}
	var jobs []seq2seq.Job
	sources := make([]prepared, len(requests))
	for i, request := range requests {
		words := split(request.Direction.From(), request.Source)
		if request.English != "" {
			words = WithoutNames(words)
		}
		slotted := t.Codec.passing(request.Direction, words)
		source := t.Codec.encode(request.Direction.From(), words, slotted, 0)
		if !fits(source) {
			continue
		}
		job := seq2seq.Job{Source: source, Language: int(request.Direction.To()), Beam: request.Beam, MaxTokens: 2*len(source.Tokens) + 10}
		if request.English != "" {
			job.Echoes = t.echoes(request.English, slotted)
		}
		first := len(jobs)
		if request.Beam > 0 {
			jobs = append(jobs, job)
		}
		for _, perturbation := range request.Perturbations {
			job.Beam, job.Perturbation = 1, perturbation
			jobs = append(jobs, job)
		}
		sources[i] = prepared{words, slotted, first, len(jobs)}
	}
	hypotheses := t.Network.Search(jobs)
	results := make([][]Candidate, len(requests))
	for i, source := range sources {
		seen := map[string]bool{"": true}
		for _, h := range slices.Concat(hypotheses[source.firstJob:source.endJob]...) {
			text, faithful := t.Codec.decode(requests[i].Direction, h.Tokens, source.words, source.slotted)
			if (faithful || requests[i].Unchecked) && !seen[text] {
				seen[text], results[i] = true, append(results[i], Candidate{text, h.Likelihood})
			}
		}
		slices.SortStableFunc(results[i], func(a, b Candidate) int { return cmp.Compare(b.LogProb, a.LogProb) })
	}
	return results
}

// echoes encodes an English translation with the Japanese sentence's slots. It returns nothing if they cannot be paired:
// a word is paired with itself, and a lone rare word with the other's.
func (t *Translator) echoes(sentence string, slotted []Word) []seq2seq.Sentence {
	words := split(English, sentence)
	own := t.Codec.passing(EnToJa, words)
	if len(own) != len(slotted) {
		return nil
	}
	unpaired := slices.DeleteFunc(slices.Clone(own), func(word Word) bool { return slices.ContainsFunc(slotted, word.same) })
	if len(unpaired) > 1 {
		return nil
	}
	paired := slices.Clone(slotted)
	if at := slices.IndexFunc(slotted, func(word Word) bool { return !slices.ContainsFunc(own, word.same) }); at >= 0 && len(unpaired) == 1 {
		paired[at] = unpaired[0]
	}
	if echo := t.Codec.encode(English, words, paired, 0); fits(echo) {
		return []seq2seq.Sentence{echo}
	}
	return nil
}

// Pair is a sentence and a translation or rewording to weigh.
type Pair struct {
	Direction      Direction
	Source, Target string
}

// Score weighs all pairs as one batch. A pair with an empty or over-long side has a LogProb of -Inf.
func (t *Translator) Score(pairs []Pair) []Likelihood {
	known := [2]map[string][]Word{{}, {}}
	wordsOf := func(language Language, sentence string) []Word {
		if _, found := known[language][sentence]; !found {
			known[language][sentence] = split(language, sentence)
		}
		return known[language][sentence]
	}
	impossible := float32(math.Inf(-1))
	likelihoods := slices.Repeat([]Likelihood{{LogProb: impossible, Tokens: 1, Worst: impossible}}, len(pairs))
	var encoded []seq2seq.Pair
	var places []int
	for i, p := range pairs {
		pair := t.Codec.EncodePair(p.Direction, wordsOf(p.Direction.From(), p.Source), wordsOf(p.Direction.To(), p.Target), 0)
		if fits(pair.Source) && fits(pair.Target) {
			encoded, places = append(encoded, pair), append(places, i)
		}
	}
	for i, likelihood := range t.Network.Score(encoded) {
		likelihoods[places[i]] = likelihood
	}
	return likelihoods
}

// Unknown returns the words of a source that only pass through: the network cannot judge their meaning.
func (t *Translator) Unknown(direction Direction, source string) []string {
	var surfaces []string
	for _, word := range t.Codec.passing(direction, split(direction.From(), source)) {
		surfaces = append(surfaces, word.Surface)
	}
	return surfaces
}

func split(language Language, sentence string) []Word {
	if len(sentence) > maxBytes {
		return nil
	}
	return language.Split(sentence)
}

func fits(s seq2seq.Sentence) bool { return len(s.Tokens) > 0 && len(s.Tokens) <= MaxTokens }
