package frames

import (
	"errors"
	"sort"
	"strconv"
	"strings"

	"tensaku/model/english"
)

const (
	header = "# tensaku frames 1\n"
	// The names of the two links that are not prepositions.
	directLink, infinitiveLink = "-", "to-do"
)

// ErrFormat is returned for text that is not a table of a known version.
var ErrFormat = errors.New("not a table of case frames, or one from a later release")

// Table holds counts of frames as sorted lines, one a governor, which it searches in place:
//
//	depend/v <TAB> on 912 size 14 type 9 <TAB> upon 71
type Table struct{ lines string }

// Use is how often a governor takes one preposition.
type Use struct {
	// Preposition is english.None for a verb's direct object.
	Preposition english.Preposition
	Infinitive  bool
	Count       int
	// Objects are sorted, commonest first.
	Objects []Object
}

// Object is a word that follows a governor and its preposition.
type Object struct {
	Word  string
	Count int
}

// Parse reads what Encode wrote. It copies nothing, so it costs nothing.
func Parse(text string) (Table, error) {
	lines, ok := strings.CutPrefix(text, header)
	if !ok {
		return Table{}, ErrFormat
	}
	return Table{lines}, nil
}

// Encode returns the table as text.
func (t Table) Encode() string { return header + t.lines }

// Uses returns what a governor takes, commonest first.
func (t Table) Uses(governor string) []Use {
	at := sort.Search(len(t.lines), func(at int) bool {
		key, _ := t.lineAt(at)
		return key >= governor
	})
	key, entries := t.lineAt(at)
	if key != governor {
		return nil
	}
	var uses []Use
	for entry := range strings.SplitSeq(entries, "\t") {
		counts := parseCounts(entry)
		if len(counts) > 0 {
			link := counts[0]
			use := Use{english.PrepositionOf(link.Word), link.Word == infinitiveLink, link.Count, counts[1:]}
			if use.Infinitive {
				use.Preposition = english.PrepositionOf("to")
			}
			uses = append(uses, use)
		}
	}
	return uses
}

// Count returns how often a frame was seen. With no Object, it counts every object.
func (t Table) Count(frame Frame) int {
	for _, use := range t.Uses(frame.Governor) {
		if use.Preposition != frame.Preposition || use.Infinitive != frame.Infinitive {
			continue
		}
		if frame.Object == "" {
			return use.Count
		}
		for _, object := range use.Objects {
			if object.Word == frame.Object {
				return object.Count
			}
		}
	}
	return 0
}

// lineAt splits the line that holds a byte into its governor and the rest.
func (t Table) lineAt(at int) (governor, entries string) {
	line, _, _ := strings.Cut(t.lines[strings.LastIndexByte(t.lines[:at], '\n')+1:], "\n")
	governor, entries, _ = strings.Cut(line, "\t")
	return governor, entries
}

func parseCounts(entry string) []Object {
	fields := strings.Fields(entry)
	counts := make([]Object, 0, len(fields)/2)
	for i := 0; i+1 < len(fields); i += 2 {
		if count, err := strconv.Atoi(fields[i+1]); err == nil {
			counts = append(counts, Object{fields[i], count})
		}
	}
	return counts
}
