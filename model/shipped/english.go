package shipped

import (
	"errors"
	"fmt"
	"sync"

	"tensaku/model/bundle"
	"tensaku/model/feedback/detect"
)

// ErrNoEnglish occurs in the build that leaves out the non-commercial weights.
var ErrNoEnglish = errors.New("this build has no English model, since its weights are for non-commercial use only; name one with --model")

var englishModel = sync.OnceValues(func() (*bundle.Bundle, error) {
	if englishLayers == "" {
		return nil, ErrNoEnglish
	}
	var parts []*bundle.Bundle
	for _, file := range []string{englishEmbeddings, englishLayers, englishHeads} {
		part, err := bundle.Embedded(file)
		if err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	return bundle.Join(parts...), nil
})

var loadEncoder = sync.OnceValues(func() (*detect.Detector, error) {
	model, err := englishModel()
	if err != nil {
		return nil, err
	}
	return detect.Load(model)
})

var loadDetector = sync.OnceValues(func() (*detect.Detector, error) {
	d, err := Encoder()
	if err != nil {
		return nil, err
	}
	mappings, err := bundle.Embedded(englishMappings)
	if err != nil {
		return d, nil
	}
	// Between training an encoder and its mappings, the trainer still needs a detector. A test catches a stale release.
	if mapped, err := d.WithMappings(mappings); !errors.Is(err, detect.ErrStaleMappings) {
		return mapped, err
	}
	return d, nil
})

// Encoder returns the English detector without its mappings.
func Encoder() (*detect.Detector, error) { return loadEncoder() }

// Detector returns the English detector, whose readings have vectors for comments and senses.
func Detector() (*detect.Detector, error) { return loadDetector() }

// Terms says, a line a model, what each built-in model may be used for.
func Terms() []string {
	var lines []string
	if model, err := englishModel(); err == nil {
		lines = append(lines, fmt.Sprintf("English model, from %s (Apache-2.0): %s", model.Card.Base, model.Card.Terms))
	}
	if model, err := bundle.Embedded(japaneseFile); err == nil {
		lines = append(lines, "Japanese model: "+model.Card.Terms)
	}
	return lines
}
