package corpus

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tensaku/model/english"
)

func readM2(path string) (sentences []Learner, err error) {
	var tokens []english.Span
	annotator := ""
	err = Lines(path, func(line string) error {
		switch kind, rest, _ := strings.Cut(strings.TrimSpace(line), " "); {
		case kind == "S":
			var text string
			text, tokens = detokenize(strings.Fields(rest))
			sentences, annotator = append(sentences, Learner{Text: text}), ""
		case kind == "A" && len(sentences) > 0:
			fields := strings.Split(rest, "|||")
			if annotator = cmp.Or(annotator, fields[len(fields)-1]); annotator == fields[len(fields)-1] {
				return sentences[len(sentences)-1].addM2(fields, tokens)
			}
		case kind != "":
			return errors.New(`an M2 line is empty, "S" and a sentence, or "A" and an edit of that sentence`)
		}
		return nil
	})
	return sentences, err
}

func (l *Learner) addM2(fields []string, tokens []english.Span) error {
	var start, end int
	if _, err := fmt.Sscan(fields[0], &start, &end); err != nil || len(fields) < 4 {
		return errors.New("an edit is two token numbers, a type, a correction and an annotator, between |||")
	}
	if fields[1] == "noop" {
		return nil
	}
	if start < 0 || start > end || end > len(tokens) {
		return fmt.Errorf("the edit %d %d lies outside a sentence of %d tokens", start, end, len(tokens))
	}
	edit := Edit{Unknown: fields[1] == "UNK" || fields[1] == "Um"}
	replacement := strings.Fields(strings.ReplaceAll(fields[2], "-NONE-", ""))
	edit.Text, _ = detokenize(replacement)
	if start > 0 {
		edit.Start, edit.End = tokens[start-1].End, tokens[start-1].End
	}
	if start < end {
		edit.End = tokens[end-1].End
	}
	// The edit takes in the space before it, so that the replacement can bring its own.
	switch {
	case len(replacement) == 0 || attaches(replacement[0]):
	case start > 0:
		edit.Text = " " + edit.Text
	case start == end:
		edit.Text += " "
	}
	l.Edits = append(l.Edits, edit)
	sortEdits(l.Edits)
	return nil
}

func attaches(token string) bool {
	return slices.Contains([]string{"n't", "'s", "'re", "'ve", "'ll", "'d", "'m", ".", ",", ";", ":", "!", "?", "%", ")"}, token)
}

// detokenize spaces tokens as people write, and returns where each one lies.
func detokenize(tokens []string) (string, []english.Span) {
	var text strings.Builder
	spans, quoted, opened := make([]english.Span, len(tokens)), false, true
	for i, token := range tokens {
		closes := token == `"` && quoted
		if !opened && !closes && !attaches(token) {
			text.WriteByte(' ')
		}
		spans[i] = english.Span{Start: text.Len(), End: text.Len() + len(token)}
		text.WriteString(token)
		opened = token == "(" || token == `"` && !quoted
		quoted = quoted != (token == `"`)
	}
	return text.String(), spans
}
