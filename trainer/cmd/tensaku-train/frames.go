package main

import (
	"os"

	"github.com/spf13/cobra"

	"tensaku/model/frames"
	"tensaku/trainer/corpus"
	"tensaku/trainer/recipe/shallow"
)

func framesCommand() *cobra.Command {
	var treebank, out string
	cmd := &cobra.Command{
		Use:   "frames --treebank FILE TEXT...",
		Short: "Count which prepositions each word takes in native text, for hovers",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, paths []string) error {
			tagged, err := corpus.ReadTreebank(treebank)
			if err != nil {
				return err
			}
			sentences, err := corpus.ReadAll(paths, corpus.ReadPlain)
			if err != nil {
				return err
			}
			table := shallow.NewTagger(tagged).Count(sentences).Table(frames.Pruning{Governor: 30, Use: 2, Object: 3, Objects: 3})
			return os.WriteFile(out, []byte(table.Encode()), 0o644)
		},
	}
	cmd.Flags().StringVar(&treebank, "treebank", "", "CoNLL-U to learn parts of speech from")
	cmd.Flags().StringVar(&out, "out", "model/shipped/frames.txt", "the file to write")
	cobra.CheckErr(cmd.MarkFlagRequired("treebank"))
	return cmd
}
