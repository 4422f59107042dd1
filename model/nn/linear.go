package nn

import (
	"sync"

	"tensaku/model/kernel"
)

// Linear is an affine layer, in float or int8.
type Linear struct {
	In, Out   int
	Weight    *Tensor // [In, Out]; nil if Quantized is set
	Bias      *Tensor // [1, Out]
	Quantized *kernel.Quantized
	// Peaks, if not nil, collects each input column's largest magnitude, which quantising uses to smooth outliers.
	Peaks []float32
	// Watch, if not nil, sees the rows that the weights' gradient is summed over: inputs, and their outputs' gradients.
	Watch func(x, gradient *Tensor)

	packed func() *kernel.Panels // set when the weights never change
}

// Apply returns x·Weight + Bias.
func (l *Linear) Apply(ops Ops, x *Tensor) *Tensor {
	if l.Quantized != nil {
		return ops.Apply(linear{l}, x)
	}
	return ops.Apply(linear{l}, x, l.Weight, l.Bias)
}

// Multiply sets out to x·Weight + start, for operations that fuse the layer into more work.
func (l *Linear) Multiply(c *Context, out, x, start kernel.Matrix) {
	if l.Peaks != nil {
		kernel.RaisePeaks(l.Peaks, x)
	}
	switch {
	case l.Quantized != nil:
		c.MulQuantized(out, x, l.Quantized, start)
	case l.packed != nil:
		c.MulPacked(out, x, l.packed(), start)
	default:
		c.Mul(out, x, l.Weight.Matrix(), start, c.Precision)
	}
}

func (l *Linear) freeze() {
	l.packed = sync.OnceValue(func() *kernel.Panels {
		panels := new(kernel.Panels)
		panels.Pack(l.Weight.Matrix(), kernel.Float32)
		return panels
	})
}

type linear struct{ *Linear }

func (l linear) Shape(in []*Tensor) (rows, cols int) { return in[0].Rows, l.Out }

func (l linear) Forward(c *Context, out *Tensor, in []*Tensor) {
	l.Multiply(c, out.Matrix(), in[0].Matrix(), kernel.Repeat(l.Bias.Data))
}

func (l linear) Backward(c *Context, _, dOut *Tensor, in, dIn []*Tensor) {
	if c.Thinning > 0 {
		l.thinnedBackward(c, dOut, in[0], dIn)
	} else {
		l.exactBackward(c, dOut, in[0], dIn)
	}
}

func (l linear) exactBackward(c *Context, dOut, x *Tensor, dIn []*Tensor) {
	if dIn[0] != nil {
		c.Mul(dIn[0].Matrix(), dOut.Matrix(), l.Weight.Matrix().T(), kernel.Matrix{}, c.Precision)
	}
	if dIn[1] != nil {
		if l.Watch != nil {
			l.Watch(x, dOut)
		}
		c.Mul(dIn[1].Matrix(), x.Matrix().T(), dOut.Matrix(), kernel.Matrix{}, c.Precision)
	}
	if dIn[2] != nil {
		SumRows(dIn[2].Data, dOut)
	}
}

// SumRows sets dst to the sum of t's rows.
func SumRows(dst []float32, t *Tensor) {
	clear(dst)
	for i := range t.Rows {
		kernel.Add(dst, dst, t.Row(i))
	}
}
