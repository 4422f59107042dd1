package review

import (
	"slices"
	"strings"

	"tensaku/lsp/prose"
	"tensaku/model/english"
	"tensaku/model/feedback"
	"tensaku/model/feedback/detect"
)

// Finding is an error placed in a document. The embedded offsets are bytes in Sentence.
type Finding struct {
	feedback.Finding
	Sentence string
	// ID is the settings.FindingID by which it can be ignored.
	ID string
	// Mark is what to underline, in source bytes.
	Mark english.Span
	// Edits has each of Fixes as an edit of the source.
	Edits []detect.Edit
}

// placed maps a finding to the source. It drops the fixes that would break markup.
func (f Finding) placed(sentence *prose.Sentence) Finding {
	f.Mark = sentence.Source(f.Span)
	fixes := f.Fixes
	f.Fixes = nil
	for i, fix := range fixes {
		if edit, safe := sentence.Edit(fix); safe {
			f.Fixes, f.Edits = append(f.Fixes, fix), append(f.Edits, edit)
		} else if i == 0 {
			f.Sure = false
		}
	}
	return f
}

// SureEdits returns the fixes that may be applied unseen, in source order and without overlaps.
func SureEdits(findings []Finding) []detect.Edit {
	var edits []detect.Edit
	for _, finding := range findings {
		if !finding.Sure || len(finding.Edits) == 0 {
			continue
		}
		if edit := finding.Edits[0]; len(edits) == 0 || edits[len(edits)-1].End < edit.Start {
			edits = append(edits, edit)
		}
	}
	return edits
}

// awaitsTheRest reports whether a finding may only reflect that its sentence is still being typed, or is a fragment:
// it marks a last word with no punctuation after it, or asks for a word whose beginning that last word already is.
// It looks at the text alone, so that a document has the same findings however it was typed.
func awaitsTheRest(sentence string, finding feedback.Finding) bool {
	words := english.Words(sentence)
	if len(words) == 0 {
		return false
	}
	last := words[len(words)-1]
	if last.IsPunctuation() {
		return false
	}
	return finding.End > last.Start || slices.ContainsFunc(finding.Fixes, func(fix detect.Edit) bool {
		added := strings.Fields(strings.ToLower(fix.Text))
		return strings.TrimSpace(sentence[min(fix.End, last.Start):last.Start]) == "" &&
			len(added) > 0 && strings.HasPrefix(added[len(added)-1], last.Lower())
	})
}
