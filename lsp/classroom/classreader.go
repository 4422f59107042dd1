package classroom

import (
	"cmp"
	"slices"
	"strings"

	"tensaku/lsp/sheet"
	"tensaku/model/locale"
	"tensaku/model/paraphrase/grade"
)

// classReader builds a Class from one table.
type classReader struct {
	Class
	table sheet.Table
	roles header
	key   *Key
	taken map[int]locale.Text
	set   map[*Exercise]bool
	// listed counts the exercises that the key came with.
	listed int
}

func (r *classReader) warn(english, japanese string, args ...any) {
	r.Warnings = append(r.Warnings, textf(english, japanese, args...))
}

func (r *classReader) takeRoll(layout Layout, free func(int) bool) (attendance, error) {
	roll, err := newRoll(r.table, r.roles, layout.Learner, free)
	roll.take(r.taken)
	r.LearnerHeadings = cellsAt(r.table.Header, roll.shown)
	return newAttendance(roll), err
}

// exercise returns the exercise that a label names, and sets it for the class. It is nil if its English is unknown.
func (r *classReader) exercise(name label) (*Exercise, error) {
	if err := r.key.checkClear(name); err != nil && r.key.Path != "" {
		return nil, err
	}
	exercise := r.key.find(name)
	// With no key, a remark such as "(polite)" can only be the sheet's own way to tell two exercises apart.
	if exercise != nil && r.key.Path == "" && name.english != "" && foldEnglish(name.english) != foldEnglish(exercise.English) {
		exercise = nil
	}
	if exercise == nil && name.english != "" {
		exercise = r.key.add(name)
	}
	if exercise != nil && !r.set[exercise] {
		r.set[exercise] = true
		r.Exercises = append(r.Exercises, exercise)
	}
	return exercise, nil
}

func (r *classReader) readByLearner(layout Layout) error {
	attendance, err := r.takeRoll(layout, func(column int) bool {
		heading := r.table.Header.Cell(column)
		return r.key.find(parseLabel(heading)) == nil && (!namesExercise(heading) || strings.Contains(strings.ToLower(heading), "your name"))
	})
	if err != nil {
		return err
	}
	columns := map[*Exercise]int{}
	for column, heading := range r.table.Header.Cells {
		if _, taken := r.taken[column]; taken || r.roles[column] != unknownRole || heading == "" {
			continue
		}
		exercise, err := r.exercise(parseLabel(heading))
		if err != nil {
			return err
		}
		if first, twice := columns[exercise]; twice {
			return sheet.Errorf(r.Path, r.table.Header.Number, "columns %s and %s are the same exercise: number them apart in the key and here",
				"%s 列と %s 列が同じ問題です。正答表とこのシートで別の番号を付けてください", sheet.Letter(first), sheet.Letter(column))
		}
		if exercise != nil {
			columns[exercise] = column
			r.taken[column] = textf("exercise %s, %s", "問題 %s　%s", exercise.ID, exercise.English)
		} else if namesExercise(heading) {
			r.warn("column %s “%s” was not graded: no key gives its English", "%s 列「%s」は、正答表に英文がないので採点していません", sheet.Letter(column), heading)
		}
	}
	for _, row := range r.table.Rows {
		if len(r.Submissions)*len(columns) > maxAnswers {
			break // finish refuses it
		}
		if attendance.isRemark(row) {
			continue
		}
		if len(row.Cells) > len(r.table.Header.Cells) {
			r.Warnings = append(r.Warnings, overflow(row))
		}
		answers := map[*Exercise]string{}
		for exercise, column := range columns {
			answers[exercise] = row.Cell(column)
		}
		if isModel(row, attendance.shown) {
			if err := r.acceptRow(row, answers); err != nil {
				return err
			}
			continue
		}
		r.Submissions = append(r.Submissions, &Submission{attendance.enter(row), answers})
	}
	return nil
}

// isModel reports whether a row is the teacher's, who filled in the form under the name "Model answer".
func isModel(row sheet.Row, names []int) bool {
	return slices.ContainsFunc(cellsAt(row, names), func(name string) bool {
		return slices.Contains([]string{"modelanswer", "answerkey", "模範解答", "解答例"}, sheet.Fold(name))
	})
}

// acceptRow takes the teacher's row for model answers. Any learner could type that name, so a second source of them is pointed out.
func (r *classReader) acceptRow(row sheet.Row, answers map[*Exercise]string) error {
	r.KeyPath = cmp.Or(r.KeyPath, r.Path)
	adds := false
	for _, exercise := range r.Exercises {
		before := len(exercise.Accepted)
		if err := exercise.acceptCell(r.Path, row.Number, answers[exercise]); err != nil {
			return err
		}
		adds = adds || before > 0 && len(exercise.Accepted) > before
	}
	if adds {
		r.warn("row %d is named as the model answer, so its answers count as right too: delete it unless it is yours",
			"%d 行目は名前が模範解答なので、その解答も正答に加えました。先生の行でなければ削除してください", row.Number)
	}
	return nil
}

func (r *classReader) readByAnswer(layout Layout) error {
	// Of "Japanese" and "Answer", either could be the model answer, and grading that would pass everyone.
	first := r.roles.place(answerRole)
	if next := r.roles[first+1:].place(answerRole); next != sheet.Absent {
		return sheet.Errorf(r.Path, r.table.Header.Number, "both “%s” and “%s” could hold the learner's answer: keep one, and head a model answer “Model answer”",
			"「%s」と「%s」のどちらが学習者の解答かわかりません。模範解答の列は、見出しを「模範解答」にしてください", r.table.Header.Cell(first), r.table.Header.Cell(first+1+next))
	}
	// Beside a learner's name and the English, a bare number is the exercise's.
	if serial := r.roles.place(serialRole); serial != sheet.Absent && !r.roles.has(exerciseRole) && r.roles.has(nameRole, studentIDRole) && r.numbersExercises(serial) {
		r.roles[serial] = exerciseRole
	}
	attendance, err := r.takeRoll(layout, func(int) bool { return true })
	if err != nil {
		return err
	}
	for role, as := range map[role]locale.Text{
		exerciseRole: {En: "the exercise", Ja: "問題"}, englishRole: {En: "the exercise's English", Ja: "問題の英文"},
		modelRole: {En: "a model answer", Ja: "模範解答"}, answerRole: {En: "the learner's answer", Ja: "学習者の解答"},
		registerRole: {En: "the required register", Ja: "指定の文体"}, wordRole: {En: "required words", Ja: "指定の語"},
	} {
		for column := range r.roles {
			if r.roles[column] == role && (role == modelRole || column == r.roles.place(role)) {
				r.taken[column] = as
			}
		}
	}
	if inEnglish(r.table, r.roles) {
		return nil // finish refuses it, for a better reason than any row would give
	}
	if r.roles.has(modelRole) {
		r.KeyPath = cmp.Or(r.KeyPath, r.Path)
	}
	submissions := map[string][]*Submission{}
	for _, row := range r.table.Rows {
		name, answer := labelIn(row, r.roles), row.Cell(r.roles.place(answerRole))
		exercise, err := r.exercise(name)
		if err != nil {
			return err
		}
		if exercise == nil {
			if answer == "" {
				continue // a subheading, a total or a footnote
			}
			return sheet.Errorf(r.Path, row.Number, "no English is known for the exercise %q: add it to the key, or name a key with --key",
				"問題 %q の英文がわかりません。正答表に加えるか、--key で正答表を指定してください", name.id)
		}
		if err := exercise.learn(r.Path, row, r.roles); err != nil {
			return err
		}
		if len(row.Cells) > len(r.table.Header.Cells) {
			r.Warnings = append(r.Warnings, overflow(row))
		}
		if isModel(row, attendance.shown) {
			if err := r.acceptRow(row, map[*Exercise]string{exercise: answer}); err != nil {
				return err
			}
			continue
		}
		// A learner's second answer to an exercise belongs to a second submission. Rows with no name share none.
		who := identity(row, attendance.telling)
		at := slices.IndexFunc(submissions[who], func(s *Submission) bool { _, answered := s.Answers[exercise]; return !answered })
		if at >= 0 {
			submissions[who][at].Answers[exercise] = answer
			continue
		}
		submission := &Submission{attendance.enter(row), map[*Exercise]string{exercise: answer}}
		if r.Submissions = append(r.Submissions, submission); who != "" {
			submissions[who] = append(submissions[who], submission)
		}
	}
	return nil
}

// numbersExercises reports whether each value of a column goes with one English sentence, and does not just count the rows.
func (r *classReader) numbersExercises(column int) bool {
	if countsRows(r.table, column) {
		return false
	}
	english := map[string]string{}
	for _, row := range r.table.Rows {
		number, sentence := row.Cell(column), row.Cell(r.roles.place(englishRole))
		if seen, found := english[number]; found && seen != sentence {
			return false
		}
		english[number] = sentence
	}
	return true
}

func (r *classReader) finish() (*Class, error) {
	fault := func(english, japanese string, args ...any) (*Class, error) {
		return nil, sheet.Errorf(r.Path, 0, english, japanese, args...)
	}
	if inEnglish(r.table, r.roles) {
		return fault("the answers are in English, and grade marks only Japanese translations of English sentences; for English writing, use tensaku report",
			"解答が英語です。採点できるのは英文を日本語に訳した解答だけです。英作文には tensaku report を使ってください")
	}
	switch {
	case len(r.table.Rows) == 0 || len(r.Exercises) > 0 && len(r.Submissions) == 0:
		return fault("no answers under the header", "見出しの下に解答がありません")
	case len(r.Exercises) == 0:
		return fault("no column is an exercise whose English is known: head each with its English, or name a key with --key",
			"英文のわかる問題の列がありません。見出しを英文にするか、正答表を一緒に指定してください (--key)")
	case len(r.Submissions)*len(r.Exercises) > maxAnswers:
		return fault("more than %d answers (learners × exercises): split the sheet", "解答数（学習者 × 問題）が %d を超えています。シートを分けてください", maxAnswers)
	}
	for _, exercise := range r.Exercises {
		switch {
		case len(exercise.Accepted) > 0:
		case r.key.Path != "" && slices.Index(r.key.Exercises, exercise) >= r.listed:
			r.warn("exercise %s “%s” is not in the key in these words, so most answers to it are unsure", "問題 %s「%s」は、同じ英文が正答表にないので、多くの解答が要確認になります", exercise.ID, exercise.English)
		default:
			r.warn("exercise %s “%s” has no model answer, so most answers to it are unsure", "問題 %s「%s」には模範解答がないので、多くの解答が要確認になります", exercise.ID, exercise.English)
		}
	}
	r.Uses = usesOf(r.table, r.taken)
	return &r.Class, nil
}

// inEnglish reports whether most answers are sentences with no Japanese in them.
func inEnglish(table sheet.Table, roles header) bool {
	balance := 0
	for column, role := range roles {
		if role != answerRole && (role != unknownRole || roles.has(answerRole)) {
			continue
		}
		for _, cell := range filled(table, column) {
			if grade.HasJapanese(cell) {
				balance--
			} else if !grade.IsBlank(cell) && isSentence(cell) {
				balance++
			}
		}
	}
	return balance > 0
}
