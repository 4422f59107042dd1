package usage

import (
	"slices"
	"strings"
	"testing"
	"unicode"

	"tensaku/model/english"
)

func isJapanese(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana) })
}

func TestRecordsAreWhole(t *testing.T) {
	byID := map[string]*sense{}
	for _, s := range builtIn().all {
		if byID[s.ID] != nil {
			t.Errorf("%s is defined twice", s.ID)
		}
		byID[s.ID] = s
	}
	for _, s := range builtIn().all {
		if s.En == "" || s.Example == "" || !isJapanese(s.Gloss) || !isJapanese(s.Translation) || s.isGeneral() && !isJapanese(s.Ja) {
			t.Errorf("%s lacks a text", s.ID)
		}
		if (page{Explanation: Explanation{Kind: s.Kind}}).kind() == "" {
			t.Errorf("%s has the unknown kind %q", s.ID, s.Kind)
		}
		if parent := byID[s.Parent]; s.Parent != "" && (parent == nil || parent.Word != s.Word) {
			t.Errorf("%s has the parent %s", s.ID, s.Parent)
		}
		for _, cue := range slices.Concat(s.governors, s.objects) {
			if cue[0] == '@' && !slices.Contains([]string{"@year", "@number", "@clock", "@gerund", "@name"}, cue) {
				t.Errorf("%s names the unknown class %s", s.ID, cue)
			}
		}
	}
}

func TestEveryPrepositionHasASense(t *testing.T) {
	for p := english.None + 1; int(p) < english.PrepositionCount; p++ {
		if len(builtIn().entries[p].candidates(Preposition)) == 0 {
			t.Errorf("%q has no sense", p)
		}
	}
	if none := builtIn().entries[english.None]; len(none.general)+len(none.patterns) > 0 {
		t.Error("a record is about a word that is no preposition")
	}
}

func TestExamplesMarkTheirWord(t *testing.T) {
	for _, example := range Examples() {
		word, _, _ := strings.Cut(example.Group, " ")
		if words := english.Words(example.Sentence); example.Word >= len(words) || words[example.Word].Lower() != word {
			t.Errorf("%s: %q does not mark %q", example.Sense, example.Sentence, word)
		}
	}
}

func TestVersionOneVectors(t *testing.T) {
	vectors, err := ParseVectors(`{"format":1,"model":"m","records":"0","senses":{"on.day":[127,-1]}}`)
	if err != nil || !slices.Equal(vectors.Senses["on.day"], []int8{127, -1}) {
		t.Fatalf("got %v, %v", vectors, err)
	}
	if fresh := NewVectors("m", nil); !vectors.Stale("m") || fresh.Stale("m") || !fresh.Stale("n") {
		t.Error("vectors are stale exactly when the model or the records differ")
	}
	if _, err := ParseVectors(`{"format":2}`); err == nil {
		t.Error("a later format was read")
	}
}
