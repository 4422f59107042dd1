package cli

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"tensaku/lsp/prose"
	"tensaku/lsp/review"
	"tensaku/lsp/settings"
	"tensaku/model/locale"
)

// A batch is one run of a command over files and folders.
type batch struct {
	cmd      *cobra.Command
	flags    *settings.Flags
	model    *string
	syntax   *string
	store    *settings.Store
	engine   *review.Engine
	progress *progress
	// language is that of the messages that belong to no file.
	language locale.Language
	warned   sync.Map
}

// A subject is a file that was read, with its settings.
type subject struct {
	input
	document *prose.Document
	settings settings.Settings
	task     *task
	// misread tells that some of the settings could not be read.
	misread bool
}

// addModelFlags defines the flags that choose the model and how it judges.
func addModelFlags(cmd *cobra.Command) (flags *settings.Flags, model *string) {
	flags = settings.AddFlags(cmd.Flags())
	completeWith(cmd, "explain", "auto", "en", "ja")
	return flags, cmd.Flags().String("model", "", "a model `file` to use in place of the built-in one")
}

func checkFlags(flags *settings.Flags) error {
	_, err := flags.Apply(settings.Default())
	return err
}

// newBatch gives a command its paths and flags.
func newBatch(cmd *cobra.Command) *batch {
	b := &batch{cmd: cmd}
	b.flags, b.model = addModelFlags(cmd)
	b.syntax = cmd.Flags().String("syntax", "", "read the input as this `format` or programming language, whatever its name")
	completeWith(cmd, "syntax", prose.Markups()...)
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 {
			return fmt.Errorf("name a file or a folder, or - for standard input\nSee '%s --help'", cmd.CommandPath())
		}
		return checkFlags(b.flags)
	}
	return b
}

// run does work on each file, on all cores, and calls what the work returns in the order of the files.
func (b *batch) run(app *App, args []string, work func(subject) (show func() error, err error)) (err error) {
	syntax, known := prose.Named(*b.syntax)
	if !known && *b.syntax != "" {
		return fmt.Errorf("unknown syntax %q: choose a programming language or one of %s", *b.syntax, strings.Join(prose.Markups(), ", "))
	}
	if b.engine, err = app.engine(*b.model); err != nil {
		return err
	}
	defer b.engine.Close()
	inputs := findInputs(args, syntax)
	b.store, b.progress = app.settings(), newProgress(b.cmd.ErrOrStderr(), inputs)
	defer b.progress.clear()
	general, _, err := b.settingsFor(standardInput)
	if err != nil {
		return err
	}
	b.language = general.Language("")

	failed := false
	err = inOrder(b.cmd.Context(), inputs, func(in input) func() error {
		show, err := b.do(in, work)
		if err == nil {
			return func() error { return b.progress.around(show) }
		}
		return func() error {
			failed = failed || !in.found || errors.Is(err, errNotFixed) || errors.Is(err, errReported)
			if !errors.Is(err, errReported) {
				b.warn(in.failure(err))
			}
			return nil
		}
	})
	if err == nil && failed {
		return errReported
	}
	return err
}

func (b *batch) do(in input, work func(subject) (func() error, error)) (show func() error, err error) {
	s := subject{input: in, task: b.progress.start(in.size)}
	defer s.task.finish()
	if s.settings, s.misread, err = b.settingsFor(in.path); err != nil {
		// The fault is the sheet's, not this file's.
		b.warn(err)
		return nil, errReported
	}
	if in.err == nil && (!s.settings.English || !s.settings.Checks(in.syntax.Format())) {
		if !in.found {
			b.warn(fmt.Errorf("%s: skipped: the settings switch it off", in.path))
		}
		return func() error { return nil }, nil
	}
	if s.document, err = in.parse(b.cmd.InOrStdin()); err != nil {
		return nil, err
	}
	s.task.resize(int64(len(s.document.Source)))
	return work(s)
}

// settingsFor returns a file's settings, and loads the sheet that they name. Standard input counts as a file in the working folder.
func (b *batch) settingsFor(path string) (_ settings.Settings, misread bool, _ error) {
	s, problems := b.store.For(realPath(path), nil)
	s, err := b.flags.Apply(s)
	if err != nil {
		return s, false, err
	}
	rows, err := b.engine.LoadComments(s)
	for _, problem := range append(problems, rows...) {
		b.warn(errors.New(review.Worded(problem, s.Language(""))))
	}
	if err != nil {
		return s, false, errors.New(review.Worded(err, s.Language("")))
	}
	return s, len(problems) > 0, nil
}

// warn prints a problem, unless it has been printed before.
func (b *batch) warn(problem error) {
	if _, again := b.warned.LoadOrStore(problem.Error(), true); !again {
		_ = b.progress.around(func() error {
			warn(b.cmd.ErrOrStderr(), problem)
			return nil
		})
	}
}

// findings checks a document a step at a time, so that a long one moves the progress bar.
func (b *batch) findings(s subject) ([]review.Finding, error) {
	const step = 32 << 10
	draft := b.engine.NewDraft()
	draft.Update(s.document, s.settings, s.settings.Language(""), 0)
	for !draft.Complete() {
		if err := b.cmd.Context().Err(); err != nil {
			return nil, err
		}
		draft.Advance(step)
		s.task.advance(step)
	}
	return draft.Findings(), nil
}

// inOrder works on the inputs side by side, and calls what each returns in their order until one fails.
func inOrder[T any](ctx context.Context, inputs []T, work func(T) func() error) error {
	var running sync.WaitGroup
	defer running.Wait()
	cores := make(chan struct{}, runtime.GOMAXPROCS(0))
	// A few results may wait behind a slow file, and no more, which bounds memory.
	var queue []chan func() error
	for len(inputs) > 0 || len(queue) > 0 {
		if len(inputs) > 0 && len(queue) < 4*cap(cores) {
			in, result := inputs[0], make(chan func() error, 1)
			inputs, queue = inputs[1:], append(queue, result)
			running.Go(func() {
				cores <- struct{}{}
				result <- work(in)
				<-cores
			})
			continue
		}
		if err := errors.Join((<-queue[0])(), ctx.Err()); err != nil {
			return err
		}
		queue = queue[1:]
	}
	return nil
}
