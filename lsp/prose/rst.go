package prose

import (
	"strings"

	"tensaku/model/english"
)

// rstReader reads reStructuredText a line at a time.
type rstReader struct {
	flow
	indent int // of the open paragraph's text, or anyIndent
	// Lines indented further than hidden are code or a comment. It is anyIndent when none are.
	hidden int
	// literal is the indentation of a paragraph that ended in "::", or anyIndent.
	literal int
	// untilBlank hides a doctest, or a directive's arguments and options.
	untilBlank bool
	grid       [][]english.Span // the lines of a table's open row, by column
	borders    int              // of the open simple table
}

const anyIndent = -1

func readRST(b *builder, all english.Span) {
	b.dialect = dialect{markup: rstMarkup, limit: all.End, technical: true}
	r := rstReader{flow: flow{builder: b, wrapped: true}, hidden: anyIndent, literal: anyIndent}
	for line := range lines(b.source, all) {
		text := trim(b.source, line)
		r.line(text, text.Start-line.Start)
	}
	r.endRow()
}

func (r *rstReader) line(line english.Span, indent int) {
	text := r.source[line.Start:line.End]
	if !strings.HasPrefix(text, "|") {
		r.endRow()
	}
	if text == "" {
		r.end()
		if r.untilBlank = false; r.literal != anyIndent {
			r.hidden, r.literal = r.literal, anyIndent
		}
		if r.borders > 1 {
			r.borders = 0
		}
		return
	}
	if r.untilBlank && !strings.HasPrefix(text, ".. ") || r.hidden != anyIndent && indent > r.hidden {
		return
	}
	r.hidden, r.literal, r.untilBlank = anyIndent, anyIndent, false
	if indent != r.indent && r.indent != anyIndent {
		r.end()
	}
	r.indent = indent + listMarker(text)
	switch {
	case text == ".." || strings.HasPrefix(text, ".. "):
		r.end()
		r.explicit(line, indent)
	case hasAnyPrefix(text, ">>>", "__ "):
		r.end()
		r.untilBlank = true
	case strings.HasPrefix(text, "== ") || strings.HasPrefix(text, "===") && strings.Contains(text, " ="):
		r.end()
		r.borders++
	case r.borders > 0:
		r.simpleRow(line)
	case strings.HasPrefix(text, "| ") && strings.HasSuffix(text, "|"):
		r.gridLine(line)
	case strings.HasPrefix(text, "| "):
		r.alone(english.Span{Start: line.Start + 1, End: line.End})
	default:
		if field := rstField(text); field > 0 {
			r.end()
			line.Start, r.indent = line.Start+field, anyIndent
		}
		if r.add(line); strings.HasSuffix(text, "::") {
			r.literal = indent + listMarker(text)
		}
	}
}

// rstField returns the length of the ":name:" that opens a line of a field list.
func rstField(line string) int {
	name, _, found := strings.Cut(line+" ", ": ")
	if !found || line[0] != ':' || strings.Contains(name, "`") {
		return 0
	}
	return len(name) + 1
}

// explicit reads a line that starts with two stops: a directive, a footnote, a target or a comment.
func (r *rstReader) explicit(line english.Span, indent int) {
	text := strings.TrimLeft(r.source[line.Start+2:line.End], " ")
	name, argument, isDirective := strings.Cut(text, "::")
	if strings.HasPrefix(text, "[") {
		name, isDirective = "note", true
		_, argument, _ = strings.Cut(text, "]")
	}
	if !isDirective {
		r.comment(line.Start, line.End)
		name = ""
	}
	switch name = strings.TrimSpace(name); name {
	case "note", "warning", "tip", "hint", "important", "caution", "attention", "danger", "error", "seealso", "todo", "admonition", "topic", "sidebar", "rubric", "impl-detail":
		r.add(english.Span{Start: line.End - len(argument), End: line.End})
		r.indent = anyIndent
	case "figure", "table", "list-table", "only", "container", "epigraph", "glossary", "versionadded", "versionchanged", "deprecated",
		"function", "method", "class", "attribute", "data", "exception", "module", "option", "envvar", "describe", "property", "classmethod":
		r.untilBlank = true
	default:
		if r.untilBlank = hasAnyPrefix(name, "py:", "c:", "cpp:", "js:"); !r.untilBlank {
			r.hidden = indent
		}
	}
}

func (r *rstReader) gridLine(line english.Span) {
	for column, cell := range cells(r.source, line) {
		if column == len(r.grid) {
			r.grid = append(r.grid, nil)
		}
		r.grid[column] = append(r.grid[column], cell)
	}
}

// endRow reads each cell of a grid table's row down its lines.
func (r *rstReader) endRow() {
	limit := r.limit
	for _, column := range r.grid {
		r.end()
		for _, cell := range column {
			r.limit, r.resume = cell.End, 0
			r.add(cell)
		}
		r.end()
	}
	r.grid, r.limit = nil, limit
}

// simpleRow reads cells that wide gaps set apart. A line of one cell continues the last.
func (r *rstReader) simpleRow(line english.Span) {
	source := r.source[:line.End]
	if find(source, line.Start, "  ") == line.End {
		r.add(line)
	} else {
		for at := line.Start; at < line.End; at = skipBlanks(source, r.previous.End, line.End) {
			r.end()
			cell := english.Span{Start: at, End: find(source, at, "  ")}
			r.add(cell)
			r.previous = cell
		}
	}
	r.indent = anyIndent
}

// cells returns the text between the bars of a table's line.
func cells(source string, line english.Span) (found []english.Span) {
	for at := line.Start + 1; at < line.End; {
		end := find(source[:line.End], at, "|")
		found, at = append(found, english.Span{Start: at, End: end}), end+1
	}
	return found
}

func rstMarkup(_ *builder, source string, at int) (construct, bool) {
	if isWordByte(byteAt(source, at-1)) && source[at] != '*' && source[at] != '\\' {
		return construct{}, false
	}
	switch source[at] {
	case '\\':
		if byteAt(source, at+1) == ' ' {
			return dropUntil(at + 2)
		}
		return escape(source, at)
	case '*':
		return emphasis(source, at)
	case ':':
		role := skipWhile(source, at, min(at+64, len(source)), isLabelByte)
		if byteAt(source, role) == '`' && source[role-1] == ':' {
			if end, ok := closeInline(source, role+1, "`"); ok {
				return nounUntil(end)
			}
		}
	case '`':
		return rstBackquotes(source, at)
	case '|':
		if end, ok := closeInline(source, at+1, "|"); ok && !isWhitespace(source[at+1]) {
			return nounUntil(skipUnderscores(source, end))
		}
	case '[':
		end := skipWhile(source, at+1, len(source), func(c byte) bool { return isNameByte(c) || c == '#' || c == '*' })
		if !strings.HasPrefix(source[end:], "]_") {
			break
		}
		if isLetter(source[at+1]) {
			return nounUntil(end + 2)
		}
		return dropUntil(end + 2)
	}
	return construct{}, false
}

func skipUnderscores(source string, at int) int {
	return skipWhile(source, at, len(source), func(c byte) bool { return c == '_' })
}

// rstBackquotes recognises a literal, or a link, whose text is prose.
func rstBackquotes(source string, at int) (construct, bool) {
	open := skipRun(source, at, min(at+2, len(source)))
	end, ok := closeInline(source, open, source[at:open])
	if !ok {
		return construct{}, false
	}
	if link := skipUnderscores(source, end); link > end && open == at+1 {
		label, _, _ := strings.Cut(source[open:end-1], "<")
		if label = strings.TrimRight(label, " \t\r\n"); label != "" {
			return construct{end: link, label: english.Span{Start: open, End: open + len(label)}}, true
		}
		end = link
	}
	return nounUntil(end)
}
