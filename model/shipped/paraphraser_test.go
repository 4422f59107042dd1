package shipped

import (
	"context"
	"strings"
	"testing"

	"tensaku/model/paraphrase"
)

func TestParaphraserConfirmsOnlyATranslation(t *testing.T) {
	engine, err := Paraphraser()
	if err != nil {
		t.Fatal(err)
	}
	const japanese = "私は毎朝コーヒーを飲みます。"
	if !engine.Translates("I drink coffee every morning.", japanese) || engine.Translates("The station is far from here.", japanese) {
		t.Error("only the first is its translation")
	}
}

func BenchmarkAlternatives(b *testing.B) {
	engine, err := Paraphraser()
	if err != nil {
		b.Fatal(err)
	}
	const english, japanese = "I read a very interesting book yesterday.", "私は昨日とても面白い本を読みました。"
	for name, request := range map[string]paraphrase.Request{
		"rephrase": {Japanese: japanese},
		"exercise": {English: english, Japanese: japanese},
		"answers":  {English: english},
		"longest":  {Japanese: strings.Repeat("設定を変更するとすぐに反映されますが、", 25) + "注意しなければなりません。"},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if result, err := engine.Alternatives(context.Background(), request); err != nil || result.Alternatives == nil {
					b.Fatal(result, err)
				}
			}
		})
	}
}
