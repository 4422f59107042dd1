package english

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestWords(t *testing.T) {
	for sentence, want := range map[string]string{
		"I don’t like built-in “tools”.":     `I| don't| like| built-in| "|tools|"|.`,
		"At 10:30,3.5 kg--or so":             "At| 10:30,3.5| kg|-|-|or| so",
		"\uFEFFＩ\u00a0depend\u3000ｏｆ it，too": "I| depend| of| it|,| too",
		"We ate ラーメン屋 and \uFFFC's":          "We| ate| \uFFFC| and| \uFFFC|'|s",
	} {
		var got []string
		for _, word := range Words(sentence) {
			got = append(got, map[bool]string{true: " "}[word.Spaced]+word.Text)
		}
		if strings.Join(got, "|") != want {
			t.Errorf("%q gives %q", sentence, got)
		}
	}
}

func TestWordsCoverAllButSpaces(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		sentence := rapid.StringMatching(`[a-c1 '’.,，\-日\x{FFFC}😀]*`).Draw(t, "text") + string(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes"))
		end := 0
		for _, word := range append(Words(sentence), Word{Span: Span{len(sentence), len(sentence) + 1}, Text: "end"}) {
			if word.Start < end || word.End <= word.Start || word.Text == "" ||
				strings.ContainsFunc(sentence[end:word.Start], func(r rune) bool { return classOf(plain(r)) != space }) {
				t.Fatalf("%+v after byte %d", word, end)
			}
			end = word.End
		}
	})
}

func TestForms(t *testing.T) {
	for _, line := range []string{
		"depend Depends depending", "stop stopped stopping", "hope hoped hoping", "study studies studying", "lie lies lying",
		"see saw seeing", "go went going", "be been being", "make making making", "begin began beginning", "visit visited visiting",
		"discuss discusses discussing", "agree agreed agreeing", "travel travelled traveling", "need needed needing", "use used using",
		"quit quits quitting", "put putting putting", "fill filled filling", "bring brought bringing", "play played playing",
	} {
		f := strings.Fields(line)
		if Lemma(f[1]) != f[0] || Lemma(f[0]) != f[0] || Gerund(f[0]) != f[2] || Gerund(f[1]) != f[2] {
			t.Errorf("%s: lemma %q, gerunds %q and %q", line, Lemma(f[1]), Gerund(f[0]), Gerund(f[1]))
		}
	}
	for _, word := range []string{"this", "thing", "news", "morning", "always", "blorfed"} {
		if Lemma(word) != word {
			t.Errorf("%q became %q", word, Lemma(word))
		}
	}
}

func TestEveryPrepositionIsFoundByName(t *testing.T) {
	for p := range Preposition(PrepositionCount) {
		if got := PrepositionOf(strings.ToUpper(p.String())); got != p {
			t.Errorf("%q gives %q", p, got)
		}
	}
}
