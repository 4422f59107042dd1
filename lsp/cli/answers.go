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
			"With no file, or -, read standard input.",
		Example: "  printf 'Do you often clean your room?\\tよく部屋を掃除しますか。\\n' | tensaku answers",
	}
	lister := newLister(app, cmd)
	methods := map[string]method{"default": (*paraphrase.Engine).Alternatives, "paper": (*paraphrase.Engine).PaperAlternatives}
	chosen := &choice{"default", []string{"default", "paper"}}
	cmd.Flags().Var(chosen, "method", "paper is the published method of Sawayama et al., which vets nothing")
	completeWith(cmd, "method", chosen.allowed...)
	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		return lister.list(paths, methods[chosen.value], func(line string) paraphrase.Request {
			english, rest, _ := strings.Cut(line, "\t")
			modelAnswer, _, _ := strings.Cut(rest, "\t")
			return paraphrase.Request{English: english, Japanese: strings.TrimSpace(modelAnswer)}
		})
	}
	return cmd
}
