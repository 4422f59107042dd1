package prose

import (
	"path/filepath"
	"slices"
	"strings"

	"tensaku/model/english"
)

// Syntax is a markup format, or a programming language whose comments are read.
type Syntax string

// The markup formats.
const (
	Text      Syntax = "text"
	Markdown  Syntax = "markdown"
	LaTeX     Syntax = "latex"
	Typst     Syntax = "typst"
	HTML      Syntax = "html"
	RST       Syntax = "rst"
	Org       Syntax = "org"
	Mail      Syntax = "mail"
	GitCommit Syntax = "gitcommit"
	// Docx is the text that ExtractDocx returns.
	Docx Syntax = "docx"
)

// comments is the format of every programming language.
const comments = "comments"

// A format is what is known of one markup.
type format struct {
	syntax Syntax
	read   func(*builder, english.Span)
	// comment writes a comment around "%s".
	comment string
	// names holds its editors' language identifiers, and files its extensions and file names, in lower case.
	names, files string
}

func formats() []format {
	return []format{
		{Text, readText, "# %s", "plaintext txt plain plain-text", ".txt .text readme"},
		{Markdown, readMarkdown, "<!-- %s -->", "md gfm mdx markdown.mdx quarto rmd rmarkdown pandoc", ".md .markdown .mdown .mkd .mdx .qmd .rmd"},
		{HTML, readHTML, "<!-- %s -->", "xhtml htmldjango", ".html .htm .xhtml"},
		{Docx, readParagraphs, "", "", ".docx"},
	}
}

// Formats returns the names that settings switch on and off.
func Formats() []string {
	return []string{"text", "markdown", "latex", "typst", "html", "rst", "org", "mail", "gitcommit", "docx", comments}
}

// Named returns the syntax for a format's name, a programming language's, or an editor's language identifier.
func Named(name string) (Syntax, bool) {
	name = strings.ToLower(name)
	for _, f := range formats() {
		if name == string(f.syntax) || slices.Contains(strings.Fields(f.names), name) {
			return f.syntax, true
		}
	}
	return "", false
}

// ForPath returns the syntax that a file's name stands for.
func ForPath(path string) (Syntax, bool) {
	name := strings.ToLower(filepath.Base(path))
	for _, f := range formats() {
		for file := range strings.FieldsSeq(f.files) {
			if file == name || file == filepath.Ext(name) {
				return f.syntax, true
			}
		}
	}
	return "", false
}

// ForLanguage returns the syntax of an editor's buffer. An editor calls every format that it does not
// know plain text, so there the file's name decides.
func ForLanguage(languageID, path string) (Syntax, bool) {
	named, ok := Named(languageID)
	if ok && named != Text {
		return named, true
	}
	if syntax, ok := ForPath(path); ok && syntax != Docx {
		return syntax, true
	}
	return named, ok
}

func (s Syntax) format() (format, bool) {
	for _, f := range formats() {
		if f.syntax == s {
			return f, true
		}
	}
	return format{}, false
}

// Format returns the entry of Formats that switches the syntax.
func (s Syntax) Format() string {
	if _, ok := s.format(); ok {
		return string(s)
	}
	return comments
}

// Comment returns text as a comment of one line, if the syntax is a markup that has comments.
func (s Syntax) Comment(text string) (string, bool) {
	f, _ := s.format()
	return strings.Replace(f.comment, "%s", text, 1), f.comment != ""
}

func (s Syntax) read(b *builder, all english.Span) {
	if f, ok := s.format(); ok {
		f.read(b, all)
	}
}
