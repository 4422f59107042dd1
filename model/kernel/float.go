package kernel

// Precision is the format that a product's operands are rounded to. Sums are always float32.
type Precision int

// The precisions. Bfloat16 means Float32 on a processor where it is no faster.
// Int8 means Bfloat16 for a small product, and for a transposed left operand: that is the gradient of a weight,
// which sums over tokens of very unequal size (Wortsman et al. 2023).
const (
	Float32 Precision = iota
	Bfloat16
	Int8
)

// blockSteps keeps a tile's share of both operands in the second-level cache.
const blockSteps = 384

// leastRounded is the size of the smallest right operand that Int8 applies to.
const leastRounded = 1 << 19

// Panels is a right operand laid out for the tiles. Packing once serves many products.
type Panels struct {
	rows, cols int
	// steps is rows, or half of it in bfloat16, where row i shares its words with row i+steps.
	steps  int
	halved bool
	data   []float32 // [panel][step][panelWidth]
	strip  []float32
}

// Pack fills p from b, reusing p's memory.
func (p *Panels) Pack(b Matrix, precision Precision) {
	p.rows, p.cols, p.steps = b.Rows, b.Cols, b.Rows
	if p.halved = precision != Float32 && active.bfloat16Tile != nil; p.halved {
		p.steps = ceilDiv(b.Rows, 2)
	}
	p.data = resize(p.data, ceilDiv(b.Cols, panelWidth)*p.steps*panelWidth)
	if b.Cols%panelWidth != 0 {
		clear(p.panel(b.Cols / panelWidth))
	}
	if !b.transposed {
		p.packRows(b)
		return
	}
	for col := 0; col < b.Cols; col += panelWidth {
		part := b.Part(0, col, b.Rows, min(panelWidth, b.Cols-col))
		if p.halved {
			part = halveRows(&p.strip, part.T()).T()
		}
		Copy(Dense(p.steps, panelWidth, p.panel(col/panelWidth)).Part(0, 0, p.steps, part.Cols), part)
	}
}

func (p *Panels) panel(i int) []float32 { return p.data[i*p.steps*panelWidth:][:p.steps*panelWidth] }

func (p *Panels) packRows(b Matrix) {
	for step := range p.steps {
		row := b.Row(step)
		for col := 0; col < b.Cols; col += panelWidth {
			dst, src := p.data[col*p.steps+step*panelWidth:], row[col:min(col+panelWidth, b.Cols)]
			switch other := step + p.steps; {
			case !p.halved:
				copy(dst, src)
			case other < b.Rows:
				active.pair(dst, src, b.Row(other)[col:], 0, 0)
			default:
				active.pair(dst, src, zeros[:], 0, 0)
			}
		}
	}
}

// halveRows rounds m to bfloat16, pairing the first half of each row with the second.
func halveRows(buffer *[]float32, m Matrix) Matrix {
	half, whole := ceilDiv(m.Cols, 2), m.Cols/2
	*buffer = resize(*buffer, m.Rows*half)
	out := Dense(m.Rows, half, *buffer)
	for i := range m.Rows {
		row := m.Row(i)
		active.pair(out.Row(i), row[:whole], row[half:], 0, 0)
		if whole < half {
			active.pair(out.Row(i)[whole:], row[whole:half], zeros[:], 0, 0)
		}
	}
	return out
}

// Mul sets c to start + a·b. Either operand may be transposed. start may be empty, c itself, or a Repeat.
func (w *Workspace) Mul(c, a, b, start Matrix, precision Precision) {
	if precision == Int8 && !a.transposed && b.Rows*b.Cols >= leastRounded {
		w.mulRounding(c, a, b, start)
		return
	}
	w.right.Pack(b, precision)
	w.MulPacked(c, a, &w.right, start)
}

// MulPacked is Mul with b packed already.
func (w *Workspace) MulPacked(c, a Matrix, b *Panels, start Matrix) {
	checkProduct(c, a, start, b.rows, b.cols)
	switch {
	case !b.halved:
		w.mulWords(active.float32Tile, c, a, b, start)
	case !a.transposed:
		w.mulWords(active.bfloat16Tile, c, halveRows(&w.folded, a), b, start)
	default:
		// Rounding through panels reads a in memory order; turning them gives the tiles short strides.
		w.left.Pack(a.T(), Bfloat16)
		w.folded = resize(w.folded, a.Rows*b.steps)
		words := Dense(a.Rows, b.steps, w.folded)
		for row := 0; row < a.Rows; row += panelWidth {
			rows := min(panelWidth, a.Rows-row)
			panel := Dense(b.steps, panelWidth, w.left.panel(row/panelWidth))
			Copy(words.Part(row, 0, rows, b.steps), panel.Part(0, 0, b.steps, rows).T())
		}
		w.mulWords(active.bfloat16Tile, c, words, b, start)
	}
}

func (w *Workspace) mulWords(kernel func(tile), c, a Matrix, b *Panels, start Matrix) {
	block := ceilDiv(b.steps, ceilDiv(b.steps, blockSteps))
	for row := 0; row < a.Rows; row += tileRows {
		rows := min(tileRows, a.Rows-row)
		s := strip{kernel: kernel, c: c.Part(row, 0, rows, c.Cols), start: start.Part(row, 0, rows, c.Cols), panelBytes: 4 * panelWidth * b.steps}
		for step := 0; step < b.steps; step, s.start = step+block, s.c {
			s.tile = tile{
				a: at[byte](&a.Data[a.index(row, step)], 0), aRow: 4 * a.index(1, 0), aStep: 4 * a.index(0, 1),
				b: at[byte](&b.data[step*panelWidth], 0), bStep: 4 * panelWidth, nextStep: min(64, prefetchStep(rows)),
				rows: rows, steps: min(block, b.steps-step),
			}
			w.run(s, b.rows)
		}
	}
}
