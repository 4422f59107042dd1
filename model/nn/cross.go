package nn

import (
	"math"

	"tensaku/model/kernel"
)

// Rows is a range of a tensor's rows.
type Rows struct{ First, Count int }

// CrossAttention lets each query attend to its own range of memory, which is [tokens, 2·width]: keys, then values.
func CrossAttention(ops Ops, queries, memory *Tensor, ranges []Rows, heads int) *Tensor {
	return ops.Apply(&crossAttention{ranges: ranges, heads: heads}, queries, memory)
}

// crossAttention works by dot products, not matrix products: a sentence has too few tokens to repay packing them.
type crossAttention struct {
	sameShape
	ranges  []Rows
	heads   int
	weights []float32 // of every query and head in turn
}

// glance is one head of one query.
type glance struct {
	query, col, cols int
	Rows
	weights []float32
}

func (g *glance) of(t *Tensor) []float32         { return t.Row(g.query)[g.col:][:g.cols] }
func (g *glance) key(t *Tensor, j int) []float32 { return t.Data[(g.First+j)*t.Cols+g.col:][:g.cols] }
func (g *glance) value(t *Tensor, j int) []float32 {
	return t.Data[(g.First+j)*t.Cols+t.Cols/2+g.col:][:g.cols]
}

func (a *crossAttention) each(width int, do func(g *glance, scale float32)) {
	g, weights := glance{cols: width / a.heads}, a.weights
	scale := float32(1 / math.Sqrt(float64(g.cols)))
	for g.query, g.Rows = range a.ranges {
		for g.col = 0; g.col < width; g.col += g.cols {
			g.weights, weights = weights[:g.Count], weights[g.Count:]
			do(&g, scale)
		}
	}
}

// addScaled adds factor·x to dst.
func addScaled(dst, x []float32, factor float32) { kernel.Combine(dst, x, factor, dst, 1) }

func (a *crossAttention) Forward(c *Context, out *Tensor, in []*Tensor) {
	total := 0
	for _, r := range a.ranges {
		total += r.Count * a.heads
	}
	a.weights = c.Floats(total)
	clear(out.Data)
	a.each(out.Cols, func(g *glance, scale float32) {
		query, result := g.of(in[0]), g.of(out)
		for j := range g.weights {
			g.weights[j] = scale * kernel.Dot(query, g.key(in[1], j))
		}
		kernel.Softmax(g.weights, g.weights)
		for j, weight := range g.weights {
			addScaled(result, g.value(in[1], j), weight)
		}
	})
}

func (a *crossAttention) Backward(_ *Context, out, dOut *Tensor, in, dIn []*Tensor) {
	clear(dIn[0].Data)
	clear(dIn[1].Data)
	a.each(out.Cols, func(g *glance, scale float32) {
		query, dQuery, dResult := g.of(in[0]), g.of(dIn[0]), g.of(dOut)
		mean := kernel.Dot(dResult, g.of(out))
		for j, weight := range g.weights {
			dScore := scale * weight * (kernel.Dot(dResult, g.value(in[1], j)) - mean)
			addScaled(g.value(dIn[1], j), dResult, weight)
			addScaled(g.key(dIn[1], j), query, dScore)
			addScaled(dQuery, g.key(in[1], j), dScore)
		}
	})
}
