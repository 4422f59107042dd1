package cli

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"tensaku/lsp/classroom"
	"tensaku/lsp/sheet"
	"tensaku/model/paraphrase"
)

const (
	keyEnding = "-key.xlsx"
	// keySuggestions is how many alternatives a key gets for each exercise unless the teacher says.
	keySuggestions = 10
)

// addKeyFlags lets answers write a key. What it returns does so if the paths name a sheet, and reports whether they do.
func addKeyFlags(l *lister) func(paths []string, find method) (bool, error) {
	d := &desk{app: l.app, cmd: l.cmd}
	l.cmd.Flags().StringVarP(&d.out, "out", "o", "", "the key to write for a sheet: an .xlsx, .csv or .tsv `file` (default: NAME-key.xlsx beside it)")
	encoding := l.cmd.Flags().String("encoding", "", "the `name` of a sheet's text encoding, if it is not Unicode (such as shift_jis)")
	return func(paths []string, find method) (bool, error) {
		if d.out == "" && !slices.ContainsFunc(paths, func(path string) bool { return isTable(path, *encoding, ".tsv") }) {
			return false, nil
		}
		if len(paths) != 1 {
			return true, errors.New("a key is made from one sheet of exercises at a time")
		}
		return true, d.work(paths[0], func() error {
			d.language, d.settings.Encoding = l.language(), cmp.Or(*encoding, d.settings.Encoding)
			_, err := d.writeKey(paths[0], *l.limit, *l.minScore, find)
			return err
		})
	}
}

// isTable tells a sheet from a file of lines. A file with one of the extensions may be either, and is a sheet if it has a header.
func isTable(path, encoding string, extensions ...string) bool {
	if !slices.Contains(extensions, strings.ToLower(filepath.Ext(path))) {
		return sheet.IsSheet(path)
	}
	sheets, err := sheet.Read(path, encoding)
	return err == nil && (classroom.HasClass(sheets) || classroom.HasKey(sheets))
}

// suggestKey is writeKey for those who give no flags.
func (d *desk) suggestKey(path string) (string, error) {
	return d.writeKey(path, keySuggestions, 0, (*paraphrase.Engine).Alternatives)
}

// writeKey turns a sheet of exercises into a key, and returns its path. An existing key holds the teacher's edits, and stays.
func (d *desk) writeKey(path string, limit int, minScore float64, find method) (string, error) {
	key, err := d.readKey(path)
	if err != nil {
		return "", err
	}
	out, err := d.destination(keyEnding, path)
	if err != nil {
		return "", err
	}
	if exists(out) {
		return "", errInTheWay(out)
	}
	requests := make([]paraphrase.Request, len(key.Exercises))
	for i, exercise := range key.Exercises {
		requests[i] = paraphrase.Request{English: exercise.English, Japanese: append(exercise.Accepted, "")[0]}
	}
	// More are asked for than are kept, since requirements and the teacher's own answers rule some out.
	results, finder := make([]paraphrase.Result, len(requests)), lister{app: d.app, cmd: d.cmd, limit: new(2 * limit), minScore: &minScore}
	err = finder.find(requests, find, func(i int, result paraphrase.Result) error {
		exercise := key.Exercises[i]
		kept := slices.DeleteFunc(result.Alternatives, func(a paraphrase.Alternative) bool { return exercise.Accepts(a.Text) || !exercise.Allows(a.Text) })
		results[i] = paraphrase.Result{Alternatives: kept[:min(len(kept), limit)], Reason: result.Reason}
		return nil
	})
	if err != nil {
		return "", err
	}
	data, err := classroom.EncodeKey(out, key, results, d.language)
	if err == nil {
		err = save(out, data)
	}
	if err != nil {
		return "", err
	}
	suggested := 0
	for _, result := range results {
		suggested += len(result.Alternatives)
	}
	d.say("Exercises: %d. Answers suggested: %d.\nWrote %s\nEvery row there counts as right: delete those that are not, and add your own.",
		"問題 %d 問に、別解を %d 個提案しました。\n%s に保存しました。\n表にある解答はすべて正解になります。誤った行は削除し、足りない解答は追加してください。",
		len(key.Exercises), suggested, out)
	return out, nil
}
