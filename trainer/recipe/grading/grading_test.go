package grading

import (
	"slices"
	"testing"

	"tensaku/model/paraphrase/grade"
	"tensaku/model/shipped"
	"tensaku/trainer/recipe/translate"
)

func TestAWrongExampleLooksAlikeAndMeansSomethingElse(t *testing.T) {
	got := FromGroups([]translate.Group{
		{English: "I like cats.", Japanese: []string{"猫が好きです。", "ネコは大好き。"}},
		{English: "I love cats.", Japanese: []string{"猫が好きです"}},
		{English: "I like dogs.", Japanese: []string{"犬が好きです。"}},
		{English: "It is raining.", Japanese: []string{"雨です。"}},
	})
	want := []Example{{"I like cats.", "猫が好きです。", "ネコは大好き。", true}, {"I like cats.", "猫が好きです。", "犬が好きです。", false}}
	if !slices.Equal(got, want) {
		t.Errorf("%v", got)
	}
}

func TestFittingLearnsTheLabels(t *testing.T) {
	model, err := shipped.Translator()
	if err != nil {
		t.Fatal(err)
	}
	examples := []Example{{"I ran.", "私は走った。", "走りました。", true}, {"I ran.", "私は走った。", "私は走らなかった。", false}}
	calibration, err := Fit(model, examples)
	if err != nil {
		t.Fatal(err)
	}
	const want = "2 answers: 100.0% of verdicts correct, 0.0% unsure; 0 right ones marked wrong, 0 wrong ones marked right"
	if got := Measure(grade.New(model, calibration), examples); got != want {
		t.Error(got)
	}
}
