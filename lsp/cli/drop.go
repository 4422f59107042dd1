package cli

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/inconshreveable/mousetrap"
	"github.com/pkg/browser"
	"github.com/spf13/cobra"

	"tensaku/lsp/classroom"
	"tensaku/lsp/sheet"
)

// A drop is a run by someone who typed no command, and whose window closes when it ends.
type drop struct {
	*desk
	keyboard *bufio.Reader
}

func dropCommand(app *App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "drop [FOLDER|SHEET]...",
		Short: "Do what fits a folder or a sheet, and open the result",
		Long: "Do what fits each folder or sheet, write the result beside it, and open it. This is what runs when\n" +
			"something is dropped on the program or its launcher. With no argument it explains, and offers a sample class.",
	}
	d := &drop{desk: newDesk(app, cmd, true)}
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		d.keyboard = bufio.NewReader(cmd.InOrStdin())
		var err error
		if len(paths) == 0 {
			err = d.work(".", d.welcome)
		} else {
			err = d.handle(paths)
		}
		if err == nil {
			return nil
		}
		if !errors.Is(err, errReported) {
			warn(cmd.ErrOrStderr(), err)
		}
		d.hold()
		return errReported
	}
	return cmd
}

// withDrop puts the drop command ahead of what a desktop passes: paths alone, or nothing at a double-click.
func withDrop(root *cobra.Command, args []string) []string {
	// cobra would otherwise turn away whoever starts the program from Explorer.
	cobra.MousetrapHelpText = ""
	if len(args) == 0 {
		// Finder opens a terminal and runs the program by its full path, which nobody types.
		if mousetrap.StartedByExplorer() || runtime.GOOS == "darwin" && filepath.IsAbs(os.Args[0]) && isTerminal(os.Stdin) {
			return []string{"drop"}
		}
		return args
	}
	isCommand := slices.Contains([]string{"help", "completion"}, args[0]) ||
		slices.ContainsFunc(root.Commands(), func(c *cobra.Command) bool { return c.Name() == args[0] })
	// A desktop passes full paths. A missing one is a drop too, so that its error stays on screen.
	if isCommand || slices.ContainsFunc(args, func(arg string) bool { return !filepath.IsAbs(arg) && !exists(arg) }) {
		return args
	}
	return append([]string{"drop", "--"}, args...)
}

// hold keeps the window open until the teacher has read it.
func (d *drop) hold() {
	if in, ok := d.cmd.InOrStdin().(*os.File); ok && isTerminal(in) {
		d.say("\nPress Enter to close.", "\nEnter キーを押すと閉じます。")
		_, _ = d.keyboard.ReadString('\n') // the end of input will do as well
	}
}

func (d *drop) welcome() error {
	d.say(`tensaku comments on English prepositions and grades Japanese translations. Nothing leaves this computer.

Drop one of these on the program's icon, or into this window:

  a folder of English essays, or a form's export of them   gives a report, with a page for each learner
  a sheet of exercises (English, Model answer)             gives an answer key for you to edit
  a sheet of learners' Japanese answers                    gives grades and totals

The result is saved beside what you drop, and opened.

Press Enter to try a sample class, or drop something here and press Enter. Type q to quit.`,
		`tensaku は、英作文の前置詞の添削と、英文和訳の採点をします。データはこのパソコンの外に出ません。

次のどれかを、プログラムのアイコンかこのウィンドウにドロップしてください。

  英作文のフォルダー、またはフォームの回答シート → クラスのレポートと、学習者ごとの添削ページ
  問題のシート（列は「英文」「模範解答」）       → 編集できる正答表
  学習者の日本語の解答のシート                   → 採点結果と集計

結果はドロップしたものと同じ場所に保存され、自動で開きます。

サンプルのクラスで試すには Enter キーを、ここにドロップしたらそのあと Enter キーを押してください。終了は q です。`)
	line, err := d.keyboard.ReadString('\n')
	switch line = strings.TrimSpace(line); {
	case slices.Contains([]string{"q", "ｑ", "n", "no"}, strings.ToLower(line)), line == "" && err != nil:
		return nil
	case !slices.Contains([]string{"", "y", "yes"}, strings.ToLower(line)):
		return d.handle(droppedPaths(line, runtime.GOOS != "windows"))
	}
	// The working folder of a double-clicked program may be anywhere, and may be read-only.
	home, err := os.UserHomeDir()
	if err != nil {
		return err
	}
	results, err := d.sample(filepath.Join(home, sampleFolder))
	if d.show(results...); err == nil {
		d.hold()
	}
	return err
}

// droppedPaths undoes the quoting that a terminal gives the paths dropped into it. On Windows a backslash escapes nothing.
func droppedPaths(line string, escapes bool) (paths []string) {
	if exists(line) {
		return []string{line}
	}
	var path strings.Builder
	var quote rune
	escaped := false
	for _, r := range line {
		switch {
		case escaped:
			escaped = false
			path.WriteRune(r)
		case r == '\\' && escapes && quote == 0:
			escaped = true
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\'' && escapes):
			quote = r
		case quote == 0 && r == ' ':
			paths = append(paths, path.String())
			path.Reset()
		default:
			path.WriteRune(r)
		}
	}
	return slices.DeleteFunc(append(paths, path.String()), func(path string) bool { return path == "" })
}

// handle does each path's job, and goes on after one fails. A key dropped with answers is their key, and a gradebook lends its verdicts.
func (d *drop) handle(paths []string) error {
	var keys, classes, gradebooks, essays, loose []string
	failed := false
	attempt := func(path string, job func() (string, error)) {
		err := d.work(path, func() error {
			out, err := job()
			if out != "" {
				d.show(out)
			}
			return err
		})
		if err != nil {
			failed = true
			warn(d.cmd.ErrOrStderr(), err)
		}
	}
	for _, path := range paths {
		attempt(path, func() (string, error) {
			if isFolder(path) {
				essays = append(essays, path)
				return "", nil
			}
			if !sheet.IsSheet(path) {
				loose = append(loose, path)
				return "", nil
			}
			sheets, err := d.read(path)
			switch {
			case err != nil:
			case classroom.IsGradebook(sheets):
				gradebooks = append(gradebooks, path)
			case classroom.HasEssays(sheets):
				essays = append(essays, path)
			case classroom.HasKey(sheets) && !classroom.HasClass(sheets):
				keys = append(keys, path)
			default:
				classes = append(classes, path)
			}
			return "", err
		})
	}
	if len(loose) > 1 {
		return errors.New(d.in("drop the folder that holds these files, for one report on them all", "これらのファイルが入っているフォルダーをドロップしてください。まとめて 1 つのレポートにします"))
	}
	options := gradeOptions{verdicts: gradebooks}
	switch {
	case len(classes) == 0:
		classes = gradebooks // each is refused, with the reason
	case len(keys) > 1:
		return errors.New(d.in("drop one key with the answers, not several", "解答と一緒にドロップする正答表は 1 つにしてください"))
	case len(keys) == 1:
		options.key, keys = keys[0], nil
	}
	for _, path := range keys {
		attempt(path, func() (string, error) { return d.suggestKey(path) })
	}
	for _, path := range classes {
		attempt(path, func() (string, error) { return d.gradeClass(path, options) })
	}
	for _, path := range append(essays, loose...) {
		attempt(path, func() (string, error) { return d.report(path, reportOptions{}) })
	}
	if failed {
		return errReported
	}
	if d.warned {
		d.hold()
	}
	return nil
}

// show opens results in their own programs. One that does not open is still there, so that is only a warning.
func (d *drop) show(paths ...string) {
	for _, path := range paths {
		if err := browser.OpenFile(realPath(path)); err != nil {
			d.warn(fmt.Sprintf(d.in("%s is saved, but could not be opened (%v)", "%s は保存しましたが、開けませんでした (%v)"), path, err))
		}
	}
}
