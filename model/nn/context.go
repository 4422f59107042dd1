package nn

import (
	"math/rand/v2"

	"tensaku/model/kernel"
)

// Context is the run state that operations share: memory, and the kernels' buffers. It serves one goroutine.
type Context struct {
	kernel.Workspace
	Precision kernel.Precision
	// Random is nil except in training.
	Random *rand.Rand
	// Thinning, if not 0, estimates Linear's gradients from a sample of rows. A row with this many times the mean norm is always in it.
	Thinning float32

	chunks [][]float32
	free   position
}

type position struct{ chunk, offset int }

const (
	chunkFloats = 1 << 18
	// hugeChunkFloats is a size that only training reaches.
	hugeChunkFloats = 1 << 22
)

// Floats returns memory that holds any values. It lasts until Reset or the end of the Scope.
func (c *Context) Floats(n int) []float32 {
	for ; ; c.free = (position{c.free.chunk + 1, 0}) {
		if c.free.chunk == len(c.chunks) {
			c.grow(n)
		}
		chunk := c.chunks[c.free.chunk]
		if start := c.free.offset; start+n <= len(chunk) {
			c.free.offset += (n + 15) &^ 15
			return chunk[start : start+n : start+n]
		}
	}
}

// grow adds half as much again, so that batches of varying size soon stop touching new pages.
func (c *Context) grow(n int) {
	total := 0
	for _, chunk := range c.chunks {
		total += len(chunk)
	}
	chunk := make([]float32, max(n+n/4, chunkFloats, total/2))
	if len(chunk) >= hugeChunkFloats {
		preferHugePages(chunk)
	}
	c.chunks = append(c.chunks, chunk)
}

// Reserve makes room for n floats in one piece, which wastes less than growing to it. Only the part that is used is resident.
func (c *Context) Reserve(n int) {
	if len(c.chunks) == 0 {
		c.grow(n)
	}
}

// Input returns a tensor in memory from Floats.
func (c *Context) Input(rows, cols int) *Tensor { return &Tensor{rows, cols, c.Floats(rows * cols)} }

// Reset takes back all memory for reuse.
func (c *Context) Reset() { c.free = position{} }

// Eager runs each operation at once. Its zero value is ready to use.
type Eager struct{ Context }

// Apply runs op.
func (e *Eager) Apply(op Op, in ...*Tensor) *Tensor {
	out := e.Input(op.Shape(in))
	if len(out.Data) > 0 {
		op.Forward(&e.Context, out, in)
	}
	return out
}

// Scope frees all that body made but its result, so that the next layer reuses warm memory.
func (e *Eager) Scope(body func() *Tensor) *Tensor {
	before := e.free
	result := body()
	e.free = before
	kept := e.Input(result.Rows, result.Cols)
	copy(kept.Data, result.Data)
	return kept
}
