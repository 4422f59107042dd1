package prose

import (
	"strings"

	"tensaku/model/english"
)

func readOrg(b *builder, all english.Span) {
	b.dialect = dialect{markup: orgMarkup, limit: all.End, technical: true}
	f := flow{builder: b, wrapped: true}
	closer := "" // starts the line that ends the open block of code, in lower case
	for whole := range lines(b.source, all) {
		line := trim(b.source, whole)
		text := b.source[line.Start:line.End]
		opening := strings.ToLower(text[:min(len(text), 24)])
		switch stars := len(text) - len(strings.TrimLeft(text, "*")); {
		case stars > 0 && line.Start == whole.Start && byteAt(text, stars) == ' ':
			closer = ""
			f.alone(orgTitle(b.source, english.Span{Start: line.Start + stars, End: line.End}))
		case closer != "":
			if strings.HasPrefix(opening, closer) {
				closer = ""
			}
		case hasAnyPrefix(opening, "#+title:", "#+subtitle:", "#+caption:"):
			f.alone(english.Span{Start: after(b.source, line.Start, ":"), End: line.End})
		case hasAnyPrefix(opening, "#+", "# ", ": ", "scheduled:", "deadline:", "closed:", "clock:", `\begin{`) || isOrgDrawer(text) || text == "#":
			f.end()
			b.comment(line.Start, line.End)
			closer = orgCloser(opening)
		case strings.HasPrefix(text, "|"):
			for _, cell := range cells(b.source, line) {
				f.alone(cell)
			}
		default:
			if strings.HasPrefix(text, "[fn:") && line.Start == whole.Start {
				f.end()
			}
			if term := strings.Index(text, " :: "); term > 0 && listMarker(text) > 0 {
				f.alone(english.Span{Start: line.Start, End: line.Start + term})
				line.Start += term + len(" :: ")
			}
			f.add(line)
		}
	}
}

func isOrgDrawer(line string) bool {
	return len(line) > 2 && line[0] == ':' && line[skipWhile(line, 1, len(line), isNameByte):] == ":"
}

// orgCloser returns what ends the block that a line opens, if its content is not prose.
func orgCloser(opening string) string {
	switch {
	case hasAnyPrefix(opening, "#+begin_src", "#+begin_example", "#+begin_export", "#+begin_comment"):
		return "#+end_"
	case hasAnyPrefix(opening, ":properties:", ":logbook:", ":results:"):
		return ":end:"
	case strings.HasPrefix(opening, `\begin{`):
		name, _, _ := strings.Cut(opening[len(`\begin{`):], "}")
		return `\end{` + name
	}
	return ""
}

// orgTitle returns a heading without its keyword, priority and tags.
func orgTitle(source string, heading english.Span) english.Span {
	heading = trim(source, heading)
	title := source[heading.Start:heading.End]
	for _, prefix := range [...]string{"TODO ", "DONE ", "NEXT ", "WAITING ", "[#A] ", "[#B] ", "[#C] "} {
		title = strings.TrimPrefix(title, prefix)
	}
	heading.Start = heading.End - len(title)
	if last := title[strings.LastIndexAny(title, " \t")+1:]; strings.HasPrefix(last, ":") && strings.HasSuffix(last, ":") {
		heading.End -= len(last)
	}
	return heading
}

func orgMarkup(b *builder, source string, at int) (construct, bool) {
	switch rest := source[at:]; rest[0] {
	case '*', '/', '_', '+':
		return emphasis(source, at)
	case '=', '~':
		return orgVerbatim(source, at)
	case '[':
		return orgBrackets(b, source, at)
	case '<':
		if end, ok := closeInline(source, at, ">"); ok && isDigit(byteAt(rest, 1)) && byteAt(rest, 5) == '-' {
			return nounUntil(end)
		}
	case '{':
		if end, ok := closeInline(source, at, "}}}"); ok && strings.HasPrefix(rest, "{{{") {
			return nounUntil(end)
		}
	}
	return texMaths(source, at)
}

func orgVerbatim(source string, at int) (construct, bool) {
	if isWordByte(byteAt(source, at-1)) || isWhitespace(byteAt(source, at+1)) {
		return construct{}, false
	}
	for end := at + 2; end < min(at+maxInline, len(source)); end++ {
		if source[end] == source[at] && !isWhitespace(source[end-1]) && !isWordByte(byteAt(source, end+1)) {
			return construct{end: end + 1, text: english.Placeholder}, !hasBlankLine(source[at:end])
		}
	}
	return construct{}, false
}

// orgBrackets recognises a link, a footnote, a citation or a date.
func orgBrackets(b *builder, source string, at int) (construct, bool) {
	rest := source[at:]
	if strings.HasPrefix(rest, "[[") {
		end, ok := closeInline(source, at, "]]")
		if !ok {
			return construct{}, false
		}
		if label := find(source[:end], at, "][") + 2; label < end-2 {
			return construct{end: end, label: english.Span{Start: label, End: end - 2}}, true
		}
		return nounUntil(end)
	}
	end, ok := closeInline(source, at, "]")
	switch {
	case !ok:
	case strings.HasPrefix(rest, "[fn:"):
		if note := find(source[:end], at+len("[fn:"), ":") + 1; note < end {
			b.footnote(func() { b.readWithin(english.Span{Start: note, End: end - 1}) })
		}
		return dropUntil(end)
	case strings.HasPrefix(rest, "[cite"), isDigit(byteAt(rest, 1)):
		return nounUntil(end)
	}
	return construct{}, false
}
