package shallow

import (
	"slices"
	"strings"
	"testing"

	"tensaku/model/english"
	"tensaku/model/frames"
	"tensaku/trainer/corpus"
)

// treebank reads sentences written as word/TAG.
func treebank(lines ...string) (tagged []corpus.Sentence, texts []string) {
	for _, line := range lines {
		var sentence corpus.Sentence
		for field := range strings.FieldsSeq(line) {
			word, name, _ := strings.Cut(field, "/")
			tag, _ := english.TagOf(name)
			sentence = append(sentence, corpus.Token{Word: english.Word{Text: word, Spaced: true}, Syntax: &corpus.Syntax{Tag: tag}})
		}
		tagged, texts = append(tagged, sentence), append(texts, sentence.String())
	}
	return slices.Repeat(tagged, 10), texts
}

func TestCount(t *testing.T) {
	tagged, texts := treebank(
		"It/PRON depends/VERB heavily/ADV on/ADP the/DET train/NOUN times/NOUN",
		"We/PRON want/VERB to/PART sleep/VERB",
		"Cats/NOUN sleep/VERB",
		"They/PRON accused/VERB him/PRON of/ADP theft/NOUN",
		"They/PRON accused/VERB me/PRON of/ADP lies/NOUN",
		"The/DET effect/NOUN on/ADP sleep/NOUN is/AUX small/ADJ",
		// Only the sentences above tell where these two belong.
		"They/PRON accused/VERB the/DET cook/NOUN of/ADP theft/NOUN",
		"We/PRON studied/VERB the/DET effect/NOUN on/ADP sleep/NOUN",
	)
	counts := NewTagger(tagged).Count(texts)
	on, of, to := english.PrepositionOf("on"), english.PrepositionOf("of"), english.PrepositionOf("to")
	for frame, want := range map[frames.Frame]int{
		{Governor: "depend/v", Preposition: on, Object: "times"}:                 1,
		{Governor: "want/v", Preposition: to, Infinitive: true, Object: "sleep"}: 1,
		{Governor: "accuse/v", Preposition: of, Object: "theft"}:                 2,
		{Governor: "effect/n", Preposition: on, Object: "sleep"}:                 2,
		{Governor: "study/v", Object: "effect"}:                                  1,
		{Governor: "study/v", Preposition: on, Object: "sleep"}:                  0,
	} {
		if counts[frame] != want {
			t.Errorf("%v was counted %d times, want %d", frame, counts[frame], want)
		}
	}
}
