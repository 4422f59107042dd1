package nn

import "tensaku/model/kernel"

// Point scores each row's neighbours within its sequence: column reach+d of row i is queries[i]·keys[i+d].
// A place outside the sequence gets a score that softmax turns into nothing.
func Point(ops Ops, queries, keys *Tensor, lengths []int, reach int) *Tensor {
	return ops.Apply(pointer{lengths, reach}, queries, keys)
}

type pointer struct {
	lengths []int
	reach   int
}

const impossible = -1e4

func (p pointer) Shape(in []*Tensor) (rows, cols int) { return in[0].Rows, 2*p.reach + 1 }

func (p pointer) eachPair(do func(i, j, col int)) {
	start := 0
	for _, n := range p.lengths {
		for i := start; i < start+n; i++ {
			for j := max(start, i-p.reach); j < min(start+n, i+p.reach+1); j++ {
				do(i, j, p.reach+j-i)
			}
		}
		start += n
	}
}

func (p pointer) Forward(_ *Context, out *Tensor, in []*Tensor) {
	for i := range out.Data {
		out.Data[i] = impossible
	}
	p.eachPair(func(i, j, col int) { out.Row(i)[col] = kernel.Dot(in[0].Row(i), in[1].Row(j)) })
}

func (p pointer) Backward(_ *Context, _, dOut *Tensor, in, dIn []*Tensor) {
	clear(dIn[0].Data)
	clear(dIn[1].Data)
	p.eachPair(func(i, j, col int) {
		d := dOut.Row(i)[col]
		kernel.Combine(dIn[0].Row(i), dIn[0].Row(i), 1, in[1].Row(j), d)
		kernel.Combine(dIn[1].Row(j), dIn[1].Row(j), 1, in[0].Row(i), d)
	})
}
