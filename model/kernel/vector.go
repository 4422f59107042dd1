package kernel

// vectorFunc works on len(a) elements, and returns the reduction if it has one. dst may be a or b.
type vectorFunc = func(dst, a, b []float32, s, t float32) float32

type vectorFuncs struct {
	affine, combine, multiply, addProduct, multiplyAdd vectorFunc
	gelu, geluGradient, sigmoid, tanh, exp             vectorFunc
	sum, dot, spread, largest, magnitude, peak         vectorFunc
	averageSquare, descend, pair                       vectorFunc
}

// Affine sets dst to a·scale + shift.
func Affine(dst, a []float32, scale, shift float32) {
	active.affine(dst[:len(a)], a, nil, scale, shift)
}

// Combine sets dst to a·s + b·t.
func Combine(dst, a []float32, s float32, b []float32, t float32) {
	active.combine(dst[:len(a)], a, b[:len(a)], s, t)
}

// Add sets dst to a + b.
func Add(dst, a, b []float32) { Combine(dst, a, 1, b, 1) }

// Multiply sets dst to a·b.
func Multiply(dst, a, b []float32) { active.multiply(dst[:len(a)], a, b[:len(a)], 0, 0) }

// AddProduct adds a·b to dst.
func AddProduct(dst, a, b []float32) { active.addProduct(dst[:len(a)], a, b[:len(a)], 0, 0) }

// MultiplyAdd sets dst to dst·a + b.
func MultiplyAdd(dst, a, b []float32) { active.multiplyAdd(dst[:len(a)], a, b[:len(a)], 0, 0) }

// GELU sets dst to the Gaussian error linear unit of a, within 1e-4.
func GELU(dst, a []float32) { active.gelu(dst[:len(a)], a, nil, 0, 0) }

// GELUGradient sets dst to gradient times GELU's slope at a.
func GELUGradient(dst, a, gradient []float32) {
	active.geluGradient(dst[:len(a)], a, gradient[:len(a)], 0, 0)
}

// Sigmoid sets dst to the logistic function of a.
func Sigmoid(dst, a []float32) { active.sigmoid(dst[:len(a)], a, nil, 0, 0) }

// Tanh sets dst to the hyperbolic tangent of a.
func Tanh(dst, a []float32) { active.tanh(dst[:len(a)], a, nil, 0, 0) }

// Exp sets dst to e to the power a − shift, limited to ±87, and returns its sum.
func Exp(dst, a []float32, shift float32) float32 { return active.exp(dst[:len(a)], a, nil, shift, 0) }

// Sum adds up a.
func Sum(a []float32) float32 { return active.sum(nil, a, nil, 0, 0) }

// Dot adds up a·b.
func Dot(a, b []float32) float32 { return active.dot(nil, a, b[:len(a)], 0, 0) }

// Spread adds up the squares of a − centre.
func Spread(a []float32, centre float32) float32 { return active.spread(nil, a, nil, centre, 0) }

// Largest returns the largest element, or −∞ if there is none.
func Largest(a []float32) float32 { return active.largest(nil, a, nil, 0, 0) }

// Magnitude returns the largest absolute value.
func Magnitude(a []float32) float32 { return max(0, active.magnitude(nil, a, nil, 0, 0)) }

// AverageSquare sets dst to dst·keep + a²·take.
func AverageSquare(dst, a []float32, keep, take float32) {
	active.averageSquare(dst[:len(a)], a, nil, keep, take)
}

// Descend takes Adam's step: it sets weights to weights·keep − rate·mean/(√square + 1e-8).
func Descend(weights, mean, square []float32, rate, keep float32) {
	active.descend(weights[:len(mean)], mean, square[:len(mean)], -rate, keep)
}

// Softmax sets dst to the softmax of a.
func Softmax(dst, a []float32) { softmax(dst, a) }

// SoftmaxForLoss is Softmax, and returns the logarithm of the sum of a's exponentials.
func SoftmaxForLoss(dst, a []float32) float32 {
	top, sum := softmax(dst, a)
	return top + log(sum)
}

func softmax(dst, a []float32) (top, sum float32) {
	top = Largest(a)
	sum = Exp(dst, a, top)
	Affine(dst, dst[:len(a)], 1/sum, 0)
	return top, sum
}
