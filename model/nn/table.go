package nn

// Table holds a vector for each id, in float or int8.
type Table struct {
	Rows, Cols int
	Weight     *Tensor // nil if the table is quantised, and so constant

	values []int8
	scales []float32 // [Rows]
}

// Lookup returns the vectors of ids.
func (t *Table) Lookup(ops Ops, ids []int) *Tensor {
	if t.Weight != nil {
		return Gather(ops, t.Weight, ids)
	}
	out := ops.Input(len(ids), t.Cols)
	for i, id := range ids {
		t.restore(out.Row(i), id)
	}
	return out
}

func (t *Table) restore(dst []float32, id int) {
	scale := t.scales[id]
	for j, value := range t.values[id*t.Cols:][:len(dst)] {
		dst[j] = float32(value) * scale
	}
}
