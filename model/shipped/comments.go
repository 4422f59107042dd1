package shipped

import (
	_ "embed"
	"errors"

	"tensaku/model/feedback"
)

// commentVectors is what feedback.EmbedBank returns for the shipped detector. "tensaku-train retrieval" writes it.
//
//go:embed comments.vectors
var commentVectors string

// Checker returns the default checker.
func Checker() (feedback.Teachable, error) {
	return nil, errors.New("this build has no English model")
}
