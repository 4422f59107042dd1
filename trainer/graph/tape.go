// Package graph trains networks: it records their operations in a gorgonia graph, which differentiates and runs them.
package graph

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"gorgonia.org/gorgonia"
	"gorgonia.org/tensor"

	"tensaku/model/kernel"
	"tensaku/model/nn"
)

// ErrNotFinite occurs when the loss or a gradient is NaN or infinite. The weights are left as they were.
var ErrNotFinite = errors.New("the loss or its gradient is not a finite number; lower the learning rate")

// Tape is the nn.Ops of training. It builds a graph for each batch, so that batches need no padding.
type Tape struct {
	nn.Context
	parameters []nn.Parameter

	graph    *gorgonia.ExprGraph
	nodes    map[*nn.Tensor]*gorgonia.Node
	learning map[*nn.Tensor]bool // whether a parameter lies behind the tensor
	err      error
}

// NewTape returns a tape that differentiates by the given parameters. Other tensors are constants.
func NewTape(parameters []nn.Parameter, threads int, seed uint64) *Tape {
	t := &Tape{parameters: parameters}
	t.Threads, t.Precision, t.Random = threads, kernel.Bfloat16, rand.New(rand.NewPCG(seed, 1))
	return t
}

// Gradients runs the network, which returns a 1×1 loss, forward and backward.
// It returns a gradient for each parameter, nil where the loss does not use it. They last until the next call,
// as does the Data of every tensor that the network made.
func (t *Tape) Gradients(network func(ops nn.Ops) *nn.Tensor) (loss float32, gradients [][]float32, err error) {
	t.Reset()
	t.graph, t.nodes, t.learning, t.err = gorgonia.NewGraph(), map[*nn.Tensor]*gorgonia.Node{}, map[*nn.Tensor]bool{}, nil
	for _, p := range t.parameters {
		t.learning[p.Tensor] = true
	}
	result := network(t)
	if t.err != nil {
		return 0, nil, t.err
	}
	var used gorgonia.Nodes
	for _, p := range t.parameters {
		if node := t.nodes[p.Tensor]; node != nil {
			used = append(used, node)
		}
	}
	seed := t.leaf(&nn.Tensor{Rows: 1, Cols: 1, Data: []float32{1}})
	slopes, err := gorgonia.Backpropagate(gorgonia.Nodes{t.nodes[result]}, gorgonia.Nodes{seed}, used)
	if err != nil {
		return 0, nil, fmt.Errorf("differentiating: %w", err)
	}
	machine := gorgonia.NewTapeMachine(t.graph)
	if err := errors.Join(machine.RunAll(), machine.Close()); err != nil {
		return 0, nil, fmt.Errorf("running the graph: %w", err)
	}
	if !finite(result.Data[0]) {
		return 0, nil, ErrNotFinite
	}
	gradients = make([][]float32, len(t.parameters))
	for i, p := range t.parameters {
		if t.nodes[p.Tensor] != nil {
			gradients[i], slopes = floatsOf(slopes[0].Value()), slopes[1:]
		}
	}
	return result.Data[0], gradients, nil
}

// Apply records op.
func (t *Tape) Apply(op nn.Op, in ...*nn.Tensor) *nn.Tensor {
	out := new(nn.Tensor)
	out.Rows, out.Cols = op.Shape(in)
	if out.Rows*out.Cols == 0 && t.err == nil {
		t.err = fmt.Errorf("%T has an empty result", op)
	}
	if t.err != nil {
		return out
	}
	children := make(gorgonia.Nodes, len(in))
	for i, input := range in {
		if children[i] = t.nodes[input]; children[i] == nil {
			children[i] = t.leaf(input)
		}
		t.learning[out] = t.learning[out] || t.learning[input]
	}
	t.nodes[out], t.err = gorgonia.ApplyOp(newForward(t, op, out, in), children...)
	return out
}

// Scope frees nothing: the backward pass needs it all.
func (t *Tape) Scope(body func() *nn.Tensor) *nn.Tensor { return body() }

func (t *Tape) leaf(input *nn.Tensor) *gorgonia.Node {
	// gorgonia merges inputs of one shape unless their names differ.
	t.nodes[input] = gorgonia.NewMatrix(t.graph, tensor.Float32, gorgonia.WithShape(input.Rows, input.Cols),
		gorgonia.WithName(fmt.Sprint("input", len(t.nodes))), gorgonia.WithValue(valueOf(input)))
	return t.nodes[input]
}

func valueOf(t *nn.Tensor) gorgonia.Value {
	return tensor.New(tensor.WithShape(t.Rows, t.Cols), tensor.WithBacking(t.Data))
}

func floatsOf(v gorgonia.Value) []float32 { return v.(*tensor.Dense).Float32s() }

func finite(x float32) bool { return !math.IsNaN(float64(x)) && !math.IsInf(float64(x), 0) }
