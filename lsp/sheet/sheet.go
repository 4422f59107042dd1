// Package sheet reads and writes tables as people save them: CSV, TSV and xlsx.
package sheet

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// MaxBytes bounds a sheet's file. A year of essays from a whole school is a few megabytes.
const MaxBytes = 64 << 20

// Sheet is one grid of text: a whole CSV or TSV file, or one tab of a workbook.
type Sheet struct {
	// Path names the file in messages. Tab is empty outside a workbook.
	Path, Tab string
	// Rows leaves out the empty ones.
	Rows []Row
}

// Row is a row with at least one filled cell.
type Row struct {
	// Number is the row's number as a spreadsheet shows it, from 1.
	Number int
	// Cells have no surrounding space, and the last is not empty.
	Cells []string
}

// Cell returns the text in a column, counted from 0. It is empty for a column that the row lacks, and for Absent.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// IsSheet reports whether a file's name is that of a spreadsheet, including kinds that Read refuses with advice.
func IsSheet(path string) bool {
	return slices.Contains([]string{".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".numbers", ".zip"}, extension(path))
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// Read returns a file's sheets: each visible tab of a workbook that holds anything, or the one grid of a text file.
// There is at least one. Encoding names that of a text file with no byte-order mark; empty means UTF-8.
func Read(path, encoding string) ([]Sheet, error) {
	// Opening a named pipe would wait for ever.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, Errorf(path, 0, "not a file", "ファイルではありません")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return Parse(path, file, encoding)
}

// Parse is Read for an open stream; path only names it.
func Parse(path string, stream io.Reader, encoding string) ([]Sheet, error) {
	data, err := readAll(path, stream)
	if err != nil {
		return nil, err
	}
	return parse(path, data, encoding)
}

// Text returns a stream's content, decoded as Parse would and with every line break a line feed.
func Text(path string, stream io.Reader, encoding string) (string, error) {
	data, err := readAll(path, stream)
	if err != nil {
		return "", err
	}
	return decode(path, data, encoding)
}

func readAll(path string, stream io.Reader) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(stream, MaxBytes+1))
	if len(data) > MaxBytes {
		return nil, Errorf(path, 0, "larger than %d MB", "%d MB を超えています", MaxBytes>>20)
	}
	return data, err
}

func parse(path string, data []byte, encoding string) (sheets []Sheet, err error) {
	switch kind := extension(path); {
	case kind == ".ods", kind == ".numbers", bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")):
		err = Errorf(path, 0, "an .xls, .ods, Numbers or password-protected workbook: save it as .xlsx with no password",
			".xls、.ods、Numbers 形式やパスワード付きのブックは読めません。パスワードなしの .xlsx で保存してください")
	case kind == ".zip": // Google Forms downloads its CSV zipped
		err = Errorf(path, 0, "a zip archive: unpack it, and give the sheet or folder inside", "ZIP ファイルです。展開して、中のシートかフォルダーを指定してください")
	case kind == ".xlsx", kind == ".xlsm", bytes.HasPrefix(data, []byte("PK\x03\x04")):
		sheets, err = parseWorkbook(path, data)
	default:
		sheets, err = parseDelimited(path, data, encoding)
	}
	if err != nil {
		return nil, err
	}
	sheets = slices.DeleteFunc(sheets, func(s Sheet) bool { return len(s.Rows) == 0 })
	if len(sheets) == 0 {
		return nil, Errorf(path, 0, "the sheet is empty", "シートが空です")
	}
	return sheets, nil
}

// add trims a row's cells in place and keeps the row unless it is empty.
func (s *Sheet) add(number int, cells []string) {
	filled := 0
	for i, cell := range cells {
		cells[i] = strings.TrimFunc(strings.ReplaceAll(cell, "\r\n", "\n"), isPadding)
		if cells[i] != "" {
			filled = i + 1
		}
	}
	if filled > 0 {
		s.Rows = append(s.Rows, Row{Number: number, Cells: slices.Clone(cells[:filled])})
	}
}

func isPadding(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == '\ufeff' }
