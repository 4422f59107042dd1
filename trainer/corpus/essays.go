package corpus

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"tensaku/model/english"
)

// essay is a line of the BEA-2019 corpora. Edits has [annotator, [[start, end, correction, type?]…]], in characters.
type essay struct {
	Text  *string              `json:"text"`
	Edits [][2]json.RawMessage `json:"edits"`
}

func readEssays(path string) (sentences []Learner, err error) {
	err = Lines(path, func(line string) error {
		if strings.TrimSpace(line) == "" {
			return nil
		}
		var e essay
		if err := json.Unmarshal([]byte(line), &e); err != nil {
			return err
		}
		if e.Text == nil {
			return errors.New(`an essay has "text" and "edits"`)
		}
		edits, err := e.firstAnnotator()
		sentences = append(sentences, split(*e.Text, edits)...)
		return err
	})
	return sentences, err
}

func (e essay) firstAnnotator() (edits []Edit, err error) {
	if len(e.Edits) == 0 {
		return nil, nil
	}
	var rows []json.RawMessage
	if err := json.Unmarshal(e.Edits[0][1], &rows); err != nil {
		return nil, err
	}
	var offsets []int
	for offset := range *e.Text + " " {
		offsets = append(offsets, offset)
	}
	for _, row := range rows {
		var start, end int
		var correction *string
		if err := json.Unmarshal(row, &[3]any{&start, &end, &correction}); err != nil || start < 0 || start > end || end >= len(offsets) {
			return nil, fmt.Errorf("%s is not an edit within the text", row)
		}
		edit := Edit{Unknown: correction == nil}
		if edit.Start, edit.End = offsets[start], offsets[end]; correction != nil {
			edit.Text = spaced(*e.Text, edit.Span, *correction)
		}
		edits = append(edits, edit)
	}
	sortEdits(edits)
	return edits, nil
}

// spaced adds the spaces that the FCE corpus leaves out around an inserted word.
func spaced(text string, span english.Span, correction string) string {
	if span.Start < span.End || correction == "" || attaches(correction[:1]) {
		return correction
	}
	if span.Start > 0 && text[span.Start-1] == ' ' || span.Start == 0 || text[span.Start-1] == '\n' {
		return correction + " "
	}
	if span.Start == len(text) || text[span.Start] == ' ' || attaches(text[span.Start:span.Start+1]) {
		return " " + correction
	}
	return correction
}

// split cuts an essay into sentences. An edit that crosses a boundary is Unknown on both sides.
func split(text string, edits []Edit) (sentences []Learner) {
	for _, span := range english.Sentences(text) {
		l := Learner{Text: text[span.Start:span.End]}
		for len(edits) > 0 && edits[0].End < span.Start {
			edits = edits[1:]
		}
		for _, edit := range edits {
			if edit.Start > span.End {
				break
			}
			edit.Unknown = edit.Unknown || edit.Start < span.Start || edit.End > span.End
			edit.Start, edit.End = max(edit.Start-span.Start, 0), max(min(edit.End, span.End)-span.Start, 0)
			l.Edits = append(l.Edits, edit)
		}
		sentences = append(sentences, l)
	}
	return sentences
}
