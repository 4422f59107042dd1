package translate

import (
	"fmt"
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
	Points    []Point // by α
}

// Point is one measurement.
type Point struct {
	Alpha float32
	BLEU  float64
}

// allowedDrop is how many points of BLEU a perturbation may cost.
const allowedDrop = 10

// alphas returns the paper's steps of 0.1, and wider ones beyond them, since this network can bear more than the paper's.
func alphas(operation seq2seq.Operation) []float32 {
	var alphas []float32
	for tenths := -10; tenths <= 10; tenths++ {
		alphas = append(alphas, (10*operation.Neutral()+float32(tenths))/10)
	}
	for _, beyond := range []float32{1.5, 2, 3, 4, 6, 8} {
		if alphas = append(alphas, operation.Neutral()+beyond); operation == seq2seq.Add {
			alphas = append(alphas, -beyond)
		}
	}
	slices.Sort(alphas)
	return alphas
}

// MeasureCurve decodes the groups greedily with each α on both layers.
func MeasureCurve(t *translator.Translator, groups []Group, operation seq2seq.Operation) Curve {
	c := Curve{Operation: operation}
	for _, alpha := range alphas(operation) {
		perturbation := seq2seq.Perturbation{Operation: operation, Alpha: [seq2seq.Layers]float32{alpha, alpha}}
		request := translator.Request{Direction: translator.EnToJa, Perturbations: []seq2seq.Perturbation{perturbation}}
		c.Points = append(c.Points, Point{alpha, BLEU(t, groups, request)})
	}
	return c
}

// Range returns the α around the neutral one that come before BLEU has dropped by ten points.
func (c Curve) Range() translator.Range {
	neutral := slices.IndexFunc(c.Points, func(p Point) bool { return p.Alpha == c.Operation.Neutral() })
	edge := func(step int) float32 {
		at := neutral
		for 0 <= at+step && at+step < len(c.Points) && c.Points[at+step].BLEU > c.Points[neutral].BLEU-allowedDrop {
			at += step
		}
		return c.Points[at].Alpha
	}
	return translator.Range{Low: edge(-1), High: edge(1)}
}

// String returns the curve as a table, and the range that it gives.
func (c Curve) String() string {
	table := fmt.Sprintf("%v α   BLEU\n", c.Operation)
	for _, p := range c.Points {
		table += fmt.Sprintf("%5.1f  %5.2f\n", p.Alpha, p.BLEU)
	}
	return table + fmt.Sprintf("range: %g to %g\n", c.Range().Low, c.Range().High)
}
