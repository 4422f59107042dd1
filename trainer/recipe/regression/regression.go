// Package regression fits logistic.Weights.
package regression

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"

	"tensaku/model/logistic"
)

// Row is a labelled case.
type Row struct {
	Features []logistic.Feature
	Holds    bool
	Weight   float64
}

type term struct {
	column int
	value  float64
}

// Fit minimises the rows' weighted log-loss plus ridge/2 times the squared weights.
// A feature that occurs fewer than rarest times gets no weight.
func Fit(rows []Row, ridge float64, rarest int) (logistic.Weights, error) {
	names, terms := index(rows, rarest)
	if len(names) == 0 {
		return nil, errors.New("there are too few cases to fit")
	}
	margin := func(weights []float64, i int) (sign, odds float64) {
		for _, t := range terms[i] {
			odds += weights[t.column] * t.value
		}
		sign = 2*logistic.When(rows[i].Holds) - 1
		return sign, sign * odds
	}
	const iterations = 400
	result, err := optimize.Minimize(optimize.Problem{
		Func: func(weights []float64) float64 {
			loss := ridge / 2 * floats.Dot(weights, weights)
			for i, row := range rows {
				_, odds := margin(weights, i)
				loss += row.Weight * (max(-odds, 0) + math.Log1p(math.Exp(-math.Abs(odds))))
			}
			return loss
		},
		Grad: func(gradient, weights []float64) {
			floats.ScaleTo(gradient, ridge, weights)
			for i, row := range rows {
				sign, odds := margin(weights, i)
				slope := -row.Weight * sign / (1 + math.Exp(odds))
				for _, t := range terms[i] {
					gradient[t.column] += slope * t.value
				}
			}
		},
	}, make([]float64, len(names)), &optimize.Settings{GradientThreshold: ridge / 200, MajorIterations: iterations}, &optimize.LBFGS{})
	if err != nil {
		return nil, err
	}
	weights := logistic.Weights{}
	for i, name := range names {
		if rounded := math.Round(result.X[i]*1000) / 1000; rounded != 0 {
			weights[name] = rounded
		}
	}
	return weights, nil
}

// index numbers the features that are common enough, and lists each row's.
func index(rows []Row, rarest int) (names []string, terms [][]term) {
	counts, columns := map[string]int{}, map[string]int{}
	for _, row := range rows {
		for _, feature := range row.Features {
			if counts[feature.Name]++; counts[feature.Name] == rarest {
				columns[feature.Name], names = len(names), append(names, feature.Name)
			}
		}
	}
	terms = make([][]term, len(rows))
	for i, row := range rows {
		for _, feature := range row.Features {
			if column, kept := columns[feature.Name]; kept {
				terms[i] = append(terms[i], term{column, feature.Value})
			}
		}
	}
	return names, terms
}
