package main

import (
	"fmt"
	"slices"
)

// A NEON block is up to six rows of four vectors. V24 to V27 hold the right operand, and V28 and V29 the left.
const (
	neonHeight  = 6
	neonWeights = 24
	neonValue   = 28
)

var tileFields = []string{
	"a", "b", "next", "c", "start", "rowScale", "columnScale", "offset",
	"rows", "steps", "aRow", "aStep", "bStep", "nextStep", "cRow", "startRow",
}

func (n *neon) field(name string, register int) {
	n.line("MOVD t_%s+%d(FP), R%d", name, 8*slices.Index(tileFields, name), register)
}

// tiles keeps the first row in R0, the column's byte offset in R1, and each row's address in R10 to R15.
func (n *neon) tiles(e element) {
	n.function("tile"+string(e), "func(t tile)", 8*len(tileFields))
	n.line("MOVD $0, R0")
	n.label("next")
	n.field("rows", 2)
	n.line("SUB R0, R2")
	for rows := neonHeight; rows > 0; rows-- {
		n.line("CMP $%d, R2\n\tBGE rows%[1]d", rows)
	}
	n.line("RET")
	for rows := neonHeight; rows > 0; rows-- {
		n.label(fmt.Sprint("rows", rows))
		n.line("MOVD $0, R1")
		n.label(fmt.Sprint("columns", rows))
		n.block(e, rows)
		n.line("ADD $64, R1\n\tCMP $%d, R1\n\tBLT columns%d\n\tADD $%[2]d, R0\n\tB next", panelBytes, rows)
	}
}

func four(first int) string {
	return fmt.Sprintf("[V%d.S4, V%d.S4, V%d.S4, V%d.S4]", first, first+1, first+2, first+3)
}

// pointAtRows sets R10 and up to the block's rows in a matrix, from a byte offset in the given register.
func (n *neon) pointAtRows(matrix string, rows int, offset string) {
	n.field(matrix, 10)
	n.field(matrix+"Row", 2)
	n.line("MUL R0, R2, R3\n\tADD R3, R10\n\tADD %s, R10", offset)
	for row := 1; row < rows; row++ {
		n.line("ADD R2, R%d, R%d", 9+row, 10+row)
	}
}

func (n *neon) block(e element, rows int) {
	if e == int8s {
		for sum := range 4 * rows {
			n.line("VEOR V%d.B16, V%[1]d.B16, V%[1]d.B16", sum)
		}
		n.accumulate(sdot, rows)
		n.scaleIntegers(rows)
	} else {
		n.pointAtRows("start", rows, "R1")
		for row := range rows {
			n.line("VLD1 (R%d), %s", 10+row, four(4*row))
		}
		n.accumulate(fmla, rows)
	}
	n.pointAtRows("c", rows, "R1")
	for row := range rows {
		n.line("VST1 %s, (R%d)", four(4*row), 10+row)
	}
}

func (n *neon) accumulate(multiplyAdd uint32, rows int) {
	n.pointAtRows("a", rows, "ZR")
	for i, name := range []string{"b", "steps", "aStep", "bStep"} {
		n.field(name, 4+i)
	}
	n.line("ADD R1, R4")
	n.label(fmt.Sprint("step", rows))
	n.line("VLD1.P (R4)(R7), %s", four(neonWeights))
	for row := range rows {
		value := neonValue + row%2
		n.line("VLD1R.P (R%d)(R6), [V%d.S4]", 10+row, value)
		for v := range 4 {
			n.word(multiplyAdd, 4*row+v, neonWeights+v, value)
		}
	}
	n.line("SUB $1, R5\n\tCBNZ R5, step%d", rows)
}

func (n *neon) scaleIntegers(rows int) {
	n.field("columnScale", 4)
	n.field("rowScale", 5)
	n.line("ADD R1, R4\n\tVLD1 (R4), %s\n\tADD R0<<2, R5", four(neonWeights))
	n.pointAtRows("start", rows, "R1")
	for row := range rows {
		n.line("VLD1R.P 4(R5), [V%d.S4]", neonValue)
		for v := range 4 {
			sum := 4*row + v
			n.word(scvtf, sum, sum, 0)
			n.word(fmul, sum, sum, neonValue)
			n.word(fmul, sum, sum, neonWeights+v)
			n.line("FMOVQ %d(R%d), F%d", 16*v, 10+row, neonValue+1)
			n.word(fadd, sum, sum, neonValue+1)
		}
	}
}
