// Package prose finds the sentences in a document and remembers where their bytes came from.
//
// A reader for each [Syntax] hands source ranges to one builder, which unwraps lines, drops markup and
// puts [english.Placeholder] for code, maths, URLs and references. The resulting [Document] maps
// offsets both ways, and turns an edit of a [Sentence] into an edit of the source.
package prose

import (
	"errors"
	"fmt"
	"sort"
	"strings"
	"unicode/utf8"

	"tensaku/model/english"
	"tensaku/model/japanese"
)

// The limits of a document.
const (
	MaxSize    = 16 << 20 // bytes
	MaxNesting = 200      // levels of quotations, lists, groups or brackets
)

var (
	// ErrTooLarge is returned for a document of more than MaxSize bytes.
	ErrTooLarge = fmt.Errorf("the text is larger than %d MB; split it", MaxSize>>20)
	// ErrBinary is returned for data that holds a zero byte.
	ErrBinary = errors.New("this is binary data or UTF-16, not UTF-8 text")

	errEncoding = errors.New("this is not UTF-8; save the file as UTF-8")
	errNesting  = fmt.Errorf("markup is nested more than %d levels deep", MaxNesting)
)

// LineError says on which line a document could not be read.
type LineError struct {
	Line int
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Line, e.Err) }
func (e *LineError) Unwrap() error { return e.Err }

func errorAt(source string, offset int, err error) error {
	return &LineError{Line: 1 + strings.Count(source[:offset], "\n"), Err: err}
}

// Document is the prose of one source text. It never changes, and is safe for concurrent use.
type Document struct {
	Source string
	// Sentences are in source order, except that a footnote follows the paragraph that it interrupts.
	Sentences []Sentence

	text    string  // all the prose, a paragraph a line
	pieces  []piece // cover text in order
	ignored []english.Span
	// aboutCode tells that the prose names variables without any markup.
	aboutCode bool
}

// A piece is a stretch of prose and the source that it came from. The source between pieces is markup.
type piece struct {
	text       int32 // where it starts in the prose; it ends where the next piece starts
	start, end int32 // in the source
	// atomic marks a stand-in, such as a placeholder or the space for a line break. Other pieces are copies.
	atomic bool
}

// Sentence is one sentence, without its markup or line breaks.
type Sentence struct {
	// Text shares its memory with the whole document's prose.
	Text string

	document *Document
	start    int // in document.text
}

// Parse finds the prose in source. It fails only on what is not UTF-8 text or is past the limits.
func Parse(syntax Syntax, source string) (*Document, error) {
	if err := checkText(source); err != nil {
		return nil, err
	}
	b := newBuilder(source)
	syntax.read(b, english.Span{Start: textStart(source), End: len(source)})
	b.end()
	if b.err != nil {
		return nil, b.err
	}
	document := &Document{Source: source, text: b.text.String(), pieces: b.pieces, ignored: ignoredSpans(source, b.directives)}
	document.aboutCode = b.identifiers
	spans := english.Sentences(document.text)
	document.Sentences = make([]Sentence, len(spans))
	for i, span := range spans {
		document.Sentences[i] = Sentence{document.text[span.Start:span.End], document, span.Start}
	}
	return document, nil
}

// textStart returns the offset after the byte-order mark, if there is one.
func textStart(source string) int { return len(source) - len(strings.TrimPrefix(source, "\uFEFF")) }

func checkText(source string) error {
	switch {
	case len(source) > MaxSize:
		return ErrTooLarge
	case strings.IndexByte(source, 0) >= 0:
		return ErrBinary
	case utf8.ValidString(source):
		return nil
	}
	for at, r := range source {
		if r == utf8.RuneError && !strings.HasPrefix(source[at:], "\uFFFD") {
			return errorAt(source, at, errEncoding)
		}
	}
	return nil
}

// IsEnglish reports whether the sentence is English.
func (s Sentence) IsEnglish() bool { return english.IsEnglish(s.Text) }

// IsJapanese reports whether the sentence is Japanese.
func (s Sentence) IsJapanese() bool { return japanese.Is(s.Text) && !s.IsEnglish() }

// Span returns the source bytes from the sentence's first character to its last.
func (s Sentence) Span() english.Span { return s.Source(english.Span{End: len(s.Text)}) }

// Source maps a span of the sentence to the source.
func (s Sentence) Source(span english.Span) english.Span {
	d := s.document
	if span.Start < span.End {
		return english.Span{Start: d.sourceStart(s.start + span.Start), End: d.sourceEnd(s.start + span.End)}
	}
	at := d.sourceStart(s.start)
	if span.Start > 0 {
		at = d.sourceEnd(s.start + span.Start)
	}
	return english.Span{Start: at, End: at}
}

// At maps a source offset to a sentence and an offset in it. The position just after a word counts
// as on it; elsewhere in markup there is no sentence.
func (d *Document) At(offset int) (sentence, at int, ok bool) {
	position := -1
	for i, p := range d.pieces {
		if offset < int(p.start) || offset > int(p.end) || p.start == p.end {
			continue
		}
		if offset == int(p.end) {
			position = d.pieceEnd(i)
			continue
		}
		position = int(p.text)
		if !p.atomic {
			position += offset - int(p.start)
		}
		break
	}
	sentence = sort.Search(len(d.Sentences), func(i int) bool { return d.Sentences[i].start > position }) - 1
	if sentence < 0 || position > d.Sentences[sentence].start+len(d.Sentences[sentence].Text) {
		return 0, 0, false
	}
	return sentence, position - d.Sentences[sentence].start, true
}

// pieceAt returns the index of the piece that holds a byte of the prose.
func (d *Document) pieceAt(position int) int {
	return sort.Search(len(d.pieces), func(i int) bool { return int(d.pieces[i].text) > position }) - 1
}

func (d *Document) pieceEnd(i int) int {
	if i+1 < len(d.pieces) {
		return int(d.pieces[i+1].text)
	}
	return len(d.text)
}

// sourceStart returns where the character at a position of the prose starts in the source.
func (d *Document) sourceStart(position int) int {
	p := d.pieces[d.pieceAt(position)]
	if p.atomic {
		return int(p.start)
	}
	return int(p.start) + position - int(p.text)
}

// sourceEnd returns where the character before a position of the prose ends in the source.
func (d *Document) sourceEnd(position int) int {
	p := d.pieces[d.pieceAt(position-1)]
	if p.atomic {
		return int(p.end)
	}
	return int(p.start) + position - int(p.text)
}
