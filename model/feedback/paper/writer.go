package paper

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"tensaku/model/bundle"
	"tensaku/model/english"
	"tensaku/model/feedback/detect"
	"tensaku/model/nn"
	"tensaku/model/seq2seq"
)

// The languages of the encoder-decoder.
const (
	LearnerText = iota
	CommentText
)

// Writer describes an encoder-decoder that translates a sentence into a comment, apart from its weights.
// The paper does not say how such a comment is placed, so the target begins with the word that it is on.
type Writer struct {
	Network seq2seq.Config `json:"network"`
	Tokens  [2][]string    `json:"tokens"` // by language
}

// Save puts the description into a model file.
func (w Writer) Save(out *bundle.Bundle) error {
	out.Card.Kind = Seq2seq
	return out.PutJSON("writer", w)
}

type writer struct {
	network         *seq2seq.Network
	source, comment *seq2seq.Vocabulary
}

func loadWriter(file *bundle.Bundle) (method, error) {
	var described Writer
	if err := file.JSON("writer", &described); err != nil {
		return nil, err
	}
	w := &writer{source: seq2seq.NewVocabulary(described.Tokens[LearnerText]), comment: seq2seq.NewVocabulary(described.Tokens[CommentText])}
	var err error
	w.network, err = seq2seq.New(nn.Load(file), described.Network)
	if !slices.Equal(described.Network.Vocabularies, []int{w.source.Size(), w.comment.Size()}) {
		err = errors.Join(err, fmt.Errorf("%w: its vocabularies do not fit its network", bundle.ErrDamaged))
	}
	return w, err
}

func (w *writer) remarks(_ []string, words [][]english.Word) [][]Remark {
	jobs := make([]seq2seq.Job, len(words))
	for i, sentence := range words {
		source := seq2seq.Sentence{Language: LearnerText, Tokens: Numbered(w.source, sentence)}
		jobs[i] = seq2seq.Job{Source: source, Language: CommentText, Beam: 1, MaxTokens: maxContent}
	}
	remarks := make([][]Remark, len(words))
	for i, hypotheses := range w.network.Search(jobs) {
		for _, h := range hypotheses {
			if len(h.Tokens) < 2 {
				continue
			}
			// A comment on a word that the sentence lacks still counts against the method, on the first word.
			at := max(0, slices.IndexFunc(words[i], func(word english.Word) bool { return word.Lower() == w.comment.Token(h.Tokens[0]) }))
			content, _ := Packed([][]int32{h.Tokens[1:]})
			remarks[i] = []Remark{{at, float32(math.Exp(float64(h.Mean()))), float32(math.Exp(float64(h.Worst))), content}}
		}
	}
	return remarks
}

func (w *writer) describe(_ string, _ []english.Word, remark Remark) (string, []detect.Edit) {
	var text strings.Builder
	for _, id := range remark.content {
		if id < w.comment.Size() {
			text.WriteString(w.comment.Token(int32(id)))
		}
	}
	return strings.TrimSpace(text.String()), nil
}
