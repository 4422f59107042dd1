package main

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"tensaku/model/bundle"
	"tensaku/model/feedback"
	"tensaku/model/feedback/detect"
	"tensaku/model/shipped"
	"tensaku/model/usage"
	"tensaku/trainer/corpus"
	"tensaku/trainer/recipe/mapping"
)

func retrievalCommand() *cobra.Command {
	var (
		data            mapping.Data
		learner, native []string
		out             string
	)
	cmd := &cobra.Command{
		Use:   "retrieval --learner FILE,... --native FILE,...",
		Short: "Train the comment and sense mappings on the built-in encoder, and redo every vector",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			encoder, err := shipped.Encoder()
			if err != nil {
				return err
			}
			if _, err := os.ReadDir(out); err != nil {
				return err
			}
			if data.Learner, err = corpus.ReadAll(learner, corpus.ReadLearner); err != nil {
				return err
			}
			if data.Native, err = corpus.ReadAll(native, corpus.ReadPlain); err != nil {
				return err
			}
			mappings, senses, err := mapping.Train(cmd.Context(), encoder, data)
			if err != nil {
				return err
			}
			mappings.Card.Terms = encoder.Card.Terms
			for _, path := range append(learner, native...) {
				mappings.Card.Corpora = append(mappings.Card.Corpora, filepath.Base(path))
			}
			return writeRetrieval(out, encoder, mappings, senses)
		},
	}
	flags := cmd.Flags()
	flags.StringSliceVar(&learner, "learner", nil, "learner corpora: M2, or BEA-2019 JSON lines")
	flags.StringSliceVar(&native, "native", nil, "edited prose, a sentence or paragraph a line")
	flags.StringVar(&out, "out", "model/shipped", "the folder for mappings.tsk, senses.json and comments.vectors")
	flags.IntVar(&data.Words, "words", 700_000, "how many words the encoder reads")
	flags.IntVar(&data.Steps, "steps", 800, "batches for each mapping")
	flags.Uint64Var(&data.Seed, "seed", 1, "the random seed")
	cobra.CheckErr(errors.Join(cmd.MarkFlagRequired("learner"), cmd.MarkFlagRequired("native")))
	return cmd
}

func writeRetrieval(folder string, encoder *detect.Detector, mappings *bundle.Bundle, senses usage.Vectors) error {
	detector, err := encoder.WithMappings(mappings)
	if err != nil {
		return err
	}
	senseFile, err := json.Marshal(senses)
	if err != nil {
		return err
	}
	commentFile := feedback.EmbedBank(detector)
	return errors.Join(
		mappings.Save(filepath.Join(folder, "mappings.tsk")),
		os.WriteFile(filepath.Join(folder, "senses.json"), append(senseFile, '\n'), 0o644),
		os.WriteFile(filepath.Join(folder, "comments.vectors"), commentFile, 0o644),
	)
}
