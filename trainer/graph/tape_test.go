package graph

import (
	"errors"
	"math"
	"slices"
	"testing"

	"tensaku/model/bundle"
	"tensaku/model/kernel"
	"tensaku/model/nn"
)

func TestEveryOpsGradient(t *testing.T) {
	lengths, targets := []int{3, 1, 4}, []int{0, 1, -1, 2, 1, 0, 1, 1}
	for name, layer := range map[string]func(s *nn.Store) func(ops nn.Ops, x *nn.Tensor) *nn.Tensor{
		"linear": func(s *nn.Store) func(nn.Ops, *nn.Tensor) *nn.Tensor { return s.Linear("l", 12, 5, 1).Apply },
		"linear used twice": func(s *nn.Store) func(nn.Ops, *nn.Tensor) *nn.Tensor {
			l := s.Linear("l", 12, 12, 1)
			return func(ops nn.Ops, x *nn.Tensor) *nn.Tensor { return nn.Add(ops, x, l.Apply(ops, l.Apply(ops, x)), x) }
		},
		"norm": func(s *nn.Store) func(nn.Ops, *nn.Tensor) *nn.Tensor {
			n := &nn.Norm{Gain: s.Tensor("gain", 1, 12, 1, 0.5), Bias: s.Tensor("bias", 1, 12, 0, 1)}
			return func(ops nn.Ops, x *nn.Tensor) *nn.Tensor { return n.Apply(ops, x, nn.GELU(ops, n.Apply(ops, x))) }
		},
		"tanh":      plain(nn.Tanh),
		"attention": plain(func(ops nn.Ops, x *nn.Tensor) *nn.Tensor { return nn.SelfAttention(ops, x, lengths, 2) }),
		"arranging": plain(func(ops nn.Ops, x *nn.Tensor) *nn.Tensor {
			return nn.Concat(ops, nn.Columns(ops, x, 3, 2), nn.Gather(ops, x, []int{-1, 0, 0, 7, 2, 2, 2, 5}))
		}),
		"pointer": plain(func(ops nn.Ops, x *nn.Tensor) *nn.Tensor {
			return nn.Tanh(ops, nn.Point(ops, nn.Columns(ops, x, 0, 2), nn.Columns(ops, x, 2, 2), lengths, 2))
		}),
	} {
		t.Run(name, func(t *testing.T) {
			store := nn.Trainable(nil, 1)
			x, apply := store.Tensor("x", 8, 12, 0, 1), layer(store)
			if err := CheckGradients(store.Parameters, func(ops nn.Ops) *nn.Tensor {
				return nn.CrossEntropy(ops, apply(ops, x), targets, 0.5)
			}); err != nil {
				t.Fatal(err)
			}
		})
	}
}

func plain(f func(nn.Ops, *nn.Tensor) *nn.Tensor) func(*nn.Store) func(nn.Ops, *nn.Tensor) *nn.Tensor {
	return func(*nn.Store) func(nn.Ops, *nn.Tensor) *nn.Tensor { return f }
}

func TestThinnedGradientsAverageToTheExactOnes(t *testing.T) {
	store := nn.Trainable(nil, 1)
	x, first, second := store.Tensor("x", 8, 6, 0, 1), store.Linear("first", 6, 6, 1), store.Linear("second", 6, 3, 1)
	tape := NewTape(store.Parameters, 1, 1)
	tape.Precision = kernel.Float32
	gradient := func() []float32 {
		_, gradients, err := tape.Gradients(func(ops nn.Ops) *nn.Tensor {
			return nn.CrossEntropy(ops, second.Apply(ops, first.Apply(ops, x)), []int{0, 1, -1, 2, 1, 0, 1, 1}, 1)
		})
		if err != nil {
			t.Fatal(err)
		}
		return slices.Concat(gradients...)
	}
	exact := gradient()
	distance := func(estimate []float32) float64 {
		kernel.Combine(estimate, estimate, 1, exact, -1)
		return math.Sqrt(float64(kernel.Dot(estimate, estimate) / kernel.Dot(exact, exact)))
	}
	tape.Thinning = 2
	const draws = 1000
	mean := make([]float32, len(exact))
	for range draws {
		kernel.Combine(mean, mean, 1, gradient(), 1.0/draws)
	}
	if one, all := distance(gradient()), distance(mean); one < 0.05 || all > 0.03 {
		t.Errorf("one estimate is off by %.3f, and their mean by %.3f", one, all)
	}
}

type toy struct {
	store  *nn.Store
	tape   *Tape
	solver *AdamW
	loss   func(ops nn.Ops) *nn.Tensor
}

func newToy(source *bundle.Bundle, dropout float32) toy {
	store := nn.Trainable(source, 1)
	table, out := store.Table("table", 4, 16, 1), store.Linear("out", 16, 4, 1)
	store.Tensor("unused", 1, 3, 0, 1)
	return toy{store, NewTape(store.Parameters, 1, 1), NewAdamW(store.Parameters, func(string) float32 { return 0.05 }),
		func(ops nn.Ops) *nn.Tensor {
			x := nn.Dropout(ops, table.Lookup(ops, []int{0, 1, 2, 3}), dropout)
			return nn.CrossEntropy(ops, out.Apply(ops, x), []int{3, 2, 1, 0}, 0.25)
		}}
}

func (y toy) train(t *testing.T, steps int) {
	t.Helper()
	for range steps {
		_, gradients, err := y.tape.Gradients(y.loss)
		if err := errors.Join(err, y.solver.Step(gradients, 1)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestTrainingLearns(t *testing.T) {
	y := newToy(nil, 0.2)
	y.train(t, 60)
	if loss := y.loss(new(nn.Eager)).Data[0]; loss > 0.01 {
		t.Fatalf("the loss is still %v", loss)
	}
}

func TestResumingIsExact(t *testing.T) {
	whole, first := newToy(nil, 0), newToy(nil, 0)
	whole.train(t, 6)
	first.train(t, 3)
	checkpoint := bundle.New(bundle.Card{})
	first.store.Save(checkpoint, nil)
	first.solver.Save(checkpoint)
	second := newToy(checkpoint, 0)
	if err := second.solver.Restore(checkpoint); err != nil {
		t.Fatal(err)
	}
	second.train(t, 3)
	for i, p := range whole.store.Parameters {
		if !slices.Equal(p.Data, second.store.Parameters[i].Data) {
			t.Fatalf("%s differs after resuming", p.Name)
		}
	}
}

func TestNaNIsAnError(t *testing.T) {
	y := newToy(nil, 0)
	y.store.Parameters[0].Data[0] = float32(math.NaN())
	if _, _, err := y.tape.Gradients(y.loss); !errors.Is(err, ErrNotFinite) {
		t.Fatalf("got %v", err)
	}
}
