package classroom

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"tensaku/lsp/sheet"
	"tensaku/model/locale"
)

// Use says what one column of the input was taken for.
type Use struct {
	Column  int
	Heading string
	As      locale.Text
}

// In returns the use as one line, such as: B “Name”: the learner.
func (u Use) In(language locale.Language) string {
	return fmt.Sprintf("%s “%s”: %s", sheet.Letter(u.Column), strings.Join(strings.Fields(u.Heading), " "), u.As.In(language))
}

func textf(english, japanese string, args ...any) locale.Text {
	return locale.Text{En: fmt.Sprintf(english, args...), Ja: fmt.Sprintf(japanese, args...)}
}

// usesOf describes every column of a table; those not in taken were left out.
func usesOf(table sheet.Table, taken map[int]locale.Text) []Use {
	var uses []Use
	for column := range width(table) {
		as, used := taken[column]
		if !used {
			as = locale.Text{En: "not used", Ja: "使っていません"}
		}
		if heading := table.Header.Cell(column); used || heading != "" || len(filled(table, column)) > 0 {
			uses = append(uses, Use{column, heading, as})
		}
	}
	return uses
}

func width(table sheet.Table) int {
	widest := len(table.Header.Cells)
	for _, row := range table.Rows {
		widest = max(widest, len(row.Cells))
	}
	return widest
}

// filled returns the cells of a column that hold anything.
func filled(table sheet.Table, column int) []string {
	var cells []string
	for _, row := range table.Rows {
		if cell := row.Cell(column); cell != "" {
			cells = append(cells, cell)
		}
	}
	return cells
}

// namedColumns finds the columns that the user named, by heading or by letter.
func namedColumns(table sheet.Table, names []string) ([]int, error) {
	var columns []int
	for _, name := range names {
		column := table.Header.Find(name)
		for i := range width(table) {
			if column == sheet.Absent && strings.EqualFold(name, sheet.Letter(i)) {
				column = i
			}
		}
		if column == sheet.Absent {
			return nil, sheet.Errorf(table.Path, table.Header.Number, "no column is called %q", "%q という列がありません", name)
		}
		columns = append(columns, column)
	}
	return columns, nil
}

// roll tells learners apart.
type roll struct {
	// shown are the columns that name a learner. An address joins them in telling namesakes apart, but is not shown.
	shown, telling []int
	// numbering are the class and the student ID, which no two learners should share. It is empty with no ID.
	numbering []int
}

// newRoll chooses the columns that name a learner: those the user named, or those whose headings say so,
// or else the first that free allows.
func newRoll(table sheet.Table, roles header, named []string, free func(column int) bool) (roll, error) {
	if len(named) > 0 {
		columns, err := namedColumns(table, named)
		return roll{shown: columns, telling: columns}, err
	}
	with := func(wanted ...role) (columns []int) {
		for column, role := range roles {
			cells := filled(table, column)
			if slices.Contains(wanted, role) && len(cells) > 0 && cells[0] != "anonymous" {
				columns = append(columns, column)
			}
		}
		return columns
	}
	// Microsoft Forms numbers its responses under "ID", ahead of the time that each began.
	countsResponses := table.Header.Find("Start time", "開始時刻") != sheet.Absent
	personal, serial := with(studentIDRole, nameRole), with(serialRole)
	if countsResponses && len(serial) > 0 && serial[0] == 0 {
		serial = serial[1:]
	}
	// A number that counts the rows from 1 would hide a second submission.
	if len(personal) > 0 {
		serial = slices.DeleteFunc(serial, func(column int) bool { return countsRows(table, column) })
	}
	personal = append(personal, serial...)
	if len(personal) == 0 {
		personal = with(emailRole)
	}
	for column := 0; column < width(table) && len(personal) == 0; column++ {
		if (column >= len(roles) || roles[column] == unknownRole) && free(column) && len(filled(table, column)) > 0 {
			personal = []int{column}
		}
	}
	if len(personal) == 0 {
		return roll{}, nil
	}
	r := roll{shown: slices.Sorted(slices.Values(append(personal, with(groupRole)...)))}
	r.telling = slices.Concat(r.shown, with(emailRole))
	if len(with(studentIDRole)) > 0 {
		r.telling, r.numbering = r.shown, with(groupRole, studentIDRole)
	}
	return r, nil
}

func countsRows(table sheet.Table, column int) bool {
	for i, row := range table.Rows {
		if row.Cell(column) != fmt.Sprint(i+1) {
			return false
		}
	}
	return true
}

func (r roll) take(taken map[int]locale.Text) {
	for _, column := range r.telling {
		taken[column] = locale.Text{En: "tells apart learners of the same name", Ja: "同名の学習者の区別"}
	}
	for _, column := range r.shown {
		taken[column] = locale.Text{En: "the learner", Ja: "学習者"}
	}
}

// isRemark reports whether a row is a line under the table, with neither a learner nor any work in it.
func (r roll) isRemark(row sheet.Row) bool {
	return len(row.Cells) == 1 && len(r.shown) > 0 && r.shown[0] > 0
}

func cellsAt(row sheet.Row, columns []int) []string {
	cells := make([]string, len(columns))
	for i, column := range columns {
		cells[i] = row.Cell(column)
	}
	return cells
}

// identity is equal for two rows of one learner, and empty for a row that names nobody.
func identity(row sheet.Row, columns []int) string {
	cells := cellsAt(row, columns)
	if strings.Join(cells, "") == "" {
		return ""
	}
	for i, cell := range cells {
		// Punctuation stays, since 1-12 and 11-2 are two learners.
		cells[i] = strings.ToLower(strings.Join(strings.Fields(norm.NFKC.String(cell)), ""))
	}
	return strings.Join(cells, "\x00")
}

// Learner is who handed in a row.
type Learner struct {
	// Names holds a cell for each column that names the learner.
	Names []string
	Row   int
	// Flag is empty unless the teacher should look: a second submission, a shared ID, or no name.
	Flag locale.Text
}

// Name returns the learner's names on one line.
func (l Learner) Name() string { return strings.Join(strings.Fields(strings.Join(l.Names, " ")), " ") }

// attendance notices learners who come twice.
type attendance struct {
	roll
	byIdentity, byID map[string]*Learner
}

func newAttendance(r roll) attendance {
	return attendance{r, map[string]*Learner{}, map[string]*Learner{}}
}

// enter returns the learner of a new submission, and flags an earlier one that it repeats.
func (a attendance) enter(row sheet.Row) *Learner {
	learner := &Learner{Names: cellsAt(row, a.shown), Row: row.Number}
	who, id := identity(row, a.telling), identity(row, a.numbering)
	switch first, sameID := a.byIdentity[who], a.byID[id]; {
	case who == "":
		learner.Flag = textf("no name in row %d", "%d 行目に名前がありません", row.Number)
	case first != nil:
		learner.Flag = textf("second submission: row %d repeats row %d", "再提出（%d 行目）。最初の提出は %d 行目です", row.Number, first.Row)
		first.Flag = textf("submitted again in row %d", "%d 行目で再提出しています", row.Number)
	case sameID != nil:
		learner.Flag = textf("row %d has the same ID as row %d, under another name", "%d 行目の番号は %d 行目と同じですが、名前が違います", row.Number, sameID.Row)
		fallthrough
	default:
		a.byIdentity[who] = learner
		if id != "" {
			a.byID[id] = learner
		}
	}
	return learner
}
