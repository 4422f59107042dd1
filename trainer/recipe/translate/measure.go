package translate

import (
	"fmt"
	"io"

	"tensaku/model/bundle"
	"tensaku/model/seq2seq"
	"tensaku/model/seq2seq/translator"
)

// paperBeam is OpenNMT's default, with which the paper measured BLEU.
const paperBeam = 5

// Scores returns BLEU in both directions, by beam search.
func Scores(t *translator.Translator, groups []Group) map[string]float64 {
	scores := map[string]float64{}
	for _, direction := range []translator.Direction{translator.EnToJa, translator.JaToEn} {
		scores[fmt.Sprint("BLEU ", direction)] = BLEU(t, groups, translator.Request{Direction: direction, Beam: paperBeam})
	}
	return scores
}

// ChooseRanges prints BLEU against α on the groups, plots it if plotPath is not empty, and saves the ranges in file.
func ChooseRanges(w io.Writer, file *bundle.Bundle, groups []Group, plotPath string) error {
	t, err := translator.Load(file)
	if err != nil {
		return err
	}
	add, mul := MeasureCurve(t, groups, seq2seq.Add), MeasureCurve(t, groups, seq2seq.Mul)
	if _, err := fmt.Fprintf(w, "\n%v\n%v", add, mul); err != nil {
		return err
	}
	if plotPath != "" {
		if err := PlotCurves(plotPath, add, mul); err != nil {
			return err
		}
	}
	return translator.SaveRanges(file, [2]translator.Range{seq2seq.Add: add.Range(), seq2seq.Mul: mul.Range()})
}
