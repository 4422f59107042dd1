package shipped

import (
	_ "embed"
	"encoding/json"

	"tensaku/model/logistic"
	"tensaku/model/paraphrase/grade"
)

// graderFile is written by tensaku-train grader.
//
//go:embed grader.json
var graderFile []byte

// Grader returns the grader of Japanese answers.
func Grader() (*grade.Grader, error) {
	model, err := Translator()
	if err != nil {
		return nil, err
	}
	var calibration logistic.Weights
	if err := json.Unmarshal(graderFile, &calibration); err != nil {
		return nil, err
	}
	return grade.New(model, calibration), nil
}
