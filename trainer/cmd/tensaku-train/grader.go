package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"tensaku/model/paraphrase/grade"
	"tensaku/trainer/recipe/grading"
	"tensaku/trainer/recipe/translate"
)

func graderCommand() *cobra.Command {
	var modelPath, tuningPath, out string
	var measured []string
	cmd := &cobra.Command{
		Use:   "grader FOLDER",
		Short: "Calibrate the grader to a translator",
		Long: "Calibrate the grader to a translator, on the pairs of FOLDER that are kept out of its training\n" +
			"and on model-labelled near misses. Run it after each training of the translator.",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			model, err := openTranslator(modelPath)
			if err != nil {
				return err
			}
			corpus, err := translate.ReadCorpus(args[0])
			if err != nil {
				return err
			}
			tuning, err := grading.ReadExamples(tuningPath)
			if err != nil {
				return err
			}
			calibration, err := grading.Fit(model, grading.FromGroups(corpus.Calibration), grading.WithKana(tuning))
			if err != nil {
				return err
			}
			if err := writeJSON(out, calibration); err != nil {
				return err
			}
			for _, path := range measured {
				examples, err := grading.ReadExamples(path)
				if err != nil {
					return err
				}
				if _, err := fmt.Fprintln(cmd.OutOrStdout(), path+":", grading.Measure(grade.New(model, calibration), examples)); err != nil {
					return err
				}
			}
			return nil
		},
	}
	cmd.Flags().StringVar(&modelPath, "model", shippedTranslator, "the translator")
	cmd.Flags().StringVar(&tuningPath, "tuning", "model/paraphrase/grade/testdata/tuning.tsv", "labelled answers to fit as well")
	cmd.Flags().StringVar(&out, "out", "model/shipped/grader.json", "the file to write")
	cmd.Flags().StringArrayVar(&measured, "measure", nil, "labelled answers to measure the result on, which are not fitted")
	return cmd
}
