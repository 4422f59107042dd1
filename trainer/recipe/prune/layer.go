package prune

import (
	"math"
	"slices"

	"tensaku/model/kernel"
	"tensaku/model/nn"
)

// Layer is a linear layer that is losing inputs.
type Layer struct {
	// Kept lists the inputs that are left, in order.
	Kept []int

	weights, inverse *nn.Tensor // each has a last row for the bias
	importance       []float32  // of each output
	costs            []float32  // of removing each of Kept
}

func (l *Layer) price() {
	l.costs = l.costs[:0]
	weighed := make([]float32, l.weights.Cols)
	for _, input := range l.Kept {
		kernel.Multiply(weighed, l.weights.Row(input), l.importance)
		l.costs = append(l.costs, kernel.Dot(weighed, l.weights.Row(input))/l.inverse.Row(input)[input])
	}
}

// Cost estimates how much the loss would rise if n more inputs went. It is infinite if none would be left.
func (l *Layer) Cost(n int) float32 {
	if n >= len(l.Kept) {
		return float32(math.Inf(1))
	}
	return kernel.Sum(slices.Sorted(slices.Values(l.costs))[:n])
}

// Remove takes out the cheapest input n times.
func (l *Layer) Remove(n int) {
	for range n {
		at := slices.Index(l.costs, slices.Min(l.costs))
		gone := l.Kept[at]
		l.Kept = slices.Delete(l.Kept, at, at+1)
		for _, input := range append(slices.Clip(l.Kept), l.weights.Rows-1) {
			share := l.inverse.Row(gone)[input] / l.inverse.Row(gone)[gone]
			kernel.Combine(l.weights.Row(input), l.weights.Row(input), 1, l.weights.Row(gone), -share)
			kernel.Combine(l.inverse.Row(input), l.inverse.Row(input), 1, l.inverse.Row(gone), -share)
		}
		l.price()
	}
}

// Refitted returns the weights of the inputs that are left, and the bias.
func (l *Layer) Refitted() (weights, bias []float32) {
	return nn.Gather(new(nn.Eager), l.weights, l.Kept).Data, l.weights.Row(l.weights.Rows - 1)
}
