package phrases

import (
	"testing"

	"pgregory.net/rapid"

	"tensaku/model/bundle"
)

func stored(t rapid.TB, tally map[Key]int) Counts {
	file := bundle.New(bundle.Card{})
	Save(file, tally)
	counts, err := Load(file)
	if err != nil {
		t.Fatal(err)
	}
	return counts
}

func TestCountsAreKeptWithinAFactorOfTwo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		tally := map[Key]int{}
		for word, count := range rapid.MapOf(rapid.String(), rapid.IntRange(1, 60_000)).Draw(t, "counts") {
			tally[KeyOf(word)] = count
		}
		counts := stored(t, tally)
		for key, count := range tally {
			if got := counts.Of(key); got > float64(count) || 2*got <= float64(count) {
				t.Fatalf("%d became %v", count, got)
			}
			if tally[key^1] == 0 && counts.Of(key^1) != 0 {
				t.Fatal("a neighbour has a count")
			}
		}
	})
}

func TestRunsAndFramesAreTallied(t *testing.T) {
	tally := map[Key]int{}
	Tally(tally, "本を、ゆっくり読んだ。")
	Tally(tally, "本を注文しました。")
	counts := stored(t, tally)
	for key, want := range map[Key]float64{
		KeyOf("<", "本", "を"): 2, KeyOf("を", "ゆっくり"): 1, KeyOf("本", "が"): 0,
		Frame{"本", "を", "読む"}.Key(): 1, Frame{"", "を", "注文"}.Key(): 1, Frame{"本", "が", "読む"}.Key(): 0,
	} {
		if got := counts.Of(key); got != want {
			t.Errorf("key %x: got %v, want %v", key, got, want)
		}
	}
}
