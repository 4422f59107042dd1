package classroom

import (
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"tensaku/lsp/sheet"
	"tensaku/model/locale"
	"tensaku/model/paraphrase/grade"
)

// verdicts are in the order of the totals' columns.
var verdicts = [...]grade.Verdict{grade.Right, grade.Wrong, grade.Unsure, grade.Blank}

// VerdictName returns the word for a verdict in a language.
func VerdictName(verdict grade.Verdict, language locale.Language) string {
	if i := slices.Index(verdicts[:], verdict); i >= 0 && language == locale.Japanese {
		return [...]string{"正解", "不正解", "要確認", "無解答"}[i]
	}
	return string(verdict)
}

// maxNamed bounds the learners listed beside an answer, so that a row stays low.
const maxNamed = 4

// bookWriter lays a gradebook out. Verdicts outside the first tab are formulas, so totals follow the teacher's edits.
type bookWriter struct {
	*Gradebook
	language locale.Language
	numbers  map[*Group]int
}

// Encode returns the gradebook as an .xlsx workbook; path only names it.
func (b *Gradebook) Encode(path string, language locale.Language) ([]byte, error) {
	w := bookWriter{b, language, map[*Group]int{}}
	for i, group := range b.Groups {
		w.numbers[group] = i + 1
	}
	tabs := []sheet.Tab{w.review(), w.totals(), w.answers(), w.about()}
	for i := range tabs[:3] {
		tabs[i].Tints = map[string]string{w.name(grade.Right): "DDF0DD", w.name(grade.Wrong): "F9DAD7", w.name(grade.Unsure): "FFF0B3"}
	}
	return sheet.Encode(path, tabs...)
}

func (w bookWriter) in(english, japanese string) string {
	return locale.Text{En: english, Ja: japanese}.In(w.language)
}

func (w bookWriter) name(verdict grade.Verdict) string { return VerdictName(verdict, w.language) }

func (w bookWriter) reviewName() string { return w.in("Review", "確認") }

// refusal turns away a verdict typed where the next run would not find it.
func (w bookWriter) refusal() string {
	return w.in("Put your verdict under “Your verdict” on the Review tab, where it is kept.", "判定は「確認」シートの「先生の判定」に入れてください。次の採点にも引き継がれます。")
}

func (w bookWriter) review() sheet.Tab {
	tab := sheet.Tab{Name: w.reviewName(), Headings: []sheet.Heading{
		{Text: "No.", Width: 5},
		{Text: w.in("Exercise", "問題"), Width: 10},
		{Text: w.in("English", "英文"), Width: 36},
		{Text: w.in("Answer", "解答"), Width: 40},
		{Text: w.in("Verdict", "判定"), Width: 9, Refusal: w.refusal()},
		{Text: w.in("Your verdict", "先生の判定"), Width: 14, Choices: []string{w.name(grade.Right), w.name(grade.Wrong)}},
		{Text: w.in("Why", "理由"), Width: 62},
		{Text: w.in("Nearest accepted answer", "いちばん近い正答"), Width: 40},
		{Text: w.in("Your note", "先生のメモ"), Width: 20},
		{Text: w.in("Score", "スコア"), Width: 7},
		{Text: w.in("Count", "人数"), Width: 7},
		{Text: w.in("Learners", "学習者"), Width: 50},
	}}
	for _, g := range w.Groups {
		var names []string
		for _, learner := range g.Learners[:min(len(g.Learners), maxNamed)] {
			names = append(names, learner.Name())
		}
		if len(g.Learners) > maxNamed {
			names = append(names, "…")
		}
		tab.Rows = append(tab.Rows, []any{
			w.numbers[g], g.Exercise.ID, g.Exercise.English, g.Answer, w.name(g.Result.Verdict), w.name(g.Decision.Verdict),
			g.Result.Why(w.language), g.Result.Nearest, g.Decision.Note, math.Round(100*g.Result.Score) / 100, len(g.Learners), strings.Join(names, ", "),
		})
	}
	for _, d := range w.Unmatched {
		tab.Rows = append(tab.Rows, []any{
			nil, d.ExerciseID, d.English, d.Answer, nil, w.name(d.Verdict), w.in("kept from an earlier run", "前回の採点から引き継ぎ"), nil, d.Note, nil, 0,
		})
	}
	return tab
}

// verdict looks a group up by its number, which still finds it after the teacher sorts the review.
func (w bookWriter) verdict(group *Group) any {
	if group == nil {
		return w.name(grade.Blank)
	}
	column := func(n int) string {
		return fmt.Sprintf("VLOOKUP(%d,'%s'!$A:$F,%d,FALSE)", w.numbers[group], w.reviewName(), n)
	}
	return sheet.Formula{Expression: fmt.Sprintf(`IF(%s="",%s,%[1]s)`, column(6), column(5)), Value: w.name(group.Verdict())}
}

func (w bookWriter) learnerHeadings() []sheet.Heading {
	var headings []sheet.Heading
	for _, heading := range w.LearnerHeadings {
		headings = append(headings, sheet.Heading{Text: heading, Width: 16})
	}
	return headings
}

func learnerCells(submission *Submission) []any {
	cells := make([]any, len(submission.Names))
	for i, name := range submission.Names {
		cells[i] = name
	}
	return cells
}

func (w bookWriter) totals() sheet.Tab {
	tab := sheet.Tab{Name: w.in("Totals", "集計"), Headings: w.learnerHeadings()}
	for _, verdict := range verdicts {
		name := w.name(verdict)
		if w.language == locale.English {
			name = strings.ToUpper(name[:1]) + name[1:]
		}
		tab.Headings = append(tab.Headings, sheet.Heading{Text: name, Width: 8})
	}
	tab.Headings = append(tab.Headings, sheet.Heading{Text: w.in("Flag", "注意"), Width: 38})
	first := len(tab.Headings)
	for _, exercise := range w.Exercises {
		tab.Headings = append(tab.Headings, sheet.Heading{Text: exercise.ID, Width: 8, Refusal: w.refusal()})
	}
	for i, submission := range w.Submissions {
		row, tally := learnerCells(submission), w.Tally(submission)
		for _, verdict := range verdicts {
			count := fmt.Sprintf(`COUNTIF(%s%d:%s%[2]d,"%[4]s")`, sheet.Letter(first), i+2, sheet.Letter(len(tab.Headings)-1), w.name(verdict))
			row = append(row, sheet.Formula{Expression: count, Value: tally[verdict]})
		}
		row = append(row, submission.Flag.In(w.language))
		for _, exercise := range w.Exercises {
			row = append(row, w.verdict(w.GroupOf(submission, exercise)))
		}
		tab.Rows = append(tab.Rows, row)
	}
	return tab
}

func (w bookWriter) answers() sheet.Tab {
	tab := sheet.Tab{Name: w.in("By learner", "学習者別"), Headings: append(w.learnerHeadings(),
		sheet.Heading{Text: w.in("Exercise", "問題"), Width: 10},
		sheet.Heading{Text: w.in("English", "英文"), Width: 36},
		sheet.Heading{Text: w.in("Answer", "解答"), Width: 40},
		sheet.Heading{Text: w.in("Verdict", "判定"), Width: 9, Refusal: w.refusal()},
		sheet.Heading{Text: w.in("Why", "理由"), Width: 62},
		sheet.Heading{Text: w.in("Nearest accepted answer", "いちばん近い正答"), Width: 40},
	)}
	for _, submission := range w.Submissions {
		for _, exercise := range w.Exercises {
			group := w.GroupOf(submission, exercise)
			row := append(learnerCells(submission), exercise.ID, exercise.English, submission.Answers[exercise], w.verdict(group))
			if group != nil {
				row = append(row, group.Result.Why(w.language), group.Result.Nearest)
			}
			tab.Rows = append(tab.Rows, row)
		}
	}
	return tab
}

func (w bookWriter) about() sheet.Tab {
	tab := sheet.Tab{Name: w.in("About", "説明"), Headings: []sheet.Heading{{Text: formatName, Width: 20}, {Text: formatVersion, Width: 100}}}
	add := func(subject, text string) { tab.Rows = append(tab.Rows, []any{subject, text}) }
	add(w.in("What to do", "使い方"), w.in(
		"On the Review tab, settle the unsure answers and correct any other under “Your verdict”. The totals follow at once. Verdicts come from a program, and some are mistaken.",
		"「確認」シートの「先生の判定」で、要確認の解答を判定してください。ほかの判定も直せます。集計はすぐに変わります。自動の判定には誤りもあります。"))
	add(w.in("Grading again", "再採点"), w.in(
		"Save and close this file, then grade the same answers again. Your verdicts and notes are kept, and an answer that you marked right counts as an accepted answer.",
		"このファイルを保存して閉じてから、同じ解答のファイルをもう一度採点してください。先生の判定とメモは引き継がれ、正解にした解答は正答として使われます。"))
	add(w.in("Answers", "解答"), filepath.Base(w.Path))
	if w.KeyPath != "" {
		add(w.in("Key", "正答表"), filepath.Base(w.KeyPath))
	}
	for _, warning := range w.Warnings {
		add(w.in("Warning", "注意"), warning.In(w.language))
	}
	for _, use := range w.Uses {
		add(w.in("Column", "列"), use.In(w.language))
	}
	return tab
}
