package english

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Sentences splits English, Japanese or mixed text. A line break always ends a sentence, so unwrap
// paragraphs first. A sentence needs no capital and no final stop, and has no space at either end.
func Sentences(text string) []Span {
	return AppendSentences(make([]Span, 0, len(text)/96+1), text)
}

// AppendSentences is Sentences for a caller that reuses its slice.
func AppendSentences(spans []Span, text string) []Span {
	start := 0
	for at := 0; at < len(text); {
		c := text[at]
		// 0xE3 and 0xEF lead the Japanese and full-width stops.
		if c > '?' && c != 0xE3 && c != 0xEF || c == ' ' {
			at++
			continue
		}
		if c == '\n' || c == '\r' {
			spans = appendTrimmed(spans, text, start, at)
			at++
			start = at
			continue
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		if !isStop(r) {
			at += size
			continue
		}
		stops := skip(text, at, isStop)
		end := skip(text, stops, isCloser)
		if endsSentence(text[start:at], text[at:stops], end > stops, text[end:]) {
			spans = appendTrimmed(spans, text, start, end)
			start = end
		}
		at = end
	}
	return appendTrimmed(spans, text, start, len(text))
}

func appendTrimmed(spans []Span, text string, start, end int) []Span {
	start = skip(text[:end], start, isSpace)
	end = start + len(strings.TrimRightFunc(text[start:end], isSpace))
	if start == end {
		return spans
	}
	return append(spans, Span{start, end})
}

func skip(text string, at int, holds func(rune) bool) int {
	return len(text) - len(strings.TrimLeftFunc(text[at:], holds))
}

func isSpace(r rune) bool { return classOf(r) == space }

func isStop(r rune) bool {
	switch r {
	case '.', '!', '?', '。', '．', '！', '？', '｡':
		return true
	}
	return false
}

func isCloser(r rune) bool { return strings.ContainsRune(`"')]”’」』）】»`, r) }

func isJapanese(r rune) bool { return r > unicode.MaxLatin1 && r != '\uFFFC' && classOf(r) == opaque }

// endsSentence judges a run of stops from the text on either side. closed tells that quotes or brackets follow it.
func endsSentence(before, stops string, closed bool, after string) bool {
	rest := strings.TrimLeftFunc(after, isSpace)
	if rest == "" {
		return true
	}
	spaced := len(rest) < len(after)
	next, _ := utf8.DecodeRuneInString(rest)
	last, _ := utf8.DecodeLastRuneInString(before)
	switch {
	case strings.ContainsRune(",;:，、", next):
		return false
	case closed && (unicode.IsLower(next) || strings.ContainsRune("とっのをがはに", next)):
		return false // "Why?" she asked. 「行こう。」と言った。
	case isJapanese(last), stops == "。":
		return true
	case stops == "．" && unicode.IsDigit(last) && unicode.IsDigit(next):
		return false
	case stops == "." || stops == "．":
		if isAbbreviation(before, rest) {
			return false
		}
	case strings.HasPrefix(stops, ".."):
		return unicode.IsUpper(next) && !strings.HasPrefix(rest, "I ")
	}
	if spaced || stops[0] >= utf8.RuneSelf || isJapanese(next) || next == '（' || next == '「' {
		return true
	}
	// Learners drop the space: "I like it.It is good."
	return (unicode.IsLower(last) || closed) && startsCapitalised(rest)
}

func startsCapitalised(text string) bool {
	if len(text) < 2 || text[0] < 'A' || text[0] > 'Z' {
		return false
	}
	return 'a' <= text[1] && text[1] <= 'z' || (text[0] == 'I' || text[0] == 'A') && (text[1] == ' ' || text[1] == '\'')
}

// isAbbreviation reports whether the stop between two texts only shortens the word before it.
func isAbbreviation(before, after string) bool {
	const longest = 8
	start := len(before)
	for start > 0 && len(before)-start <= longest && (isASCIILetter(before[start-1]) || before[start-1] == '.') {
		start--
	}
	word := before[start:]
	if word == "" || len(word) > longest {
		return false
	}
	if previous, _ := utf8.DecodeLastRuneInString(before[:start]); previous == '\'' || previous == '’' || unicode.IsLetter(previous) {
		return false // "I don't." and "cafés."
	}
	next, _ := utf8.DecodeRuneInString(after)
	var buffer [longest]byte
	lower := lowerASCII(buffer[:0], word)
	switch string(lower) {
	case "mr", "mrs", "dr", "prof", "mt", "e.g", "i.e", "eg", "ie", "cf", "vs", "viz", "approx", "messrs", "w.r.t", "a.k.a":
		return true
	case "ms", "st", "gen", "gov", "sen", "rep", "rev", "capt", "col", "lt", "sgt":
		return word[0] < 'a' && !opensSentence(after)
	case "no", "nos", "fig", "figs", "eq", "eqs", "eqn", "sec", "sect", "ch", "chap", "vol", "p", "pp", "tab", "ref", "refs",
		"thm", "def", "alg", "app", "art", "ex", "ca", "jan", "feb", "mar", "apr", "jun", "jul", "aug", "sep", "sept", "oct", "nov", "dec":
		return unicode.IsDigit(next) || next == '\uFFFC' || next == '(' || len(word) > 2 && word[0] < 'a' && !opensSentence(after)
	case "al", "etc", "inc", "ltd", "co", "corp", "jr", "sr", "dept", "univ", "ave", "resp", "esp", "incl", "ph.d", "a.m", "p.m":
		return !unicode.IsUpper(next)
	case "i":
		return false
	}
	initials := len(word) == 1 && word[0] < 'a' || len(word) > 2 && word[len(word)-2] == '.'
	dotted := len(after) > 1 && after[1] == '.' // the first stop of "e.g." or "p.m."
	return initials && !opensSentence(after) || len(word) == 1 && dotted
}

// opensSentence reports whether text starts with a word that is capitalised only at the start of a sentence.
func opensSentence(text string) bool {
	end := 0
	for end < len(text) && isASCIILetter(text[end]) {
		end++
	}
	switch text[:end] {
	case "A", "I":
		return !strings.HasPrefix(text[end:], ".")
	case "The", "This", "That", "These", "Those", "There", "It", "He", "She", "We", "They", "You", "My", "Our", "His", "Her",
		"In", "On", "At", "For", "As", "If", "When", "But", "And", "So", "Then", "However", "What", "An", "After", "Also":
		return true
	}
	return false
}

func isASCIILetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func lowerASCII(buffer []byte, word string) []byte {
	for i := range len(word) {
		c := word[i]
		if 'A' <= c && c <= 'Z' {
			c |= 0x20
		}
		buffer = append(buffer, c)
	}
	return buffer
}
