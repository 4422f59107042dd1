package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tensaku/model/locale"
	"tensaku/model/paraphrase"
	"tensaku/model/shipped"
)

func rephraseCommand(app *App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "rephrase [FILE...]",
		Short:   "List other ways to say Japanese sentences",
		Long:    "List other ways to say Japanese sentences, one a line. With no file, or -, read standard input.",
		Example: "  echo '資料を見てください。' | tensaku rephrase",
	}
	lister := newLister(app, cmd)
	cmd.RunE = func(_ *cobra.Command, paths []string) error {
		return lister.list(paths, (*paraphrase.Engine).Alternatives, func(line string) paraphrase.Request {
			return paraphrase.Request{Japanese: line}
		})
	}
	return cmd
}

// A method finds the alternatives of one sentence.
type method func(*paraphrase.Engine, context.Context, paraphrase.Request) (paraphrase.Result, error)

// A lister prints the alternatives of each line of its input.
type lister struct {
	app      *App
	cmd      *cobra.Command
	format   *string
	limit    *int
	minScore *float64
	explain  *choice
}

func newLister(app *App, cmd *cobra.Command) *lister {
	l := &lister{app: app, cmd: cmd, format: addFormatFlag(cmd, "text", "json"), explain: &choice{"auto", []string{"auto", "en", "ja"}}}
	l.limit = cmd.Flags().IntP("number", "n", 10, "the most alternatives for one sentence")
	l.minScore = cmd.Flags().Float64("min-score", 0, "how sure vetting must be; lower gives more alternatives, and more wrong ones (default 0.8 to 0.92, by the input)")
	cmd.Flags().Var(l.explain, "explain", "the language of notes and reasons")
	completeWith(cmd, "explain", l.explain.allowed...)
	return l
}

// language returns the language of notes: the flag's, or else the settings'.
func (l *lister) language() locale.Language {
	if l.explain.value != "auto" {
		return locale.Language(l.explain.value)
	}
	settings, problems := l.app.settings().For("", nil)
	for _, problem := range problems {
		warn(l.cmd.ErrOrStderr(), problem)
	}
	return settings.Language("")
}

// find calls show with the result of each request, in order, working on all cores under a progress bar.
func (l *lister) find(requests []paraphrase.Request, find method, show func(i int, result paraphrase.Result) error) error {
	if *l.limit < 1 {
		return errors.New("-n must be at least 1")
	}
	if valid := 0 < *l.minScore && *l.minScore <= 1; !valid && l.cmd.Flags().Changed("min-score") {
		return errors.New("--min-score must be above 0 and at most 1")
	}
	engine, err := shipped.Paraphraser()
	if err != nil {
		return err
	}
	progress := newProgress(l.cmd.ErrOrStderr(), nil)
	defer progress.clear()
	progress.add(0, int64(len(requests)))
	shown := 0
	return inOrder(l.cmd.Context(), requests, func(request paraphrase.Request) func() error {
		request.Limit, request.MinScore = *l.limit, *l.minScore
		result, err := find(engine, l.cmd.Context(), request)
		progress.add(1, 0)
		return func() error {
			if err != nil {
				return err
			}
			shown++
			return progress.around(func() error { return show(shown-1, result) })
		}
	})
}

func (l *lister) list(paths []string, find method, parse func(line string) paraphrase.Request) error {
	lines, err := readLines(paths, l.cmd.InOrStdin())
	if err != nil {
		return err
	}
	requests := make([]paraphrase.Request, len(lines))
	for i, line := range lines {
		requests[i] = parse(line)
	}
	language, render := l.language(), alternativesText
	if *l.format == "json" {
		render = alternativesJSON
	}
	return l.find(requests, find, func(i int, result paraphrase.Result) error {
		_, err := io.WriteString(l.cmd.OutOrStdout(), render(lines[i], result, language))
		return err
	})
}

// readLines returns every line of the files, empty ones too, so that output stays line for line with input.
func readLines(paths []string, stdin io.Reader) ([]string, error) {
	if len(paths) == 0 {
		paths = []string{standardInput}
	}
	var lines []string
	for _, path := range paths {
		read := func() ([]byte, error) { return os.ReadFile(path) }
		if path == standardInput {
			read = func() ([]byte, error) { return io.ReadAll(stdin) }
		}
		data, err := read()
		if err == nil {
			data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
		}
		if err != nil {
			return nil, err
		}
		for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))) {
			lines = append(lines, strings.TrimSuffix(line, "\n"))
		}
	}
	return lines, nil
}

func alternativesJSON(source string, result paraphrase.Result, language locale.Language) string {
	type alternative struct {
		Text     string              `json:"text"`
		Register paraphrase.Register `json:"register"`
		Note     string              `json:"note"`
		Score    float64             `json:"score"`
	}
	alternatives := []alternative{}
	for _, a := range result.Alternatives {
		alternatives = append(alternatives, alternative{a.Text, a.Register, a.Note.In(language), math.Round(a.Score*1000) / 1000})
	}
	return jsonLine(struct {
		Source       string        `json:"source"`
		Alternatives []alternative `json:"alternatives"`
		Reason       string        `json:"reason,omitempty"`
	}{source, alternatives, result.Reason.In(language)})
}

func alternativesText(source string, result paraphrase.Result, language locale.Language) string {
	var text strings.Builder
	fmt.Fprintln(&text, printable(source, "\t"))
	for _, a := range result.Alternatives {
		fmt.Fprintf(&text, "  %s  (%s)\n", printable(a.Text, ""), a.Note.In(language))
	}
	if len(result.Alternatives) == 0 {
		none := locale.Text{En: "No alternatives: ", Ja: "言い換えなし: "}
		fmt.Fprintf(&text, "  %s%s\n", none.In(language), printable(result.Reason.In(language), ""))
	}
	return text.String()
}
