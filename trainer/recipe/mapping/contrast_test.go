package mapping

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"tensaku/model/kernel"
	"tensaku/model/nn"
)

func TestContrastGradient(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	batch := []*sample{{labels: []string{"a"}}, {labels: []string{"a", "b"}}, {labels: []string{"b"}}, {labels: []string{"a"}}, {}}
	values := make([]float32, len(batch)*3)
	for i := range values {
		values[i] = float32(random.NormFloat64())
	}
	nudged := func(at int, by float32) (float32, kernel.Matrix) {
		outputs := kernel.Dense(len(batch), 3, slices.Clone(values))
		outputs.Data[at] += by
		return contrast(&kernel.Workspace{}, outputs, affinities(batch), 0.5)
	}
	_, slopes := nudged(0, 0)
	for i, got := range slopes.Data {
		above, _ := nudged(i, 0.01)
		below, _ := nudged(i, -0.01)
		if want := (above - below) / 0.02; math.Abs(float64(got-want)) > 0.01 {
			t.Errorf("slope %d is %g, want %g", i, got, want)
		}
	}
}

// The class shows in one quiet feature, among loud and off-centre ones.
func TestTrainingFindsTheTellingFeature(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	draw := func(class int) sample {
		features := make([]float32, 16)
		for i := range features {
			features[i] = float32(20 + 5*random.NormFloat64())
		}
		features[0] = 3 + 0.2*float32(class) + 0.01*float32(random.NormFloat64())
		return sample{features: features, labels: []string{strconv.Itoa(class)}}
	}
	var samples []sample
	for i := range 200 {
		samples = append(samples, draw(i%2))
	}
	mapping := train(samples, recipe{size: 4, rate: 0.03, temperature: 0.2}, 100, random)
	layer := nn.Trainable(nil, 1).Linear("layer", 16, 4, 1)
	mapping.copyTo(layer)
	place := func(class int) []float32 {
		vector := layer.Apply(new(nn.Eager), &nn.Tensor{Rows: 1, Cols: 16, Data: draw(class).features}).Data
		normalize(vector)
		return vector
	}
	for range 20 {
		anchor := place(0)
		same, other := kernel.Dot(anchor, place(0)), kernel.Dot(anchor, place(1))
		if same < other+0.2 {
			t.Fatalf("cosine %.2f to the same class, %.2f to the other", same, other)
		}
	}
}
