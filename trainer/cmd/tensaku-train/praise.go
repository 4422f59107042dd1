package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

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
					edited := slices.ContainsFunc(sentences[i].Edits, func(e corpus.Edit) bool { return e.Start < x.End && x.Start < e.End })
					all.add(true, edited)
					praise.add(x.Praise != "", edited)
					doubt.add(x.Doubt != "", edited)
				}
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(), "hovers   %v\npraised  %v\ndoubted  %v\n", all, praise, doubt)
			return err
		},
	}
}

// tally counts words, and those of them that an edit of any kind covers.
type tally struct{ words, edited int }

func (t *tally) add(counted, edited bool) {
	if counted {
		t.words++
		if edited {
			t.edited++
		}
	}
}

func (t tally) String() string {
	return fmt.Sprintf("%d, of which %d on an edit (%.2f%%)", t.words, t.edited, 100*float64(t.edited)/float64(max(1, t.words)))
}
