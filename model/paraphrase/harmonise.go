package paraphrase

import (
	"slices"
	"strings"
	"unicode/utf8"

	"tensaku/model/japanese"
)

// respell returns the sentence with the kanji that the other uses for words that this one writes in kana.
// The dictionary splits kana wrongly (そう/じし/ます), so the two could not be compared otherwise.
func (s *sentence) respell(other *sentence) *sentence {
	text, from := s.text, 0
	for i := range other.morphemes {
		written, spellings := other.kanaSpellings(i)
		if written == "" || strings.Count(text, written) >= strings.Count(other.text, written) {
			continue
		}
	search:
		for _, start := range [...]int{from, 0} {
			for _, spelling := range spellings {
				if at := strings.Index(text[start:], spelling.kana+spelling.following); at >= 0 && !insideVerb(text, start+at) {
					at += start
					text, from = text[:at]+written+text[at+len(spelling.kana):], at+len(written)
					break search
				}
			}
		}
	}
	if text == s.text {
		return s
	}
	return analyse(text, s.setting)
}

// insideVerb reports whether an offset falls within a verb that is plain to see: the き of 行きます is not 来.
func insideVerb(text string, offset int) bool {
	before, _ := utf8.DecodeLastRuneInString(text[:offset])
	// The first test spares most calls the analysis.
	return (japanese.IsKanji(before) || strings.HasPrefix(text[offset:], "き") || strings.HasPrefix(text[offset:], "く")) &&
		slices.ContainsFunc(japanese.Morphemes(text), func(m japanese.Morpheme) bool {
			return m.Start < offset && offset < m.End && (isSurely(japanese.Verb, m) || m.Base == "いく")
		})
}

// kanaSpelling is how some kanji are read. A short reading occurs by chance, so what follows it must agree too.
type kanaSpelling struct{ kana, following string }

// kanaSpellings returns a morpheme up to its last kanji, or a number with its counter, and the ways to write that in kana.
func (s *sentence) kanaSpellings(i int) (written string, spellings []kanaSpelling) {
	m, next := s.at(i), s.at(i+1)
	if m.Kind == "数" && next.Detail == "助数詞" {
		for _, kana := range countedReadings(numberValue(m.Surface), next.Reading) {
			spellings = append(spellings, kanaSpelling{kana: kana})
		}
		return m.Surface + next.Surface, spellings
	}
	written = strings.TrimRightFunc(m.Surface, japanese.IsHiragana)
	ending := m.Surface[len(written):]
	kana := strings.TrimSuffix(m.Reading, ending)
	if kana == written {
		return "", nil
	}
	if length(kana) > 2 {
		return written, []kanaSpelling{{kana: kana}}
	}
	following := []rune(ending + next.Reading + "。")
	spellings = []kanaSpelling{{kana, string(following[0])}}
	switch word := m.Word(); {
	case word.Class == japanese.Kuru:
		spellings = []kanaSpelling{{"き", "ま"}, {"き", "た"}, {"き", "て"}, {"く", "る"}, {"こ", "な"}, {"こ", "られ"}, {"こ", "よう"}}
	case word.Class != japanese.Fixed:
		for form := japanese.Dictionary; form <= japanese.Volitional; form++ {
			if rest, ok := strings.CutPrefix(word.In(form), written); ok && rest != "" {
				spellings = append(spellings, kanaSpelling{kana, rest})
			}
		}
		spellings = append(spellings, kanaSpelling{kana, strings.TrimPrefix(word.In(japanese.Stem), written) + "ま"})
	case length(kana) == 2:
		spellings = append(spellings, kanaSpelling{kana: kana})
	}
	return written, spellings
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
