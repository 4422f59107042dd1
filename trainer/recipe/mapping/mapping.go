// Package mapping trains the comment mapping and the sense mapping on a frozen encoder, and places the senses.
//
// Both are linear, and learn by the same contrastive loss: sites that share a label are drawn together.
package mapping

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"

	"tensaku/model/bundle"
	"tensaku/model/feedback/detect"
	"tensaku/model/kernel"
	"tensaku/model/nn"
	"tensaku/model/usage"
	"tensaku/trainer/corpus"
)

// Encoder is a detect.Detector.
type Encoder interface {
	EncoderVersion() string
	FeatureWidth() int
	Features(sentences []string) ([]detect.Analysis, []*nn.Tensor)
}

// Data is what the mappings learn from.
type Data struct {
	Learner []corpus.Learner
	Native  []string
	// Words is roughly the most that the encoder reads, which sets the time taken.
	Words int
	// Steps is how many batches each mapping learns from.
	Steps int
	Seed  uint64
}

// ErrTooLittle occurs when no two errors of the learner corpus are alike, so that there is nothing to draw together.
var ErrTooLittle = errors.New("the learner corpus has too few preposition errors to learn from")

var (
	commentRecipe = recipe{size: detect.CommentWidth, rate: 1e-3, temperature: 0.1, dropout: 0.2}
	senseRecipe   = recipe{size: detect.SenseWidth, rate: 1e-3, temperature: 0.2, dropout: 0.3}
)

// Train returns the mappings, for Detector.WithMappings, and the senses' vectors under them.
func Train(ctx context.Context, encoder Encoder, data Data) (*bundle.Bundle, usage.Vectors, error) {
	random := rand.New(rand.NewPCG(data.Seed, 0))
	sites, err := gather(ctx, encoder, data, random)
	if err != nil {
		return nil, usage.Vectors{}, err
	}
	if len(newSampler(sites.comments, random).tickets) == 0 {
		return nil, usage.Vectors{}, ErrTooLittle
	}
	comment, sense := train(sites.comments, commentRecipe, data.Steps, random), train(sites.senses, senseRecipe, data.Steps, random)

	store := nn.Trainable(nil, data.Seed)
	mappings := detect.NewMappings(store, encoder.FeatureWidth())
	comment.copyTo(mappings.Comment)
	sense.copyTo(mappings.Sense)
	out := bundle.New(bundle.Card{Kind: "mappings", Recipe: "supervised contrastive", Seed: data.Seed, Base: encoder.EncoderVersion()})
	store.Save(out, func(string) bool { return true })
	return out, usage.NewVectors(encoder.EncoderVersion(), centres(sites.senses, sense)), nil
}

// centres places each label at the mean direction of its samples.
func centres(samples []sample, mapping linear) map[string][]int8 {
	sums := map[string][]float32{}
	for _, s := range samples {
		label := s.labels[0]
		if sums[label] == nil {
			sums[label] = make([]float32, mapping.weights.Rows)
		}
		kernel.Add(sums[label], sums[label], mapping.apply(s.features))
	}
	vectors := map[string][]int8{}
	for label, sum := range sums {
		normalize(sum)
		for _, x := range sum {
			vectors[label] = append(vectors[label], int8(math.Round(float64(x)*math.MaxInt8)))
		}
	}
	return vectors
}
