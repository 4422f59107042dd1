package usage

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tensaku/model/english"
	"tensaku/model/feedback/detect"
)

const vectorsFormat = 1

// Vectors place each general sense in a model's sense space.
type Vectors struct {
	Format int `json:"format"`
	// Model is the version of the detector that made them, and Records a digest of the examples and cues.
	Model   string            `json:"model"`
	Records string            `json:"records"`
	Senses  map[string][]int8 `json:"senses"`
}

// NewVectors stamps vectors with what they were made from.
func NewVectors(model string, senses map[string][]int8) Vectors {
	digest := sha256.New()
	for _, s := range builtIn().all {
		if s.isGeneral() {
			_, _ = fmt.Fprintln(digest, s.ID, s.Kind, s.Example, s.More, s.governors, s.objects, s.Time)
		}
	}
	return Vectors{vectorsFormat, model, fmt.Sprintf("%.8x", digest.Sum(nil)), senses}
}

// ParseVectors reads Vectors from JSON.
func ParseVectors(text string) (Vectors, error) {
	var v Vectors
	if err := json.Unmarshal([]byte(text), &v); err != nil {
		return Vectors{}, fmt.Errorf("sense vectors: %w", err)
	}
	if v.Format != vectorsFormat {
		return Vectors{}, errors.New("sense vectors: unknown format")
	}
	return v, nil
}

// Stale reports whether the model or the records have changed since the vectors were made.
func (v Vectors) Stale(model string) bool {
	return v.Model != model || v.Records != NewVectors(model, nil).Records
}

// Labelled is a word whose sense is known.
type Labelled struct {
	// Word indexes english.Words of its sentence.
	Word int
	// Sense is a record's ID. Senses compete with the others of their Group.
	Sense, Group string
}

// Example is a sentence from a record.
type Example struct {
	Sentence string
	Labelled
}

// Examples returns the examples of every general sense that has a rival.
func Examples() (examples []Example) {
	for _, entry := range builtIn().entries {
		for _, s := range entry.general {
			if len(entry.candidates(s.Kind)) < 2 {
				continue
			}
			for _, marked := range append([]string{s.Example}, s.More...) {
				before, _, _ := strings.Cut(marked, "[")
				examples = append(examples, Example{unmarked(marked), s.labelled(len(english.Words(before)))})
			}
		}
	}
	return examples
}

// Label returns the words of a sentence whose cues point to one sense alone, for training.
func Label(sentence string, analysis detect.Analysis) (labels []Labelled) {
	for _, s := range sitesOf(english.Words(sentence), analysis) {
		entry := builtIn().entries[s.preposition]
		candidates := entry.candidates(s.kind())
		if len(candidates) < 2 || entry.longestPhrase(s) != nil {
			continue
		}
		if cued := s.cued(candidates); len(cued) == 1 {
			labels = append(labels, cued[0].labelled(s.at))
		}
	}
	return labels
}

func (s site) cued(candidates []*sense) []*sense {
	var byGovernor, byObject, byBoth []*sense
	for _, candidate := range candidates {
		governor, object := candidate.governors.has(s.governor()), candidate.objects.has(s.object())
		if governor {
			byGovernor = append(byGovernor, candidate)
		}
		if object {
			byObject = append(byObject, candidate)
		}
		if object && (governor || candidate.Time) {
			byBoth = append(byBoth, candidate)
		}
	}
	if len(byBoth) > 0 {
		return byBoth
	}
	return slices.Concat(byGovernor, byObject)
}

func (s *sense) isGeneral() bool { return s.Match == "" && s.After == "" }

func (s *sense) labelled(word int) Labelled {
	kind := s.Kind
	if kind.adverbial() {
		kind = Adverb
	}
	return Labelled{word, s.ID, s.Word + " " + string(kind)}
}
