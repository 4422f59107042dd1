package cli

import (
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"tensaku/lsp/classroom"
	"tensaku/lsp/sheet"
)

const sampleFolder = "tensaku-sample"

func sampleCommand(app *App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "sample [FOLDER]",
		Short: "Try answer keys, grading and the report on a small sample class",
		Long: "Write a small, model-written class into a new folder (" + sampleFolder + " unless you name one),\n" +
			"then make its answer key, grade its answers and report on its essays.",
		Args: cobra.MaximumNArgs(1),
	}
	d := newDesk(app, cmd, false)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		folder := append(args, sampleFolder)[0]
		return d.work(folder, func() error {
			_, err := d.sample(folder)
			return err
		})
	}
	return cmd
}

// sample writes the sample class and its results, and returns those worth opening. Run again, it keeps the teacher's edits.
func (d *desk) sample(folder string) ([]string, error) {
	exercises, answers := filepath.Join(folder, classroom.SampleExercises), filepath.Join(folder, classroom.SampleAnswers)
	key, essays := beside(exercises, keyEnding), filepath.Join(folder, classroom.SampleEssays)
	if entries, _ := os.ReadDir(folder); len(entries) == 0 {
		files, err := classroom.Sample()
		if err == nil {
			err = os.CopyFS(folder, files)
		}
		if err != nil {
			return nil, err
		}
	} else if !exists(exercises) || !exists(answers) || !exists(essays) {
		return nil, sheet.Errorf(folder, 0, "this folder holds other files: name a new one", "このフォルダーには別のファイルがあります。新しいフォルダーを指定してください")
	}
	if !exists(key) {
		d.print("$ tensaku answers " + exercises)
		if _, err := d.suggestKey(exercises); err != nil {
			return nil, err
		}
		d.print("")
	}
	d.print("$ tensaku grade " + answers)
	gradebook, err := d.gradeClass(answers, gradeOptions{key: key})
	if err != nil {
		return nil, err
	}
	d.print("\n$ tensaku report " + essays)
	page, err := d.report(essays, reportOptions{})
	if err != nil {
		return []string{gradebook}, err
	}
	return []string{gradebook, page}, nil
}
