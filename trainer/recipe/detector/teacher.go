package detector

import (
	"slices"

	"tensaku/model/bundle"
	"tensaku/model/feedback/detect"
	"tensaku/model/nn"
	"tensaku/trainer/corpus"
	"tensaku/trainer/recipe"
)

// A temperature above 1 also teaches which changes are merely less unlikely, where there is no error.
const temperature, teacherWeight = 2, 1.5

// teacher is a larger detector, whose scores are learned beside the labels.
type teacher struct {
	network *detect.Network
	ops     nn.Eager
}

// newTeacher returns nil for no model.
func newTeacher(model *bundle.Bundle, threads int) (*teacher, error) {
	if model == nil {
		return nil, nil
	}
	network, err := detect.NewNetwork(model, nn.Load(model))
	t := &teacher{network: network}
	t.ops.Threads = threads
	return t, err
}

// batch returns the loss of some sentences. The teacher, if there is one, scores the taught ones.
func (t *teacher) batch(student *detect.Network, taught, others []corpus.Sentence) recipe.Batch {
	var in detect.Input
	var scores detect.EditScores
	if t != nil && len(taught) > 0 {
		for _, s := range taught {
			in.Add(t.network.Encoder, s.Words())
		}
		t.ops.Reset()
		scores = t.network.Edits(&t.ops, &in, t.network.States(&t.ops, &in))
	}
	return batchOf(student, slices.Concat(taught, others), scores)
}
