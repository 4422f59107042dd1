package grade

import (
	"slices"
	"strings"

	"tensaku/model/japanese"
)

// uses reports whether an answer holds a word or a pattern (〜たことがある), in any spelling and with its last word in any form.
func uses(answer, word string) bool {
	answer = Normal(answer)
	morphemes := japanese.Morphemes(answer)
	for part := range strings.FieldsFuncSeq(Normal(strings.ReplaceAll(word, "…", "〜")), func(r rune) bool { return r == '〜' || r == '~' }) {
		if !slices.ContainsFunc(wordings(part), func(wording string) bool { return holds(answer, morphemes, wording) }) {
			return false
		}
	}
	return true
}

// wordings returns a required word with the other shapes that it takes in a sentence, besides its conjugations.
func wordings(word string) []string {
	all := []string{word}
	// Textbooks list 食べます and きれいな, and the ending is no part of the requirement.
	if m := japanese.Morphemes(word); len(m) > 1 {
		last, before := m[len(m)-1], m[len(m)-2]
		switch root := word[:before.Start]; {
		case last.Surface == "ます" && before.POS == japanese.Verb:
			all = append(all, root+before.Base)
		case last.POS == japanese.Auxiliary && slices.Contains([]string{"な", "だ", "です"}, last.Surface) && before.POS != japanese.Verb && before.Kind != "非自立":
			all = append(all, root+before.Surface)
		case last.Surface == "ない" && before.Word().IsVerb():
			all = append(all, root+before.Word().In(japanese.Stem)+"ません")
		case last.Surface == "ん" && len(m) > 2 && m[len(m)-3].Word().IsVerb():
			all = append(all, word[:m[len(m)-3].Start]+m[len(m)-3].Word().Negative().Base)
		}
	}
	for _, change := range wordingChanges {
		for _, wording := range all {
			if changed := strings.Trim(strings.Replace("^"+wording+"$", change[0], change[1], 1), "^$"); changed != wording {
				all = append(all, changed)
			}
		}
	}
	return all
}

// wordingChanges are made in turn, with ^ and $ for a word's ends: 読んだことはない uses 〜たことがある.
var wordingChanges = [...][2]string{
	{"^た", "だ"}, {"^て", "で"}, {"がある$", "がない"}, {"ことが", "ことは"}, {"ことが", "ことも"}, {"する$", "をする"}, {"する$", "できる"},
}

func holds(answer string, morphemes []japanese.Morpheme, word string) bool {
	if strings.Contains(answer, word) {
		return true
	}
	wanted := japanese.Reading(word)
	for first := range morphemes {
		var surface, reading string
		for _, m := range morphemes[first:] {
			if surface+m.Base == word || reading+m.Reading == wanted || reading+japanese.Reading(m.Base) == wanted {
				return true
			}
			if surface, reading = surface+m.Surface, reading+m.Reading; len(reading) > len(wanted) {
				break
			}
		}
	}
	// The dictionary splits and guesses at kana (よんだ may be 呼んだ), and lists 読める apart, so the word's forms are also looked for as text.
	spelled := japanese.Morphemes(word)
	class := spelled[len(spelled)-1].Word().Class
	forms := []string{wanted}
	for _, w := range []japanese.Word{{Base: wanted, Class: class}, {Base: word, Class: class}} {
		if class != japanese.Fixed {
			forms = append(forms, w.In(japanese.Te), w.In(japanese.Past), w.In(japanese.Stem)+"ま", w.In(japanese.NegativeStem)+"な", strings.TrimSuffix(w.In(japanese.Potential), "る"))
		}
	}
	return slices.ContainsFunc(forms, func(form string) bool { return form != "" && strings.Contains(japanese.Hiragana(answer), form) })
}
