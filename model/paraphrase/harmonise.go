package paraphrase

import (
	"strings"

	"tensaku/model/japanese"
)

// respell returns the sentence with the kanji that the other uses for words that this one writes in kana.
// The dictionary splits kana wrongly (そう/じし/ます), so the two could not be compared otherwise.
func (s *sentence) respell(other *sentence) *sentence {
	text, from := s.text, 0
	for i, m := range other.morphemes {
		stem := strings.TrimRightFunc(m.Surface, japanese.IsHiragana)
		reading := strings.TrimSuffix(m.Reading, m.Surface[len(stem):])
		if stem == "" || reading == stem || strings.Contains(text, stem) && strings.Count(text, stem) >= strings.Count(other.text, stem) {
			continue
		}
		// A short reading occurs by chance, so what follows it must agree too.
		following := ""
		if rest := other.text[m.Start+len(stem):]; length(reading) < 3 {
			following = string([]rune(rest + "\x00")[:1])
			if next := other.at(i + 1); stem == m.Surface && strings.ContainsFunc(following, japanese.IsKanji) {
				following = next.Reading
			}
		}
		for _, start := range [...]int{from, 0} {
			at := strings.Index(text[start:], reading+following)
			if at < 0 && length(reading) == 2 && !strings.ContainsFunc(following, japanese.IsHiragana) {
				at = strings.LastIndex(text[start:], reading)
			}
			if at >= 0 {
				at += start
				text, from = text[:at]+stem+text[at+len(reading):], at+len(stem)
				break
			}
		}
	}
	if text == s.text {
		return s
	}
	return analyse(text, s.setting)
}

// borrow returns the sentence with the other's wording wherever the lexicon holds the two to be the same
// (腹を立てる, 怒る), which comparing word by word would miss.
func (s *sentence) borrow(other *sentence) *sentence {
	used := map[*group]expression{}
	for _, o := range other.expressions() {
		used[o.group] = o.member
	}
	own := map[string]bool{}
	for _, o := range s.expressions() {
		own[o.member.text] = true
	}
	var edits []edit
	for _, o := range s.expressions() {
		if theirs, shared := used[o.group]; shared && !own[theirs.text] {
			if e, ok := s.replace(o, theirs.text); ok && (edits == nil || edits[len(edits)-1].end <= e.start) {
				edits = append(edits, e)
			}
		}
	}
	if edits == nil {
		return s
	}
	return analyse(applyAll(s.text, edits), s.setting)
}
