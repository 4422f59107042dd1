package cli

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"tensaku/lsp/review"
	"tensaku/model/english"
)

// A place is a span of a file. Line and column count from 1, in characters; start and end are byte offsets.
type place struct {
	Path   string `json:"path"`
	Line   int    `json:"line"`
	Column int    `json:"column"`
	Start  int    `json:"start"`
	End    int    `json:"end"`
	Text   string `json:"text"`
}

func (p place) String() string {
	return fmt.Sprintf("%s:%d:%d", printable(p.Path, ""), p.Line, p.Column)
}

// A locator counts lines and columns. It goes on from the last offset, so places in order cost one pass.
type locator struct {
	source               string
	offset, line, column int
}

func newLocator(source string) *locator {
	return &locator{source, len(source) - len(strings.TrimPrefix(source, "\uFEFF")), 1, 1}
}

func (l *locator) place(path string, span english.Span) place {
	if span.Start < l.offset {
		*l = *newLocator(l.source)
	}
	for ; l.offset < span.Start; l.offset++ {
		if c := l.source[l.offset]; c == '\n' || c == '\r' && !strings.HasPrefix(l.source[l.offset:], "\r\n") {
			l.line, l.column = l.line+1, 1
		} else if utf8.RuneStart(c) {
			l.column++
		}
	}
	return place{path, l.line, l.column, span.Start, span.End, l.source[span.Start:span.End]}
}

// jsonLine encodes a value of strings and finite numbers, which cannot fail.
func jsonLine(value any) string {
	var line strings.Builder
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return line.String()
}

func findingJSON(at place, finding review.Finding) string {
	type fix struct {
		Start int    `json:"start"`
		End   int    `json:"end"`
		Text  string `json:"text"`
	}
	fixes := make([]fix, len(finding.Edits))
	for i, edit := range finding.Edits {
		fixes[i] = fix{edit.Start, edit.End, edit.Text}
	}
	return jsonLine(struct {
		place
		Rule       string  `json:"rule"`
		Message    string  `json:"message"`
		Confidence float32 `json:"confidence"`
		Sure       bool    `json:"sure"`
		Fixes      []fix   `json:"fixes"`
	}{at, finding.Rule, finding.Message, finding.Confidence, finding.Sure, fixes})
}

// findingAnnotation writes a workflow command of GitHub Actions.
func findingAnnotation(at place, finding review.Finding) string {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace
	property := func(text string) string { return strings.NewReplacer(":", "%3A", ",", "%2C").Replace(data(text)) }
	end := ""
	if !strings.ContainsAny(at.Text, "\r\n") {
		end = fmt.Sprintf(",endColumn=%d", at.Column+utf8.RuneCountInString(at.Text))
	}
	return fmt.Sprintf("::warning file=%s,line=%d,col=%d%s,title=%s::%s\n",
		property(filepath.ToSlash(filepath.Clean(at.Path))), at.Line, at.Column, end, property("tensaku "+finding.Rule), data(finding.Message))
}

// findingText shows the line, the mark, the reason and the fix.
func findingText(at place, finding review.Finding, source string, colours palette) string {
	shown := finding.Mark
	for _, edit := range finding.Edits {
		shown = english.Span{Start: min(shown.Start, edit.Start), End: max(shown.End, edit.End)}
	}
	line := excerptAround(source, shown)
	var text strings.Builder
	text.WriteString(colours.paint(bold, at.String()) + " " + colours.paint(faint, "["+printable(finding.Rule, "")+"]") + "\n")
	text.WriteString(line.marked(finding.Mark, colours))
	text.WriteString(indented(finding.Message))
	for _, edit := range finding.Edits {
		before, after := line.around(edit.Span)
		text.WriteString("  → " + before + colours.paint(green, printable(edit.Text, "")) + after + "\n")
	}
	return text.String() + "\n"
}
