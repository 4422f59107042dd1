package report

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tensaku/lsp/prose"
	"tensaku/lsp/review"
	"tensaku/model/english"
)

// page is an essay as the template shows it.
type page struct {
	Essay
	Number, Words int
	Sections      []section
	notes         []*note
}

type section struct {
	Heading string
	// Blank and Foreign say why nothing could be found.
	Blank, Foreign bool
	Pieces         []piece
}

// piece is text, and then a marked word with its note, if it has one.
type piece struct {
	Text, Marked string
	Note         *note
}

// note is a comment in the margin.
type note struct {
	ID        string
	Page      int
	Dismissed bool
	// Kind numbers its row in the chart.
	Kind          int
	Hint, Message string
	// Change shows the fix among its neighbours, and Sentence the whole sentence around Change.Removed.
	Change, Sentence change

	finding review.Finding
}

type change struct{ Before, Removed, Inserted, After string }

func (r Report) pages() []page {
	pages := make([]page, len(r.Essays))
	seen := map[string]int{}
	for i, essay := range r.Essays {
		p := page{Essay: essay, Number: i + 1}
		for _, part := range essay.Parts {
			text := unwrap(part.Document.Source)
			s := section{Heading: part.Heading, Blank: strings.TrimSpace(text) == ""}
			s.Foreign = !s.Blank && !slices.ContainsFunc(part.Document.Sentences, prose.Sentence.IsEnglish)
			for range strings.FieldsSeq(text) {
				p.Words++
			}
			at := 0
			for _, f := range part.Findings {
				n := r.noteOn(f, essay.Learner, seen)
				n.Page = p.Number
				start, end := max(at, f.Mark.Start), max(at, f.Mark.End)
				s.Pieces = append(s.Pieces, piece{text[at:start], text[start:end], n})
				p.notes, at = append(p.notes, n), end
			}
			s.Pieces = append(s.Pieces, piece{Text: strings.TrimRightFunc(text[at:], unicode.IsSpace)})
			p.Sections = append(p.Sections, s)
		}
		pages[i] = p
	}
	return pages
}

// noteOn names a finding by its learner, sentence and place alone, so that a dismissal outlasts
// other essays coming and going, edits elsewhere in this one, and a change of language or comment.
func (r Report) noteOn(f review.Finding, learner string, seen map[string]int) *note {
	place := fmt.Sprint(learner, "\x00", f.Sentence, "\x00", f.Start)
	seen[place]++
	digest := sha256.Sum256(fmt.Append(nil, place, "\x00", seen[place]))
	n := &note{ID: hex.EncodeToString(digest[:idBytes]), Hint: f.Hint, finding: f}
	n.Dismissed = r.Dismissed[n.ID]
	n.Sentence = changeOf(f.Sentence, f.Span, "")
	if r.Hints {
		return n
	}
	if n.Message = f.Message; len(f.Fixes) > 0 {
		n.Change = changeOf(f.Sentence, f.Fixes[0].Span, f.Fixes[0].Text).amongNeighbours()
	}
	return n
}

func changeOf(sentence string, span english.Span, inserted string) change {
	shown := strings.NewReplacer(english.Placeholder, "…").Replace
	return change{shown(sentence[:span.Start]), shown(sentence[span.Start:span.End]), inserted, shown(sentence[span.End:])}
}

// amongNeighbours keeps one word on each side.
func (c change) amongNeighbours() change {
	c.Before = c.Before[strings.LastIndexByte(strings.TrimRight(c.Before, " "), ' ')+1:]
	rest := strings.TrimLeft(c.After, " ")
	if end := strings.IndexByte(rest, ' '); end >= 0 {
		c.After = c.After[:len(c.After)-len(rest)+end]
	}
	return c
}

// unwrap joins lines that break in mid-sentence, since the page's column is narrower than the writer's. No byte moves.
func unwrap(source string) string {
	text := []byte(source)
	for i, b := range text {
		if b == '\r' && i+1 < len(text) && text[i+1] == '\n' {
			text[i] = ' '
		}
		if next, _ := utf8.DecodeRune(text[i+1:]); b == '\n' && unicode.IsLower(next) && i > 0 && text[i-1] != '\n' {
			text[i] = ' '
		}
	}
	return string(text)
}
