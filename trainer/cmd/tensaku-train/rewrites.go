package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"tensaku/trainer/recipe/rewrites"
	"tensaku/trainer/recipe/translate"
)

func rewritesCommand() *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:   "rewrites PARALLEL-FOLDER SUDACHI-SYNONYMS",
		Short: "Derive the synonyms and the rewrite frequencies of Japanese alternatives",
		Args:  cobra.ExactArgs(2),
		RunE: func(_ *cobra.Command, paths []string) error {
			parallel, err := translate.ReadCorpus(paths[0])
			if err != nil {
				return err
			}
			synonyms, err := rewrites.Synonyms(paths[1])
			if err != nil {
				return err
			}
			write := func(name, header string, lines []string) error {
				text := "# Made by `tensaku-train rewrites` " + header + "\n" + strings.Join(lines, "\n") + "\n"
				return os.WriteFile(filepath.Join(out, name), []byte(text), 0o644)
			}
			const tatoeba = "from Tatoeba (tatoeba.org, CC BY 2.0 FR).\n# "
			return errors.Join(
				write("synonyms.txt", "from the synonym dictionary of SudachiDict (Works Applications, Apache-2.0:\n"+
					"# see synonyms.LICENSE.txt), changed by keeping only the words that the IPA dictionary holds. One group a line.", synonyms),
				write("alternations.txt", tatoeba+"Also from SNOW T15 and T23 (jnlp.org/SNOW, CC BY 4.0). Words that people put for each other.", rewrites.Alternations(parallel)),
				write("frequencies.tsv", tatoeba+"A rule, how often another translator wrote what it proposes, and how often it proposes.", rewrites.Frequencies(parallel.Train)),
			)
		},
	}
	cmd.Flags().StringVar(&out, "out", "model/paraphrase/data", "the folder to write to")
	return cmd
}
