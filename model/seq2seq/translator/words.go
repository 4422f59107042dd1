package translator

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"tensaku/model/english"
	"tensaku/model/japanese"
)

// Language indexes the network's vocabularies.
type Language int

// The languages, in the order that models store them.
const (
	English Language = iota
	Japanese
)

// Word is a word or mark of a sentence.
type Word struct {
	// Key is the spelling that vocabularies hold. Surface is the writer's, and empty for a full stop that Split added.
	Key, Surface string
	// Portable reports that the word could stand unchanged in another sentence, as a noun can and an ending cannot.
	Portable bool
	// Name reports a person's or an organisation's name in Japanese.
	Name bool
}

// Split normalises a sentence, splits it, and closes it with a full stop if it has no closing mark.
func (l Language) Split(sentence string) []Word {
	split, stop := splitEnglish, "."
	if l == Japanese {
		split, stop = splitJapanese, "。"
	}
	words := split(sentence)
	if len(words) == 0 {
		return nil
	}
	if last, _ := utf8.DecodeLastRuneInString(words[len(words)-1].Key); !strings.ContainsRune(`.?!"。？！」』、`, last) {
		words = append(words, Word{Key: stop})
	}
	return words
}

func splitEnglish(sentence string) []Word {
	var words []Word
	for _, w := range english.Words(sentence) {
		word := Word{Key: w.Lower(), Surface: sentence[w.Start:w.End], Portable: !w.IsPunctuation()}
		if w.Text == english.Placeholder { // A run of Japanese is a word of its own.
			word.Key = word.Surface
		}
		words = append(words, word)
	}
	return words
}

// Marks that NFKC leaves in ASCII, as Japanese writes them.
var japaneseMarks = map[string]string{"?": "？", "!": "！", ",": "、", ".": "。", "(": "（", ")": "）"}

func splitJapanese(sentence string) []Word {
	var words []Word
	morphemes := japanese.Morphemes(sentence)
	for i := 0; i < len(morphemes); i++ {
		m := morphemes[i]
		if last := foreignRun(morphemes, i); last >= i {
			surface := sentence[m.Start:morphemes[last].End]
			words, i = append(words, Word{Key: norm.NFKC.String(surface), Surface: surface, Portable: true}), last
			continue
		}
		key := strings.Join(strings.Fields(norm.NFKC.String(m.Surface)), "")
		if m.POS == japanese.Symbol {
			for _, mark := range key {
				words = append(words, markWord(string(mark)))
			}
		} else if key != "" {
			noun := m.POS == japanese.Noun
			words = append(words, Word{key, m.Surface, noun, noun && m.Kind == "固有名詞" && (m.Detail == "人名" || m.Detail == "組織")})
		}
	}
	return words
}

func markWord(mark string) Word {
	if wide, found := japaneseMarks[mark]; found {
		mark = wide
	}
	return Word{Key: mark, Surface: mark}
}

// foreignRun returns the last morpheme of the Latin words or digits that start at first, such as "git rebase"
// or "１，２００", and first-1 if there are none.
func foreignRun(morphemes []japanese.Morpheme, first int) int {
	last := first - 1
	for i := first; i < len(morphemes); i++ {
		text := norm.NFKC.String(morphemes[i].Surface)
		if strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf && !unicode.Is(unicode.Latin, r) }) {
			break
		}
		if strings.ContainsFunc(text, isAlphanumeric) {
			last = i
		} else if last < first {
			break
		}
	}
	return last
}

func isAlphanumeric(r rune) bool { return '0' <= r && r <= '9' || unicode.Is(unicode.Latin, r) }

// IsNumber reports whether the word is written in digits.
func (w Word) IsNumber() bool {
	return w.Key[0] >= '0' && w.Key[0] <= '9' && strings.Trim(w.Key, "0123456789,.:") == ""
}

// same reports whether two words, perhaps of different languages, are one name or number.
func (w Word) same(other Word) bool {
	if w.IsNumber() && other.IsNumber() {
		return strings.ReplaceAll(w.Key, ",", "") == strings.ReplaceAll(other.Key, ",", "")
	}
	return strings.EqualFold(w.Key, other.Key)
}
