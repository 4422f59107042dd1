package sheet

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/xuri/excelize/v2"
)

// textFormat is the built-in number format "@". A cell that has it stays text even after someone edits it.
const textFormat = 49

type styles struct{ heading, text, number int }

func encodeWorkbook(tabs []Tab) ([]byte, error) {
	book := excelize.NewFile()
	defer func() { _ = book.Close() }()
	// Excel draws kanji in a Chinese face unless the font is Japanese.
	if err := book.SetDefaultFont("Yu Gothic"); err != nil {
		return nil, err
	}
	wrapped := &excelize.Alignment{Vertical: "top", WrapText: true}
	heading, err1 := book.NewStyle(&excelize.Style{NumFmt: textFormat, Alignment: wrapped,
		Font: &excelize.Font{Bold: true, Family: "Yu Gothic", Size: 11}, Fill: fill("E7ECF2")})
	text, err2 := book.NewStyle(&excelize.Style{NumFmt: textFormat, Alignment: wrapped})
	number, err3 := book.NewStyle(&excelize.Style{Alignment: &excelize.Alignment{Vertical: "top", Horizontal: "left"}})
	// Formulas carry values, but a spreadsheet must still follow the teacher's edits from the start.
	err4 := book.SetCalcProps(&excelize.CalcPropsOptions{FullCalcOnLoad: new(true)})
	if err := cmp.Or(err1, err2, err3, err4, book.SetSheetName("Sheet1", tabs[0].Name)); err != nil {
		return nil, err
	}
	for _, tab := range tabs {
		if _, err := book.NewSheet(tab.Name); err != nil {
			return nil, err
		}
		// A stream writes the tab's rules along with its rows, so they come first.
		if err := addRules(book, tab); err != nil {
			return nil, err
		}
		if err := writeRows(book, tab, styles{heading, text, number}); err != nil {
			return nil, err
		}
	}
	out, err := book.WriteToBuffer()
	if err != nil {
		return nil, err
	}
	return out.Bytes(), nil
}

func fill(colour string) excelize.Fill {
	return excelize.Fill{Type: "pattern", Pattern: 1, Color: []string{colour}}
}

func addRules(book *excelize.File, tab Tab) error {
	area := func(first, last int) string {
		return fmt.Sprintf("%s2:%s%d", Letter(first), Letter(last), max(2, len(tab.Rows)+1))
	}
	for i, heading := range tab.Headings {
		rule := excelize.NewDataValidation(true)
		rule.Sqref = area(i, i)
		var err error
		switch {
		case heading.Choices != nil:
			rule.SetError(excelize.DataValidationErrorStyleStop, heading.Text, strings.Join(heading.Choices, " / "))
			err = rule.SetDropList(heading.Choices)
		case heading.Refusal != "":
			rule.SetError(excelize.DataValidationErrorStyleStop, heading.Text, heading.Refusal)
			rule.Type, rule.Formula1 = "custom", "FALSE"
		default:
			continue
		}
		if err := cmp.Or(err, book.AddDataValidation(tab.Name, rule)); err != nil {
			return err
		}
	}
	var rules []excelize.ConditionalFormatOptions
	for _, value := range slices.Sorted(maps.Keys(tab.Tints)) {
		style, err := book.NewConditionalStyle(&excelize.Style{Fill: fill(tab.Tints[value])})
		if err != nil {
			return err
		}
		rules = append(rules, excelize.ConditionalFormatOptions{Type: "cell", Criteria: "==", Value: `"` + value + `"`, Format: &style})
	}
	if rules == nil {
		return nil
	}
	return book.SetConditionalFormat(tab.Name, area(0, len(tab.Headings)-1), rules)
}

func writeRows(book *excelize.File, tab Tab, style styles) error {
	stream, err := book.NewStreamWriter(tab.Name)
	if err != nil {
		return err
	}
	header := make([]any, len(tab.Headings))
	for i, heading := range tab.Headings {
		header[i] = excelize.Cell{StyleID: style.heading, Value: heading.Text}
		if err := stream.SetColWidth(i+1, i+1, heading.width()); err != nil {
			return err
		}
	}
	frozen := &excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}
	if err := cmp.Or(stream.SetPanes(frozen), stream.SetRow("A1", header, tab.fit(header))); err != nil {
		return err
	}
	for r, row := range tab.Rows {
		cells := make([]any, len(row))
		for i, value := range row {
			switch value := value.(type) {
			case string, nil:
				cells[i] = excelize.Cell{StyleID: style.text, Value: value}
			case Formula:
				cells[i] = excelize.Cell{StyleID: style.number, Formula: value.Expression, Value: value.Value}
			default:
				cells[i] = excelize.Cell{StyleID: style.number, Value: value}
			}
		}
		if err := stream.SetRow(fmt.Sprint("A", r+2), cells, tab.fit(cells)); err != nil {
			return err
		}
	}
	return stream.Flush()
}

// fit makes a row tall enough for its wrapped text, which not every spreadsheet works out on opening.
func (t Tab) fit(cells []any) excelize.RowOpts {
	const linePoints, maxLines, wrapLoss = 18, 12, 1.1
	lines := 1
	for i, cell := range cells {
		text, _ := cell.(excelize.Cell).Value.(string)
		// A kana or kanji has three bytes, and is two columns wide.
		columns := float64(len(text)+utf8.RuneCountInString(text)) / 2
		lines = max(lines, strings.Count(text, "\n")+int(math.Ceil(wrapLoss*columns/t.Headings[i].width())))
	}
	return excelize.RowOpts{Height: float64(linePoints * min(lines, maxLines))}
}

func (h Heading) width() float64 { return cmp.Or(h.Width, 10) }
