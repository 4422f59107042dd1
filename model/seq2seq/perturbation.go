package seq2seq

// Layers is the depth of the encoder, and of the decoder.
const Layers = 2

// Operation is how a Perturbation applies its α.
type Operation uint8

// The two settings of Sawayama et al.
const (
	Add Operation = iota
	Mul
)

func (o Operation) String() string { return [...]string{"Add", "Mul"}[o] }

// Neutral returns the α that changes nothing.
func (o Operation) Neutral() float32 { return [...]float32{Add: 0, Mul: 1}[o] }

// Perturbation changes the encoder's final state, hidden vector and cell alike, before the decoder starts from it.
// The zero value changes nothing.
type Perturbation struct {
	Operation Operation
	Alpha     [Layers]float32
}

func (p Perturbation) apply(layer int, state []float32) {
	scale, shift := float32(1), p.Alpha[layer]
	if p.Operation == Mul {
		scale, shift = shift, 0
	}
	for i, x := range state {
		state[i] = x*scale + shift
	}
}
