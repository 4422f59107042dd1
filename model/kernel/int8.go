package kernel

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

// Quantize rounds b with one scale a column. smoothing may be nil.
func Quantize(b Matrix, smoothing []float32) *Quantized {
	weights, columns := QuantizedSize(b.Rows, b.Cols)
	q := &Quantized{b.Rows, b.Cols, make([]byte, weights), make([]float32, columns), make([]int32, columns), smoothing}
	column, rounded := make([]float32, b.Rows), make([]byte, paddedDepth(b.Rows))
	for j := range b.Cols {
		for i := range column {
			column[i] = b.Data[b.index(i, j)] / q.smoothing(i)
		}
		q.Scales[j] = QuantizeRow(rounded, column)
		for i := range column {
			q.Weights[q.index(i, j)] = rounded[i]
			q.Offsets[j] -= 128 * int32(int8(rounded[i]))
		}
	}
	return q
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
