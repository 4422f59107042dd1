// Package report lays a class's essays and their findings out as one HTML file that needs no network.
package report

import (
	"bytes"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"

	"tensaku/lsp/prose"
	"tensaku/lsp/review"
	"tensaku/model/locale"
)

var (
	//go:embed report.html
	layout string
	//go:embed report.css
	style string
	//go:embed report.js
	script string
)

// Report is a class's checked essays.
type Report struct {
	// Title names the class's folder or sheet.
	Title    string
	Language locale.Language
	// Hints leaves every fix out of the file. Without it, the page has a switch that hides them.
	Hints  bool
	Essays []Essay
	// Warnings name what was left out, and Notes how the input was read. Only the teacher sees them.
	Warnings, Notes []string
	// Dismissed is from ParseDismissed, and DismissedFile is the name under which the page saves that list.
	Dismissed     map[string]bool
	DismissedFile string
}

// Essay is one learner's page.
type Essay struct {
	Learner string
	// Flag is for the teacher alone.
	Flag  string
	Parts []Part
}

// Part is one piece of writing. Heading may be empty.
type Part struct {
	Heading  string
	Document *prose.Document
	Findings []review.Finding
}

// HTML returns the report as a page.
func (r Report) HTML() ([]byte, error) {
	page, err := template.New("report").Funcs(template.FuncMap{
		"in": func(english, japanese string) string { return locale.Text{En: english, Ja: japanese}.In(r.Language) },
	}).Parse(layout)
	if err != nil {
		return nil, err
	}
	pages := r.pages()
	// The policy admits this script alone, so that nothing in an essay could run even if it escaped.
	digest := sha256.Sum256([]byte(script))
	var out bytes.Buffer
	err = page.Execute(&out, map[string]any{
		"Report": r, "Pages": pages, "Errors": commonErrors(pages),
		"Style": template.CSS(style), "Script": template.JS(script), "Digest": base64.StdEncoding.EncodeToString(digest[:]),
	})
	return out.Bytes(), err
}

// IsReport reports whether a file is a report, which may be replaced since it holds none of the teacher's work.
func IsReport(file []byte) bool { return bytes.Contains(file, []byte(generator)) }

const generator = `<meta name="generator" content="tensaku report">`
