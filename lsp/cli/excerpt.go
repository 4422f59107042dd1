package cli

import (
	"io"
	"os"
	"runtime"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"tensaku/model/english"
)

const (
	margin = "    "
	// textColumns fits a terminal of 80 columns, after the margin.
	textColumns = 76
)

// printable replaces with spaces the control characters that could drive a terminal, except those to keep.
func printable(text, keep string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\r' || r == '\uFEFF':
			return -1
		case r == '\uFFFC':
			return '…'
		case unicode.IsControl(r) && !strings.ContainsRune(keep, r):
			return ' '
		}
		return r
	}, text)
}

// A palette tells whether to use colour.
type palette bool

const (
	bold   = "1"
	faint  = "2"
	green  = "1;32"
	yellow = "1;33"
)

func paletteFor(out io.Writer) palette {
	// The old Windows console prints colour codes as they are.
	understood := os.Getenv("TERM") != "dumb" && (runtime.GOOS != "windows" || os.Getenv("WT_SESSION") != "")
	return palette(understood && os.Getenv("NO_COLOR") == "" && isTerminal(out))
}

func (p palette) paint(colour, text string) string {
	if !p || text == "" {
		return text
	}
	return "\x1b[" + colour + "m" + text + "\x1b[0m"
}

// An excerpt is as much of a line as fits around something in it.
type excerpt struct {
	source string
	english.Span
	// opening and closing are an ellipsis where the line goes on.
	opening, closing string
}

func excerptAround(source string, span english.Span) excerpt {
	e := excerpt{source: source, Span: span}
	const spare = 8 // for the ellipses and a longer fix
	room := textColumns - spare - uniseg.StringWidth(source[span.Start:span.End])
	goesOn := func(r rune, size int) bool { return size > 0 && r != '\n' && r != '\r' }
	for grown := true; grown && room > 0; {
		grown = false
		if r, size := utf8.DecodeLastRuneInString(source[:e.Start]); goesOn(r, size) {
			e.Start, room, grown = e.Start-size, room-max(1, uniseg.StringWidth(string(r))), true
		}
		if r, size := utf8.DecodeRuneInString(source[e.End:]); goesOn(r, size) {
			e.End, room, grown = e.End+size, room-max(1, uniseg.StringWidth(string(r))), true
		}
	}
	if goesOn(utf8.DecodeLastRuneInString(source[:e.Start])) {
		e.Start, e.opening = e.Start+strings.IndexByte(source[e.Start:span.Start], ' ')+1, "…"
	}
	if goesOn(utf8.DecodeRuneInString(source[e.End:])) {
		if space := strings.LastIndexByte(source[span.End:e.End], ' '); space >= 0 {
			e.End = span.End + space
		}
		e.closing = "…"
	}
	return e
}

// around returns the excerpt's text on either side of a span.
func (e excerpt) around(span english.Span) (before, after string) {
	return e.opening + strings.TrimLeft(printable(e.source[e.Start:span.Start], ""), " "), printable(e.source[span.End:e.End], "") + e.closing
}

// marked returns the excerpt, and a line that underlines the mark.
func (e excerpt) marked(mark english.Span, colours palette) string {
	before, after := e.around(mark)
	text := printable(e.source[mark.Start:mark.End], "")
	return margin + before + colours.paint(yellow, text) + after + "\n" +
		margin + strings.Repeat(" ", uniseg.StringWidth(before)) + colours.paint(yellow, strings.Repeat("^", max(1, uniseg.StringWidth(text)))) + "\n"
}

// indented wraps text within the margin.
func indented(text string) string {
	var wrapped strings.Builder
	for paragraph := range strings.Lines(printable(text, "\n")) {
		rest, line, state := strings.TrimRight(paragraph, "\n"), "", -1
		for rest != "" {
			var word string
			word, rest, _, state = uniseg.FirstLineSegmentInString(rest, state)
			if line != "" && uniseg.StringWidth(strings.TrimRight(line+word, " ")) > textColumns {
				wrapped.WriteString(margin + strings.TrimRight(line, " ") + "\n")
				line = ""
			}
			line += word
		}
		wrapped.WriteString(strings.TrimRight(margin+line, " ") + "\n")
	}
	return wrapped.String()
}
