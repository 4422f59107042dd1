package translator

import (
	"cmp"
	"math"
	"slices"

	"tensaku/model/seq2seq"
)

// Range is an interval of α.
type Range struct{ Low, High float32 }

func (r Range) at(share float64) float32 { return r.Low + float32(share)*(r.High-r.Low) }

// The figures of Sawayama et al., section 4.3.
const (
	addValues, mulValues = 31, 20
	leastShared          = 0.3
	shortest, longest    = 0.5, 1.5
)

// PaperAnswers is the method of Sawayama et al.: decode with every combination of α over the layers, keep what
// resembles the model answer, and put the furthest by edit distance first. The plain translation stands in for
// an empty model answer.
func (t *Translator) PaperAnswers(english, modelAnswer string) []Candidate {
	results := t.Translate(
		Request{Direction: EnToJa, Source: english, Perturbations: t.grid()},
		Request{Direction: EnToJa, Source: english, Beam: 1, Unchecked: true},
	)
	candidates, plain := results[0], results[1]
	if modelAnswer == "" && len(plain) > 0 {
		modelAnswer = plain[0].Text
	}
	reference := Keys(split(Japanese, modelAnswer))
	distances := map[string]int{}
	candidates = slices.DeleteFunc(candidates, func(c Candidate) bool {
		tokens := Keys(split(Japanese, c.Text))
		distances[c.Text] = editDistance(tokens, reference)
		return !resembles(tokens, reference)
	})
	slices.SortStableFunc(candidates, func(a, b Candidate) int { return cmp.Compare(distances[b.Text], distances[a.Text]) })
	return candidates
}

// grid returns the paper's 31² + 20² perturbations, spaced evenly over this network's ranges.
func (t *Translator) grid() []seq2seq.Perturbation {
	var grid []seq2seq.Perturbation
	for operation, values := range [...]int{seq2seq.Add: addValues, seq2seq.Mul: mulValues} {
		for i := range values * values {
			last := float64(values - 1)
			grid = append(grid, t.perturbation(seq2seq.Operation(operation), float64(i/values)/last, float64(i%values)/last))
		}
	}
	return grid
}

// Spread returns n perturbations that cover both operations' ranges evenly, however small n is.
func (t *Translator) Spread(n int) []seq2seq.Perturbation {
	// Multiples of the plastic number's inverse powers fill a square without clumps.
	const first, second = 0.7548776662, 0.5698402910
	spread := make([]seq2seq.Perturbation, n)
	for i := range spread {
		k := float64(i/2 + 1)
		spread[i] = t.perturbation(seq2seq.Operation(i%2), math.Mod(k*first, 1), math.Mod(k*second, 1))
	}
	return spread
}

func (t *Translator) perturbation(operation seq2seq.Operation, lower, upper float64) seq2seq.Perturbation {
	r := t.Ranges[operation]
	return seq2seq.Perturbation{Operation: operation, Alpha: [seq2seq.Layers]float32{r.at(lower), r.at(upper)}}
}

// Keys returns each word's normal spelling.
func Keys(words []Word) []string {
	keys := make([]string, len(words))
	for i, word := range words {
		keys[i] = word.Key
	}
	return keys
}

// resembles applies the paper's two filters: the share of tokens that the reference has too, and the ratio of lengths.
func resembles(tokens, reference []string) bool {
	unused := slices.Clone(reference)
	for _, token := range tokens {
		if at := slices.Index(unused, token); at >= 0 {
			unused = slices.Delete(unused, at, at+1)
		}
	}
	length := float64(len(tokens))
	ratio := length / float64(len(reference))
	return float64(len(reference)-len(unused))/length >= leastShared && shortest <= ratio && ratio <= longest
}

func editDistance(a, b []string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j := range b {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
