package nn

import (
	"strings"

	"tensaku/model/bundle"
	"tensaku/model/kernel"
)

// Observe makes every Linear collect its Peaks, so that Save can smooth it, until stop is called. Run the network on one goroutine meanwhile.
func (s *Store) Observe() (stop func()) {
	for _, l := range s.linears {
		l.Peaks = make([]float32, l.In)
	}
	return func() {
		for _, l := range s.linears {
			l.Peaks = nil
		}
	}
}

// Save puts a Trainable store's parameters into out. It rounds to int8 each Linear and Table
// whose name passes quantize, which may be nil.
func (s *Store) Save(out *bundle.Bundle, quantize func(name string) bool) {
	for _, p := range s.Parameters {
		name, isWeight := strings.CutSuffix(p.Name, ".weight")
		switch rounded := isWeight && quantize != nil && quantize(name); {
		case rounded && s.linears[name] != nil:
			saveLinear(out, name, s.linears[name])
		case rounded && s.tables[name] != nil:
			SaveTable(out, name, p.Tensor)
		default:
			bundle.Put(out, p.Name, p.Data)
		}
	}
	for name, t := range s.tables {
		if t.Weight == nil {
			bundle.Put(out, name+".int8", t.values)
			bundle.Put(out, name+".scales", t.scales)
		}
	}
}

// SaveTable puts vectors into out as an int8 Table, with one scale a row.
func SaveTable(out *bundle.Bundle, name string, vectors *Tensor) {
	values, scales := make([]byte, len(vectors.Data)), make([]float32, vectors.Rows)
	for i := range scales {
		scales[i] = kernel.QuantizeRow(values[i*vectors.Cols:], vectors.Row(i))
	}
	bundle.Put(out, name+".int8", values)
	bundle.Put(out, name+".scales", scales)
}

func saveLinear(out *bundle.Bundle, name string, l *Linear) {
	q := kernel.Quantize(l.Weight.Matrix(), l.Peaks)
	bundle.Put(out, name+".int8", q.Weights)
	bundle.Put(out, name+".scales", q.Scales)
	bundle.Put(out, name+".offsets", q.Offsets)
	if q.Smoothing != nil {
		bundle.Put(out, name+".smoothing", q.Smoothing)
	}
}
