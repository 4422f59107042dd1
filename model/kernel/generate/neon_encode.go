package main

// Go's assembler lacks most NEON arithmetic, so these give the words, for registers of four 32-bit lanes.
const (
	fadd   = 0x4e20d400
	fsub   = 0x4ea0d400
	fmul   = 0x6e20dc00
	fdiv   = 0x6e20fc00
	fmin   = 0x4ea0f400
	fmax   = 0x4e20f400
	fmla   = 0x4e20cc00
	faddp  = 0x6e20d400
	fmaxp  = 0x6e20f400
	vand   = 0x4e201c00
	vorr   = 0x4ea01c00
	vadd   = 0x4ea08400
	sdot   = 0x4e809400
	fsqrt  = 0x6ea1f800
	scvtf  = 0x4e21d800
	fcvtns = 0x4e21a800
	xtn32  = 0x0e612800 // four words to four halves
	xtn16  = 0x0e212800 // eight halves to eight bytes
	shl    = 0x4f205400 // plus the count << 16
	ushr   = 0x6f000400 // plus (64 − the count) << 16
)

// encodeNEON returns the instruction d = n op m. A unary one takes m = 0.
func encodeNEON(opcode uint32, d, n, m int) uint32 {
	return opcode | uint32(m)<<16 | uint32(n)<<5 | uint32(d)
}
