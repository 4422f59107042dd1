// Package encoder is a RoBERTa transformer and its tokenizer.
package encoder

import (
	"fmt"
	"slices"

	"tensaku/model/bundle"
	"tensaku/model/nn"
)

// Config is an encoder's shape.
type Config struct {
	Layers    int `json:"layers"`
	Width     int `json:"width"`
	Heads     int `json:"heads"`
	Inner     int `json:"inner"`     // the feed-forward width
	Positions int `json:"positions"` // the most pieces in a sequence
	// Narrowed, after pruning, has the feed-forward width of each layer, of which Inner is the greatest.
	Narrowed []int `json:"narrowed,omitempty"`
}

// ConfigSection is where a model file holds its Config.
const ConfigSection = "encoder.config"

// LayerPrefix begins the names of a layer's parameters.
func LayerPrefix(layer int) string { return fmt.Sprintf("encoder.layer%d.", layer) }

// FloatsPerPiece is about the most working memory that inference needs at once, which is in a feed-forward layer.
func (c Config) FloatsPerPiece() int { return 2*c.Inner + 6*c.Width }

// Encoder is a network's weights. It is safe for concurrent use in inference.
type Encoder struct {
	Config
	Tokenizer *Tokenizer

	tokens, positions *nn.Table
	norm              *nn.Norm
	layers            []layer
}

type layer struct {
	qkv, mix, expand, contract *nn.Linear
	mixNorm, feedNorm          *nn.Norm
}

// New builds the encoder that source describes, with store's parameters.
func New(source *bundle.Bundle, store *nn.Store) (*Encoder, error) {
	e := new(Encoder)
	err := source.JSON(ConfigSection, &e.Config)
	if err != nil {
		return nil, err
	}
	const widest, deepest = 1 << 16, 96
	if min(e.Layers, e.Width, e.Heads, e.Inner, e.Positions) < 1 || max(e.Width, e.Inner) > widest || e.Layers > deepest || e.Width%e.Heads != 0 ||
		len(e.Narrowed) > 0 && (len(e.Narrowed) != e.Layers || slices.Min(e.Narrowed) < 1 || slices.Max(e.Narrowed) > e.Inner) {
		return nil, fmt.Errorf("%w: no encoder has the shape %+v", bundle.ErrDamaged, e.Config)
	}
	if e.Tokenizer, err = loadTokenizer(source); err != nil {
		return nil, err
	}
	e.tokens = store.FrozenTable("encoder.tokens", e.Tokenizer.Size(), e.Width, 1)
	e.positions = store.Table("encoder.positions", e.Positions, e.Width, 0.3)
	e.norm = store.Norm("encoder.norm", e.Width)
	for i := range e.Layers {
		name, inner := LayerPrefix(i), e.Inner
		if len(e.Narrowed) > 0 {
			inner = e.Narrowed[i]
		}
		e.layers = append(e.layers, layer{
			qkv:      store.Linear(name+"qkv", e.Width, 3*e.Width, 1),
			mix:      store.Linear(name+"mix", e.Width, e.Width, 1),
			mixNorm:  store.Norm(name+"mixNorm", e.Width),
			expand:   store.Linear(name+"expand", e.Width, inner, 1),
			contract: store.Linear(name+"contract", inner, e.Width, 1),
			feedNorm: store.Norm(name+"feedNorm", e.Width),
		})
	}
	return e, store.Err()
}

// Batch is sequences of pieces, one after another with no padding.
type Batch struct {
	IDs     []int
	Lengths []int
	// Read lists the pieces whose states are wanted. The last layer skips the others.
	Read []int
}

// Encode returns the states of batch.Read. offsets, [pieces, Width], is added to the embeddings.
func (e *Encoder) Encode(ops nn.Ops, batch Batch, offsets *nn.Tensor) *nn.Tensor {
	places := make([]int, 0, len(batch.IDs))
	for _, length := range batch.Lengths {
		for i := range length {
			places = append(places, min(i, e.Positions-1))
		}
	}
	return ops.Scope(func() *nn.Tensor {
		x := ops.Scope(func() *nn.Tensor {
			return e.norm.Apply(ops, nn.Add(ops, e.tokens.Lookup(ops, batch.IDs), offsets), e.positions.Lookup(ops, places))
		})
		for i, l := range e.layers {
			var read []int
			if i == len(e.layers)-1 {
				read = batch.Read
			}
			x = ops.Scope(func() *nn.Tensor { return l.feed(ops, l.attend(ops, x, batch.Lengths, e.Heads, read)) })
		}
		return x
	})
}

func (l *layer) attend(ops nn.Ops, x *nn.Tensor, lengths []int, heads int, read []int) *nn.Tensor {
	return ops.Scope(func() *nn.Tensor {
		context := nn.SelfAttention(ops, l.qkv.Apply(ops, x), lengths, heads)
		if read != nil {
			x, context = nn.Gather(ops, x, read), nn.Gather(ops, context, read)
		}
		return l.mixNorm.Apply(ops, x, l.mix.Apply(ops, context))
	})
}

func (l *layer) feed(ops nn.Ops, x *nn.Tensor) *nn.Tensor {
	return l.feedNorm.Apply(ops, x, l.contract.Apply(ops, nn.GELU(ops, l.expand.Apply(ops, x))))
}
