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

// enforce fails an answer that misses a requirement, however right its meaning. Where the teacher's own answers
// seem to miss it too, the fault may lie in the requirement or in recognising it, and the answer is unsure.
func (e Exercise) enforce(answer string, result Result) Result {
	unmet := e.unmet(answer)
	if unmet == nil {
		return result
	}
	verdict := Wrong
	if doubt, doubted := e.doubtUnmet(answer, unmet); doubted && result.Verdict != Wrong {
		verdict, unmet = Unsure, append(unmet, doubt)
	}
	if result.Verdict != Right {
		unmet = append(unmet, result.Reasons...)
	}
	return Result{Verdict: verdict, Score: scoreOf(verdict, result.Score*0.9), Nearest: result.Nearest, Reasons: unmet}
}

// doubtUnmet finds the cases in which none of the unmet requirements is sure.
func (e Exercise) doubtUnmet(answer string, unmet []Reason) (Reason, bool) {
	if e.Accepts(answer) {
		return because(Doubt, "but it is an accepted answer", "ただし、正答と同じです"), true
	}
	onlyRegister := len(unmet) == 1 && unmet[0].Kind == Register
	if onlyRegister && e.Register == paraphrase.Honorific && slices.ContainsFunc(japanese.Morphemes(answer), isReru) {
		return because(Doubt, "but its れる or られる may be honorific", "ただし、「れる・られる」が尊敬語かもしれません"), true
	}
	// Whether a sentence ends politely is never in doubt.
	if unmet[0].Kind == Register && e.Register != paraphrase.Honorific && e.Register != paraphrase.Humble {
		return Reason{}, false
	}
	for _, accepted := range e.Accepted {
		missed := e.unmet(accepted)
		if slices.ContainsFunc(unmet, func(r Reason) bool { return !slices.Contains(missed, r) }) {
			return Reason{}, false
		}
	}
	return because(Doubt, "but no accepted answer was found to meet that either", "ただし、正答もこの指定を満たしていないようです"), len(e.Accepted) > 0
}

func isReru(m japanese.Morpheme) bool { return m.Base == "れる" || m.Base == "られる" }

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
