package grading

import (
	"fmt"

	"tensaku/model/logistic"
	"tensaku/model/paraphrase/grade"
	"tensaku/trainer/recipe/regression"
)

// ridge keeps the weights of features that seldom occur, or that move together, small.
const ridge = 2e-4

// Fit returns the calibration that best predicts the labels. Each set counts as much as another, whatever its size.
func Fit(model grade.Model, sets ...[]Example) (logistic.Weights, error) {
	var rows []regression.Row
	for _, set := range sets {
		for _, example := range set {
			features := grade.Examine(model, example.exercise(), []string{example.Answer})[0].Features()
			rows = append(rows, regression.Row{Features: features, Holds: example.Right, Weight: 1 / float64(len(set)*len(sets))})
		}
	}
	return regression.Fit(rows, ridge, 1)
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
