// Package recipe runs training against the clock. Its subpackages are the recipes of the project's models.
package recipe

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"tensaku/model/bundle"
	"tensaku/model/kernel"
	"tensaku/model/nn"
	"tensaku/trainer/graph"
)

// Run is one training run. Its learning rate falls to zero as its minutes run out, so that it always ends annealed.
type Run struct {
	Store  *nn.Store
	Solver *graph.AdamW
	// Minutes is the run's whole length, time before a resumption included. Steps, if not 0, ends it by count instead.
	Minutes float64
	Steps   int
	Warmup  int // steps
	Threads int
	// Int8 rounds large products to int8, which is faster, and readies the network for being quantised.
	Int8 bool
	// Thinning is that of nn.Context.
	Thinning float32
	Seed     uint64
	// Checkpoint, if not empty, is a file that is saved every few minutes and on interruption, and resumed from.
	Checkpoint string
	// Saved, if not nil, is called after each checkpoint.
	Saved func(done float64) error
	// Progress, if not nil, gets a line now and then, with speed in Units a second.
	Progress io.Writer
	Units    string
}

// Step tells a recipe where the run stands.
type Step struct {
	Number int
	Done   float64    // from 0 to 1
	Random *rand.Rand // depends on the seed and Number alone
}

// Batch is one step's work.
type Batch struct {
	Size int // in the run's Units
	Loss func(ops nn.Ops) *nn.Tensor
}

// state is what a checkpoint holds beside the weights and the solver.
type state struct {
	Steps   int     `json:"steps"`
	Units   int     `json:"units"`
	Seconds float64 `json:"seconds"`
}

const checkpointEvery = 4 * time.Minute

// Train descends on next's batches until the run is done. If ctx ends first, it saves a checkpoint and returns ctx's error.
func (r *Run) Train(ctx context.Context, next func(Step) Batch) error {
	at, err := r.resume()
	if err != nil {
		return err
	}
	r.Solver.Threads = r.Threads
	tape := graph.NewTape(r.Store.Parameters, r.Threads, r.Seed+uint64(at.Steps))
	tape.Thinning = r.Thinning
	if r.Int8 {
		tape.Precision = kernel.Int8
	}
	meter, last, saved := newMeter(r.Progress, r.Units), time.Now(), time.Now()
	for r.done(at) < 1 && ctx.Err() == nil {
		batch := next(Step{at.Steps, r.done(at), rand.New(rand.NewPCG(r.Seed, uint64(at.Steps)))})
		loss, gradients, err := tape.Gradients(batch.Loss)
		if err == nil {
			err = r.Solver.Step(gradients, float32(min(1, float64(at.Steps+1)/float64(r.Warmup+1))*(1-r.done(at))))
		}
		if err != nil {
			return fmt.Errorf("step %d: %w", at.Steps+1, err)
		}
		now := time.Now()
		at, last = state{at.Steps + 1, at.Units + batch.Size, at.Seconds + now.Sub(last).Seconds()}, now
		meter.add(at, r.done(at), batch.Size, loss)
		if now.Sub(saved) >= checkpointEvery {
			if err := r.save(at); err != nil {
				return err
			}
			saved = now
		}
	}
	if err := r.save(at); err != nil {
		return err
	}
	return ctx.Err()
}

func (r *Run) done(at state) float64 {
	switch {
	case r.Steps > 0:
		return min(1, float64(at.Steps)/float64(r.Steps))
	case r.Minutes > 0:
		return min(1, at.Seconds/60/r.Minutes)
	}
	return 1
}

func (r *Run) save(at state) error {
	if r.Checkpoint == "" {
		return nil
	}
	out := bundle.New(bundle.Card{Kind: "checkpoint", Seed: r.Seed})
	r.Store.Save(out, nil)
	r.Solver.Save(out)
	if err := errors.Join(out.PutJSON("run", at), os.MkdirAll(filepath.Dir(r.Checkpoint), 0o755)); err != nil {
		return err
	}
	if err := out.Save(r.Checkpoint); err != nil || r.Saved == nil {
		return err
	}
	return r.Saved(r.done(at))
}

func (r *Run) resume() (at state, err error) {
	if r.Checkpoint == "" {
		return at, nil
	}
	checkpoint, err := bundle.Open(r.Checkpoint)
	if errors.Is(err, fs.ErrNotExist) {
		return at, nil
	} else if err != nil {
		return at, err
	}
	err = errors.Join(checkpoint.JSON("run", &at), r.Solver.Restore(checkpoint))
	for _, p := range r.Store.Parameters {
		if err == nil {
			err = graph.Restore(p.Data, checkpoint, p.Name)
		}
	}
	if err != nil {
		return at, fmt.Errorf("%s: %w", r.Checkpoint, err)
	}
	return at, nil
}
