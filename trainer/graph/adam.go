package graph

import (
	"fmt"
	"math"
	"slices"

	"tensaku/model/bundle"
	"tensaku/model/kernel"
	"tensaku/model/nn"
)

// AdamW updates parameters from their gradients. Unlike gorgonia's solver, it can save its state, and allocates nothing.
type AdamW struct {
	// Rate gives a parameter's peak learning rate.
	Rate func(name string) float32
	// Decay is the weight decay of matrices. Clip is the largest norm of all gradients together.
	Decay, Clip float32
	Threads     int
	// Orthogonal, if not nil, names the matrices that Muon updates instead.
	Orthogonal func(name string) bool

	parameters   []nn.Parameter
	mean, square [][]float32
	steps        []int32
	contexts     []nn.Context // by thread
}

const (
	meanMemory, squareMemory = 0.9, 0.99
	// adamBlock keeps one block's four vectors in the first-level cache across the passes.
	adamBlock = 1024
)

// NewAdamW returns a solver with gradient norm 1 and weight decay 0.01.
func NewAdamW(parameters []nn.Parameter, rate func(name string) float32) *AdamW {
	a := &AdamW{Rate: rate, Decay: 0.01, Clip: 1, parameters: parameters, steps: make([]int32, len(parameters))}
	for _, p := range parameters {
		a.mean, a.square = append(a.mean, make([]float32, len(p.Data))), append(a.square, make([]float32, len(p.Data)))
	}
	return a
}

// Step descends along the gradients from Tape.Gradients, with every rate multiplied by schedule.
func (a *AdamW) Step(gradients [][]float32, schedule float32) error {
	squares := make([]float32, len(gradients))
	kernel.Parallel(a.Threads, len(gradients), func(_, i int) { squares[i] = kernel.Dot(gradients[i], gradients[i]) })
	norm := float32(math.Sqrt(float64(kernel.Sum(squares))))
	if !finite(norm) {
		return ErrNotFinite
	}
	if len(a.contexts) <= a.Threads {
		a.contexts = make([]nn.Context, a.Threads+1)
	}
	kernel.Parallel(a.Threads, len(gradients), func(thread, i int) {
		if gradients[i] != nil {
			a.update(&a.contexts[thread], i, gradients[i], min(1, a.Clip/norm), schedule)
		}
	})
	return nil
}

func (a *AdamW) update(c *nn.Context, i int, gradient []float32, scale, schedule float32) {
	p := a.parameters[i]
	a.steps[i]++
	rate, keep, steps := a.Rate(p.Name)*schedule, float32(1), float64(a.steps[i])
	if p.Rows > 1 {
		keep -= rate * a.Decay
	}
	if a.Orthogonal != nil && a.Orthogonal(p.Name) {
		orthogonalStep(c, p, a.mean[i], gradient, scale, rate, keep)
		return
	}
	rate *= float32(math.Sqrt(1-math.Pow(squareMemory, steps)) / (1 - math.Pow(meanMemory, steps)))
	for start := 0; start < len(gradient); start += adamBlock {
		end := min(start+adamBlock, len(gradient))
		g, mean, square := gradient[start:end], a.mean[i][start:end], a.square[i][start:end]
		kernel.Combine(mean, mean, meanMemory, g, (1-meanMemory)*scale)
		kernel.AverageSquare(square, g, squareMemory, (1-squareMemory)*scale*scale)
		kernel.Descend(p.Data[start:end], mean, square, rate, keep)
	}
}

// Save puts the solver's state into a checkpoint.
func (a *AdamW) Save(out *bundle.Bundle) {
	bundle.Put(out, "adam.steps", a.steps)
	for i, p := range a.parameters {
		bundle.Put(out, "adam.mean."+p.Name, a.mean[i])
		bundle.Put(out, "adam.square."+p.Name, a.square[i])
	}
}

// Restore takes back what Save put.
func (a *AdamW) Restore(checkpoint *bundle.Bundle) error {
	errs := []error{Restore(a.steps, checkpoint, "adam.steps")}
	for i, p := range a.parameters {
		errs = append(errs, Restore(a.mean[i], checkpoint, "adam.mean."+p.Name), Restore(a.square[i], checkpoint, "adam.square."+p.Name))
	}
	if i := slices.IndexFunc(errs, func(err error) bool { return err != nil }); i >= 0 {
		return errs[i]
	}
	return nil
}

// Restore fills dst from a section of the same length.
func Restore[T bundle.Number](dst []T, checkpoint *bundle.Bundle, name string) error {
	values, err := bundle.Get[T](checkpoint, name)
	if err != nil || len(values) != len(dst) {
		return fmt.Errorf("the checkpoint is of another network: its %q does not fit", name)
	}
	copy(dst, values)
	return nil
}
