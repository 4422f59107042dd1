package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// tileSignature spells out kernel.tile.
const tileSignature = `func(t struct {
	a, b, next *byte
	c, start, rowScale, columnScale *float32
	offset *int32
	rows, steps, aRow, aStep, bStep, nextStep, cRow, startRow int
})`

type element string

const (
	float32s  element = "Float32"
	bfloat16s element = "Bfloat16"
	int8s     element = "Int8"
)

const panelBytes = 256

// x86Tile is the state of one tile function. It uses physical vector registers, as hand-encoded instructions must.
type x86Tile struct {
	x86
	element       element
	height, width int // of a block, in rows and vectors
	row           reg.Register
}

func field(name string) reg.Register {
	return build.Load(build.Param("t").Field(name), build.GP64())
}

func fieldAt(name string) operand.Mem {
	resolved, err := build.Param("t").Field(name).Resolve()
	if err != nil {
		panic(err)
	}
	return resolved.Addr
}

func (x x86) tiles(e element) {
	x.function("tile"+string(e), tileSignature)
	t := x86Tile{x86: x, element: e, height: 6, width: 4, row: build.GP64()}
	if !x.wide() {
		t.width = 2
		if e == int8s {
			t.height = 4
		}
	}
	build.XORQ(t.row, t.row)
	build.Label("next")
	left := field("rows")
	build.SUBQ(t.row, left)
	for rows := t.height; rows > 0; rows-- {
		build.CMPQ(left, operand.Imm(uint64(rows)))
		build.JGE(operand.LabelRef(fmt.Sprint("rows", rows)))
	}
	build.VZEROUPPER()
	build.RET()
	for rows := t.height; rows > 0; rows-- {
		build.Label(fmt.Sprint("rows", rows))
		column := build.GP64() // in bytes
		build.XORQ(column, column)
		build.Label(fmt.Sprint("columns", rows))
		t.block(rows, column)
		build.ADDQ(operand.U32(4*x.lanes*t.width), column)
		build.CMPQ(column, operand.U32(panelBytes))
		build.JL(operand.LabelRef(fmt.Sprint("columns", rows)))
		build.ADDQ(operand.Imm(uint64(rows)), t.row)
		build.JMP(operand.LabelRef("next"))
	}
}

func (t x86Tile) physical(index int) reg.Physical {
	spec := reg.S256
	if t.wide() {
		spec = reg.S512
	}
	return reg.Vector.Lookup(reg.Index(index), spec)
}

func (t x86Tile) sum(row, v int) reg.Physical { return t.physical(row*t.width + v) }
func (t x86Tile) weights(v int) reg.Physical  { return t.physical(t.height*t.width + v) }
func (t x86Tile) spare(i int) reg.Physical    { return t.physical((t.height+1)*t.width + i) }

func (t x86Tile) vectorAt(base reg.Register, v int) operand.Mem {
	return operand.Mem{Base: base, Disp: 4 * t.lanes * v}
}

// firstRow points at the block's first row in a matrix.
func (t x86Tile) firstRow(matrix string) reg.Register {
	at := field(matrix + "Row")
	build.IMULQ(t.row, at)
	build.ADDQ(fieldAt(matrix), at)
	return at
}

// eachSum visits the block's accumulators with their places in a matrix.
func (t x86Tile) eachSum(matrix string, rows int, column reg.Register, visit func(sum reg.Physical, at operand.Mem)) {
	at := t.firstRow(matrix)
	build.ADDQ(column, at)
	for row := range rows {
		for v := range t.width {
			visit(t.sum(row, v), t.vectorAt(at, v))
		}
		build.ADDQ(fieldAt(matrix+"Row"), at)
	}
}

func (t x86Tile) loadColumns(name string, column reg.Register) {
	at := field(name)
	build.ADDQ(column, at)
	for v := range t.width {
		build.VMOVUPS(t.vectorAt(at, v), t.weights(v))
	}
}

func (t x86Tile) block(rows int, column reg.Register) {
	if t.element == int8s {
		t.startIntegers(rows, column)
		t.accumulate(rows, column)
		t.scaleIntegers(rows, column)
	} else {
		t.eachSum("start", rows, column, func(sum reg.Physical, at operand.Mem) { build.VMOVUPS(at, sum) })
		t.accumulate(rows, column)
	}
	t.eachSum("c", rows, column, func(sum reg.Physical, at operand.Mem) { build.VMOVUPS(sum, at) })
}

func (t x86Tile) startIntegers(rows int, column reg.Register) {
	if t.wide() {
		t.loadColumns("offset", column)
	} else {
		build.VPBROADCASTD(constantAt(0x00010001), t.spare(3))
	}
	for i := range rows * t.width {
		if sum := t.physical(i); t.wide() {
			build.VMOVAPS(t.weights(i%t.width), sum)
		} else {
			build.VPXOR(sum, sum, sum)
		}
	}
}

func (t x86Tile) scaleIntegers(rows int, column reg.Register) {
	t.loadColumns("columnScale", column)
	scales := field("rowScale")
	for row := range rows {
		build.VBROADCASTSS(operand.Mem{Base: scales, Index: t.row, Scale: 4, Disp: 4 * row}, t.spare(0))
		for v := range t.width {
			sum := t.sum(row, v)
			build.VCVTDQ2PS(sum, sum)
			build.VMULPS(t.spare(0), sum, sum)
			build.VMULPS(t.weights(v), sum, sum)
		}
	}
	t.eachSum("start", rows, column, func(sum reg.Physical, at operand.Mem) { build.VADDPS(at, sum, sum) })
}

func (t x86Tile) accumulate(rows int, column reg.Register) {
	a, a3, aRow := t.firstRow("a"), build.GP64(), field("aRow")
	build.LEAQ(operand.Mem{Base: a, Index: aRow, Scale: 2}, a3)
	build.ADDQ(aRow, a3)
	b, next := field("b"), field("next")
	build.ADDQ(column, b)
	steps, aStep, bStep, nextStep := field("steps"), field("aStep"), field("bStep"), field("nextStep")
	loop := fmt.Sprint("step", rows)
	build.Label(loop)
	for v := range t.width {
		build.VMOVUPS(t.vectorAt(b, v), t.weights(v))
	}
	build.PREFETCHT1(operand.Mem{Base: next})
	if t.wide() && t.element == int8s {
		build.PREFETCHT1(operand.Mem{Base: next, Disp: 64})
	}
	for row := range rows {
		at := operand.Mem{Base: []reg.Register{a, a3}[row/3]}
		if row%3 > 0 {
			at.Index, at.Scale = aRow, uint8(row%3)
		}
		build.VBROADCASTSS(at, t.spare(0))
		t.multiplyRow(row)
	}
	build.ADDQ(aStep, a)
	build.ADDQ(aStep, a3)
	build.ADDQ(bStep, b)
	build.ADDQ(nextStep, next)
	build.DECQ(steps)
	build.JNZ(operand.LabelRef(loop))
	build.Store(next, build.Param("t").Field("next"))
}

func (t x86Tile) multiplyRow(row int) {
	value, size, product, ones := t.spare(0), t.spare(1), t.spare(2), t.spare(3)
	if t.element == int8s && !t.wide() {
		build.VPABSB(value, size)
	}
	for v := range t.width {
		switch sum := t.sum(row, v); {
		case t.element == float32s:
			build.VFMADD231PS(t.weights(v), value, sum)
		case t.element == bfloat16s:
			for _, b := range encodeVDPBF16PS(uint8(sum.PhysicalIndex()), uint8(value.PhysicalIndex()), uint8(t.weights(v).PhysicalIndex())) {
				build.Instruction(&ir.Instruction{Opcode: "BYTE", Operands: []operand.Op{operand.U8(b)}})
			}
		case t.wide():
			build.VPDPBUSD(t.weights(v), value, sum)
		default:
			// Moving the sign to the weight keeps each pair's sum within 2·127², so that nothing saturates.
			build.VPSIGNB(value, t.weights(v), product)
			build.VPMADDUBSW(product, size, product)
			build.VPMADDWD(ones, product, product)
			build.VPADDD(product, sum, sum)
		}
	}
}

// encodeVDPBF16PS encodes the instruction for three ZMM registers, which Go's assembler cannot.
func encodeVDPBF16PS(sum, a, b uint8) []byte {
	not := func(register, bit uint8) byte { return ^register >> bit & 1 }
	return []byte{
		0x62,
		not(sum, 3)<<7 | not(b, 4)<<6 | not(b, 3)<<5 | not(sum, 4)<<4 | 0b10,
		(^a&15)<<3 | 0b110,
		0x40 | not(a, 4)<<3,
		0x52,
		0xc0 | sum&7<<3 | b&7,
	}
}
