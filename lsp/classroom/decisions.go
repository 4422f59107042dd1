package classroom

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"tensaku/lsp/sheet"
	"tensaku/model/paraphrase/grade"
)

// The gradebook's last tab is headed by the format's name and version.
const (
	formatName    = "tensaku gradebook"
	formatVersion = "1"
)

func reviewTable(sheets []sheet.Sheet) (sheet.Table, error) {
	return sheet.FindTable(sheets,
		sheet.Column{Names: []string{"English", "英文"}},
		sheet.Column{Names: []string{"Answer", "解答"}},
		sheet.Column{Names: []string{"Your verdict", "先生の判定"}},
		sheet.Column{Names: []string{"Your note", "先生のメモ"}, Optional: true},
		sheet.Column{Names: []string{"Exercise", "問題"}, Optional: true},
	)
}

// IsGradebook reports whether the sheets are those of a gradebook, in either language.
func IsGradebook(sheets []sheet.Sheet) bool {
	_, err := reviewTable(sheets)
	return err == nil
}

// ParseDecisions returns the verdicts and notes that a teacher wrote in a gradebook.
func ParseDecisions(sheets []sheet.Sheet) ([]Decision, error) {
	for _, s := range sheets {
		if first := s.Rows[0]; first.Cell(0) == formatName && first.Cell(1) != formatVersion {
			return nil, sheet.Errorf(s.Path, 0, "a newer tensaku wrote this gradebook (format %s)", "新しい版の tensaku の採点表です（形式 %s）", first.Cell(1))
		}
	}
	table, err := reviewTable(sheets)
	if err != nil {
		return nil, err
	}
	var decisions []Decision
	for _, row := range table.Rows {
		cells := cellsAt(row, table.Columns)
		verdict, known := parseVerdict(cells[2])
		if !known {
			return nil, sheet.Errorf(table.Path, row.Number, "your verdict %q is neither right nor wrong; a comment goes under “Your note”",
				"先生の判定 %q は「正解」か「不正解」にしてください。コメントは「先生のメモ」に書けます", cells[2])
		}
		if verdict != "" || cells[3] != "" {
			decisions = append(decisions, Decision{English: cells[0], Answer: cells[1], Verdict: verdict, Note: cells[3], ExerciseID: cells[4]})
		}
	}
	return decisions, nil
}

func parseVerdict(cell string) (grade.Verdict, bool) {
	word := strings.ToLower(norm.NFKC.String(cell))
	switch {
	case slices.Contains(strings.Fields("right correct ok o yes true 1 正解 正 ○ ◯ 〇 ◎ まる"), word):
		return grade.Right, true
	case slices.Contains(strings.Fields("wrong incorrect ng x no false 0 不正解 誤 × ✕ ✗ ばつ"), word):
		return grade.Wrong, true
	}
	return "", word == ""
}
