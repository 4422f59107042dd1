package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"
	"github.com/spf13/cobra"

	"tensaku/lsp/classroom"
	"tensaku/lsp/settings"
	"tensaku/lsp/sheet"
	"tensaku/model/locale"
)

// A desk is what the commands for teachers share: they read sheets, write one file beside them, and speak the teacher's language.
type desk struct {
	app   *App
	cmd   *cobra.Command
	flags *settings.Flags
	// out is the file to write, if the teacher named one.
	out    string
	layout classroom.Layout

	settings settings.Settings
	language locale.Language
	warned   bool
}

// newDesk gives a command the flags for settings. Those that only English checking reads are hidden unless checksEnglish.
func newDesk(app *App, cmd *cobra.Command, checksEnglish bool) *desk {
	d := &desk{app: app, cmd: cmd, flags: settings.AddFlags(cmd.Flags())}
	completeWith(cmd, "explain", "auto", "en", "ja")
	for _, name := range []string{"sensitivity", "comments", "no-cache"} {
		cmd.Flags().Lookup(name).Hidden = !checksEnglish
	}
	return d
}

// open takes up the settings that apply at a path.
func (d *desk) open(path string) (err error) {
	if isFolder(path) {
		path = filepath.Join(path, "essay") // a folder's own settings file counts
	}
	s, problems := d.app.settings().For(realPath(path), nil)
	for _, problem := range problems {
		warn(d.cmd.ErrOrStderr(), problem)
	}
	d.settings, err = d.flags.Apply(s)
	d.language = d.settings.Language("")
	return err
}

// work opens the desk at a path, does a job, and words its error in the teacher's language.
func (d *desk) work(path string, job func() error) error {
	if err := d.open(path); err != nil {
		return err
	}
	return d.reword(job())
}

func (d *desk) reword(err error) error {
	if fault, ok := errors.AsType[*sheet.Error](err); ok {
		return errors.New(fault.In(d.language))
	}
	if onPath, ok := errors.AsType[*fs.PathError](err); ok && errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf(d.in("%s: no such file or folder", "%s: ファイルやフォルダーが見つかりません"), onPath.Path)
	}
	return err
}

func (d *desk) in(english, japanese string) string {
	return locale.Text{En: english, Ja: japanese}.In(d.language)
}

// print writes a line that may hold learners' text. It is a remark beside the result, so a failure is let pass.
func (d *desk) print(line string) {
	_, _ = fmt.Fprintln(d.cmd.OutOrStdout(), printable(line, "\n"))
}

func (d *desk) say(english, japanese string, args ...any) {
	d.print(fmt.Sprintf(d.in(english, japanese), args...))
}

func (d *desk) warn(warning string) {
	d.warned = true
	warn(d.cmd.ErrOrStderr(), errors.New(warning))
}

func (d *desk) read(path string) ([]sheet.Sheet, error) {
	if path == standardInput {
		return sheet.Parse(path, d.cmd.InOrStdin(), d.settings.Encoding)
	}
	return sheet.Read(path, d.settings.Encoding)
}

// beside names a result after its input: with "-key.xlsx", week1.csv gives week1-key.xlsx.
func beside(input, ending string) string {
	if input = filepath.Clean(input); isFolder(input) {
		if name := filepath.Base(input); name == "." || name == ".." {
			input = realPath(input)
		}
		return input + ending
	}
	return strings.TrimSuffix(input, filepath.Ext(input)) + ending
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// destination returns where to write a result, which is never one of the inputs, under any name.
func (d *desk) destination(ending string, inputs ...string) (string, error) {
	path := d.out
	if path == "" {
		if inputs[0] == standardInput {
			return "", errors.New("name the file to write with --out")
		}
		path = beside(inputs[0], ending)
	}
	if target, err := os.Stat(path); err == nil {
		for _, input := range inputs {
			if source, err := os.Stat(input); err == nil && os.SameFile(source, target) {
				return "", sheet.Errorf(path, 0, "this is an input, and is never overwritten", "入力のファイルなので、上書きしません")
			}
		}
	}
	return path, nil
}

func errInTheWay(path string) error {
	return sheet.Errorf(path, 0, "this file exists and tensaku will not overwrite it: move it, or name another with --out",
		"このファイルはすでにあるので、上書きしません。移動するか、--out で別の名前を指定してください")
}

// save writes a file whole or not at all. A new one is readable by its owner alone, as it holds learners' work.
func save(path string, data []byte) error {
	if err := atomic.WriteFile(realPath(path), bytes.NewReader(data)); err != nil {
		return sheet.Errorf(path, 0, "cannot write this file; if it is open in a spreadsheet, close it (%v)",
			"書き込めません。Excel などで開いている場合は閉じてください (%v)", err)
	}
	return nil
}
