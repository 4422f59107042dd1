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
	// numbering are the class and the ID, or else the address, which no two learners should share. It may be empty.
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
			if slices.Contains(wanted, role) && len(cells) > 0 && cells[0] != "anonymous" && cells[0] != "匿名" {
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
	switch {
	case len(with(studentIDRole)) > 0:
		r.telling, r.numbering = r.shown, with(groupRole, studentIDRole)
	case len(with(emailRole)) > 0:
		r.numbering = with(emailRole)
	case len(serial) > 0:
		r.numbering = append(with(groupRole), serial...)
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
	// Flag is empty unless the teacher should look: a second submission, a shared ID or name, or no name.
	Flag locale.Text

	address string
}

// Name returns the learner's names on one line.
func (l Learner) Name() string { return strings.Join(strings.Fields(strings.Join(l.Names, " ")), " ") }

// attendance notices learners who come twice.
type attendance struct {
	roll
	byIdentity, byID, byName map[string]*Learner
}

func newAttendance(r roll) attendance {
	return attendance{r, map[string]*Learner{}, map[string]*Learner{}, map[string]*Learner{}}
}

// enter returns the learner of a new submission, and flags an earlier one that it repeats.
func (a attendance) enter(row sheet.Row) *Learner {
	learner := &Learner{Names: cellsAt(row, a.shown), Row: row.Number}
	who, id, name := identity(row, a.telling), identity(row, a.numbering), identity(row, a.shown)
	learner.address = strings.Join(cellsAt(row, a.telling[len(a.shown):]), " ")
	// A class alone is nobody's ID.
	if len(a.numbering) > 0 && slices.Contains(cellsAt(row, a.numbering), "") {
		id = ""
	}
	switch first, sameID, namesake := a.byIdentity[who], a.byID[id], a.byName[name]; {
	case name == "":
		learner.Flag = textf("no name in row %d (a merged cell names only its first row)", "%d 行目に名前がありません（結合したセルは先頭の行にしか入りません）", row.Number)
		return learner
	case first != nil:
		learner.Flag = textf("second submission: row %d repeats row %d", "再提出（%d 行目）。最初の提出は %d 行目です", row.Number, first.Row)
		first.Flag = textf("submitted again in row %d", "%d 行目で再提出しています", row.Number)
		return learner
	case sameID != nil:
		for _, pair := range [][2]*Learner{{learner, sameID}, {sameID, learner}} {
			pair[0].Flag = textf("row %d has the same ID or address as row %d, under another name", "%d 行目の番号かアドレスは %d 行目と同じですが、名前が違います", pair[0].Row, pair[1].Row)
		}
	case namesake != nil:
		for _, pair := range [][2]*Learner{{learner, namesake}, {namesake, learner}} {
			pair[0].Flag = textf("same name as row %d; this is %s", "%d 行目と同名です。こちらは %s です", pair[1].Row, pair[0].address)
		}
	}
	a.byIdentity[who], a.byName[name] = learner, learner
	if id != "" {
		a.byID[id] = learner
	}
	return learner
}
