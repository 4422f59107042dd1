package prose

import (
	"strings"
	"unicode/utf8"

	"tensaku/model/english"
)

// A commentLine is the text of one line of a comment, without its markers.
type commentLine struct {
	english.Span
	column int
	// tabbed tells that a tab follows the marker, and margin that an empty line still counts towards the left margin.
	tabbed, margin bool
}

// newCommentLine takes where the line starts in the file, and what is left of it after its marker.
func newCommentLine(source string, lineStart int, rest english.Span) commentLine {
	text := trim(source, rest)
	indent := source[lineStart:text.Start]
	return commentLine{
		Span:   text,
		column: utf8.RuneCountInString(indent) + 3*strings.Count(indent, "\t"),
		tabbed: rest.Start > lineStart && byteAt(source, rest.Start) == '\t',
	}
}

// readComments reads comments and docstrings, given whole and in order. Those on neighbouring lines form one text.
func (b *builder) readComments(comments []english.Span) {
	var group []commentLine
	previousEnd, previousColumn := textStart(b.source), 0
	for _, comment := range comments {
		between := b.source[previousEnd:comment.Start]
		lineStart := previousEnd + strings.LastIndexAny(between, "\r\n") + 1
		column := comment.Start - lineStart
		if column != previousColumn || strings.TrimSpace(between) != "" || lineStart == previousEnd || hasBlankLine(between) {
			b.readComment(group)
			group = group[:0]
		}
		previousEnd, previousColumn = comment.End, column
		if b.comment(comment.Start, lineEnd(b.source[:comment.End], comment.Start)) {
			continue
		}
		inside := withoutDelimiters(b.source, comment)
		if inside.Start == inside.End {
			group = append(group, commentLine{Span: inside})
		}
		for line := range lines(b.source, inside) {
			if line.Start > inside.Start {
				lineStart = line.Start
				if star := skipBlanks(b.source, line.Start, line.End); star < line.End && b.source[star] == '*' && b.source[inside.Start-1] != '"' {
					line.Start = star + 1
				}
			}
			group = append(group, newCommentLine(b.source, lineStart, line))
		}
	}
	b.readComment(group)
}

// withoutDelimiters returns a comment's inside, or nothing if it does not start as a comment does.
func withoutDelimiters(source string, comment english.Span) english.Span {
	text := source[comment.Start:comment.End]
	for _, pair := range [...][2]string{
		{"/*", "*/"}, {`"""`, `"""`}, {"'''", "'''"}, {"(*", "*)"}, {"{-", "-}"}, {"--[[", "]]"}, {"<!--", "-->"}, {"<#", "#>"}, {"#=", "=#"}, {"=begin", "=end"},
	} {
		if inside, ok := strings.CutPrefix(text, pair[0]); ok {
			inside = strings.TrimLeft(inside, "*!")
			start := comment.End - len(inside)
			return english.Span{Start: start, End: start + len(strings.TrimSuffix(inside, pair[1]))}
		}
	}
	if !isOneOf(text[0], `/#;%-!"`) || strings.ContainsAny(text, "\r\n") {
		return english.Span{Start: comment.End, End: comment.End}
	}
	start := skipRun(source, comment.Start, comment.End)
	if start < comment.End && isOneOf(source[start], "!':") {
		start++
	}
	return english.Span{Start: start, End: comment.End}
}

// readComment reads lines of prose among which code stands, indented or not.
func (b *builder) readComment(lines []commentLine) {
	if len(lines) == 0 {
		return
	}
	b.dialect = dialect{markup: commentMarkup, limit: lines[len(lines)-1].End, technical: true, identifiers: true}
	margin := maxWrap
	for _, line := range lines {
		if line.Start < line.End || line.margin {
			margin = min(margin, line.column)
		}
	}
	f, code, inList, example := flow{builder: b}, fence{}, false, false
	section := maxWrap // the column of the open "Args:" or "Returns:", below which indented lines are prose
	for i, line := range lines {
		text := b.source[line.Start:line.End]
		example = text != "" && (example || strings.HasPrefix(text, ">>>"))
		if text == "" || example || code.holds(text) || code.holdsTagged(text) {
			f.end()
			inList = false
			continue
		}
		if isSectionTitle(text) {
			f.end()
			section = line.column
			continue
		}
		if line.column <= section {
			section = maxWrap
		} else if entry := sectionEntry(text); entry > 0 {
			f.end()
			f.add(b.cutDirective(english.Span{Start: line.Start + entry, End: line.End}))
			continue
		}
		open := f.previous.End > 0
		inList = listMarker(text) > 0 || inList && open
		indented := line.tabbed || i > 0 && line.column >= margin+2 && (section == maxWrap || !open && line.column > section+4)
		hanging := open && !line.tabbed && line.column < margin+12 && !isOneOf(b.source[f.previous.End-1], ":.")
		if line.Start >= b.resume && (indented && !inList && !hanging || isToolLine(text) || looksLikeCode(text)) {
			f.end()
			continue
		}
		if strings.HasPrefix(text, "# ") && !open {
			f.alone(english.Span{Start: line.Start + 1, End: line.End})
			continue
		}
		if tag := docTag(text); tag > 0 {
			f.end()
			line.Start += tag
		}
		f.add(b.cutDirective(line.Span))
	}
	f.end()
}

// holdsTagged follows the blocks of code in Javadoc, Doxygen and JSDoc.
func (f *fence) holdsTagged(line string) bool {
	switch {
	case strings.Contains(line, "</pre>") || hasAnyPrefix(line, "@endcode", `\endcode`, "</code>") || f.tagged && line[0] == '@':
		was := f.tagged
		f.tagged = false
		return was || line[0] != '@'
	case strings.Contains(line, "<pre") || hasAnyPrefix(line, "@code", `\code`, "@example") || line == "<code>":
		f.tagged = true
	}
	return f.tagged
}

// isSectionTitle recognises the parts of a docstring in Google's style that hold prose.
func isSectionTitle(line string) bool {
	switch line {
	case "Args:", "Arguments:", "Attributes:", "Returns:", "Yields:", "Raises:":
		return true
	}
	return false
}

// sectionEntry returns the length of the "name:" or "name (type):" that opens a line of such a part.
func sectionEntry(line string) int {
	name, _, found := strings.Cut(line+" ", ": ")
	if before, _, _ := strings.Cut(name, " ("); !found || strings.Contains(before, " ") {
		return 0
	}
	return len(name) + len(":")
}

// isToolLine recognises what is written for a compiler, a linter or an editor.
func isToolLine(line string) bool {
	return hasAnyPrefix(line, "go:", "+build", "nolint", "lint:", "eslint-", "prettier-", "@ts-", "noqa", "type:", "pylint:", "shellcheck ", "-*-", "vim:", "SPDX-")
}

// docTag returns the length of the "@param name", ":returns:" or "TODO(name):" that opens a line.
func docTag(line string) int {
	if field := rstField(line); field > 0 {
		return field
	}
	word := func(at int) int { return skipBlanks(line, skipWhile(line, at, len(line), isTokenByte), len(line)) }
	end := word(0)
	switch tag := strings.TrimSpace(line[:end]); {
	case hasAnyPrefix(tag, "TODO", "FIXME", "NOTE(", "BUG(", "XXX"):
		return end
	case !isOneOf(line[0], `@\`):
		return 0
	case byteAt(line, end) == '{':
		end = skipBlanks(line, after(line, end, "}"), len(line))
	}
	if hasAnyPrefix(line[1:], "param", "tparam", "throws", "exception", "prop") {
		end = word(end)
	}
	return end
}

func commentMarkup(b *builder, source string, at int) (construct, bool) {
	switch rest := source[at:]; {
	case strings.HasPrefix(rest, "{@"):
		end, ok := closeInline(source, at, "}")
		return construct{end: end, text: english.Placeholder}, ok
	case strings.HasPrefix(rest, "[`"):
		return codeLink(source, at)
	case hasAnyPrefix(rest, "<code>", "<c>", "<tt>"):
		end, ok := closeInline(source, at, "</"+rest[1:after(rest, 0, ">")])
		return construct{end: end, text: english.Placeholder}, ok
	case rest[0] == '<':
		switch tag := rest[:after(rest[:min(len(rest), 12)], 0, ">")]; strings.Trim(tag, "</>") {
		case "b", "i", "em", "strong":
			return dropUntil(at + len(tag))
		case "p", "li", "ul", "ol", "br", "summary", "remarks", "returns":
			return construct{end: at + len(tag), text: "\n"}, true
		}
	case rest[0] == '$':
		return construct{}, false
	}
	return plainMarkup(b, source, at)
}
