package prose

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"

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
	// Docx is the text that Read takes from a Word file.
	Docx Syntax = "docx"
)

// comments is the format of every programming language.
const comments = "comments"

// A format is what is known of one syntax. A programming language has only names and files.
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
		{LaTeX, readLaTeX, "% %s", "tex plaintex", ".tex .ltx"},
		{Typst, readTypst, "// %s", "typ", ".typ"},
		{RST, readRST, ".. %s", "restructuredtext", ".rst .rest"},
		{Org, readOrg, "# %s", "", ".org"},
		{Mail, readMail, "", "email eml message", ".eml"},
		{GitCommit, readCommit, "# %s", "git-commit commit scminput jjdescription", "commit_editmsg merge_msg tag_editmsg squash_msg"},
		{HTML, readHTML, "<!-- %s -->", "xhtml mhtml htmldjango", ".html .htm .xhtml"},
		{Docx, readParagraphs, "", "", ".docx"},
	}
}

// Markups returns the name of each markup format.
func Markups() (names []string) {
	for _, f := range formats() {
		names = append(names, string(f.syntax))
	}
	return names
}

// Formats returns the names that settings switch on and off.
func Formats() []string { return append(Markups(), comments) }

// Named returns the syntax for a format's name, a programming language's, or an editor's language identifier.
func Named(name string) (Syntax, bool) {
	name = strings.ToLower(name)
	for _, f := range append(formats(), languages()...) {
		if name == string(f.syntax) || slices.Contains(strings.Fields(f.names), name) {
			return f.syntax, true
		}
	}
	return "", false
}

var syntaxOfFile = sync.OnceValue(func() map[string]Syntax {
	syntaxes := map[string]Syntax{}
	for _, f := range append(formats(), languages()...) {
		for file := range strings.FieldsSeq(f.files) {
			syntaxes[file] = f.syntax
		}
	}
	return syntaxes
})

// ForPath returns the syntax that a file's name stands for.
func ForPath(path string) (Syntax, bool) {
	name := strings.ToLower(filepath.Base(path))
	syntax, ok := syntaxOfFile()[name]
	if !ok {
		// Sphinx publishes its sources as "page.rst.txt".
		syntax, ok = syntaxOfFile()[filepath.Ext(strings.Replace(name, ".rst.txt", ".rst", 1))]
	}
	return syntax, ok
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
	} else {
		readCode(b, s, all)
	}
}
