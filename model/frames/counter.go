package frames

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Counter counts frames. Make one with make(Counter).
type Counter map[Frame]int

// Add counts one frame.
func (c Counter) Add(frame Frame) { c[frame]++ }

// Pruning says what a Table leaves out. The zero value keeps everything.
type Pruning struct {
	// The fewest times that a governor, one of its prepositions, and one of that preposition's objects must be seen.
	Governor, Use, Object int
	// Objects is the most to keep for each preposition.
	Objects int
}

// Table sorts and prunes the counts.
func (c Counter) Table(pruning Pruning) Table {
	type tally = map[string]int
	links := map[string]tally{}
	objects := map[[2]string]tally{}
	for frame, count := range c {
		key := [2]string{frame.Governor, frame.link()}
		if links[frame.Governor] == nil {
			links[frame.Governor] = tally{}
		}
		links[frame.Governor][key[1]] += count
		if frame.Object != "" && count >= pruning.Object {
			if objects[key] == nil {
				objects[key] = tally{}
			}
			objects[key][frame.Object] = count
		}
	}
	var text strings.Builder
	for _, governor := range slices.Sorted(maps.Keys(links)) {
		line, total := []byte(governor), 0
		for _, link := range ranked(links[governor]) {
			if link.Count < pruning.Use {
				break
			}
			total += link.Count
			line = fmt.Appendf(line, "\t%s %d", link.Word, link.Count)
			for i, object := range ranked(objects[[2]string{governor, link.Word}]) {
				if i < pruning.Objects || pruning.Objects == 0 {
					line = fmt.Appendf(line, " %s %d", object.Word, object.Count)
				}
			}
		}
		if total > 0 && total >= pruning.Governor {
			text.Write(append(line, '\n'))
		}
	}
	return Table{text.String()}
}

func ranked(counts map[string]int) []Object {
	list := make([]Object, 0, len(counts))
	for word, count := range counts {
		list = append(list, Object{word, count})
	}
	slices.SortFunc(list, func(a, b Object) int { return cmp.Or(b.Count-a.Count, strings.Compare(a.Word, b.Word)) })
	return list
}
