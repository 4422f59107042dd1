// Package logistic weighs named features into a probability. tensaku-train fits the weights.
package logistic

import "math"

// Feature is one number that describes a case.
type Feature struct {
	Name  string
	Value float64
}

// Weights are those of a logistic regression, by the name of the feature. A feature that they lack counts for nothing.
type Weights map[string]float64

// Odds returns the log-odds of a case.
func (w Weights) Odds(features []Feature) (sum float64) {
	for _, feature := range features {
		sum += w[feature.Name] * feature.Value
	}
	return sum
}

// Probability returns the probability of a case.
func (w Weights) Probability(features []Feature) float64 {
	return 1 / (1 + math.Exp(-w.Odds(features)))
}

// When is the value of a feature that holds or does not.
func When(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
