package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"tensaku/lsp/classroom"
	"tensaku/lsp/classroom/report"
	"tensaku/lsp/prose"
	"tensaku/lsp/sheet"
)

type reportOptions struct {
	model string
	hints bool
}

func reportCommand(app *App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "report FOLDER|SHEET",
		Short: "Turn a class's English essays into a chart and a page of comments for each learner",
		Long: "Turn a class's English essays into one HTML file that needs no network: a chart of the\n" +
			"commonest preposition errors, and a printable page for each learner.\n\n" +
			"A FOLDER holds text, Markdown or .docx files, each named after its learner.\n" +
			"A SHEET (CSV, TSV or xlsx) holds one learner a row, as a form exports it.",
		Example: "  tensaku report essays\n  tensaku report --hints --explain ja responses.xlsx",
		Args:    cobra.ExactArgs(1),
	}
	d := newDesk(app, cmd, true)
	var options reportOptions
	cmd.Flags().StringVarP(&d.out, "out", "o", "", "the `file` to write (default: NAME-report.html beside the input)")
	cmd.Flags().BoolVar(&options.hints, "hints", false, "give the comments, and leave the fixes out")
	cmd.Flags().StringVar(&options.model, "model", "", "a model `file` to use in place of the built-in one")
	cmd.Flags().StringArrayVar(&d.layout.Learner, "learner", nil, "a sheet's `column` that names the learner, by heading or letter")
	cmd.Flags().StringArrayVar(&d.layout.Essay, "essay", nil, "a sheet's `column` to check, by heading or letter")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		return d.work(args[0], func() error {
			_, err := d.report(args[0], options)
			return err
		})
	}
	return cmd
}

// A writing is a text still to be checked, and the place in the report that it will fill.
type writing struct {
	input
	essay, part int
	// text is a cell's; a file's is read when its turn comes.
	text *string
}

// report writes the report on a folder, a sheet or a single essay, and returns its path.
func (d *desk) report(path string, options reportOptions) (string, error) {
	out, err := d.destination("-report.html", path)
	if err != nil {
		return "", err
	}
	if old, err := os.ReadFile(out); err == nil && len(old) > 0 && !report.IsReport(old) {
		return "", errInTheWay(out)
	}
	r := report.Report{Title: filepath.Base(beside(path, "")), Language: d.language, Hints: options.hints}
	list := beside(out, "-dismissed.txt")
	r.DismissedFile = filepath.Base(list)
	if data, err := os.ReadFile(list); !errors.Is(err, fs.ErrNotExist) {
		if err != nil {
			return "", err
		}
		if r.Dismissed, err = report.ParseDismissed(list, data); err != nil {
			return "", err
		}
	}
	find := d.essaysInFolder
	if !isFolder(path) && (sheet.IsSheet(path) || path == standardInput) {
		find = d.essaysInSheet
	}
	writings, err := find(path, &r)
	if err == nil {
		err = d.checkEssays(writings, &r, options.model)
	}
	for _, note := range r.Notes {
		d.print("  " + note)
	}
	for _, warning := range r.Warnings {
		d.warn(warning)
	}
	if err != nil {
		return "", err
	}
	if len(r.Essays) == 0 {
		return "", sheet.Errorf(path, 0, "no essay could be read: they must be .txt, .md or .docx files", "読める作文がありません。作文は .txt、.md、.docx のファイルにしてください")
	}
	page, err := r.HTML()
	if err == nil {
		err = save(out, page)
	}
	if err != nil {
		return "", err
	}
	d.say("Essays checked: %d. Only prepositions were checked, and errors are missed.\nWrote %s",
		"%d 本の作文をチェックしました。対象は前置詞だけで、見落としもあります。\n%s に保存しました。", len(r.Essays), out)
	return out, nil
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
		} else if base := filepath.Base(path); isPassedOver(base) || base == "__MACOSX" || base == "desktop.ini" || base == "Thumbs.db" {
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
		writings = append(writings, writing{input: in, essay: len(r.Essays)})
		r.Essays = append(r.Essays, report.Essay{Learner: name, Parts: make([]report.Part, 1)})
		return nil
	})
	return writings, err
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
			place := path + ":" + sheet.Letter(part) + strconv.Itoa(row.Row)
			writings = append(writings, writing{input{path: place, syntax: prose.Text, size: int64(len(text))}, i, part, &text})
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
	inputs, byPath := make([]input, len(writings)), map[string]writing{}
	for i, w := range writings {
		inputs[i], byPath[w.path] = w.input, w
	}
	b := batch{cmd: d.cmd, engine: engine, progress: newProgress(d.cmd.ErrOrStderr(), inputs)}
	defer b.progress.clear()
	err = inOrder(d.cmd.Context(), inputs, func(in input) func() error {
		w, s := byPath[in.path], subject{input: in, settings: d.settings, task: b.progress.start(in.size)}
		defer s.task.finish()
		essay := &r.Essays[w.essay]
		var err error
		if w.text != nil {
			s.document, err = prose.Parse(in.syntax, *w.text)
		} else {
			s.document, err = in.parse(nil)
		}
		if err != nil {
			in.path = essay.Learner
			return func() error {
				r.Warnings = append(r.Warnings, d.in("not checked: ", "チェックできませんでした: ")+in.failure(err).Error())
				return nil
			}
		}
		part := &essay.Parts[w.part]
		part.Document = s.document
		part.Findings, err = b.findings(s)
		return func() error { return err }
	})
	r.Essays = slices.DeleteFunc(r.Essays, func(e report.Essay) bool {
		return slices.ContainsFunc(e.Parts, func(p report.Part) bool { return p.Document == nil })
	})
	if len(writings) > 0 && writings[0].text == nil {
		for i, e := range r.Essays {
			r.Essays[i].Learner = strings.TrimSuffix(e.Learner, filepath.Ext(e.Learner))
		}
	}
	return err
}
