package nn

import "tensaku/model/kernel"

// Shortlist is a softmax over a sample of a vocabulary, shared by some rows.
type Shortlist struct {
	// Offsets has one entry a class, added to its logit: minus the log of the chance that it was sampled.
	Offsets []float32
	// Targets has one class a row.
	Targets []int
}

// ShortlistCrossEntropy returns weight times the summed loss of the logits x·vectorsᵀ, as a 1×1 tensor.
// Each shortlist takes the next rows of x, and the next vectors.
func ShortlistCrossEntropy(ops Ops, x, vectors *Tensor, lists []Shortlist, weight float32) *Tensor {
	return ops.Apply(&shortlistLoss{lists: lists, weight: weight}, x, vectors)
}

// shortlistLoss finds its gradients in Forward, a few rows at a time, so that the logits never leave the cache.
type shortlistLoss struct {
	lists        []Shortlist
	weight       float32
	dX, dVectors *Tensor
}

const shortlistRows = 192

func (*shortlistLoss) Shape([]*Tensor) (rows, cols int) { return 1, 1 }

func (s *shortlistLoss) Forward(c *Context, out *Tensor, in []*Tensor) {
	width := in[0].Cols
	s.dX, s.dVectors = c.Input(in[0].Rows, width), c.Input(in[1].Rows, width)
	var toLogits, toInput kernel.Panels
	loss, row, class := 0.0, 0, 0
	for _, list := range s.lists {
		classes := len(list.Offsets)
		vectors := in[1].Matrix().Part(class, 0, classes, width)
		toLogits.Pack(vectors.T(), c.Precision)
		toInput.Pack(vectors, c.Precision)
		buffer, dTransposed := c.Floats(shortlistRows*classes), c.Input(width, classes).Matrix()
		clear(dTransposed.Data)
		for first := 0; first < len(list.Targets); first += shortlistRows {
			targets := list.Targets[first:min(first+shortlistRows, len(list.Targets))]
			x, logits := in[0].Matrix().Part(row, 0, len(targets), width), kernel.Dense(len(targets), classes, buffer)
			c.MulPacked(logits, x, &toLogits, kernel.Repeat(list.Offsets))
			for i, target := range targets {
				logit := logits.Row(i)[target]
				loss += float64(kernel.SoftmaxForLoss(logits.Row(i), logits.Row(i)) - logit)
				logits.Row(i)[target]--
			}
			c.MulPacked(s.dX.Matrix().Part(row, 0, len(targets), width), logits, &toInput, kernel.Matrix{})
			c.Mul(dTransposed, x.T(), logits, dTransposed, c.Precision)
			row += len(targets)
		}
		kernel.Copy(s.dVectors.Matrix().Part(class, 0, classes, width), dTransposed.T())
		class += classes
	}
	out.Data[0] = s.weight * float32(loss)
}

func (s *shortlistLoss) Backward(_ *Context, _, dOut *Tensor, _, dIn []*Tensor) {
	kernel.Affine(dIn[0].Data, s.dX.Data, s.weight*dOut.Data[0], 0)
	kernel.Affine(dIn[1].Data, s.dVectors.Data, s.weight*dOut.Data[0], 0)
}
