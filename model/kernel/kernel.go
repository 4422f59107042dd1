// Package kernel is vector code: matrix products in float32, bfloat16 and int8, and elementwise functions.
//
// The fastest instruction set that the processor has is chosen at start. TENSAKU_KERNELS names a slower one:
// avx2 or portable. A result depends on the instruction set, but never on other rows or on the number of threads.
package kernel

import "os"

//go:generate go run ./generate -out vector_amd64.s -stubs stubs_amd64.go -pkg kernel

// instructionSet is one implementation of every kernel.
type instructionSet struct {
	name string
	*vectorFuncs
	float32Tile, int8Tile func(tile)
	bfloat16Tile          func(tile) // nil where float32 is as fast
	// quantize writes the low byte of round(a·s) + t. The length of a is a multiple of 16.
	quantize func(dst []byte, a []float32, s, t float32)
	// int8Zero is the byte that stands for 0 in an int8 tile's left operand: VNNI wants it unsigned.
	int8Zero float32
	// transpose, if any, turns 8 rows into 8 columns. Strides are in bytes.
	transpose func(dst, src *float32, dstRow, srcRow, blocks int)
}

var active = choose(os.Getenv("TENSAKU_KERNELS"))

func choose(name string) instructionSet {
	sets := append(supported(), portable)
	for _, set := range sets {
		if set.name == name {
			return set
		}
	}
	return sets[0]
}

// Name names the instruction set in use.
func Name() string { return active.name }
