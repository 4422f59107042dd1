package regression

import (
	"math"
	"math/rand/v2"
	"testing"

	"tensaku/model/logistic"
)

func TestFitFindsTheWeightsAndLeavesOutRareFeatures(t *testing.T) {
	truth, random := logistic.Weights{"constant": -1, "x": 2}, rand.New(rand.NewPCG(1, 1))
	rows := []Row{{Features: []logistic.Feature{{Name: "once", Value: 1}}, Holds: true, Weight: 1}}
	for range 5000 {
		features := []logistic.Feature{{Name: "constant", Value: 1}, {Name: "x", Value: random.NormFloat64()}}
		rows = append(rows, Row{features, random.Float64() < truth.Probability(features), 1})
	}
	got, err := Fit(rows, 1, 2)
	if err != nil || len(got) != 2 || math.Abs(got["constant"]+1) > 0.15 || math.Abs(got["x"]-2) > 0.15 {
		t.Errorf("got %v, %v", got, err)
	}
}
