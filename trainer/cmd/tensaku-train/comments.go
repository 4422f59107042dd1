package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tensaku/model/bundle"
	"tensaku/model/feedback"
	methods "tensaku/model/feedback/paper"
	"tensaku/model/shipped"
	"tensaku/trainer/corpus"
	"tensaku/trainer/recipe/paper"
	"tensaku/trainer/recipe/shallow"
)

func commentsCommand() *cobra.Command {
	o := paper.Defaults()
	var method, corpusPath, out string
	var text []string
	var paperSizes bool
	cmd := &cobra.Command{
		Use:   "comments --method retrieval|frames|seq2seq --corpus FILE --minutes M --out FILE",
		Short: "Train one of the feedback paper's methods, for check --model",
		Long: "Train one of the feedback paper's methods, for check --model.\n\n" +
			"The corpus has lines of sentence TAB start:end TAB comment. A sentence alone on a line needs no comment.\n" +
			"Its last ninth stops the training early and tunes the thresholds.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if o.Method = "comments/" + method; !methods.Is(bundle.New(bundle.Card{Kind: o.Method})) {
				return fmt.Errorf("--method is retrieval, frames or seq2seq, not %q", method)
			}
			if paperSizes {
				o.Sizes = paper.PaperSizes()
			}
			if s := o.Sizes; min(s.Embedding, s.Context, s.Mapping, s.Comment, o.Runs) < 1 || o.Minutes <= 0 || o.Dropout < 0 || o.Dropout >= 1 {
				return errors.New("--minutes, --runs and the sizes must be above 0, and --dropout from 0 to below 1")
			}
			sentences, err := paper.ReadCorpus(corpusPath)
			if err != nil {
				return err
			}
			if o.Text, err = corpus.ReadAll(text, readSentences); err != nil {
				return err
			}
			o.Progress, o.Native = cmd.ErrOrStderr(), shipped.Frames()
			o.Parser = func() (methods.Parser, error) { return shipped.Encoder() }
			model, err := paper.Train(cmd.Context(), sentences, o)
			if err != nil {
				return err
			}
			model.Card.Corpora = []string{filepath.Base(corpusPath)}
			return model.Save(out)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&method, "method", "retrieval", "retrieval, frames or seq2seq")
	flags.StringVar(&corpusPath, "corpus", "", "the commented sentences")
	flags.StringVar(&out, "out", "", "the model file to write")
	flags.StringSliceVar(&text, "text", nil, "more native or learner text to pretrain word vectors on")
	flags.Float64Var(&o.Minutes, "minutes", o.Minutes, "the most time that the networks may train")
	flags.BoolVar(&paperSizes, "paper-sizes", false, "use the paper's sizes: 600, 1200, 1200 and 600, in the order of the four size flags")
	flags.IntVar(&o.Sizes.Embedding, "embedding-size", o.Sizes.Embedding, "of word vectors, and of the encoder-decoder")
	flags.IntVar(&o.Sizes.Context, "context-size", o.Sizes.Context, "of each direction of the BiLSTM")
	flags.IntVar(&o.Sizes.Mapping, "mapping-size", o.Sizes.Mapping, "of the feed-forward network")
	flags.IntVar(&o.Sizes.Comment, "comment-size", o.Sizes.Comment, "of each language model")
	flags.IntVar(&o.Runs, "runs", o.Runs, "how many trainings retrieval unites")
	flags.IntVar(&o.Epochs, "epochs", o.Epochs, "the most passes of each network")
	flags.Float32Var(&o.Rate, "rate", o.Rate, "Adam's step size")
	flags.Float32Var(&o.Dropout, "dropout", o.Dropout, "the share of values dropped in training")
	flags.Float32Var(&o.Beta, "beta", o.Beta, "the mapping's share of the joint loss")
	flags.IntVar(&o.Threads, "threads", o.Threads, "how many cores to use")
	flags.Uint64Var(&o.Seed, "seed", o.Seed, "the seed of the weights and the batches")
	cobra.CheckErr(errors.Join(cmd.MarkFlagRequired("corpus"), cmd.MarkFlagRequired("out")))
	cmd.AddCommand(commentCorpusCommand(), commentScoreCommand())
	return cmd
}

// readSentences reads a learner corpus, as its name shows, or else plain text.
func readSentences(path string) (sentences []string, err error) {
	if !slices.Contains([]string{".m2", ".json", ".jsonl"}, filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz"))) {
		return corpus.ReadPlain(path)
	}
	learners, err := corpus.ReadLearner(path)
	for _, learner := range learners {
		sentences = append(sentences, learner.Text)
	}
	return sentences, err
}

func commentCorpusCommand() *cobra.Command {
	var treebank string
	var tokens int
	cmd := &cobra.Command{
		Use:   "corpus --treebank FILE LEARNER...",
		Short: "Print a corpus with a model-written comment on each gold edit of a preposition",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			tagged, err := corpus.ReadTreebank(treebank)
			if err != nil {
				return err
			}
			learners, err := corpus.ReadAll(paths, corpus.ReadLearner)
			if err != nil {
				return err
			}
			return paper.WriteCorpus(cmd.OutOrStdout(), paper.Sample(learners, tokens, 1), shallow.NewTagger(tagged).Tag)
		},
	}
	cmd.Flags().StringVar(&treebank, "treebank", "", "CoNLL-U to learn parts of speech from")
	cmd.Flags().IntVar(&tokens, "tokens", 0, "draw about this many tokens, as the paper's 130000; 0 takes all")
	cobra.CheckErr(cmd.MarkFlagRequired("treebank"))
	return cmd
}

func commentScoreCommand() *cobra.Command {
	var corpusPath string
	var sensitivity float32
	cmd := &cobra.Command{
		Use:   "score --corpus FILE MODEL...",
		Short: `Print strict and relaxed recall, precision and F, and BLEU; the model "default" is the built-in one`,
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, models []string) error {
			sentences, err := paper.ReadCorpus(corpusPath)
			if err != nil {
				return err
			}
			table := "| Model | Comments made | Recall | Precision | F | BLEU F |\n|---|---|---|---|---|---|\n"
			for _, model := range models {
				checker, kind, err := openChecker(model)
				if err != nil {
					return err
				}
				all, commented := paper.Score(checker, sentences, sensitivity)
				table += scoreRow(filepath.Base(model), all)
				if kind == methods.Seq2seq {
					table += scoreRow(filepath.Base(model)+", on commented sentences only", commented)
				}
			}
			_, err = fmt.Fprint(cmd.OutOrStdout(), table, "\nRelaxed figures are in brackets.\n")
			return err
		},
	}
	cmd.Flags().StringVar(&corpusPath, "corpus", "", "the commented sentences to score on")
	cmd.Flags().Float32Var(&sensitivity, "sensitivity", 0, "as for check: from -1, sure errors only, to 1")
	cobra.CheckErr(cmd.MarkFlagRequired("corpus"))
	return cmd
}

func openChecker(model string) (checker feedback.Checker, kind string, err error) {
	if model == "default" {
		checker, err = shipped.Checker()
		return checker, "", err
	}
	file, err := bundle.Open(model)
	if err != nil {
		return nil, "", err
	}
	checker, err = methods.Load(file, shipped.Encoder)
	return checker, file.Card.Kind, err
}

func scoreRow(name string, t paper.Tally) string {
	recall, precision, f := t.Measures(t.Strict)
	relaxedRecall, relaxedPrecision, relaxedF := t.Measures(t.Relaxed)
	_, _, bleu := t.Measures(t.BLEU)
	return fmt.Sprintf("| %s | %d of %d | %.3f (%.3f) | %.3f (%.3f) | %.3f (%.3f) | %.3f |\n",
		name, t.Made, t.Wanted, recall, relaxedRecall, precision, relaxedPrecision, f, relaxedF, bleu)
}
