package rewrites

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tensaku/trainer/recipe/translate"
)

func TestFrequenciesCountWhatAnotherTranslatorWrote(t *testing.T) {
	agreed := translate.Group{Japanese: []string{"学校に行く。", "学校へ行く。"}}
	differed := translate.Group{Japanese: []string{"駅に行く。", "雨だ。"}}
	lines := Frequencies([]translate.Group{agreed, agreed, agreed, differed, differed})
	if !slices.Contains(lines, "に→へ\t3\t5") {
		t.Error(lines)
	}
}

func TestAlternationsNeedTwoSentences(t *testing.T) {
	got := Alternations(&translate.Corpus{
		Train:           []translate.Group{{Japanese: []string{"医者が来た。", "医師が来ました。"}}, {Japanese: []string{"犬がいる。", "猫がいる。"}}},
		Simplifications: []translate.Simplification{{Japanese: "医師を呼ぶ。", Simple: "医者を呼ぶ。"}},
	})
	if !slices.Equal(got, []string{"医師 医者"}) {
		t.Error(got)
	}
}

func TestSynonymsKeepWholeWordsAndNameABadLine(t *testing.T) {
	path := filepath.Join(t.TempDir(), "synonyms.csv")
	text := "1,1,0,1,0,0,0,(),医者,,\n1,1,0,2,0,0,0,(),医師,,\n1,1,2,3,0,0,0,(),先生,,\n1,1,0,4,0,0,0,(),町のお医者,,\n\n"
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	if got, err := Synonyms(path); err != nil || !slices.Equal(got, []string{"医者 医師"}) {
		t.Error(got, err)
	}
	if err := os.WriteFile(path, []byte(text+"2,短い\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Synonyms(path); err == nil || !strings.Contains(err.Error(), "synonyms.csv:6") {
		t.Error(err)
	}
}
