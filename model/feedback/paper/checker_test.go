package paper

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tensaku/model/bundle"
	"tensaku/model/english"
	"tensaku/model/feedback"
	"tensaku/model/feedback/detect"
)

// secondIsVerb parses every sentence as a pronoun, a verb and the rest.
type secondIsVerb struct{}

func (secondIsVerb) Version() string { return "toy" }

func (secondIsVerb) Analyze(sentences []string) []detect.Analysis {
	analyses := make([]detect.Analysis, len(sentences))
	for i, sentence := range sentences {
		for at := range english.Words(sentence) {
			reading := detect.Reading{Tag: english.Pronoun, Kind: detect.Preposition, Governor: int16(min(at, 1)), Object: detect.NoWord}
			if at == 1 {
				reading.Tag = english.Verb
			}
			analyses[i] = append(analyses[i], reading)
		}
	}
	return analyses
}

// fixtures are files of format 1, trained on sentences with "depend of", "listen" and "discuss about".
func fixtures(t *testing.T) map[string]*Checker {
	checkers := map[string]*Checker{}
	for _, name := range []string{"retrieval", "seq2seq", "frames"} {
		file, err := bundle.Open("testdata/" + name + ".v1")
		if err != nil {
			t.Fatal(err)
		}
		if checkers[name], err = Load(file, func() (Parser, error) { return secondIsVerb{}, nil }); err != nil {
			t.Fatal(err)
		}
		checkers[name].Thresholds = Thresholds{Detection: 0.5}
	}
	return checkers
}

func TestVersionOneModelsCommentThroughTheCache(t *testing.T) {
	const sentence = "We depend of it."
	for name, checker := range fixtures(t) {
		stored, err := checker.Analyze([]string{"", sentence})[1].AppendBinary(nil)
		var analysis detect.Analysis
		if err != nil || analysis.UnmarshalBinary(stored) != nil {
			t.Fatalf("%s: the analysis cannot be cached", name)
		}
		got := checker.Findings(sentence, analysis, feedback.Options{})
		if len(got) != 1 || sentence[got[0].Start:got[0].End] != "of" || !strings.Contains(got[0].Message, "“depend”") || !strings.Contains(got[0].Message, "'on'") {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestAnyAnalysisIsSafe(t *testing.T) {
	checkers := fixtures(t)
	rapid.Check(t, func(t *rapid.T) {
		sentence := rapid.StringMatching(`((We|depend|of|listen|it|,|é) ){0,5}`).Draw(t, "sentence")
		numbers := rapid.SliceOfN(rapid.OneOf(rapid.IntRange(0, 5), rapid.IntRange(0, MaxTokens-1)), 1, 5).Draw(t, "numbers")
		for _, checker := range checkers {
			analysis := append(checker.Analyze([]string{sentence})[0], Remark{numbers[0], 1, 1, numbers[1:]}.reading())
			for _, finding := range checker.Findings(sentence, analysis, feedback.Options{}) {
				if finding.End > len(sentence) || finding.Message == "" {
					t.Fatalf("got %+v", finding)
				}
			}
		}
	})
}

func TestCommentTokensJoinBack(t *testing.T) {
	for _, comment := range []string{"The <verb> <<agree>> takes 'with', as in “I agree”.", "<動詞> agree の後には with が必要です。"} {
		if tokens := CommentTokens(comment); len(tokens) < 8 || strings.Join(tokens, "") != comment {
			t.Errorf("got %q", tokens)
		}
	}
}
