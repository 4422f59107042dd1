package prose

import "strings"

// withoutPlainLines blanks the lines that can neither open nor close a comment or a string, since a lexer's
// time goes with the number of tokens. Offsets hold, and so do the brackets that a line leaves unmatched.
// It changes nothing in a language where a bare word can end a string, as in a here-document.
func withoutPlainLines(language Syntax, source string) string {
	telling := "\"'`/\\#$"
	switch language {
	case "jsx", "typescript":
		telling += "<>"
	case "c", "cpp", "csharp", "objective-c", "java", "kotlin", "scala", "swift", "dart", "rust", "zig", "javascript":
	default:
		return source
	}
	kept := make([]byte, 0, len(source))
	for line := range strings.Lines(source) {
		if strings.ContainsAny(line, telling) {
			kept = append(kept, line...)
			continue
		}
		end := len(kept) + len(strings.TrimSuffix(line, "\n"))
		kept = appendUnmatched(kept, line)
		kept = append(kept, strings.Repeat(" ", end-len(kept))...)
		kept = append(kept, source[end:min(end+1, len(source))]...)
	}
	return string(kept)
}

// appendUnmatched appends the brackets of a line that have no partner in it.
func appendUnmatched(kept []byte, line string) []byte {
	const openers, closers = "([{", ")]}"
	start := len(kept)
	for _, c := range []byte(line) {
		closer := strings.IndexByte(closers, c)
		if last := len(kept) - 1; closer >= 0 && last >= start && kept[last] == openers[closer] {
			kept = kept[:last]
		} else if closer >= 0 || isOneOf(c, openers) {
			kept = append(kept, c)
		}
	}
	return kept
}
