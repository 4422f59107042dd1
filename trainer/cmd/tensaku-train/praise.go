package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"tensaku/model/english"
	"tensaku/model/feedback"
	"tensaku/model/shipped"
	"tensaku/model/usage"
	"tensaku/trainer/corpus"
)

func praiseCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "praise LEARNER...",
		Short: "Count how often a hover's praise, and its doubt, fall on a corpus's edits",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			checker, err := shipped.Checker()
			if err != nil {
				return err
			}
			sentences, err := corpus.ReadAll(paths, corpus.ReadLearner)
			if err != nil {
				return err
			}
			texts := make([]string, len(sentences))
			for i, sentence := range sentences {
				texts[i] = sentence.Text
			}
			var praise, doubt, all tally
			explainer := shipped.Usage()
			for i, analysis := range checker.Analyze(texts) {
				options := usage.Options{Findings: checker.Findings(texts[i], analysis, feedback.Options{})}
				for _, x := range explainer.ExplainAll(texts[i], analysis, options) {
					all.add(sentences[i], x.Span)
					if x.Praise != "" {
						praise.add(sentences[i], x.Span)
					}
					if x.Doubt != "" {
						doubt.add(sentences[i], x.Span)
					}
				}
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "hovers   %v\npraised  %v\ndoubted  %v\n", all, praise, doubt)
			return err
		},
	}
}

// tally counts words, those that the corpus replaces or deletes as prepositions, and those inside an edit of any kind.
type tally struct{ words, wrong, edited int }

func (t *tally) add(sentence corpus.Learner, word english.Span) {
	t.words++
	if slices.ContainsFunc(sentence.Labelled(), func(w corpus.Token) bool { return w.Span == word && w.Right != w.Written() }) {
		t.wrong++
	}
	if slices.ContainsFunc(sentence.Edits, func(e corpus.Edit) bool { return e.Start < word.End && word.Start < e.End }) {
		t.edited++
	}
}

func (t tally) String() string {
	percent := 100 / float64(max(1, t.words))
	return fmt.Sprintf("%d: %d on a preposition error (%.2f%%), %d inside an edit of any kind (%.2f%%)",
		t.words, t.wrong, float64(t.wrong)*percent, t.edited, float64(t.edited)*percent)
}
