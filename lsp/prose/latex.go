package prose

import (
	"strings"

	"tensaku/model/english"
)

// latexReader reads LaTeX without expanding it: it knows what the common commands are for, and judges the rest by their arguments.
type latexReader struct {
	*builder
	closers map[int]int // the offset of each opening brace's partner
	tables  int         // how many are open
	ended   bool        // \end{document} has been read
}

func readLaTeX(b *builder, all english.Span) {
	b.dialect = dialect{technical: true}
	l := latexReader{builder: b, closers: matchBraces(b.source)}
	l.content(all)
}

func matchBraces(source string) map[int]int {
	closers := map[int]int{}
	var open []int
	for at := 0; at < len(source); at++ {
		switch source[at] {
		case '\\':
			at++
		case '%':
			// In a URL it starts an escape, not a comment.
			if !isWordByte(byteAt(source, at-1)) && byteAt(source, at-1) != '/' || !isDigit(byteAt(source, at+1)) && !isUpper(byteAt(source, at+1)) {
				at = lineEnd(source, at)
			}
		case '{':
			open = append(open, at)
		case '}':
			if last := len(open) - 1; last >= 0 {
				closers[open[last]], open = at, open[:last]
			}
		}
	}
	return closers
}

func (l *latexReader) content(span english.Span) {
	source := l.source[:span.End]
	l.nested(span.Start, func() {
		for at := span.Start; at < span.End && !l.ended && l.err == nil; {
			stop := span.End
			if i := strings.IndexAny(source[at:], "\\{}%$~&`'\r\n"); i >= 0 {
				stop = at + i
			}
			if stop < span.End && isOneOf(source[stop], "\r\n") {
				at = l.readToBreak(source, at, stop)
				continue
			}
			if l.read(at, stop); stop == span.End {
				return
			}
			at = l.special(source, stop)
		}
	})
}

// readToBreak adds text that reaches a line break, and the break, which a blank line makes the end of the paragraph.
// It returns where the next line's text starts.
func (b *builder) readToBreak(source string, start, stop int) int {
	last := stop
	for last > start && isBlank(source[last-1]) {
		last--
	}
	b.read(start, last)
	next := skipBlanks(source, nextLine(source, stop), len(source))
	if next < len(source) && isOneOf(source[next], "\r\n") {
		b.end()
	} else {
		b.wrap(last, next, softBreak)
	}
	return next
}

// special reads what a special character starts, and returns its end.
func (l *latexReader) special(source string, at int) int {
	switch c := source[at]; c {
	case '\\':
		return l.command(source, at)
	case '%':
		end := lineEnd(source, at)
		l.comment(at, end)
		if next := skipBlanks(source, nextLine(source, end), len(source)); !isOneOf(byteAt(source, next), "\r\n") {
			return next
		}
		return end
	case '$':
		if strings.HasPrefix(source[at:], "$$") {
			return l.maths(source, at, "$$", "$$")
		}
		return l.maths(source, at, "$", "$")
	case '{':
		if group, ok := l.group(source, at); ok && hasAnyPrefix(source[group.Start:], `\tt `, `\ttfamily`, `\tt\`) {
			l.noun(at, group.End+1)
			return group.End + 1
		}
	case '~':
		l.put(at, at+1, " ")
	case '&':
		l.end()
	case '`', '\'':
		if byteAt(source, at+1) == c && at+1 < len(source) {
			l.put(at, at+2, `"`)
			return at + 2
		}
		l.put(at, at+1, "'")
	}
	return at + 1
}

// maths adds a formula. One that is never closed, as while it is being typed, ends with its paragraph.
func (l *latexReader) maths(source string, at int, opener, closer string) int {
	start := at + len(opener)
	stop := start
	for stop < len(source) && !strings.HasPrefix(source[stop:], closer) {
		switch source[stop] {
		case '\\':
			stop += 2
		case '%':
			stop = lineEnd(source, stop)
		case '{':
			stop++
			if group, ok := l.group(source, stop-1); ok {
				stop = group.End
			}
		case '\r', '\n':
			if next := skipBlanks(source, nextLine(source, stop), len(source)); isOneOf(byteAt(source, next), "\r\n") {
				l.noun(at, stop)
				return stop
			}
			stop = nextLine(source, stop)
		default:
			stop++
		}
	}
	stop = min(stop, len(source))
	end := min(stop+len(closer), len(source))
	l.display(at, end, source[start:stop])
	return end
}

// group returns the inside of the braces that open at an offset.
func (l *latexReader) group(source string, at int) (english.Span, bool) {
	if byteAt(source, at) != '{' {
		return english.Span{}, false
	}
	closer, ok := l.closers[at]
	return english.Span{Start: at + 1, End: closer}, ok && closer < len(source)
}

// option returns the end of the square brackets that open at an offset.
func (l *latexReader) option(source string, at int) (int, bool) {
	if byteAt(source, at) != '[' {
		return 0, false
	}
	for end := at; end < min(at+maxInline, len(source)); end++ {
		if group, ok := l.group(source, end); ok {
			end = group.End
		} else if source[end] == ']' {
			return end + 1, true
		}
	}
	return 0, false
}

// arguments returns the groups after a command, and where they end. It passes over options, and over
// space until it has the number wanted. Further groups count only if they follow at once.
func (l *latexReader) arguments(source string, at, wanted int) (groups []english.Span, end int) {
	if byteAt(source, at) == '*' {
		at++
	}
	for {
		next := at
		if len(groups) < wanted {
			next = skipWhile(source, at, len(source), isWhitespace)
			if byteAt(source, next) == '%' {
				next = skipWhile(source, lineEnd(source, next), len(source), isWhitespace)
			}
		}
		if group, ok := l.group(source, next); ok {
			groups, at = append(groups, group), group.End+1
		} else if end, ok := l.option(source, next); ok {
			at = end
		} else {
			return groups, at
		}
	}
}

// environment reads \begin{name}, and the body too if that is not prose.
func (l *latexReader) environment(source string, start, at int) int {
	group, ok := l.group(source, skipBlanks(source, at, len(source)))
	if !ok {
		return at
	}
	name := source[group.Start:group.End]
	kind := latexEnvironment(strings.TrimSuffix(name, "*"))
	if kind == formulaEnvironment || kind == codeEnvironment {
		closer := `\end{` + name + "}"
		stop := find(source, group.End, closer)
		end := min(stop+len(closer), len(source))
		if kind == codeEnvironment {
			l.end()
		} else {
			formula, _, _ := strings.Cut(source[max(group.End, stop-80):stop], `\end{`)
			l.display(start, end, formula)
		}
		return end
	}
	l.end()
	groups, end := l.arguments(source, group.End+1, 0)
	if kind == tableEnvironment {
		l.tables++
		if len(groups) == 0 {
			_, end = l.arguments(source, end, 1)
		}
		return end
	}
	for _, title := range groups {
		if isLaTeXProse(source[title.Start:title.End]) {
			l.content(title)
			l.end()
		}
	}
	return end
}

func (l *latexReader) endEnvironment(source string, at int) int {
	l.end()
	group, ok := l.group(source, skipBlanks(source, at, len(source)))
	if !ok {
		return at
	}
	name := strings.TrimSuffix(source[group.Start:group.End], "*")
	l.ended = name == "document"
	if latexEnvironment(name) == tableEnvironment {
		l.tables = max(0, l.tables-1)
	}
	return group.End + 1
}

// preamble finds the titles and ignore comments before \begin{document}.
func (l *latexReader) preamble(source string, at int) int {
	end := find(source, at, `\begin{document}`)
	for at < end {
		stop := lineEnd(source[:end], at)
		switch start := skipBlanks(source, at, stop); {
		case byteAt(source, start) == '%':
			l.comment(start, stop)
		case hasAnyPrefix(source[start:stop], `\title{`, `\title[`, `\abstract{`, `\begin{abstract}`):
			if source[start+1] == 'b' {
				stop = find(source[:end], start, `\end{abstract}`)
				l.content(english.Span{Start: start, End: stop})
			} else {
				stop = l.command(source[:end], start)
			}
		}
		at = skipWhile(source, stop, end, isWhitespace)
	}
	return end
}
