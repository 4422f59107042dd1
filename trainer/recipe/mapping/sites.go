package mapping

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"tensaku/model/english"
	"tensaku/model/feedback/detect"
	"tensaku/model/nn"
	"tensaku/model/usage"
)

const (
	// chunk is how many sentences' features are held at once.
	chunk = 256
	// exampleWeight keeps a record's examples, which show the sense without its cues, from being outnumbered.
	exampleWeight = 4
)

// sites are the samples of both mappings.
type sites struct{ comments, senses []sample }

// encoded is a sentence as the encoder read it. Its analysis is empty if it could not be read.
type encoded struct {
	text     string
	analysis detect.Analysis
	features *nn.Tensor
}

func encode(encoder Encoder, texts []string) []encoded {
	analyses, features := encoder.Features(texts)
	all := make([]encoded, len(texts))
	for i, text := range texts {
		all[i] = encoded{text, analyses[i], features[i]}
	}
	return all
}

func (e encoded) sample(word int, group string, labels ...string) sample {
	return sample{slices.Clone(e.features.Row(word)), labels, group}
}

// gather gives half of the words to learners' errors and their corrections, and half to native text.
// The comment bank's examples stay out, since they are its test.
func gather(ctx context.Context, encoder Encoder, data Data, random *rand.Rand) (all sites, err error) {
	for examples := range slices.Chunk(usage.Examples(), chunk) {
		var texts []string
		for _, example := range examples {
			texts = append(texts, example.Sentence)
		}
		for i, e := range encode(encoder, texts) {
			for range exampleWeight {
				all.senses = append(all.senses, e.sample(examples[i].Word, examples[i].Group, examples[i].Sense))
			}
		}
	}
	for pairs := range slices.Chunk(choosePairs(data.Learner, data.Words/2, random), chunk/2) {
		if err := ctx.Err(); err != nil {
			return all, err
		}
		var texts []string
		for _, p := range pairs {
			texts = append(texts, p.faulty, p.mended)
		}
		read := encode(encoder, texts)
		for i, p := range pairs {
			all.addPair(p, read[2*i], read[2*i+1])
		}
	}
	for texts := range slices.Chunk(chooseNative(data.Native, data.Words/2, random), chunk) {
		if err := ctx.Err(); err != nil {
			return all, err
		}
		for _, e := range encode(encoder, texts) {
			all.addSenses(e)
		}
	}
	return all, nil
}

// addSenses adds the words whose cues tell their sense, and returns those senses by word.
func (s *sites) addSenses(e encoded) map[int]string {
	senses := map[int]string{}
	for _, label := range usage.Label(e.text, e.analysis) {
		s.senses = append(s.senses, e.sample(label.Word, label.Group, label.Sense))
		senses[label.Word] = label.Sense
	}
	return senses
}

// addPair makes errors neighbours when they have the same correction and the same governor, object or sense.
// A corrected site has labels of its own, and the error's group, so that the two are pushed apart.
func (s *sites) addPair(p pair, faulty, mended encoded) {
	senses := s.addSenses(mended)
	for _, c := range p.changes {
		s.comments = append(s.comments,
			faulty.sample(c.faulty, c.name, faulty.labels(c.faulty, "needs "+c.name, senses[c.mended])...),
			mended.sample(c.mended, c.name, mended.labels(c.mended, "has "+c.name, senses[c.mended])...))
	}
}

func (e encoded) labels(word int, state, sense string) []string {
	words, reading := english.Words(e.text), e.analysis[word]
	var labels []string
	for role, at := range []int16{reading.Governor, reading.Object} {
		if at != detect.NoWord {
			labels = append(labels, fmt.Sprint(state, " ", role, " ", english.Lemma(words[at].Text)))
		}
	}
	if sense != "" {
		labels = append(labels, state+" "+sense)
	}
	return labels
}
