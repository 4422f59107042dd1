package corpus

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tensaku/model/english"
	"tensaku/model/feedback/detect"
)

func write(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func labels(s Sentence) string {
	var all []string
	for _, token := range s {
		if token.Missing != english.None {
			all = append(all, "+"+token.Missing.String())
		}
		if token.Right != token.Written() {
			all = append(all, token.Text+">"+token.Right.String())
		}
		if token.Form != detect.SameForm {
			all = append(all, token.Text+"="+token.Form.Of(token.Text))
		}
		if token.Unsure {
			all = append(all, token.Text+"?")
		}
	}
	return strings.Join(all, " ")
}

func expect(t *testing.T, path string, want ...string) {
	t.Helper()
	learners, err := ReadLearner(path)
	if err != nil || len(learners) != len(want) {
		t.Fatalf("got %+v, %v", learners, err)
	}
	for i, l := range learners {
		if got := l.Corrected() + " | " + labels(l.Labelled()); got != want[i] {
			t.Errorf("got %q, want %q", got, want[i])
		}
	}
}

func TestM2(t *testing.T) {
	const m2 = `S I do n't agree it , it depends of " luck " .
A 4 4|||M:PREP|||with|||REQUIRED|||-NONE-|||0
A 8 9|||R:PREP|||on|||REQUIRED|||-NONE-|||0
A 0 1|||R:PRON|||We|||REQUIRED|||-NONE-|||1

S She dreams to travel and enjoys to swim .
A 2 4|||R:OTHER|||of traveling|||REQUIRED|||-NONE-|||0
A 6 8|||R:VERB:FORM|||swimming|||REQUIRED|||-NONE-|||0


S He go at the end of day .
A 1 2|||R:VERB|||going|||REQUIRED|||-NONE-|||0
A 2 6|||R:OTHER|||for a|||REQUIRED|||-NONE-|||0

S It is to small .
A 2 3|||R:SPELL|||too|||REQUIRED|||-NONE-|||0

S Fine .
A -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0
`
	for _, content := range []string{m2, "\uFEFF" + strings.ReplaceAll(m2, "\n", "\r\n")} {
		expect(t, write(t, "essays.M2", content),
			`I don't agree with it, it depends on "luck". | +with of>on`,
			"She dreams of traveling and enjoys swimming. | to>of travel=traveling to> swim=swimming",
			"He going for a day. | at? the? end? of?",
			"It is too small. | ", "Fine. | ")
	}
}

func TestEssaysCountCharacters(t *testing.T) {
	expect(t, write(t, "essays.jsonl", `{"text": "Café is good in me. I wait you at there.", "edits": [[0, [[13, 15, "for", "RT"], [27, 27, "for", "MT"], [31, 33, ""], [34, 39, null]]]]}`),
		"Café is good for me. | in>for", "I wait for you there. | +for at> there?")
}

func TestTreebank(t *testing.T) {
	var conllu strings.Builder
	for _, row := range []string{
		"1-2 We'd _ _ _", "1 We PRON 3 nsubj", "2 'd AUX 3 aux", "3 hand VERB 0 root", "4 it PRON 3 obj", "5 in ADP 3 compound:prt",
		"6 to ADP 8 case", "7 the DET 8 det", "8 teacher NOUN 3 obl",
	} {
		f := strings.Fields(row)
		conllu.WriteString(strings.Join([]string{f[0], f[1], "_", f[2], "_", "_", f[3], f[4], "_", "_"}, "\t") + "\n")
	}
	sentences, err := ReadTreebank(write(t, "trees.conllu", conllu.String()))
	if err != nil || len(sentences) != 1 || sentences[0].String() != "We'd hand it in to the teacher" {
		t.Fatalf("got %v, %v", sentences, err)
	}
	for word, want := range map[int]Syntax{
		3: {english.Adposition, detect.Particle, 4, 2, 0}, 4: {english.Adposition, detect.Preposition, 5, 2, 7}, 5: {english.Determiner, detect.Other, 6, 2, 7},
	} {
		if got := *sentences[0][word].Syntax; got != want {
			t.Errorf("word %d has %+v, want %+v", word, got, want)
		}
	}
}

func TestMalformedLinesAreNamed(t *testing.T) {
	for name, content := range map[string]string{
		"range.m2":     "S One two .\nA 2 9|||R|||x|||REQUIRED|||-NONE-|||0\n",
		"fields.m2":    "S One two .\nA 1\n",
		"stray.m2":     "S One two .\nhello\n",
		"syntax.jsonl": "\n{\"text\": \n",
		"range.jsonl":  "\n" + `{"text": "Hi.", "edits": [[0, [[2, 9, "x"]]]]}`,
		"short.conllu": "# text\n1\tHi\n",
	} {
		path := write(t, name, content)
		_, err := ReadLearner(path)
		if strings.HasSuffix(name, ".conllu") {
			_, err = ReadTreebank(path)
		}
		if err == nil || !strings.HasPrefix(err.Error(), path+":2: ") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
