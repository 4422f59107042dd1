package prose

import (
	"strings"
	"unicode/utf8"

	"tensaku/model/english"
)

// typstReader reads Typst's markup, and the content blocks inside its code.
type typstReader struct{ *builder }

func readTypst(b *builder, all english.Span) {
	b.dialect = dialect{technical: true}
	typstReader{b}.content(all)
}

func (t typstReader) content(span english.Span) {
	source := t.source[:span.End]
	t.nested(span.Start, func() {
		at, heading := t.lineOpener(source, skipBlanks(source, span.Start, span.End))
		for at < span.End && t.err == nil {
			stop := typstSpecial(source, at)
			switch {
			case stop == span.End:
				t.read(at, stop)
				return
			case isOneOf(source[stop], "\r\n"):
				if at = t.readToBreak(source, at, stop); heading {
					t.end()
				}
				at, heading = t.lineOpener(source, at)
			default:
				t.read(at, stop)
				at = t.special(source, stop)
			}
		}
	})
}

// typstSpecial returns the offset of the next character that is markup.
func typstSpecial(source string, at int) int {
	for ; at < len(source); at++ {
		switch next := byteAt(source, at+1); source[at] {
		case '\r', '\n', '\\', '`', '$', '#', '~':
			return at
		case '*', '_':
			if !isWordByte(byteAt(source, at-1)) || !isWordByte(next) {
				return at
			}
		case '@', '<':
			if isLetter(next) && (source[at] == '<' || !isWordByte(byteAt(source, at-1))) {
				return at
			}
		case ':':
			if strings.HasPrefix(source[at:], "://") {
				at = skipWhile(source, at, len(source), func(c byte) bool { return isTokenByte(c) && c != '\\' }) - 1
			}
		case '/':
			if next == '/' || next == '*' {
				return at
			}
		}
	}
	return len(source)
}

// lineOpener passes over the marker of a heading, a list item or a term.
func (t typstReader) lineOpener(source string, at int) (text int, heading bool) {
	if end := skipWhile(source, at, len(source), func(c byte) bool { return c == '=' }); end > at && isBlank(byteAt(source, end)) {
		t.end()
		return end, true
	}
	line := source[at:min(at+16, len(source))]
	marker := listMarker(line)
	if strings.HasPrefix(line, "/ ") {
		marker = len("/ ")
	}
	if marker > 0 && line[0] != '*' {
		t.end()
		at += marker
	}
	return at, false
}

func isLabelByte(c byte) bool { return isNameByte(c) || c == ':' || c == '.' }

func (t typstReader) special(source string, at int) int {
	end := skipTypstLiteral(source, at)
	switch source[at] {
	case '#':
		return t.expression(source, at)
	case '~':
		t.put(at, end, " ")
	case '\\':
		if end == at+1 {
			t.wrap(at, end, hardBreak)
		} else if source[at+1] == 'u' && byteAt(source, end) == '{' {
			end = after(source, end, "}")
		} else {
			t.put(at, end, source[at+1:end])
		}
	case '`':
		if strings.HasPrefix(source[at:], "```") && strings.ContainsAny(source[at:end], "\r\n") {
			t.end()
		} else {
			t.noun(at, end)
		}
	case '$':
		t.display(at, end, strings.TrimSuffix(source[at:end], "$"))
	case '/':
		t.comment(at, end)
	case '@':
		end = at + len(strings.TrimRight(source[at:skipWhile(source, end, len(source), isLabelByte)], ".:"))
		if byteAt(source, end) == '[' {
			end = min(closeTypstContent(source, end)+1, len(source))
		}
		t.noun(at, end)
	case '<':
		if label := skipWhile(source, end, len(source), isLabelByte); byteAt(source, label) == '>' {
			return label + 1
		}
		t.copy(at, end)
	}
	return end
}

// skipTypstLiteral returns the end of the escape, raw text, maths or comment at an offset, or else the next offset.
func skipTypstLiteral(source string, at int) int {
	switch rest := source[at:]; {
	case rest[0] == '\\' && !isWhitespace(byteAt(rest, 1)):
		_, size := utf8.DecodeRuneInString(rest[1:])
		return at + 1 + size
	case rest[0] == '`':
		open := skipRun(source, at, len(source))
		if open-at == 2 {
			return open
		}
		return after(source, open, source[at:open])
	case rest[0] == '$':
		return skipQuoted(source, at)
	case strings.HasPrefix(rest, "//") && byteAt(source, at-1) != ':':
		return lineEnd(source, at)
	case strings.HasPrefix(rest, "/*"):
		return after(source, at+2, "*/")
	}
	return at + 1
}

// skipQuoted returns the offset after the next unescaped copy of the byte at an offset.
func skipQuoted(source string, at int) int {
	for end := at + 1; end < len(source); end++ {
		switch source[end] {
		case '\\':
			end++
		case source[at]:
			return end + 1
		}
	}
	return len(source)
}

// closeTypstContent returns the offset of the bracket that closes a content block, or the end of the source.
func closeTypstContent(source string, at int) int {
	for depth := 0; at < len(source); at = skipTypstLiteral(source, at) {
		if source[at] == '[' {
			depth++
		} else if source[at] == ']' {
			if depth--; depth == 0 {
				break
			}
		}
	}
	return at
}

// expression reads what follows a number sign.
func (t typstReader) expression(source string, start int) int {
	at := start + 1
	for at = skipWhile(source, at, len(source), isNameByte); byteAt(source, at) == '.' && isLetter(byteAt(source, at+1)); {
		at = skipWhile(source, at+1, len(source), isNameByte)
	}
	name := source[start+1 : at]
	switch name {
	case "let", "set", "show", "import", "include", "if", "for", "while", "context":
		return t.code(source, at, true)
	}
	if name == "" && byteAt(source, at) == '"' {
		at = skipQuoted(source, at)
	}
	for byteAt(source, at) == '(' || name == "" && byteAt(source, at) == '{' {
		if at = t.code(source, at, false); byteAt(source, at) == '.' && isLetter(byteAt(source, at+1)) {
			at = skipWhile(source, at+1, len(source), isNameByte)
		}
	}
	role := typstRole(name)
	if role == blockRole {
		t.end()
	} else if role == unknownRole && byteAt(source, at) != '[' {
		t.noun(start, at)
	}
	for byteAt(source, at) == '[' {
		body := english.Span{Start: at + 1, End: closeTypstContent(source, at)}
		if at = min(body.End+1, len(source)); role == noteRole {
			t.footnote(func() { t.content(body) })
		} else if role != silentRole {
			t.content(body)
		}
		if role == blockRole || byteAt(source, at) == '[' {
			t.end()
		}
	}
	return at
}

// code passes over a statement, or over one pair of brackets. The content blocks in it are read later.
func (t typstReader) code(source string, at int, statement bool) int {
	for depth := 0; at < len(source); {
		next := skipTypstLiteral(source, at)
		switch source[at] {
		case '"':
			next = skipQuoted(source, at)
		case '[':
			body := english.Span{Start: next, End: closeTypstContent(source, at)}
			t.footnote(func() { t.content(body) })
			next = min(body.End+1, len(source))
		case '(', '{':
			depth++
		case ')', '}':
			if depth--; depth <= 0 && !statement {
				return next
			}
		case '\r', '\n', ';':
			if depth <= 0 {
				return at
			}
		}
		at = next
	}
	return at
}

func typstRole(name string) role {
	switch name {
	case "h", "v", "label", "metadata", "strike", "super", "sub", "hide", "linebreak":
		return silentRole
	case "footnote":
		return noteRole
	case "figure", "table", "grid", "heading", "block", "align", "par", "parbreak", "pagebreak", "list", "enum", "outline", "bibliography", "image":
		return blockRole
	}
	return unknownRole
}
