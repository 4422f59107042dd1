package main

import (
	"encoding/json"
	"errors"
	"os"
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"tensaku/model/japanese/phrases"
	"tensaku/model/paraphrase"
	"tensaku/model/shipped"
	"tensaku/trainer/recipe/judging"
	"tensaku/trainer/recipe/translate"
)

func judgeCommand() *cobra.Command {
	var modelPath, writtenPath, labelsPath, out, phrasesOut, unlabelled string
	cmd := &cobra.Command{
		Use:   "judge FOLDER",
		Short: "Fit the ranking and vetting of Japanese alternatives to a translator",
		Long: "Count the phrases of FOLDER's Japanese. Then fit the ranking of alternatives to the translations that are kept out of\n" +
			"training, and their vetting to labels. The shipped judge chooses the candidates. Run it after each training of the translator.",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			model, modelErr := openTranslator(modelPath)
			corpus, corpusErr := translate.ReadCorpus(args[0])
			labels, labelsErr := judging.ReadLabels(labelsPath)
			written, writtenErr := translate.ReadGroups(writtenPath)
			judge, judgeErr := shipped.Judge()
			if err := errors.Join(modelErr, corpusErr, labelsErr, writtenErr, judgeErr); err != nil {
				return err
			}
			counts := judging.CountPhrases(corpus)
			var err error
			if judge.Phrases, err = phrases.Load(counts); err != nil {
				return err
			}
			several := slices.DeleteFunc(corpus.Calibration, func(g translate.Group) bool { return len(g.Japanese) < 2 })
			trials, err := judging.Try(cmd.Context(), paraphrase.New(model, judge), append(several, written...), runtime.GOMAXPROCS(0))
			if err != nil {
				return err
			}
			if unlabelled != "" {
				if err := os.WriteFile(unlabelled, judging.Unlabelled(trials, labels), 0o644); err != nil {
					return err
				}
			}
			if judge, err = judging.Fit(trials, labels); err != nil {
				return err
			}
			return errors.Join(writeJSON(out, judge), counts.Save(phrasesOut))
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&modelPath, "model", shippedTranslator, "the translator")
	flags.StringVar(&labelsPath, "labels", "trainer/recipe/judging/labels.tsv", "which candidates are right")
	flags.StringVar(&writtenPath, "written", "trainer/recipe/judging/written.tsv", "more lines of English TAB Japanese, unlike the corpus")
	flags.StringVar(&out, "out", "model/shipped/judge.json", "the weights to write")
	flags.StringVar(&phrasesOut, "phrases-out", "model/shipped/phrases.tsk", "the counts to write")
	flags.StringVar(&unlabelled, "unlabelled", "", "also list the candidates that have no label in this file")
	return cmd
}

func writeJSON(path string, value any) error {
	text, err := json.MarshalIndent(value, "", "\t")
	if err != nil {
		return err
	}
	return os.WriteFile(path, append(text, '\n'), 0o644)
}
