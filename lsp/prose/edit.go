package prose

import (
	"strings"
	"unicode/utf8"

	"tensaku/model/english"
	"tensaku/model/feedback/detect"
)

// Edit turns an edit of the sentence into one edit of the source that changes only the words that differ.
// Markup and line prefixes among them stay, and emphasis that would be left empty goes. It reports false
// when that cannot be done, as when a link would lose all its text or a placeholder would change.
func (s Sentence) Edit(edit detect.Edit) (detect.Edit, bool) {
	if edit.Start < 0 || edit.End < edit.Start || edit.End > len(s.Text) {
		return detect.Edit{}, false
	}
	small, ok := changes(s.Text[edit.Start:edit.End], edit.Text)
	if !ok || len(small) == 0 {
		return detect.Edit{}, false
	}
	d, base := s.document, s.start+edit.Start
	var cuts []detect.Edit
	free := english.Span{Start: s.start} // the prose around a change that no other change touches
	for i, change := range small {
		change.Start, change.End = base+change.Start, base+change.End
		if strings.Contains(d.text[change.Start:change.End]+change.Text, english.Placeholder) {
			return detect.Edit{}, false
		}
		free.End = s.start + len(s.Text)
		if i+1 < len(small) {
			free.End = base + small[i+1].Start
		}
		switch {
		case change.Start == change.End:
			cuts = append(cuts, d.insertion(change, free, change.Start == s.start))
		case change.Text == "":
			if change.Span, ok = d.chooseSpace(change.Span, free); !ok {
				return detect.Edit{}, false
			}
			fallthrough
		default:
			cuts = append(cuts, d.replacement(change)...)
		}
		free.Start = change.End
	}
	return d.merge(cuts)
}

// insertion places new words outside the markup of their neighbours, by putting them before a space.
func (d *Document) insertion(change detect.Edit, free english.Span, first bool) detect.Edit {
	at, text := change.Start, change.Text
	if words, spaced := strings.CutSuffix(text, " "); spaced && at > free.Start && d.text[at-1] == ' ' {
		at, text = at-1, " "+words
	}
	var offset int
	if first || text[0] == ' ' && d.text[at] == ' ' {
		offset = d.sourceStart(at)
	} else {
		offset = d.sourceEnd(at)
	}
	return detect.Edit{Span: english.Span{Start: offset, End: offset}, Text: text}
}

// chooseSpace picks which of the two spaces around deleted words goes with them: one that no markup
// parts from them, and rather not a line break.
func (d *Document) chooseSpace(deleted, free english.Span) (english.Span, bool) {
	words := deleted
	spaceBefore, spaceAfter := d.text[words.Start] == ' ', d.text[words.End-1] == ' '
	if spaceBefore == spaceAfter {
		return deleted, true
	}
	if spaceBefore {
		words.Start++
	} else {
		words.End--
	}
	whole, _ := d.withEmptiedMarkup(english.Span{Start: d.sourceStart(words.Start), End: d.sourceEnd(words.End)})
	var choices []english.Span
	if words.Start > free.Start && d.text[words.Start-1] == ' ' && d.sourceEnd(words.Start) == whole.Start {
		choices = append(choices, english.Span{Start: words.Start - 1, End: words.End})
	}
	if words.End < free.End && d.text[words.End] == ' ' && d.sourceStart(words.End) == whole.End {
		choices = append(choices, english.Span{Start: words.Start, End: words.End + 1})
	}
	switch {
	case len(choices) == 0:
		return deleted, false
	case len(choices) == 1 || d.pieces[d.pieceAt(words.End)].atomic:
		return choices[0], true
	case d.pieces[d.pieceAt(words.Start-1)].atomic:
		return choices[1], true
	}
	return deleted, true
}

// replacement cuts each piece of a span out of the source, and puts the text in place of the first.
func (d *Document) replacement(change detect.Edit) []detect.Edit {
	var cuts []detect.Edit
	for at := change.Start; at < change.End; change.Text = "" {
		end := min(change.End, d.pieceEnd(d.pieceAt(at)))
		cuts = append(cuts, detect.Edit{Span: english.Span{Start: d.sourceStart(at), End: d.sourceEnd(end)}, Text: change.Text})
		at = end
	}
	return cuts
}

// merge joins ordered cuts into one edit, which keeps the source between them.
func (d *Document) merge(cuts []detect.Edit) (detect.Edit, bool) {
	var joined []detect.Edit
	for _, cut := range cuts {
		if n := len(joined) - 1; n >= 0 && joined[n].End == cut.Start {
			joined[n].End, joined[n].Text = cut.End, joined[n].Text+cut.Text
		} else {
			joined = append(joined, cut)
		}
	}
	var merged detect.Edit
	for i, cut := range joined {
		if cut.Text == "" && !isWhitespace(d.Source[cut.Start]) && !isWhitespace(d.Source[cut.End-1]) {
			var ok bool
			if cut.Span, ok = d.withEmptiedMarkup(cut.Span); !ok {
				return detect.Edit{}, false
			}
		}
		if i == 0 {
			merged = cut
			continue
		}
		if cut.Start < merged.End {
			return detect.Edit{}, false
		}
		merged.Text, merged.End = merged.Text+d.Source[merged.End:cut.Start]+cut.Text, cut.End
	}
	return merged, true
}

// withEmptiedMarkup widens a span of the source over the emphasis that holds nothing else.
// It reports false if the span is all the text of a link, which would vanish with it.
func (d *Document) withEmptiedMarkup(span english.Span) (english.Span, bool) {
	for {
		before, rest := d.Source[max(0, span.Start-64):span.Start], d.Source[span.End:]
		opener, closer := pairedMarkup(before, rest)
		if opener == 0 {
			last, _ := utf8.DecodeLastRuneInString(before)
			link := last == '[' && strings.HasPrefix(rest, "]") || last == '{' && strings.HasPrefix(rest, "}") || last == '>' && strings.HasPrefix(rest, "</")
			return span, !link
		}
		span = english.Span{Start: span.Start - opener, End: span.End + closer}
	}
}

// pairedMarkup returns the lengths of the opener that ends one text and of its closer, which starts the other.
func pairedMarkup(before, rest string) (opener, closer int) {
	last, next := byteAt(before, len(before)-1), byteAt(rest, 0)
	if last == next && isOneOf(last, "*_~/+") {
		return 1, 1
	}
	start := len(before) - 1
	for start > 0 && isLetter(before[start-1]) {
		start--
	}
	if start <= 0 || start == len(before)-1 {
		return 0, 0
	}
	switch name, lead := before[start:len(before)-1], before[start-1]; {
	case lead == '\\' && last == '{' && next == '}', lead == '#' && last == '[' && next == ']':
		return len(name) + 2, 1
	case lead == '<' && last == '>' && strings.HasPrefix(rest, "</"+name+">") && isInlineElement(name):
		return len(name) + 2, len(name) + 3
	}
	return 0, 0
}
