package reviewtest

import (
	"strings"

	"tensaku/model/feedback"
	"tensaku/model/feedback/detect"
	"tensaku/model/locale"
)

// Embed implements feedback.Teachable: a row's vector is its bracketed word. Its sentences count as analyzed.
func (c *Checker) Embed(rows []feedback.TeacherRow) [][]byte {
	embedded := make([][]byte, len(rows))
	for i, row := range rows {
		c.Analyze([]string{row.Sentence})
		_, rest, _ := strings.Cut(row.Sentence, "[")
		word, _, _ := strings.Cut(rest, "]")
		embedded[i] = []byte("=" + word)
	}
	return embedded
}

// With implements feedback.Teachable: a row's comment replaces the message of the findings whose phrase has its word.
func (c *Checker) With(rows []feedback.TeacherRow, embedded [][]byte) (feedback.Checker, []*feedback.RowError) {
	comments, problems := map[string]string{}, make([]*feedback.RowError, len(rows))
	for i, row := range rows {
		if word := string(embedded[i][1:]); word != "" {
			comments[word] = row.Comment
		} else {
			problems[i] = &feedback.RowError{Text: locale.Text{En: "no brackets", Ja: "括弧なし"}}
		}
	}
	return taught{c, comments}, problems
}

type taught struct {
	*Checker
	comments map[string]string
}

func (t taught) Findings(sentence string, analysis detect.Analysis, options feedback.Options) []feedback.Finding {
	findings := t.Checker.Findings(sentence, analysis, options)
	for i, finding := range findings {
		for word := range strings.FieldsSeq(finding.Phrase) {
			if comment, found := t.comments[word]; found {
				findings[i].Rule, findings[i].Message = "teacher", comment
			}
		}
	}
	return findings
}
