package detector

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"tensaku/model/bundle"
	"tensaku/model/encoder"
	"tensaku/model/feedback/detect"
	"tensaku/model/kernel"
	"tensaku/model/nn"
	"tensaku/trainer/graph"
	"tensaku/trainer/recipe/prune"
)

// narrow cuts the feed-forward layers down to t.Inner units on average, each time where the loss would rise least.
func (t *trainer) narrow() error {
	if t.Inner == 0 {
		return nil
	}
	config := t.network.Encoder.Config
	layers, err := t.measureFeedForward()
	if err != nil {
		return err
	}
	// The kernels work on panels of 64 units.
	step := min(64, config.Inner/4)
	units := func() (sum int) {
		for _, l := range layers {
			sum += len(l.Kept)
		}
		return sum
	}
	for units() > t.Inner*len(layers) {
		cheapest := slices.MinFunc(layers, func(a, b *prune.Layer) int { return cmp.Compare(a.Cost(step), b.Cost(step)) })
		if len(cheapest.Kept) <= step {
			return fmt.Errorf("a feed-forward layer needs at least %d units", step)
		}
		cheapest.Remove(step)
	}

	narrowed := t.export(nil)
	narrowed.Card, config.Narrowed = t.source.Card, nil
	for i, l := range layers {
		expand := t.store.LinearNamed(encoder.LayerPrefix(i) + "expand")
		weight, bias := l.Refitted()
		bundle.Put(narrowed, encoder.LayerPrefix(i)+"expand.weight", keepColumns(expand.Weight, l.Kept))
		bundle.Put(narrowed, encoder.LayerPrefix(i)+"expand.bias", keepColumns(expand.Bias, l.Kept))
		bundle.Put(narrowed, encoder.LayerPrefix(i)+"contract.weight", weight)
		bundle.Put(narrowed, encoder.LayerPrefix(i)+"contract.bias", bias)
		config.Narrowed = append(config.Narrowed, len(l.Kept))
	}
	config.Inner = slices.Max(config.Narrowed)
	t.report("the feed-forward layers now have %v units", config.Narrowed)
	if err := narrowed.PutJSON(encoder.ConfigSection, config); err != nil {
		return err
	}
	t.source, t.store = narrowed, nn.Trainable(narrowed, t.Seed)
	t.network, err = detect.NewNetwork(t.source, t.store)
	return err
}

// measureFeedForward runs some text forward and backward, to see how the loss depends on each layer's units.
func (t *trainer) measureFeedForward() ([]*prune.Layer, error) {
	const wordsAUnit, batch = 20, 1000
	config := t.network.Encoder.Config
	meters := make([]*prune.Meter, config.Layers)
	for i := range meters {
		meters[i] = prune.Watch(t.store.LinearNamed(encoder.LayerPrefix(i) + "contract"))
	}
	tape := graph.NewTape(t.store.Parameters, t.Threads, t.Seed)
	tape.Precision, tape.Thinning = kernel.Int8, thinning
	sources, random := t.nativeMixture(), rand.New(rand.NewPCG(t.Seed, 4))
	for words := 0; words < wordsAUnit*config.Inner; words += batch {
		if _, _, err := tape.Gradients(batchOf(t.network, slices.Concat(sources.batch(random, batch)), detect.EditScores{}).Loss); err != nil {
			return nil, err
		}
	}
	layers := make([]*prune.Layer, len(meters))
	for i, meter := range meters {
		var err error
		if layers[i], err = meter.Layer(); err != nil {
			return nil, err
		}
	}
	return layers, nil
}

func keepColumns(t *nn.Tensor, columns []int) (data []float32) {
	for i := range t.Rows {
		for _, column := range columns {
			data = append(data, t.Row(i)[column])
		}
	}
	return data
}
