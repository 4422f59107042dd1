package mapping

import (
	"math"

	"tensaku/model/kernel"
	"tensaku/model/nn"
)

// linear is a learned map of standardised features.
type linear struct {
	weights kernel.Matrix // [size, features]
	standard
}

// standard turns a feature x into (x − mean)·scale, which tames the encoder's outlier channels.
type standard struct{ mean, scale []float32 }

// standardize finds the samples' standard, and applies it in place.
func standardize(samples []sample) standard {
	width, share := len(samples[0].features), 1/float32(len(samples))
	mean, scale := make([]float32, width), make([]float32, width)
	for _, s := range samples {
		kernel.Combine(mean, mean, 1, s.features, share)
	}
	for _, s := range samples {
		kernel.Combine(s.features, s.features, 1, mean, -1)
		kernel.AverageSquare(scale, s.features, 1, share)
	}
	for i, variance := range scale {
		scale[i] = float32(1 / math.Sqrt(float64(variance)+1e-4))
	}
	for _, s := range samples {
		kernel.Multiply(s.features, s.features, scale)
	}
	return standard{mean, scale}
}

// apply maps standardised features to a unit vector.
func (l linear) apply(features []float32) []float32 {
	vector := make([]float32, l.weights.Rows)
	for i := range vector {
		vector[i] = kernel.Dot(l.weights.Row(i), features)
	}
	normalize(vector)
	return vector
}

// copyTo folds the standard into a layer that reads raw features.
func (l linear) copyTo(layer *nn.Linear) {
	folded := zeros(l.weights.Rows, l.weights.Cols)
	for i := range folded.Rows {
		kernel.Multiply(folded.Row(i), l.weights.Row(i), l.scale)
		layer.Bias.Data[i] = -kernel.Dot(folded.Row(i), l.mean)
	}
	kernel.Copy(layer.Weight.Matrix(), folded.T())
	// Saving smooths by each channel's peak, which lies about four deviations from its mean.
	layer.Peaks = make([]float32, len(l.mean))
	for i, mean := range l.mean {
		layer.Peaks[i] = max(mean, -mean) + 4/l.scale[i]
	}
}
