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

	right, left  Panels
	folded, edge []float32
	bytes        []byte
	scales, row  []float32
}

func (w *Workspace) threadsFor(rows, depth, cols int) int {
	if rows*depth*cols < parallelWork {
		return 1
	}
	return w.Threads
}

// run completes t with a panel's part of c and start, and runs it. A narrow last panel goes through a buffer.
func (w *Workspace) run(kernel func(tile), t tile, c, start Matrix, row, col int) {
	width := min(panelWidth, c.Cols-col)
	c = c.Part(row, col, t.rows, width)
	if start.Data == nil {
		start = Repeat(zeros[:])
	} else {
		start = start.Part(row, col, t.rows, width)
	}
	out := c
	if width < panelWidth {
		w.edge = resize(w.edge, tileRows*panelWidth)
		out = Dense(t.rows, panelWidth, w.edge)
		if &start.Data[0] != &zeros[0] {
			Copy(out, start)
			start = out
		}
	}
	t.c, t.cRow, t.start, t.startRow = &out.Data[0], 4*out.Stride, &start.Data[0], 4*start.Stride
	kernel(t)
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
