package inject

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tensaku/model/english"
	"tensaku/model/feedback"
	"tensaku/model/feedback/detect"
	"tensaku/trainer/corpus"
)

func learner(text, wrong, right string) corpus.Sentence {
	start := strings.Index(text, wrong)
	edit := detect.Edit{Span: english.Span{Start: start, End: start + len(wrong)}, Text: right}
	return corpus.Learner{Text: text, Edits: []corpus.Edit{{Edit: edit}}}.Labelled()
}

func sampleInjector() *Injector {
	tagged := corpus.Correct("discuss swim swimming enjoy want the it we")
	for i := range tagged {
		tagged[i].Syntax = &corpus.Syntax{Tag: english.Verb}
		if i > 4 {
			tagged[i].Syntax.Tag = english.Determiner
		}
	}
	learners := []corpus.Sentence{
		learner("It depends of luck.", "of", "on"), learner("We discuss about the plan.", "about ", ""),
		learner("We listen music.", "listen", "listen to"), learner("We enjoy to swim.", "to swim", "swimming"),
		learner("We want swimming.", "swimming", "to swim"), learner("At Monday we rest.", "At", "On"),
	}
	for range 50 {
		learners = append(learners, corpus.Correct("It sits on mats."))
	}
	arrive := feedback.Pattern{Before: []string{"arrive"}, Wrong: english.PrepositionOf("to"), Right: english.PrepositionOf("at")}
	return New(learners, []corpus.Sentence{tagged}, []feedback.Pattern{arrive})
}

func TestLabelsUndoEveryInjectedError(t *testing.T) {
	in := sampleInjector()
	rapid.Check(t, func(t *rapid.T) {
		phrases := rapid.SampledFrom([]string{"on luck", "discuss the plan", "listen to music", "enjoy swimming", "want to swim", "arrived at noon", "on", ","})
		correct := corpus.Correct(capitalised(strings.Join(rapid.SliceOfN(phrases, 1, 6).Draw(t, "phrases"), " ")))
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		corrupted := in.Corrupt(random, correct, Strength{Boost: 20, Pattern: 0.5})
		mended, _ := mend(corrupted)
		if !slices.EqualFunc(mended, correct, func(a, b corpus.Token) bool { return strings.EqualFold(a.Text, b.Text) }) {
			t.Fatalf("%q became %q, which mends to %v", correct, corrupted, mended.Words())
		}
	})
}

func TestErrorsFollowTheirContext(t *testing.T) {
	in, random := sampleInjector(), rand.New(rand.NewPCG(1, 2))
	count := func(text, faulty string) (n int) {
		for range 1000 {
			if in.Corrupt(random, corpus.Correct(text), Strength{Boost: 2, Pattern: 0.3}).String() == faulty {
				n++
			}
		}
		return n
	}
	if depends, sits := count("It depends on mats.", "It depends of mats."), count("It sits on mats.", "It sits of mats."); depends < 5*sits+20 {
		t.Errorf(`"depends of" came %d times, and "sits of" %d`, depends, sits)
	}
	if n := count("We arrived at Nara.", "We arrived to Nara."); n < 250 || n > 350 {
		t.Errorf("the bank's pattern came %d times in 1,000", n)
	}
}

func TestShowcaseHasPatternsAndLookAlikes(t *testing.T) {
	texts := []string{"We arrive at noon.", "They arrived at once.", "We sat at home.", "He arrived to help."}
	if got := sampleInjector().Showcase(texts, 1); !slices.Equal(got, []string{texts[0], texts[3]}) {
		t.Fatalf("got %q", got)
	}
}
