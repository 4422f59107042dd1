package prose

import (
	"iter"
	"strings"
	"unicode"

	"tensaku/model/english"
)

// lines yields each line of a range without its line end, which may be LF, CRLF or CR.
func lines(source string, within english.Span) iter.Seq[english.Span] {
	return func(yield func(english.Span) bool) {
		for at := within.Start; at < within.End; {
			end := lineEnd(source[:within.End], at)
			if !yield(english.Span{Start: at, End: end}) {
				return
			}
			at = nextLine(source, end)
		}
	}
}

// lineEnd returns where the line that holds an offset ends, before its line break.
func lineEnd(source string, at int) int {
	// Searching by windows keeps a file with only one kind of line end linear.
	const window = 256
	for ; at < len(source); at += window {
		part := source[at:min(at+window, len(source))]
		feed := strings.IndexByte(part, '\n')
		if feed >= 0 {
			part = part[:feed]
		}
		if carriage := strings.IndexByte(part, '\r'); carriage >= 0 {
			return at + carriage
		}
		if feed >= 0 {
			return at + feed
		}
	}
	return len(source)
}

// nextLine returns the offset after the line break at end.
func nextLine(source string, end int) int {
	if strings.HasPrefix(source[end:], "\r\n") {
		return end + 2
	}
	return min(end+1, len(source))
}

func isBlank(c byte) bool      { return c == ' ' || c == '\t' }
func isWhitespace(c byte) bool { return c <= ' ' }
func isDigit(c byte) bool      { return '0' <= c && c <= '9' }
func isLower(c byte) bool      { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool      { return 'A' <= c && c <= 'Z' }
func isLetter(c byte) bool     { return isLower(c | 0x20) }
func isWordByte(c byte) bool   { return isLetter(c) || isDigit(c) }
func isNameByte(c byte) bool   { return isWordByte(c) || c == '-' || c == '_' }

func isOneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }

// byteAt returns a byte of the source, or a line feed outside it.
func byteAt(source string, at int) byte {
	if at < 0 || at >= len(source) {
		return '\n'
	}
	return source[at]
}

func skipWhile(source string, at, end int, holds func(byte) bool) int {
	for at < end && holds(source[at]) {
		at++
	}
	return at
}

func skipBlanks(source string, at, end int) int { return skipWhile(source, at, end, isBlank) }

// skipRun returns the end of the run of equal bytes at an offset.
func skipRun(source string, at, end int) int {
	return skipWhile(source, at, end, func(c byte) bool { return c == source[at] })
}

// trim takes off spaces, no-break and full-width ones too.
func trim(source string, span english.Span) english.Span {
	span.Start = span.End - len(strings.TrimLeftFunc(source[span.Start:span.End], unicode.IsSpace))
	span.End = span.Start + len(strings.TrimRightFunc(source[span.Start:span.End], unicode.IsSpace))
	return span
}

// withLineFeeds copies the source for a parser that does not take a lone CR for a line end.
func withLineFeeds(source string) []byte {
	copied := []byte(source)
	for at := find(source, 0, "\r"); at < len(source); at = find(source, at+1, "\r") {
		if !strings.HasPrefix(source[at:], "\r\n") {
			copied[at] = '\n'
		}
	}
	return copied
}

// find returns the offset of the next occurrence of text, or the end of the source.
func find(source string, at int, text string) int {
	if i := strings.Index(source[at:], text); i >= 0 {
		return at + i
	}
	return len(source)
}

// after returns the offset after the next occurrence of text, or the end of the source.
func after(source string, at int, text string) int {
	return min(find(source, at, text)+len(text), len(source))
}

// maxInline is the length of the longest inline construct. It bounds the search for a closer that never comes.
const maxInline = 1000

// closeInline returns the offset after the closer of an inline construct, if it is near and in the same paragraph.
func closeInline(source string, at int, closer string) (int, bool) {
	near := source[at:min(at+maxInline, len(source))]
	i := strings.Index(near, closer)
	if i < 0 || hasBlankLine(near[:i]) {
		return 0, false
	}
	return at + i + len(closer), true
}

func hasBlankLine(text string) bool {
	for at := lineEnd(text, 0); at < len(text); at = lineEnd(text, at) {
		if at = skipBlanks(text, nextLine(text, at), len(text)); at < len(text) && isOneOf(text[at], "\r\n") {
			return true
		}
	}
	return false
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}

// listMarker returns the length of the bullet or number that starts a line, with its space and check box.
func listMarker(line string) int {
	end := 0
	switch {
	case line == "":
	case isOneOf(line[0], "-*+"):
		end = 1
	case line[0] > '~':
		return len(line) - len(strings.TrimLeft(line, "・•●○■□※ \t"))
	default:
		start := 0
		if line[0] == '(' {
			start++
		}
		end = skipWhile(line, start, min(len(line), 4), isDigit)
		if end == start && (byteAt(line, end) == '#' || isLower(byteAt(line, end))) {
			end++
		}
		if end == start || !isOneOf(byteAt(line, end), ".)") {
			return 0
		}
		end++
	}
	if end == 0 || !isBlank(byteAt(line, end)) {
		return 0
	}
	end = skipBlanks(line, end, len(line))
	if hasAnyPrefix(line[end:], "[ ] ", "[x] ", "[X] ", "[-] ") {
		end += len("[ ] ")
	}
	return end
}

// isRule reports whether a line only underlines a title, draws a line or frames a table.
func isRule(line string) bool {
	return len(line) >= 3 && isOneOf(line[0], "=-~^_*+#|`\"'") && strings.Trim(line, "=-~^_*+#|`\"': ") == ""
}
