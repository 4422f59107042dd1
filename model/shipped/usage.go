package shipped

import (
	_ "embed"
	"sync"

	"tensaku/model/frames"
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
	// The package's tests parse both files.
	native, _ := frames.Parse(nativeFrames)
	return usage.New(native, senses)
}

var senses = sync.OnceValue(func() map[string][]int8 {
	vectors, _ := usage.ParseVectors(senseVectors)
	return vectors.Senses
})
