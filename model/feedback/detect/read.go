package detect

import (
	"tensaku/model/english"
	"tensaku/model/kernel"
	"tensaku/model/nn"
)

// read runs the network on a batch, and returns each word's Reading and features.
func (d *Detector) read(ops *nn.Eager, b *batch) (Analysis, *nn.Tensor) {
	states := d.network.States(ops, &b.Input)
	readings := make(Analysis, states.Rows)
	readEdits(readings, &b.Input, d.network.Edits(ops, &b.Input, states))
	governors, objects := readSyntax(readings, b.words, d.network.Syntax(ops, &b.Input, states))
	features := ops.Scope(func() *nn.Tensor {
		return nn.Concat(ops, nn.Gather(ops, states, b.previous()), states, nn.Gather(ops, states, governors), nn.Gather(ops, states, objects))
	})
	if d.mappings != nil {
		d.mappings.place(ops, readings, features, b.Prepositions())
	}
	return readings, features
}

// likeliest turns logits into probabilities, and returns the best class other than except.
func likeliest(logits []float32, except int) (class int, probability float32) {
	kernel.Softmax(logits, logits)
	for i, p := range logits {
		if i != except && p > probability {
			class, probability = i, p
		}
	}
	return class, probability
}

func choose(logits []float32, written english.Preposition) Choice {
	class, probability := likeliest(logits, int(written))
	return Choice{english.Preposition(class), probability, logits[written]}
}

func readEdits(readings Analysis, in *Input, scores EditScores) {
	for i := range readings {
		r := &readings[i]
		form, probability := likeliest(scores.Forms.Row(i), int(SameForm))
		r.Insert, r.Form, r.FormProbability = choose(scores.Inserts.Row(i), english.None), Form(form), probability
	}
	for row, word := range in.Prepositions() {
		readings[word].Swap = choose(scores.Swaps.Row(row), in.Written[word])
	}
}

// readSyntax also returns each word's governor and object as rows of the batch.
func readSyntax(readings Analysis, sentenceWords []int, scores SyntaxScores) (governors, objects []int) {
	first := 0
	for _, words := range sentenceWords {
		for i := first; i < first+words; i++ {
			point := func(logits *nn.Tensor) (word int16, row int, probability float32) {
				column, probability := likeliest(logits.Row(i), -1)
				if row = i + column - Reach; row == i || row < first || row >= first+words {
					return NoWord, -1, probability
				}
				return int16(row - first), row, probability
			}
			r := &readings[i]
			tag, _ := likeliest(scores.Tags.Row(i), -1)
			kind, _ := likeliest(scores.Kinds.Row(i), -1)
			r.Tag, r.Kind = english.Tag(tag), Kind(kind)
			var governor, object int
			r.Governor, governor, r.GovernorProbability = point(scores.Governors)
			r.Object, object, _ = point(scores.Objects)
			governors, objects = append(governors, governor), append(objects, object)
		}
		first += words
	}
	return governors, objects
}
