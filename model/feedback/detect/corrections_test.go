package detect

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tensaku/model/english"
)

var even = Thresholds{0.5, 0.5, 0.5, 0.5}

// scripted is an Analysis from changes such as "of>on", "about>", "+with it", "see=ing" and "going=base".
func scripted(sentence string, changes ...string) Analysis {
	words := english.Words(sentence)
	analysis := make(Analysis, len(words))
	reading := func(text string) *Reading {
		return &analysis[slices.IndexFunc(words, func(w english.Word) bool { return w.Text == text })]
	}
	for i, change := range changes {
		p := 0.9 - 0.1*float32(i)
		if old, right, ok := strings.Cut(change, ">"); ok {
			reading(old).Swap = Choice{Preposition: english.PrepositionOf(right), Probability: p}
		} else if verb, form, ok := strings.Cut(change, "="); ok {
			reading(verb).Form, reading(verb).FormProbability = map[string]Form{"ing": ToGerund, "base": ToBase}[form], p
		} else {
			right, next, _ := strings.Cut(change[1:], " ")
			reading(next).Insert = Choice{Preposition: english.PrepositionOf(right), Probability: p}
		}
	}
	return analysis
}

func TestOneFindingWithAWholeFix(t *testing.T) {
	for _, c := range [][]string{
		{"It depends of luck.", "of", "It depends on luck.", "of>on"},
		{"IT DEPENDS OF YOU.", "OF", "IT DEPENDS ON YOU.", "OF>on"},
		{"In Monday I rest.", "In", "On Monday I rest.", "In>on"},
		{"We discussed about it.", "about", "We discussed it.", "about>"},
		{"What did you discuss about?", "about", "What did you discuss?", "about>"},
		{"In last week we met.", "In", "Last week we met.", "In>"},
		{"I agree it.", "agree", "I agree with it.", "+with it"},
		{"I AGREE IT.", "AGREE", "I AGREE WITH IT.", "+with IT"},
		{"I listen “jazz”.", "listen", "I listen to “jazz”.", `+to "`},
		{"Who did you talk?", "talk", "Who did you talk to?", "+to ?"},
		{"The morning I run.", "The", "In the morning I run.", "+in The"},
		{"She dreams to travel.", "to travel", "She dreams of traveling.", "to>of", "travel=ing"},
		{"We ban to smoke.", "to smoke", "We ban smoking.", "to>", "smoke=ing"},
		{"I want going.", "want going", "I want to go.", "+to going", "going=base"},
		{"I look forward to see you.", "see", "I look forward to seeing you.", "see=ing"},
		{"Despite of it rained, we left.", "Despite of", "Although it rained, we left.", "Despite>although", "of>"},
		{"He went in to home.", "in to", "He went home.", "in>", "to>"},
		{"In to town we went.", "In to", "Town we went.", "In>", "to>"},
		{"What did he go in to?", "in to", "What did he go?", "in>", "to>"},
		{"It is because for rain.", "for", "It is because of rain.", "for>of", "+of for"},
	} {
		sentence := c[0]
		got := even.Select(sentence, Candidates(sentence, scripted(sentence, c[3:]...)), 0)
		if len(got) != 1 || sentence[got[0].Mark.Start:got[0].Mark.End] != c[1] || got[0].Fix.Apply(sentence) != c[2] {
			t.Errorf("%q gives %+v", sentence, got)
		}
	}
}

func TestSensitivityMovesTheThreshold(t *testing.T) {
	const sentence = "It depends of luck."
	candidates := Candidates(sentence, scripted(sentence, "of>on"))
	for sensitivity, want := range map[float32]int{-1: 0, 0: 1} {
		if got := (Thresholds{Replace: 0.85}).Select(sentence, candidates, sensitivity); len(got) != want {
			t.Errorf("sensitivity %v gives %+v", sensitivity, got)
		}
	}
}

func drawAnalysis(t *rapid.T, words int) Analysis {
	probability := rapid.SampledFrom([]float32{0, 0, 0.3, 0.6, 0.9})
	choice := func(least int) Choice {
		preposition := rapid.SampledFrom([]string{"", "to", "on"}[least:]).Draw(t, "preposition")
		return Choice{english.PrepositionOf(preposition), probability.Draw(t, "change"), probability.Draw(t, "keep")}
	}
	analysis := make(Analysis, words)
	for i := range analysis {
		analysis[i] = Reading{
			Swap: choice(0), Insert: choice(1), Governor: int16(rapid.IntRange(NoWord, words-1).Draw(t, "governor")),
			Form: Form(rapid.IntRange(1, 2).Draw(t, "form")), FormProbability: probability.Draw(t, "reform"),
		}
		if rapid.Bool().Draw(t, "vector") {
			analysis[i].Comment = rapid.SliceOfN(rapid.Int8(), 1, 4).Draw(t, "comment")
		}
	}
	return analysis
}

func TestFixesNeverOverlapOrDamageSpacing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		parts := rapid.SliceOfN(rapid.SampledFrom([]string{" go", " going", " of", " in", " it", ",", " (at", " 𠮷"}), 1, 8).Draw(t, "words")
		sentence := rapid.SampledFrom([]string{"We", "In"}).Draw(t, "first") + strings.Join(parts, "") + " now."
		text, limit := sentence, len(sentence)
		for _, c := range slices.Backward(even.Select(sentence, Candidates(sentence, drawAnalysis(t, len(english.Words(sentence)))), 0)) {
			if c.Fix.End > limit || c.Mark.Start >= c.Mark.End || c.Fix.Apply(sentence) == sentence {
				t.Fatalf("%+v", c)
			}
			text, limit = c.Fix.Apply(text), c.Fix.Start
		}
		if strings.Contains(text, "  ") || strings.Contains(text, " ,") || strings.Contains(text, "( ") || text[0] == ' ' || 'a' <= text[0] && text[0] <= 'z' {
			t.Fatalf("%q became %q", sentence, text)
		}
	})
}

func TestAnalysesSurviveEncoding(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		analysis := drawAnalysis(t, rapid.IntRange(1, 5).Draw(t, "words"))
		data, _ := analysis.AppendBinary(nil)
		var back Analysis
		if err := back.UnmarshalBinary(data); err != nil || !reflect.DeepEqual(back, analysis) {
			t.Fatalf("got %+v, %v", back, err)
		}
		if back.UnmarshalBinary(data[:len(data)-1]) == nil {
			t.Fatal("cut data was accepted")
		}
	})
}
