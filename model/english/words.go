// Package english splits English text into sentences and words, and knows word forms.
package english

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// Placeholder stands in prose for code, maths, a URL or a reference. It counts as a noun.
const Placeholder = "\uFFFC"

// Span is a range of bytes.
type Span struct{ Start, End int }

// Word is a word or a punctuation mark of a sentence.
type Word struct {
	Span
	// Text has plain quotes and half-width letters. A run of Japanese is a Placeholder.
	Text string
	// Spaced reports whether a space comes before the word in ordinary typography.
	Spaced bool
}

// Lower returns the word in lower case.
func (w Word) Lower() string { return strings.ToLower(w.Text) }

// IsPunctuation reports whether the word is a mark, not a word, number or Placeholder.
func (w Word) IsPunctuation() bool {
	first, _ := utf8.DecodeRuneInString(w.Text)
	return classOf(first) == mark
}

type class int

const (
	space class = iota
	letter
	opaque
	mark
)

func classOf(r rune) class {
	switch {
	case 'a' <= r && r <= 'z', 'A' <= r && r <= 'Z', '0' <= r && r <= '9':
		return letter
	case unicode.IsSpace(r), r == '\uFEFF', r == '\u200B':
		return space
	case r < utf8.RuneSelf:
		return mark
	case r == '\uFFFC', r == 'ー', unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana):
		return opaque
	case unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mn), r == '\u00AD':
		return letter
	}
	return mark
}

// plain maps the typographic and full-width variants of a character to its ASCII form.
func plain(r rune) rune {
	if r < utf8.RuneSelf {
		return r
	}
	switch r {
	case '‘', '’', '´':
		return '\''
	case '“', '”', '「', '」':
		return '"'
	case '、':
		return ','
	case '。':
		return '.'
	case '‐', '‑':
		return '-'
	}
	if folded := width.LookupRune(r).Folded(); folded != 0 {
		return folded
	}
	return r
}

// Words splits a sentence. Contractions, hyphenated words, numbers and identifiers stay whole.
func Words(sentence string) []Word {
	words := make([]Word, 0, len(sentence)/4)
	spaced := false
	for at := 0; at < len(sentence); {
		r, size := utf8.DecodeRuneInString(sentence[at:])
		kind := classOf(plain(r))
		if kind == space {
			at, spaced = at+size, len(words) > 0
			continue
		}
		end := at + size
		if kind != mark {
			end = wordEnd(sentence, at, kind)
		}
		text := Placeholder
		if kind != opaque {
			text = strings.Map(plain, sentence[at:end])
		}
		words = append(words, Word{Span{at, end}, text, spaced})
		// A full-width comma or stop carries its own space.
		at, spaced = end, strings.ContainsRune("，．、。！？：；", r)
	}
	return words
}

func wordEnd(sentence string, start int, kind class) int {
	previous := rune(0)
	for at, r := range sentence[start:] {
		at += start
		if classOf(plain(r)) != kind {
			_, size := utf8.DecodeRuneInString(sentence[at:])
			next, _ := utf8.DecodeRuneInString(sentence[at+size:])
			if kind != letter || !joins(previous, plain(r), plain(next)) {
				return at
			}
		}
		previous = plain(r)
	}
	return len(sentence)
}

// joins reports whether a mark lies inside a word, as in "don't", "built-in" and "3.14".
func joins(previous, r, next rune) bool {
	if classOf(next) != letter {
		return false
	}
	return strings.ContainsRune("'-_", r) || strings.ContainsRune(".,:", r) && unicode.IsDigit(previous) && unicode.IsDigit(next)
}
