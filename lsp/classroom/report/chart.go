package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// maxPhrases bounds the wordings that title a row of the chart.
const maxPhrases = 3

// commonError is a row of the chart: the findings that share a lesson, or, with no lesson, a wording.
type commonError struct {
	Kind    int
	Phrases []string
	// Lesson, Example and Change are those of the commonest wording.
	Lesson, Example string
	Change          change
	Notes           []*note
}

// commonErrors returns the rows, commonest first. The page counts again as the teacher dismisses findings.
func commonErrors(pages []page) []*commonError {
	var rows []*commonError
	byRule := map[string]*commonError{}
	for _, p := range pages {
		for _, n := range p.notes {
			rule := n.finding.Rule
			if n.finding.Lesson == "" {
				rule += "\x00" + n.phrase()
			}
			row := byRule[rule]
			if row == nil {
				row = &commonError{Kind: len(rows)}
				byRule[rule], rows = row, append(rows, row)
			}
			n.Kind, row.Notes = row.Kind, append(row.Notes, n)
		}
	}
	for _, row := range rows {
		counts := map[string]int{}
		for _, n := range row.Notes {
			counts[n.phrase()]++
		}
		row.Phrases = slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], strings.Compare(a, b)) })
		row.Phrases = row.Phrases[:min(len(row.Phrases), maxPhrases)]
		usual := row.Notes[slices.IndexFunc(row.Notes, func(n *note) bool { return n.phrase() == row.Phrases[0] })]
		row.Lesson, row.Example = usual.finding.Lesson, usual.finding.Example
		row.Change = change{Removed: strings.ToLower(strings.TrimSpace(usual.Change.Removed)), Inserted: strings.ToLower(strings.TrimSpace(usual.Change.Inserted))}
	}
	slices.SortStableFunc(rows, func(a, b *commonError) int { return len(b.Notes) - len(a.Notes) })
	return rows
}

func (n *note) phrase() string { return cmp.Or(n.finding.Phrase, strings.ToLower(n.Sentence.Removed)) }
