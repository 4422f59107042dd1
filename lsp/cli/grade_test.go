package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"tensaku/model/english"
	"tensaku/model/feedback"
	"tensaku/model/feedback/detect"
)

// ofChecker marks the "of" of "depends of".
type ofChecker struct{}

func (ofChecker) Version() string { return "of" }

func (ofChecker) Analyze(sentences []string) []detect.Analysis {
	return make([]detect.Analysis, len(sentences))
}

func (ofChecker) Findings(sentence string, _ detect.Analysis, _ feedback.Options) []feedback.Finding {
	at := strings.Index(sentence, "depends of")
	if at < 0 {
		return nil
	}
	span := english.Span{Start: at + 8, End: at + 10}
	return []feedback.Finding{{Span: span, Rule: "depend", Message: "Write on.", Hint: "Think again.", Fixes: []detect.Edit{{Span: span, Text: "on"}}}}
}

// A staffroom is a teacher's folder, which is also the working and the home folder.
type staffroom struct {
	*testing.T
	app App
}

func newStaffroom(t *testing.T, files map[string]string) staffroom {
	t.Chdir(t.TempDir())
	t.Setenv("HOME", realPath("."))
	t.Setenv("LC_ALL", "en_US.UTF-8")
	for name, text := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	checker := func(string) (feedback.Checker, error) { return ofChecker{}, nil }
	return staffroom{t, App{Checker: checker, SettingsDir: t.TempDir(), CachePath: filepath.Join(t.TempDir(), "cache")}}
}

// expect runs a command line, checks its status and that its output holds each text, and returns its standard output.
func (s staffroom) expect(line, input string, status int, texts ...string) string {
	s.Helper()
	var out, errOut bytes.Buffer
	got := s.app.Run(context.Background(), strings.Fields(line), strings.NewReader(input), &out, &errOut)
	for _, text := range append(texts, "") {
		if got != status || !strings.Contains(out.String()+errOut.String(), text) {
			s.Fatalf("%s: status %d, want %d and %q:\n%s%s", line, got, status, text, &out, &errOut)
		}
	}
	return out.String()
}

func (s staffroom) file(name string) string {
	s.Helper()
	text, err := os.ReadFile(name)
	if err != nil {
		s.Fatal(err)
	}
	return string(text)
}

const (
	teaExercises = "English,Model answer\nI drank tea.,私はお茶を飲みました。\n"
	teaAnswers   = "Name,Q1\nAki,お茶を飲んだ。\nBen,ocha\nCho,\n"
)

func TestGradeAnswersLineForLine(t *testing.T) {
	const exercise = "I drank tea.\t私はお茶を飲みました。\t"
	input := "\ufeff" + exercise + "お茶を飲んだ。\r\n\nonly one field\n" + exercise + "\n" + exercise + "私はお茶を飲みませんでした。"
	var verdicts []string
	for line := range strings.Lines(newStaffroom(t, nil).expect("grade --format json -", input, 0, "row 3: expected 3 fields")) {
		var result gradedJSON
		if err := json.Unmarshal([]byte(line), &result); err != nil {
			t.Fatal(err)
		}
		verdicts = append(verdicts, string(result.Verdict))
	}
	if got := strings.Join(verdicts, " "); got != "right unsure unsure unsure wrong" {
		t.Error(got)
	}
}

func TestALineIsNotTakenForAHeader(t *testing.T) {
	newStaffroom(t, map[string]string{"lines.tsv": "No.\tいいえ。\tいいえ\n"}).expect("grade lines.tsv", "", 0, "right\tいいえ")
}

func TestAKeyThenAClassThenOverrides(t *testing.T) {
	s := newStaffroom(t, map[string]string{"week.csv": teaExercises, "class.csv": teaAnswers, "later.txt": strings.ReplaceAll(teaAnswers, ",", "\t"), "mine.xlsx": "x"})
	s.expect("grade class.csv", "", 2, "--key")
	s.expect("answers week.csv", "", 0, "week-key.xlsx")
	s.expect("answers week.csv", "", 2, "will not overwrite")
	s.expect("grade class.csv", "", 0, "A “Name”: the learner", "Key: week-key.xlsx", "1 right, 0 wrong, 1 unsure, 1 blank")

	book, err := excelize.OpenFile("class-graded.xlsx")
	if err != nil {
		t.Fatal(err)
	}
	if err := book.SetCellStr("Review", "F2", "○"); err != nil || book.Save() != nil {
		t.Fatal(err)
	}
	s.expect("grade class.csv --explain ja", "", 0, "正解 2、不正解 0、要確認 0、無解答 1")
	s.expect("grade class.csv", "", 0, "2 right")
	s.expect("grade later.txt --verdicts class-graded.xlsx", "", 0, "2 right")
	s.expect("grade later.txt", "", 0, "2 right", "kept: 1")

	s.expect("grade class.csv -o class.csv", "", 2, "never overwritten")
	s.expect("grade class.csv -o week-key.xlsx", "", 2, "never overwritten")
	s.expect("grade class.csv -o mine.xlsx", "", 2, "mine.xlsx")
	s.expect("grade class-graded.xlsx", "", 2, "this is a gradebook")
	if s.file("class.csv") != teaAnswers || s.file("mine.xlsx") != "x" {
		t.Error("a file was overwritten")
	}
}

func TestReportGoesOnPastAnUnreadableEssay(t *testing.T) {
	s := newStaffroom(t, map[string]string{
		"essays/Aki.md": "It depends of luck.", "essays/Ben.docx": "not a zip", "essays/Cho.pdf": "%PDF", "essays/Dai.txt": "", "essays/.hidden": "",
		"form.csv": "Name,Essay\nEri,I think that it depends of luck.\n", "notes.html": "mine",
	})
	s.expect("report essays/", "", 0, "Ben.docx", "Cho.pdf", "Essays checked: 2")
	if page := s.file("essays-report.html"); !strings.Contains(page, "<h1>Aki</h1>") || !strings.Contains(page, "Write on.") || !strings.Contains(page, "Cho.pdf") {
		t.Error(page)
	}
	s.expect("report --hints form.csv", "", 0, "B “Essay”")
	if page := s.file("form-report.html"); !strings.Contains(page, "Think again.") || strings.Contains(page, "Write on.") {
		t.Error(page)
	}
	s.expect("report essays", "", 0)
	s.expect("report essays -o notes.html", "", 2, "will not overwrite")
	s.expect("report absent --explain ja", "", 2, "見つかりません")
}

func TestPathsDroppedIntoAWindow(t *testing.T) {
	for _, c := range []struct {
		line    string
		escapes bool
		want    []string
	}{
		{`/a/my\ class.csv /a/key.xlsx`, true, []string{"/a/my class.csv", "/a/key.xlsx"}},
		{`'/a/Ken'\''s b'  '/c'`, true, []string{"/a/Ken's b", "/c"}},
		{`"C:\my class.csv" C:\Ken's.xlsx`, false, []string{`C:\my class.csv`, `C:\Ken's.xlsx`}},
	} {
		if got := droppedPaths(c.line, c.escapes); !slices.Equal(got, c.want) {
			t.Errorf("%s: %q", c.line, got)
		}
	}
}

func TestDroppingOpensTheResult(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the opener is replaced by a shell script")
	}
	const opener = "#!/bin/sh\necho \"${1##*/}\" >> \"$HOME/opened\"\n"
	s := newStaffroom(t, map[string]string{
		"bin/xdg-open": opener, "bin/open": opener, "week.csv": teaExercises, "my class.csv": teaAnswers, "essays/Aki.txt": "It depends of luck.",
		"english.csv": "Name,Q1\nAki,I drank some tea.\n",
	})
	t.Setenv("PATH", realPath("bin"))
	s.expect("essays", "", 0)
	s.expect("week.csv", "", 0)
	s.expect("drop", "my\\ class.csv \n", 0, "Drop one of these")
	s.expect("english.csv", "", 2, "answers are in English")
	s.expect("drop --explain ja", "", 0, "ドロップしてください")
	s.expect("drop", "\n", 0, "second submission")
	if got := s.file("opened"); got != "essays-report.html\nweek-key.xlsx\nmy class-graded.xlsx\nanswers-graded.xlsx\nessays-report.html\n" {
		t.Error(got)
	}
	s.expect("sample essays", "", 2, "holds other files")
	s.expect("chek", "", 2, "unknown command")
}
