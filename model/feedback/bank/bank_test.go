package bank

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"tensaku/model/english"
	"tensaku/model/feedback/detect"
	"tensaku/model/locale"
)

func TestCommentsAreDistinctAndBilingual(t *testing.T) {
	if n := len(Builtin().Comments); n < 400 {
		t.Errorf("the bank has %d comments", n)
	}
	seen := map[string]string{}
	for _, c := range Builtin().Comments {
		for _, text := range []string{c.Text.En, c.Text.Ja} {
			if other, ok := seen[text]; ok {
				t.Errorf("%s repeats %s", c.ID, other)
			}
			seen[text] = c.ID
		}
		if !strings.Contains(c.Text.Ja, "。") || len(c.Examples) < 2 {
			t.Errorf("%s needs Japanese text and two examples", c.ID)
		}
	}
}

func TestExamplesMakeTheirPatternsChange(t *testing.T) {
	for _, c := range Builtin().Comments {
		for _, example := range c.Examples {
			change, ok := ChangeBetween(example.Wrong(), example.Right(), 0)
			if !ok || !c.Pattern.admits(change) {
				t.Errorf("%s: %q gives %+v", c.ID, example.Wrong(), change)
			}
		}
	}
}

func TestEverySlotIsFilled(t *testing.T) {
	for _, c := range Builtin().Comments {
		for _, language := range []locale.Language{locale.English, locale.Japanese} {
			for _, name := range slot().FindAllStringSubmatch(c.Text.In(language), -1) {
				if !slices.Contains([]string{"head", "word", "noun", "wrong"}, strings.ToLower(name[1])) {
					t.Errorf("%s has the unknown slot %s", c.ID, name[0])
				}
			}
			if lesson := c.Lesson(language); strings.ContainsAny(lesson, "{}") || strings.Contains(lesson, "“”") {
				t.Errorf("%s: %s", c.ID, lesson)
			}
		}
		rule, _ := withRemarks(c.Text.En+c.Text.Ja, english.None)
		if c.Pattern.admits(Change{Right: c.Pattern.Right, Form: c.Pattern.Form}) && c.Pattern.Right != english.None && strings.Contains(strings.ToLower(rule), "{wrong}") {
			t.Errorf("%s cites the wrong word, which may be missing", c.ID)
		}
	}
}

func TestBadRecordsAreNamed(t *testing.T) {
	for record, want := range map[string]string{
		`pattern = "depend of"`:                        "no [wrong > right]",
		`pattern = "depend [off! ov > on]"`:            `"ov" is no preposition`,
		`pattern = "[on > in] @moons"`:                 "unknown class",
		"pattern = \"[on > in]\"\nexamples = [\"Hi\"]": "no [wrong>right]",
	} {
		_, err := read(fstest.MapFS{"words.toml": {}, "comments/a.toml": {Data: []byte("[x]\n" + record)}})
		if err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "comments/a.toml: x: ") {
			t.Errorf("%s: got %v", record, err)
		}
	}
}

func TestChangeBetweenFindsAnyPrepositionEdit(t *testing.T) {
	preposition := rapid.Custom(func(t *rapid.T) english.Preposition {
		return english.Preposition(rapid.IntRange(0, english.PrepositionCount-1).Draw(t, "number"))
	})
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(rapid.SampledFrom([]string{"cat", "the", "sat", ",", "we"}), 1, 12).Draw(t, "words")
		want := Change{Word: rapid.IntRange(0, len(words)-1).Draw(t, "at"), Wrong: preposition.Draw(t, "wrong"), Right: preposition.Draw(t, "right")}
		with := func(p english.Preposition) string {
			return strings.Join(slices.Insert(slices.Clone(words), want.Word, p.String()), " ")
		}
		got, ok := ChangeBetween(with(want.Wrong), with(want.Right), 0)
		if ok != (want.Wrong != want.Right) || ok && got != want {
			t.Fatalf("got %+v, %v", got, ok)
		}
	})
}

func TestChangeBetweenPassesOverOtherErrors(t *testing.T) {
	got, _ := ChangeBetween("He depend of she to sing.", "He depends on her singing.", 2)
	if want := (Change{2, english.PrepositionOf("of"), english.PrepositionOf("on"), detect.SameForm}); got != want {
		t.Errorf("got %+v", got)
	}
}

func BenchmarkRead(b *testing.B) {
	for b.Loop() {
		if _, err := read(files); err != nil {
			b.Fatal(err)
		}
	}
}
