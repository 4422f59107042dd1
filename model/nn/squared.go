package nn

import "tensaku/model/kernel"

// SquaredError returns weight times the sum of (x − want)², as a 1×1 tensor. want is a constant.
func SquaredError(ops Ops, x *Tensor, want []float32, weight float32) *Tensor {
	return ops.Apply(squaredError{want, weight}, x)
}

type squaredError struct {
	want   []float32
	weight float32
}

func (squaredError) Shape([]*Tensor) (rows, cols int) { return 1, 1 }

func (e squaredError) Forward(c *Context, out *Tensor, in []*Tensor) {
	difference := c.Floats(len(e.want))
	kernel.Combine(difference, in[0].Data, 1, e.want, -1)
	out.Data[0] = e.weight * kernel.Dot(difference, difference)
}

func (e squaredError) Backward(_ *Context, _, dOut *Tensor, in, dIn []*Tensor) {
	factor := 2 * e.weight * dOut.Data[0]
	kernel.Combine(dIn[0].Data, in[0].Data, factor, e.want, -factor)
}
