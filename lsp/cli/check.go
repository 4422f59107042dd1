package cli

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/cobra"

	"tensaku/lsp/prose"
	"tensaku/lsp/review"
	"tensaku/model/feedback/detect"
	"tensaku/model/locale"
)

// errNotFixed marks a file that --fix had to leave as it was.
var errNotFixed = errors.New("not fixed")

type check struct {
	*batch
	format    *string
	fix, diff *bool
	tally     tally
}

// tally counts what was reported.
type tally struct{ files, english, findings, sure, fixed int }

func checkCommand(app *App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check PATH...",
		Short: "Mark, explain and fix preposition errors in files and folders",
		Long: "Mark, explain and fix preposition errors in English text.\n\n" +
			"A PATH is a file, a folder, or - for standard input, which is plain text unless --syntax says otherwise.\n" +
			"In a folder, hidden files and what .gitignore names are left out.",
		Example: "  tensaku check essay.md\n  tensaku check --explain ja --diff docs\n  git log -1 --format=%B | tensaku check --syntax gitcommit -",
	}
	c := &check{batch: newBatch(cmd), format: addFormatFlag(cmd, "text", "json", "github")}
	c.fix = cmd.Flags().Bool("fix", false, "apply the surest fixes to the files, and report the rest")
	c.diff = cmd.Flags().Bool("diff", false, "show what --fix would change, and change nothing")
	cmd.MarkFlagsMutuallyExclusive("fix", "diff")
	cmd.MarkFlagsMutuallyExclusive("format", "diff")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		err := c.run(app, args, c.work)
		if errors.Is(err, syscall.EPIPE) {
			return err
		}
		if c.tally.files > 0 && *c.format == "text" || err == nil && c.tally.files == 0 {
			_, _ = fmt.Fprintln(cmd.ErrOrStderr(), c.tally.summary(c.language, *c.diff))
		}
		if err == nil && c.tally.findings > 0 {
			return errFindings
		}
		return err
	}
	return cmd
}

func (c *check) work(s subject) (func() error, error) {
	findings, err := c.findings(s)
	if err != nil {
		return nil, err
	}
	counts := tally{files: 1}
	if hasEnglish(s.document) {
		counts.english++
	}
	out, edits, fixed := c.cmd.OutOrStdout(), review.SureEdits(findings), ""
	switch {
	case s.syntax == prose.Docx:
		if len(findings) > 0 && (*c.fix || *c.diff) {
			c.warn(fmt.Errorf("%s: a Word file is never changed; make the fixes in Word", s.path))
		}
		edits = nil
	case *c.fix && len(edits) > 0 && s.misread:
		return nil, fmt.Errorf("%w: mend the settings first, since they may accept what would be changed", errNotFixed)
	case *c.fix && len(edits) > 0:
		if s.document, err = applyFixes(s, edits); err != nil {
			return nil, fmt.Errorf("%w: %v", errNotFixed, err)
		}
		if findings, err = c.findings(s); err != nil {
			return nil, err
		}
		counts.fixed, edits = len(edits), review.SureEdits(findings)
	}
	if *c.fix && s.path == standardInput && s.syntax != prose.Docx {
		fixed, out = s.document.Source, c.cmd.ErrOrStderr()
	}
	counts.findings, counts.sure = len(findings), len(edits)
	report, err := c.render(s, findings, edits, paletteFor(out))
	return func() error {
		c.tally.add(counts)
		if _, err := io.WriteString(c.cmd.OutOrStdout(), fixed); err != nil {
			return err
		}
		_, err := io.WriteString(out, report)
		return err
	}, err
}

func hasEnglish(document *prose.Document) bool {
	for _, sentence := range document.Sentences {
		if sentence.IsEnglish() {
			return true
		}
	}
	return false
}

func (c *check) render(s subject, findings []review.Finding, edits []detect.Edit, colours palette) (string, error) {
	source := s.document.Source
	if *c.diff {
		name := strings.TrimPrefix(filepath.ToSlash(filepath.Clean(s.path)), "/")
		return udiff.ToUnified("a/"+name, "b/"+name, source, diffEdits(edits), udiff.DefaultContextLines)
	}
	var report strings.Builder
	places := newLocator(source)
	for _, finding := range findings {
		at := places.place(s.path, finding.Mark)
		switch *c.format {
		case "json":
			report.WriteString(findingJSON(at, finding))
		case "github":
			report.WriteString(findingAnnotation(at, finding))
		default:
			report.WriteString(findingText(at, finding, source, colours))
		}
	}
	return report.String(), nil
}

func diffEdits(edits []detect.Edit) []udiff.Edit {
	converted := make([]udiff.Edit, len(edits))
	for i, edit := range edits {
		converted[i] = udiff.Edit{Start: edit.Start, End: edit.End, New: edit.Text}
	}
	return converted
}

// applyFixes saves the fixed text, unless it came from standard input, and returns it.
func applyFixes(s subject, edits []detect.Edit) (*prose.Document, error) {
	fixed, err := udiff.Apply(s.document.Source, diffEdits(edits))
	if err != nil {
		return nil, err
	}
	document, err := prose.Parse(s.syntax, fixed)
	if err != nil || s.path == standardInput {
		return document, err
	}
	return document, rewrite(s.path, s.document.Source, fixed)
}

func (t *tally) add(other tally) {
	*t = tally{t.files + other.files, t.english + other.english, t.findings + other.findings, t.sure + other.sure, t.fixed + other.fixed}
}

func (t tally) summary(language locale.Language, diff bool) string {
	var parts []string
	say := func(en, ja string) { parts = append(parts, locale.Text{En: en, Ja: ja}.In(language)) }
	if t.fixed > 0 {
		say(fmt.Sprintf("Fixed %s.", counted(t.fixed, "error")), fmt.Sprintf("%d件を修正しました。", t.fixed))
	}
	switch {
	case t.files == 0:
		say("No files to check.", "チェックできるファイルがありません。")
	case t.english == 0:
		say("No English sentences to check.", "チェックできる英文がありません。")
	case t.findings == 0:
		say(fmt.Sprintf("No findings in %s. Only prepositions were checked, and tensaku misses some errors.", counted(t.files, "file")),
			fmt.Sprintf("%d個のファイルに指摘はありません。調べたのは前置詞だけで、見逃す誤りもあります。", t.files))
	default:
		say(fmt.Sprintf("%s in %s.", counted(t.findings, "finding"), counted(t.files, "file")),
			fmt.Sprintf("%d個のファイルに%d件の指摘があります。", t.files, t.findings))
		if t.sure > 0 {
			say(fmt.Sprintf("--fix corrects %d.", t.sure), fmt.Sprintf("%d件は --fix で修正できます。", t.sure))
		}
		if diff && t.sure < t.findings {
			say("Run without --diff to see those that need your judgement.", "判断が必要な指摘は --diff を外すと表示されます。")
		}
	}
	return strings.Join(parts, locale.Text{En: " "}.In(language))
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}
