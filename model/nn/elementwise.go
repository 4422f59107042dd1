package nn

import "tensaku/model/kernel"

// sameShape is the Shape of an operation whose result is shaped like its first input.
type sameShape struct{}

func (sameShape) Shape(in []*Tensor) (rows, cols int) { return in[0].Rows, in[0].Cols }

// GELU applies the Gaussian error linear unit.
func GELU(ops Ops, x *Tensor) *Tensor { return ops.Apply(gelu{}, x) }

type gelu struct{ sameShape }

func (gelu) Forward(_ *Context, out *Tensor, in []*Tensor) { kernel.GELU(out.Data, in[0].Data) }

func (gelu) Backward(_ *Context, _, dOut *Tensor, in, dIn []*Tensor) {
	kernel.GELUGradient(dIn[0].Data, in[0].Data, dOut.Data)
}

// Tanh applies the hyperbolic tangent.
func Tanh(ops Ops, x *Tensor) *Tensor { return ops.Apply(tanh{}, x) }

type tanh struct{ sameShape }

func (tanh) Forward(_ *Context, out *Tensor, in []*Tensor) { kernel.Tanh(out.Data, in[0].Data) }

func (tanh) Backward(_ *Context, out, dOut *Tensor, _, dIn []*Tensor) {
	d := dIn[0].Data
	kernel.Multiply(d, out.Data, out.Data)
	kernel.Affine(d, d, -1, 1)
	kernel.Multiply(d, d, dOut.Data)
}

// Add sums tensors of one shape.
func Add(ops Ops, terms ...*Tensor) *Tensor { return ops.Apply(sum{}, terms...) }

type sum struct{ sameShape }

func (sum) Forward(_ *Context, out *Tensor, in []*Tensor) {
	copy(out.Data, in[0].Data)
	for _, term := range in[1:] {
		kernel.Add(out.Data, out.Data, term.Data)
	}
}

func (sum) Backward(_ *Context, _, dOut *Tensor, _, dIn []*Tensor) {
	for _, d := range dIn {
		if d != nil {
			copy(d.Data, dOut.Data)
		}
	}
}

// Dropout zeroes a share of x in training, and scales up the rest.
func Dropout(ops Ops, x *Tensor, rate float32) *Tensor {
	if _, inference := ops.(*Eager); inference || rate == 0 {
		return x
	}
	return ops.Apply(&dropout{rate: rate}, x)
}

type dropout struct {
	sameShape
	rate float32
	mask []float32
}

func (d *dropout) Forward(c *Context, out *Tensor, in []*Tensor) {
	d.mask = c.Floats(len(out.Data))
	limit := uint64(d.rate * 256)
	factors := [2]float32{256 / float32(256-limit), 0}
	var bits uint64
	for i := range d.mask {
		if i%8 == 0 {
			bits = c.Random.Uint64()
		}
		d.mask[i], bits = factors[(bits&255-limit)>>63], bits>>8
	}
	kernel.Multiply(out.Data, in[0].Data, d.mask)
}

func (d *dropout) Backward(_ *Context, _, dOut *Tensor, _, dIn []*Tensor) {
	kernel.Multiply(dIn[0].Data, dOut.Data, d.mask)
}
