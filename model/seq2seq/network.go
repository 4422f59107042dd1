package seq2seq

import (
	"fmt"
	"slices"
	"sync"

	"tensaku/model/kernel"
	"tensaku/model/nn"
)

// Config is a network's size.
type Config struct {
	Width       int `json:"width"` // of embeddings and decoder states; each direction of the encoder has half
	Heads       int `json:"heads"`
	FeedForward int `json:"feedForward"`
	// Vocabularies is the size of each language's. Tokens are numbered from the commonest.
	Vocabularies []int `json:"vocabularies"`
}

// Network is a bidirectional LSTM encoder and an LSTM decoder that attends to it after each layer.
// Every layer adds to its input, and one table of embeddings serves the source, the target and the output.
// One from nn.Load is safe for concurrent use.
type Network struct {
	Config
	// Dropout applies in training only.
	Dropout float32

	embeddings             *nn.Table
	sourceNorm, targetNorm *nn.Norm
	encoder                [Layers]encoderLayer
	memory                 *nn.Linear // to keys and values
	decoder                [Layers]decoderLayer
	widen, narrow          *nn.Linear
	outputNorm             *nn.Norm

	outputs []func() *kernel.Quantized // by language: its embeddings, laid out as the output layer
	runners sync.Pool                  // of *nn.Eager
}

type encoderLayer struct {
	forward, backward *nn.LSTM
	norm              *nn.Norm
}

type decoderLayer struct {
	lstm                    *nn.LSTM
	query, context          *nn.Linear
	lstmNorm, attentionNorm *nn.Norm
}

// New builds a network on a store's parameters.
func New(store *nn.Store, config Config) (*Network, error) {
	w := config.Width
	if w < 2 || w%2 != 0 || config.Heads < 1 || w%config.Heads != 0 || config.FeedForward < 1 ||
		len(config.Vocabularies) == 0 || slices.Min(config.Vocabularies) < int(Reserved) {
		return nil, fmt.Errorf("no network has the size %+v: the width must be even, and a multiple of the heads", config)
	}
	n := &Network{Config: config}
	n.embeddings = store.Table("embeddings", n.firstID(len(config.Vocabularies)), w, embeddingDeviation)
	n.sourceNorm, n.targetNorm = store.Norm("source.norm", w), store.Norm("target.norm", w)
	for i := range Layers {
		name := fmt.Sprint("encoder.", i)
		n.encoder[i] = encoderLayer{store.LSTM(name+".forward", w, w/2, false), store.LSTM(name+".backward", w, w/2, true), store.Norm(name+".norm", w)}
		name = fmt.Sprint("decoder.", i)
		n.decoder[i] = decoderLayer{
			store.LSTM(name+".lstm", w, w, false),
			store.Linear(name+".query", w, w, 0.5), store.Linear(name+".context", w, w, 1),
			store.Norm(name+".lstm.norm", w), store.Norm(name+".attention.norm", w),
		}
	}
	n.memory = store.Linear("memory", w, 2*w, 1)
	n.widen, n.narrow = store.Linear("widen", w, config.FeedForward, 1), store.Linear("narrow", config.FeedForward, w, 1)
	n.outputNorm = store.Norm("output.norm", w)
	for language := range config.Vocabularies {
		n.outputs = append(n.outputs, sync.OnceValue(func() *kernel.Quantized { return n.outputLayer(language) }))
	}
	n.runners.New = func() any { return new(nn.Eager) }
	return n, store.Err()
}

const embeddingDeviation = 0.04

// firstID returns the row of the embeddings at which a language begins.
func (n *Network) firstID(language int) (id int) {
	for _, size := range n.Vocabularies[:language] {
		id += size
	}
	return id
}

// state is each layer's hidden vector and cell, [rows, 2·Width].
type state [Layers]*nn.Tensor

// encode returns the keys and values of the source tokens' vectors x, and each sentence's final state.
func (n *Network) encode(ops nn.Ops, x *nn.Tensor, lengths []int) (memory *nn.Tensor, final state) {
	x = nn.Dropout(ops, n.sourceNorm.Apply(ops, x), n.Dropout)
	for i, layer := range n.encoder {
		var outputs, hidden, cells []*nn.Tensor
		for _, lstm := range []*nn.LSTM{layer.forward, layer.backward} {
			states := lstm.Apply(ops, x, lengths, nil)
			last := lstm.Final(ops, states, lengths)
			outputs = append(outputs, lstm.Hidden(ops, states))
			hidden, cells = append(hidden, lstm.Hidden(ops, last)), append(cells, nn.Columns(ops, last, lstm.Width, lstm.Width))
		}
		final[i] = nn.Concat(ops, append(hidden, cells...)...)
		x = layer.norm.Apply(ops, n.residual(ops, x), nn.Concat(ops, outputs...))
	}
	return n.memory.Apply(ops, x), final
}

// residual damps a layer's input before an LSTM's output is added to it, which is at most 1 and mostly far less.
func (n *Network) residual(ops nn.Ops, x *nn.Tensor) *nn.Tensor { return nn.Scale(ops, x, 0.4) }

// decode reads the target tokens' vectors y, each attending to its range of memory.
// It returns what the output layer reads, and the state after each token.
func (n *Network) decode(ops nn.Ops, y *nn.Tensor, lengths []int, initial state, memory *nn.Tensor, ranges []nn.Rows) (output *nn.Tensor, after state) {
	y = nn.Dropout(ops, n.targetNorm.Apply(ops, y), n.Dropout)
	for i, layer := range n.decoder {
		after[i] = layer.lstm.Apply(ops, y, lengths, initial[i])
		y = layer.lstmNorm.Apply(ops, n.residual(ops, y), nn.Dropout(ops, layer.lstm.Hidden(ops, after[i]), n.Dropout))
		context := nn.CrossAttention(ops, layer.query.Apply(ops, y), memory, ranges, n.Heads)
		y = layer.attentionNorm.Apply(ops, y, layer.context.Apply(ops, context))
	}
	change := n.narrow.Apply(ops, nn.GELU(ops, n.widen.Apply(ops, y)))
	return n.outputNorm.Apply(ops, y, nn.Dropout(ops, change, n.Dropout)), after
}

// Embeddings returns a trainable network's table, for pretrained vectors. Its rows are each language's tokens in turn.
func (n *Network) Embeddings() *nn.Tensor { return n.embeddings.Weight }
