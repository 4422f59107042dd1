package main

import (
	"os"
	"strings"

	"github.com/spf13/cobra"

	"tensaku/trainer/corpus"
	"tensaku/trainer/recipe/lexicon"
)

func lemmasCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "lemmas TEXT...",
		Short: "Derive the list of English dictionary forms from edited prose",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(_ *cobra.Command, paths []string) error {
			sentences, err := corpus.ReadAll(paths, corpus.ReadPlain)
			if err != nil {
				return err
			}
			return os.WriteFile(out, []byte(strings.Join(lexicon.Lemmas(sentences), "\n")+"\n"), 0o644)
		},
	}
	cmd.Flags().StringVar(&out, "out", "model/english/lemmas.txt", "the file to write")
	return cmd
}
