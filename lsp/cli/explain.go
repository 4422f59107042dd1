package cli

import (
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tensaku/lsp/prose"
	"tensaku/lsp/review"
	"tensaku/model/english"
	"tensaku/model/feedback"
	"tensaku/model/shipped"
	"tensaku/model/usage"
)

type explain struct {
	*batch
	format    *string
	explainer *usage.Explainer
}

// An explained word is what a hover shows: the finding on the word, if there is one, and the word's use.
type explained struct {
	place
	Message string `json:"message,omitempty"`
	usage.Explanation
	mark english.Span
}

func explainCommand(app *App) *cobra.Command {
	cmd := &cobra.Command{
		Use:     "explain PATH...",
		Short:   "Explain each preposition, right or wrong, as a hover does",
		Long:    "Explain each preposition, right or wrong, as a hover does.\n\nA PATH is a file, a folder, or - for standard input.",
		Example: "  echo 'She handed it in to the teacher.' | tensaku explain -",
	}
	e := &explain{batch: newBatch(cmd), format: addFormatFlag(cmd, "text", "json")}
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		e.explainer = shipped.Usage()
		return e.run(app, args, e.work)
	}
	return cmd
}

func (e *explain) work(s subject) (func() error, error) {
	findings, err := e.findings(s)
	if err != nil {
		return nil, err
	}
	var report strings.Builder
	out := e.cmd.OutOrStdout()
	colours := paletteFor(out)
	for _, word := range e.words(s, findings) {
		if *e.format == "json" {
			report.WriteString(jsonLine(word))
			continue
		}
		report.WriteString(colours.paint(bold, word.String()) + "\n" + excerptAround(s.document.Source, word.mark).marked(word.mark, colours) +
			indented(word.Message) + indented(word.Explanation.Text()) + "\n")
	}
	return func() error {
		_, err := io.WriteString(out, report.String())
		return err
	}, nil
}

func (e *explain) words(s subject, findings []review.Finding) (words []explained) {
	places := newLocator(s.document.Source)
	sentences := slices.DeleteFunc(slices.Clone(s.document.Sentences), func(s prose.Sentence) bool { return !s.IsEnglish() })
	for chunk := range slices.Chunk(sentences, 256) {
		texts := make([]string, len(chunk))
		for i, sentence := range chunk {
			texts[i] = sentence.Text
		}
		for i, analysis := range e.engine.Analyses(texts, s.settings) {
			options := usage.Options{Language: s.settings.Language(""), Findings: findingsIn(chunk[i], findings)}
			for _, explanation := range e.explainer.ExplainAll(texts[i], analysis, options) {
				mark := chunk[i].Source(explanation.Span)
				word := explained{place: places.place(s.path, mark), Explanation: explanation, mark: mark}
				for _, finding := range options.Findings {
					if finding.Start < explanation.End && explanation.Start < finding.End {
						word.Message = finding.Message
					}
				}
				words = append(words, word)
			}
		}
	}
	return words
}

// findingsIn picks a sentence's findings from those of its document.
func findingsIn(sentence prose.Sentence, all []review.Finding) (own []feedback.Finding) {
	span := sentence.Span()
	first, _ := slices.BinarySearchFunc(all, span.Start, func(f review.Finding, start int) int { return f.Mark.Start - start })
	for _, finding := range all[first:] {
		if finding.Mark.Start >= span.End {
			break
		}
		if finding.Sentence == sentence.Text {
			own = append(own, finding.Finding)
		}
	}
	return own
}
