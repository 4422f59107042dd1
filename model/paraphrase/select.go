package paraphrase

import (
	"math"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"tensaku/model/japanese"
)

// Penalties, in the log-odds of candidate.appeal, for repeating what the chosen alternatives already show.
const (
	sameWordingPenalty = 0.35 // for each chosen one that differs only in its ending or spelling
	sameEditPenalty    = 0.25 // for each chosen one that makes the same edit
	sameStemPenalty    = 0.5  // for each that differs only in a final particle
	proseRepeatFactor  = 8    // in long prose, an edit that has been shown is not worth showing again
	mostEndings        = 5    // of one wording
)

// caution puts a sure candidate before a doubtful one that is a little more appealing.
const caution = 6

// deferentPlace is where a deferent form is shown at the latest. The model rarely saw one, and a learner most needs to.
const deferentPlace = 2

// selectVaried picks the most appealing candidates one by one, holding back those that repeat the ones before.
func selectVaried(original *sentence, candidates []*candidate, limit int) []*candidate {
	var chosen []*candidate
	seen := map[string]bool{}
	wordingCounts, stemCounts, editCounts := map[string]int{}, map[string]int{}, map[string]int{}
	repeat, deferent := sameEditPenalty, false
	if original != nil {
		seen[bare(original.text)], stemCounts[stem(original.text)] = true, 1
		if !original.everyday() {
			repeat *= proseRepeatFactor
		}
	}
	wordings := map[*candidate]string{}
	for _, c := range candidates {
		wordings[c] = c.wording()
	}
	for len(chosen) < limit {
		candidates = slices.DeleteFunc(candidates, func(c *candidate) bool { return seen[bare(c.text)] || wordingCounts[wordings[c]] >= mostEndings })
		var best *candidate
		bestValue := 0.0
		for _, c := range candidates {
			value := c.appeal + caution*math.Log(c.trust) - sameWordingPenalty*float64(wordingCounts[wordings[c]]) - sameStemPenalty*float64(stemCounts[stem(c.text)])
			if !deferent && len(chosen) == deferentPlace && c.edits != nil && c.deference() != "" {
				value += 1000
			}
			for _, e := range c.edits {
				value -= repeat * float64(editCounts[e.rule])
			}
			if best == nil || value > bestValue {
				best, bestValue = c, value
			}
		}
		if best == nil {
			break
		}
		chosen, seen[bare(best.text)] = append(chosen, best), true
		deferent = deferent || best.deference() != ""
		wordingCounts[wordings[best]]++
		stemCounts[stem(best.text)]++
		for _, e := range best.edits {
			editCounts[e.rule]++
		}
	}
	return chosen
}

// wording returns how the sentence sounds up to its last content word, so that neither ending nor spelling tells two apart.
func (s *sentence) wording() string {
	last := s.body - 1
	for last > 0 && !s.at(last).IsContent() {
		last--
	}
	var wording strings.Builder
	for _, m := range s.morphemes[:max(last, 0)] {
		if m.POS != japanese.Symbol {
			wording.WriteString(m.Reading)
		}
	}
	return wording.String() + baseReading(s.at(last))
}

// bare returns a text's letters and digits.
func bare(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, norm.NFKC.String(text))
}

func stem(text string) string { return strings.TrimRight(bare(text), "よねわさぞぜ") }
