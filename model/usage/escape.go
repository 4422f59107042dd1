package usage

import (
	"strings"
	"unicode"
)

// Escape makes text stay text in Markdown, wherever on a line it starts.
// Marks that mean nothing where they stand are left alone, since some editors show the backslashes.
func Escape(text string) string {
	var lines []string
	for _, line := range strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, escapeLine(line))
		}
	}
	return strings.Join(lines, "  \n")
}

func escapeLine(line string) string {
	var escaped strings.Builder
	for at, r := range line {
		before, after := line[:at], line[at+1:]
		special := strings.ContainsRune("\\`*_[]<>&~|$#@", r)
		switch r {
		case '-', '+', '=':
			special = at == 0
		case '.', ')':
			numbersList := at > 0 && at < 10 && strings.TrimFunc(before, unicode.IsDigit) == ""
			special = numbersList || at >= 3 && strings.EqualFold(before[at-3:], "www")
		case ':':
			special = at == 0 || strings.HasPrefix(after, "//")
		}
		if special {
			escaped.WriteByte('\\')
		}
		escaped.WriteRune(r)
	}
	return escaped.String()
}
