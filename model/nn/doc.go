// Package nn holds the layers of every network, each written once.
//
// A network is a function that applies each Op to Tensors through Ops. Eager runs them at once, for inference;
// the trainer records the same calls in a graph and differentiates it. A Store names a network's parameters,
// and moves them to and from model files.
package nn

import "tensaku/model/kernel"

// Tensor is a dense matrix. While a graph is being recorded, only inputs and parameters have Data.
type Tensor struct {
	Rows, Cols int
	Data       []float32
}

// NewTensor returns zeros.
func NewTensor(rows, cols int) *Tensor { return &Tensor{rows, cols, make([]float32, rows*cols)} }

// Row returns row i.
func (t *Tensor) Row(i int) []float32 { return t.Data[i*t.Cols:][:t.Cols] }

// Matrix views t for the kernels.
func (t *Tensor) Matrix() kernel.Matrix { return kernel.Dense(t.Rows, t.Cols, t.Data) }

// Op is one application of an operation. It may keep what Forward learns for Backward.
type Op interface {
	Shape(in []*Tensor) (rows, cols int)
	// Forward overwrites out, which holds any values.
	Forward(c *Context, out *Tensor, in []*Tensor)
	// Backward overwrites each dIn that is not nil with the loss's gradient, given dOut. It may spoil dOut.
	Backward(c *Context, out, dOut *Tensor, in, dIn []*Tensor)
}

// Ops runs or records operations.
type Ops interface {
	Apply(op Op, in ...*Tensor) *Tensor
	// Scope returns what body does. Other tensors that body makes may be freed.
	Scope(body func() *Tensor) *Tensor
	// Input returns a constant that holds any values, for the caller to fill.
	Input(rows, cols int) *Tensor
}
