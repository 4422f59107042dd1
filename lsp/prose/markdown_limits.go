package prose

import (
	"errors"
	"strings"

	"tensaku/model/english"
)

const (
	// maxMarkdownMarks bounds the marks in a paragraph, since goldmark's time can grow with their square.
	maxMarkdownMarks = 5000
	// maxMarkdownParts bounds lines, marks and table cells together, since each takes up to a kilobyte.
	maxMarkdownParts = 500_000
)

var (
	errMarks = errors.New("a paragraph has too much markup to read; split it with blank lines")
	errParts = errors.New("the file has too many lines, marks and table cells to read; split it")
)

// checkMarkdownLimits estimates, in one pass, what parsing would cost.
func checkMarkdownLimits(b *builder, all english.Span) {
	var (
		parts, inParagraph int
		columns            int // of the open table, to which every row is padded
		code               fence
	)
	for line := range lines(b.source, all) {
		text := b.source[line.Start:line.End]
		prefix := text[:skipWhile(text, 0, len(text), func(c byte) bool { return isDigit(c) || isOneOf(c, " \t>-*+.)") })]
		levels := strings.Count(prefix, ">") + (len(strings.Trim(prefix, " \t>"))+1)/2
		if levels > MaxNesting && strings.Count(prefix, ">")+len(strings.Fields(prefix)) > MaxNesting && !isRule(text) {
			b.fail(line.Start, errNesting)
		}
		content := strings.TrimLeft(text, " \t>")
		if content == "" {
			columns = 0
		} else if columns == 0 && isRule(content) {
			columns = strings.Count(content, "|")
		}
		marks := 0
		if !code.holds(text) {
			for _, mark := range [...]string{"[", "*", "_", "`", "<", "~"} {
				marks += strings.Count(text, mark)
			}
		}
		if code.open || columns > 0 || content == "" || listMarker(content) > 0 {
			inParagraph = 0
		}
		inParagraph, parts = inParagraph+marks, parts+1+levels+marks+columns
		switch {
		case inParagraph > maxMarkdownMarks:
			b.fail(line.Start, errMarks)
		case parts > maxMarkdownParts:
			b.fail(line.Start, errParts)
		}
		if b.err != nil {
			return
		}
	}
}
