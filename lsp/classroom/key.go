package classroom

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tensaku/lsp/sheet"
	"tensaku/model/locale"
	"tensaku/model/paraphrase"
	"tensaku/model/paraphrase/grade"
)

// Exercise is an exercise with the name that the teacher's sheets give it.
type Exercise struct {
	ID string
	grade.Exercise
}

// Key is a list of exercises with their accepted answers: a teacher's own sheet, or one that EncodeKey wrote.
type Key struct {
	Path      string
	Exercises []*Exercise

	// byEnglish leaves out a sentence's remarks in brackets, as a form's headings do.
	byEnglish, byID map[string][]*Exercise
}

// registers holds each register with other names that a teacher may type for it.
var registers = [...]struct {
	paraphrase.Register
	others string
}{
	{paraphrase.Casual, "informal カジュアル 口語"},
	{paraphrase.Plain, "常体 だ体 普通形"},
	{paraphrase.Written, "である"},
	{paraphrase.Polite, "formal 敬体 丁寧 丁寧語 丁寧形 ですます ですます体 ですます調"},
	{paraphrase.Honorific, "尊敬"},
	{paraphrase.Humble, "謙譲"},
}

// ParseRegister reads a register's English or Japanese name.
func ParseRegister(name string) (paraphrase.Register, bool) {
	for _, r := range registers {
		if own := grade.RegisterName(r.Register); slices.Contains(append(strings.Fields(r.others), own.En, own.Ja), sheet.Fold(name)) {
			return r.Register, true
		}
	}
	return "", name == ""
}

// keyTable finds a table of exercises, as opposed to one of learners' answers.
func keyTable(s sheet.Sheet) (sheet.Table, header, bool) {
	return findHeader(s, func(_ sheet.Row, h header) int {
		ofLearners := h.has(nameRole, studentIDRole, emailRole) || h.has(modelRole) && h.has(answerRole)
		if ofLearners || !h.has(englishRole, exerciseRole) {
			return 0
		}
		return knownHeadings(h)
	})
}

func knownHeadings(h header) int {
	return len(slices.DeleteFunc(slices.Clone(h), func(r role) bool { return r == unknownRole }))
}

// HasKey reports whether one of the sheets lists exercises under a header.
func HasKey(sheets []sheet.Sheet) bool {
	return slices.ContainsFunc(sheets, func(s sheet.Sheet) bool { _, _, found := keyTable(s); return found })
}

// ParseKey reads the first sheet that lists exercises. An exercise may take several rows, one accepted answer
// on each, and a row that names no exercise continues the one above.
func ParseKey(sheets []sheet.Sheet) (*Key, error) {
	for _, s := range sheets {
		table, roles, found := keyTable(s)
		if !found {
			continue
		}
		key := newKey(s.Path)
		// With no column of model answers, "Japanese" or "Answer" is that column.
		for i, role := range roles {
			switch {
			case role == answerRole:
				roles[i] = modelRole
			case role == serialRole && !roles.has(exerciseRole):
				roles[i] = exerciseRole
			}
		}
		var exercise *Exercise
		for _, row := range table.Rows {
			name := labelIn(row, roles)
			switch known := key.find(name); {
			case name.english == "" && exercise != nil && name.id == exercise.ID:
			case known != nil && (name.id == "" || name.id == known.ID) && (name.english == "" || foldEnglish(name.english) == foldEnglish(known.English)):
				exercise = known
			case name.english != "":
				exercise = key.add(name)
			case len(row.Cells) == 1 && roles[0] != modelRole:
				continue // a subheading or a footnote
			case name.id != "" || exercise == nil:
				return nil, sheet.Errorf(s.Path, row.Number, "the exercise has no English sentence", "問題の英文がありません")
			}
			if err := exercise.learn(s.Path, row, roles); err != nil {
				return nil, err
			}
		}
		if len(key.Exercises) == 0 {
			return nil, sheet.Errorf(s.Path, table.Header.Number, "no exercises under this header", "この見出しの下に問題がありません")
		}
		return key, nil
	}
	return nil, sheet.Errorf(sheets[0].Path, 0, "no header row with the columns “English” and “Model answer”, and no learners' answers beside them",
		"「英文」と「模範解答」の列がある見出し行が見つかりません（学習者の解答は別のシートにしてください）")
}

func newKey(path string) *Key {
	return &Key{Path: path, byEnglish: map[string][]*Exercise{}, byID: map[string][]*Exercise{}}
}

// labelIn returns the exercise that a row names, in its exercise column, its English column or both.
func labelIn(row sheet.Row, roles header) label {
	name := parseLabel(row.Cell(roles.place(exerciseRole)))
	if english := row.Cell(roles.place(englishRole)); english != "" {
		name.english = strings.Join(strings.Fields(english), " ")
	}
	return name
}

// find goes by the English where there is any, since numbers start again on every worksheet. One sentence may be
// set twice, in two registers: then the number chooses. It returns nil unless the label names one exercise alone.
func (k *Key) find(name label) *Exercise {
	found := k.fitting(name)
	if name.english != "" {
		found = narrow(found, func(e *Exercise) bool { return foldID(e.ID) == foldID(name.id) })
		found = narrow(found, func(e *Exercise) bool { return foldEnglish(e.English) == foldEnglish(name.english) })
	}
	if len(found) != 1 {
		return nil
	}
	return found[0]
}

// fitting returns the exercises with a label's English, or with its number if it has no English.
func (k *Key) fitting(name label) []*Exercise {
	if name.english == "" {
		return k.byID[foldID(name.id)]
	}
	return k.byEnglish[foldEnglish(withoutAsides(name.english))]
}

// narrow keeps the exercises that fit, or all of them if none does.
func narrow(exercises []*Exercise, fits func(*Exercise) bool) []*Exercise {
	if !slices.ContainsFunc(exercises, fits) {
		return exercises
	}
	return slices.DeleteFunc(slices.Clone(exercises), func(e *Exercise) bool { return !fits(e) })
}

// checkClear fails for a label that fits several exercises.
func (k *Key) checkClear(name label) error {
	fitting := k.fitting(name)
	if len(fitting) < 2 || k.find(name) != nil {
		return nil
	}
	return sheet.Errorf(k.Path, 0, "“%s” could be either “%s” or “%s”: give each exercise a number of its own, here and in the answers",
		"「%s」が「%s」と「%s」のどちらかわかりません。正答表と解答のシートで、問題ごとに別の番号を付けてください",
		cmp.Or(name.english, name.id), fitting[0].ID+" "+fitting[0].English, fitting[1].ID+" "+fitting[1].English)
}

func (k *Key) add(name label) *Exercise {
	exercise := &Exercise{ID: cmp.Or(name.id, strconv.Itoa(len(k.Exercises)+1)), Exercise: grade.Exercise{English: name.english}}
	k.Exercises = append(k.Exercises, exercise)
	english := foldEnglish(withoutAsides(name.english))
	k.byEnglish[english] = append(k.byEnglish[english], exercise)
	if id := foldID(exercise.ID); id != "" {
		k.byID[id] = append(k.byID[id], exercise)
	}
	return exercise
}

// learn adds the model answers and requirements that a row holds.
func (e *Exercise) learn(path string, row sheet.Row, roles header) error {
	for column, role := range roles {
		switch cell := row.Cell(column); {
		case cell == "":
		case role == modelRole:
			if err := e.acceptCell(path, row.Number, cell); err != nil {
				return err
			}
		case role == registerRole:
			register, known := ParseRegister(cell)
			if !known {
				return sheet.Errorf(path, row.Number, "%q is no register: use casual, plain, written, polite, honorific or humble",
					"文体 %q は使えません。くだけた言い方、普通体、である体、丁寧体、尊敬語、謙譲語のどれかにしてください", cell)
			}
			if e.Register != "" && e.Register != register {
				return sheet.Errorf(path, row.Number, "“%s” requires another register on an earlier row: to set it in both, list it in a key under two numbers",
					"「%s」には、前の行で別の文体が指定されています。両方を出題するには、正答表に別の番号で並べてください", e.English)
			}
			e.Register = register
		case role == wordRole:
			for word := range strings.FieldsFuncSeq(cell, func(r rune) bool { return strings.ContainsRune("、,，; 　\n", r) }) {
				if !slices.Contains(e.Words, word) {
					e.Words = append(e.Words, word)
				}
			}
		}
	}
	return nil
}

// EncodeKey returns a sheet of the kind that path names, with a row for each accepted answer and each alternative.
// alternatives has an element for each exercise.
func EncodeKey(path string, key *Key, alternatives []paraphrase.Result, language locale.Language) ([]byte, error) {
	in := func(english, japanese string) string { return locale.Text{En: english, Ja: japanese}.In(language) }
	var choices []string
	for _, r := range registers {
		choices = append(choices, grade.RegisterName(r.Register).In(language))
	}
	tab := sheet.Tab{Name: in("Key", "正答表"), Headings: []sheet.Heading{
		{Text: in("Exercise", "問題"), Width: 9},
		{Text: in("English", "英文"), Width: 42},
		{Text: in("Accepted answer", "正答"), Width: 46},
		{Text: in("Required register", "指定の文体"), Width: 12, Choices: choices},
		{Text: in("Required words", "指定の語"), Width: 12},
		{Text: in("Note", "備考"), Width: 56},
	}}
	for i, e := range key.Exercises {
		// Every row carries the requirements, so that deleting any one row loses nothing else.
		add := func(answer, note string) {
			tab.Rows = append(tab.Rows, []any{e.ID, e.English, answer, grade.RegisterName(e.Register).In(language), strings.Join(e.Words, "、"), note})
		}
		for _, answer := range e.Accepted {
			add(answer, in("yours", "先生の解答"))
		}
		for _, a := range alternatives[i].Alternatives {
			add(a.Text, in("suggested, delete the row if wrong: ", "提案（誤りなら行を削除）: ")+cmp.Or(a.Note.In(language), grade.RegisterName(a.Register).In(language)))
		}
		if len(e.Accepted)+len(alternatives[i].Alternatives) == 0 {
			add("", alternatives[i].Reason.In(language))
		}
	}
	return sheet.Encode(path, tab)
}
