package main

import (
	"bytes"
	"fmt"
	"os"
)

// neon is a file of arm64 assembly, which avo does not write, and its Go declarations.
type neon struct{ assembly, declarations bytes.Buffer }

func writeNEON() error {
	var n neon
	n.assembly.WriteString(generatedHeader + "#include \"textflag.h\"\n")
	for _, f := range formulas() {
		n.formula(f)
	}
	n.quantize()
	n.tiles(float32s)
	n.tiles(int8s)
	if err := os.WriteFile("vector_arm64.s", n.assembly.Bytes(), 0o644); err != nil {
		return err
	}
	return writeTable("table_arm64.go", n.declarations.String(), "NEON")
}

func (n *neon) function(name, signature string, argumentBytes int) {
	fmt.Fprintf(&n.declarations, "\n//go:noescape\nfunc %sNEON%s\n", name, signature[len("func"):])
	fmt.Fprintf(&n.assembly, "\nTEXT ·%sNEON(SB), NOSPLIT, $0-%d\n", name, argumentBytes)
}

func (n *neon) line(format string, values ...any) {
	fmt.Fprintf(&n.assembly, "\t"+format+"\n", values...)
}
func (n *neon) label(name string)               { fmt.Fprintf(&n.assembly, "%s:\n", name) }
func (n *neon) word(opcode uint32, d, a, b int) { n.line("WORD $0x%08x", encodeNEON(opcode, d, a, b)) }

func (n *neon) broadcast(source string, v int) {
	n.line("MOVW %s, R9", source)
	n.line("VDUP R9, V%d.S4", v)
}

var neonBinary = map[op]uint32{
	add: fadd, subtract: fsub, multiply: fmul, divide: fdiv, smaller: fmin, larger: fmax, and: vand, or: vorr, addInteger: vadd,
}

// neonLoop is the state of one formula's loops. Constants fill registers from the top, and values from the bottom.
type neonLoop struct {
	*neon
	constants map[string]int
	values    map[*expr]int
	uses      map[*expr]int
	busy      [32]bool
	single    bool // the tail works on lane 0 alone
}

const neonTotal = 31

var neonPointers = map[string]string{"dst": "R0", "a": "R1", "b": "R2"}

func (n *neon) formula(f formula) {
	n.function(f.name, vectorSignature, 84)
	n.line("MOVD dst_base+0(FP), R0\n\tMOVD a_base+24(FP), R1\n\tMOVD a_len+32(FP), R3\n\tMOVD b_base+48(FP), R2")
	n.broadcast(source(f.start()), neonTotal)
	l := neonLoop{neon: n, constants: map[string]int{}}
	l.busy[neonTotal] = true
	l.hoist(f.store)
	l.hoist(f.reduce)
	l.loop(f, "whole", 4)
	if pairwise := map[op]uint32{add: faddp, larger: fmaxp}[f.fold]; f.reduce != nil {
		n.word(pairwise, neonTotal, neonTotal, neonTotal)
		n.word(pairwise, neonTotal, neonTotal, neonTotal)
	}
	l.single = true
	l.loop(f, "tail", 1)
	n.line("FMOVS F%d, ret+80(FP)\n\tRET", neonTotal)
}

// source is where a scalar or a constant is read from.
func source(e *expr) string {
	if e.op == scalar {
		return map[string]string{"s": "s+72(FP)", "t": "t+76(FP)"}[e.name]
	}
	return fmt.Sprintf("$0x%08x", e.bits)
}

func (l *neonLoop) hoist(e *expr) {
	if e == nil {
		return
	}
	for _, arg := range e.args {
		l.hoist(arg)
	}
	if (e.op == scalar || e.op == constant) && l.constants[source(e)] == 0 {
		v := neonTotal - 1 - len(l.constants)
		l.constants[source(e)], l.busy[v] = v, true
		l.broadcast(source(e), v)
	}
}

func (l *neonLoop) countUses(e *expr) {
	if l.uses[e]++; e != nil && l.uses[e] == 1 {
		for _, arg := range e.args {
			l.countUses(arg)
		}
	}
}

func (l *neonLoop) loop(f formula, name string, lanes int) {
	l.values, l.uses = map[*expr]int{}, map[*expr]int{}
	l.countUses(f.store)
	l.countUses(f.reduce)
	l.label(name)
	l.line("CMP $%d, R3\n\tBLT %sDone", lanes, name)
	if f.store != nil {
		l.line("%s F%d, (R0)", l.move(), l.value(f.store))
		l.release(f.store)
	}
	if f.reduce != nil {
		l.word(neonBinary[f.fold], neonTotal, neonTotal, l.value(f.reduce))
		l.release(f.reduce)
	}
	l.line("ADD $%d, R0\n\tADD $%[1]d, R1\n\tADD $%[1]d, R2\n\tSUB $%d, R3\n\tB %s", 4*lanes, lanes, name)
	l.label(name + "Done")
}

func (l *neonLoop) move() string {
	if l.single {
		return "FMOVS"
	}
	return "FMOVQ"
}

func (l *neonLoop) release(e *expr) {
	if l.uses[e]--; l.uses[e] == 0 && e.op != scalar && e.op != constant {
		l.busy[l.values[e]] = false
	}
}

func (l *neonLoop) value(e *expr) int {
	if e.op == scalar || e.op == constant {
		return l.constants[source(e)]
	}
	if v, done := l.values[e]; done {
		return v
	}
	args := make([]int, len(e.args))
	for i, arg := range e.args {
		args[i] = l.value(arg)
	}
	out := 0
	for l.busy[out] {
		out++
	}
	l.values[e], l.busy[out] = out, true
	switch e.op {
	case vector:
		l.line("%s (%s), F%d", l.move(), neonPointers[e.name], out)
	case multiplyAdd:
		l.word(vorr, out, args[2], args[2])
		l.word(fmla, out, args[0], args[1])
	case squareRoot:
		l.word(fsqrt, out, args[0], 0)
	case shiftLeft:
		l.word(shl, out, args[0], int(e.bits))
	case shiftRight:
		l.word(ushr, out, args[0], 64-int(e.bits))
	default:
		l.word(neonBinary[e.op], out, args[0], args[1])
	}
	for _, arg := range e.args {
		l.release(arg)
	}
	return out
}

// quantize ignores t: SDOT takes signed bytes.
func (n *neon) quantize() {
	n.function("quantize", quantizeSignature, 56)
	n.line("MOVD dst_base+0(FP), R0\n\tMOVD a_base+24(FP), R1\n\tMOVD a_len+32(FP), R3")
	n.broadcast("s+48(FP)", 1)
	n.label("loop")
	n.line("CBZ R3, done\n\tFMOVQ.P 16(R1), F0")
	n.word(fmul, 0, 0, 1)
	for _, opcode := range []uint32{fcvtns, xtn32, xtn16} {
		n.word(opcode, 0, 0, 0)
	}
	n.line("FMOVS.P F0, 4(R0)\n\tSUB $4, R3\n\tB loop")
	n.label("done")
	n.line("RET")
}
