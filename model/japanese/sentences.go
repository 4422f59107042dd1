package japanese

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"tensaku/model/english"
)

const (
	openers = "「『（(【［“"
	closers = "」』）)】］”"
)

// Sentences returns the byte range of each sentence, without the space around it. A line break always
// ends one, so join wrapped lines first. A stop inside brackets or quotation marks does not.
func Sentences(text string) []english.Span {
	var spans []english.Span
	offset := 0
	for line := range strings.Lines(text) {
		start := 0
		for _, end := range append(stops(line), len(line)) {
			piece := line[start:end]
			if trimmed := strings.TrimFunc(piece, isBlank); trimmed != "" {
				from := offset + end - len(strings.TrimLeftFunc(piece, isBlank))
				spans = append(spans, english.Span{Start: from, End: from + len(trimmed)})
			}
			start = end
		}
		offset += len(line)
	}
	return spans
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' }

// stops returns the offset after each sentence of a line. A bracket that never closes hides none.
func stops(line string) []int {
	var ends []int
	var open []int // for each open bracket, how many ends came before it
	previous := rune(0)
	for at, r := range line {
		_, size := utf8.DecodeRuneInString(line[at:])
		next, _ := utf8.DecodeRuneInString(line[at+size:])
		switch {
		case strings.ContainsRune(openers, r):
			open = append(open, len(ends))
		case strings.ContainsRune(closers, r) && len(open) > 0:
			ends, open = ends[:open[len(open)-1]], open[:len(open)-1]
			quotesNext := strings.ContainsRune("「『", next) || isBlank(next)
			if strings.ContainsRune("。！？", previous) && quotesNext {
				ends = append(ends, at+size)
			}
		case isStop(previous, r, next) && !strings.ContainsRune("。！？!?．", next):
			ends = append(ends, at+size)
		}
		previous = r
	}
	return ends
}

func isStop(previous, r, next rune) bool {
	afterJapanese := IsHiragana(previous) || IsKatakana(previous) || IsKanji(previous)
	switch r {
	case '。', '！', '？', '｡':
		return true
	case '．':
		return !unicode.IsDigit(previous)
	case '!', '?':
		return afterJapanese || isBlank(next) || strings.ContainsRune("!?！？", previous)
	case '.':
		return IsHiragana(previous) && next != '.' || unicode.IsLetter(previous) && isBlank(next)
	}
	return false
}
