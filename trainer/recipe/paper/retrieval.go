package paper

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"time"

	"tensaku/model/bundle"
	"tensaku/model/english"
	"tensaku/model/feedback/paper"
	"tensaku/model/kernel"
	"tensaku/model/nn"
	"tensaku/model/seq2seq"
)

// pretrainedDeviation is the size at which pretrained vectors enter an LSTM.
const pretrainedDeviation = 0.5

// languageModel is step I's two-layer LSTM, which predicts a comment's next token.
type languageModel struct {
	embeddings *nn.Table
	layers     [2]*nn.LSTM
	output     *nn.Linear
	dropout    float32
	backward   bool
}

func newLanguageModel(store *nn.Store, tokens int, o Options, backward bool) *languageModel {
	width := o.Sizes.Comment
	return &languageModel{
		store.Table("embeddings", tokens, o.Sizes.Embedding, pretrainedDeviation),
		[2]*nn.LSTM{store.LSTM("first", o.Sizes.Embedding, width, false), store.LSTM("second", width, width, false)},
		store.Linear("output", width, tokens, 1), o.Dropout, backward,
	}
}

// read returns the top layer's hidden vectors, and the token that each should predict.
func (m *languageModel) read(ops nn.Ops, comments [][]int32) (hidden *nn.Tensor, targets, lengths []int) {
	var inputs, outputs [][]int32
	for _, comment := range comments {
		if comment = slices.Clone(comment); m.backward {
			slices.Reverse(comment)
		}
		inputs, outputs = append(inputs, append([]int32{seq2seq.Tag}, comment...)), append(outputs, append(comment, seq2seq.End))
	}
	ids, lengths := paper.Packed(inputs)
	targets, _ = paper.Packed(outputs)
	hidden = m.embeddings.Lookup(ops, ids)
	for _, layer := range m.layers {
		hidden = layer.Hidden(ops, layer.Apply(ops, nn.Dropout(ops, hidden, m.dropout), lengths, nil))
	}
	return hidden, targets, lengths
}

func (m *languageModel) loss(ops nn.Ops, comments [][]int32) *nn.Tensor {
	hidden, targets, _ := m.read(ops, comments)
	return nn.CrossEntropy(ops, m.output.Apply(ops, nn.Dropout(ops, hidden, m.dropout)), targets, 1/float32(len(targets)))
}

// commentVectors is step I: it returns, for the text of each comment, the last states of both language models.
func commentVectors(ctx context.Context, d data, o Options, allowed time.Duration) (map[string][]float32, error) {
	v := seq2seq.NewVocabulary(seq2seq.Commonest(countCommentTokens(d.train), paper.MaxTokens, rarestCommentToken))
	numbered := func(sentences []Sentence) (texts []string, ids [][]int32) {
		for _, s := range sentences {
			for _, comment := range s.Comments {
				texts, ids = append(texts, comment.Text), append(ids, numberedTokens(v, paper.CommentTokens(comment.Text)))
			}
		}
		return texts, ids
	}
	_, train := numbered(d.train)
	_, dev := numbered(d.dev)
	texts, all := numbered(slices.Concat(d.train, d.dev))
	vectors := map[string][]float32{}
	for direction, name := range []string{"forward language model", "backward language model"} {
		store := nn.Trainable(nil, o.Seed)
		model := newLanguageModel(store, v.Size(), o, direction == 1)
		d.embeddings.initialize(model.embeddings.Weight, 0, v, pretrainedDeviation)
		if err := (fitting[[]int32]{name, store, train, dev, model.loss}).run(ctx, o, o.Seed, allowed/2); err != nil {
			return nil, err
		}
		var ops nn.Eager
		for first := 0; first < len(all); first += batchSize {
			ops.Reset()
			hidden, _, lengths := model.read(&ops, all[first:min(first+batchSize, len(all))])
			last := model.layers[1].Final(&ops, hidden, lengths)
			for i := range lengths {
				if text := texts[first+i]; len(vectors[text]) == direction*last.Cols {
					vectors[text] = append(vectors[text], last.Row(i)...)
				}
			}
		}
	}
	standardise(slices.Collect(maps.Values(vectors)))
	return vectors, nil
}

// standardise gives each dimension mean 0 and variance 1. Comments end alike, so their raw last states are nearly equal.
func standardise(vectors [][]float32) {
	column := make([]float32, len(vectors))
	for dimension := range vectors[0] {
		for i, vector := range vectors {
			column[i] = vector[dimension]
		}
		slices.Sort(column) // so that the sums do not depend on the vectors' order
		mean := kernel.Sum(column) / float32(len(column))
		deviation := float32(math.Sqrt(float64(kernel.Spread(column, mean))/float64(len(column)))) + 1e-6
		for _, vector := range vectors {
			vector[dimension] = (vector[dimension] - mean) / deviation
		}
	}
}

func numberedTokens(v *seq2seq.Vocabulary, tokens []string) []int32 {
	ids := make([]int32, len(tokens))
	for i, token := range tokens {
		ids[i] = v.ID(token)
	}
	return ids
}

// jointLoss is (1 − β)·detection + β·mapping. The mapping is learned at the words that have a comment.
func jointLoss(ops nn.Ops, marker *paper.Marker, words *seq2seq.Vocabulary, vectors map[string][]float32, beta float32, batch []Sentence) *nn.Tensor {
	var ids [][]int32
	var marks, rows []int
	var wanted []float32
	for _, s := range batch {
		first := len(marks)
		ids, marks = append(ids, paper.Numbered(words, s.Words)), append(marks, make([]int, len(s.Words))...)
		for _, comment := range s.Comments {
			marks[first+comment.Word] = 1
			rows, wanted = append(rows, first+comment.Word), append(wanted, vectors[comment.Text]...)
		}
	}
	contexts, logits := marker.Read(ops, ids)
	detection := nn.CrossEntropy(ops, logits, marks, (1-beta)/float32(len(marks)))
	if len(rows) == 0 {
		return detection
	}
	return nn.Add(ops, detection, nn.SquaredError(ops, marker.Map(ops, contexts, rows), wanted, beta/float32(len(wanted))))
}

// languageModelShare is the part of the time that step I may take.
const languageModelShare = 0.2

func trainRetrieval(ctx context.Context, out *bundle.Bundle, d data, o Options) error {
	deadline := time.Now().Add(o.duration())
	vectors, err := commentVectors(ctx, d, o, time.Duration(languageModelShare*float64(o.duration())))
	if err != nil {
		return err
	}
	index := paper.Index{Sizes: o.Sizes, Runs: o.Runs, Words: seq2seq.Commonest(countWords(d.train), paper.MaxTokens, rarestWord)}
	words := seq2seq.NewVocabulary(index.Words)
	for run := range o.Runs {
		seed := o.Seed + uint64(run)
		store := nn.Trainable(nil, seed)
		marker := paper.NewMarker(store, run, words.Size(), o.Sizes)
		marker.Dropout = o.Dropout
		d.embeddings.initialize(marker.Embeddings.Weight, 0, words, pretrainedDeviation)
		joint := fitting[Sentence]{fmt.Sprint("run ", run+1), store, d.train, d.dev, func(ops nn.Ops, batch []Sentence) *nn.Tensor {
			return jointLoss(ops, marker, words, vectors, o.Beta, batch)
		}}
		if err := joint.run(ctx, o, seed, time.Until(deadline)/time.Duration(o.Runs-run)); err != nil {
			return err
		}
		store.Save(out, func(string) bool { return true })
	}
	known, seen := &nn.Tensor{Cols: 2 * o.Sizes.Comment}, map[paper.Known]bool{}
	for _, s := range d.train {
		for _, comment := range s.Comments {
			if k := (paper.Known{Text: comment.Text, Preposition: english.PrepositionOf(s.Words[comment.Word].Text).String()}); !seen[k] {
				seen[k], index.Comments = true, append(index.Comments, k)
				known.Rows, known.Data = known.Rows+1, append(known.Data, vectors[comment.Text]...)
			}
		}
	}
	return index.Save(out, known)
}
