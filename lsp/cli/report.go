package cli

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"tensaku/lsp/classroom/report"
	"tensaku/lsp/sheet"
)

const (
	reportEnding    = "-report.html"
	dismissedEnding = "-dismissed.txt"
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

// report writes the report on a folder, a sheet or a single essay, and returns its path.
func (d *desk) report(path string, options reportOptions) (string, error) {
	out, err := d.destination(reportEnding, path)
	if err != nil {
		return "", err
	}
	if old, err := os.ReadFile(out); err == nil && len(old) > 0 && !report.IsReport(old) {
		return "", errInTheWay(out)
	}
	r := report.Report{Title: filepath.Base(beside(path, "")), Language: d.language, Hints: options.hints}
	list := beside(out, dismissedEnding)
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
