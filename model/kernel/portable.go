package kernel

import (
	"math"
	"unsafe"
)

// portable runs anywhere, and is the reference that the others are tested against.
var portable = instructionSet{
	name: "portable", vectorFuncs: &vectorPortable,
	float32Tile: tileFloat32Portable, int8Tile: tileInt8Portable, quantize: quantizePortable,
}

var vectorPortable = vectorFuncs{
	affine:      mapping(func(_, a, _, s, t float32) float32 { return a*s + t }),
	combine:     mapping(func(_, a, b, s, t float32) float32 { return a*s + b*t }),
	multiply:    mapping(func(_, a, b, _, _ float32) float32 { return a * b }),
	addProduct:  mapping(func(dst, a, b, _, _ float32) float32 { return dst + a*b }),
	multiplyAdd: mapping(func(dst, a, b, _, _ float32) float32 { return dst*a + b }),
	gelu:        mapping(func(_, a, _, _, _ float32) float32 { return a * normal(a) }),
	geluGradient: mapping(func(_, a, b, _, _ float32) float32 {
		return b * (normal(a) + a*exp(-a*a/2)/(math.Sqrt2*math.SqrtPi))
	}),
	sigmoid: mapping(func(_, a, _, _, _ float32) float32 { return 1 / (1 + exp(-a)) }),
	tanh:    mapping(func(_, a, _, _, _ float32) float32 { return float32(math.Tanh(float64(a))) }),
	exp: func(dst, a, _ []float32, s, _ float32) (sum float32) {
		for i := range a {
			dst[i] = exp(a[i] - s)
			sum += dst[i]
		}
		return sum
	},
	sum:           folding(0, func(total, a, _, _ float32) float32 { return total + a }),
	dot:           folding(0, func(total, a, b, _ float32) float32 { return total + a*b }),
	spread:        folding(0, func(total, a, _, s float32) float32 { return total + (a-s)*(a-s) }),
	largest:       folding(float32(math.Inf(-1)), func(total, a, _, _ float32) float32 { return max(total, a) }),
	magnitude:     folding(float32(math.Inf(-1)), func(total, a, _, _ float32) float32 { return max(total, a, -a) }),
	peak:          mapping(func(dst, a, _, _, _ float32) float32 { return max(dst, a, -a) }),
	averageSquare: mapping(func(dst, a, _, s, t float32) float32 { return dst*s + a*a*t }),
	descend: mapping(func(dst, a, b, s, t float32) float32 {
		return dst*t + s*a/(float32(math.Sqrt(float64(b)))+1e-8)
	}),
	// pair rounds a and b to bfloat16, and packs them into one word.
	pair: mapping(func(_, a, b, _, _ float32) float32 {
		return math.Float32frombits((math.Float32bits(a)+1<<15)>>16 | (math.Float32bits(b)+1<<15)&0xffff0000)
	}),
}

func mapping(f func(dst, a, b, s, t float32) float32) vectorFunc {
	return func(dst, a, b []float32, s, t float32) float32 {
		if b == nil {
			b = a
		}
		for i := range a {
			dst[i] = f(dst[i], a[i], b[i], s, t)
		}
		return 0
	}
}

func folding(start float32, f func(total, a, b, s float32) float32) vectorFunc {
	return func(_, a, b []float32, s, _ float32) float32 {
		if b == nil {
			b = a
		}
		total := start
		for i := range a {
			total = f(total, a[i], b[i], s)
		}
		return total
	}
}

func exp(x float32) float32    { return float32(math.Exp(float64(min(max(x, -87), 87)))) }
func log(x float32) float32    { return float32(math.Log(float64(x))) }
func normal(x float32) float32 { return float32(math.Erfc(-float64(x)/math.Sqrt2) / 2) }

func quantizePortable(dst []byte, a []float32, s, t float32) {
	for i, x := range a {
		dst[i] = byte(int32(math.RoundToEven(float64(float32(x*s)))) + int32(t))
	}
}

// at reads a T that lies some bytes after base.
func at[T, U any](base *U, bytes int) *T { return (*T)(unsafe.Add(unsafe.Pointer(base), bytes)) }

func tileFloat32Portable(t tile) {
	for row := range t.rows {
		sums := *at[[panelWidth]float32](t.start, row*t.startRow)
		for step := range t.steps {
			a, b := *at[float32](t.a, row*t.aRow+step*t.aStep), at[[panelWidth]float32](t.b, step*t.bStep)
			for i := range sums {
				sums[i] += a * b[i]
			}
		}
		*at[[panelWidth]float32](t.c, row*t.cRow) = sums
	}
}

func tileInt8Portable(t tile) {
	scales := at[[panelWidth]float32](t.columnScale, 0)
	for row := range t.rows {
		var sums [panelWidth]int32
		for step := range t.steps {
			a, b := at[[4]int8](t.a, row*t.aRow+step*t.aStep), at[[panelWidth][4]int8](t.b, step*t.bStep)
			a0, a1, a2, a3 := int32(a[0]), int32(a[1]), int32(a[2]), int32(a[3])
			for i := range sums {
				sums[i] += a0*int32(b[i][0]) + a1*int32(b[i][1]) + a2*int32(b[i][2]) + a3*int32(b[i][3])
			}
		}
		c, start := at[[panelWidth]float32](t.c, row*t.cRow), at[[panelWidth]float32](t.start, row*t.startRow)
		for i, sum := range sums {
			// The conversion forbids a fused multiply-add, which would round differently from the assembly.
			c[i] = float32(float32(sum)**at[float32](t.rowScale, 4*row)*scales[i]) + start[i]
		}
	}
}
