package kernel

// panelWidth is the number of columns that a tile computes. Right operands are stored in panels of this width.
const panelWidth = 64

// tile asks for c = start + a·b on one panel. Strides are in bytes.
//
// Each step takes four bytes of each row of a and of each column of b: one float32, two bfloat16s or four int8s.
// An int8 sum begins at offset if a is unsigned, and is multiplied by rowScale and columnScale.
// Meanwhile the tile prefetches from next, which advances by nextStep.
type tile = struct {
	a, b, next                                                *byte
	c, start, rowScale, columnScale                           *float32
	offset                                                    *int32
	rows, steps, aRow, aStep, bStep, nextStep, cRow, startRow int
}

const (
	// tileRows bounds the time of one call, during which a goroutine cannot be preempted.
	tileRows = 192
	// parallelWork is the number of multiplications below which waking a thread costs more than it saves.
	parallelWork = 1 << 21
)

var zeros [panelWidth]float32

// Workspace holds the buffers that products need. Its zero value runs on one thread. It serves one goroutine.
type Workspace struct {
	Threads int

	right, left        Panels
	folded, edge       []float32
	bytes              []byte
	rounded            Quantized
	scales, row, peaks []float32
}

// strip is some rows of a product, across all the panels of its right operand.
type strip struct {
	kernel   func(tile)
	tile     tile // complete for the first panel, but for c, start and next
	c, start Matrix
	// panelBytes is the distance from one panel of the right operand to the next.
	panelBytes int
	threads    int
}

// run computes a strip, whose right operand has the given depth.
func (w *Workspace) run(s strip, depth int) {
	panels := ceilDiv(s.c.Cols, panelWidth)
	if s.threads = 1; w.Threads <= 1 || s.tile.rows*depth*s.c.Cols < parallelWork {
		for panel := range panels {
			w.runPanel(&s, panel, panels)
		}
		return
	}
	// Only this copy escapes, so that the many small products allocate nothing.
	shared := s
	shared.threads = w.Threads
	Parallel(w.Threads, panels, func(_, panel int) { w.runPanel(&shared, panel, panels) })
}

// runPanel computes one panel's columns. A narrow last panel goes through a buffer.
func (w *Workspace) runPanel(s *strip, panel, panels int) {
	t, col := s.tile, panel*panelWidth
	t.b, t.next = at[byte](t.b, panel*s.panelBytes), at[byte](t.b, (panel+s.threads)%panels*s.panelBytes)
	if t.offset != nil {
		t.columnScale, t.offset = at[float32](t.columnScale, 4*col), at[int32](t.offset, 4*col)
	}
	width := min(panelWidth, s.c.Cols-col)
	c, start := s.c.Part(0, col, t.rows, width), Repeat(zeros[:])
	if s.start.Data != nil {
		start = s.start.Part(0, col, t.rows, width)
	}
	out := c
	if width < panelWidth {
		w.edge = resize(w.edge, tileRows*panelWidth)
		if out = Dense(t.rows, panelWidth, w.edge); s.start.Data != nil {
			Copy(out, start)
			start = out
		}
	}
	t.c, t.cRow, t.start, t.startRow = &out.Data[0], 4*out.Stride, &start.Data[0], 4*start.Stride
	s.kernel(t)
	if width < panelWidth {
		Copy(c, out)
	}
}

// prefetchStep spreads the fetching of the next panel over a tile's passes through this one.
func prefetchStep(rows int) int { return min(128, 4*panelWidth/ceilDiv(rows, 6)) }

func checkProduct(c, a, start Matrix, depth, cols int) {
	if c.transposed || start.transposed || c.Rows != a.Rows || a.Cols != depth || c.Cols != cols || depth == 0 {
		panic("kernel: the shapes of a product do not agree")
	}
	a.check(a.Rows, a.Cols)
	c.check(c.Rows, c.Cols)
	if start.Data != nil {
		start.check(c.Rows, c.Cols)
	}
}
