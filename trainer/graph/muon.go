package graph

import (
	"math"

	"tensaku/model/kernel"
	"tensaku/model/nn"
)

// Muon (Jordan et al. 2024) steps along a matrix's momentum with all its singular values set to about 1.
const (
	muonMemory = 0.95
	// muonSize is the root mean square of a step at rate 1, which is about Adam's, so that both take the same rates.
	muonSize = 0.2
)

// Each round of Newton and Schulz's iteration applies this odd polynomial to the singular values.
const (
	muonRounds             = 5
	linear, cubic, quintic = 3.4445, -4.7750, 2.0315
)

// orthogonalStep updates a matrix by Muon. It spoils the gradient.
func orthogonalStep(c *nn.Context, p nn.Parameter, momentum, gradient []float32, scale, rate, keep float32) {
	kernel.Combine(momentum, momentum, muonMemory, gradient, scale)
	kernel.Combine(gradient, momentum, muonMemory, gradient, scale)
	kernel.Affine(gradient, gradient, 1/(float32(math.Sqrt(float64(kernel.Dot(gradient, gradient))))+1e-12), 0)

	c.Reset()
	direction := kernel.Dense(p.Rows, p.Cols, gradient)
	short, long := min(p.Rows, p.Cols), max(p.Rows, p.Cols)
	x, next := direction, c.Input(short, long).Matrix()
	if p.Rows > p.Cols {
		x = c.Input(short, long).Matrix()
		kernel.Copy(x, direction.T())
	}
	gram, polynomial := c.Input(short, short).Matrix(), c.Input(short, short).Matrix()
	for range muonRounds {
		c.Mul(gram, x, x.T(), kernel.Matrix{}, kernel.Bfloat16)
		c.Mul(polynomial, gram, gram, kernel.Matrix{}, kernel.Bfloat16)
		kernel.Combine(polynomial.Data, gram.Data, cubic, polynomial.Data, quintic)
		for i := range short {
			polynomial.Row(i)[i] += linear
		}
		c.Mul(next, polynomial, x, kernel.Matrix{}, kernel.Bfloat16)
		x, next = next, x
	}
	if p.Rows > p.Cols {
		kernel.Copy(direction, x.T())
		x = direction
	}
	kernel.Combine(p.Data, p.Data, keep, x.Data, -rate*muonSize*float32(math.Sqrt(float64(long))))
}
