package prose

import (
	"strings"

	"tensaku/model/english"
)

// readCommit reads a commit message, without git's comments, the trailers or the diff below it.
func readCommit(b *builder, all english.Span) {
	var body []commentLine
	subject := true
	for line := range lines(b.source, all) {
		text := b.source[line.Start:line.End]
		if strings.HasPrefix(text, "diff --git ") || strings.Contains(text, "-- >8 --") {
			break
		}
		switch {
		case strings.HasPrefix(text, "#"):
			b.comment(line.Start, line.End)
		case subject && strings.TrimSpace(text) != "":
			if scope, _, found := strings.Cut(text, ": "); found && !strings.Contains(scope, " ") {
				line.Start += len(scope) + len(": ")
			}
			b.readComment([]commentLine{{Span: trim(b.source, line)}})
			subject = false
		case isTrailer(text):
			body = append(body, commentLine{Span: english.Span{Start: line.End, End: line.End}})
		default:
			body = append(body, newCommentLine(b.source, line.Start, line))
		}
	}
	// An empty line at the margin makes every indented line code.
	b.readComment(append([]commentLine{{margin: true}}, body...))
}

// isTrailer recognises "Signed-off-by: ..." and its kin.
func isTrailer(line string) bool {
	key, _, found := strings.Cut(line, ": ")
	return found && skipWhile(key, 0, len(key), isNameByte) == len(key) && (strings.Contains(key, "-") || key == "Fixes" || key == "Cc" || key == "Link")
}
