// Package prune removes inputs from a linear layer by the Optimal Brain Surgeon (Hassibi and Stork 1992):
// the one that goes is the one that the others can best stand in for, and its weights move onto theirs.
package prune

import (
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"tensaku/model/kernel"
	"tensaku/model/nn"
)

// Meter estimates how the loss curves in a layer's weights, as a matrix over its inputs times a diagonal over its outputs.
type Meter struct {
	linear *nn.Linear
	// inputs sums the products of each pair of inputs. A last, constant one stands for the bias.
	inputs         *nn.Tensor
	outputs        []float32 // sums each output's squared gradient
	norms, squares float32   // sum the gradients' norms, and their squares
	work           nn.Context
}

// Watch measures a layer in each backward pass, until Layer is called.
func Watch(l *nn.Linear) *Meter {
	m := &Meter{linear: l, inputs: nn.NewTensor(l.In+1, l.In+1), outputs: make([]float32, l.Out)}
	l.Watch = m.add
	return m
}

// add weighs each row by its gradient's norm. The square would be exact, but would leave all the say to a few errors.
func (m *Meter) add(x, gradient *nn.Tensor) {
	m.work.Reset()
	rows, direction := m.work.Input(x.Rows, x.Cols+1), m.work.Floats(gradient.Cols)
	for i := range x.Rows {
		square := kernel.Dot(gradient.Row(i), gradient.Row(i))
		root := float32(math.Pow(float64(square), 0.25))
		m.norms, m.squares = m.norms+root*root, m.squares+square
		kernel.Affine(rows.Row(i), x.Row(i), root, 0)
		if rows.Row(i)[x.Cols] = root; root > 0 {
			kernel.Affine(direction, gradient.Row(i), 1/root, 0)
			kernel.AddProduct(m.outputs, direction, direction)
		}
	}
	m.work.Mul(m.inputs.Matrix(), rows.Matrix().T(), rows.Matrix(), m.inputs.Matrix(), kernel.Float32)
}

// Layer ends the measuring, and returns a copy of the weights to prune.
func (m *Meter) Layer() (*Layer, error) {
	m.linear.Watch = nil
	inverse, err := dampedInverse(m.inputs)
	if err != nil {
		return nil, err
	}
	// This restores the exact sum, so that layers can be compared.
	kernel.Affine(m.outputs, m.outputs, m.squares/(m.norms*m.norms), 0)
	l := &Layer{inverse: inverse, importance: m.outputs}
	l.weights = &nn.Tensor{Rows: m.inputs.Rows, Cols: m.linear.Out, Data: slices.Concat(m.linear.Weight.Data, m.linear.Bias.Data)}
	for input := range m.linear.In {
		l.Kept = append(l.Kept, input)
	}
	l.price()
	return l, nil
}

func dampedInverse(moments *nn.Tensor) (*nn.Tensor, error) {
	const damping = 0.02 // of the mean square
	n := moments.Rows
	damped := mat.NewSymDense(n, nil)
	for i, value := range moments.Data {
		damped.RawSymmetric().Data[i] = float64(value)
	}
	added := damping * mat.Trace(damped) / float64(n)
	for i := range n {
		damped.SetSym(i, i, damped.At(i, i)+added)
	}
	var factors mat.Cholesky
	if !factors.Factorize(damped) {
		return nil, errors.New("a layer to prune has no gradient, or one that is not finite")
	}
	if err := factors.InverseTo(damped); err != nil {
		return nil, err
	}
	inverse := nn.NewTensor(n, n)
	for i := range inverse.Data {
		inverse.Data[i] = float32(damped.At(i/n, i%n))
	}
	return inverse, nil
}
