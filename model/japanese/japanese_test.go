package japanese

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tensaku/model/english"
)

func mixedText() *rapid.Generator[string] {
	pieces := []string{"雨", "が", "降った", "。", "「", "」", "（", "？", "!", " ", "\n", "\r\n", "go", "3.5", "．", "𠮷", "😀", english.Placeholder, "ｶﾅ", "\xff"}
	return rapid.Map(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 20), func(parts []string) string { return strings.Join(parts, "") })
}

func TestMorphemesCoverTheText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, at, placeholders := strings.ToValidUTF8(mixedText().Draw(t, "text"), ""), 0, 0
		for _, m := range Morphemes(text) {
			if m.Start != at || text[m.Start:m.End] != m.Surface {
				t.Fatalf("%+v does not follow byte %d", m, at)
			}
			if at = m.End; m.Surface == english.Placeholder && m.POS == Noun {
				placeholders++
			}
		}
		if at != len(text) || placeholders != strings.Count(text, english.Placeholder) {
			t.Fatalf("covered %d of %d bytes, with %d placeholders", at, len(text), placeholders)
		}
	})
}

func TestSentencesLoseOnlySpace(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, at := mixedText().Draw(t, "text"), 0
		for _, span := range append(Sentences(text), english.Span{Start: len(text), End: len(text)}) {
			if span.Start < at || strings.TrimSpace(text[at:span.Start]) != "" {
				t.Fatalf("%v after byte %d", span, at)
			}
			at = span.End
		}
	})
}

func TestSentences(t *testing.T) {
	for _, want := range [][]string{
		{"雨だ。", "寒い！？", "本当?"},
		{"彼は「行く。必ず。」と言った。", "次だ。"},
		{"「行く？」", "「うん。」"},
		{"３．５倍になる．", "v1.2を使う。"},
		{"（閉じない。", "括弧だ。"},
	} {
		text := strings.Join(want, "")
		var got []string
		for _, span := range Sentences(text) {
			got = append(got, text[span.Start:span.End])
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestIs(t *testing.T) {
	for text, want := range map[string]bool{
		"雨です。": true, "git commit を実行する": true, "我是学生。": false, "I like すし very much.": false, "": false,
	} {
		if Is(text) != want {
			t.Errorf("Is(%q) = %v", text, !want)
		}
	}
}

func TestConjugation(t *testing.T) {
	for _, want := range []string{
		"書く 書き 書か 書いて 書いた 書けば 書こう 書け 書ける 書かれる 書かせる",
		"買う 買い 買わ 買って 買った 買えば 買おう 買え 買える 買われる 買わせる",
		"行く 行き 行か 行って 行った 行けば 行こう 行け 行ける 行かれる 行かせる",
		"見る 見 見 見て 見た 見れば 見よう 見ろ 見られる 見られる 見させる",
		"する し し して した すれば しよう しろ できる される させる",
		"来る 来 来 来て 来た 来れば 来よう 来い 来られる 来られる 来させる",
		"なさる なさい なさら なさって なさった",
		"いい よく よく よくて よかった よければ",
		"かわいい かわいく かわいく かわいくて かわいかった",
	} {
		forms := strings.Fields(want)
		word := Morphemes("私が" + forms[0] + "。")[2].Word()
		for form, text := range forms {
			if got := word.In(Form(form)); got != text {
				t.Errorf("form %d of %s is %q, want %q", form, word.Base, got, text)
			}
		}
	}
}

func TestSubstitute(t *testing.T) {
	for text, want := range map[string]string{
		"書いた": "読んだ", "書いてる": "読んでる", "書いちゃう": "読んじゃう", "書かない": "読まない", "書きます": "読みます",
		"書こう": "読もう", "書けば": "読めば", "書かれた": "読まれた", "泳いだら": "読んだら",
	} {
		got, end := Substitute(Morphemes(text), Word{"読む", Godan})
		if got += text[end:]; got != want {
			t.Errorf("%s became %s, want %s", text, got, want)
		}
	}
}

func TestPredicatesParseBackToWhatMadeThem(t *testing.T) {
	words := []Word{{"読む", Godan}, {"食べる", Ichidan}, {"来る", Kuru}, {"高い", IAdjective}, {}}
	rapid.Check(t, func(t *rapid.T) {
		want := Predicate{
			Word: rapid.SampledFrom(words).Draw(t, "word"), Style: rapid.SampledFrom([]Style{Plain, Polite}).Draw(t, "style"),
			Negative: rapid.Bool().Draw(t, "negative"), Past: rapid.Bool().Draw(t, "past"),
			Explains: rapid.Bool().Draw(t, "explains"), Guesses: rapid.Bool().Draw(t, "guesses"),
		}
		before := "彼が"
		if want.Word.Class == Fixed {
			before = "彼は学生"
		}
		text := before + rapid.SampledFrom(want.Forms()).Draw(t, "form")
		morphemes := Morphemes(text + "。")
		got, ok := ParsePredicate(text, morphemes[:len(morphemes)-1])
		want.Start, want.End, want.Head = len(before), len(text), got.Head
		if !ok || got != want {
			t.Fatalf("%s: got %+v, want %+v", text, got, want)
		}
	})
}

func TestHomographs(t *testing.T) {
	for text, want := range map[string]string{
		"学校に行った": "行く", "実験を行った": "行う", "雨が降ります": "降る", "駅で降ります": "降りる", "家におります": "おる",
	} {
		if got := Morphemes(text)[2].Base; got != want {
			t.Errorf("the verb of %s is %s, want %s", text, got, want)
		}
	}
}
