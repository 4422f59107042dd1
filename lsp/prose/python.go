package prose

import (
	"strings"

	"tensaku/model/english"
)

// pythonComments finds comments and docstrings. chroma takes most docstrings for strings, and is too slow for typing.
func pythonComments(source string, at int) (comments []english.Span) {
	if strings.HasPrefix(source[at:], "#!") {
		at = lineEnd(source, at)
	}
	// A docstring starts a line, at the top of the file or after the colon of a block.
	opensBlock, startsLine := true, true
	for at < len(source) {
		end := at + 1
		switch c := source[at]; {
		case isWhitespace(c):
			startsLine = startsLine || isOneOf(c, "\r\n")
		case c == '#':
			end = lineEnd(source, at)
			comments = append(comments, english.Span{Start: at, End: end})
		case c == '"' || c == '\'':
			quote := source[at:end]
			if hasAnyPrefix(source[at:], `"""`, "'''") {
				quote = source[at : at+3]
			}
			if end = closePythonString(source, at+len(quote), quote); opensBlock && startsLine && len(quote) == 3 {
				comments = append(comments, english.Span{Start: at, End: end})
			}
			opensBlock = false
		case isOneOf(c, "rRuU") && isOneOf(byteAt(source, end), `"'`):
			// A docstring may have this prefix.
		default:
			opensBlock, startsLine = c == ':', false
		}
		at = end
	}
	return comments
}

// closePythonString returns the end of a string. A short one that is left open ends with its line.
func closePythonString(source string, at int, quote string) int {
	for at < len(source) {
		switch {
		case source[at] == '\\':
			at = nextLine(source, at+1)
		case strings.HasPrefix(source[at:], quote):
			return at + len(quote)
		case len(quote) == 1 && isOneOf(source[at], "\r\n"):
			return at
		default:
			at++
		}
	}
	return at
}
