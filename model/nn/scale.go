package nn

import "tensaku/model/kernel"

// Scale multiplies x by a constant.
func Scale(ops Ops, x *Tensor, factor float32) *Tensor { return ops.Apply(scaling{factor: factor}, x) }

type scaling struct {
	sameShape
	factor float32
}

func (s scaling) Forward(_ *Context, out *Tensor, in []*Tensor) {
	kernel.Affine(out.Data, in[0].Data, s.factor, 0)
}

func (s scaling) Backward(_ *Context, _, dOut *Tensor, _, dIn []*Tensor) {
	kernel.Affine(dIn[0].Data, dOut.Data, s.factor, 0)
}
