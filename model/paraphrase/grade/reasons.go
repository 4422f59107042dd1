package grade

import (
	"fmt"
	"slices"
	"strings"

	"tensaku/model/japanese"
	"tensaku/model/locale"
	"tensaku/model/paraphrase"
)

// maxReasons keeps a wholly different answer from being explained word by word.
const maxReasons = 3

func because(kind paraphrase.Kind, english, japanese string, args ...any) Reason {
	return Reason{kind, locale.Text{En: fmt.Sprintf(english, args...), Ja: fmt.Sprintf(japanese, args...)}}
}

// reasons explains a verdict on an answer.
func (e Evidence) reasons(verdict Verdict, answer string) (reasons []Reason) {
	differences := slices.Clone(e.Differences)
	switch {
	case verdict == Right && len(differences) == 0:
		return []Reason{because(Reworded, "it says the same in another spelling, style or wording", "表記や文体、言い回しが違うだけで、意味は同じです")}
	case verdict == Right:
		return []Reason{because(Reworded, "it is worded differently, and fits the English", "言い方は違いますが、英文の意味に合っています")}
	case len(differences) == 0:
		return []Reason{because(Doubt, "no difference in meaning was found, but the wording is unusual", "意味の違いは見つかりませんが、あまり見ない言い方です")}
	case e.has(paraphrase.IllFormed):
		// The dictionary reads other words into a broken form, so the differences beside it are often not there.
		differences = slices.DeleteFunc(differences, func(d paraphrase.Difference) bool { return d.Kind != paraphrase.IllFormed })
	case e.inKana && (e.has(paraphrase.OtherWord) || e.has(paraphrase.AddedWord)) && !isOpposite(differences[0]):
		// It also cuts unfamiliar kana into words that the learner never wrote.
		if ours, theirs := differingSounds(e.Nearest, answer); ours != "" && theirs != "" {
			return []Reason{because(paraphrase.OtherWord, "the wording differs: 「%[2]s」 in place of 「%[1]s」", "言い方が違います（「%s」が「%s」になっています）", ours, theirs)}
		}
	}
	told := map[[2]string]bool{} // one pair of words gets its weightiest reason alone
	for _, d := range differences {
		if words := [2]string{d.Reference, d.Candidate}; !told[words] && len(told) < maxReasons {
			told[words], reasons = true, append(reasons, Reason{d.Kind, d.Message})
		}
	}
	return reasons
}

// differingSounds returns what is left of a reference and an answer without the words that sound alike at their start and end.
func differingSounds(reference, answer string) (ours, theirs string) {
	words, sounds := japanese.Morphemes(Normal(reference)), japanese.Reading(Normal(answer))
	for len(words) > 0 && strings.HasPrefix(sounds, words[0].Reading) {
		words, sounds = words[1:], sounds[len(words[0].Reading):]
	}
	for len(words) > 0 && strings.HasSuffix(sounds, words[len(words)-1].Reading) {
		words, sounds = words[:len(words)-1], strings.TrimSuffix(sounds, words[len(words)-1].Reading)
	}
	for _, word := range words {
		ours += word.Surface
	}
	return ours, sounds
}
