package review

import (
	"errors"
	"io/fs"
	"os"
	"sync"

	"tensaku/cache"
	"tensaku/lsp/settings"
	"tensaku/lsp/sheet"
	"tensaku/model/feedback"
	"tensaku/model/locale"
)

// taught is the checker with one version of a teacher's sheet. Its address tells the versions apart.
type taught struct{ feedback.Checker }

type sheetName struct{ path, encoding string }

// sheetState is the outcome of the last look at a sheet.
type sheetState struct {
	info     fs.FileInfo
	problems []error
	err      error
	// These are from the last version that could be read.
	checker  *taught
	embedded map[cache.Key][]byte
}

type sheets struct {
	loading sync.Mutex // held through a load, which can be long
	states  sync.Map   // sheetName → sheetState
}

func (s *sheets) state(chosen settings.Settings) sheetState {
	stored, _ := s.states.Load(sheetName{chosen.Comments, chosen.Encoding})
	state, _ := stored.(sheetState)
	return state
}

// LoadComments reads the teacher's sheet that the settings name, if it has changed, for later checks with such settings.
// The problems are its bad rows, which are left out. After an error, the last version that could be read stays in use.
func (e *Engine) LoadComments(s settings.Settings) (problems []error, err error) {
	if s.Comments == "" {
		return nil, nil
	}
	e.sheets.loading.Lock()
	defer e.sheets.loading.Unlock()
	info, err := os.Stat(s.Comments)
	if err != nil {
		return nil, sheet.Errorf(s.Comments, 0, "the sheet of comments cannot be read: %v", "コメントのシートを読み込めません: %v", errors.Unwrap(err))
	}
	state := e.sheets.state(s)
	if state.info == nil || !settings.Unchanged(state.info, info) {
		state.info = info
		state.problems, state.err = e.teach(&state, s)
		e.sheets.states.Store(sheetName{s.Comments, s.Encoding}, state)
	}
	return state.problems, state.err
}

// Worded returns a problem of LoadComments in the user's language.
func Worded(problem error, language locale.Language) string {
	if worded, ok := errors.AsType[*sheet.Error](problem); ok {
		return worded.In(language)
	}
	return problem.Error()
}

func (e *Engine) teach(state *sheetState, s settings.Settings) (problems []error, err error) {
	teachable, ok := e.checker.(feedback.Teachable)
	if !ok {
		return nil, errors.New("this model cannot take a teacher's comments")
	}
	table, err := sheet.ReadTable(s.Comments, s.Encoding,
		sheet.Column{Names: []string{"sentence", "例文"}},
		sheet.Column{Names: []string{"comment", "コメント"}},
		sheet.Column{Names: []string{"fix", "訂正"}, Optional: true})
	if err != nil {
		return nil, err
	}
	rows, keys := make([]feedback.TeacherRow, len(table.Rows)), make([]cache.Key, len(table.Rows))
	for i, row := range table.Rows {
		rows[i] = feedback.TeacherRow{Sentence: row.Cell(table.Columns[0]), Comment: row.Cell(table.Columns[1]), Fix: row.Cell(table.Columns[2])}
		keys[i] = cache.KeyOf("comment", e.version(), rows[i].Sentence, rows[i].Fix)
	}

	store := e.cacheFor(s)
	embedded := store.Get(keys)
	for i, key := range keys {
		if embedded[i] == nil {
			embedded[i] = state.embedded[key]
		}
	}
	var fresh []cache.Entry
	for _, i := range fillIn(embedded, rows, teachable.Embed) {
		fresh = append(fresh, cache.Entry{Key: keys[i], Value: embedded[i]})
	}
	store.Put(fresh)

	checker, refusals := teachable.With(rows, embedded)
	state.checker, state.embedded = &taught{checker}, make(map[cache.Key][]byte, len(keys))
	for i, key := range keys {
		state.embedded[key] = embedded[i]
	}
	for i, refusal := range refusals {
		if refusal != nil {
			problems = append(problems, &sheet.Error{Path: s.Comments, Row: table.Rows[i].Number, Reason: refusal.Text})
		}
	}
	return problems, nil
}
