package feedback

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

	"tensaku/model/feedback/bank"
)

// EmbedBank returns the file of the built-in comments' vectors for a detector, with the threshold that suits them.
func EmbedBank(detector Detector) []byte {
	examples := embedExamples(detector, bank.Builtin().Comments)
	x := index{Encoder: detector.EncoderVersion(), Bank: bankDigest(), Vectors: map[string][]byte{}}
	x.SameSense, x.SameError = examples.thresholds()
	for comment := range examples {
		x.Vectors[comment.ID] = examples.vector(comment, -1)
	}
	file, _ := json.MarshalIndent(x, "", "") // It holds only strings, bytes and a finite number.
	return append(file, '\n')
}

// IsStale reports whether the detector or the bank's examples have changed since EmbedBank made the file.
func IsStale(file string, detector Detector) bool {
	x, first := readIndex(file, detector.EncoderVersion()), bank.Builtin().Comments[:1]
	// One comment shows whether the mapping is the same. Processors round differently, so it need not be equal.
	now := embedExamples(detector, first).vector(first[0], -1)
	return x.Bank != bankDigest() || cosine(now, x.Vectors[first[0].ID]) < 0.97
}

func bankDigest() string {
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, Examples())))
}

// LeaveOneOut retrieves a comment for each of the bank's examples, with that example left out of its comment's vector.
// It returns the ID that each of Examples gets, and "" where it gets none.
func LeaveOneOut(detector Detector) []string {
	examples := embedExamples(detector, bank.Builtin().Comments)
	threshold, _ := examples.thresholds()
	var retrieved []string
	for _, own := range bank.Builtin().Comments {
		for i, site := range examples[own] {
			match, found := nearest(site, threshold, func(comment *bank.Comment) []byte {
				if comment == own {
					return examples.vector(comment, i)
				}
				return examples.vector(comment, -1)
			})
			if retrieved = append(retrieved, ""); found {
				retrieved[len(retrieved)-1] = match.ID
			}
		}
	}
	return retrieved
}

// exampleSites has the site of each example of each comment.
type exampleSites map[*bank.Comment][]bank.Site

func embedExamples(detector Detector, comments []*bank.Comment) exampleSites {
	var sentences []string
	for _, comment := range comments {
		for _, example := range comment.Examples {
			sentences = append(sentences, example.Wrong())
		}
	}
	analyses := detector.Analyze(sentences)
	sites := exampleSites{}
	for _, comment := range comments {
		for _, example := range comment.Examples {
			change, _ := bank.ChangeBetween(example.Wrong(), example.Right(), 0)
			sites[comment] = append(sites[comment], bank.NewSentence(example.Wrong(), analyses[0]).At(change))
			analyses = analyses[1:]
		}
	}
	return sites
}

// vector is the mean of a comment's examples, apart from number without.
func (e exampleSites) vector(comment *bank.Comment, without int) []byte {
	var vectors [][]int8
	for i, site := range e[comment] {
		if i != without {
			vectors = append(vectors, site.Analysis[site.Word].Comment)
		}
	}
	return mean(vectors...)
}

// thresholds follow the detector's scale of cosines, which differs from one training to the next.
// Each is a quantile of the cosine between an example and the rest of its comment's.
func (e exampleSites) thresholds() (sameSense, sameError float32) {
	var general, named []float32
	for comment, sites := range e {
		for i, site := range sites {
			similarity := cosine(site.Analysis[site.Word].Comment, e.vector(comment, i))
			if comment.Pattern.General() {
				general = append(general, similarity)
			} else {
				named = append(named, similarity)
			}
		}
	}
	return quantile(general, 0.3), quantile(named, 0.4)
}

func quantile(values []float32, share float64) float32 {
	slices.Sort(values)
	return values[int(share*float64(len(values)))]
}
