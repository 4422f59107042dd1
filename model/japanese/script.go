package japanese

import (
	"strings"
	"unicode"
)

// IsHiragana reports whether r is a hiragana letter.
func IsHiragana(r rune) bool { return 'ぁ' <= r && r <= 'ゖ' }

// IsKatakana reports whether r is a katakana letter or the long-vowel mark, in either width.
func IsKatakana(r rune) bool {
	return 'ァ' <= r && r <= 'ヺ' || r == 'ー' || 'ｦ' <= r && r <= 'ﾟ'
}

// IsKanji reports whether r is a kanji or the mark that repeats one.
func IsKanji(r rune) bool { return r >= '⺀' && unicode.Is(unicode.Han, r) }

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// Hiragana turns the full-width katakana of a text into hiragana.
func Hiragana(text string) string {
	return strings.Map(func(r rune) rune {
		if 'ァ' <= r && r <= 'ヶ' {
			return r - 'ァ' + 'ぁ'
		}
		return r
	}, text)
}

// Is reports whether a sentence is Japanese, without loading the dictionary. It needs some kana, which
// rules out Chinese, and at least as many Japanese characters as words in other scripts, twice over,
// which rules out English that quotes a Japanese term.
func Is(sentence string) bool {
	kana, kanji, words, inWord := 0, 0, 0, false
	for _, r := range sentence {
		foreign := false
		switch {
		case IsHiragana(r), IsKatakana(r):
			kana++
		case IsKanji(r):
			kanji++
		default:
			foreign = unicode.IsLetter(r)
		}
		if foreign && !inWord {
			words++
		}
		inWord = foreign
	}
	return kana > 0 && kana+kanji >= 2*words
}
