package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"tensaku/lsp/classroom"
	"tensaku/lsp/classroom/report"
	"tensaku/lsp/prose"
)

// A writing is a text still to be checked, and the place in the report that it will fill.
type writing struct {
	input
	// name is for messages.
	name        string
	essay, part int
	// text is a cell's; a file's is read when its turn comes.
	text *string
}

// essaysInFolder passes over nothing in silence but hidden files: a learner left out must be noticed.
func (d *desk) essaysInFolder(root string, r *report.Report) (writings []writing, err error) {
	if _, err := os.Stat(root); err != nil {
		return nil, err
	}
	root = realPath(root)
	err = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		name := filepath.ToSlash(strings.TrimPrefix(path, root+string(filepath.Separator)))
		if path == root {
			name = filepath.Base(path)
		} else if base := filepath.Base(path); isNoEssay(base) {
			if entry.IsDir() {
				return filepath.SkipDir
			}
			return nil
		}
		if err == nil && entry.IsDir() {
			return nil
		}
		in := input{path: path, err: err}
		in.syntax, _ = prose.ForPath(path)
		switch info, statErr := os.Stat(path); {
		case err != nil || statErr != nil:
			in.err = errors.Join(err, statErr)
		case !info.Mode().IsRegular() || !slices.Contains([]prose.Syntax{prose.Text, prose.Markdown, prose.Docx}, in.syntax):
			in.err = errors.New(d.in("not a .txt, .md or .docx file", ".txt、.md、.docx のどれでもありません"))
		default:
			in.size = info.Size()
		}
		writings = append(writings, writing{input: in, name: name})
		return nil
	})
	// Learner 2 comes before learner 10.
	digits, order := regexp.MustCompile(`\d+`), map[string]string{}
	for _, w := range writings {
		order[w.name] = digits.ReplaceAllStringFunc(strings.ToLower(w.name), func(n string) string { return fmt.Sprintf("%020s", n) })
	}
	slices.SortStableFunc(writings, func(a, b writing) int { return strings.Compare(order[a.name], order[b.name]) })
	firstFile := map[string]string{}
	for i, w := range writings {
		essay := report.Essay{Learner: strings.TrimSuffix(w.name, filepath.Ext(w.name)), Parts: make([]report.Part, 1)}
		if first, again := firstFile[essay.Learner]; again {
			essay.Flag = fmt.Sprintf(d.in("%s has the same name as %s", "%s は %s と同じ名前です"), w.name, first)
		} else if w.err == nil {
			firstFile[essay.Learner] = w.name
		}
		writings[i].essay, r.Essays = i, append(r.Essays, essay)
	}
	return writings, err
}

// isNoEssay recognises what a system, or an earlier report, leaves in a folder.
func isNoEssay(name string) bool {
	return isPassedOver(name) || slices.Contains([]string{"__MACOSX", "desktop.ini", "Thumbs.db"}, name) ||
		strings.HasSuffix(name, reportEnding) || strings.HasSuffix(name, dismissedEnding)
}

func (d *desk) essaysInSheet(path string, r *report.Report) (writings []writing, err error) {
	sheets, err := d.read(path)
	if err != nil {
		return nil, err
	}
	essays, err := classroom.ParseEssays(sheets, d.layout)
	if err != nil {
		return nil, err
	}
	for _, use := range essays.Uses {
		r.Notes = append(r.Notes, use.In(d.language))
	}
	for _, warning := range essays.Warnings {
		r.Warnings = append(r.Warnings, warning.In(d.language))
	}
	for i, row := range essays.Rows {
		essay := report.Essay{Learner: row.Name(), Flag: row.Flag.In(d.language)}
		if essay.Learner == "" {
			essay.Learner = fmt.Sprintf(d.in("Row %d", "%d 行目"), row.Row)
		}
		for part, text := range row.Texts {
			essay.Parts = append(essay.Parts, report.Part{Heading: essays.Headings[part]})
			writings = append(writings, writing{input{syntax: prose.Text, size: int64(len(text))}, essay.Learner, i, part, &text})
		}
		r.Essays = append(r.Essays, essay)
	}
	return writings, nil
}

// checkEssays fills the report's parts, and drops each essay that cannot be read, with a warning.
func (d *desk) checkEssays(writings []writing, r *report.Report, model string) error {
	engine, err := d.app.engine(model)
	if err != nil {
		return err
	}
	defer engine.Close()
	badRows, err := engine.LoadComments(d.settings)
	if err != nil {
		return err
	}
	for _, problem := range badRows {
		r.Warnings = append(r.Warnings, problem.Error())
	}
	inputs := make([]input, len(writings))
	for i, w := range writings {
		inputs[i] = w.input
	}
	b := batch{cmd: d.cmd, engine: engine, progress: newProgress(d.cmd.ErrOrStderr(), inputs)}
	defer b.progress.clear()
	err = inOrder(d.cmd.Context(), writings, func(w writing) func() error {
		s := subject{input: w.input, settings: d.settings, task: b.progress.start(w.size)}
		defer s.task.finish()
		var err error
		if w.text != nil {
			s.document, err = prose.Parse(w.syntax, *w.text)
		} else {
			s.document, err = w.parse(nil)
		}
		if err != nil {
			return func() error {
				r.Warnings = append(r.Warnings, d.in("not checked: ", "チェックできませんでした: ")+input{path: w.name}.failure(err).Error())
				return nil
			}
		}
		part := &r.Essays[w.essay].Parts[w.part]
		part.Document = s.document
		part.Findings, err = b.findings(s)
		return func() error { return err }
	})
	r.Essays = slices.DeleteFunc(r.Essays, func(e report.Essay) bool {
		return slices.ContainsFunc(e.Parts, func(p report.Part) bool { return p.Document == nil })
	})
	return err
}
