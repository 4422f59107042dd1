package prose

import (
	"strings"
	"unicode/utf8"

	"tensaku/model/english"
)

// A flow joins the lines of text without block markup into paragraphs.
type flow struct {
	*builder
	previous english.Span // the last line of the open paragraph; empty between paragraphs
	width    int          // of its longest line
	// wrapped tells that every line break is a soft one, as the markup defines.
	wrapped bool
}

// maxWrap is the widest column that anyone wraps at.
const maxWrap = 120

// add reads one line, given without its prefix.
func (f *flow) add(line english.Span) {
	line = trim(f.source, line)
	text := f.source[line.Start:line.End]
	if text == "" || isRule(text) {
		f.end()
		return
	}
	width := utf8.RuneCountInString(text)
	if marker := listMarker(text); marker > 0 && line.Start >= f.resume {
		f.end()
		line.Start += marker
	} else if f.previous.End > 0 {
		f.wrap(f.previous.End, line.Start, f.breakBefore(text, width))
	}
	f.read(line.Start, line.End)
	f.previous, f.width = line, max(f.width, width)
}

// breakBefore judges a line break: the writer chose it if the next word would have fitted before it.
func (f *flow) breakBefore(next string, width int) breakKind {
	if f.wrapped {
		return softBreak
	}
	previous := utf8.RuneCountInString(f.source[f.previous.Start:f.previous.End])
	word := max(1, skipWhile(next, 0, len(next), isTokenByte))
	if previous > maxWrap || previous+1+word <= max(f.width, width) || previous < 30 && isUpper(next[0]) {
		return hardBreak
	}
	return softBreak
}

func (f *flow) end() {
	f.builder.end()
	f.previous, f.width = english.Span{}, 0
}

// alone reads a line that is a paragraph of its own, such as a title.
func (f *flow) alone(line english.Span) {
	f.end()
	f.add(line)
	f.end()
}

// plainMarkup recognises the little markup that people type in plain text.
func plainMarkup(_ *builder, source string, at int) (construct, bool) {
	switch source[at] {
	case '`':
		return codeSpan(source, at)
	case '*', '_':
		return emphasis(source, at)
	case '$':
		return dollarMaths(source, at)
	}
	return construct{}, false
}

// cutDirective notes the ignore comment of a line in a format that has no comments, and returns the rest of the line.
func (b *builder) cutDirective(line english.Span) english.Span {
	at := find(b.source[:line.End], line.Start, "tensaku-")
	if at == line.End {
		return line
	}
	before := strings.TrimRight(b.source[line.Start:at], " \t")
	text := strings.TrimRight(before, "#%/<!-")
	if len(text) < len(before) && b.comment(line.Start+len(text), line.End) {
		line.End = line.Start + len(text)
	}
	return line
}

// A fence follows blocks of code between lines of backquotes.
type fence struct{ open, tagged bool }

func (f *fence) holds(line string) bool {
	if line = strings.TrimLeft(line, " \t"); strings.HasPrefix(line, "```") && !strings.Contains(strings.TrimLeft(line, "`"), "`") {
		f.open = !f.open
		return true
	}
	return f.open
}

func readText(b *builder, all english.Span) {
	b.dialect = dialect{markup: plainMarkup, limit: all.End}
	f, code, quoted := flow{builder: b}, fence{}, false
	for line := range lines(b.source, all) {
		if code.holds(b.source[line.Start:line.End]) {
			f.end()
			continue
		}
		if quote := byteAt(b.source, line.Start) == '>'; quote != quoted {
			f.end()
			quoted = quote
		}
		line.Start = skipWhile(b.source, line.Start, line.End, func(c byte) bool { return c == '>' || isBlank(c) })
		f.add(b.cutDirective(line))
	}
}
