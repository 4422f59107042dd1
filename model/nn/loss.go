package nn

import "tensaku/model/kernel"

// CrossEntropy returns weight times the sum of each row's loss, as a 1×1 tensor. A negative target skips its row.
// smoothing is the share of each target that is spread over all classes.
func CrossEntropy(ops Ops, logits *Tensor, targets []int, weight, smoothing float32) *Tensor {
	return ops.Apply(crossEntropy{targets, weight, smoothing}, logits)
}

type crossEntropy struct {
	targets           []int
	weight, smoothing float32
}

func (crossEntropy) Shape([]*Tensor) (rows, cols int) { return 1, 1 }

func (e crossEntropy) Forward(c *Context, out *Tensor, in []*Tensor) {
	spare, total := c.Floats(in[0].Cols), float32(0)
	for i, target := range e.targets {
		if row := in[0].Row(i); target >= 0 {
			total += kernel.SoftmaxForLoss(spare, row) - (1-e.smoothing)*row[target] - e.smoothing*kernel.Sum(row)/float32(len(row))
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
		kernel.Affine(d, d, weight/total, -weight*e.smoothing/float32(len(d)))
		d[target] -= weight * (1 - e.smoothing)
	}
}
