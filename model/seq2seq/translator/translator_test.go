package translator

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tensaku/model/seq2seq"
)

func testCodec() Codec {
	return NewCodec(
		strings.Fields(`i met . , " berry bake well known - 3 4`),
		strings.Fields("私 は に を 会っ た 。 、 ？ 本 3 4 冊 買っ 田中 読ん だ し"),
	)
}

// scripted answers each job with whatever write makes of its source.
type scripted struct{ write func(job seq2seq.Job) []int32 }

func (s scripted) Search(jobs []seq2seq.Job) [][]seq2seq.Hypothesis {
	results := make([][]seq2seq.Hypothesis, len(jobs))
	for i, job := range jobs {
		results[i] = []seq2seq.Hypothesis{{Tokens: s.write(job)}}
	}
	return results
}

func (scripted) Score(pairs []seq2seq.Pair) []Likelihood { return make([]Likelihood, len(pairs)) }

func saying(text string) *Translator {
	codec := testCodec()
	return &Translator{Codec: codec, Network: scripted{func(job seq2seq.Job) (tokens []int32) {
		for _, token := range strings.Split(text, "|") {
			tokens = append(tokens, codec.Vocabularies[job.Language].ID(token))
		}
		return tokens
	}}}
}

func texts(candidates []Candidate) (texts []string) {
	for _, c := range candidates {
		texts = append(texts, c.Text)
	}
	return texts
}

func TestAnEnglishEchoHasTheJapaneseSlots(t *testing.T) {
	copier := &Translator{Codec: testCodec(), Network: scripted{func(job seq2seq.Job) []int32 {
		return slices.DeleteFunc(job.Echoes[0].Tokens, func(token int32) bool { return token < seq2seq.Reserved || token >= seq2seq.Reserved+Slots })
	}}}
	got := texts(copier.Translate(Request{Direction: JaToJa, Source: "QuxはZedに会った。", English: "Zed met Qux.", Beam: 1})[0])
	if len(got) != 1 || !strings.HasPrefix(got[0], "Zed") || !strings.HasSuffix(got[0], "Qux") {
		t.Errorf("the English slots read %q", got)
	}
}

func TestNamesNumbersAndUnknownWordsSurviveACopy(t *testing.T) {
	copier := &Translator{Codec: testCodec(), Network: scripted{func(job seq2seq.Job) []int32 { return job.Source.Tokens }}}
	for _, sentence := range []string{
		"私は田中に会った。", "私は本を１，２００冊買った。", "本を３冊買った", "git rebase -iをした。", "\uFFFCは\uFFFCを読んだ？", "私は顕微鏡を買った。",
	} {
		if got := texts(copier.Translate(Request{Direction: JaToJa, Source: sentence, Beam: 1})[0]); !slices.Equal(got, []string{sentence}) {
			t.Errorf("%s became %q", sentence, got)
		}
	}
}

func TestTranslate(t *testing.T) {
	for _, c := range []struct {
		direction            Direction
		source, tokens, want string
	}{
		{EnToJa, "I met Zoltán.", "<slot 0>|に|会っ|た|。", "Zoltánに会った。"},
		{EnToJa, "I met Zoltán.", "田中|に|会っ|た|。", ""},
		{EnToJa, "I met.", "<slot 0>|に|会っ|た|。", ""},
		{JaToJa, "本を3冊買った。", "本|を|4|冊|買っ|た|。", ""},
		{JaToEn, "私は。", `i|bake|-e+ed|"|well|-|known|"|berry|-y+ies|.`, `I baked "well-known" berries.`},
		{EnToJa, " ", "本", ""},
		{EnToJa, strings.Repeat("met ", MaxTokens+1), "本", ""},
	} {
		got := texts(saying(c.tokens).Translate(Request{Direction: c.direction, Source: c.source, Beam: 1})[0])
		if strings.Join(got, "") != c.want {
			t.Errorf("%q as %s: got %q, want %q", c.source, c.tokens, got, c.want)
		}
	}
}

func TestLoneRareWordsShareASlot(t *testing.T) {
	pair := testCodec().EncodePair(EnToJa, English.Split("I met Zoltán."), Japanese.Split("ゾルターンに会った。"), 2)
	if slot := seq2seq.Reserved + 2; pair.Source.Tokens[2] != slot || pair.Target.Tokens[0] != slot {
		t.Errorf("got %v", pair)
	}
}

func TestScoreRefusesEmptySides(t *testing.T) {
	got := saying("").Score([]Pair{{EnToJa, "", "本。"}, {EnToJa, "I met.", "会った。"}, {JaToJa, "本。", ""}})
	if !math.IsInf(float64(got[0].LogProb), -1) || got[1].LogProb != 0 || !math.IsInf(float64(got[2].LogProb), -1) {
		t.Errorf("got %v", got)
	}
}

func TestPaperFiltersAndOrders(t *testing.T) {
	codec := testCodec()
	outputs := []string{"私は本を買った。", "本を買った。", "本を私は買った。", "本。", "3冊に会っ、に会っ"}
	calls := 0
	tr := &Translator{Codec: codec, Network: scripted{func(seq2seq.Job) []int32 {
		calls++
		return codec.encode(Japanese, Japanese.Split(outputs[calls%len(outputs)]), nil, 0).Tokens
	}}}
	got := texts(tr.PaperAnswers("I met.", outputs[0]))
	if want := []string{outputs[2], outputs[1], outputs[0]}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if want := 31*31 + 20*20 + 1; calls != want {
		t.Errorf("decoded %d times, want %d", calls, want)
	}
}

func TestAnyTextIsSafe(t *testing.T) {
	copier := &Translator{Codec: testCodec(), Network: scripted{func(job seq2seq.Job) []int32 {
		return slices.DeleteFunc(slices.Clone(job.Source.Tokens), func(token int32) bool { return token == seq2seq.Unknown })
	}}}
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.OneOf(rapid.String(), rapid.StringMatching(`[本をたａ1 .,\-'\x{FFFC}\x{3099}]*`)).Draw(t, "text")
		for _, language := range []Language{English, Japanese} {
			if slices.Contains(Keys(language.Split(text)), "") {
				t.Fatal("an empty word")
			}
		}
		copier.Translate(Request{Direction: JaToJa, Source: text, Beam: 1})
		copier.Score([]Pair{{EnToJa, text, text}, {JaToEn, text, text}})
	})
}
