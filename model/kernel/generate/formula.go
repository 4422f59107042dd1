package main

import "math"

// A formula maps or reduces float32 vectors. It is written once here and compiled for each instruction set.
// Every formula has the signature of kernel.vectorFunc.
type formula struct {
	name   string
	store  *expr // written to dst, if any
	reduce *expr // folded over the vector and returned, if any
	fold   op    // add or larger
}

type op int

const (
	vector   op = iota // the argument expr.name, element by element
	scalar             // the argument expr.name, in every lane
	constant           // expr.bits, in every lane
	add
	subtract
	multiply
	divide
	smaller
	larger
	multiplyAdd // args[0]*args[1] + args[2]
	squareRoot
	and
	or
	addInteger
	shiftLeft // by expr.bits
	shiftRight
)

type expr struct {
	op   op
	args []*expr
	name string
	bits uint32
}

func apply(o op, args ...*expr) *expr      { return &expr{op: o, args: args} }
func bits(b uint32) *expr                  { return &expr{op: constant, bits: b} }
func number(f float32) *expr               { return bits(math.Float32bits(f)) }
func shift(o op, x *expr, by uint32) *expr { return &expr{op: o, args: []*expr{x}, bits: by} }
func times(x, y *expr) *expr               { return apply(multiply, x, y) }

// polynomial takes its coefficients from the highest power down.
func polynomial(x *expr, coefficients ...float32) *expr {
	sum := number(coefficients[0])
	for _, c := range coefficients[1:] {
		sum = apply(multiplyAdd, sum, x, number(c))
	}
	return sum
}

// exp splits x into n·ln 2 + r, and multiplies a series in r by 2ⁿ.
func exp(x *expr) *expr {
	x = apply(smaller, apply(larger, x, number(-87)), number(87))
	// Adding this rounds to an integer, and leaves n plus the exponent's bias in the low bits.
	magic := number(1<<23 + 1<<22 + 127)
	shifted := apply(multiplyAdd, x, number(math.Log2E), magic)
	r := apply(multiplyAdd, apply(subtract, shifted, magic), number(-math.Ln2), x)
	return times(polynomial(r, 1.0/720, 1.0/120, 1.0/24, 1.0/6, 0.5, 1, 1), shift(shiftLeft, shifted, 23))
}

// falling is the logistic function of -x.
func falling(x *expr) *expr {
	one := number(1)
	return apply(divide, one, apply(add, one, exp(x)))
}

func formulas() []formula {
	dst, a, b := &expr{op: vector, name: "dst"}, &expr{op: vector, name: "a"}, &expr{op: vector, name: "b"}
	s, t := &expr{op: scalar, name: "s"}, &expr{op: scalar, name: "t"}

	// The normal distribution function, within 1e-4, as the logistic function of an odd polynomial.
	const c1, c3, c5 = 1.59501577, 7.40112921e-2, -7.03033577e-4
	square := apply(smaller, times(a, a), number(49))
	normal := falling(times(a, polynomial(square, -c5, -c3, -c1)))
	density := times(times(normal, apply(subtract, number(1), normal)), polynomial(square, 5*c5, 3*c3, c1))

	power := exp(apply(subtract, a, s))
	centred := apply(subtract, a, s)
	low, high := apply(addInteger, a, bits(1<<15)), apply(addInteger, b, bits(1<<15))
	return []formula{
		{name: "affine", store: apply(multiplyAdd, a, s, t)},
		{name: "combine", store: apply(multiplyAdd, a, s, times(b, t))},
		{name: "multiply", store: times(a, b)},
		{name: "addProduct", store: apply(multiplyAdd, a, b, dst)},
		{name: "multiplyAdd", store: apply(multiplyAdd, dst, a, b)},
		{name: "gelu", store: times(a, normal)},
		{name: "geluGradient", store: times(b, apply(multiplyAdd, a, density, normal))},
		{name: "sigmoid", store: falling(times(a, number(-1)))},
		{name: "tanh", store: apply(multiplyAdd, falling(times(a, number(-2))), number(2), number(-1))},
		{name: "exp", store: power, reduce: power, fold: add},
		{name: "sum", reduce: a, fold: add},
		{name: "dot", reduce: times(a, b), fold: add},
		{name: "spread", reduce: times(centred, centred), fold: add},
		{name: "largest", reduce: a, fold: larger},
		{name: "magnitude", reduce: apply(and, a, bits(1<<31-1)), fold: larger},
		{name: "peak", store: apply(larger, dst, apply(and, a, bits(1<<31-1)))},
		{name: "averageSquare", store: apply(multiplyAdd, dst, s, times(times(a, a), t))},
		{name: "descend", store: apply(multiplyAdd, apply(divide, a, apply(add, apply(squareRoot, b), number(1e-8))), s, times(dst, t))},
		{name: "pair", store: apply(or, shift(shiftRight, low, 16), apply(and, high, bits(0xffff0000)))},
	}
}

// start is the value that a fold begins with.
func (f formula) start() *expr {
	if f.fold == larger {
		return number(float32(math.Inf(-1)))
	}
	return number(0)
}
