package mapping

import (
	"math"
	"math/rand/v2"

	"tensaku/model/kernel"
)

// sample is a site's features. Samples are neighbours in so far as they share labels.
type sample struct {
	features []float32
	labels   []string
	// group gathers samples that are easily confused, which are then trained side by side.
	group string
}

// recipe is how one mapping is trained.
type recipe struct {
	size int
	// temperature divides the cosines, and dropout is the share of features hidden from each sample.
	rate, temperature, dropout float32
}

// train learns a linear map by the supervised contrastive loss. It standardises the samples' features in place.
func train(samples []sample, r recipe, steps int, random *rand.Rand) linear {
	standard := standardize(samples)
	width := len(standard.mean)
	weights, gradient := zeros(r.size, width), zeros(r.size, width)
	for i := range weights.Data {
		weights.Data[i] = float32(random.NormFloat64() * 0.3 / math.Sqrt(float64(width)))
	}
	momentum, square := make([]float32, len(weights.Data)), make([]float32, len(weights.Data))
	masks := dropoutMasks(width, r.dropout, random)
	inputs, outputs := zeros(batchSize, width), zeros(batchSize, r.size)
	batches := newSampler(samples, random)
	var work kernel.Workspace
	for step := range steps {
		batch := batches.next()
		for i, s := range batch {
			kernel.Multiply(inputs.Row(i), s.features, masks[random.IntN(len(masks)-width):])
		}
		work.Mul(outputs, inputs, weights.T(), kernel.Matrix{}, kernel.Float32)
		_, slopes := contrast(&work, outputs, affinities(batch), r.temperature)
		work.Mul(gradient, slopes.T(), inputs, kernel.Matrix{}, kernel.Float32)

		kernel.Combine(momentum, momentum, 0.9, gradient.Data, 0.1)
		kernel.AverageSquare(square, gradient.Data, 0.99, 0.01)
		rate := r.rate * (1 - float32(step)/float32(steps))
		kernel.Descend(weights.Data, momentum, square, rate, 1-rate)
	}
	return linear{weights, standard}
}

// contrast returns the cross-entropy between each row's affinities and the softmax of its cosines to the other rows,
// and the gradient of that loss. It normalises outputs in place.
func contrast(work *kernel.Workspace, outputs, affinities kernel.Matrix, temperature float32) (float32, kernel.Matrix) {
	n := outputs.Rows
	lengths := make([]float32, n)
	for i := range n {
		lengths[i] = normalize(outputs.Row(i))
	}
	scores, loss := zeros(n, n), float32(0)
	work.Mul(scores, outputs, outputs.T(), kernel.Matrix{}, kernel.Float32)
	for i := range n {
		row, target := scores.Row(i), affinities.Row(i)
		kernel.Affine(row, row, 1/temperature, 0)
		row[i] = -50 // A row is not its own neighbour.
		weight := kernel.Sum(target)
		loss -= kernel.Dot(row, target)
		loss += weight * kernel.SoftmaxForLoss(row, row)
		kernel.Combine(row, row, weight/temperature, target, -1/temperature)
	}
	slopes := zeros(n, outputs.Cols)
	work.Mul(slopes, scores, outputs, kernel.Matrix{}, kernel.Float32)
	work.Mul(slopes, scores.T(), outputs, slopes, kernel.Float32)
	for i := range n {
		slope, unit := slopes.Row(i), outputs.Row(i)
		kernel.Combine(slope, slope, 1/lengths[i], unit, -kernel.Dot(slope, unit)/lengths[i])
	}
	return loss, slopes
}

// affinities has a row for each sample, which sums to 1 over its neighbours in the batch, or to 0 if it has none.
func affinities(batch []*sample) kernel.Matrix {
	members := map[string][]int{}
	for i, s := range batch {
		for _, label := range s.labels {
			members[label] = append(members[label], i)
		}
	}
	m := zeros(len(batch), len(batch))
	for i, s := range batch {
		row := m.Row(i)
		// Each label weighs the same, so that a narrow one draws its few members closer than a broad one.
		for _, label := range s.labels {
			for _, j := range members[label] {
				if batch[j] != s {
					row[j] += 1 / float32(len(members[label]))
				}
			}
		}
		if sum := kernel.Sum(row); sum > 0 {
			kernel.Affine(row, row, 1/sum, 0)
		}
	}
	return m
}

// dropoutMasks returns a strip of which any window is a mask.
func dropoutMasks(width int, dropout float32, random *rand.Rand) []float32 {
	masks := make([]float32, 16*width)
	for i := range masks {
		if random.Float32() >= dropout {
			masks[i] = 1
		}
	}
	return masks
}

// normalize scales a vector to length 1, and returns the length that it had.
func normalize(vector []float32) float32 {
	length := float32(math.Sqrt(float64(kernel.Dot(vector, vector)) + 1e-12))
	kernel.Affine(vector, vector, 1/length, 0)
	return length
}

func zeros(rows, cols int) kernel.Matrix { return kernel.Dense(rows, cols, make([]float32, rows*cols)) }
