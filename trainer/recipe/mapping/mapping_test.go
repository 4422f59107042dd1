package mapping

import (
	"context"
	"errors"
	"hash/crc32"
	"reflect"
	"slices"
	"strings"
	"testing"

	"tensaku/model/english"
	"tensaku/model/feedback/detect"
	"tensaku/model/nn"
	"tensaku/model/usage"
	"tensaku/trainer/corpus"
)

// spelling is an encoder whose features are hashes of each word and the one before it.
type spelling struct{}

func (spelling) EncoderVersion() string { return "spelling" }
func (spelling) FeatureWidth() int      { return 16 }

func (spelling) Features(sentences []string) (analyses []detect.Analysis, features []*nn.Tensor) {
	for _, sentence := range sentences {
		words := english.Words(sentence)
		analysis, own := make(detect.Analysis, len(words)), nn.NewTensor(len(words), 16)
		for i := range words {
			analysis[i] = detect.Reading{Kind: detect.Preposition, Governor: int16(i - 1), Object: detect.NoWord}
			for _, word := range words[max(0, i-1) : i+1] {
				own.Row(i)[crc32.ChecksumIEEE([]byte(word.Text))%16]++
			}
		}
		analyses, features = append(analyses, analysis), append(features, own)
	}
	return analyses, features
}

func learner(text, wrong, right string) corpus.Learner {
	start := strings.Index(text, wrong)
	edit := detect.Edit{Span: english.Span{Start: start, End: start + len(wrong)}, Text: right}
	return corpus.Learner{Text: text, Edits: []corpus.Edit{{Edit: edit}}}
}

func TestMend(t *testing.T) {
	for _, c := range []struct {
		text, wrong, right, mended string
		change                     change
	}{
		{"It depends of luck.", "of", "on", "It depends on luck.", change{"on", 2, 2}},
		{"We discussed about it.", "about ", "", "We discussed it.", change{"no about", 2, 2}},
		{"I listen music.", "music", "to music", "I listen to music.", change{"to", 2, 2}},
	} {
		got, ok := mend(learner(c.text, c.wrong, c.right).Labelled())
		if want := (pair{c.text, c.mended, []change{c.change}}); !ok || !reflect.DeepEqual(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	if _, ok := mend(corpus.Correct("It depends on luck.")); ok {
		t.Error("a correct sentence was mended")
	}
}

func TestTrainPlacesEverySense(t *testing.T) {
	data := Data{
		Learner: slices.Repeat([]corpus.Learner{learner("It depends of luck.", "of", "on")}, 3),
		Native:  []string{"We met on Monday at noon."}, Words: 1000, Steps: 4,
	}
	mappings, vectors, err := Train(context.Background(), spelling{}, data)
	if err != nil {
		t.Fatal(err)
	}
	store := nn.Load(mappings)
	if detect.NewMappings(store, 16); store.Err() != nil || mappings.Card.Base != "spelling" || vectors.Stale("spelling") {
		t.Errorf("the result does not fit its encoder: %v, %+v", store.Err(), mappings.Card)
	}
	for _, example := range usage.Examples() {
		if len(vectors.Senses[example.Sense]) != detect.SenseWidth {
			t.Fatalf("%s has no vector", example.Sense)
		}
	}
	data.Learner = data.Learner[:1]
	if _, _, err := Train(context.Background(), spelling{}, data); !errors.Is(err, ErrTooLittle) {
		t.Errorf("one error alone gave %v", err)
	}
}
