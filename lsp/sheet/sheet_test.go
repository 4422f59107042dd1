package sheet

import (
	"bytes"
	"reflect"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"
)

func parseComments(name, text, encoding string) (Table, error) {
	sheets, err := Parse(name, strings.NewReader(text), encoding)
	if err != nil {
		return Table{}, err
	}
	return FindTable(sheets, Column{Names: []string{"sentence"}}, Column{Names: []string{"comment"}}, Column{Names: []string{"fix"}, Optional: true})
}

func TestSavedFormsReadAlike(t *testing.T) {
	for _, c := range []struct {
		name, text, encoding string
		row                  int
	}{
		{"plain", "sentence,comment\n\"Yes, I do.\",雨\n", "", 2},
		{"mark and CRLF", "\ufeffsentence,comment\r\n\"Yes, I do.\",雨\r\n", "", 2},
		{"CR", "sentence,comment\r\"Yes, I do.\",雨", "", 2},
		{"semicolons", "sentence;comment\nYes, I do.;雨\n", "", 2},
		{"declared separator", "sep=;\nsentence;comment\nYes, I do.;雨\n", "", 2},
		{"tabs", "sentence\tcomment\nYes, I do.\t雨\n", "", 2},
		{"title and empty rows", "Class 1, term 2\n\n Sentence ,ＣＯＭＭＥＮＴ,,\n,,\n\"Yes, I do.\", 雨 ,,\n", "", 5},
		{"title over two lines", "\"Class\n1\"\ncomment,sentence\n雨,\"Yes, I do.\"\n", "", 3},
		{"repeated header", "sentence,comment\n\"Yes, I do.\",雨\nsentence,comment\n", "", 2},
		{"Shift_JIS", "sentence,comment\n\"Yes, I do.\",\x89\x4a\n", "shift_jis", 2},
	} {
		table, err := parseComments("a.csv", c.text, c.encoding)
		if err != nil || len(table.Rows) != 1 {
			t.Errorf("%s: %v, %v", c.name, table, err)
			continue
		}
		row := table.Rows[0]
		if row.Cell(table.Columns[0]) != "Yes, I do." || row.Cell(table.Columns[1]) != "雨" || table.Columns[2] != Absent || row.Number != c.row {
			t.Errorf("%s: %+v", c.name, table)
		}
	}
}

func TestTypedQuotationMarksAreText(t *testing.T) {
	table, err := parseComments("a.tsv", "sentence\tcomment\n\"Go,\" he said.\tUse \"on\".\nb\tc\n", "")
	want := []Row{{2, []string{`"Go," he said.`, `Use "on".`}}, {3, []string{"b", "c"}}}
	if err != nil || !reflect.DeepEqual(table.Rows, want) {
		t.Errorf("%v, %v", table.Rows, err)
	}
}

func TestFaultsNameTheirCause(t *testing.T) {
	for _, c := range [][3]string{
		{"a.csv", "sentence,comment\na,\x89\x4a\n", "row 2: not UTF-8 text"},
		{"a.csv", "s\x00e\x00", "--encoding"},
		{"a.csv", "sentence,comment\na,b\nc,\"half", "row 3: a quotation mark"},
		{"a.csv", "sentence,comment\na,\"open\nc,d\n", "row 2: a quotation mark"},
		{"a.csv", "sentence,note\na,b\n", "“comment”"},
		{"a.csv", "\n,,\n", "empty"},
		{"a.xlsx", "PK\x03\x04half", "half saved"},
		{"a.xls", "\xd0\xcf\x11\xe0", "save it as .xlsx"},
	} {
		if _, err := parseComments(c[0], c[1], ""); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q: got %v, want %q", c[1], err, c[2])
		}
	}
}

func TestTextSurvivesWritingAndReading(t *testing.T) {
	cell := rapid.StringMatching(`[a0=+@'雨"]([a01,;"'\n\t<&雨 ]{0,6}[a1雨"])?`)
	rapid.Check(t, func(t *rapid.T) {
		path := rapid.SampledFrom([]string{"a.csv", "a.tsv", "a.xlsx"}).Draw(t, "path")
		want := rapid.SliceOfN(cell, 2, 2).Draw(t, "cells")
		data, err := Encode(path, Tab{Name: "t", Headings: []Heading{{Text: "sentence"}, {Text: "comment"}}, Rows: [][]any{{want[0], want[1]}}})
		if err != nil {
			t.Fatal(err)
		}
		table, err := parseComments(path, string(data), "")
		if err != nil || !reflect.DeepEqual(table.Rows[0].Cells, want) {
			t.Fatalf("%v, %v", table.Rows, err)
		}
	})
}

func TestFormulasAndIDsStayText(t *testing.T) {
	tab := Tab{Name: "t", Headings: []Heading{{Text: "a"}, {Text: "b"}}, Rows: [][]any{{"=1+1", "0012"}}}
	if data, _ := Encode("a.csv", tab); string(data) != "\ufeffa,b\r\n'=1+1,'0012\r\n" {
		t.Errorf("%q", data)
	}
	data, _ := Encode("a.xlsx", tab)
	book, err := excelize.OpenReader(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	for _, cell := range []string{"A2", "B2"} {
		formula, _ := book.GetCellFormula("t", cell)
		if kind, _ := book.GetCellType("t", cell); formula != "" || kind != excelize.CellTypeInlineString {
			t.Errorf("%s: formula %q, type %v", cell, formula, kind)
		}
	}
}
