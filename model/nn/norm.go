package nn

import (
	"math"

	"tensaku/model/kernel"
)

// Norm is layer normalisation.
type Norm struct {
	Gain, Bias *Tensor // [1, width]
}

// Apply normalises each row of the sum of its terms, which are one or two.
func (n *Norm) Apply(ops Ops, terms ...*Tensor) *Tensor {
	return ops.Apply(norm{}, append([]*Tensor{n.Gain, n.Bias}, terms...)...)
}

type norm struct{}

const normEpsilon = 1e-5

func (norm) Shape(in []*Tensor) (rows, cols int) { return in[2].Rows, in[2].Cols }

// standardize gives row i of the terms' sum mean 0 and variance 1, and returns the factor that it used.
func standardize(dst []float32, terms []*Tensor, i int) float32 {
	row, width := terms[0].Row(i), float32(len(dst))
	if len(terms) > 1 {
		kernel.Add(dst, row, terms[1].Row(i))
		row = dst
	}
	mean := kernel.Sum(row) / width
	factor := float32(1 / math.Sqrt(float64(kernel.Spread(row, mean)/width+normEpsilon)))
	kernel.Affine(dst, row, factor, -mean*factor)
	return factor
}

func (norm) Forward(_ *Context, out *Tensor, in []*Tensor) {
	for i := range out.Rows {
		standardize(out.Row(i), in[2:], i)
		kernel.MultiplyAdd(out.Row(i), in[0].Data, in[1].Data)
	}
}

func (norm) Backward(c *Context, _, dOut *Tensor, in, dIn []*Tensor) {
	standard, dGain, width := c.Floats(dOut.Cols), c.Floats(dOut.Cols), float32(dOut.Cols)
	clear(dGain)
	if dIn[1] != nil {
		SumRows(dIn[1].Data, dOut)
	}
	for i := range dOut.Rows {
		d, factor := dOut.Row(i), standardize(standard, in[2:], i)
		kernel.AddProduct(dGain, d, standard)
		kernel.Multiply(d, d, in[0].Data)
		mean := kernel.Sum(d) / width
		kernel.Combine(d, d, 1, standard, -kernel.Dot(d, standard)/width)
		for _, dTerm := range dIn[2:] {
			if dTerm != nil {
				kernel.Affine(dTerm.Row(i), d, factor, -mean*factor)
			}
		}
	}
	if dIn[0] != nil {
		copy(dIn[0].Data, dGain)
	}
}
