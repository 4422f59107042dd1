package frames

import (
	"errors"
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"tensaku/model/english"
)

func TestVersionOneTable(t *testing.T) {
	table, err := Parse("# tensaku frames 1\ndecide/v\tto-do 9 go 2\t- 4\ndepend/v\ton 12 size 3 luck 2\tupon 1\n")
	if err != nil {
		t.Fatal(err)
	}
	on, upon, to := english.PrepositionOf("on"), english.PrepositionOf("upon"), english.PrepositionOf("to")
	for governor, want := range map[string][]Use{
		"depend/v": {{on, false, 12, []Object{{"size", 3}, {"luck", 2}}}, {upon, false, 1, []Object{}}},
		"decide/v": {{to, true, 9, []Object{{"go", 2}}}, {english.None, false, 4, []Object{}}},
		"depend/n": nil, "a": nil, "z": nil, "": nil,
	} {
		if got := table.Uses(governor); !reflect.DeepEqual(got, want) {
			t.Errorf("Uses(%q) = %v, want %v", governor, got, want)
		}
	}
	if _, err := Parse("# tensaku frames 2\n"); !errors.Is(err, ErrFormat) {
		t.Errorf("a later version gave %v", err)
	}
}

func TestTableKeepsEveryCount(t *testing.T) {
	frame := rapid.Custom(func(t *rapid.T) Frame {
		return Frame{
			Governor:    rapid.StringMatching(`[a-cé-]{1,2}/[vn]`).Draw(t, "governor"),
			Preposition: english.Preposition(rapid.IntRange(0, 3).Draw(t, "preposition")),
			Object:      rapid.StringMatching(`[x-z1]{1,2}`).Draw(t, "object"),
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		counter := Counter{}
		for _, f := range rapid.SliceOf(frame).Draw(t, "frames") {
			counter.Add(f)
		}
		table, err := Parse(counter.Table(Pruning{}).Encode())
		if err != nil {
			t.Fatal(err)
		}
		for f, want := range counter {
			if got := table.Count(f); got != want {
				t.Fatalf("Count(%v) = %d, want %d", f, got, want)
			}
		}
	})
}

func TestPruning(t *testing.T) {
	on, of := english.PrepositionOf("on"), english.PrepositionOf("of")
	counter := Counter{
		{"depend/v", on, false, "luck"}: 5, {"depend/v", on, false, "size"}: 4, {"depend/v", on, false, "me"}: 1,
		{"depend/v", of, false, "luck"}: 1, {"rare/a", on, false, "earth"}: 3,
	}
	got := counter.Table(Pruning{Governor: 5, Use: 2, Object: 2, Objects: 1}).Encode()
	if want := header + "depend/v\ton 10 luck 5\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
