package seq2seq

import (
	"math"
	"math/rand/v2"
	"slices"

	"tensaku/model/nn"
)

// Sampling chooses the tokens that a batch's softmax ranges over: the batch's own, the Commonest,
// and each other one with a chance that falls with its rank. The sum that it estimates is unbiased.
type Sampling struct {
	Commonest int
	Random    *rand.Rand
}

// TargetTokens counts what Loss predicts.
func TargetTokens(pairs []Pair) (count int) {
	for _, pair := range pairs {
		count += len(pair.Target.Tokens) + 1
	}
	return count
}

// Loss returns the mean cross-entropy of the targets' tokens. No source may be empty.
func (n *Network) Loss(ops nn.Ops, pairs []Pair, sampling Sampling) *nn.Tensor {
	pairs = slices.Clone(pairs)
	slices.SortStableFunc(pairs, func(a, b Pair) int { return a.Target.Language - b.Target.Language })
	ids, places, lists := n.shortlists(pairs, sampling)
	var sourceRows, targetRows, sourceLengths, targetLengths []int
	var ranges []nn.Rows
	for _, pair := range pairs {
		source := nn.Rows{First: len(sourceRows), Count: len(pair.Source.Tokens)}
		for _, token := range pair.Source.Tokens {
			sourceRows = append(sourceRows, places[pair.Source.Language][token])
		}
		place, list, previous := places[pair.Target.Language], &lists[pair.Target.Language], Tag
		for _, token := range append(slices.Clip(pair.Target.Tokens), End) {
			targetRows, ranges = append(targetRows, place[previous]), append(ranges, source)
			list.Targets, previous = append(list.Targets, place[token]-place[0]), token
		}
		sourceLengths, targetLengths = append(sourceLengths, source.Count), append(targetLengths, len(pair.Target.Tokens)+1)
	}
	// The table is read once, because each reading costs a gradient of its whole size.
	vectors := n.embeddings.Lookup(ops, ids)
	memory, final := n.encode(ops, nn.Gather(ops, vectors, sourceRows), sourceLengths)
	output, _ := n.decode(ops, nn.Gather(ops, vectors, targetRows), targetLengths, final, memory, ranges)
	return nn.ShortlistCrossEntropy(ops, output, vectors, lists, 1/float32(len(targetRows)))
}

// shortlists returns the sampled rows of the embeddings, and for each language, its tokens' places among them.
func (n *Network) shortlists(pairs []Pair, sampling Sampling) (ids []int, places [][]int, lists []nn.Shortlist) {
	const used = 1
	for _, size := range n.Vocabularies {
		places = append(places, make([]int, size))
	}
	for _, pair := range pairs {
		for _, sentence := range []Sentence{pair.Source, pair.Target} {
			for _, token := range sentence.Tokens {
				places[sentence.Language][token] = used
			}
		}
	}
	lists = make([]nn.Shortlist, len(places))
	for language, place := range places {
		first := n.firstID(language)
		for token := range place {
			offset := 0.0
			if place[token] != used && token >= max(sampling.Commonest, int(Reserved)) {
				chance := float64(sampling.Commonest) / float64(token)
				if sampling.Random.Float64() >= chance {
					continue
				}
				offset = -math.Log(chance)
			}
			place[token], ids = len(ids), append(ids, first+token)
			lists[language].Offsets = append(lists[language].Offsets, float32(offset))
		}
	}
	return ids, places, lists
}
