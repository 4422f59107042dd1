package main

import (
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/spf13/cobra"

	"tensaku/model/bundle"
	"tensaku/model/seq2seq/translator"
	"tensaku/trainer/recipe/translate"
)

const shippedTranslator = "model/shipped/japanese.tsk"

func openTranslator(path string) (*translator.Translator, error) {
	file, err := bundle.Open(path)
	if err != nil {
		return nil, err
	}
	return translator.Load(file)
}

func translatorCommand() *cobra.Command {
	o := translate.Defaults()
	var plot string
	var curveSentences int
	cmd := &cobra.Command{
		Use:   "translator FOLDER",
		Short: "Train the English and Japanese translator, and choose its ranges of α",
		Long: "Train the English and Japanese translator, then print BLEU against α on the dev file and save the ranges that it gives.\n\n" +
			"FOLDER holds tatoeba.train.tsv.gz, tatoeba.dev.tsv, jec.tsv.gz, snow-t15.tsv.gz and snow-t23.tsv.gz.",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if min(o.Batch, curveSentences, o.EnglishWords, o.JapaneseWords) < 1 || o.Run.Minutes <= 0 || o.Dropout < 0 || o.Dropout >= 1 {
				return fmt.Errorf("--minutes, --batch and the numbers of words and sentences must be above 0, and --dropout from 0 to below 1")
			}
			corpus, err := translate.ReadCorpus(args[0])
			if err != nil {
				return err
			}
			o.Run.Progress = cmd.ErrOrStderr()
			if err := translate.Train(cmd.Context(), corpus, o); err != nil {
				return err
			}
			file, err := bundle.Open(o.Out)
			if err != nil {
				return err
			}
			if file.Card.Scores, err = printBLEU(cmd.OutOrStdout(), file, corpus.Dev); err != nil {
				return err
			}
			if err := translate.ChooseRanges(cmd.OutOrStdout(), file, corpus.Dev[:min(curveSentences, len(corpus.Dev))], plot); err != nil {
				return err
			}
			return file.Save(o.Out)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&o.Out, "out", shippedTranslator, "the model file to write, at each checkpoint and at the end")
	flags.StringVar(&o.Run.Checkpoint, "checkpoint", "", "a file to save progress in, and to resume from")
	flags.StringVar(&plot, "plot", "", "draw BLEU against α in this .svg, .png or .pdf file")
	flags.IntVar(&curveSentences, "curve-sentences", 1000, "how many dev sentences each α is measured on")
	flags.Float64Var(&o.Run.Minutes, "minutes", o.Run.Minutes, "how long to train")
	flags.IntVar(&o.Run.Threads, "threads", o.Run.Threads, "how many cores to use")
	flags.Uint64Var(&o.Run.Seed, "seed", o.Run.Seed, "the seed of the weights and the examples' order")
	flags.IntVar(&o.Width, "width", o.Width, "the size of embeddings and states; a multiple of 64")
	flags.IntVar(&o.EnglishWords, "english-words", o.EnglishWords, "the size of the English vocabulary")
	flags.IntVar(&o.JapaneseWords, "japanese-words", o.JapaneseWords, "the size of the Japanese vocabulary")
	flags.IntVar(&o.Batch, "batch", o.Batch, "sentence pairs a step")
	flags.Float32Var(&o.Rate, "rate", o.Rate, "the peak learning rate")
	flags.Float32Var(&o.Dropout, "dropout", o.Dropout, "the share of values dropped in training")
	return cmd
}

func bleuCommand() *cobra.Command {
	var model string
	cmd := &cobra.Command{
		Use:   "bleu FILE",
		Short: "Measure a translator's BLEU on lines of English TAB Japanese",
		Args:  cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			groups, err := translate.ReadGroups(args[0])
			if err != nil {
				return err
			}
			file, err := bundle.Open(model)
			if err != nil {
				return err
			}
			_, err = printBLEU(cmd.OutOrStdout(), file, groups)
			return err
		},
	}
	cmd.Flags().StringVar(&model, "model", shippedTranslator, "the translator")
	return cmd
}

func printBLEU(w io.Writer, file *bundle.Bundle, groups []translate.Group) (map[string]float64, error) {
	t, err := translator.Load(file)
	if err != nil {
		return nil, err
	}
	scores := translate.Scores(t, groups)
	for _, name := range slices.Sorted(maps.Keys(scores)) {
		if _, err := fmt.Fprintf(w, "%s  %.2f  (%d sentences)\n", name, scores[name], len(groups)); err != nil {
			return nil, err
		}
	}
	return scores, nil
}
