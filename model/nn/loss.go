package nn

import "tensaku/model/kernel"

// CrossEntropy returns weight times the sum of each row's loss, as a 1×1 tensor. A negative target skips its row.
func CrossEntropy(ops Ops, logits *Tensor, targets []int, weight float32) *Tensor {
	return ops.Apply(crossEntropy{targets, weight}, logits)
}

type crossEntropy struct {
	targets []int
	weight  float32
}

func (crossEntropy) Shape([]*Tensor) (rows, cols int) { return 1, 1 }

func (e crossEntropy) Forward(c *Context, out *Tensor, in []*Tensor) {
	spare, total := c.Floats(in[0].Cols), float32(0)
	for i, target := range e.targets {
		if row := in[0].Row(i); target >= 0 {
			total += kernel.SoftmaxForLoss(spare, row) - row[target]
		}
	}
	out.Data[0] = e.weight * total
}

func (e crossEntropy) Backward(_ *Context, _, dOut *Tensor, in, dIn []*Tensor) {
	weight := e.weight * dOut.Data[0]
	for i, target := range e.targets {
		d, row := dIn[0].Row(i), in[0].Row(i)
		if target < 0 {
			clear(d)
			continue
		}
		total := kernel.Exp(d, row, kernel.Largest(row))
		kernel.Affine(d, d, weight/total, 0)
		d[target] -= weight
	}
}

// Divergence returns weight times the sum of each row's Kullback-Leibler divergence from a teacher's logits, as a 1×1 tensor.
// Both are divided by the temperature. The teacher may have fewer rows, and the rest are then skipped.
func Divergence(ops Ops, logits, teacher *Tensor, temperature, weight float32) *Tensor {
	d := divergence{wanted: NewTensor(teacher.Rows, teacher.Cols), weight: weight * temperature * temperature}
	softened := make([]float32, teacher.Cols)
	for i := range teacher.Rows {
		kernel.Affine(softened, teacher.Row(i), 1/temperature, 0)
		normaliser := kernel.SoftmaxForLoss(d.wanted.Row(i), softened)
		d.entropy += normaliser - kernel.Dot(d.wanted.Row(i), softened)
	}
	return ops.Apply(d, Scale(ops, logits, 1/temperature))
}

type divergence struct {
	wanted          *Tensor // probabilities
	entropy, weight float32
}

func (divergence) Shape([]*Tensor) (rows, cols int) { return 1, 1 }

func (d divergence) Forward(c *Context, out *Tensor, in []*Tensor) {
	spare, total := c.Floats(in[0].Cols), -d.entropy
	for i := range d.wanted.Rows {
		total += kernel.SoftmaxForLoss(spare, in[0].Row(i)) - kernel.Dot(d.wanted.Row(i), in[0].Row(i))
	}
	out.Data[0] = d.weight * total
}

func (d divergence) Backward(_ *Context, _, dOut *Tensor, in, dIn []*Tensor) {
	weight := d.weight * dOut.Data[0]
	clear(dIn[0].Data)
	for i := range d.wanted.Rows {
		row := dIn[0].Row(i)
		kernel.Softmax(row, in[0].Row(i))
		kernel.Combine(row, row, weight, d.wanted.Row(i), -weight)
	}
}
