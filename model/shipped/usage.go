package shipped

import (
	_ "embed"
	"sync"

	"tensaku/model/usage"
)

var (
	//go:embed frames.txt
	nativeFrames string
	//go:embed senses.json
	senseVectors string
)

// Usage returns the explainer for the shipped English model. It loads nothing until the first hover.
func Usage() *usage.Explainer {
	return usage.New(Frames(), senses)
}

var senses = sync.OnceValue(func() map[string][]int8 {
	// The package's tests parse the file.
	vectors, _ := usage.ParseVectors(senseVectors)
	return vectors.Senses
})
