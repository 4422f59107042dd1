package pretrained

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/nlpodyssey/safetensors"

	"tensaku/model/bundle"
	"tensaku/model/encoder"
	"tensaku/model/english"
	"tensaku/model/kernel"
	"tensaku/model/nn"
)

type config struct {
	Type      string `json:"model_type"`
	Layers    int    `json:"num_hidden_layers"`
	Width     int    `json:"hidden_size"`
	Heads     int    `json:"num_attention_heads"`
	Inner     int    `json:"intermediate_size"`
	Positions int    `json:"max_position_embeddings"`
	Pieces    int    `json:"vocab_size"`
}

const (
	// firstPosition is RoBERTa's: the rows before it are for padding.
	firstPosition = 2
	mostPositions = 256
	// deleteLogit makes deleting likely just where the pretrained model expects no preposition much.
	deleteLogit = 12
)

// converter copies tensors, and keeps the first fault.
type converter struct {
	config
	source safetensors.SafeTensors
	out    *bundle.Bundle
	err    error
}

// Convert returns the encoder and the output layer's prepositions, in float and under the detector's names.
func Convert(folder string, vocabulary *Vocabulary) (*bundle.Bundle, error) {
	c := converter{out: bundle.New(bundle.Card{})}
	if err := readJSON(filepath.Join(folder, "config.json"), &c.config); err != nil {
		return nil, err
	}
	if c.Type != "roberta" || c.Positions <= firstPosition || slices.Max(vocabulary.Rows) >= c.Pieces {
		return nil, fmt.Errorf("%s is not a RoBERTa model", folder)
	}
	path := filepath.Join(folder, "model.safetensors")
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if c.source, c.err = safetensors.Deserialize(file); c.err == nil {
		c.convert(vocabulary)
	}
	if c.err != nil {
		return nil, fmt.Errorf("%s: %w", path, c.err)
	}
	return c.out, nil
}

func (c *converter) convert(vocabulary *Vocabulary) {
	positions := min(c.Positions-firstPosition, mostPositions)
	c.err = c.out.PutJSON(encoder.ConfigSection, encoder.Config{Layers: c.Layers, Width: c.Width, Heads: c.Heads, Inner: c.Inner, Positions: positions})
	encoder.PutMerges(c.out, vocabulary.Merges)

	const embeddings = "roberta.embeddings."
	tokens := c.tensor(embeddings+"word_embeddings.weight", c.Pieces, c.Width)
	bundle.Put(c.out, "encoder.tokens.weight", nn.Gather(new(nn.Eager), tokens, vocabulary.Rows).Data)
	places, kind := c.tensor(embeddings+"position_embeddings.weight", c.Positions, c.Width), c.tensor(embeddings+"token_type_embeddings.weight", 1, c.Width)
	for i := range places.Rows {
		kernel.Add(places.Row(i), places.Row(i), kind.Data)
	}
	bundle.Put(c.out, "encoder.positions.weight", places.Data[firstPosition*c.Width:][:positions*c.Width])
	c.norm("encoder.norm", embeddings+"LayerNorm")

	for i := range c.Layers {
		to, from := encoder.LayerPrefix(i), fmt.Sprintf("roberta.encoder.layer.%d.", i)
		c.linear(to+"qkv", c.Width, c.Width, from+"attention.self.query", from+"attention.self.key", from+"attention.self.value")
		c.linear(to+"mix", c.Width, c.Width, from+"attention.output.dense")
		c.norm(to+"mixNorm", from+"attention.output.LayerNorm")
		c.linear(to+"expand", c.Width, c.Inner, from+"intermediate.dense")
		c.linear(to+"contract", c.Inner, c.Width, from+"output.dense")
		c.norm(to+"feedNorm", from+"output.LayerNorm")
	}
	c.linear("output.transform", c.Width, c.Width, "lm_head.dense")
	c.norm("output.norm", "lm_head.layer_norm")
	c.fillers(tokens, vocabulary)
}

// fillers cuts the output layer, which shares the embeddings, down to the prepositions.
func (c *converter) fillers(tokens *nn.Tensor, vocabulary *Vocabulary) {
	all, rows, bias := c.tensor("lm_head.bias", 1, c.Pieces), []int{-1}, []float32{deleteLogit}
	for p := english.Preposition(1); int(p) < english.PrepositionCount; p++ {
		if row, ok := vocabulary.published[byteSymbols()[' ']+p.String()]; ok && row < c.Pieces {
			rows, bias = append(rows, row), append(bias, all.Data[row])
		} else {
			rows, bias = append(rows, -1), append(bias, 0)
		}
	}
	c.putLinear("output.fillers", nn.Gather(new(nn.Eager), tokens, rows), bias)
}

// linear joins layers that share their input.
func (c *converter) linear(name string, in, out int, parts ...string) {
	weight := &nn.Tensor{Rows: out * len(parts), Cols: in}
	var bias []float32
	for _, part := range parts {
		weight.Data = append(weight.Data, c.tensor(part+".weight", out, in).Data...)
		bias = append(bias, c.tensor(part+".bias", 1, out).Data...)
	}
	c.putLinear(name, weight, bias)
}

// putLinear takes a weight in PyTorch's layout, [out, in].
func (c *converter) putLinear(name string, weight *nn.Tensor, bias []float32) {
	turned := nn.NewTensor(weight.Cols, weight.Rows)
	kernel.Copy(turned.Matrix(), weight.Matrix().T())
	bundle.Put(c.out, name+".weight", turned.Data)
	bundle.Put(c.out, name+".bias", bias)
}

func (c *converter) norm(name, from string) {
	bundle.Put(c.out, name+".gain", c.tensor(from+".weight", 1, c.Width).Data)
	bundle.Put(c.out, name+".bias", c.tensor(from+".bias", 1, c.Width).Data)
}

// tensor returns zeros after a fault.
func (c *converter) tensor(name string, rows, cols int) *nn.Tensor {
	t := nn.NewTensor(rows, cols)
	view, ok := c.source.Tensor(name)
	if !ok || view.DType() != safetensors.F32 || len(view.Data()) != 4*len(t.Data) {
		c.err = cmp.Or(c.err, fmt.Errorf("it has no float32 tensor %s of %d×%d", name, rows, cols))
		return t
	}
	data := view.Data()
	for i := range t.Data {
		t.Data[i] = math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))
	}
	return t
}
