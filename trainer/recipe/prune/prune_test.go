package prune

import (
	"math"
	"slices"
	"testing"

	"tensaku/model/nn"
	"tensaku/trainer/graph"
)

// An input that is a sum of others, and one that is constant, can go without changing the output.
func TestRedundantInputsGoAndTheOutputStays(t *testing.T) {
	store := nn.Trainable(nil, 1)
	x, layer := store.Tensor("x", 400, 6, 0, 1), store.Linear("layer", 6, 3, 1)
	targets := make([]int, x.Rows)
	for i := range x.Rows {
		row := x.Row(i)
		row[1], row[4], targets[i] = row[0]+row[2], 1, i%3
	}
	meter := Watch(layer)
	if _, _, err := graph.NewTape(store.Parameters, 1, 1).Gradients(func(ops nn.Ops) *nn.Tensor {
		return nn.CrossEntropy(ops, layer.Apply(ops, x), targets, 1)
	}); err != nil {
		t.Fatal(err)
	}
	pruned, err := meter.Layer()
	if err != nil {
		t.Fatal(err)
	}
	redundant := pruned.Cost(1)
	pruned.Remove(2)
	if !slices.Contains(pruned.Kept, 3) || !slices.Contains(pruned.Kept, 5) || slices.Contains(pruned.Kept, 4) || pruned.Cost(1) < 2*redundant {
		t.Fatalf("kept %v; the next costs %v, and the first cost %v", pruned.Kept, pruned.Cost(1), redundant)
	}
	weights, bias := pruned.Refitted()
	want := layer.Apply(new(nn.Eager), x)
	for i := range x.Rows {
		for out, got := range bias {
			for k, input := range pruned.Kept {
				got += x.Row(i)[input] * weights[k*len(bias)+out]
			}
			if math.Abs(float64(got-want.Row(i)[out])) > 0.1 {
				t.Fatalf("row %d gives %v, want %v", i, got, want.Row(i)[out])
			}
		}
	}
}
