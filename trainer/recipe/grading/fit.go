package grading

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"

	"tensaku/model/paraphrase/grade"
)

// ridge keeps the weights of features that seldom occur, or that move together, small.
const ridge = 2e-4

// Fit returns the calibration that best predicts the labels. Each set counts as much as another, whatever its size.
func Fit(model grade.Model, sets ...[]Example) (grade.Calibration, error) {
	type row struct {
		values       []float64
		sign, weight float64
	}
	var rows []row
	for _, set := range sets {
		for _, example := range set {
			r := row{sign: -1, weight: 1 / float64(len(set)*len(sets))}
			if example.Right {
				r.sign = 1
			}
			for _, feature := range grade.Examine(model, example.exercise(), []string{example.Answer})[0].Features() {
				r.values = append(r.values, feature.Value)
			}
			rows = append(rows, r)
		}
	}
	features := grade.Evidence{}.Features()
	result, err := optimize.Minimize(optimize.Problem{
		Func: func(weights []float64) float64 {
			loss := ridge / 2 * floats.Dot(weights, weights)
			for _, r := range rows {
				loss += r.weight * math.Log1p(math.Exp(-r.sign*floats.Dot(weights, r.values)))
			}
			return loss
		},
		Grad: func(gradient, weights []float64) {
			floats.ScaleTo(gradient, ridge, weights)
			for _, r := range rows {
				floats.AddScaled(gradient, -r.weight*r.sign/(1+math.Exp(r.sign*floats.Dot(weights, r.values))), r.values)
			}
		},
	}, make([]float64, len(features)), &optimize.Settings{GradientThreshold: 1e-6}, &optimize.BFGS{})
	if err != nil {
		return nil, err
	}
	calibration := grade.Calibration{}
	for i, feature := range features {
		calibration[feature.Name] = math.Round(result.X[i]*1000) / 1000
	}
	return calibration, nil
}

// Measure grades the examples, and describes the outcome in a line.
func Measure(grader *grade.Grader, examples []Example) string {
	var unsure, unfair, lenient int
	for _, example := range examples {
		switch verdict := grader.Grade(example.exercise(), []string{example.Answer})[0].Verdict; {
		case verdict == grade.Wrong && example.Right:
			unfair++
		case verdict == grade.Right && !example.Right:
			lenient++
		case verdict != grade.Right && verdict != grade.Wrong:
			unsure++
		}
	}
	decided := len(examples) - unsure
	return fmt.Sprintf("%d answers: %.1f%% of verdicts correct, %.1f%% unsure; %d right ones marked wrong, %d wrong ones marked right", len(examples),
		100*float64(decided-unfair-lenient)/float64(max(1, decided)), 100*float64(unsure)/float64(max(1, len(examples))), unfair, lenient)
}
