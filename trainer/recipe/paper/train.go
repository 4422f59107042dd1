package paper

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"tensaku/model/bundle"
	"tensaku/model/feedback/paper"
	"tensaku/model/frames"
	"tensaku/model/nn"
	"tensaku/model/seq2seq"
)

// The paper's thresholds of frequency, below which a word is unknown.
const (
	rarestWord         = 5
	rarestCommentToken = 2
)

// Options are the choices of a training run.
type Options struct {
	Method string // a kind of paper model
	// Minutes is the most that the networks may train. They stop sooner once the dev loss stops falling.
	Minutes             float64
	Sizes               paper.Sizes
	Runs, Epochs        int
	Rate, Dropout, Beta float32
	Threads             int
	Seed                uint64
	Progress            io.Writer
	// Text is more sentences to pretrain word vectors on.
	Text []string
	// Native and Parser serve case frames.
	Native frames.Table
	Parser func() (paper.Parser, error)
}

// Defaults suit two cores. The rate and β, which the paper has at 0.01 and 0.9, were chosen on a dev part.
func Defaults() Options {
	return Options{
		Minutes: 10, Sizes: paper.Sizes{Embedding: 128, Context: 128, Mapping: 128, Comment: 64},
		Runs: 5, Epochs: 200, Rate: 0.004, Dropout: 0.25, Beta: 0.1, Threads: 1, Seed: 1,
	}
}

// PaperSizes are those of the paper's note 5.
func PaperSizes() paper.Sizes {
	return paper.Sizes{Embedding: 600, Context: 1200, Mapping: 1200, Comment: 600}
}

func (o Options) duration() time.Duration { return time.Duration(o.Minutes * float64(time.Minute)) }

type data struct {
	train, dev []Sentence
	embeddings embeddings
}

// devShare makes the dev part an eighth the size of the training part, as in the paper.
const devShare = 9

// Train returns a model. The corpus's last ninth stops the training and tunes the thresholds.
func Train(ctx context.Context, sentences []Sentence, o Options) (*bundle.Bundle, error) {
	cut := len(sentences) - len(sentences)/devShare
	d := data{train: sentences[:cut], dev: sentences[cut:]}
	if len(commented(d.train)) == 0 || len(commented(d.dev)) == 0 {
		return nil, errors.New("the corpus is too small: its last ninth, and the rest, must each have a comment")
	}
	if count := len(commented(sentences)); count >= paper.MaxTokens/2 {
		return nil, fmt.Errorf("the corpus has comments on %d sentences; the limit is %d", count, paper.MaxTokens/2)
	}
	if o.Method != paper.Frames {
		d.embeddings = pretrain(slices.Concat(texts(d.train), o.Text), o.Sizes.Embedding, o.Seed)
	}
	out := bundle.New(bundle.Card{
		Recipe: fmt.Sprintf("tensaku-train comments, %g minutes, sizes %+v", o.Minutes, o.Sizes), Seed: o.Seed, Terms: "those of the corpus that it was trained on",
	})
	train := map[string]func(context.Context, *bundle.Bundle, data, Options) error{
		paper.Retrieval: trainRetrieval, paper.Seq2seq: trainWriter, paper.Frames: countFrames,
	}[o.Method]
	if err := errors.Join(train(ctx, out, d, o), paper.SaveThresholds(out, paper.Thresholds{})); err != nil {
		return nil, err
	}
	checker, err := paper.Load(out, o.Parser)
	if err != nil {
		return nil, err
	}
	best := tune(checker, d.dev)
	report(o.Progress, "thresholds %+v: strict F %.3f on the dev part", checker.Thresholds, best)
	out.Card.Scores = map[string]float64{"dev strict F": best}
	return out, paper.SaveThresholds(out, checker.Thresholds)
}

// trainWriter uses only the sentences that have a comment: with the others, the paper's network learned to say nothing.
func trainWriter(ctx context.Context, out *bundle.Bundle, d data, o Options) error {
	counts := countCommentTokens(d.train)
	for _, s := range d.train {
		for _, comment := range s.Comments {
			counts[s.Words[comment.Word].Lower()]++
		}
	}
	limit := paper.MaxTokens - int(seq2seq.Reserved)
	source := seq2seq.NewVocabulary(seq2seq.Commonest(countWords(d.train), limit, rarestWord))
	target := seq2seq.NewVocabulary(seq2seq.Commonest(counts, limit, rarestCommentToken))
	pairs := func(sentences []Sentence) (pairs []seq2seq.Pair) {
		for _, s := range sentences {
			for _, comment := range s.Comments {
				tokens := append([]string{s.Words[comment.Word].Lower()}, paper.CommentTokens(comment.Text)...)
				pairs = append(pairs, seq2seq.Pair{
					Source: seq2seq.Sentence{Language: paper.LearnerText, Tokens: paper.Numbered(source, s.Words)},
					Target: seq2seq.Sentence{Language: paper.CommentText, Tokens: numberedTokens(target, tokens)},
				})
			}
		}
		return pairs
	}
	config := seq2seq.Config{Width: o.Sizes.Embedding, Heads: 1, FeedForward: o.Sizes.Mapping, Vocabularies: []int{source.Size(), target.Size()}}
	store := nn.Trainable(nil, o.Seed)
	network, err := seq2seq.New(store, config)
	if err != nil {
		return err
	}
	network.Dropout = o.Dropout
	const deviation = 0.1
	d.embeddings.initialize(network.Embeddings(), 0, source, deviation)
	d.embeddings.initialize(network.Embeddings(), source.Size(), target, deviation)
	translation := fitting[seq2seq.Pair]{"encoder-decoder", store, pairs(d.train), pairs(d.dev), func(ops nn.Ops, batch []seq2seq.Pair) *nn.Tensor {
		return network.Loss(ops, batch, seq2seq.Sampling{Commonest: paper.MaxTokens})
	}}
	if err := translation.run(ctx, o, o.Seed, o.duration()); err != nil {
		return err
	}
	store.Save(out, func(string) bool { return true })
	return paper.Writer{Network: config, Tokens: [2][]string{source.Tokens(), target.Tokens()}}.Save(out)
}

// countFrames leaves the dev part out, unlike the paper, since the thresholds are tuned on it.
func countFrames(ctx context.Context, out *bundle.Bundle, d data, o Options) error {
	parser, err := o.Parser()
	if err != nil {
		return err
	}
	learner := frames.Counter{}
	for batch := range slices.Chunk(d.train, 4*batchSize) {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		for i, analysis := range parser.Analyze(texts(batch)) {
			for _, site := range paper.Sites(batch[i].Words, analysis) {
				learner.Add(site.Frame)
			}
		}
	}
	paper.SaveFrames(out, o.Native, learner.Table(frames.Pruning{}))
	return nil
}
