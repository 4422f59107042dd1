package cli

import (
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tensaku/lsp/classroom"
	"tensaku/lsp/sheet"
	"tensaku/model/locale"
	"tensaku/model/paraphrase"
	"tensaku/model/paraphrase/grade"
	"tensaku/model/shipped"
)

type gradeOptions struct {
	format, key, register string
	words, verdicts       []string
}

func gradeCommand(app *App) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "grade [SHEET|FILE|-]",
		Short: "Grade Japanese translations of English sentences, for one learner or a class",
		Long: "Say whether a Japanese translation is right, wrong or unsure, and why.\n\n" +
			"A SHEET (CSV, TSV or xlsx) has a header, and one answer or one learner a row. The result is a workbook\n" +
			"beside it. Verdicts that you enter there are kept when you grade again.\n\n" +
			"Otherwise each line is: English TAB model answer TAB learner's answer.",
		Example: "  tensaku grade answers.xlsx --key exercises-key.xlsx\n" +
			"  printf 'I ate.\\t私は食べました。\\t食べます。\\n' | tensaku grade -",
		Args: cobra.MaximumNArgs(1),
	}
	d, format := newDesk(app, cmd, false), addFormatFlag(cmd, "text", "json")
	var options gradeOptions
	cmd.Flags().StringVar(&options.key, "key", "", "the `sheet` of exercises and accepted answers (default: one that fits, in the same folder)")
	cmd.Flags().StringArrayVar(&options.verdicts, "verdicts", nil, "also take your verdicts from another `gradebook`, such as an earlier download's or another class's")
	cmd.Flags().StringVarP(&d.out, "out", "o", "", "the `workbook` to write (default: NAME-graded.xlsx beside the sheet)")
	cmd.Flags().StringArrayVar(&d.layout.Learner, "learner", nil, "a sheet's `column` that names the learner, by heading or letter")
	cmd.Flags().StringVar(&options.register, "register", "", "require a `register`: casual, plain, written, polite, honorific or humble")
	cmd.Flags().StringArrayVar(&options.words, "word", nil, "require a `word`, in any spelling or form")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options.format = *format
		if len(args) == 0 {
			if in, ok := cmd.InOrStdin().(*os.File); ok && isTerminal(in) {
				return errors.New("name a sheet, or - for standard input; 'tensaku sample' tries it on a sample class")
			}
			args = []string{standardInput}
		}
		return d.work(args[0], func() error { return d.grade(args[0], options) })
	}
	return cmd
}

func (d *desk) grade(path string, options gradeOptions) error {
	if _, known := classroom.ParseRegister(options.register); !known {
		return fmt.Errorf("unknown register %q: choose casual, plain, written, polite, honorific or humble", options.register)
	}
	// Excel saves "Unicode text" as .txt.
	if options.key != "" || options.verdicts != nil || d.out != "" || isTable(path, d.settings.Encoding, ".tsv", ".txt") {
		_, err := d.gradeClass(path, options)
		return err
	}
	if isFolder(path) {
		return sheet.Errorf(path, 0, "this is a folder: name a sheet of answers, or for essays use tensaku report",
			"フォルダーです。解答のシートを指定してください。英作文には tensaku report を使います")
	}
	in := d.cmd.InOrStdin()
	if path != standardInput {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }()
		in = file
	}
	text, err := sheet.Text(path, in, d.settings.Encoding)
	if err != nil {
		return err
	}
	return d.gradeLines(path, text, options)
}

// require adds the command line's requirements to an exercise.
func (o gradeOptions) require(exercise *grade.Exercise) {
	if exercise.Register == "" {
		exercise.Register, _ = classroom.ParseRegister(o.register)
	}
	exercise.Words = append(exercise.Words, o.words...)
}

// gradedJSON is a result as --format json prints it.
type gradedJSON struct {
	Learner  string        `json:"learner,omitempty"`
	Exercise string        `json:"exercise,omitempty"`
	Answer   string        `json:"answer"`
	Score    float64       `json:"score"`
	Verdict  grade.Verdict `json:"verdict"`
	Nearest  string        `json:"nearest"`
	Why      string        `json:"why"`
	// Kinds has the kind of each reason.
	Kinds []paraphrase.Kind `json:"kinds"`
}

func (g gradedJSON) with(result grade.Result, language locale.Language) string {
	g.Score, g.Verdict, g.Nearest, g.Why = math.Round(result.Score*1e6)/1e6, result.Verdict, result.Nearest, result.Why(language)
	for _, reason := range result.Reasons {
		g.Kinds = append(g.Kinds, reason.Kind)
	}
	return jsonLine(g)
}

// gradeLines gives a faulty line the verdict unsure, so that output stays line for line with input.
func (d *desk) gradeLines(path, text string, options gradeOptions) error {
	grader, err := shipped.Grader()
	if err != nil {
		return err
	}
	lines := slices.Collect(strings.Lines(text))
	bar := newProgress(d.cmd.ErrOrStderr(), []input{{size: int64(len(lines))}})
	defer bar.clear()
	number := 0
	return inOrder(d.cmd.Context(), lines, func(line string) func() error {
		result, answer := gradeLine(grader, line, options)
		out := d.describe(answer, result)
		if options.format == "json" {
			// The line format knows three verdicts, and a blank answer is not a wrong one.
			if result.Verdict == grade.Blank {
				result.Verdict = grade.Unsure
			}
			out = gradedJSON{Answer: answer}.with(result, d.language)
		}
		bar.add(1, 0)
		show := func() error {
			if number++; result.Reasons[0].Kind == badLine && strings.TrimSpace(line) != "" {
				d.warn((&sheet.Error{Path: path, Row: number, Reason: result.Reasons[0].Message}).In(d.language))
			}
			_, err := io.WriteString(d.cmd.OutOrStdout(), out)
			return err
		}
		return func() error { return bar.around(show) }
	})
}

const badLine paraphrase.Kind = "bad-line"

func gradeLine(grader *grade.Grader, line string, options gradeOptions) (result grade.Result, answer string) {
	cells := strings.Split(line, "\t")
	for len(cells) > 3 && strings.TrimSpace(cells[len(cells)-1]) == "" {
		cells = cells[:len(cells)-1]
	}
	fault := locale.Text{
		En: fmt.Sprintf("expected 3 fields (English TAB model answer TAB answer), not %d", len(cells)),
		Ja: fmt.Sprintf("英文、模範解答、解答の 3 つをタブで区切ってください（%d 個あります）", len(cells)),
	}
	if len(cells) == 3 {
		exercise := grade.Exercise{English: strings.TrimSpace(cells[0])}
		if model := strings.TrimSpace(cells[1]); model != "" {
			exercise.Accepted = []string{model}
		}
		options.require(&exercise)
		answer = strings.TrimSpace(cells[2])
		return grader.Grade(exercise, []string{answer})[0], answer
	}
	return grade.Result{Verdict: grade.Unsure, Score: grade.Undecided, Reasons: []grade.Reason{{Kind: badLine, Message: fault}}}, ""
}

func (d *desk) describe(answer string, result grade.Result) string {
	var line strings.Builder
	fmt.Fprintf(&line, "%s\t%s\t%s", classroom.VerdictName(result.Verdict, d.language), answer, result.Why(d.language))
	if result.Nearest != "" && grade.Normal(result.Nearest) != grade.Normal(answer) {
		fmt.Fprintf(&line, "\t%s%s", d.in("nearest: ", "近い正答: "), result.Nearest)
	}
	return printable(line.String(), "\t") + "\n"
}
