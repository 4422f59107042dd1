package detector

import (
	"context"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"tensaku/model/bundle"
	"tensaku/model/english"
	"tensaku/model/feedback/detect"
	"tensaku/model/kernel"
	"tensaku/model/nn"
	"tensaku/trainer/corpus/inject"
	"tensaku/trainer/graph"
	"tensaku/trainer/recipe"
	"tensaku/trainer/recipe/pretrained"
)

// Options are a run's settings.
type Options struct {
	Corpora
	// Base is a pretrained model's name or folder. From, if not nil, is a detector to go on from instead.
	Base string
	From *bundle.Bundle
	// Teacher, if not nil, is a larger detector to learn from, beside the labels.
	Teacher *bundle.Bundle
	// Inner, if not 0, cuts the feed-forward layers to this many units on average, before training.
	Inner int
	// MineWords is how much of each text in Mine is searched, between the two stages.
	MineWords int
	// Work is the folder for downloads and checkpoints.
	Work string
	// Minutes is the time on native text. Passes counts the times through the learners' faulty sentences,
	// which are so few that more than about three only memorises them.
	Minutes, Passes float64
	// Rate is the encoder's peak learning rate on native text.
	Rate float32
	// Blend is the share of the weights from before the learner text in the result, which undoes some memorising.
	Blend float32
	// Pieces is the size of the vocabulary.
	Pieces   int
	Threads  int
	Seed     uint64
	Progress io.Writer
}

// thinning is that of nn.Context.
const thinning = 2

// stage is one annealed run.
type stage struct {
	name           string
	minutes        float64
	steps          int
	rate, headRate float32
	words          int // in a batch
	mixture        func() mixture
}

type trainer struct {
	Options
	*data
	source  *bundle.Bundle
	store   *nn.Store
	network *detect.Network
	teacher *teacher
}

// Train returns a quantised, calibrated detector.
func Train(ctx context.Context, options Options) (*bundle.Bundle, error) {
	d, err := readData(options.Corpora, options.Seed)
	if err != nil {
		return nil, err
	}
	t := &trainer{Options: options, data: d}
	if err := t.start(ctx); err != nil {
		return nil, err
	}
	d.showcase = d.injector.Showcase(slices.Concat(d.native...), showcaseEach)
	t.report("%d learner sentences with errors and %d without; %d native ones for the bank's patterns", len(d.faulty), len(d.faultless), len(d.showcase))
	if err := t.narrow(); err != nil {
		return nil, err
	}
	first := d.nativeMixture
	if t.teacher != nil {
		first = d.taughtMixture
	}
	const nativeBatch, learnerBatch = 1000, 700
	steps := int(math.Ceil(t.Passes * float64(len(slices.Concat(d.faulty...))) / faultyShare / learnerBatch))
	if err := t.run(ctx, stage{"native", t.Minutes, 0, t.Rate, 1e-3, nativeBatch, first}); err != nil {
		return nil, err
	}
	if err := t.mine(); err != nil {
		return nil, err
	}
	var native [][]float32
	for _, p := range t.store.Parameters {
		native = append(native, slices.Clone(p.Data))
	}
	if err := t.run(ctx, stage{"learner", 0, steps, t.Rate / 2, 4e-4, learnerBatch, d.learnerMixture}); err != nil {
		return nil, err
	}
	for i, p := range t.store.Parameters {
		kernel.Combine(p.Data, p.Data, 1-t.Blend, native[i], t.Blend)
	}
	return t.finish()
}

func (t *trainer) report(format string, values ...any) {
	_, _ = fmt.Fprintf(t.Progress, format+"\n", values...)
}

func (t *trainer) start(ctx context.Context) (err error) {
	if t.source = t.From; t.From == nil {
		if t.source, err = t.pretrained(ctx); err != nil {
			return err
		}
	}
	if t.teacher, err = newTeacher(t.Teacher, t.Threads); err != nil {
		return fmt.Errorf("the teacher: %w", err)
	}
	t.store = nn.Trainable(t.source, t.Seed)
	if t.network, err = detect.NewNetwork(t.source, t.store); err == nil && t.From == nil {
		t.setPriors()
	}
	return err
}

// pretrained returns the base model with a pruned vocabulary, and its embeddings frozen in int8.
func (t *trainer) pretrained(ctx context.Context) (*bundle.Bundle, error) {
	folder, err := pretrained.Fetch(ctx, t.Base, filepath.Join(t.Work, "hub"), t.Progress)
	if err != nil {
		return nil, err
	}
	vocabulary, err := pretrained.ReadVocabulary(folder)
	if err != nil {
		return nil, err
	}
	vocabulary = vocabulary.Pruned(t.sample(150_000), t.Pieces)
	model, err := pretrained.Convert(folder, vocabulary)
	if err != nil {
		return nil, err
	}
	vectors, err := bundle.Get[float32](model, "encoder.tokens.weight")
	if err != nil {
		return nil, err
	}
	nn.SaveTable(model, "encoder.tokens", &nn.Tensor{Rows: len(vocabulary.Rows), Cols: len(vectors) / len(vocabulary.Rows), Data: vectors})
	model.Card.Base = t.Base
	return model, nil
}

// setPriors starts the heads at what counting knows: most words are right, and learners confuse some pairs more than others.
func (t *trainer) setPriors() {
	counts := inject.Confusions(t.counted)
	const smoothing, unchanged = 0.3, 20
	for right := range english.PrepositionCount {
		total := 0
		for written := range counts {
			total += counts[written][right]
		}
		for written := range counts {
			count := float64(counts[written][right]) + smoothing
			if written == right {
				count += unchanged
			}
			// The chance of writing this where that is right, which the pretrained output layer's odds are multiplied by.
			t.network.Confusions.Weight.Row(written)[right] = float32(math.Log(count / float64(total+2*unchanged)))
		}
	}
	t.network.Inserts.Bias.Data[english.None], t.network.Forms.Bias.Data[detect.SameForm] = 8.5, 6.5
}

func (t *trainer) run(ctx context.Context, s stage) error {
	if s.minutes == 0 && s.steps == 0 {
		return nil
	}
	t.report("training on %s text", s.name)
	solver := graph.NewAdamW(t.store.Parameters, func(name string) float32 {
		if strings.HasPrefix(name, "head.") {
			return s.headRate
		}
		return s.rate
	})
	run := recipe.Run{
		Store: t.store, Solver: solver, Minutes: s.minutes, Steps: s.steps, Warmup: 50, Threads: t.Threads, Seed: t.Seed, Int8: true, Thinning: thinning,
		Checkpoint: filepath.Join(t.Work, s.name+".checkpoint"), Progress: t.Progress, Units: "words",
	}
	sources := s.mixture()
	return run.Train(ctx, func(step recipe.Step) recipe.Batch {
		taught, others := sources.batch(step.Random, s.words)
		return t.teacher.batch(t.network, taught, others)
	})
}
