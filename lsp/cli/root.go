// Package cli holds the commands of tensaku and their output.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"tensaku/cache"
	"tensaku/lsp/review"
	"tensaku/lsp/settings"
	"tensaku/model/feedback"
)

// App is what the commands are made of.
type App struct {
	Version string
	// Checker loads the English model in a file, or the built-in one if the path is empty.
	Checker func(path string) (feedback.Checker, error)
	// Terms describes each built-in model and its terms of use.
	Terms func() []string
	// SettingsDir holds the user's settings, and CachePath is the cache's file.
	SettingsDir, CachePath string
}

var (
	// errFindings ends a command with status 1.
	errFindings = errors.New("there are findings")
	// errReported ends a command with status 2 after it has said why.
	errReported = errors.New("could not run")
)

// Run runs one command line, and returns its exit status: 0 fine, 1 findings, 2 could not run.
func (app *App) Run(ctx context.Context, args []string, in io.Reader, out, errOut io.Writer) int {
	root := rootCommand(app)
	root.SetArgs(withDrop(root, append([]string{}, args...)))
	root.SetIn(in)
	root.SetOut(out)
	root.SetErr(errOut)
	switch err := root.ExecuteContext(ctx); {
	case err == nil:
		return 0
	case errors.Is(err, errFindings):
		return 1
	case !errors.Is(err, errReported) && !errors.Is(err, syscall.EPIPE):
		warn(errOut, err)
	}
	return 2
}

func rootCommand(app *App) *cobra.Command {
	root := &cobra.Command{
		Use:   "tensaku",
		Short: "An offline writing tutor for English prepositions and Japanese phrasing",
		Long: "An offline writing tutor for English prepositions and Japanese phrasing.\n\n" +
			"Exit status: 0 fine, 1 findings, 2 could not run.",
		Example:       "  echo 'We discussed about the plan.' | tensaku check -",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	addVersion(root, app)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w\nSee '%s --help'", err, cmd.CommandPath())
	})
	root.AddCommand(
		checkCommand(app),
		explainCommand(app),
		serveCommand(app),
		answersCommand(app),
		rephraseCommand(app),
		gradeCommand(app),
		reportCommand(app),
		sampleCommand(app),
		dropCommand(app),
		cacheCommand(app),
	)
	return root
}

// engine loads a model, which is the built-in one if the path is empty. The caller closes the engine.
func (app *App) engine(modelPath string) (*review.Engine, error) {
	checker, err := app.Checker(modelPath)
	if err != nil {
		return nil, err
	}
	return review.New(checker, cache.New(app.CachePath)), nil
}

func (app *App) settings() *settings.Store { return settings.NewStore(app.SettingsDir) }

// warn prints a problem. There is nowhere to report a failure to do so.
func warn(errOut io.Writer, problem error) {
	_, _ = fmt.Fprintln(errOut, "tensaku:", printable(problem.Error(), "\n\t"))
}

// choice is a flag that takes one of a few words.
type choice struct {
	value   string
	allowed []string
}

func (c *choice) String() string { return c.value }
func (c *choice) Type() string   { return strings.Join(c.allowed, "|") }

func (c *choice) Set(value string) error {
	if !slices.Contains(c.allowed, value) {
		return fmt.Errorf("choose one of %s", strings.Join(c.allowed, ", "))
	}
	c.value = value
	return nil
}

// addFormatFlag defines --format. The first format is the default.
func addFormatFlag(cmd *cobra.Command, formats ...string) *string {
	format := &choice{formats[0], formats}
	cmd.Flags().Var(format, "format", "how to print the result")
	completeWith(cmd, "format", formats...)
	return &format.value
}

// completeWith offers words to the shell for a flag's value.
func completeWith(cmd *cobra.Command, flag string, words ...string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(words, cobra.ShellCompDirectiveNoFileComp)))
}
