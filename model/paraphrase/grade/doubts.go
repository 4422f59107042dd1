package grade

import (
	"slices"
	"strings"
	"unicode/utf8"

	"tensaku/model/japanese"
	"tensaku/model/paraphrase"
)

// firmWeight is that of a difference that nearly always changes the meaning.
const firmWeight = 0.85

// doubt says why an answer may be right although its differences look damning. The weights take them one at a time, and cannot know.
func (e Exercise) doubt(evidence Evidence) (Reason, bool) {
	differences := evidence.Differences
	reversals := 0
	for _, reversed := range []bool{slices.ContainsFunc(differences, isOpposite), evidence.has(paraphrase.Polarity), evidence.has(paraphrase.Roles)} {
		if reversed {
			reversals++
		}
	}
	switch {
	case len(differences) == 0 || evidence.has(paraphrase.IllFormed):
	case reversals >= 2 && (evidence.isNear() || len(differences) == reversals+1): // 狭い for 広くない, AがBに貸す for BがAに借りる
		return because(Doubt, "two of its differences may cancel out", "2 つの違いが打ち消し合って、同じ意味になっているかもしれません"), true
	case evidence.has(paraphrase.Mood) && slices.ContainsFunc(differences, isNegativeQuestion):
		return because(Doubt, "a negative question may be an invitation or a request", "否定の疑問は、誘いや依頼かもしれません"), true
	case !slices.ContainsFunc(differences, func(d paraphrase.Difference) bool { return !e.mayRespellName(d) }):
		return because(Doubt, "it may only spell a name another way", "名前の書き方が違うだけかもしれません"), true
	}
	return Reason{}, false
}

func isNegativeQuestion(d paraphrase.Difference) bool {
	return d.Kind == paraphrase.Polarity && (strings.HasSuffix(d.Candidate, "ませんか") || strings.HasSuffix(d.Candidate, "ないか"))
}

// mayRespellName finds a name that is kept as the English spells it, or is put into katakana with the same first sound.
func (e Exercise) mayRespellName(d paraphrase.Difference) bool {
	if d.Kind != paraphrase.Name || d.Reference == "" || d.Candidate == "" {
		return false
	}
	ours, _ := utf8.DecodeRuneInString(d.Reference)
	theirs, _ := utf8.DecodeRuneInString(d.Candidate)
	inEnglish := func(name string) bool { return strings.Contains(strings.ToLower(e.English), strings.ToLower(name)) }
	return inEnglish(d.Candidate) || inEnglish(d.Reference) && HasJapanese(d.Candidate) || japanese.IsKatakana(ours) && ours == theirs
}

// soundsRejected returns an answer that the teacher marked wrong and that reads as this one does, or "".
func (e Exercise) soundsRejected(answer string) string {
	if len(e.Rejected) == 0 {
		return ""
	}
	reading := japanese.Reading(Normal(answer))
	for _, rejected := range e.Rejected {
		if japanese.Reading(Normal(rejected)) == reading {
			return rejected
		}
	}
	return ""
}
