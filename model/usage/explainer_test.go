package usage

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tensaku/model/english"
	"tensaku/model/feedback"
	"tensaku/model/feedback/detect"
	"tensaku/model/frames"
	"tensaku/model/locale"
)

// reading is a sentence with the analysis that a perfect model would give of one of its words.
type reading struct {
	sentence string
	analysis detect.Analysis
	at       int
}

// read takes words written as word/TAG. "*" marks the word to explain, "<" its governor and ">" its object.
func read(tagged string, kind detect.Kind) reading {
	var r reading
	var words []string
	governor, object := detect.NoWord, detect.NoWord
	for i, field := range strings.Fields(tagged) {
		switch field[0] {
		case '*':
			r.at = i
		case '<':
			governor = i
		case '>':
			object = i
		}
		word, name, _ := strings.Cut(strings.TrimLeft(field, "*<>"), "/")
		tag, known := english.TagOf(name)
		if !known {
			tag = english.OtherTag
		}
		words, r.analysis = append(words, word), append(r.analysis, detect.Reading{Tag: tag, Swap: detect.Choice{Keep: 1}})
	}
	r.sentence = strings.Join(words, " ")
	site := &r.analysis[r.at]
	site.Kind, site.Governor, site.Object = kind, int16(governor), int16(object)
	site.GovernorProbability = 1
	return r
}

func (r reading) span() english.Span { return english.Words(r.sentence)[r.at].Span }

func (r reading) fixedTo(text string) []feedback.Finding {
	return []feedback.Finding{{Span: r.span(), Fixes: []detect.Edit{{Span: r.span(), Text: text}}}}
}

func (r reading) explain(t *testing.T, options Options) Explanation {
	t.Helper()
	x, ok := testExplainer().Explain(r.sentence, r.analysis, r.span().Start, options)
	if !ok {
		t.Fatalf("%q has no explanation", r.sentence)
	}
	return x
}

func testExplainer() *Explainer {
	table, _ := frames.Parse("# tensaku frames 1\ndepend/v\ton 90\tupon 9\tfor 1\ndiscuss/v\t- 160\tin 25 detail 9 class 4\twith 15\n")
	return New(table, func() map[string][]int8 { return map[string][]int8{"with.tool": {127, 0}, "with.company": {0, 127}} })
}

func TestSenses(t *testing.T) {
	for _, c := range []struct {
		tagged string
		kind   detect.Kind
		want   string
	}{
		{"We <waited/VERB *for the >bus/NOUN", detect.Preposition, "wait-for"},
		{"We <waited/VERB *for two >hours/NOUN", detect.Preposition, "for.duration"},
		{"They <insisted/VERB *on >rules/NOUN", detect.Preposition, "insist-on"},
		{"They <called/VERB *on >Monday/PROPN", detect.Preposition, "on.day"},
		{"She <handed/VERB it *in to me", detect.Particle, "hand-in.phrasal"},
		{"I <want/VERB *to >go/VERB", detect.Infinitive, "to.complement"},
		{"I <go/VERB *to >school/NOUN", detect.Preposition, "to.destination"},
		{"I used/VERB *to >swim/VERB", detect.Infinitive, "used-to"},
		{"I am/AUX used/ADJ *to >noise/NOUN", detect.Preposition, "be-used-to"},
		{"not *at >all", detect.Preposition, "at-all"},
		{"open *at all >times/NOUN", detect.Preposition, "at.time"},
		{"IN SPITE *OF >RAIN", detect.Preposition, "in-spite-of"},
		{"I *like/VERB it", detect.Other, "like.verb"},
		{"wait *until/SCONJ I come", detect.Other, "until.clause"},
	} {
		if x := read(c.tagged, c.kind).explain(t, Options{}); x.Sense == nil || x.Sense.ID != c.want {
			t.Errorf("%s: got %+v, want %s", c.tagged, x.Sense, c.want)
		}
	}
}

func TestVectorChoosesOrLeavesOpen(t *testing.T) {
	r := read("He <opened/VERB it *with a >spoon/NOUN", detect.Preposition)
	r.analysis[r.at].Sense = []int8{120, 41}
	if x := r.explain(t, Options{}); x.Sense == nil || x.Sense.ID != "with.tool" {
		t.Errorf("got %+v", x)
	}
	r.analysis[r.at].Sense = []int8{90, 89}
	if x := r.explain(t, Options{}); x.Sense != nil || len(x.Possible) != 2 {
		t.Errorf("a near tie gave %+v", x)
	}
}

func TestUnrecordedUseClaimsNothing(t *testing.T) {
	if x := read("<come/VERB *from >home", detect.Particle).explain(t, Options{}); x.Kind != "" || x.Sense != nil || len(x.Possible) != 1 {
		t.Errorf("got %+v", x)
	}
}

func TestRightWord(t *testing.T) {
	x := read("It <depends/VERB *on >luck/NOUN", detect.Preposition).explain(t, Options{Language: locale.English})
	want := `depend on · preposition · belongs to “depends”
to be decided by, or to need · ～次第だ、～に頼る
Example: The price depends on the size.
Well done: “on” is right here. Writing “of” is a common mistake.
After “depend” in native text:
- on 90% (yours): to be decided by, or to need
- upon 9%: a formal word for "on"`
	if x.Text() != want {
		t.Errorf("got\n%s", x.Text())
	}
}

func TestMarkedWord(t *testing.T) {
	r := read("It <depends/VERB *of >luck/NOUN", detect.Preposition)
	r.analysis[r.at].Swap = detect.Choice{Preposition: english.PrepositionOf("on"), Probability: 0.9}
	x := r.explain(t, Options{Findings: r.fixedTo("on")})
	if x.Sense != nil || x.Instead == nil || x.Instead.ID != "depend-on" || x.Doubt+x.Praise != "" || !strings.Contains(x.Text(), "of, under 1% (yours)") {
		t.Errorf("got\n%s", x.Text())
	}
	for _, findings := range [][]feedback.Finding{r.fixedTo("on"), nil} {
		text := r.explain(t, Options{Findings: findings, HideFixes: true}).Text()
		if slices.ContainsFunc(english.Words(text), func(w english.Word) bool { return w.Text == "on" }) {
			t.Errorf("the fix is given away:\n%s", text)
		}
	}
	if x := r.explain(t, Options{}); !strings.Contains(x.Doubt, "“on”") || x.Praise != "" {
		t.Errorf("unmarked, it gave\n%s", x.Text())
	}
}

func TestARareButRightWordGetsNoShares(t *testing.T) {
	if x := read("We <depend/VERB *for >money", detect.Preposition).explain(t, Options{}); x.Governor != "depend" || x.Shares != nil {
		t.Errorf("got\n%s", x.Text())
	}
}

func TestNeedlessWord(t *testing.T) {
	r := read("We <discussed/VERB *about >it", detect.Preposition)
	x := r.explain(t, Options{Findings: r.fixedTo(""), Language: locale.Japanese})
	if x.Direct != 160 || x.Sense != nil || x.Elsewhere == nil || !strings.Contains(x.Text(), "160 例、この前置詞つきが ほぼ 0 例") || strings.Count(x.Text(), "\n") > 2 {
		t.Errorf("got\n%s", x.Text())
	}
}

func TestNoPraiseWhenUnsure(t *testing.T) {
	r := read("It <depends/VERB *on >luck/NOUN", detect.Preposition)
	r.analysis[r.at].Swap.Keep = 0.8
	if x := r.explain(t, Options{}); x.Praise != "" {
		t.Error(x.Praise)
	}
}

func TestWritersWordsStayText(t *testing.T) {
	x := read("the <my_long_name/NOUN *of >it", detect.Preposition).explain(t, Options{})
	if !strings.Contains(x.Markdown(), `my\_long\_name`) || !strings.Contains(x.Text(), "my_long_name") {
		t.Errorf("got\n%s", x.Markdown())
	}
}

func TestAnyAnalysisIsExplained(t *testing.T) {
	word := rapid.SampledFrom(strings.Fields("in front of at all to for depend look up as well , 猫 1990 LIKE"))
	rapid.Check(t, func(t *rapid.T) {
		sentence := strings.Join(rapid.SliceOf(word).Draw(t, "words"), " ")
		words, prepositions := english.Words(sentence), 0
		index := rapid.Int16Range(detect.NoWord, int16(len(words)))
		analysis := make(detect.Analysis, len(words))
		for i, w := range words {
			analysis[i] = detect.Reading{
				Tag: english.Tag(rapid.IntRange(0, english.TagCount-1).Draw(t, "tag")), Kind: detect.Kind(rapid.IntRange(0, 3).Draw(t, "kind")),
				Governor: index.Draw(t, "governor"), Object: index.Draw(t, "object"), Swap: detect.Choice{Keep: 1},
			}
			if english.PrepositionOf(w.Text) != english.None {
				prepositions++
			}
		}
		all := testExplainer().ExplainAll(sentence, analysis, Options{})
		if len(all) != prepositions {
			t.Fatalf("%d explanations of %d prepositions", len(all), prepositions)
		}
		for _, x := range all {
			if sentence[x.Start:x.End] != x.Word || strings.Contains(x.Markdown(), "%!") || strings.Contains(x.Text(), english.Placeholder) {
				t.Fatalf("got %+v", x)
			}
		}
		if got := testExplainer().ExplainAll(sentence, nil, Options{}); got != nil {
			t.Fatalf("an unread sentence gave %v", got)
		}
	})
}
