package sheet

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Absent is the place of an optional column that a table lacks.
const Absent = -1

// headerSearch is how many filled rows may stand above a header.
const headerSearch = 20

// Column is a column to look for by its heading.
type Column struct {
	// Names are the headings that it may have, best first. Letter case, width, spaces and punctuation do not count.
	Names    []string
	Optional bool
}

// Table is the part of a sheet under a header.
type Table struct {
	Sheet
	Header Row
	// Columns holds the place of each column asked for, in the order asked, or Absent.
	Columns []int
}

// Fold reduces a heading to what tells it from others: its letters and digits, narrow and in lower case.
func Fold(heading string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKC.String(heading))
}

// Find returns the place of the cell that holds the earliest of the headings, or Absent.
func (r Row) Find(headings ...string) int {
	folded := make([]string, len(r.Cells))
	for i, cell := range r.Cells {
		folded[i] = Fold(cell)
	}
	for _, heading := range headings {
		if at := slices.Index(folded, Fold(heading)); at >= 0 {
			return at
		}
	}
	return Absent
}

// Top returns the rows that could be the header.
func (s Sheet) Top() []Row { return s.Rows[:min(len(s.Rows), headerSearch)] }

// Under returns the table whose header is the row at an index of Rows.
// Repeats of the header, which pasting two sheets together leaves, are dropped.
func (s Sheet) Under(index int) Table {
	header := s.Rows[index]
	s.Rows = slices.DeleteFunc(slices.Clone(s.Rows[index+1:]), func(r Row) bool { return slices.Equal(r.Cells, header.Cells) })
	return Table{Sheet: s, Header: header}
}

// Table finds the header that names every required column, below any title rows.
func (s Sheet) Table(columns ...Column) (Table, bool) {
	for index, row := range s.Top() {
		places := make([]int, 0, len(columns))
		for _, column := range columns {
			if at := row.Find(column.Names...); at != Absent || column.Optional {
				places = append(places, at)
			}
		}
		if len(places) == len(columns) {
			table := s.Under(index)
			table.Columns = places
			return table, true
		}
	}
	return Table{}, false
}

// FindTable returns the table of the first sheet that has the columns, or an error that names them.
func FindTable(sheets []Sheet, columns ...Column) (Table, error) {
	for _, sheet := range sheets {
		if table, found := sheet.Table(columns...); found {
			return table, nil
		}
	}
	var wanted []string
	for _, column := range columns {
		if !column.Optional {
			wanted = append(wanted, "“"+column.Names[0]+"”")
		}
	}
	return Table{}, Errorf(sheets[0].Path, 0, "no header row with the columns %s", "列 %s のある見出し行が見つかりません", strings.Join(wanted, ", "))
}

// ReadTable is Read, then FindTable.
func ReadTable(path, encoding string, columns ...Column) (Table, error) {
	sheets, err := Read(path, encoding)
	if err != nil {
		return Table{}, err
	}
	return FindTable(sheets, columns...)
}

// Letter returns the name that a spreadsheet gives a column counted from 0: A, B, … AA.
func Letter(column int) string {
	if column < 26 {
		return string(rune('A' + column))
	}
	return Letter(column/26-1) + Letter(column%26)
}
