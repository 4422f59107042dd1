package kernel

import (
	"math"
	"unsafe"
)

// Quantized is a right operand in int8, in the one layout that every instruction set reads.
type Quantized struct {
	Rows, Cols int
	Weights    []byte    // [panel][step][panelWidth][4], each within ±127; never written to
	Scales     []float32 // [padded column]
	Offsets    []int32   // [padded column]: −128 times the column's sum, for unsigned left operands
	// Smoothing, if any, multiplies each column of the left operand. It moves outliers into the weights.
	Smoothing []float32
}

// QuantizedSize returns the lengths of a Quantized's Weights, and of its Scales and Offsets.
func QuantizedSize(rows, cols int) (weights, columns int) {
	columns = ceilDiv(cols, panelWidth) * panelWidth
	return paddedDepth(rows) * columns, columns
}

func paddedDepth(rows int) int { return ceilDiv(rows, 16) * 16 }

func (q *Quantized) index(row, col int) int {
	return col/panelWidth*panelWidth*paddedDepth(q.Rows) + row/4*4*panelWidth + col%panelWidth*4 + row%4
}

// Quantize rounds b with one scale a column.
// peaks, if not nil, has the largest magnitude in each column of the left operands to come, for smoothing.
func Quantize(b Matrix, peaks []float32) *Quantized {
	q := new(Quantized)
	new(Workspace).quantize(q, b, peaks)
	return q
}

// quantize is Quantize, reusing q's memory.
func (w *Workspace) quantize(q *Quantized, b Matrix, peaks []float32) {
	weights, columns := QuantizedSize(b.Rows, b.Cols)
	q.Rows, q.Cols, q.Weights = b.Rows, b.Cols, resize(q.Weights, weights)
	q.Scales, q.Offsets = resize(q.Scales, columns), resize(q.Offsets, columns)
	w.smooth(q, peaks)
	steps := paddedDepth(b.Rows) / 4
	w.edge, w.folded = resize(w.edge, panelWidth*b.Rows), resize(w.folded, panelWidth*steps)
	for col := 0; col < b.Cols; col += panelWidth {
		// Each column is rounded as a row, and turning those rows four bytes at a time gives the panel.
		part := b.Part(0, col, b.Rows, min(panelWidth, b.Cols-col)).T()
		turned, rounded := Dense(part.Rows, part.Cols, w.edge), Dense(panelWidth, steps, w.folded)
		Copy(turned, part)
		clear(rounded.Data)
		for j := range turned.Rows {
			Multiply(turned.Row(j), turned.Row(j), w.row)
			q.Scales[col+j] = QuantizeRow(unsafe.Slice(at[byte](&rounded.Row(j)[0], 0), 4*steps), turned.Row(j))
		}
		panel := &q.Weights[4*steps*col]
		Copy(Dense(steps, panelWidth, unsafe.Slice(at[float32](panel, 0), steps*panelWidth)), rounded.T())
		sumColumns(q.Offsets[col:], panel, steps)
	}
}

// smooth moves half of each input channel's range, on a log scale, into the weights (SmoothQuant, Xiao et al. 2023).
// It leaves the weights' factors in w.row.
func (w *Workspace) smooth(q *Quantized, peaks []float32) {
	w.row, q.Smoothing = resize(w.row, q.Rows), resize(q.Smoothing, len(peaks))
	top := Magnitude(peaks)
	for i := range w.row {
		if w.row[i] = 1; top > 0 {
			// The floor protects the weights of a channel that was merely quiet so far.
			w.row[i] = float32(math.Sqrt(float64(max(peaks[i]/top, 1.0/256))))
			q.Smoothing[i] = 1 / w.row[i]
		}
	}
	if top == 0 {
		q.Smoothing = nil
	}
}

// sumColumns sets a panel's Offsets, as its product with a row of ones.
func sumColumns(offsets []int32, panel *byte, steps int) {
	ones, factor := [4]byte{1, 1, 1, 1}, float32(-128)
	var sums [panelWidth]float32
	Affine(sums[:], zeros[:], 0, 1)
	active.int8Tile(tile{
		a: &ones[0], rowScale: &factor, rows: 1, steps: steps, b: panel, bStep: 4 * panelWidth, next: panel,
		columnScale: &sums[0], offset: at[int32](&zeros[0], 0), start: &zeros[0], c: &sums[0],
	})
	for j, sum := range sums {
		offsets[j] = int32(sum)
	}
}

// mulRounding is Mul in int8, for a right operand that is used once.
func (w *Workspace) mulRounding(c, a, b, start Matrix) {
	w.peaks = resize(w.peaks, a.Cols)
	clear(w.peaks)
	RaisePeaks(w.peaks, a)
	w.quantize(&w.rounded, b, w.peaks)
	w.MulQuantized(c, a, &w.rounded, start)
}

// RaisePeaks raises each peak to the largest magnitude in its column of a.
func RaisePeaks(peaks []float32, a Matrix) {
	for i := range a.Rows {
		active.peak(peaks[:a.Cols], a.Row(i), nil, 0, 0)
	}
}

func (q *Quantized) smoothing(row int) float32 {
	if q.Smoothing == nil {
		return 1
	}
	return q.Smoothing[row]
}

// Restore returns the rounded weights as dense floats.
func (q *Quantized) Restore() []float32 {
	out := make([]float32, q.Rows*q.Cols)
	for i := range q.Rows {
		for j := range q.Cols {
			out[i*q.Cols+j] = float32(int8(q.Weights[q.index(i, j)])) * q.Scales[j] * q.smoothing(i)
		}
	}
	return out
}

// QuantizeRow rounds a to signed bytes within ±127, and returns the scale that restores it.
func QuantizeRow(dst []byte, a []float32) float32 { return quantizeRow(dst, a, 0) }

func quantizeRow(dst []byte, a []float32, zero float32) float32 {
	scale := max(Magnitude(a), 1e-30) / 127
	whole := len(a) &^ 15
	active.quantize(dst[:whole], a[:whole], 1/scale, zero)
	quantizePortable(dst[whole:], a[whole:], 1/scale, zero)
	return scale
}

// MulQuantized sets c to start + a·b, rounding each row of a to int8 with its own scale.
func (w *Workspace) MulQuantized(c, a Matrix, b *Quantized, start Matrix) {
	checkProduct(c, a, start, b.Rows, b.Cols)
	weights, columns := QuantizedSize(b.Rows, b.Cols)
	_, _, _ = b.Weights[weights-1], b.Scales[columns-1], b.Offsets[columns-1]
	depth := paddedDepth(b.Rows)
	for row := 0; row < a.Rows; row += tileRows {
		rows := min(tileRows, a.Rows-row)
		w.quantizeRows(a.Part(row, 0, rows, a.Cols), b.Smoothing)
		w.run(strip{
			kernel: active.int8Tile, c: c.Part(row, 0, rows, c.Cols), start: start.Part(row, 0, rows, c.Cols), panelBytes: panelWidth * depth,
			tile: tile{
				a: &w.bytes[0], aRow: depth, aStep: 4, rowScale: &w.scales[0], rows: rows, steps: depth / 4,
				b: &b.Weights[0], bStep: 4 * panelWidth, nextStep: prefetchStep(rows), columnScale: &b.Scales[0], offset: &b.Offsets[0],
			},
		}, b.Rows)
	}
}

// quantizeRows leaves each row's padding as it finds it, since the weights there are zero.
func (w *Workspace) quantizeRows(a Matrix, smoothing []float32) {
	depth := paddedDepth(a.Cols)
	w.bytes, w.scales, w.row = resize(w.bytes, a.Rows*depth), resize(w.scales, a.Rows), resize(w.row, a.Cols)
	for i := range a.Rows {
		row := a.Row(i)
		if smoothing != nil {
			Multiply(w.row, row, smoothing)
			row = w.row
		}
		w.scales[i] = quantizeRow(w.bytes[i*depth:], row, active.int8Zero)
	}
}
