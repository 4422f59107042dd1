package translate

import (
	"math"
	"math/rand/v2"
	"slices"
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

func TestAJointSearchFollowsEverySource(t *testing.T) {
	store, config := nn.Trainable(nil, 1), seq2seq.Config{Width: 64, Heads: 2, FeedForward: 64, Vocabularies: []int{12, 6}}
	newNetwork(t, store, config)
	file := bundle.New(bundle.Card{})
	store.Save(file, nil)
	network, pair := newNetwork(t, nn.Load(file), config), randomPairs(rand.New(rand.NewPCG(1, 1)), 1, 6, config.Vocabularies)[0]
	a, b := pair.Source, pair.Target
	job := func(source seq2seq.Sentence, echoes ...seq2seq.Sentence) seq2seq.Job {
		return seq2seq.Job{Source: source, Echoes: echoes, Language: 1, Beam: 30, MaxTokens: 4}
	}
	got := network.Search([]seq2seq.Job{job(a, b), job(a), job(a, a, a), job(b, a)})
	alike := func(x, y []seq2seq.Hypothesis) bool {
		return slices.EqualFunc(x[:5], y[:5], func(x, y seq2seq.Hypothesis) bool {
			return slices.Equal(x.Tokens, y.Tokens) && math.Abs(float64(x.LogProb-y.LogProb)) < 1e-3
		})
	}
	if !alike(got[1], got[2]) || !alike(got[0], got[3]) || alike(got[0], got[1]) {
		t.Errorf("a repeated source or the order mattered, or a second source did not: %v", got)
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
