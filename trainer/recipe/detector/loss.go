package detector

import (
	"slices"

	"tensaku/model/english"
	"tensaku/model/feedback/detect"
	"tensaku/model/nn"
	"tensaku/trainer/corpus"
	"tensaku/trainer/recipe"
)

const (
	skipped = -1 // a target that the loss leaves out
	// syntaxWeight keeps the four syntax losses, which every treebank word has, from drowning the edits.
	syntaxWeight = 0.2
)

// targets are the classes that a batch should get, in the rows of the network's scores.
type targets struct {
	swaps, inserts, forms           []int
	tags, kinds, governors, objects []int
	// attachments has the governors of prepositions alone, which are the hardest and the ones that hovers show.
	attachments []int
}

func (t *targets) add(s corpus.Sentence) {
	unless := func(unsure bool, class int) int {
		if unsure {
			return skipped
		}
		return class
	}
	for i, token := range s {
		if token.Written() != english.None {
			t.swaps = append(t.swaps, unless(token.Unsure, int(token.Right)))
		}
		t.inserts = append(t.inserts, unless(token.UnsureGap, int(token.Missing)))
		t.forms = append(t.forms, unless(token.Unsure, int(token.Form)))
		tag, kind, governor, object := skipped, skipped, skipped, skipped
		if syntax := token.Syntax; syntax != nil {
			tag, kind, governor, object = int(syntax.Tag), int(syntax.Kind), pointer(s, i, syntax.Governor), pointer(s, i, syntax.Object)
		}
		t.attachments = append(t.attachments, unless(token.Written() == english.None, governor))
		t.tags, t.kinds, t.governors, t.objects = append(t.tags, tag), append(t.kinds, kind), append(t.governors, governor), append(t.objects, object)
	}
}

// pointer returns the column that points from word i to the word with the given ID, or to none.
func pointer(s corpus.Sentence, i, id int) int {
	target := slices.IndexFunc(s, func(t corpus.Token) bool { return t.Syntax.ID == id })
	if id == 0 || target < 0 || max(target-i, i-target) > detect.Reach {
		return detect.Reach
	}
	return detect.Reach + target - i
}

// batchOf returns the loss of the sentences, for each hundred words. taught has a teacher's scores for the first few, or none.
func batchOf(network *detect.Network, sentences []corpus.Sentence, taught detect.EditScores) recipe.Batch {
	var in detect.Input
	var want targets
	size := 0
	for _, s := range sentences {
		parts := len(in.Sizes)
		in.Add(network.Encoder, s.Words())
		for _, words := range in.Sizes[parts:] {
			want.add(s[:words])
			s = s[words:]
		}
	}
	for _, token := range slices.Concat(sentences...) {
		if token.Spaced {
			size++
		}
	}
	weight := 100 / float32(len(in.Written))
	return recipe.Batch{Size: size + len(sentences), Loss: func(ops nn.Ops) *nn.Tensor {
		var losses []*nn.Tensor
		add := func(scores *nn.Tensor, classes []int, weight float32) {
			if scores != nil {
				losses = append(losses, nn.CrossEntropy(ops, scores, classes, weight))
			}
		}
		states := network.States(ops, &in)
		edits, syntax := network.Edits(ops, &in, states), network.Syntax(ops, &in, states)
		add(edits.Swaps, want.swaps, weight)
		add(edits.Inserts, want.inserts, weight)
		add(edits.Forms, want.forms, weight)
		for _, pair := range [][2]*nn.Tensor{{edits.Swaps, taught.Swaps}, {edits.Inserts, taught.Inserts}, {edits.Forms, taught.Forms}} {
			if pair[1] != nil {
				losses = append(losses, nn.Divergence(ops, pair[0], pair[1], temperature, weight*teacherWeight))
			}
		}
		add(syntax.Tags, want.tags, weight*syntaxWeight)
		add(syntax.Kinds, want.kinds, weight*syntaxWeight*2)
		add(syntax.Governors, want.governors, weight*syntaxWeight)
		add(syntax.Governors, want.attachments, weight*syntaxWeight*3)
		add(syntax.Objects, want.objects, weight*syntaxWeight/2)
		return nn.Add(ops, losses...)
	}}
}
