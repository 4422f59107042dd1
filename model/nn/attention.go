package nn

import (
	"math"

	"tensaku/model/kernel"
)

// SelfAttention attends within each sequence. qkv is [tokens, 3·width]: queries, keys and values,
// for sequences of the given lengths, one after another with no padding.
func SelfAttention(ops Ops, qkv *Tensor, lengths []int, heads int) *Tensor {
	return ops.Apply(selfAttention{lengths, heads}, qkv)
}

type selfAttention struct {
	lengths []int
	heads   int
}

// head is one head's place in one sequence.
type head struct{ row, rows, col, cols, width int }

// in views the head's part of an output (0), or of queries (0), keys (1) or values (2).
func (h head) in(t *Tensor, third int) kernel.Matrix {
	return t.Matrix().Part(h.row, third*h.width+h.col, h.rows, h.cols)
}

func (h head) scale() float32 { return float32(1 / math.Sqrt(float64(h.cols))) }

// weigh fills weights, [queries, keys]. Backward computes them again, which costs less than keeping them.
func (h head) weigh(c *Context, weights kernel.Matrix, qkv *Tensor) {
	c.Mul(weights, h.in(qkv, 0), h.in(qkv, 1).T(), kernel.Matrix{}, kernel.Float32)
	kernel.Affine(weights.Data, weights.Data, h.scale(), 0)
	for i := range weights.Rows {
		kernel.Softmax(weights.Row(i), weights.Row(i))
	}
}

// eachHead lends every head two square matrices.
func (a selfAttention) eachHead(c *Context, width int, do func(h head, first, second kernel.Matrix)) {
	before, row := c.free, 0
	for _, n := range a.lengths {
		first, second := c.Input(n, n).Matrix(), c.Input(n, n).Matrix()
		for col := 0; col < width; col += width / a.heads {
			do(head{row, n, col, width / a.heads, width}, first, second)
		}
		c.free, row = before, row+n
	}
}

func (selfAttention) Shape(in []*Tensor) (rows, cols int) { return in[0].Rows, in[0].Cols / 3 }

func (a selfAttention) Forward(c *Context, out *Tensor, in []*Tensor) {
	a.eachHead(c, out.Cols, func(h head, weights, _ kernel.Matrix) {
		h.weigh(c, weights, in[0])
		c.Mul(h.in(out, 0), weights, h.in(in[0], 2), kernel.Matrix{}, kernel.Float32)
	})
}

func (a selfAttention) Backward(c *Context, out, dOut *Tensor, in, dIn []*Tensor) {
	qkv, d := in[0], dIn[0]
	mul := func(product, x, y kernel.Matrix) { c.Mul(product, x, y, kernel.Matrix{}, kernel.Float32) }
	a.eachHead(c, out.Cols, func(h head, weights, dScores kernel.Matrix) {
		h.weigh(c, weights, qkv)
		mul(h.in(d, 2), weights.T(), h.in(dOut, 0))
		mul(dScores, h.in(dOut, 0), h.in(qkv, 2).T())
		for i := range weights.Rows {
			row := dScores.Row(i)
			kernel.Affine(row, row, h.scale(), -h.scale()*kernel.Dot(row, weights.Row(i)))
		}
		kernel.Multiply(dScores.Data, dScores.Data, weights.Data)
		mul(h.in(d, 0), dScores, h.in(qkv, 1))
		mul(h.in(d, 1), dScores.T(), h.in(qkv, 0))
	})
}
