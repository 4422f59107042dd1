package main

import (
	"fmt"
	"sync"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	vectorSignature   = "func(dst, a, b []float32, s, t float32) float32"
	quantizeSignature = "func(dst []byte, a []float32, s, t float32)"
)

// x86 generates code for one vector width.
type x86 struct {
	suffix string
	lanes  int
}

func (x x86) wide() bool { return x.lanes == 16 }

func (x x86) register() reg.VecVirtual {
	if x.wide() {
		return build.ZMM()
	}
	return build.YMM()
}

func (x x86) function(name, signature string) {
	build.TEXT(name+x.suffix, build.NOSPLIT, signature)
	build.Pragma("noescape")
}

var constants = map[uint32]operand.Mem{}

func constantAt(bits uint32) operand.Mem {
	if _, ok := constants[bits]; !ok {
		constants[bits] = build.ConstData(fmt.Sprintf("x%08x", bits), operand.U32(bits))
	}
	return constants[bits]
}

// maskTable is 16 true lanes and then 16 false ones. A window on it masks a vector's tail.
var maskTable = sync.OnceValue(func() operand.Mem {
	table := build.GLOBL("masks", build.RODATA|build.NOPTR)
	for i := range 32 {
		build.DATA(4*i, operand.U32(uint32(i/16)-1))
	}
	return table
})

func (x x86) broadcastArgument(name string) reg.Register {
	v := x.register()
	build.VBROADCASTSS(build.Load(build.Param(name), build.XMM()), v)
	return v
}

// x86Loop is the state of one formula's loop.
type x86Loop struct {
	x86
	arguments map[string]reg.Register // pointers to vectors, and broadcast scalars
	index     reg.Register
	mask      reg.Register // set in the tail
	values    map[*expr]reg.Register
}

func (x x86) formula(f formula) {
	x.function(f.name, vectorSignature)
	l := x86Loop{x86: x, index: build.GP64(), arguments: map[string]reg.Register{}}
	for _, name := range []string{"dst", "a", "b"} {
		l.arguments[name] = build.Load(build.Param(name).Base(), build.GP64())
	}
	l.arguments["s"], l.arguments["t"] = x.broadcastArgument("s"), x.broadcastArgument("t")
	left := build.Load(build.Param("a").Len(), build.GP64())
	build.XORQ(l.index, l.index)
	total := l.emit(f.start())

	build.Label("loop")
	build.CMPQ(left, operand.Imm(uint64(x.lanes)))
	build.JL(operand.LabelRef("tail"))
	l.step(f, total)
	build.ADDQ(operand.Imm(uint64(x.lanes)), l.index)
	build.SUBQ(operand.Imm(uint64(x.lanes)), left)
	build.JMP(operand.LabelRef("loop"))

	build.Label("tail")
	build.NEGQ(left)
	build.JZ(operand.LabelRef("done"))
	l.maskTail(left)
	l.step(f, total)

	build.Label("done")
	if f.reduce != nil {
		x.foldLanes(f.fold, total.(reg.VecVirtual))
	}
	build.VZEROUPPER()
	build.Store(total.(reg.VecVirtual).AsX(), build.ReturnIndex(0))
	build.RET()
}

func (l *x86Loop) maskTail(negatedLength reg.Register) {
	table := build.GP64()
	build.LEAQ(maskTable(), table)
	l.mask = l.register()
	build.VMOVUPS(operand.Mem{Base: table, Disp: 64, Index: negatedLength, Scale: 4}, l.mask)
	if l.wide() {
		k := build.K()
		build.VPMOVD2M(l.mask, k)
		l.mask = k
	}
}

func (l *x86Loop) element(name string) operand.Mem {
	return operand.Mem{Base: l.arguments[name], Index: l.index, Scale: 4}
}

func (l *x86Loop) step(f formula, total reg.Register) {
	l.values = map[*expr]reg.Register{}
	if f.store != nil {
		switch v := l.value(f.store); {
		case l.mask == nil:
			build.VMOVUPS(v, l.element("dst"))
		case l.wide():
			build.VMOVUPS(v, l.mask, l.element("dst"))
		default:
			build.VMASKMOVPS(v, l.mask, l.element("dst"))
		}
	}
	if f.reduce != nil {
		switch v := l.value(f.reduce); {
		case l.mask == nil:
			x86Binary[f.fold](v, total, total)
		case l.wide():
			x86Binary[f.fold](v, total, l.mask, total)
		default:
			x86Binary[f.fold](v, total, v)
			build.VBLENDVPS(l.mask, v, total, total)
		}
	}
}

var x86Binary = map[op]func(...operand.Op){
	add: build.VADDPS, subtract: build.VSUBPS, multiply: build.VMULPS, divide: build.VDIVPS,
	smaller: build.VMINPS, larger: build.VMAXPS, and: build.VANDPS, or: build.VORPS, addInteger: build.VPADDD,
}

func (l *x86Loop) value(e *expr) reg.Register {
	if l.values[e] == nil {
		l.values[e] = l.emit(e)
	}
	return l.values[e]
}

func (l *x86Loop) emit(e *expr) reg.Register {
	args := make([]reg.Register, len(e.args))
	for i, arg := range e.args {
		args[i] = l.value(arg)
	}
	out := l.register()
	switch e.op {
	case scalar:
		return l.arguments[e.name]
	case vector:
		l.load(l.element(e.name), out)
	case constant:
		build.VBROADCASTSS(constantAt(e.bits), out)
	case multiplyAdd:
		build.VMOVAPS(args[2], out)
		build.VFMADD231PS(args[0], args[1], out)
	case squareRoot:
		build.VSQRTPS(args[0], out)
	case shiftLeft:
		build.VPSLLD(operand.U8(e.bits), args[0], out)
	case shiftRight:
		build.VPSRLD(operand.U8(e.bits), args[0], out)
	default:
		x86Binary[e.op](args[1], args[0], out)
	}
	return out
}

func (l *x86Loop) load(from operand.Mem, to reg.Register) {
	switch {
	case l.mask == nil:
		build.VMOVUPS(from, to)
	case l.wide():
		build.VMOVUPS_Z(from, l.mask, to)
	default:
		build.VMASKMOVPS(from, l.mask, to)
	}
}

func (x x86) foldLanes(fold op, total reg.VecVirtual) {
	other := build.YMM()
	if x.wide() {
		build.VEXTRACTF32X8(operand.U8(1), total, other)
		x86Binary[fold](other, total.AsY(), total.AsY())
	}
	build.VEXTRACTF128(operand.U8(1), total.AsY(), other.AsX())
	x86Binary[fold](other.AsX(), total.AsX(), total.AsX())
	for _, order := range []uint8{0b01001110, 0b10110001} {
		build.VPERMILPS(operand.U8(order), total.AsX(), other.AsX())
		x86Binary[fold](other.AsX(), total.AsX(), total.AsX())
	}
}

// quantize writes the low byte of round(a·s + t). The length of a is a multiple of 16.
func (x x86) quantize() {
	x.function("quantize", quantizeSignature)
	dst := operand.Mem{Base: build.Load(build.Param("dst").Base(), build.GP64())}
	a := operand.Mem{Base: build.Load(build.Param("a").Base(), build.GP64())}
	left := build.Load(build.Param("a").Len(), build.GP64())
	s, t, v := x.broadcastArgument("s"), x.broadcastArgument("t"), x.register()
	build.VCVTPS2DQ(t, t)
	build.Label("loop")
	build.SUBQ(operand.Imm(uint64(x.lanes)), left)
	build.JL(operand.LabelRef("done"))
	build.VMULPS(a, s, v)
	build.VCVTPS2DQ(v, v)
	build.VPADDD(t, v, v)
	if x.wide() {
		build.VPMOVDB(v, dst)
	} else {
		high := build.XMM()
		build.VEXTRACTI128(operand.U8(1), v, high)
		build.VPACKSSDW(high, v.AsX(), high)
		build.VPACKSSWB(high, high, high)
		build.VMOVQ(high, dst)
	}
	build.ADDQ(operand.Imm(uint64(4*x.lanes)), a.Base)
	build.ADDQ(operand.Imm(uint64(x.lanes)), dst.Base)
	build.JMP(operand.LabelRef("loop"))
	build.Label("done")
	build.VZEROUPPER()
	build.RET()
}

// transpose turns eight rows of src into eight columns of dst, a block of 8×8 at a time. Strides are in bytes.
func transpose() {
	x86{suffix: "AVX2"}.function("transpose", "func(dst, src *float32, dstRow, srcRow, blocks int)")
	dst, src, dstRow, srcRow, blocks := argument("dst"), argument("src"), argument("dstRow"), argument("srcRow"), argument("blocks")
	build.Label("loop")
	var rows, pairs, quads [8]reg.VecVirtual
	at := build.GP64()
	build.MOVQ(src, at)
	for i := range rows {
		rows[i], pairs[i], quads[i] = build.YMM(), build.YMM(), build.YMM()
		build.VMOVUPS(operand.Mem{Base: at}, rows[i])
		build.ADDQ(srcRow, at)
	}
	for i := 0; i < 8; i += 2 {
		build.VUNPCKLPS(rows[i+1], rows[i], pairs[i])
		build.VUNPCKHPS(rows[i+1], rows[i], pairs[i+1])
	}
	for i := range quads {
		first := i/4*4 + i%4/2
		build.VSHUFPS(operand.U8(0x44+i%2*0xaa), pairs[first+2], pairs[first], quads[i])
	}
	for i := range 8 {
		column := build.YMM()
		build.VPERM2F128(operand.U8(0x20+i/4*0x11), quads[i%4+4], quads[i%4], column)
		build.VMOVUPS(column, operand.Mem{Base: dst})
		build.ADDQ(dstRow, dst)
	}
	build.ADDQ(operand.Imm(32), src)
	build.DECQ(blocks)
	build.JNZ(operand.LabelRef("loop"))
	build.VZEROUPPER()
	build.RET()
}

func argument(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }
