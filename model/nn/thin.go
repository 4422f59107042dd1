package nn

import (
	"math"

	"tensaku/model/kernel"
)

// inputThinning is the share of Context.Thinning for an input's gradient, whose noise passes on to every layer below.
const inputThinning = 0.25

// sample is some rows of a gradient, each divided by its chance of being drawn, so that sums over rows stay unbiased.
type sample struct {
	rows     gather
	gradient *Tensor
}

// thinnedBackward estimates Linear's gradients from samples of the rows.
// Most words of a batch are easy, so most rows can go for little added variance (Wang et al. 2024).
func (l linear) thinnedBackward(c *Context, dOut, x *Tensor, dIn []*Tensor) {
	norms := c.Floats(dOut.Rows)
	for i := range norms {
		norms[i] = float32(math.Sqrt(float64(kernel.Dot(dOut.Row(i), dOut.Row(i)))))
	}
	sure, before := c.Thinning*kernel.Sum(norms)/float32(len(norms)), c.free
	if dIn[0] != nil {
		s := c.draw(dOut, norms, inputThinning*sure)
		dX := c.Input(len(s.rows), l.In)
		l.exactBackward(c, s.gradient, nil, []*Tensor{dX, nil, nil})
		s.rows.Backward(c, nil, dX, nil, dIn)
		c.free = before
	}
	s := c.draw(dOut, norms, sure)
	drawn := c.Input(len(s.rows), l.In)
	s.rows.Forward(c, drawn, []*Tensor{x})
	l.exactBackward(c, s.gradient, drawn, []*Tensor{nil, dIn[1], dIn[2]})
	c.free = before
}

// draw takes each row with a chance of norm/sure, and at least one row. A norm that is not a number is taken, for the solver to report.
func (c *Context) draw(gradient *Tensor, norms []float32, sure float32) sample {
	s := sample{gradient: c.Input(gradient.Rows, gradient.Cols)}
	largest := kernel.Largest(norms)
	for i, norm := range norms {
		scale := float32(1)
		if norm < sure && norm < largest {
			if norm <= sure*c.Random.Float32() {
				continue
			}
			scale = sure / norm
		}
		kernel.Affine(s.gradient.Row(len(s.rows)), gradient.Row(i), scale, 0)
		s.rows = append(s.rows, i)
	}
	s.gradient.Rows = len(s.rows)
	return s
}
