package sheet

import (
	"encoding/csv"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// sampleRows is how many rows decide the separator.
const sampleRows = 200

func parseDelimited(path string, data []byte, encoding string) ([]Sheet, error) {
	text, err := decode(path, data, encoding)
	if err != nil {
		return nil, err
	}
	var separator rune
	// Excel obeys a first line such as "sep=;" and does not show it.
	if first, rest, _ := strings.Cut(text, "\n"); len(first) == 5 && strings.EqualFold(first[:4], "sep=") {
		separator, text = rune(first[4]), rest
	} else {
		separator = likeliestSeparator(path, text)
	}
	sheet, err := split(path, text, separator, len(text))
	return []Sheet{sheet}, err
}

func decode(path string, data []byte, name string) (string, error) {
	encoding := unicode.UTF8
	if name != "" {
		var err error
		if encoding, err = htmlindex.Get(name); err != nil {
			return "", Errorf(path, 0, "unknown encoding %q: try shift_jis, euc-jp or utf-16le",
				"文字コード %q は使えません。shift_jis、euc-jp、utf-16le などを指定してください", name)
		}
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), data)
	if err != nil {
		return "", err
	}
	text := strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n").Replace(string(decoded))
	// A replacement character that a valid file spells out is its writer's; NUL and ESC betray UTF-16 and ISO-2022-JP.
	damage := "\x00\x1b"
	if !utf8.Valid(data) {
		damage += "\ufffd"
	}
	if at := strings.IndexAny(text, damage); at >= 0 {
		if name == "" {
			name = "UTF-8"
		}
		return "", Errorf(path, 1+strings.Count(text[:at], "\n"),
			"not %s text, or it holds control codes: save it as .xlsx or “CSV UTF-8”, or name its encoding (Japanese Excel's CSV needs --encoding shift_jis)",
			"文字コードが %s ではないか、制御文字が入っています。Excel で「Excel ブック (.xlsx)」か「CSV UTF-8」として保存し直すか、--encoding shift_jis のように指定してください", name)
	}
	return text, nil
}

// likeliestSeparator picks the separator that cuts the most rows into several cells, and most evenly.
// Sentences hold commas and semicolons but no tabs, so a tab wins a tie.
func likeliestSeparator(path, text string) rune {
	best, bestScore := ',', 0
	if extension(path) == ".tsv" {
		best = '\t'
	}
	for _, separator := range "\t,;|" {
		sample, _ := split(path, text, separator, sampleRows) // the rows before a fault still count
		widths, commonest, cut := map[int]int{}, 0, 0
		for _, row := range sample.Rows {
			if n := len(row.Cells); n > 1 {
				widths[n]++
				commonest = max(commonest, widths[n])
				cut++
			}
		}
		if score := 4*cut + commonest; score > bestScore {
			best, bestScore = separator, score
		}
	}
	return best
}

// split reads up to limit rows. On a fault it also returns the rows before it.
func split(path, text string, separator rune, limit int) (Sheet, error) {
	sheet := Sheet{Path: path}
	reader := newReader(text, separator)
	breaksInCells := 0 // they lengthen the file without adding rows
	for len(sheet.Rows) < limit {
		start := reader.InputOffset()
		cells, err := reader.Read()
		if err == io.EOF {
			break
		}
		var line int
		if fault, isFault := errors.AsType[*csv.ParseError](err); isFault {
			line = fault.StartLine
			if cells = splitTyped(strings.Trim(text[start:reader.InputOffset()], "\n"), separator); cells == nil {
				return sheet, Errorf(path, line-breaksInCells,
					"a quotation mark opens a cell and never closes it; the file may be half saved",
					"セルの引用符 (\") が閉じていません。保存の途中で切れたファイルかもしれません")
			}
		} else if err != nil {
			return sheet, Errorf(path, 1, "%q cannot separate cells", "%q は区切り文字に使えません", separator)
		} else {
			line, _ = reader.FieldPos(0)
		}
		number := line - breaksInCells
		for i, cell := range cells {
			breaksInCells += strings.Count(cell, "\n")
			cells[i] = unguard(cell)
		}
		sheet.add(number, cells)
	}
	return sheet, nil
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = separator, -1, true
	reader.TrimLeadingSpace = separator != '\t'
	return reader
}

// splitTyped cuts a line that someone typed with ordinary quotation marks in it.
// It returns nil where a quoted cell is left open, which would swallow the rows after it.
func splitTyped(line string, separator rune) []string {
	if strings.Contains(line, "\n") {
		return nil
	}
	var cells []string
	pieces := strings.Split(line, string(separator))
	for i := 0; i < len(pieces); i++ {
		if !strings.HasPrefix(strings.TrimSpace(pieces[i]), `"`) {
			cells = append(cells, pieces[i])
			continue
		}
		first := i
		for quotes := strings.Count(pieces[i], `"`); quotes%2 == 1; quotes += strings.Count(pieces[i], `"`) {
			if i++; i == len(pieces) {
				return nil
			}
		}
		cell := strings.TrimSpace(strings.Join(pieces[first:i+1], string(separator)))
		if strings.HasSuffix(cell, `"`) {
			cell = strings.ReplaceAll(cell[1:len(cell)-1], `""`, `"`)
		}
		cells = append(cells, cell)
	}
	return cells
}
