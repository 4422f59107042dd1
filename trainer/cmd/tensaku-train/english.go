package main

import (
	"errors"
	"os"
	"runtime"

	"github.com/spf13/cobra"

	"tensaku/trainer/recipe/detector"
)

func englishCommand() *cobra.Command {
	var o detector.Options
	var from, teacher, out string
	cmd := &cobra.Command{
		Use:   "english --native TEXT --treebank CONLLU [--learner CORPUS] --work FOLDER --out FILE",
		Short: "Train, quantise and calibrate the preposition detector",
		Long:  "Train, quantise and calibrate the preposition detector.\nAfter an interruption, the same command resumes from the checkpoints in --work.",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) (err error) {
			if len(o.Native) == 0 || len(o.Treebank) == 0 || o.Work == "" || out == "" {
				return errors.New("--native, --treebank, --work and --out are required")
			}
			if from != "" {
				if o.From, err = detector.Open(from); err != nil {
					return err
				}
			}
			if teacher != "" {
				if o.Teacher, err = detector.Open(teacher); err != nil {
					return err
				}
			}
			o.Progress = cmd.ErrOrStderr()
			model, err := detector.Train(cmd.Context(), o)
			if err != nil {
				return err
			}
			if info, err := os.Stat(out); err == nil && info.IsDir() {
				return detector.SaveParts(model, out)
			}
			return model.Save(out)
		},
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&o.Native, "native", nil, "edited prose, a sentence or paragraph a line; each file gets an equal share")
	flags.StringSliceVar(&o.Treebank, "treebank", nil, "CoNLL-U files, for parts of speech and attachments")
	flags.StringSliceVar(&o.Learner, "learner", nil, "learner corpora: M2, or BEA-2019 JSON lines")
	flags.StringSliceVar(&o.Calibration, "calibration", nil, "more learner text, only for choosing thresholds")
	flags.StringVar(&o.Base, "base", "distilbert/distilroberta-base", "a RoBERTa model: its name on Hugging Face, or a folder")
	flags.StringVar(&from, "from", "", "go on from this detector instead of --base: a file, or a folder such as model/shipped")
	flags.StringVar(&teacher, "teacher", "", "a larger detector whose scores are learned beside the labels")
	flags.IntVar(&o.Inner, "inner", 0, "first cut the feed-forward layers to this many units on average, which makes the model faster")
	flags.StringSliceVar(&o.Mine, "mine", nil, "edited prose to search for false alarms, which are then unlearned with the learner text")
	flags.IntVar(&o.MineWords, "mine-words", 250_000, "how many words of each --mine file to search")
	flags.StringVar(&o.Work, "work", "", "the folder for downloads and checkpoints")
	flags.StringVar(&out, "out", "", "the model file to write; an existing folder gets the three shipped files")
	flags.Float64Var(&o.Minutes, "minutes", 80, "time on native text with injected errors")
	flags.Float64Var(&o.Passes, "passes", 2.5, "then, passes over the faulty learner sentences")
	flags.Float32Var(&o.Rate, "rate", 7e-5, "the encoder's peak learning rate; learner text takes half")
	flags.Float32Var(&o.Blend, "blend", 0.25, "the share of the weights from before the learner text to average in")
	flags.IntVar(&o.Pieces, "pieces", 20000, "the size of the vocabulary")
	flags.IntVar(&o.Threads, "threads", runtime.GOMAXPROCS(0), "the number of threads")
	flags.Uint64Var(&o.Seed, "seed", 1, "the random seed")
	return cmd
}
