package shipped

import (
	_ "embed"
	"sync"

	"tensaku/model/feedback"
)

// commentVectors is what feedback.EmbedBank returns for the shipped detector. "tensaku-train retrieval" writes it.
//
//go:embed comments.vectors
var commentVectors string

var loadChecker = sync.OnceValues(func() (feedback.Teachable, error) {
	detector, err := Detector()
	if err != nil {
		return nil, err
	}
	return feedback.NewTutor(detector, commentVectors), nil
})

// Checker returns the default checker.
func Checker() (feedback.Teachable, error) { return loadChecker() }
