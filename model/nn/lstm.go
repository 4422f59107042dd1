package nn

import (
	"slices"

	"tensaku/model/kernel"
)

// LSTM is one direction of one layer of long short-term memory.
// Its gates are, in order: input, forget, output and candidate.
type LSTM struct {
	Width            int
	Input, Recurrent *Linear
	// Reversed reads each sequence from its end.
	Reversed bool

	panels kernel.Panels // training packs the recurrent weights here once a pass, not once a token
}

// LSTM returns a recurrent layer.
func (s *Store) LSTM(name string, in, width int, reversed bool) *LSTM {
	return &LSTM{
		Width: width, Reversed: reversed,
		Input: s.Linear(name+".input", in, 4*width, 1), Recurrent: s.Linear(name+".recurrent", width, 4*width, 1),
	}
}

// Apply reads sequences of the given lengths, one after another in x with no padding. None may be empty.
// It returns each token's state, [tokens, 2·Width]: the hidden vector, then the cell.
// initial is the state before each sequence, or nil for zeros.
func (l *LSTM) Apply(ops Ops, x *Tensor, lengths []int, initial *Tensor) *Tensor {
	if initial == nil {
		initial = ops.Input(len(lengths), 2*l.Width)
		clear(initial.Data)
	}
	in := []*Tensor{l.Input.Apply(ops, x), initial}
	if l.Recurrent.Quantized == nil {
		in = append(in, l.Recurrent.Weight, l.Recurrent.Bias)
	}
	return ops.Apply(&recurrence{LSTM: l, lengths: lengths}, in...)
}

// Hidden returns the hidden vectors of states.
func (l *LSTM) Hidden(ops Ops, states *Tensor) *Tensor { return Columns(ops, states, 0, l.Width) }

// Final returns the state after each whole sequence.
func (l *LSTM) Final(ops Ops, states *Tensor, lengths []int) *Tensor {
	rows, start := make([]int, len(lengths)), 0
	for i, length := range lengths {
		rows[i], start = l.row(start, length, length-1), start+length
	}
	return Gather(ops, states, rows)
}

// row returns where a sequence's token of a given time is.
func (l *LSTM) row(start, length, time int) int {
	if l.Reversed {
		return start + length - 1 - time
	}
	return start + time
}

// recurrence advances all sequences together, a token at a time.
type recurrence struct {
	*LSTM
	lengths []int
	// steps lists the tokens of each time. Longer sequences come first, so a sequence keeps its place in every list.
	steps [][]place
	gates *Tensor // [tokens, 4·Width], after their sigmoid or tanh
}

// place is a token's row, and the row of the state before it: in the initial states at time 0, and else in the result.
type place struct{ row, before int }

func (r *recurrence) schedule() {
	order, starts := make([]int, len(r.lengths)), make([]int, len(r.lengths)+1)
	for i, length := range r.lengths {
		order[i], starts[i+1] = i, starts[i]+length
	}
	slices.SortStableFunc(order, func(a, b int) int { return r.lengths[b] - r.lengths[a] })
	r.steps = make([][]place, r.lengths[order[0]])
	places := make([]place, 0, starts[len(order)])
	for time := range r.steps {
		first := len(places)
		for _, i := range order {
			if time >= r.lengths[i] {
				break
			}
			before := i
			if time > 0 {
				before = r.row(starts[i], r.lengths[i], time-1)
			}
			places = append(places, place{r.row(starts[i], r.lengths[i], time), before})
		}
		r.steps[time] = places[first:]
	}
}

func (r *recurrence) Shape(in []*Tensor) (rows, cols int) { return in[0].Rows, 2 * r.Width }

// stepRows is how many sequences advance in one product, so that their gates stay in the second-level cache.
const stepRows = 48

func (r *recurrence) Forward(c *Context, out *Tensor, in []*Tensor) {
	r.schedule()
	w, bias := r.Width, kernel.Repeat(r.Recurrent.Bias.Data)
	multiply := func(out, x kernel.Matrix) { r.Recurrent.Multiply(c, out, x, bias) }
	if c.Random != nil {
		r.panels.Pack(r.Recurrent.Weight.Matrix(), c.Precision)
		multiply = func(out, x kernel.Matrix) { c.MulPacked(out, x, &r.panels, bias) }
	}
	r.gates = c.Input(out.Rows, 4*w)
	hidden, sums, earlier := c.Input(stepRows, w), c.Input(stepRows, 4*w), in[1]
	for _, step := range r.steps {
		for places := range slices.Chunk(step, stepRows) {
			for i, p := range places {
				copy(hidden.Row(i), earlier.Row(p.before))
			}
			multiply(kernel.Dense(len(places), 4*w, sums.Data), kernel.Dense(len(places), w, hidden.Data))
			for i, p := range places {
				kernel.Add(sums.Row(i), sums.Row(i), in[0].Row(p.row))
				advanceCell(out.Row(p.row), r.gates.Row(p.row), sums.Row(i), earlier.Row(p.before)[w:])
			}
		}
		earlier = out
	}
}

func quarters(gates []float32) (input, forget, output, candidate []float32) {
	w := len(gates) / 4
	return gates[:w], gates[w : 2*w], gates[2*w : 3*w], gates[3*w:]
}

func advanceCell(state, gates, sums, cellBefore []float32) {
	w := len(cellBefore)
	input, forget, output, candidate := quarters(gates)
	hidden, cell := state[:w], state[w:]
	kernel.Sigmoid(gates, sums[:3*w])
	kernel.Tanh(candidate, sums[3*w:])
	kernel.Multiply(cell, forget, cellBefore)
	kernel.AddProduct(cell, input, candidate)
	kernel.Tanh(hidden, cell)
	kernel.Multiply(hidden, hidden, output)
}

func (r *recurrence) Backward(c *Context, out, dOut *Tensor, in, dIn []*Tensor) {
	w, dSums, dInitial := r.Width, dIn[0], dIn[1]
	if dInitial == nil {
		dInitial = c.Input(in[1].Rows, 2*w)
	}
	clear(dInitial.Data)
	r.panels.Pack(r.Recurrent.Weight.Matrix().T(), c.Precision)
	hiddenBefore, dStep, dHidden, spare := c.Input(out.Rows, w), c.Input(stepRows, 4*w), c.Input(stepRows, w), c.Floats(3*w)
	for time, step := range slices.Backward(r.steps) {
		earlier, dEarlier := out, dOut
		if time == 0 {
			earlier, dEarlier = in[1], dInitial
		}
		for places := range slices.Chunk(step, stepRows) {
			for i, p := range places {
				before := earlier.Row(p.before)
				reverseCell(dStep.Row(i), dEarlier.Row(p.before)[w:], dOut.Row(p.row), r.gates.Row(p.row), out.Row(p.row)[w:], before[w:], spare)
				copy(dSums.Row(p.row), dStep.Row(i))
				copy(hiddenBefore.Row(p.row), before)
			}
			c.MulPacked(kernel.Dense(len(places), w, dHidden.Data), kernel.Dense(len(places), 4*w, dStep.Data), &r.panels, kernel.Matrix{})
			for i, p := range places {
				kernel.Add(dEarlier.Row(p.before), dHidden.Row(i), dEarlier.Row(p.before))
			}
		}
	}
	c.Mul(dIn[2].Matrix(), hiddenBefore.Matrix().T(), dSums.Matrix(), kernel.Matrix{}, c.Precision)
	SumRows(dIn[3].Data, dSums)
}

// reverseCell sets dSums and adds to dCellBefore. It spoils dState and spare.
func reverseCell(dSums, dCellBefore, dState, gates, cell, cellBefore, spare []float32) {
	w := len(cell)
	input, forget, output, candidate := quarters(gates)
	dInput, dForget, dOutput, dCandidate := quarters(dSums)
	dHidden, dCell, squashed := dState[:w], dState[w:], spare[:w]

	kernel.Tanh(squashed, cell)
	kernel.Multiply(dOutput, dHidden, squashed)
	tanhSlope(squashed, squashed)
	kernel.Multiply(dHidden, dHidden, output)
	kernel.AddProduct(dCell, dHidden, squashed)

	kernel.AddProduct(dCellBefore, dCell, forget)
	kernel.Multiply(dInput, dCell, candidate)
	kernel.Multiply(dForget, dCell, cellBefore)
	tanhSlope(dCandidate, candidate)
	kernel.Multiply(dCandidate, dCandidate, input)
	kernel.Multiply(dCandidate, dCandidate, dCell)

	kernel.Affine(spare, gates[:3*w], -1, 1)
	kernel.Multiply(spare, spare, gates)
	kernel.Multiply(dSums, spare, dSums)
}

// tanhSlope sets dst to the slope of tanh where its value is y.
func tanhSlope(dst, y []float32) {
	kernel.Multiply(dst, y, y)
	kernel.Affine(dst, dst, -1, 1)
}
