package classroom

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"tensaku/lsp/sheet"
	"tensaku/model/locale"
	"tensaku/model/paraphrase"
	"tensaku/model/paraphrase/grade"
)

const exercises = "No.,English,Model answer\n1,I like tea.,お茶が好きです。\n2,What is your name?,お名前は何ですか。\n"

func sheets(t rapid.TB, name, text string) []sheet.Sheet {
	t.Helper()
	parsed, err := sheet.Parse(name, strings.NewReader(text), "")
	if err != nil {
		t.Fatal(err)
	}
	return parsed
}

func parseClass(t rapid.TB, keyText, text string) (*Class, error) {
	t.Helper()
	var key *Key
	if keyText != "" {
		var err error
		if key, err = ParseKey(sheets(t, "key.csv", keyText)); err != nil {
			return nil, err
		}
	}
	return ParseClass(sheets(t, "class.csv", text), key, Layout{})
}

// literal calls an accepted answer right, one that ends in か wrong, and any other unsure.
type literal struct{}

func (literal) Grade(exercise grade.Exercise, answers []string) []grade.Result {
	results := make([]grade.Result, len(answers))
	for i, answer := range answers {
		switch normal := grade.Normal(answer); {
		case slices.ContainsFunc(exercise.Accepted, func(a string) bool { return grade.Normal(a) == normal }):
			results[i].Verdict = grade.Right
		case strings.HasSuffix(normal, "か"):
			results[i].Verdict = grade.Wrong
		default:
			results[i].Verdict = grade.Unsure
		}
	}
	return results
}

func describe(book *Gradebook) string {
	var lines []string
	for _, submission := range book.Submissions {
		line := submission.Name()
		for _, exercise := range book.Exercises {
			line += " " + string(book.GroupOf(submission, exercise).Verdict())
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "; ")
}

func TestLayoutsGiveTheSameGrades(t *testing.T) {
	for _, c := range []struct{ name, key, text string }{
		{"a form with English headings", exercises, "Timestamp,Student ID,1. I like tea.,What is your name?\nt,0012,お茶が好きです,誰ですか\nt,0013,茶が好き,\n"},
		{"numbered headings", exercises, "Class,2-B\n\nid,Q1,問２\n0012,お茶が好きです,誰ですか\n0013,茶が好き,-\n"},
		{"instructions in the headings", exercises, "学籍番号を入力してください,次の文を訳しなさい：I like tea.,Translate into Japanese: What is your name? (2 points)\n0012,お茶が好きです,誰ですか\n0013,茶が好き,\n"},
		{"a quiz's extra columns", exercises, "ID,Start time,Email,Name,Student ID,I like tea.,Points - I like tea.,What is your name?,What is your name? [Score]\n1,t,anonymous,,0012,お茶が好きです,1,誰ですか,0\n2,t,anonymous,,0013,茶が好き,0,,0\n"},
		{"numbers as an input method types them", exercises, "氏名,１．I like tea.,②How do you say “What is your name?” in Japanese?\n0012,お茶が好きです,誰ですか\n0013,茶が好き,\n"},
		{"numbers in two parts", "No.,English,Model answer\n11,Run.,走れ\n1-1,I like tea.,お茶が好きです\n1-2,Who?,どなた\n", "Name,Q1-1,問1(2)\n0012,お茶が好きです,誰ですか\n0013,茶が好き,\n"},
		{"a statement and its question", "English,Model answer\nYou like tea. (polite),お茶が好きです\nYou like tea?,誰\n", "Name,You like tea.,You like tea?\n0012,お茶が好きです,お茶が好きですか\n0013,茶が好き,\n"},
		{"an unknown heading for the learner", exercises, "Who,Q1,Q2\n0012,お茶が好きです,誰ですか\n0013,茶が好き,\n"},
		{"the teacher filled in the form", "", "Name,I like tea.,What is your name?\n模範解答,お茶が好きです,お名前は何ですか\n0012,お茶が好きです,誰ですか\n0013,茶が好き,\n"},
		{"an answer a row", exercises, "LEARNER;EXERCISE;ANSWER\n0012;1;お茶が好きです\n0013;1;茶が好き\n0012;2;誰ですか\n"},
		{"with model answers", "", "氏名,英文,模範解答,解答\n0012,I like tea.,お茶が好きです。,お茶が好きです\n0012,What is your name?,お名前は何ですか,誰ですか\n0013,I like tea.,,茶が好き\n"},
	} {
		class, err := parseClass(t, c.key, c.text)
		if err != nil {
			t.Errorf("%s: %v", c.name, err)
		} else if got := describe(Grade(class, nil, literal{}, func() {})); got != "0012 right wrong; 0013 unsure blank" || class.Warnings != nil {
			t.Errorf("%s: %s %v", c.name, got, class.Warnings)
		}
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for _, c := range [][3]string{
		{"", "Name,お茶が好きです。\nA,I like tea.\nB,I love tea very much.\n", "answers are in English"},
		{"", "Name,Question,Model answer,Answer\nA,お茶が好き。,I like tea.,I like tea.\n", "answers are in English"},
		{"", "Name,Q1\nA,お茶\n", "--key"},
		{"", exercises, "no learners"},
		{"", "あ,い\nう,え\n", "no header row"},
		{exercises, "Name,Exercise,Answer\nA,9,お茶\n", "row 2: no English is known"},
		{"", "Name,English,Japanese,Answer\nA,I like tea.,お茶が好き,茶\n", "both “Japanese” and “Answer”"},
		{"No.,English\n1,I like tea.\n1,I like rice.\n", "Name,Q1\nA,茶\n", "a number of its own"},
		{"", "Name,English,Register,Answer\nA,I like tea.,plain,茶\nA,I like tea.,polite,茶\n", "another register"},
		{"English,Model answer\nI go home.,家に／へ帰る\n", "Name,Q1\nA,茶\n", "holds a slash"},
		{exercises, "Name,Q1,I like tea.\nA,茶,茶\n", "columns B and C"},
		{"English,Model answer,Register\nI like tea.,茶が好き,posh\n", "Name,Q1\nA,お茶\n", "key.csv: row 2: \"posh\""},
	} {
		if _, err := parseClass(t, c[0], c[1]); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%q: got %v, want %q", c[1], err, c[2])
		}
	}
}

func TestSubmissionsAreFlagged(t *testing.T) {
	for text, want := range map[string][]string{
		"Name,Q1\n山田 太郎,茶\nB,茶\n山田太郎,お茶\n":                          {"again in row 4", "", "second submission"},
		"Name,Exercise,Answer\nA,1,茶\nA,2,茶\nA,1,お茶\n":              {"again in row 4", "second submission"},
		"Email,Name,Q1\na@x,Sato,茶\nb@x,Sato,茶\n":                   {"this is a@x", "this is b@x"},
		"Email,Name,Q1\na@x,Sato,茶\na@x,さとう,茶\n":                    {"same ID or address", "same ID or address"},
		"Class,Student ID,Name,Q1\n1,7,A,茶\n2,7,B,茶\n1,7,C,茶\n,,,茶": {"same ID", "", "same ID", "no name"},
	} {
		class, err := parseClass(t, exercises, text)
		if err != nil || len(class.Submissions) != len(want) {
			t.Fatalf("%q: %v, %v", text, class, err)
		}
		for i, s := range class.Submissions {
			if !strings.Contains(s.Flag.En, want[i]) || want[i] == "" && s.Flag.En != "" {
				t.Errorf("%q: submission %d has %q, want %q", text, i, s.Flag.En, want[i])
			}
		}
	}
}

const threeLearners = "Name,Q1,Q2\n0012,茶が好き,=1+1\nB,茶が　好き。,誰ですか\nC,お茶が好きです,\n"

func gradeAgain(t *testing.T, workbook []byte, text string) *Gradebook {
	t.Helper()
	class, err := parseClass(t, exercises, text)
	if err != nil {
		t.Fatal(err)
	}
	var decisions []Decision
	if workbook != nil {
		if decisions, err = ParseDecisions(sheets(t, "graded.xlsx", string(workbook))); err != nil {
			t.Fatal(err)
		}
	}
	return Grade(class, decisions, literal{}, func() {})
}

func encode(t *testing.T, book *Gradebook, language locale.Language) []byte {
	t.Helper()
	data, err := book.Encode("graded.xlsx", language)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestTotalsFollowTheTeacherAndDecisionsLast(t *testing.T) {
	book := gradeAgain(t, nil, threeLearners)
	if first := book.Groups[0]; len(book.Groups) != 4 || first.Verdict() != grade.Unsure || len(first.Learners) != 2 {
		t.Fatalf("groups: %+v", book.Groups)
	}
	file, err := excelize.OpenReader(bytes.NewReader(encode(t, book, locale.English)))
	if err != nil {
		t.Fatal(err)
	}
	if err := file.SetSheetRow("Review", "F2", &[]string{"right", "", "", "fine"}); err != nil {
		t.Fatal(err)
	}
	for cell, want := range map[string]string{"A2": "0012", "B2": "1", "D2": "1", "B3": "1", "C3": "1", "E4": "1"} {
		if got, err := file.CalcCellValue("Totals", cell); got != want {
			t.Errorf("Totals!%s is %q (%v), want %q", cell, got, err, want)
		}
	}
	edited, err := file.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	// The decision outlasts a change of language, and a run in which nobody gives that answer.
	between := encode(t, gradeAgain(t, edited.Bytes(), "Name,Q2\nC,誰ですか\n"), locale.Japanese)
	book = gradeAgain(t, between, threeLearners)
	if got := describe(book); got != "0012 right unsure; B right wrong; C right blank" {
		t.Error(got)
	}
	if group := book.GroupOf(book.Submissions[0], book.Exercises[0]); group.Decision.Note != "fine" || group.Result.Verdict != grade.Right {
		t.Errorf("the note is lost, or the grader was not told of the accepted answer: %+v", group)
	}
}

func TestFirstFormatStillOpens(t *testing.T) {
	data, err := os.ReadFile("testdata/gradebook-1.xlsx")
	if err != nil {
		t.Fatal(err)
	}
	if got := describe(gradeAgain(t, data, threeLearners)); got != "0012 right unsure; B right wrong; C right blank" {
		t.Error(got)
	}
}

func TestAKeyReadsBack(t *testing.T) {
	key, err := ParseKey(sheets(t, "e.csv", "問題,英文,模範解答,文体,指定語\nA1,I like tea.,お茶が好きです。,敬体,好き\n,,紅茶が好きです。,,\nA2,Run.,,,\n"))
	if err != nil {
		t.Fatal(err)
	}
	suggested := []paraphrase.Result{{Alternatives: []paraphrase.Alternative{{Text: "私はお茶が好きです。"}}}, {}}
	for _, path := range []string{"k.xlsx", "k.csv"} {
		for _, language := range []locale.Language{locale.English, locale.Japanese} {
			data, err := EncodeKey(path, key, suggested, language)
			if err != nil {
				t.Fatal(err)
			}
			read, err := ParseKey(sheets(t, path, string(data)))
			if err != nil {
				t.Fatal(err)
			}
			want := "2 {A1 {I like tea. [お茶が好きです。 紅茶が好きです。 私はお茶が好きです。] [] polite [好き]}}"
			if got := fmt.Sprint(len(read.Exercises), *read.Exercises[0]); got != want {
				t.Errorf("%s, %s: %s", path, language, got)
			}
		}
	}
}

func TestModelAnswersAsTeachersWriteThem(t *testing.T) {
	for cell, want := range map[string]string{
		"行きます。／参ります。|行く":    "行きます。 参ります。 行く",
		"（私は）本（ほん）を読む。（常体）": "私は本を読む。 本を読む。",
		"お茶（を）飲む":           "お茶を飲む お茶飲む",
		"1/2です":             "1/2です",
	} {
		var e Exercise
		if err := e.acceptCell("key", 1, cell); err != nil || strings.Join(e.Accepted, " ") != want {
			t.Errorf("%s: %q, %v", cell, e.Accepted, err)
		}
	}
}

func TestWarnings(t *testing.T) {
	for _, c := range []struct {
		text, want string
		decisions  []Decision
	}{
		{"Name,Q1\nA,誰ですか\nB,猫ですか\n", "no answer to exercise 1 is right", nil},
		{"Name,1. I like green tea.\nA,茶\n", "is not in the key", nil},
		{"Name,Q1\n模範解答,猫\nB,猫\n", "row 2 is named as the model answer", nil},
		{"Name,Q1\nA,茶\n", "English has changed", []Decision{{ExerciseID: "1", English: "I lke tea.", Answer: "茶", Verdict: grade.Right}}},
	} {
		class, err := parseClass(t, exercises, c.text)
		if err != nil {
			t.Fatal(err)
		}
		if got := Grade(class, c.decisions, literal{}, func() {}).Warnings; len(got) != 1 || !strings.Contains(got[0].En, c.want) {
			t.Errorf("%q: %v", c.text, got)
		}
	}
}

func TestEveryAnswerIsCountedOnce(t *testing.T) {
	answer := rapid.SampledFrom([]string{"", "？", "お茶が好きです", "お茶が好きです。", "誰ですか", "茶"})
	rapid.Check(t, func(t *rapid.T) {
		text, written := "Name,Exercise,Answer\n", 0
		for range rapid.IntRange(1, 20).Draw(t, "rows") {
			a := answer.Draw(t, "answer")
			text += fmt.Sprintf("%s,%d,%s\n", rapid.SampledFrom([]string{"A", "B", ""}).Draw(t, "name"), rapid.IntRange(1, 2).Draw(t, "exercise"), a)
			if !grade.IsBlank(a) {
				written++
			}
		}
		class, err := parseClass(t, exercises, text)
		if err != nil {
			t.Fatal(err)
		}
		book := Grade(class, nil, literal{}, func() {})
		for _, submission := range book.Submissions {
			written -= len(book.Exercises) - book.Tally(submission)[grade.Blank]
		}
		if written != 0 {
			t.Fatalf("%d answers are unaccounted for", written)
		}
	})
}

func TestEssaysAreFoundInAnExport(t *testing.T) {
	const essay = "I went to the sea with my family and we swam all day."
	for _, text := range []string{
		"Class,2-B\nTimestamp,Name,Write about your holiday.\nt,A," + essay + "\nt,B,\n",
		"氏名,Question,Answer\nA,Write about your last summer holiday.," + essay + "\nB,Write about your last summer holiday.,\n",
		"who\twhat\nA\t" + essay + "\nB\t\n",
	} {
		essays, err := ParseEssays(sheets(t, "e.csv", text), Layout{})
		if err != nil || len(essays.Rows) != 2 || essays.Rows[0].Name() != "A" || !slices.Equal(essays.Rows[0].Texts, []string{essay}) {
			t.Errorf("%q: %+v, %v", text, essays, err)
		}
	}
}
