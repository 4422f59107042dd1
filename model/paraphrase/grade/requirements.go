package grade

import (
	"slices"
	"strings"

	"tensaku/model/japanese"
	"tensaku/model/locale"
	"tensaku/model/paraphrase"
)

// Allows reports whether an answer has the register and the words that the exercise requires.
func (e Exercise) Allows(answer string) bool { return len(e.unmet(answer)) == 0 }

// enforce fails an answer that misses a requirement, however right its meaning.
func (e Exercise) enforce(answer string, result Result) Result {
	unmet := e.unmet(answer)
	if unmet == nil {
		return result
	}
	if result.Verdict != Right {
		unmet = append(unmet, result.Reasons...)
	}
	return Result{Verdict: Wrong, Score: scoreOf(Wrong, result.Score*0.9), Nearest: result.Nearest, Reasons: unmet}
}

func (e Exercise) unmet(answer string) (reasons []Reason) {
	if e.Register != "" && !hasRegister(answer, e.Register) {
		name := RegisterName(e.Register)
		reasons = append(reasons, Reason{Register, locale.Text{En: "the exercise requires the " + name.En + " register", Ja: name.Ja + "で書く問題です"}})
	}
	for _, word := range e.Words {
		if !uses(answer, word) {
			reasons = append(reasons, because(Required, "the required word 「%s」 is missing", "指定の語「%s」がありません", word))
		}
	}
	return reasons
}

// RegisterName returns what teachers call a register.
func RegisterName(register paraphrase.Register) locale.Text {
	return locale.Text{En: string(register), Ja: map[paraphrase.Register]string{
		paraphrase.Casual: "くだけた言い方", paraphrase.Plain: "普通体", paraphrase.Written: "である体",
		paraphrase.Polite: "丁寧体", paraphrase.Honorific: "尊敬語", paraphrase.Humble: "謙譲語",
	}[register]}
}

// hasRegister allows for registers that overlap: a verb ends alike in plain, casual and written speech,
// and an honorific or humble sentence has a polite or a plain ending besides.
func hasRegister(answer string, required paraphrase.Register) bool {
	register := paraphrase.RegisterOf(answer)
	deferent := register == paraphrase.Honorific || register == paraphrase.Humble
	polite := register == paraphrase.Polite || deferent && slices.ContainsFunc(japanese.Morphemes(answer), func(m japanese.Morpheme) bool {
		return m.Base == "ます" || m.Base == "です" || m.Reading == "ください"
	})
	switch required {
	case paraphrase.Polite:
		return polite
	case paraphrase.Plain:
		return !polite
	case paraphrase.Casual:
		return !polite && register != paraphrase.Written
	case paraphrase.Written:
		normal := Normal(answer)
		return !polite && register != paraphrase.Casual && !endsInCopula(normal)
	}
	return register == required
}

// endsInCopula finds the だ that である should replace, and not the だ of 読んだ.
func endsInCopula(answer string) bool {
	morphemes := japanese.Morphemes(answer)
	return slices.ContainsFunc(morphemes[max(0, len(morphemes)-2):], func(m japanese.Morpheme) bool {
		return m.Class == "特殊・ダ" && strings.HasPrefix(m.Surface, "だ")
	})
}

// uses reports whether an answer holds a word or a pattern (〜たことがある), in any spelling and with its last word in any form.
func uses(answer, word string) bool {
	word = strings.Trim(Normal(word), "〜~…")
	if before, after, gapped := strings.Cut(strings.ReplaceAll(word, "〜", "~"), "~"); gapped {
		return uses(answer, before) && uses(answer, after)
	}
	answer = Normal(answer)
	if strings.Contains(answer, word) {
		return true
	}
	wanted := japanese.Reading(word)
	morphemes := japanese.Morphemes(answer)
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
	// The dictionary splits and guesses at kana (よんだ may be 呼んだ), so the word's forms are also looked for as they sound.
	spelled := japanese.Morphemes(word)
	if len(spelled) == 0 {
		return true
	}
	inKana := japanese.Word{Base: wanted, Class: spelled[len(spelled)-1].Word().Class}
	forms := []string{wanted}
	if inKana.Class != japanese.Fixed {
		forms = append(forms, inKana.In(japanese.Te), inKana.In(japanese.Past), inKana.In(japanese.Stem)+"ま", inKana.In(japanese.NegativeStem)+"な")
	}
	return slices.ContainsFunc(forms, func(form string) bool { return form != "" && strings.Contains(japanese.Hiragana(answer), form) })
}
