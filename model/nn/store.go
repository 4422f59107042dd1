package nn

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"tensaku/model/bundle"
	"tensaku/model/kernel"
)

// Store gives a network its parameters by name. A network's one constructor serves training and inference.
type Store struct {
	// Parameters lists what training may change, in the order of asking.
	Parameters []Parameter

	source  *bundle.Bundle
	random  *rand.Rand // nil for inference
	err     error
	linears map[string]*Linear
	tables  map[string]*Table
}

// Parameter is a named tensor.
type Parameter struct {
	Name string
	*Tensor
}

// Load returns a store for inference, which uses source's memory. Check Err after building the network.
func Load(source *bundle.Bundle) *Store {
	return &Store{source: source, linears: map[string]*Linear{}, tables: map[string]*Table{}}
}

// Trainable returns a store of floats. It copies what source has, int8 included, and draws the rest. source may be nil.
func Trainable(source *bundle.Bundle, seed uint64) *Store {
	s := Load(cmp.Or(source, bundle.New(bundle.Card{})))
	s.random = rand.New(rand.NewPCG(seed, 0))
	return s
}

// Err returns the first fault found in the source. A network must not be run after one.
func (s *Store) Err() error { return s.err }

// read returns a section of rows×cols values, or nil after a fault.
func read[T bundle.Number](s *Store, name string, rows, cols int) []T {
	values, err := bundle.Get[T](s.source, name)
	if err == nil && (rows <= 0 || cols <= 0 || len(values)%cols != 0 || len(values)/cols != rows) {
		err = fmt.Errorf("%w: section %q does not hold %d×%d values", bundle.ErrDamaged, name, rows, cols)
	}
	if s.err = cmp.Or(s.err, err); s.err != nil {
		return nil
	}
	return values
}

func (s *Store) add(name string, rows, cols int, data []float32) *Tensor {
	t := &Tensor{rows, cols, data}
	s.Parameters = append(s.Parameters, Parameter{name, t})
	return t
}

// Tensor returns a float parameter. A new one is drawn from a normal distribution.
func (s *Store) Tensor(name string, rows, cols int, mean, deviation float32) *Tensor {
	if s.random == nil {
		return s.add(name, rows, cols, read[float32](s, name, rows, cols))
	}
	if s.source.Has(name) {
		return s.add(name, rows, cols, slices.Clone(read[float32](s, name, rows, cols)))
	}
	data := make([]float32, rows*cols)
	for i := range data {
		data[i] = mean + deviation*float32(s.random.NormFloat64())
	}
	return s.add(name, rows, cols, data)
}

// Norm returns a layer normalisation.
func (s *Store) Norm(name string, width int) *Norm {
	return &Norm{s.Tensor(name+".gain", 1, width, 1, 0), s.Tensor(name+".bias", 1, width, 0, 0)}
}

// Linear returns an affine layer. A new one multiplies its input's deviation by gain.
func (s *Store) Linear(name string, in, out int, gain float32) *Linear {
	l := &Linear{In: in, Out: out}
	s.linears[name] = l
	switch {
	case !s.source.Has(name + ".int8"):
		l.Weight = s.Tensor(name+".weight", in, out, 0, gain/float32(math.Sqrt(float64(in))))
		if s.random == nil {
			l.freeze()
		}
	case s.random == nil:
		l.Quantized = s.quantized(name, in, out)
	default:
		if q := s.quantized(name, in, out); s.err == nil {
			l.Weight = s.add(name+".weight", in, out, q.Restore())
		}
	}
	l.Bias = s.Tensor(name+".bias", 1, out, 0, 0)
	return l
}

// LinearNamed returns a layer that Linear has made, or nil.
func (s *Store) LinearNamed(name string) *Linear { return s.linears[name] }

func (s *Store) quantized(name string, in, out int) *kernel.Quantized {
	weights, columns := kernel.QuantizedSize(in, out)
	q := &kernel.Quantized{
		Rows: in, Cols: out, Weights: read[byte](s, name+".int8", weights, 1),
		Scales: read[float32](s, name+".scales", columns, 1), Offsets: read[int32](s, name+".offsets", columns, 1),
	}
	if s.source.Has(name + ".smoothing") {
		q.Smoothing = read[float32](s, name+".smoothing", in, 1)
	}
	return q
}

// Table returns an embedding table that training changes.
func (s *Store) Table(name string, rows, cols int, deviation float32) *Table {
	t := s.FrozenTable(name, rows, cols, deviation)
	if s.random != nil && t.Weight == nil && s.err == nil {
		t.Weight = s.add(name+".weight", rows, cols, make([]float32, rows*cols))
		for id := range rows {
			t.restore(t.Weight.Row(id), id)
		}
	}
	return t
}

// FrozenTable returns an embedding table that stays constant if the source has it in int8.
func (s *Store) FrozenTable(name string, rows, cols int, deviation float32) *Table {
	t := &Table{Rows: rows, Cols: cols}
	s.tables[name] = t
	if s.source.Has(name + ".int8") {
		t.values, t.scales = read[int8](s, name+".int8", rows, cols), read[float32](s, name+".scales", rows, 1)
	} else {
		t.Weight = s.Tensor(name+".weight", rows, cols, 0, deviation)
	}
	return t
}
