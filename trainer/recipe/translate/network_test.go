package translate

import (
	"math"
	"math/rand/v2"
	"testing"

	"tensaku/model/bundle"
	"tensaku/model/nn"
	"tensaku/model/seq2seq"
	"tensaku/trainer/graph"
)

// randomPairs has Tatoeba's mean lengths when they are 10, and tokens by Zipf's law.
func randomPairs(random *rand.Rand, count, meanLength int, vocabularies []int) []seq2seq.Pair {
	sentence := func() seq2seq.Sentence {
		s := seq2seq.Sentence{Language: random.IntN(len(vocabularies))}
		for range meanLength/2 + random.IntN(meanLength+1) {
			rank := math.Pow(float64(vocabularies[s.Language]-int(seq2seq.Reserved)), random.Float64())
			s.Tokens = append(s.Tokens, seq2seq.Reserved+int32(rank)-1)
		}
		return s
	}
	pairs := make([]seq2seq.Pair, count)
	for i := range pairs {
		pairs[i] = seq2seq.Pair{Source: sentence(), Target: sentence()}
	}
	return pairs
}

func newNetwork(t testing.TB, store *nn.Store, config seq2seq.Config) *seq2seq.Network {
	t.Helper()
	network, err := seq2seq.New(store, config)
	if err != nil {
		t.Fatal(err)
	}
	return network
}

func TestGradients(t *testing.T) {
	store, config := nn.Trainable(nil, 1), seq2seq.Config{Width: 8, Heads: 2, FeedForward: 6, Vocabularies: []int{9, 14}}
	network, pairs := newNetwork(t, store, config), randomPairs(rand.New(rand.NewPCG(1, 1)), 5, 3, config.Vocabularies)
	// Larger embeddings keep the nudge small beside them, and the gradients large beside the tolerance.
	for i := range store.Parameters[0].Data {
		store.Parameters[0].Data[i] *= 25
	}
	if err := graph.CheckGradients(store.Parameters, func(ops nn.Ops) *nn.Tensor {
		return network.Loss(ops, pairs, seq2seq.Sampling{Commonest: 5, Random: rand.New(rand.NewPCG(1, 1))})
	}); err != nil {
		t.Fatal(err)
	}
}

func TestStepwiseInt8AgreesWithTraining(t *testing.T) {
	store, config := nn.Trainable(nil, 1), seq2seq.Config{Width: 64, Heads: 2, FeedForward: 64, Vocabularies: []int{90, 300}}
	network, pairs := newNetwork(t, store, config), randomPairs(rand.New(rand.NewPCG(1, 1)), 120, 6, config.Vocabularies)
	file := bundle.New(bundle.Card{})
	store.Save(file, func(string) bool { return true })
	for i, likelihood := range newNetwork(t, nn.Load(file), config).Score(pairs) {
		loss := network.Loss(new(nn.Eager), pairs[i:i+1], seq2seq.Sampling{Commonest: 300}).Data[0]
		if math.Abs(float64(loss+likelihood.Mean())) > 0.02 {
			t.Fatalf("pair %d: training's loss is %v, but inference's is %v", i, loss, -likelihood.Mean())
		}
	}
}

// BenchmarkTraining is the work that trainer/eval/lstm_peer.py gives PyTorch.
func BenchmarkTraining(b *testing.B) {
	o, store, random := Defaults(), nn.Trainable(nil, 1), rand.New(rand.NewPCG(1, 1))
	config := NetworkSize(o.Width)
	config.Vocabularies = []int{o.EnglishWords, o.JapaneseWords}
	network, tape, solver := newNetwork(b, store, config), graph.NewTape(store.Parameters, 1, 1), newSolver(store, o.Rate/10)
	network.Dropout = o.Dropout
	step := func() int {
		pairs := randomPairs(random, o.Batch, 10, config.Vocabularies)
		_, gradients, err := tape.Gradients(func(ops nn.Ops) *nn.Tensor {
			return network.Loss(ops, pairs, seq2seq.Sampling{Commonest: commonest(0), Random: random})
		})
		if err == nil {
			err = solver.Step(gradients, 1)
		}
		if err != nil {
			b.Fatal(err)
		}
		return seq2seq.TargetTokens(pairs)
	}
	for range 3 {
		step()
	}
	tokens := 0
	for b.Loop() {
		tokens += step()
	}
	b.ReportMetric(float64(tokens)/b.Elapsed().Seconds(), "tokens/s")
}
