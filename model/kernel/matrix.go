package kernel

// Matrix is a view of float32s. Element (i, j) is Data[i*Stride+j], or Data[j*Stride+i] if it is transposed.
type Matrix struct {
	Rows, Cols, Stride int
	Data               []float32
	transposed         bool
}

// Dense views data as rows that follow each other directly.
func Dense(rows, cols int, data []float32) Matrix {
	return Matrix{Rows: rows, Cols: cols, Stride: cols, Data: data[:rows*cols]}
}

// Repeat views row as the value of every row of a matrix, for the start of a product.
func Repeat(row []float32) Matrix { return Matrix{Cols: len(row), Data: row} }

// T views the transpose.
func (m Matrix) T() Matrix {
	m.Rows, m.Cols, m.transposed = m.Cols, m.Rows, !m.transposed
	return m
}

// Part views rows×cols elements, from (row, col) on.
func (m Matrix) Part(row, col, rows, cols int) Matrix {
	m.Rows, m.Cols, m.Data = rows, cols, m.Data[min(m.index(row, col), len(m.Data)):]
	return m
}

// Row returns a row of a matrix that is not transposed.
func (m Matrix) Row(i int) []float32 { return m.Data[i*m.Stride:][:m.Cols] }

func (m Matrix) index(row, col int) int {
	if m.transposed {
		row, col = col, row
	}
	return row*m.Stride + col
}

// check panics if the view reaches past its data, which assembly would not notice.
func (m Matrix) check(rows, cols int) {
	if rows > 0 && cols > 0 {
		_ = m.Data[m.index(rows-1, cols-1)]
	}
}

// Copy sets dst, which is not transposed, to src.
func Copy(dst, src Matrix) {
	if !src.transposed {
		for i := range dst.Rows {
			copy(dst.Row(i), src.Row(i))
		}
		return
	}
	dst.check(dst.Rows, dst.Cols)
	src.check(dst.Rows, dst.Cols)
	for col := 0; col < dst.Cols; col += 8 {
		done := 0
		if active.transpose != nil && col+8 <= dst.Cols && dst.Rows >= 8 {
			active.transpose(&dst.Data[col], &src.Data[col*src.Stride], 4*dst.Stride, 4*src.Stride, dst.Rows/8)
			done = dst.Rows &^ 7
		}
		for j := col; j < min(col+8, dst.Cols); j++ {
			for i := done; i < dst.Rows; i++ {
				dst.Data[i*dst.Stride+j] = src.Data[j*src.Stride+i]
			}
		}
	}
}

// resize returns a buffer of n elements of any value, reusing the old one if it can.
func resize[T any](buffer []T, n int) []T {
	if cap(buffer) < n {
		return make([]T, n, n+n/4)
	}
	return buffer[:n]
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
