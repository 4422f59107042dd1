package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"unsafe"
)

func eachSet(t *testing.T, test func(t *testing.T, random *rand.Rand)) {
	defer func(set instructionSet) { active = set }(active)
	for _, active = range append(supported(), portable) {
		t.Run(active.name, func(t *testing.T) { test(t, rand.New(rand.NewPCG(1, 2))) })
	}
}

func normals(random *rand.Rand, n int, spread float32) []float32 {
	out := make([]float32, n)
	for i := range out {
		out[i] = spread * float32(random.NormFloat64())
	}
	return out
}

func randomMatrix(random *rand.Rand, rows, cols int, transposed bool) Matrix {
	if transposed {
		return randomMatrix(random, cols, rows, false).T()
	}
	stride := cols + random.IntN(3)
	return Dense(rows, stride, normals(random, rows*stride, 1)).Part(0, 0, rows, cols)
}

func near(a, b, tolerance float32) bool {
	return a == b || math.Abs(float64(a-b)) <= float64(tolerance)*(1+math.Abs(float64(b)))
}

func TestVectorFunctionsMatchPortable(t *testing.T) {
	eachSet(t, func(t *testing.T, random *rand.Rand) {
		names := reflect.TypeFor[vectorFuncs]()
		for i := range names.NumField() {
			name, offset := names.Field(i).Name, int(names.Field(i).Offset)
			own, reference := *at[vectorFunc](active.vectorFuncs, offset), *at[vectorFunc](&vectorPortable, offset)
			for n := range 70 {
				a, b, got := normals(random, n, []float32{1, 4, 60}[n%3]), normals(random, n, 1), normals(random, n+20, 1)
				Sigmoid(b, b)
				want := slices.Clone(got)
				if x, y := own(got, a, b, 0.7, -0.3), reference(want, a, b, 0.7, -0.3); !near(x, y, 2e-4) {
					t.Fatalf("%s of %d returned %v, want %v", name, n, x, y)
				}
				for j := range got {
					same := math.Float32bits(got[j]) == math.Float32bits(want[j])
					if !same && (name == "pair" || !near(got[j], want[j], 5e-4)) {
						t.Fatalf("%s of %d: element %d is %v, want %v", name, n, j, got[j], want[j])
					}
				}
			}
		}
	})
}

func TestProductsMatchTheDefinition(t *testing.T) {
	eachSet(t, func(t *testing.T, random *rand.Rand) {
		w := Workspace{Threads: 3}
		for round := range 60 {
			m, k, n := 1+random.IntN(14), 1+random.IntN(70), 1+random.IntN(140)
			if round < 4 {
				m, k, n = 195, 774, 66
			}
			a, b := randomMatrix(random, m, k, round%2 == 0), randomMatrix(random, k, n, round%4 < 2)
			for precision, tolerance := range map[Precision]float32{Float32: 1e-5, Bfloat16: 2e-2} {
				c := randomMatrix(random, m, n, false)
				start := []Matrix{{}, Repeat(normals(random, n, 1)), c}[round%3]
				before := start
				before.Data = slices.Clone(start.Data)
				w.Mul(c, a, b, start, precision)
				expectProduct(t, c, a, b, before, tolerance*float32(math.Sqrt(float64(k))))
			}
		}
	})
}

func expectProduct(t *testing.T, c, a, b, start Matrix, tolerance float32) {
	t.Helper()
	for i := range c.Rows {
		// A tall product is sampled, to keep the test quick under emulation.
		for j := i % (1 + c.Rows/16); j < c.Cols; j += 1 + c.Rows/16 {
			var want float32
			if start.Data != nil {
				want = start.Row(i)[j]
			}
			for k := range a.Cols {
				want += a.Data[a.index(i, k)] * b.Data[b.index(k, j)]
			}
			if !near(c.Row(i)[j], want, tolerance) {
				t.Fatalf("%d×%d×%d: (%d, %d) is %v, want %v", a.Rows, a.Cols, b.Cols, i, j, c.Row(i)[j], want)
			}
		}
	}
}

func TestInt8ProductsAreExactlyPortables(t *testing.T) {
	eachSet(t, func(t *testing.T, random *rand.Rand) {
		w, own := Workspace{Threads: 2}, active
		for round := range 40 {
			m, k, n := 1+random.IntN(14), 1+random.IntN(200), 1+random.IntN(140)
			if round == 0 {
				m = 200
			}
			a, b, bias := randomMatrix(random, m, k, false), randomMatrix(random, k, n, false), Repeat(normals(random, n, 1))
			var peaks []float32
			if round%2 == 0 {
				peaks = make([]float32, k)
				RaisePeaks(peaks, a)
			} else {
				// Every byte at ±127 would saturate a careless 16-bit sum.
				for _, data := range [][]float32{a.Data, b.Data} {
					for i, x := range data {
						data[i] = float32(math.Copysign(1, float64(x)+0.5))
					}
				}
			}
			q, got, want := Quantize(b, peaks), Dense(m, n, make([]float32, m*n)), Dense(m, n, make([]float32, m*n))
			w.MulQuantized(got, a, q, bias)
			active = portable
			new(Workspace).MulQuantized(want, a, q, bias)
			active = own
			if !slices.Equal(got.Data, want.Data) {
				t.Fatalf("%d×%d×%d differs from the portable result", m, k, n)
			}
			expectProduct(t, got, a, Dense(k, n, q.Restore()), bias, 0.04*float32(math.Sqrt(float64(k))))
			expectProduct(t, got, a, b, bias, 0.06*float32(math.Sqrt(float64(k))))
		}
	})
}

func TestSmoothingSavesAProductWithAnOutlierChannel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, transposed := range []bool{false, true} {
		a, b, c := randomMatrix(random, 16, 1024, false), randomMatrix(random, 1024, 520, transposed), randomMatrix(random, 16, 520, false)
		for i := range a.Rows {
			a.Row(i)[7] = 200
		}
		new(Workspace).Mul(c, a, b, Matrix{}, Int8)
		exact, plain := randomMatrix(random, 16, 520, false), randomMatrix(random, 16, 520, false)
		new(Workspace).Mul(exact, a, b, Matrix{}, Float32)
		new(Workspace).MulQuantized(plain, a, Quantize(b, nil), Matrix{})
		squaredError := func(m Matrix) float32 {
			Combine(m.Row(0), m.Row(0), 1, exact.Row(0), -1)
			return Spread(m.Row(0), 0)
		}
		if smoothed, unsmoothed := squaredError(c), squaredError(plain); smoothed == 0 || smoothed > unsmoothed/10 {
			t.Errorf("the squared error is %v smoothed, and %v not", smoothed, unsmoothed)
		}
	}
}

func TestWeightsNeedNoAlignment(t *testing.T) {
	eachSet(t, func(t *testing.T, random *rand.Rand) {
		a, b := randomMatrix(random, 3, 32, false), randomMatrix(random, 32, 64, false)
		q, c := Quantize(b, nil), randomMatrix(random, 3, 64, false)
		q.Weights = append([]byte{0}, q.Weights...)[1:]
		if uintptr(unsafe.Pointer(&q.Weights[0]))%2 == 0 {
			t.Fatal("the weights are aligned")
		}
		new(Workspace).MulQuantized(c, a, q, Matrix{})
		expectProduct(t, c, a, b, Matrix{}, 0.3)
	})
}

func BenchmarkProduct(b *testing.B) {
	random := rand.New(rand.NewPCG(1, 2))
	var w Workspace
	for _, shape := range [][3]int{{16, 768, 3072}, {192, 768, 3072}, {192, 3072, 768}, {960, 768, 3072}, {960, 3072, 768}} {
		m, k, n := shape[0], shape[1], shape[2]
		x, y, z := Dense(m, k, normals(random, m*k, 1)), Dense(k, n, normals(random, k*n, 1)), Dense(m, n, normals(random, m*n, 1))
		q := Quantize(y, nil)
		for _, product := range []struct {
			name string
			run  func()
		}{
			{"float32", func() { w.Mul(z, x, y, Matrix{}, Float32) }},
			{"bfloat16", func() { w.Mul(z, x, y, Matrix{}, Bfloat16) }},
			{"bfloat16/inputs", func() { w.Mul(x, z, y.T(), Matrix{}, Bfloat16) }},
			{"bfloat16/weights", func() { w.Mul(y, x.T(), z, Matrix{}, Bfloat16) }},
			{"int8/rounding", func() { w.Mul(z, x, y, Matrix{}, Int8) }},
			{"int8", func() { w.MulQuantized(z, x, q, Matrix{}) }},
		} {
			b.Run(fmt.Sprintf("%dx%dx%d/%s", m, k, n, product.name), func(b *testing.B) {
				for b.Loop() {
					product.run()
				}
				b.ReportMetric(2*float64(m*k*n)*float64(b.N)/float64(b.Elapsed().Nanoseconds()), "Gop/s")
			})
		}
	}
}
