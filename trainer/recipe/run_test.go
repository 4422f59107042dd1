package recipe

import (
	"context"
	"errors"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tensaku/model/nn"
	"tensaku/trainer/graph"
)

// train runs 20 steps of a toy, calling hook before each.
func train(ctx context.Context, checkpoint string, hook func(step int, weights []float32)) (weights []float32, progress string, err error) {
	store := nn.Trainable(nil, 1)
	logits := store.Tensor("logits", 1, 4, 0, 1)
	var lines strings.Builder
	run := Run{
		Store: store, Solver: graph.NewAdamW(store.Parameters, func(string) float32 { return 0.1 }),
		Steps: 20, Warmup: 2, Checkpoint: checkpoint, Progress: &lines, Units: "words",
	}
	err = run.Train(ctx, func(step Step) Batch {
		hook(step.Number, logits.Data)
		target := []int{step.Random.IntN(4)}
		return Batch{1, func(ops nn.Ops) *nn.Tensor { return nn.CrossEntropy(ops, logits, target, 1) }}
	})
	return logits.Data, lines.String(), err
}

func TestAnInterruptedRunEndsAsAWholeOneDoes(t *testing.T) {
	whole, progress, err := train(t.Context(), "", func(int, []float32) {})
	if err != nil || !strings.Contains(progress, "step 20  20 words") || !strings.Contains(progress, "left") {
		t.Fatalf("got %q, %v", progress, err)
	}
	checkpoint := filepath.Join(t.TempDir(), "work", "toy.checkpoint")
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	if _, _, err := train(ctx, checkpoint, func(step int, _ []float32) {
		if step == 7 {
			interrupt()
		}
	}); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	// A run that blows up says so, and leaves the checkpoint alone.
	if _, _, err := train(t.Context(), checkpoint, func(_ int, weights []float32) { weights[0] = float32(math.NaN()) }); !errors.Is(err, graph.ErrNotFinite) {
		t.Fatalf("got %v", err)
	}
	steps := 0
	resumed, _, err := train(t.Context(), checkpoint, func(int, []float32) { steps++ })
	if err != nil || steps != 12 || !slices.Equal(resumed, whole) {
		t.Fatalf("%d more steps gave %v, want %v (%v)", steps, resumed, whole, err)
	}
}
