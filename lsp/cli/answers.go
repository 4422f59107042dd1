package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"tensaku/model/paraphrase"
)

func answersCommand(app *App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "answers [FILE...]",
		Short: "List the Japanese answers that should count as right for English exercises",
		Long: "List the Japanese answers that should count as right for English exercises.\n\n" +
			"Each line is an English sentence, and optionally a tab and its model answer.\n" +
			"With no file, or -, read standard input.\n\n" +
			"A sheet of exercises (CSV, TSV or xlsx, with the columns English and Model answer) gives an answer key\n" +
			"beside it, for you to edit and for grade to read.",
		Example: "  printf 'Do you often clean your room?\\tよく部屋を掃除しますか。\\n' | tensaku answers",
	}
	lister := newLister(app, cmd)
	methods := map[string]method{"default": (*paraphrase.Engine).Alternatives, "paper": (*paraphrase.Engine).PaperAlternatives}
	chosen := &choice{"default", []string{"default", "paper"}}
	cmd.Flags().Var(chosen, "method", "paper is the published method of Sawayama et al., which vets nothing")
	completeWith(cmd, "method", chosen.allowed...)
	writeKey := addKeyFlags(lister)
	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		if isSheet, err := writeKey(paths, methods[chosen.value]); isSheet {
			return err
		}
		return lister.list(paths, methods[chosen.value], func(line string) paraphrase.Request {
			english, rest, _ := strings.Cut(line, "\t")
			modelAnswer, _, _ := strings.Cut(rest, "\t")
			return paraphrase.Request{English: english, Japanese: strings.TrimSpace(modelAnswer)}
		})
	}
	return cmd
}
