package paraphrase

import (
	"slices"
	"strings"

	"tensaku/model/japanese"
)

// misinflections finds words of the reference that the sentence inflects in a way that they cannot be (食べります, 寝って).
// The dictionary alone would read such a slip as other words; knowing which word was meant shows it.
func (s *sentence) misinflections(reference *sentence) []Difference {
	var slips []Difference
	for _, meant := range reference.morphemes {
		word := meant.Word()
		if !meant.IsContent() || word.Class == japanese.Fixed || word.Class == japanese.Suru {
			continue
		}
		root := word.Base[:len(word.Base)-len("る")]
		at := slices.IndexFunc(s.morphemes, func(m japanese.Morpheme) bool { return strings.HasPrefix(s.text[m.Start:], root) })
		if at < 0 || !strings.ContainsFunc(root, japanese.IsKanji) {
			continue
		}
		m := s.at(at)
		tail := s.text[m.Start+len(root):]
		tail = tail[:len(tail)-len(strings.TrimLeftFunc(tail, japanese.IsHiragana))]
		next := s.at(at + 1)
		noun := m.POS == japanese.Noun && !next.TakesTe() && (next.POS == japanese.Particle || oneOf(next.Base, "だ です する できる"))
		another := m.Base != word.Base && (len(m.Surface) > len(root) || noun) || m.Surface == "向い"
		// Alone, 高いじゃない may exclaim, but not where 高くない was meant.
		denied := word.Class == japanese.IAdjective && meant.Surface == root+"く" && oneOf(tail, "いじゃない いではない") && !s.asks()
		if tail != "" && !another && (denied || !inflects(word, root+tail)) && !strings.Contains(reference.text, root+tail) {
			slips = append(slips, illFormed(root+tail, ""))
		}
	}
	return slips
}

// mislinkedAdjectives finds the reference's な adjectives without their な or だ (静かの町, 静かから), which elsewhere could be nouns.
func (s *sentence) mislinkedAdjectives(reference *sentence) []Difference {
	var slips []Difference
	for i, meant := range reference.morphemes {
		link, next := reference.at(i+1), reference.at(i+2)
		var wrong []string
		switch {
		case !oneOf(meant.Surface, naAdjectives):
		case link.Surface == "だ" && next.Surface == "から":
			wrong = []string{"", "な"}
		case link.Surface == "な" && next.POS == japanese.Noun && next.IsContent():
			wrong = []string{"の", "だ", "い"}
			if strings.ContainsFunc(meant.Surface, japanese.IsHiragana) { // 有名人 is a word
				wrong = append(wrong, "")
			}
		}
		right := meant.Surface + link.Surface + next.Surface
		for _, other := range wrong {
			if written := meant.Surface + other + next.Surface; strings.Contains(s.text, written) && !strings.Contains(reference.text, written) {
				slips = append(slips, illFormed(written, right))
			}
		}
	}
	return slips
}

// inflects reports whether a text starts with a form of the word, followed by something that can follow that form.
func inflects(word japanese.Word, text string) bool {
	followed := func(form, list string) bool {
		rest, ok := strings.CutPrefix(text, form)
		return ok && slices.ContainsFunc(strings.Fields(list), func(next string) bool { return strings.HasPrefix(rest, next) })
	}
	if strings.HasPrefix(text, word.Base) {
		return !followed(word.Base, "て ます ません まし すぎ った かった くな くて ない なかっ") || followed(word.Base, "ったら ったって ていう")
	}
	if !word.IsVerb() {
		return followed(strings.TrimSuffix(word.Base, "い"), "く かっ かろ かり から けれ けりゃ きゃ さ そう すぎ み め げ が き し な っ")
	}
	te, unvoiced := strings.CutSuffix(word.In(japanese.Te), "て")
	if unvoiced && followed(te, "て た ちゃ ちま と") || !unvoiced && followed(strings.TrimSuffix(te, "で"), "で だ じゃ じま ど") {
		return true
	}
	if word.Class == japanese.Ichidan || word.Class == japanese.Kuru {
		return !followed(word.In(japanese.Stem), "りま りて りた って った らな んで んだ いて いた でき")
	}
	stem := word.In(japanese.Stem)
	if strings.HasPrefix(text, stem) {
		return !followed(stem, "て り った って ない なかっ なけれ") && text != stem+"た"
	}
	return followed(word.In(japanese.NegativeStem), "な ず ぬ ん ね ざ れ せ さ し す へん") || strings.HasPrefix(text, word.In(japanese.Imperative)) ||
		followed(strings.TrimSuffix(word.In(japanese.Volitional), "う"), "う っ ー") || followed(word.Base[:len(word.Base)-len("る")], "んな んの んね んだ んじゃ") || strings.ContainsAny(text, "ゃぁぇ") ||
		text == strings.TrimSuffix(word.In(japanese.Volitional), "う")
}
