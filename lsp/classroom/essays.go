package classroom

import (
	"slices"
	"strings"

	"tensaku/lsp/sheet"
	"tensaku/model/locale"
	"tensaku/model/paraphrase/grade"
)

// A column is taken for writing when its cells average leastWords English words,
// and a sheet for one of essays when some column's average essayWords.
const (
	leastWords = 5
	essayWords = 20
)

// Essays is a form's export with one learner's writing a row.
type Essays struct {
	Rows     []EssayRow
	Uses     []Use
	Warnings []locale.Text
	// Headings are those of the columns of writing.
	Headings []string
}

// EssayRow is one learner's writing, with a text for each of Essays.Headings.
type EssayRow struct {
	*Learner
	Texts []string
}

func essayTable(s sheet.Sheet) (sheet.Table, header) {
	table, roles, _ := findHeader(s, func(row sheet.Row, h header) int {
		if len(row.Cells) < 2 {
			return 0
		}
		// A line of the title, such as "Class, 2-B", has known words too, but fewer than a header with its "Essay".
		score := 1 + 2*knownHeadings(h)
		if row.Find("essay", "text", "writing", "composition", "作文", "英作文", "エッセイ", "本文") != sheet.Absent {
			score += 2
		}
		if h.has(nameRole, studentIDRole, emailRole) {
			score += 2
		}
		return score
	})
	return table, roles
}

// englishWords returns the mean number of words in a column's filled cells. Japanese has no spaces, and so counts little.
func englishWords(table sheet.Table, column int) int {
	cells, words := filled(table, column), 0
	for _, cell := range cells {
		for word := range strings.FieldsSeq(cell) {
			if !grade.HasJapanese(word) {
				words++
			}
		}
	}
	return words / max(1, len(cells))
}

func writingColumns(table sheet.Table, roles header, least int) []int {
	var columns []int
	for column, role := range roles {
		cells := filled(table, column)
		// A prompt that the export repeats on every row is nobody's writing.
		repeated := len(cells) > 1 && len(slices.Compact(cells)) == 1 && role != unknownRole && role != answerRole
		isPrompt := repeated || roles.has(answerRole) && (role == exerciseRole || role == englishRole || role == modelRole)
		if role.ifIdentity() == unknownRole && role != bookkeepingRole && !isPrompt && englishWords(table, column) >= least {
			columns = append(columns, column)
		}
	}
	return columns
}

// HasEssays reports whether one of the sheets has a column of English too long to be exercises.
func HasEssays(sheets []sheet.Sheet) bool {
	return slices.ContainsFunc(sheets, func(s sheet.Sheet) bool {
		table, roles := essayTable(s)
		return !roles.has(modelRole) && len(writingColumns(table, roles, essayWords)) > 0
	})
}

// ParseEssays reads the first sheet that has a column of English writing.
func ParseEssays(sheets []sheet.Sheet, layout Layout) (*Essays, error) {
	for i, s := range sheets {
		table, roles := essayTable(s)
		columns, err := namedColumns(table, layout.Essay)
		if err != nil {
			return nil, err
		}
		if columns == nil {
			columns = writingColumns(table, roles, leastWords)
		}
		if columns == nil || len(table.Rows) == 0 {
			continue
		}
		if len(strings.Fields(table.Header.Cell(columns[0]))) >= essayWords && knownHeadings(roles) == 0 {
			return nil, sheet.Errorf(s.Path, table.Header.Number, "this row holds an essay: put a header row above it, such as “Name” and “Essay”",
				"この行は作文のようです。上に「氏名」「作文」などの見出し行を入れてください")
		}
		roll, err := newRoll(table, roles, layout.Learner, func(column int) bool { return !slices.Contains(columns, column) })
		if err != nil {
			return nil, err
		}
		taken := map[int]locale.Text{}
		roll.take(taken)
		for _, column := range columns {
			taken[column] = locale.Text{En: "writing to check", Ja: "チェックする英文"}
		}
		essays := &Essays{Uses: usesOf(table, taken), Headings: cellsAt(table.Header, columns)}
		attendance := newAttendance(roll)
		for _, row := range table.Rows {
			if roll.isRemark(row) && !slices.Contains(columns, 0) {
				continue
			}
			if len(row.Cells) > len(table.Header.Cells) {
				essays.Warnings = append(essays.Warnings, overflow(row))
			}
			essays.Rows = append(essays.Rows, EssayRow{attendance.enter(row), cellsAt(row, columns)})
		}
		for _, other := range sheets[i+1:] {
			essays.Warnings = append(essays.Warnings, tabLeftOut(s, other))
		}
		return essays, nil
	}
	return nil, sheet.Errorf(sheets[0].Path, 0, "no column under the header holds English writing; name one with --essay, or for Japanese answers use tensaku grade",
		"英作文の列が見つかりません。--essay で列を指定してください。日本語の解答の採点は tensaku grade です")
}

func overflow(row sheet.Row) locale.Text {
	return textf("row %d has more cells than the header, so its text may have shifted or been cut short",
		"%d 行目は見出しよりセルが多く、内容がずれたり途中で切れたりしているかもしれません", row.Number)
}

func tabLeftOut(read, other sheet.Sheet) locale.Text {
	return textf("only the tab “%s” was read, not “%s”", "シート「%s」だけを読みました。「%s」は読んでいません", read.Tab, other.Tab)
}
