package paper

import (
	"context"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"tensaku/model/nn"
	"tensaku/trainer/graph"
)

// The paper's schedule.
const (
	batchSize = 64
	patience  = 10
)

// fitting trains one network at a constant rate, as the paper does, and not by recipe.Run's schedule.
type fitting[T any] struct {
	name       string
	store      *nn.Store
	train, dev []T
	// loss returns a mean over a batch.
	loss func(ops nn.Ops, batch []T) *nn.Tensor
}

// run stops early, or when the time is up, and leaves the weights of the epoch with the lowest dev loss.
func (f fitting[T]) run(ctx context.Context, o Options, seed uint64, allowed time.Duration) error {
	deadline, random := time.Now().Add(allowed), rand.New(rand.NewPCG(seed, 2))
	tape := graph.NewTape(f.store.Parameters, o.Threads, seed)
	solver := graph.NewAdamW(f.store.Parameters, func(string) float32 { return o.Rate })
	solver.Decay, solver.Threads = 0, o.Threads
	train, best := slices.Clone(f.train), make([][]float32, len(f.store.Parameters))
	bestLoss, bestEpoch, epoch := math.Inf(1), 0, 0
	for epoch == 0 || epoch < o.Epochs && epoch-bestEpoch < patience && time.Now().Before(deadline) {
		epoch++
		random.Shuffle(len(train), func(i, j int) { train[i], train[j] = train[j], train[i] })
		for batch := range slices.Chunk(train, batchSize) {
			_, gradients, err := tape.Gradients(func(ops nn.Ops) *nn.Tensor { return f.loss(ops, batch) })
			if err == nil {
				err = solver.Step(gradients, 1)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", f.name, err)
			}
			if ctx.Err() != nil {
				return ctx.Err()
			}
			if time.Now().After(deadline) {
				break
			}
		}
		if loss := f.devLoss(); loss < bestLoss {
			bestLoss, bestEpoch = loss, epoch
			for i, p := range f.store.Parameters {
				best[i] = append(best[i][:0], p.Data...)
			}
		}
	}
	for i, p := range f.store.Parameters {
		copy(p.Data, best[i])
	}
	report(o.Progress, "%s: dev loss %.4f at epoch %d of %d", f.name, bestLoss, bestEpoch, epoch)
	return nil
}

func (f fitting[T]) devLoss() float64 {
	var ops nn.Eager
	sum := 0.0
	for batch := range slices.Chunk(f.dev, batchSize) {
		ops.Reset()
		sum += float64(f.loss(&ops, batch).Data[0]) * float64(len(batch))
	}
	return sum / float64(len(f.dev))
}

func report(w io.Writer, format string, args ...any) {
	if w != nil {
		_, _ = fmt.Fprintf(w, format+"\n", args...)
	}
}
