package paper

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"tensaku/model/bundle"
	"tensaku/model/english"
	"tensaku/model/feedback/detect"
	"tensaku/model/kernel"
	"tensaku/model/nn"
	"tensaku/model/seq2seq"
)

// Sizes are the dimensions of a Marker.
type Sizes struct {
	Embedding int `json:"embedding"`
	Context   int `json:"context"` // of each direction of the BiLSTM
	Mapping   int `json:"mapping"` // of the feed-forward network's hidden layer
	Comment   int `json:"comment"` // of each language model; a comment's vector is twice as long
}

// Marker is the network that is learned jointly: step II marks words, and step III maps them into comment space.
type Marker struct {
	Embeddings *nn.Table
	Dropout    float32

	forward, backward    *nn.LSTM
	mark, hidden, vector *nn.Linear
}

// NewMarker builds one of the runs that are united.
func NewMarker(store *nn.Store, run, words int, s Sizes) *Marker {
	name := fmt.Sprint("run.", run)
	return &Marker{
		Embeddings: store.Table(name+".embeddings", words, s.Embedding, 0.1),
		forward:    store.LSTM(name+".forward", s.Embedding, s.Context, false),
		backward:   store.LSTM(name+".backward", s.Embedding, s.Context, true),
		mark:       store.Linear(name+".mark", 2*s.Context, 2, 1),
		hidden:     store.Linear(name+".hidden", 2*s.Context, s.Mapping, 1),
		vector:     store.Linear(name+".vector", s.Mapping, 2*s.Comment, 1),
	}
}

// Read returns each word's context vector, and its two logits: for no comment, and for one.
func (m *Marker) Read(ops nn.Ops, sentences [][]int32) (contexts, logits *nn.Tensor) {
	ids, lengths := Packed(sentences)
	x := nn.Dropout(ops, m.Embeddings.Lookup(ops, ids), m.Dropout)
	contexts = nn.Dropout(ops, nn.Concat(ops,
		m.forward.Hidden(ops, m.forward.Apply(ops, x, lengths, nil)),
		m.backward.Hidden(ops, m.backward.Apply(ops, x, lengths, nil))), m.Dropout)
	return contexts, m.mark.Apply(ops, contexts)
}

// Map takes the given rows of contexts into comment space.
func (m *Marker) Map(ops nn.Ops, contexts *nn.Tensor, rows []int) *nn.Tensor {
	return m.vector.Apply(ops, nn.Tanh(ops, m.hidden.Apply(ops, nn.Gather(ops, contexts, rows))))
}

// Packed returns sequences one after another, and their lengths.
func Packed(sequences [][]int32) (ids, lengths []int) {
	for _, sequence := range sequences {
		for _, id := range sequence {
			ids = append(ids, int(id))
		}
		lengths = append(lengths, len(sequence))
	}
	return ids, lengths
}

// Known is a comment of the training corpus.
type Known struct {
	Text string `json:"text"`
	// Preposition is the word that it was made on, or "" if that was no preposition.
	Preposition string `json:"preposition,omitempty"`
}

// Index describes a retrieval model, apart from its weights.
type Index struct {
	Sizes    Sizes    `json:"sizes"`
	Runs     int      `json:"runs"`
	Words    []string `json:"words"`
	Comments []Known  `json:"comments"`
}

// Save puts the index and a vector for each of its comments into a model file.
func (x Index) Save(out *bundle.Bundle, vectors *nn.Tensor) error {
	units := nn.NewTensor(vectors.Rows, vectors.Cols)
	for i := range vectors.Rows {
		kernel.Affine(units.Row(i), vectors.Row(i), 1/length(vectors.Row(i)), 0)
	}
	out.Card.Kind = Retrieval
	bundle.Put(out, "comments", units.Data)
	return out.PutJSON("index", x)
}

func length(v []float32) float32 { return float32(math.Sqrt(float64(kernel.Dot(v, v)))) + 1e-20 }

type retrieval struct {
	Index
	vocabulary *seq2seq.Vocabulary
	markers    []*Marker
	vectors    *nn.Tensor // of length 1
}

func loadRetrieval(file *bundle.Bundle) (method, error) {
	r := new(retrieval)
	if err := file.JSON("index", &r.Index); err != nil {
		return nil, err
	}
	store := nn.Load(file)
	r.vocabulary, r.vectors = seq2seq.NewVocabulary(r.Words), store.Tensor("comments", len(r.Comments), 2*r.Sizes.Comment, 0, 0)
	for run := 0; run < r.Runs && store.Err() == nil; run++ {
		r.markers = append(r.markers, NewMarker(store, run, r.vocabulary.Size(), r.Sizes))
	}
	if len(r.markers) == 0 {
		return nil, cmp.Or(store.Err(), errors.New("the retrieval model has no runs"))
	}
	return r, store.Err()
}

// leastDetection is below any useful threshold. Words under it are not mapped.
const leastDetection = 0.02

const sentencesAPass = 32

func (r *retrieval) remarks(_ []string, words [][]english.Word) [][]Remark {
	var ops nn.Eager
	var all [][]Remark
	for batch := range slices.Chunk(words, sentencesAPass) {
		ids, remarks := make([][]int32, len(batch)), make([][]Remark, len(batch))
		for i, sentence := range batch {
			ids[i] = Numbered(r.vocabulary, sentence)
		}
		for _, marker := range r.markers {
			ops.Reset()
			contexts, logits := marker.Read(&ops, ids)
			row := 0
			for i, sentence := range batch {
				for at, word := range sentence {
					kernel.Softmax(logits.Row(row), logits.Row(row))
					if detection := logits.Row(row)[1]; detection >= leastDetection {
						if comment, cosine := r.nearest(marker.Map(&ops, contexts, []int{row}).Data, word); comment >= 0 {
							remarks[i] = append(remarks[i], Remark{at, detection, cosine, []int{comment}})
						}
					}
					row++
				}
			}
		}
		all = append(all, remarks...)
	}
	return all
}

// nearest is step IV. It passes over the comments on another preposition, and returns -1 if none is left.
func (r *retrieval) nearest(vector []float32, word english.Word) (best int, cosine float32) {
	best, cosine = -1, float32(math.Inf(-1))
	preposition := english.PrepositionOf(word.Text).String()
	for i, comment := range r.Comments {
		if comment.Preposition != preposition {
			continue
		}
		if dot := kernel.Dot(vector, r.vectors.Row(i)); dot > cosine {
			best, cosine = i, dot
		}
	}
	return best, cosine / length(vector)
}

func (r *retrieval) describe(_ string, _ []english.Word, remark Remark) (string, []detect.Edit) {
	if remark.content[0] >= len(r.Comments) {
		return "", nil
	}
	return r.Comments[remark.content[0]].Text, nil
}
