package paraphrase

import (
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"tensaku/model/english"
	"tensaku/model/japanese"
	"tensaku/model/locale"
)

// change is a run of words that an alternative replaces.
type change struct{ from, to string }

// changes returns the runs in which two sentences differ, each starting at a word so that it can be read alone.
func changes(a, b *sentence) []change {
	x, y := a.morphemes[:a.body], b.morphemes[:b.body]
	common := make([][]int, len(x)+1) // the longest common subsequence of x[i:] and y[j:]
	for i := len(x); i >= 0; i-- {
		common[i] = make([]int, len(y)+1)
		for j := len(y) - 1; j >= 0 && i < len(x); j-- {
			common[i][j] = max(common[i+1][j], common[i][j+1])
			if x[i].Surface == y[j].Surface {
				common[i][j] = common[i+1][j+1] + 1
			}
		}
	}
	var found []change
	text := func(s *sentence, from, to int) string {
		if from >= to {
			return ""
		}
		return s.text[s.at(from).Start:s.at(to-1).End]
	}
	doneX, doneY, startX, startY := 0, 0, 0, 0
	for i, j := 0, 0; i < len(x) || j < len(y); {
		if i < len(x) && j < len(y) && x[i].Surface == y[j].Surface {
			i, j = i+1, j+1
			continue
		}
		fromX, fromY := i, j
		for (i < len(x) || j < len(y)) && (i == len(x) || j == len(y) || x[i].Surface != y[j].Surface) {
			if j == len(y) || i < len(x) && common[i+1][j] >= common[i][j+1] {
				i++
			} else {
				j++
			}
		}
		// A verb's stem is no word without its ending.
		if fromX < i && fromY < j && x[i-1].POS == japanese.Verb {
			for i < len(x) && j < len(y) && x[i].Surface == y[j].Surface && x[i].POS == japanese.Auxiliary {
				i, j = i+1, j+1
			}
		}
		standsAlone := func() bool {
			return (fromX == i || x[fromX].IsContent() || x[fromX].POS == japanese.Prefix) && (fromY == j || y[fromY].IsContent() || y[fromY].POS == japanese.Prefix)
		}
		for back := 0; back < 3 && fromX > doneX && fromY > doneY && !standsAlone(); back++ {
			fromX, fromY = fromX-1, fromY-1
		}
		if found != nil && (fromX == doneX || fromX == doneX+1 && !x[doneX].IsContent() && (x[doneX].POS != japanese.Particle || x[doneX].TakesTe())) {
			found, fromX, fromY = found[:len(found)-1], startX, startY
		}
		found = append(found, change{text(a, fromX, i), text(b, fromY, j)})
		doneX, doneY, startX, startY = i, j, fromX, fromY
	}
	return found
}

func sortedSurfaces(s *sentence) []string {
	var surfaces []string
	for _, m := range s.morphemes {
		if m.POS != japanese.Symbol {
			surfaces = append(surfaces, m.Surface)
		}
	}
	slices.Sort(surfaces)
	return surfaces
}

const titleColumns = 80

// Title names an alternative in a menu, within 80 columns. It leads with what changes: 見て → ご確認: more formal.
func Title(original string, alternative Alternative, language locale.Language) string {
	a, b := analyse(original, setting{}), analyse(alternative.Text, setting{})
	found := changes(a, b)
	if slices.Equal(sortedSurfaces(a), sortedSurfaces(b)) || found == nil {
		found = []change{middles(a, b)}
	}
	note := shorten(": "+alternative.Note.In(language), titleColumns/2)
	room := titleColumns - uniseg.StringWidth(note)
	parts := make([]string, len(found))
	for i, c := range found {
		switch side := max(room/len(found)-len(", x x"), 12) / 2; {
		case c.to == "":
			parts[i] = "−" + shorten(c.from, 2*side)
		case c.from == "":
			parts[i] = "+" + shorten(c.to, 2*side)
		default:
			if uniseg.StringWidth(c.from+c.to) > 2*side {
				c = c.withoutSharedStart()
			}
			// The new words matter more than the old ones, so they take the room that those leave.
			from := shorten(c.from, max(side*2/3, 2*side-uniseg.StringWidth(c.to)))
			parts[i] = from + " → " + shorten(c.to, 2*side-uniseg.StringWidth(from))
		}
	}
	title := strings.NewReplacer(english.Placeholder, "…", "\n", " ").Replace(strings.Join(parts, ", "))
	return shorten(title, room) + note
}

// withoutSharedStart leaves an ellipsis for what both sides start with.
func (c change) withoutSharedStart() change {
	from, to := []rune(c.from), []rune(c.to)
	shared := 0
	for shared+1 < min(len(from), len(to)) && from[shared] == to[shared] {
		shared++
	}
	if shared < 3 {
		return c
	}
	return change{"…" + string(from[shared-1:]), "…" + string(to[shared-1:])}
}

// middles returns what is left of two sentences without the morphemes that they start and end with.
func middles(a, b *sentence) change {
	x, y := a.morphemes, b.morphemes
	for len(x) > 1 && len(y) > 1 && x[0].Surface == y[0].Surface {
		x, y = x[1:], y[1:]
	}
	for len(x) > 1 && len(y) > 1 && x[len(x)-1].Surface == y[len(y)-1].Surface {
		x, y = x[:len(x)-1], y[:len(y)-1]
	}
	if len(x) == 0 || len(y) == 0 {
		return change{a.text, b.text}
	}
	return change{a.text[x[0].Start:x[len(x)-1].End], b.text[y[0].Start:y[len(y)-1].End]}
}

func shorten(text string, columns int) string {
	if uniseg.StringWidth(text) <= columns {
		return text
	}
	end := 0
	for clusters, used := uniseg.NewGraphemes(text), 1; clusters.Next(); {
		if used += clusters.Width(); used > columns {
			break
		}
		_, end = clusters.Positions()
	}
	return text[:end] + "…"
}
