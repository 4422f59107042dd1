package paper

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tensaku/model/bundle"
	"tensaku/model/english"
	"tensaku/model/feedback"
	"tensaku/model/feedback/detect"
	"tensaku/model/feedback/paper"
	"tensaku/model/frames"
	"tensaku/model/nn"
	"tensaku/model/seq2seq"
	"tensaku/trainer/corpus"
	"tensaku/trainer/graph"
)

func read(t *testing.T, text string) ([]Sentence, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "corpus.tsv")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return ReadCorpus(path)
}

func TestReadCorpus(t *testing.T) {
	got, err := read(t, "\uFEFFZoë agrees it on Sunday .\t4:13\tfirst\r\n\r\nFine .\t\t\r\nZoë agrees it on Sunday .\t14:16\tsecond\r\n")
	if err != nil || len(got) != 2 || !slices.Equal(got[0].Comments, []Comment{{1, "first"}, {3, "second"}}) || got[1].Comments != nil {
		t.Errorf("got %v, %v", got, err)
	}
	for text, want := range map[string]string{
		"Fine .\nA b\t2:9\tc\n": "corpus.tsv:2: \"2:9\" is not start:end",
		"A b\tc\n":              "corpus.tsv:1: want a sentence",
		"A b,0:1,c\n":           "has no comments",
	} {
		if _, err := read(t, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

// toyTags takes the second word for the verb.
func toyTags(words []english.Word) []english.Tag {
	tags := slices.Repeat([]english.Tag{english.Pronoun}, len(words))
	tags[1] = english.Verb
	return tags
}

type toyParser struct{}

func (toyParser) Version() string { return "toy" }

func (toyParser) Analyze(sentences []string) (analyses []detect.Analysis) {
	for _, sentence := range sentences {
		var analysis detect.Analysis
		for _, tag := range toyTags(english.Words(sentence)) {
			analysis = append(analysis, detect.Reading{Tag: tag, Kind: detect.Preposition, Governor: 1, Object: detect.NoWord})
		}
		analyses = append(analyses, analysis)
	}
	return analyses
}

// toyCorpus has a wrong, a missing and a surplus preposition, each beside its right form.
func toyCorpus(t *testing.T) []Sentence {
	var learners []corpus.Learner
	for _, subject := range []string{"We", "You", "They"} {
		for _, object := range []string{"it", "him", "her", "them", "us", "me"} {
			for _, c := range [][3]string{{"depend", " of", " on"}, {"listen", "", " to"}, {"discuss", " about", ""}} {
				head := subject + " " + c[0]
				edit := detect.Edit{Span: english.Span{Start: len(head), End: len(head + c[1])}, Text: c[2]}
				learners = append(learners,
					corpus.Learner{Text: fmt.Sprint(head, c[1], " ", object, "."), Edits: []corpus.Edit{{Edit: edit}}},
					corpus.Learner{Text: fmt.Sprint(head, c[2], " ", object, ".")})
			}
		}
	}
	var text strings.Builder
	if err := WriteCorpus(&text, learners, toyTags); err != nil {
		t.Fatal(err)
	}
	sentences, err := read(t, text.String())
	if err != nil {
		t.Fatal(err)
	}
	return sentences
}

func TestEveryMethodLearnsAToyCorpus(t *testing.T) {
	sentences, o := toyCorpus(t), Defaults()
	o.Sizes, o.Runs, o.Epochs, o.Rate, o.Dropout = paper.Sizes{Embedding: 16, Context: 16, Mapping: 16, Comment: 16}, 2, 35, 0.03, 0
	o.Native, _ = frames.Parse("# tensaku frames 1\ndepend/v\ton 90\ndiscuss/v\t- 90\nlisten/v\tto 90\n")
	o.Parser = func() (paper.Parser, error) { return toyParser{}, nil }
	for _, o.Method = range []string{paper.Retrieval, paper.Seq2seq, paper.Frames} {
		model, err := Train(t.Context(), sentences, o)
		if err != nil {
			t.Fatal(err)
		}
		var file bytes.Buffer
		if err := model.Write(&file); err != nil {
			t.Fatal(err)
		}
		if model, err = bundle.Verified(file.Bytes()); err != nil {
			t.Fatal(err)
		}
		checker, err := paper.Load(model, o.Parser)
		if err != nil {
			t.Fatal(err)
		}
		all, commented := Score(checker, sentences, 0)
		if o.Method == paper.Seq2seq {
			all = commented
		}
		if _, _, f := all.Measures(all.Strict); f < 0.6 {
			t.Errorf("%s: strict F is %.2f (%+v)", o.Method, f, all)
		}
	}
}

func TestJointLossGradients(t *testing.T) {
	store, words := nn.Trainable(nil, 1), seq2seq.NewVocabulary([]string{"we", "depend", "of", "on"})
	marker, batch := paper.NewMarker(store, 0, words.Size(), paper.Sizes{Embedding: 3, Context: 4, Mapping: 5, Comment: 1}), toyCorpus(t)[:2]
	vectors := map[string][]float32{batch[0].Comments[0].Text: {0.5, -1}}
	if err := graph.CheckGradients(store.Parameters, func(ops nn.Ops) *nn.Tensor { return jointLoss(ops, marker, words, vectors, 0.5, batch) }); err != nil {
		t.Fatal(err)
	}
}

func TestJudging(t *testing.T) {
	const text = "We depend of it."
	s := Sentence{text, english.Words(text), []Comment{{2, "<<depend>> takes 'on', not <<of>>."}}}
	of := s.Words[2].Span
	for name, c := range map[string]struct {
		finding         feedback.Finding
		strict, relaxed float64
	}{
		"apt":                 {feedback.Finding{Span: of, Message: "“depends” needs 'on'."}, 1, 1},
		"another verb":        {feedback.Finding{Span: of, Message: "“rely” needs 'on'."}, 0, 1},
		"another preposition": {feedback.Finding{Span: of, Message: "“depend” needs 'in'."}, 0, 0},
		"another place":       {feedback.Finding{Span: s.Words[1].Span, Message: "“depend” needs 'on'."}, 0, 0},
		"the right fix":       {feedback.Finding{Span: of, Fixes: []detect.Edit{{Span: of, Text: "on"}}}, 1, 1},
		"a wrong fix":         {feedback.Finding{Span: of, Message: "'on'", Fixes: []detect.Edit{{Span: of}}}, 0, 0},
	} {
		var got Tally
		if got.add(s, text, []feedback.Finding{c.finding}, true); got.Strict != c.strict || got.Relaxed != c.relaxed || got.Made != 1 {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestTypedTextKeepsItsWords(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(strings.Fields("a 1 , . : ( ) - ' ?")), 1, 12).Draw(t, "tokens"), " ")
		if typed := texts([]Sentence{{Text: text}})[0]; len(english.Words(typed)) != len(english.Words(text)) {
			t.Fatalf("%q became %q", text, typed)
		}
	})
}
