package translate

import (
	"fmt"
	"io"
	"slices"

	"tensaku/model/seq2seq"
	"tensaku/model/seq2seq/translator"
	"tensaku/trainer/eval"
)

// sentencesABatch is how many sentences are decoded together while measuring.
const sentencesABatch = 64

// BLEU translates each group in one direction, as the template asks, and scores the likeliest target against the
// first translation alone, over the translator's own tokens.
func BLEU(t *translator.Translator, groups []Group, template translator.Request) float64 {
	var bleu eval.BLEU
	tokens := func(text string) []string { return translator.Keys(template.Direction.To().Split(text)) }
	template.Unchecked = true
	for batch := range slices.Chunk(groups, sentencesABatch) {
		requests, references := slices.Repeat([]translator.Request{template}, len(batch)), make([]string, len(batch))
		for i, group := range batch {
			requests[i].Source, references[i] = group.English, group.Japanese[0]
			if template.Direction == translator.JaToEn {
				requests[i].Source, references[i] = group.Japanese[0], group.English
			}
		}
		for i, candidates := range t.Translate(requests...) {
			var output []string
			if len(candidates) > 0 {
				output = tokens(candidates[0].Text)
			}
			bleu.Add(output, tokens(references[i]))
		}
	}
	return bleu.Score()
}

// Curve is English → Japanese BLEU against α, as in tables 3 and 4 of Sawayama et al.
type Curve struct {
	Operation seq2seq.Operation
	BLEU      [curvePoints]float64
}

const (
	curvePoints  = 21 // from one below the neutral α to one above
	neutralPoint = curvePoints / 2
	// allowedDrop is how many points of BLEU a perturbation may cost.
	allowedDrop = 10
)

// Alpha returns the α of a point.
func (c Curve) Alpha(point int) float32 {
	return c.Operation.Neutral() + float32(point-neutralPoint)/neutralPoint
}

// MeasureCurve decodes the groups greedily with each α on both layers.
func MeasureCurve(t *translator.Translator, groups []Group, operation seq2seq.Operation) Curve {
	c := Curve{Operation: operation}
	for point := range c.BLEU {
		perturbation := seq2seq.Perturbation{Operation: operation, Alpha: [seq2seq.Layers]float32{c.Alpha(point), c.Alpha(point)}}
		c.BLEU[point] = BLEU(t, groups, translator.Request{Direction: translator.EnToJa, Perturbations: []seq2seq.Perturbation{perturbation}})
	}
	return c
}

// Range returns the α around the neutral one that come before BLEU has dropped by ten points.
func (c Curve) Range() translator.Range {
	edge := func(step int) float32 {
		point := neutralPoint
		for next := point + step; 0 <= next && next < curvePoints && c.BLEU[next] > c.BLEU[neutralPoint]-allowedDrop; next += step {
			point = next
		}
		return c.Alpha(point)
	}
	return translator.Range{Low: edge(-1), High: edge(1)}
}

// PrintCurves writes the two curves side by side, and the ranges that they give.
func PrintCurves(w io.Writer, add, mul Curve) error {
	table := "Add α   BLEU    Mul α   BLEU\n"
	for point := range curvePoints {
		table += fmt.Sprintf("%5.1f  %5.2f    %5.1f  %5.2f\n", add.Alpha(point), add.BLEU[point], mul.Alpha(point), mul.BLEU[point])
	}
	_, err := fmt.Fprintf(w, "%sranges: Add %.1f, Mul %.1f\n", table, add.Range(), mul.Range())
	return err
}
