package detect

import (
	"tensaku/model/bundle"
	"tensaku/model/encoder"
	"tensaku/model/english"
	"tensaku/model/nn"
)

// Network is the encoder with heads for edits and for syntax. Training and inference both run it.
type Network struct {
	Encoder *encoder.Encoder
	// Confusions scores each change of each preposition: [written, right]. It starts from learners' counts.
	Confusions *nn.Table
	// Inserts and Forms score each gap's preposition and each word's Form.
	Inserts, Forms *nn.Linear

	offsets *nn.Table // [written, width]
	// The pretrained output layer, cut down to prepositions. Its column 0 scores deleting.
	transform, fillers *nn.Linear
	transformNorm      *nn.Norm
	hidden, swaps      *nn.Linear
	syntax             *nn.Linear
}

const (
	hiddenWidth  = 256
	pointerWidth = 48
	// Reach is the farthest that a governor or object can lie from its word.
	Reach   = 20
	offsets = 2*Reach + 1
)

// NewNetwork builds the network that source describes, with store's parameters.
func NewNetwork(source *bundle.Bundle, store *nn.Store) (*Network, error) {
	e, err := encoder.New(source, store)
	if err != nil {
		return nil, err
	}
	const choices = english.PrepositionCount
	return &Network{
		Encoder:       e,
		offsets:       store.Table("head.offsets", choices, e.Width, 0),
		transform:     store.Linear("output.transform", e.Width, e.Width, 1),
		transformNorm: store.Norm("output.norm", e.Width),
		fillers:       store.Linear("output.fillers", e.Width, choices, 1),
		Confusions:    store.Table("head.confusions", choices, choices, 0),
		hidden:        store.Linear("head.hidden", 2*e.Width, hiddenWidth, 1),
		swaps:         store.Linear("head.swaps", hiddenWidth, choices, 0),
		Inserts:       store.Linear("head.inserts", hiddenWidth, choices, 0),
		Forms:         store.Linear("head.forms", hiddenWidth, int(formCount), 0),
		syntax:        store.Linear("head.syntax", e.Width, english.TagCount+int(kindCount)+2*(2*pointerWidth+offsets), 0.3),
	}, store.Err()
}

// States returns each word's state: [words, width].
func (n *Network) States(ops nn.Ops, in *Input) *nn.Tensor {
	written := make([]int, len(in.IDs))
	for _, word := range in.Prepositions() {
		written[in.Read[word]] = int(in.Written[word])
	}
	return n.Encoder.Encode(ops, in.Batch, n.offsets.Lookup(ops, written))
}

// EditScores are logits over english.Preposition or Form.
type EditScores struct {
	Swaps          *nn.Tensor // a row for each of Input.Prepositions, where the written one means no change; or nil
	Inserts, Forms *nn.Tensor // a row a word
}

// Edits scores the changes to each word and gap.
func (n *Network) Edits(ops nn.Ops, in *Input, states *nn.Tensor) EditScores {
	hidden := ops.Scope(func() *nn.Tensor {
		return nn.GELU(ops, n.hidden.Apply(ops, nn.Concat(ops, nn.Gather(ops, states, in.previous()), states)))
	})
	scores := EditScores{Inserts: n.Inserts.Apply(ops, hidden), Forms: n.Forms.Apply(ops, hidden)}
	sites := in.Prepositions()
	if len(sites) == 0 {
		return scores
	}
	written := make([]int, len(sites))
	for i, word := range sites {
		written[i] = int(in.Written[word])
	}
	masked := n.transformNorm.Apply(ops, nn.GELU(ops, n.transform.Apply(ops, nn.Gather(ops, states, sites))))
	scores.Swaps = nn.Add(ops, n.fillers.Apply(ops, masked), n.Confusions.Lookup(ops, written), n.swaps.Apply(ops, nn.Gather(ops, hidden, sites)))
	return scores
}

// SyntaxScores are logits, a row a word. Column Reach+d of a pointer is the word d places on, and Reach itself is none.
type SyntaxScores struct{ Tags, Kinds, Governors, Objects *nn.Tensor }

// Syntax scores each word's part of speech, kind, governor and object.
func (n *Network) Syntax(ops nn.Ops, in *Input, states *nn.Tensor) SyntaxScores {
	all, used := n.syntax.Apply(ops, states), 0
	take := func(count int) *nn.Tensor {
		used += count
		return nn.Columns(ops, all, used-count, count)
	}
	point := func() *nn.Tensor {
		return nn.Add(ops, nn.Point(ops, take(pointerWidth), take(pointerWidth), in.Sizes, Reach), take(offsets))
	}
	return SyntaxScores{take(english.TagCount), take(int(kindCount)), point(), point()}
}
