package sheet

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"regexp"
	"strings"
	"sync"
)

// Tab is a table to write.
type Tab struct {
	Name     string
	Headings []Heading
	// Rows hold strings, ints, float64s, Formulas and nils. A string is never taken for a number or a formula.
	Rows [][]any
	// Tints colours the cells of a workbook that hold one of its keys, with a colour such as "FFF2CC".
	Tints map[string]string
}

// Heading describes a column to write. All but Text apply to workbooks alone.
type Heading struct {
	Text string
	// Width is in characters.
	Width float64
	// Choices are offered in a drop-down list, and nothing else may be typed.
	Choices []string
	// Refusal, if set, is shown to someone who types in the column.
	Refusal string
}

// Formula is a computed cell, with the value to show until a spreadsheet computes it. It must hold no user's text.
type Formula struct {
	Expression string
	Value      any
}

// Encode returns a file of the kind that path names. Only a workbook holds several tabs.
func Encode(path string, tabs ...Tab) ([]byte, error) {
	switch kind := extension(path); {
	case kind == ".xlsx":
		return encodeWorkbook(tabs)
	case len(tabs) > 1:
		return nil, Errorf(path, 0, "the result has several tabs, so its name must end in .xlsx", "結果には複数のシートがあるので、名前の末尾を .xlsx にしてください")
	case kind == ".csv":
		return encodeDelimited(tabs[0], ',')
	case kind == ".tsv":
		return encodeDelimited(tabs[0], '\t')
	}
	return nil, Errorf(path, 0, "a sheet's name must end in .xlsx, .csv or .tsv", "シートの名前の末尾は .xlsx、.csv、.tsv のどれかにしてください")
}

func encodeDelimited(tab Tab, separator rune) ([]byte, error) {
	// Without the byte-order mark, Japanese Excel reads the file as Shift_JIS.
	out := bytes.NewBufferString("\ufeff")
	records := make([][]string, 1, 1+len(tab.Rows))
	for _, heading := range tab.Headings {
		records[0] = append(records[0], guard(heading.Text))
	}
	for _, row := range tab.Rows {
		record := make([]string, len(row))
		for i, cell := range row {
			switch cell := cell.(type) {
			case nil:
			case string:
				record[i] = guard(cell)
			case Formula:
				record[i] = fmt.Sprint(cell.Value)
			default:
				record[i] = fmt.Sprint(cell)
			}
		}
		records = append(records, record)
	}
	writer := csv.NewWriter(out)
	writer.Comma, writer.UseCRLF = separator, true
	err := writer.WriteAll(records)
	return out.Bytes(), err
}

// interpreted matches what a spreadsheet would run as a formula or strip of its zeros, however many guards it has.
var interpreted = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^'*(\s*[-=+@＝＋－＠]|0\d+$)`) })

// guard keeps a cell of a text file as text, with the apostrophe that spreadsheets use for that.
func guard(cell string) string {
	if interpreted().MatchString(cell) {
		return "'" + cell
	}
	return cell
}

func unguard(cell string) string {
	if strings.HasPrefix(cell, "'") && interpreted().MatchString(cell) {
		return cell[1:]
	}
	return cell
}
