package graph

import (
	"encoding/binary"
	"fmt"
	"hash"
	"hash/fnv"
	"sync/atomic"

	"github.com/chewxy/hm"
	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"tensaku/model/nn"
)

// fused is a gorgonia.Op from matrices to a matrix. Its inputs only order the run: the data is in nn.Tensors.
type fused struct {
	id         uint64 // gorgonia merges ops whose hashes are equal
	arity      int
	rows, cols int
	run        func(in []gorgonia.Value) *nn.Tensor
}

var lastID atomic.Uint64

func newFused(arity int, like *nn.Tensor, run func(in []gorgonia.Value) *nn.Tensor) *fused {
	return &fused{lastID.Add(1), arity, like.Rows, like.Cols, run}
}

func (f *fused) Arity() int           { return f.arity }
func (f *fused) ReturnsPtr() bool     { return false }
func (f *fused) CallsExtern() bool    { return false }
func (f *fused) OverwritesInput() int { return -1 }
func (f *fused) String() string       { return fmt.Sprint("fused", f.id) }

func (f *fused) Type() hm.Type {
	types := make([]hm.Type, f.arity+1)
	for i := range types {
		types[i] = gorgonia.TensorType{Dims: 2, Of: tensor.Float32}
	}
	return hm.NewFnType(types...)
}

func (f *fused) InferShape(...gorgonia.DimSizer) (tensor.Shape, error) {
	return tensor.Shape{f.rows, f.cols}, nil
}

func (f *fused) Do(in ...gorgonia.Value) (gorgonia.Value, error) { return valueOf(f.run(in)), nil }

func (f *fused) WriteHash(h hash.Hash) { h.Write(binary.LittleEndian.AppendUint64(nil, f.id)) }

func (f *fused) Hashcode() uint32 {
	h := fnv.New32a()
	f.WriteHash(h)
	return h.Sum32()
}

// forward is an nn.Op as a differentiable gorgonia op.
type forward struct {
	*fused
	tape *Tape
	op   nn.Op
	out  *nn.Tensor
	in   []*nn.Tensor
}

func newForward(t *Tape, op nn.Op, out *nn.Tensor, in []*nn.Tensor) *forward {
	run := func([]gorgonia.Value) *nn.Tensor {
		out.Data = t.Floats(out.Rows * out.Cols)
		op.Forward(&t.Context, out, in)
		return out
	}
	return &forward{newFused(len(in), out, run), t, op, out, in}
}

func (f *forward) DiffWRT(int) []bool {
	wanted := make([]bool, len(f.in))
	for i, input := range f.in {
		wanted[i] = f.tape.learning[input]
	}
	return wanted
}

// SymDiff makes one node that computes every gradient, and one for each input that picks its own.
func (f *forward) SymDiff(_ gorgonia.Nodes, output, gradient *gorgonia.Node) (gorgonia.Nodes, error) {
	dIn, wanted := make([]*nn.Tensor, len(f.in)), f.DiffWRT(0)
	backward, err := gorgonia.ApplyOp(newFused(2, f.out, func(in []gorgonia.Value) *nn.Tensor {
		for i, input := range f.in {
			if wanted[i] {
				dIn[i] = f.tape.Input(input.Rows, input.Cols)
			}
		}
		dOut := &nn.Tensor{Rows: f.out.Rows, Cols: f.out.Cols, Data: floatsOf(in[1])}
		f.op.Backward(&f.tape.Context, f.out, dOut, f.in, dIn)
		return dOut
	}), output, gradient)
	picks := make(gorgonia.Nodes, len(f.in))
	for i, input := range f.in {
		if wanted[i] && err == nil {
			picks[i], err = gorgonia.ApplyOp(newFused(1, input, func([]gorgonia.Value) *nn.Tensor { return dIn[i] }), backward)
		}
	}
	return picks, err
}
