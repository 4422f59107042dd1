package sheet

import (
	"bytes"

	"github.com/xuri/excelize/v2"
)

const (
	// maxUnzipped bounds a workbook's content. It is also the size up to which excelize keeps a part
	// in memory, so that no learner's text is written to a temporary file.
	maxUnzipped = 256 << 20
	// maxCells counts the empty cells left of a filled one too, since they take memory.
	maxCells = 10_000_000
)

func parseWorkbook(path string, data []byte) ([]Sheet, error) {
	damaged := func(err error) error {
		return Errorf(path, 0, "not a readable .xlsx workbook; it may be half saved (%v)",
			".xlsx ブックとして読めません。保存の途中で切れたファイルかもしれません (%v)", err)
	}
	book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{
		UnzipSizeLimit: maxUnzipped, UnzipXMLSizeLimit: maxUnzipped,
		ShortDatePattern: "yyyy-mm-dd",
	})
	if err != nil {
		return nil, damaged(err)
	}
	defer func() { _ = book.Close() }()
	var sheets []Sheet
	count := 0
	for _, tab := range book.GetSheetList() {
		if visible, err := book.GetSheetVisible(tab); err != nil || !visible {
			continue
		}
		rows, err := book.Rows(tab)
		if err != nil {
			return nil, damaged(err)
		}
		sheet := Sheet{Path: path, Tab: tab}
		for number := 1; rows.Next(); number++ {
			cells, err := rows.Columns()
			if err != nil {
				return nil, damaged(err)
			}
			if count += len(cells); count > maxCells {
				return nil, Errorf(path, number, "more than %d cells", "セルが %d 個を超えています", maxCells)
			}
			sheet.add(number, cells)
		}
		if err := rows.Error(); err != nil {
			return nil, damaged(err)
		}
		sheets = append(sheets, sheet)
	}
	return sheets, nil
}
