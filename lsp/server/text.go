package server

import (
	"sort"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"tensaku/model/english"
)

// text is one version of a document. It alone converts between byte offsets and the editor's positions.
type text struct {
	source   string
	lines    []int // the offset at which each line starts
	encoding protocol.PositionEncodingKind
}

// position and region are the protocol's Position and Range as editors really send them, which can be negative.
type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type region struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

func newText(source string, encoding protocol.PositionEncodingKind) text {
	lines := make([]int, 1, strings.Count(source, "\n")+1)
	ends := "\n"
	if strings.Contains(source, "\r") {
		ends = "\r\n"
	}
	for at := 0; ; {
		length := strings.IndexAny(source[at:], ends)
		if length < 0 {
			return text{source, lines, encoding}
		}
		if at += length + 1; strings.HasPrefix(source[at-1:], "\r\n") {
			at++
		}
		lines = append(lines, at)
	}
}

// replace returns the text with a span replaced.
func (t text) replace(span english.Span, with string) text {
	return newText(t.source[:span.Start]+with+t.source[span.End:], t.encoding)
}

// width is the number of the editor's units in a character of the given size in bytes.
func (t text) width(r rune, size int) int {
	switch t.encoding {
	case protocol.PositionEncodingKindUTF8:
		return size
	case protocol.PositionEncodingKindUTF32:
		return 1
	}
	return utf16.RuneLen(r)
}

// offset moves a position that is past the end of its line, or inside a character, back to the nearest real one.
func (t text) offset(p position) int {
	if p.Line < 0 {
		return 0
	}
	if p.Line >= len(t.lines) {
		return len(t.source)
	}
	at := t.lines[p.Line]
	for left := max(p.Character, 0); at < len(t.source) && t.source[at] != '\n' && t.source[at] != '\r'; {
		r, size := utf8.DecodeRuneInString(t.source[at:])
		if left -= t.width(r, size); left < 0 {
			break
		}
		at += size
	}
	return at
}

func (t text) span(r region) english.Span {
	start, end := t.offset(r.Start), t.offset(r.End)
	return english.Span{Start: min(start, end), End: max(start, end)}
}

// locator turns offsets into positions. It goes on from the last one, so that offsets in order take one pass over a long line.
type locator struct {
	text
	at   int
	last protocol.Position
}

func (l *locator) position(offset int) protocol.Position {
	line := sort.SearchInts(l.lines, offset+1) - 1
	if uint32(line) != l.last.Line || offset < l.at {
		l.at, l.last = l.lines[line], protocol.Position{Line: uint32(line)}
	}
	for l.at < offset {
		r, size := utf8.DecodeRuneInString(l.source[l.at:])
		l.at += size
		l.last.Character += uint32(l.width(r, size))
	}
	return l.last
}

func (l *locator) rangeOf(span english.Span) protocol.Range {
	return protocol.Range{Start: l.position(span.Start), End: l.position(span.End)}
}
