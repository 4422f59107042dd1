package prose

import (
	"strings"
	"unicode"

	"golang.org/x/net/html"

	"tensaku/model/english"
)

// A dialect says how to read the text within a line.
type dialect struct {
	// markup recognises an inline construct at a punctuation mark. The source is cut where constructs must end.
	markup func(b *builder, source string, at int) (construct, bool)
	limit  int
	// technical reads "os.Open" and "-v" as code, where a learner's essay would have a slip of the space bar.
	technical bool
	// identifiers reads "readFile" as code.
	identifiers bool
}

// A construct is inline markup that runs up to end. Text stands for it, or else the label inside it is read.
type construct struct {
	end   int
	text  string
	label english.Span
}

func nounUntil(end int) (construct, bool) {
	return construct{end: end, text: english.Placeholder}, true
}

func dropUntil(end int) (construct, bool) { return construct{end: end}, true }

// marks holds the bytes at which markup or code may show itself.
var marks = [256]bool{
	'#': true, '$': true, '%': true, '&': true, '(': true, '*': true, '+': true, '-': true, '.': true, '/': true, ':': true,
	'<': true, '=': true, '>': true, '@': true, '[': true, '\\': true, '^': true, '_': true, '`': true, '{': true, '|': true, '~': true,
}

// read adds the text of one line, or of part of it.
func (b *builder) read(start, end int) {
	source := b.source
	start = max(start, b.resume)
	judged := start // the tokens before this are not code
	for at := start; at < end; at++ {
		c := source[at]
		if !marks[c] && (!b.identifiers || !isUpper(c) || at == start || !isLower(source[at-1])) {
			continue
		}
		if b.markup != nil && marks[c] {
			if found, ok := b.markup(b, source[:b.limit], at); ok {
				b.copy(start, at)
				b.put(at, found.end, found.text)
				if found.label.End > found.label.Start {
					b.nested(at, func() { b.readWithin(found.label) })
				}
				start, at, b.resume = found.end, found.end-1, found.end
				continue
			}
		}
		if at < judged {
			continue
		}
		token := tokenAround(source, max(start, judged), at, end)
		if at < token.Start {
			judged = token.Start
			continue
		}
		judged = skipWhile(source, at, end, isTokenByte)
		if at < token.End && b.isCode(source[token.Start:token.End]) && (token.Start > start || !b.continuesWord(start)) {
			b.copy(start, token.Start)
			b.noun(token.Start, token.End)
			start, at = token.End, token.End-1
		}
	}
	b.copy(start, end)
}

// continuesWord tells the hyphen of "$k$-means", or a dash just after markup, from that of an option.
func (b *builder) continuesWord(at int) bool {
	last := b.last()
	return b.source[at] == '-' && b.pending.kind == noBreak && (unicode.IsLetter(last) || string(last) == english.Placeholder)
}

// readWithin reads a range that no construct may leave.
func (b *builder) readWithin(span english.Span) {
	outer := b.limit
	b.limit = span.End
	b.readWrapped(span.Start, span.End)
	b.limit = outer
}

// readWrapped adds text in which every line break is a space.
func (b *builder) readWrapped(start, end int) {
	source := b.source[:end]
	for start < end {
		stop := lineEnd(source, start)
		if stop == end {
			b.read(start, end)
			return
		}
		last := stop
		for last > start && isBlank(source[last-1]) {
			last--
		}
		b.read(start, last)
		start = skipWhile(source, stop, end, isWhitespace)
		b.wrap(last, start, softBreak)
	}
}

// entity recognises an HTML character reference.
func entity(source string, at int) (construct, bool) {
	if source[at] != '&' {
		return construct{}, false
	}
	end := skipWhile(source, at+1, min(at+32, len(source)), func(c byte) bool { return isWordByte(c) || c == '#' })
	if byteAt(source, end) != ';' {
		return construct{}, false
	}
	name := source[at : end+1]
	text := html.UnescapeString(name)
	if isWhitespace(text[0]) {
		text = " "
	}
	return construct{end: end + 1, text: text}, text != name
}

// escape recognises a backslash before a punctuation mark.
func escape(source string, at int) (construct, bool) {
	if next := byteAt(source, at+1); source[at] != '\\' || isWhitespace(next) || isWordByte(next) || next > '~' {
		return construct{}, false
	}
	return construct{end: at + 2, text: source[at+1 : at+2]}, true
}

// codeSpan recognises text between equal runs of backquotes.
func codeSpan(source string, at int) (construct, bool) {
	open := skipRun(source, at, len(source))
	// Some keyboards give "don`t", and old manuals quote `like this'.
	if isWordByte(byteAt(source, at-1)) {
		return construct{end: open, text: "'"}, true
	}
	if word := skipWhile(source, open, len(source), isNameByte); byteAt(source, word) == '\'' && !isWordByte(byteAt(source, word+1)) && word > open {
		return nounUntil(skipRun(source, word, len(source)))
	}
	if end, ok := closeInline(source, open, source[at:open]); ok {
		return nounUntil(end)
	}
	return construct{end: open, text: `"`}, true
}

// codeLink recognises [`name`], which Rust's documentation links without a target.
func codeLink(source string, at int) (construct, bool) {
	end, ok := closeInline(source, at+len("[`"), "`")
	return construct{end: end + 1, text: english.Placeholder}, ok && byteAt(source, end) == ']' && !isOneOf(byteAt(source, end+1), "([")
}

// emphasis recognises a run of marks that touches a word on one side only.
func emphasis(source string, at int) (construct, bool) {
	end := skipRun(source, at, min(at+3, len(source)))
	before, next := byteAt(source, at-1), byteAt(source, end)
	if isOneOf(before, " \t\r\n(\"'*/_") && (isWordByte(next) || next > '~' || isOneOf(next, "*/_")) {
		if _, closed := closeInline(source, end, source[at:end]); closed && !isCodeLike(source, at, end) {
			return dropUntil(end)
		}
	}
	if !isWhitespace(before) && before != source[at] && isOneOf(next, " \t\r\n.,;:!?)\"'*/_-") {
		return dropUntil(end)
	}
	return construct{}, false
}

// isCodeLike tells "/usr/bin" and "_private_name" from emphasis: the mark comes again inside the word.
func isCodeLike(source string, at, end int) bool {
	again := skipWhile(source, end, len(source), func(c byte) bool { return isWordByte(c) || c == '.' || c == '-' })
	return byteAt(source, again) == source[at] && isWordByte(byteAt(source, again+1)) || source[at:end] == "__"
}

// dollarMaths recognises $x$ and $$x$$, but not "$5 or $6".
func dollarMaths(source string, at int) (construct, bool) {
	if strings.HasPrefix(source[at:], "$$") {
		end, ok := closeInline(source, at+2, "$$")
		return construct{end: end, text: english.Placeholder}, ok
	}
	end, ok := closeInline(source, at+1, "$")
	if !ok || isWhitespace(source[at+1]) || isWhitespace(source[end-2]) || isDigit(byteAt(source, end)) {
		return construct{}, false
	}
	return nounUntil(end)
}

// texMaths recognises the maths that Markdown, Org and HTML borrow from LaTeX.
func texMaths(source string, at int) (construct, bool) {
	closer := ""
	switch {
	case source[at] == '$':
		return dollarMaths(source, at)
	case strings.HasPrefix(source[at:], `\(`):
		closer = `\)`
	case strings.HasPrefix(source[at:], `\[`):
		closer = `\]`
	default:
		return construct{}, false
	}
	end, ok := closeInline(source, at+2, closer)
	return construct{end: end, text: english.Placeholder}, ok
}

// template recognises the tags of Jinja, Liquid, Hugo and their kin.
func template(source string, at int) (construct, bool) {
	for _, tag := range [...]struct{ open, closer, text string }{
		{"{{", "}}", english.Placeholder}, {"{%", "%}", english.Placeholder}, {"{#", "}", ""}, {"{:", "}", ""}, {"${", "}", english.Placeholder},
	} {
		if strings.HasPrefix(source[at:], tag.open) {
			end, ok := closeInline(source, at+len(tag.open), tag.closer)
			return construct{end: end, text: tag.text}, ok
		}
	}
	return construct{}, false
}
