package prose

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tensaku/model/english"
	"tensaku/model/feedback/detect"
)

// maxAlignment bounds the table that compares two texts.
const maxAlignment = 1 << 20

// units splits text into Latin words and single other characters.
func units(text string) []string {
	var found []string
	for text != "" {
		end := len(text) - len(strings.TrimLeftFunc(text, func(r rune) bool { return unicode.Is(unicode.Latin, r) }))
		if end == 0 {
			_, end = utf8.DecodeRuneInString(text)
		}
		found, text = append(found, text[:end]), text[end:]
	}
	return found
}

// changes returns the small edits that turn old into new: each swaps one word, or only deletes, or only inserts.
func changes(old, new string) ([]detect.Edit, bool) {
	a, b := units(old), units(new)
	at := 0
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		at, a, b = at+len(a[0]), a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	if (len(a)+1)*(len(b)+1) > maxAlignment {
		return nil, false
	}
	cost := alignmentCosts(a, b)
	var edits []detect.Edit
	for i, j := 0, 0; i < len(a) || j < len(b); {
		edit := detect.Edit{Span: english.Span{Start: at, End: at}}
		switch {
		case i < len(a) && j < len(b) && cost[i][j] == cost[i+1][j+1]+swapCost(a[i], b[j]):
			edit.End, edit.Text = at+len(a[i]), b[j]
			i, j = i+1, j+1
		case i < len(a) && cost[i][j] == cost[i+1][j]+gapCost(a[i]):
			edit.End += len(a[i])
			i++
		default:
			edit.Text = b[j]
			j++
		}
		at = edit.End
		if old[edit.Start:edit.End] != edit.Text {
			edits = extend(edits, edit)
		}
	}
	return edits, true
}

// extend appends an edit, or lengthens the deletion or insertion that it continues.
func extend(edits []detect.Edit, edit detect.Edit) []detect.Edit {
	if n := len(edits) - 1; n >= 0 && edits[n].End == edit.Start {
		if last := &edits[n]; last.Text == "" && edit.Text == "" || last.Start == edit.End {
			last.End, last.Text = edit.End, last.Text+edit.Text
			return edits
		}
	}
	return append(edits, edit)
}

// alignmentCosts returns the cost of turning each tail of a into each tail of b.
func alignmentCosts(a, b []string) [][]int32 {
	cost := slices.Collect(slices.Chunk(make([]int32, (len(a)+1)*(len(b)+1)), len(b)+1))
	for i := len(a); i >= 0; i-- {
		for j := len(b); j >= 0; j-- {
			switch {
			case i < len(a) && j < len(b):
				cost[i][j] = min(cost[i+1][j+1]+swapCost(a[i], b[j]), cost[i+1][j]+gapCost(a[i]), cost[i][j+1]+gapCost(b[j]))
			case i < len(a):
				cost[i][j] = cost[i+1][j] + gapCost(a[i])
			case j < len(b):
				cost[i][j] = cost[i][j+1] + gapCost(b[j])
			}
		}
	}
	return cost
}

const prohibitive = 1000

func gapCost(unit string) int32 {
	if unit == english.Placeholder {
		return prohibitive
	}
	return 3
}

// swapCost keeps a word in its place, and so in its markup, when only its case or ending changes.
func swapCost(a, b string) int32 {
	switch stem := min(len(a), len(b), 3); {
	case a == b:
		return 0
	case a == english.Placeholder || b == english.Placeholder || (strings.TrimSpace(a) == "") != (strings.TrimSpace(b) == ""):
		return 3 * prohibitive
	case strings.EqualFold(a, b):
		return 1
	case stem > 1 && strings.EqualFold(a[:stem], b[:stem]):
		return 2
	}
	return 4
}
