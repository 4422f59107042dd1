package translate

import (
	"context"
	"fmt"
	"io"
	"math"
	"strings"

	"tensaku/model/bundle"
	"tensaku/model/nn"
	"tensaku/model/seq2seq"
	"tensaku/model/seq2seq/translator"
	"tensaku/trainer/graph"
	"tensaku/trainer/recipe"
)

// Options are the choices of a training run.
type Options struct {
	// Run gives the length, seed, threads, checkpoint and progress.
	Run                         recipe.Run
	Width                       int
	EnglishWords, JapaneseWords int
	Batch                       int // pairs
	Rate, Dropout               float32
	// Out is the model file. It is written at each checkpoint too, so that an unfinished run can be tried.
	Out string
}

// Defaults suit about an hour on one core.
func Defaults() Options {
	return Options{
		Run:   recipe.Run{Minutes: 70, Warmup: 60, Threads: 1, Seed: 1, Units: "target tokens"},
		Width: 256, EnglishWords: 10_000, JapaneseWords: 12_000, Batch: 320, Rate: 5e-3, Dropout: 0.1,
	}
}

// NetworkSize returns the size of a network with a head for every 64 dimensions.
func NetworkSize(width int, vocabularies ...*seq2seq.Vocabulary) seq2seq.Config {
	config := seq2seq.Config{Width: width, Heads: max(1, width/64), FeedForward: 3 * width}
	for _, v := range vocabularies {
		config.Vocabularies = append(config.Vocabularies, v.Size())
	}
	return config
}

func newSolver(store *nn.Store, rate float32) *graph.AdamW {
	solver := graph.NewAdamW(store.Parameters, func(string) float32 { return rate })
	solver.Decay = 0.05
	solver.Orthogonal = func(name string) bool { return strings.HasSuffix(name, ".weight") && name != "embeddings.weight" }
	return solver
}

// commonest widens the softmax's sample near the end, so that the final probabilities of rare words are right.
func commonest(done float64) int {
	if done > 0.93 {
		return 2000
	}
	return 400
}

// Train trains a translator, and saves it with provisional ranges of α. Measure then sets them.
func Train(ctx context.Context, corpus *Corpus, o Options) error {
	examples := NewExamples(corpus, o.EnglishWords, o.JapaneseWords, o.Run.Seed)
	store, config := nn.Trainable(nil, o.Run.Seed), NetworkSize(o.Width, examples.Codec.Vocabularies[:]...)
	network, err := seq2seq.New(store, config)
	if err != nil {
		return err
	}
	network.Dropout = o.Dropout
	run := o.Run
	run.Store, run.Solver = store, newSolver(store, o.Rate)
	run.Saved = func(done float64) error {
		out := bundle.New(card(o, done))
		if err := translator.Save(out, store, config, examples.Codec); err != nil {
			return err
		}
		if t, err := translator.Load(out); err == nil && run.Progress != nil {
			reportPerplexity(run.Progress, t, corpus.Dev)
		}
		return out.Save(o.Out)
	}
	err = run.Train(ctx, func(step recipe.Step) recipe.Batch {
		pairs := examples.Batch(step.Number, o.Batch)
		return recipe.Batch{Size: seq2seq.TargetTokens(pairs), Loss: func(ops nn.Ops) *nn.Tensor {
			return network.Loss(ops, pairs, seq2seq.Sampling{Commonest: commonest(step.Done), Random: step.Random})
		}}
	})
	if err != nil || run.Checkpoint != "" {
		return err
	}
	return run.Saved(1)
}

// Sources returns a card that names the corpora and their terms.
func Sources() bundle.Card {
	return bundle.Card{
		Corpora: []string{"Tatoeba (CC BY 2.0 FR)", "SNOW T15 and T23 (CC BY 4.0)", "JEC basic sentences (CC BY 3.0)"},
		Terms:   "free for any use, with credit to the corpora",
	}
}

func card(o Options, done float64) bundle.Card {
	card := Sources()
	card.Seed, card.Recipe = o.Run.Seed, fmt.Sprintf("tensaku-train translator --minutes %g --width %d --batch %d --rate %g --dropout %g (%.0f%% done)",
		o.Run.Minutes, o.Width, o.Batch, o.Rate, o.Dropout, 100*done)
	return card
}

// reportPerplexity scores a fixed part of the dev file, which takes a fraction of a second.
func reportPerplexity(w io.Writer, t *translator.Translator, dev []Group) {
	const most = 400
	var pairs [3][]translator.Pair
	add := func(direction translator.Direction, source, target string) {
		if len(pairs[direction]) < most {
			pairs[direction] = append(pairs[direction], translator.Pair{Direction: direction, Source: source, Target: target})
		}
	}
	for _, group := range dev {
		add(translator.EnToJa, group.English, group.Japanese[0])
		add(translator.JaToEn, group.Japanese[0], group.English)
		if len(group.Japanese) > 1 {
			add(translator.JaToJa, group.Japanese[0], group.Japanese[1])
		}
	}
	line := "dev perplexity:"
	for direction, some := range pairs {
		loss, tokens := 0.0, 0
		for _, l := range t.Score(some) {
			if !math.IsInf(float64(l.LogProb), 0) {
				loss, tokens = loss-float64(l.LogProb), tokens+l.Tokens
			}
		}
		line += fmt.Sprintf("  %v %.2f", translator.Direction(direction), math.Exp(loss/float64(tokens)))
	}
	_, _ = fmt.Fprintln(w, line)
}
