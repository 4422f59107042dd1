package classroom

import (
	"embed"
	"io/fs"
)

//go:embed sample
var sample embed.FS

// The parts of the sample class.
const (
	SampleExercises = "exercises.csv"
	SampleAnswers   = "answers.csv"
	SampleEssays    = "essays"
)

// Sample returns the files of a small, model-written class.
func Sample() (fs.FS, error) { return fs.Sub(sample, "sample") }
