package shipped

import (
	"strings"
	"testing"

	"tensaku/model/bundle"
	"tensaku/model/seq2seq/translator"
)

func loadedTranslator(t testing.TB) *translator.Translator {
	t.Helper()
	loaded, err := Translator()
	if err != nil {
		t.Fatal(err)
	}
	return loaded
}

func TestTranslatorIsWhole(t *testing.T) {
	for _, file := range []string{japaneseFile, phrasesFile} {
		if _, err := bundle.Verified([]byte(file)); err != nil {
			t.Fatal(err)
		}
	}
}

func TestTranslatorOnPlainSentences(t *testing.T) {
	for _, c := range []struct {
		direction    translator.Direction
		source, want string
	}{
		{translator.EnToJa, "I like dogs.", "犬"},
		{translator.EnToJa, "Zbigniew paid 4,850 yen.", "Zbigniewは4,850円"},
		{translator.JaToEn, "ねこがすきです。", "cat"},
		{translator.JaToJa, "私は昨日Kubernetesを勉強しました。", "Kubernetes"},
	} {
		got := loadedTranslator(t).Translate(translator.Request{Direction: c.direction, Source: c.source, Beam: 5})[0]
		if len(got) == 0 || !strings.Contains(got[0].Text, c.want) {
			t.Errorf("%s: got %v, want %s in the first", c.source, got, c.want)
		}
	}
}

const benchedEnglish, benchedJapanese = "I have to clean my room before she comes.", "彼女が来る前に部屋を掃除しなければならない。"

func BenchmarkTranslator(b *testing.B) {
	t := loadedTranslator(b)
	request := translator.Request{Direction: translator.EnToJa, Source: benchedEnglish, Beam: 20}
	var pairs []translator.Pair
	for _, c := range t.Translate(request)[0] {
		pairs = append(pairs,
			translator.Pair{Direction: translator.JaToEn, Source: c.Text, Target: benchedEnglish},
			translator.Pair{Direction: translator.JaToJa, Source: benchedJapanese, Target: c.Text})
	}
	for name, work := range map[string]func(){
		"beam of 20":          func() { t.Translate(request) },
		"20 scored both ways": func() { t.Score(pairs) },
		"the paper's method":  func() { t.PaperAnswers(benchedEnglish, benchedJapanese) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				work()
			}
		})
	}
}
