package nn

import "tensaku/model/kernel"

// Gather returns the given rows of x. A negative index gives zeros.
func Gather(ops Ops, x *Tensor, rows []int) *Tensor { return ops.Apply(gather(rows), x) }

type gather []int

func (g gather) Shape(in []*Tensor) (rows, cols int) { return len(g), in[0].Cols }

func (g gather) Forward(_ *Context, out *Tensor, in []*Tensor) {
	for i, row := range g {
		if row < 0 {
			clear(out.Row(i))
		} else {
			copy(out.Row(i), in[0].Row(row))
		}
	}
}

func (g gather) Backward(_ *Context, _, dOut *Tensor, _, dIn []*Tensor) {
	clear(dIn[0].Data)
	for i, row := range g {
		if row >= 0 {
			kernel.Add(dIn[0].Row(row), dIn[0].Row(row), dOut.Row(i))
		}
	}
}

// Concat puts tensors of equal height side by side.
func Concat(ops Ops, parts ...*Tensor) *Tensor { return ops.Apply(concat{}, parts...) }

type concat struct{}

func (concat) Shape(in []*Tensor) (rows, cols int) {
	for _, part := range in {
		cols += part.Cols
	}
	return in[0].Rows, cols
}

func (concat) Forward(_ *Context, out *Tensor, in []*Tensor) {
	col := 0
	for _, part := range in {
		kernel.Copy(out.Matrix().Part(0, col, out.Rows, part.Cols), part.Matrix())
		col += part.Cols
	}
}

func (concat) Backward(_ *Context, _, dOut *Tensor, in, dIn []*Tensor) {
	col := 0
	for i, part := range in {
		if dIn[i] != nil {
			kernel.Copy(dIn[i].Matrix(), dOut.Matrix().Part(0, col, dOut.Rows, part.Cols))
		}
		col += part.Cols
	}
}

// Columns returns count columns of x, from first on.
func Columns(ops Ops, x *Tensor, first, count int) *Tensor {
	return ops.Apply(columns{first, count}, x)
}

type columns struct{ first, count int }

func (c columns) Shape(in []*Tensor) (rows, cols int) { return in[0].Rows, c.count }

func (c columns) Forward(_ *Context, out *Tensor, in []*Tensor) {
	kernel.Copy(out.Matrix(), in[0].Matrix().Part(0, c.first, out.Rows, c.count))
}

func (c columns) Backward(_ *Context, _, dOut *Tensor, _, dIn []*Tensor) {
	clear(dIn[0].Data)
	kernel.Copy(dIn[0].Matrix().Part(0, c.first, dOut.Rows, c.count), dOut.Matrix())
}
