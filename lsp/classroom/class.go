package classroom

import (
	"cmp"
	"slices"

	"tensaku/lsp/sheet"
	"tensaku/model/locale"
)

// maxAnswers bounds learners × exercises, blank answers included.
const maxAnswers = 500_000

// Class is a class's answers to a set of exercises.
type Class struct {
	Path string
	// KeyPath names the file that gave the accepted answers, if any did.
	KeyPath string
	// LearnerHeadings are the headings over each Learner's Names.
	LearnerHeadings []string
	Exercises       []*Exercise
	Submissions     []*Submission
	Uses            []Use
	Warnings        []locale.Text
}

// Keyed counts the exercises that have an accepted answer.
func (c *Class) Keyed() int {
	return len(slices.DeleteFunc(slices.Clone(c.Exercises), func(e *Exercise) bool { return len(e.Accepted) == 0 }))
}

// Submission is what one learner handed in at one time.
type Submission struct {
	*Learner
	// Answers is by exercise, and lacks those that the sheet has no cell for.
	Answers map[*Exercise]string
}

// Layout is what the user says about a sheet, where its headings do not say enough.
type Layout struct {
	// Learner and Essay name columns, by heading or letter.
	Learner, Essay []string
}

// classTable finds a table of answers: one a row if byAnswer, or else one learner a row.
func classTable(s sheet.Sheet) (table sheet.Table, roles header, byAnswer, found bool) {
	table, roles, found = findHeader(s, func(_ sheet.Row, h header) int {
		if h.has(answerRole) && h.has(exerciseRole, englishRole) {
			return knownHeadings(h)
		}
		return 0
	})
	if found {
		return table, roles, true, true
	}
	table, roles, found = findHeader(s, func(row sheet.Row, h header) int {
		if len(row.Cells) < 2 {
			return 0
		}
		score := 2 * knownHeadings(h)
		for i, cell := range row.Cells {
			// A learner's row may start with a number, but a header's exercises never stand first.
			if i > 0 && h[i] == unknownRole && len(cell) <= maxHeading && namesExercise(cell) {
				score++
			}
		}
		return score
	})
	return table, roles, false, found
}

// HasClass reports whether one of the sheets has a header that says whose answers it holds.
func HasClass(sheets []sheet.Sheet) bool {
	return slices.ContainsFunc(sheets, func(s sheet.Sheet) bool {
		table, roles, _, found := classTable(s)
		// "No." and "Time." are also sentences to translate, so they head a sheet only beside an exercise.
		counted := roles.has(bookkeepingRole, serialRole) && slices.ContainsFunc(table.Header.Cells[1:], namesExercise)
		return found && (counted || roles.has(nameRole, studentIDRole, emailRole, answerRole)) && !HasKey([]sheet.Sheet{s})
	})
}

// ParseClass reads the answers in the first sheet that holds any. With a nil key, model answers come from
// another of the sheets, from a column beside the answers, or from a learner called "Model answer".
func ParseClass(sheets []sheet.Sheet, key *Key, layout Layout) (*Class, error) {
	isKey := func(s sheet.Sheet) bool { return HasKey([]sheet.Sheet{s}) }
	candidates := slices.DeleteFunc(slices.Clone(sheets), isKey)
	if len(candidates) == 0 && key != nil {
		candidates = sheets // answers with no names look like a key
	}
	if key == nil && len(candidates) > 0 && HasKey(sheets) {
		var err error
		if key, err = ParseKey(sheets); err != nil {
			return nil, err
		}
	}
	for i, s := range candidates {
		table, roles, byAnswer, found := classTable(s)
		if !found {
			continue
		}
		reader := classReader{table: table, roles: roles, key: cmp.Or(key, newKey("")), taken: map[int]locale.Text{}, set: map[*Exercise]bool{}}
		reader.Path, reader.KeyPath, reader.listed = s.Path, reader.key.Path, len(reader.key.Exercises)
		read := reader.readByLearner
		if byAnswer {
			read = reader.readByAnswer
		}
		if err := read(layout); err != nil {
			return nil, err
		}
		for _, other := range candidates[i+1:] {
			reader.Warnings = append(reader.Warnings, tabLeftOut(s, other))
		}
		return reader.finish()
	}
	if len(candidates) == 0 {
		return nil, sheet.Errorf(sheets[0].Path, 0, "this lists exercises but no learners: answers need a “Name” or “Student ID” column",
			"問題の一覧のようです。解答のシートには「氏名」か「学籍番号」の列が必要です")
	}
	return nil, sheet.Errorf(sheets[0].Path, 0,
		"no header row: it needs “Name”, “English” and “Answer”, or “Name” and a column for each exercise, headed by its English or its number",
		"見出し行が見つかりません。「氏名」「英文」「解答」の列か、「氏名」と問題ごとの列（見出しは英文か問題番号）が必要です")
}
