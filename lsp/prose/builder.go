package prose

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"tensaku/model/english"
	"tensaku/model/japanese"
)

// A builder collects prose from ranges of the source. Within a paragraph, ranges must come in order.
type builder struct {
	source     string
	text       strings.Builder
	pieces     []piece
	directives []directive
	err        error

	dialect
	// resume is where the last inline construct ended, which may be on a later line.
	resume int
	// lineStart is where the current line starts in text, and pending is the break that will follow it.
	lineStart int
	pending   lineBreak
	footnotes []func()
	depth     int
}

type lineBreak struct {
	english.Span
	kind breakKind
}

type breakKind uint8

const (
	noBreak   breakKind = iota
	softBreak           // the line was wrapped
	hardBreak           // the writer chose to break here, and may have ended the sentence
)

func newBuilder(source string) *builder {
	b := &builder{source: source, pieces: make([]piece, 0, len(source)/32)}
	b.text.Grow(len(source) + 1)
	return b
}

// last returns the last character of the prose, which is a line feed at the start of a paragraph.
func (b *builder) last() rune {
	if b.text.Len() == 0 {
		return '\n'
	}
	r, _ := utf8.DecodeLastRuneInString(b.text.String())
	return r
}

// copy adds source text as it stands. The range holds no line break.
func (b *builder) copy(start, end int) {
	if start < end && isBlank(b.source[start]) && (b.pending.kind != noBreak || b.last() == ' ' || b.last() == '\n') {
		start = skipBlanks(b.source, start, end)
	}
	if start >= end {
		return
	}
	b.join(b.source[start:end])
	if n := len(b.pieces) - 1; n >= 0 && !b.pieces[n].atomic && int(b.pieces[n].end) == start {
		b.pieces[n].end = int32(end)
	} else {
		b.pieces = append(b.pieces, piece{int32(b.text.Len()), int32(start), int32(end), false})
	}
	b.text.WriteString(b.source[start:end])
}

// put adds text that stands for a range of the source.
func (b *builder) put(start, end int, text string) {
	if text == "" || text == " " && (b.pending.kind != noBreak || b.last() == ' ' || b.last() == '\n') {
		return
	}
	b.join(text)
	b.write(start, end, text)
}

func (b *builder) write(start, end int, text string) {
	b.pieces = append(b.pieces, piece{int32(b.text.Len()), int32(start), int32(end), true})
	b.text.WriteString(text)
}

// noun adds a placeholder for code, maths, a URL or a reference.
func (b *builder) noun(start, end int) { b.put(start, end, english.Placeholder) }

// display adds a displayed formula, which ends its sentence if it holds the stop.
func (b *builder) display(start, end int, formula string) {
	b.noun(start, end)
	if formula = strings.TrimRight(formula, " \t\r\n\\,;"); strings.HasSuffix(formula, ".") && !strings.HasSuffix(formula, `\right.`) {
		b.end()
	}
}

// wrap adds a line break inside a paragraph. Its range takes in the next line's indentation and prefix.
func (b *builder) wrap(start, end int, kind breakKind) {
	if start >= b.resume && b.last() != '\n' && kind > b.pending.kind {
		b.pending = lineBreak{english.Span{Start: start, End: end}, kind}
	}
}

// join settles a pending line break, now that the text after it is known.
func (b *builder) join(next string) {
	pending := b.pending
	if pending.kind == noBreak {
		return
	}
	b.pending = lineBreak{}
	if glue := glue(b.text.String()[b.lineStart:], next, pending.kind); glue == "\n" || glue == " " && b.last() != ' ' {
		b.write(pending.Start, pending.End, glue)
	}
	b.lineStart = b.text.Len()
}

// glue returns what joins two lines: a space, nothing between Japanese characters, or a line feed between sentences.
func glue(line, next string, kind breakKind) string {
	line = strings.TrimRight(line, " \t")
	last, _ := utf8.DecodeLastRuneInString(line)
	first, _ := utf8.DecodeRuneInString(next)
	switch before, after := isWide(last), isWide(first); {
	case before && isSalutation(line):
		return "\n"
	case before && after:
		if kind == hardBreak && !japanese.IsHiragana(last) && last != '、' && last != '，' {
			return "\n"
		}
		return ""
	case before && isEnglishLine(next) && !english.IsEnglish(line), after && isEnglishLine(line) && japanese.Is(next) && !english.IsEnglish(next):
		return "\n"
	case kind == hardBreak && !unicode.IsLower(first) && !strings.HasPrefix(next, english.Placeholder) && !leadsOn(line):
		return "\n"
	}
	return " "
}

// isWide reports whether a character is set without spaces, as Japanese is.
func isWide(r rune) bool {
	return r >= '、' && (r <= 'ヿ' || japanese.IsKanji(r) || strings.ContainsRune("，．！？（）：", r))
}

func isEnglishLine(line string) bool {
	return strings.Count(strings.TrimSpace(line), " ") >= 2 && !strings.ContainsFunc(line, isWide)
}

func isSalutation(line string) bool {
	if utf8.RuneCountInString(line) > 30 {
		return false
	}
	for _, word := range [...]string{"同様", "仕様", "模様", "多様", "たくさん"} {
		if strings.HasSuffix(line, word) {
			return false
		}
	}
	for _, title := range [...]string{"様", "さま", "さん", "先生", "殿", "各位", "御中"} {
		if strings.HasSuffix(strings.TrimSuffix(line, "へ"), title) {
			return true
		}
	}
	return false
}

// leadsOn reports whether a line stops at a word that seldom ends a sentence.
func leadsOn(line string) bool {
	word := line[strings.LastIndexByte(line, ' ')+1:]
	switch word {
	case "a", "an", "the", "and", "or", "but", "that", "my", "is", "are", "was", "were", "when", "because", "if":
		return true
	}
	return english.PrepositionOf(word) != english.None
}

// end closes the paragraph, and reads the footnotes that it held.
func (b *builder) end() {
	b.pending = lineBreak{}
	if b.last() != '\n' {
		at := int(b.pieces[len(b.pieces)-1].end)
		b.write(at, at, "\n")
	}
	b.lineStart = b.text.Len()
	footnotes, resume := b.footnotes, b.resume
	b.footnotes = nil
	for _, read := range footnotes {
		b.resume = 0
		read()
		b.end()
	}
	b.resume = resume
}

// footnote puts off reading a note until the paragraph ends, so that the sentence around it stays whole.
func (b *builder) footnote(read func()) {
	depth := b.depth + 1
	b.footnotes = append(b.footnotes, func() {
		outer := b.depth
		b.depth = depth
		read()
		b.depth = outer
	})
}

// nested reads one level deeper, unless that is past the limit.
func (b *builder) nested(at int, read func()) {
	if b.depth >= MaxNesting {
		b.fail(at, errNesting)
	}
	if b.err == nil {
		b.depth++
		read()
		b.depth--
	}
}

func (b *builder) fail(at int, err error) {
	if b.err == nil {
		b.err = errorAt(b.source, at, err)
	}
}
