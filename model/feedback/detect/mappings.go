package detect

import (
	"errors"
	"math"

	"tensaku/model/bundle"
	"tensaku/model/kernel"
	"tensaku/model/nn"
)

// The sizes of Reading.Comment and Reading.Sense.
const (
	CommentWidth = 128
	SenseWidth   = 64
)

// ErrStaleMappings occurs when mappings were trained on another encoder.
var ErrStaleMappings = errors.New("the mappings belong to another encoder")

// Mappings take a word's features into the spaces where comments and senses are retrieved.
// Their file's Card.Base is the EncoderVersion that they were trained on.
type Mappings struct {
	Comment, Sense *nn.Linear
	id             string
}

// FeatureWidth is the size of a word's features: the states of the word before, the word, its governor and its object.
func (d *Detector) FeatureWidth() int { return 4 * d.network.Encoder.Width }

// NewMappings builds the mappings with store's parameters.
func NewMappings(store *nn.Store, featureWidth int) *Mappings {
	return &Mappings{Comment: store.Linear("comment", featureWidth, CommentWidth, 1), Sense: store.Linear("sense", featureWidth, SenseWidth, 1)}
}

// WithMappings returns a detector that also fills each Reading's vectors, by the mappings in source.
func (d *Detector) WithMappings(source *bundle.Bundle) (*Detector, error) {
	if source.Card.Base != d.id {
		return nil, ErrStaleMappings
	}
	store, mapped := nn.Load(source), *d
	mapped.mappings = NewMappings(store, d.FeatureWidth())
	mapped.mappings.id = source.ID()
	if err := store.Err(); err != nil {
		return nil, err
	}
	return &mapped, nil
}

func (m *Mappings) place(ops nn.Ops, readings Analysis, features *nn.Tensor, prepositions []int) {
	for i, vector := range directions(m.Comment.Apply(ops, features)) {
		readings[i].Comment = vector
	}
	for i, vector := range directions(m.Sense.Apply(ops, nn.Gather(ops, features, prepositions))) {
		readings[prepositions[i]].Sense = vector
	}
}

// directions scales each row to length 127, and rounds it.
func directions(t *nn.Tensor) [][]int8 {
	vectors, all := make([][]int8, t.Rows), make([]int8, len(t.Data))
	for i := range vectors {
		row := t.Row(i)
		scale := 127 / math.Sqrt(float64(kernel.Dot(row, row))+1e-12)
		vectors[i], all = all[:t.Cols:t.Cols], all[t.Cols:]
		for j, x := range row {
			vectors[i][j] = int8(math.RoundToEven(float64(x) * scale))
		}
	}
	return vectors
}
