package server

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/uri"
)

// uri takes a file's name in the home folder, or a URI.
func (c *client) uri(name string) string {
	if strings.Contains(name, ":") {
		return name
	}
	return uri.File(filepath.Join(c.home, name)).String()
}

func (c *client) about(name string, more object) object {
	params := object{"textDocument": object{"uri": c.uri(name), "version": c.versions[name]}}
	maps.Copy(params, more)
	return params
}

func (c *client) write(name, text string) {
	c.t.Helper()
	path := filepath.Join(c.home, name)
	must(c.t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(c.t, os.WriteFile(path, []byte(text), 0o600))
}

func (c *client) open(name, text string) {
	language := ""
	if strings.HasPrefix(name, "untitled:") {
		language = "plaintext"
	}
	c.texts[name] = text
	c.versions[name]++
	c.notify("textDocument/didOpen", object{"textDocument": object{"uri": c.uri(name), "languageId": language, "version": c.versions[name], "text": text}})
}

func (c *client) edit(name string, start, end int, with string) {
	text := c.texts[name]
	c.texts[name] = text[:start] + with + text[end:]
	c.change(name, object{"range": region{c.position(text, start), c.position(text, end)}, "text": with})
}

func (c *client) change(name string, changes ...object) {
	c.versions[name]++
	c.notify("textDocument/didChange", c.about(name, object{"contentChanges": changes}))
}

var lineEnd = regexp.MustCompile(`\r\n|\r|\n`)

func (c *client) position(text string, offset int) position {
	before := text[:offset]
	line := strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
	last := before[strings.LastIndexAny(before, "\r\n")+1:]
	switch c.encoding {
	case "utf-8":
		return position{line, len(last)}
	case "utf-16":
		return position{line, len(utf16.Encode([]rune(last)))}
	}
	return position{line, utf8.RuneCountInString(last)}
}

func (c *client) offset(text string, p position) int {
	c.t.Helper()
	start := 0
	for _, end := range lineEnd.FindAllStringIndex(text, p.Line) {
		start = end[1]
	}
	for at := range text[start:] + " " {
		if c.position(text[start:], at) == (position{0, p.Character}) {
			return start + at
		}
	}
	c.t.Fatalf("%v is not a position in %q", p, text)
	return 0
}

// await returns the next message that is wanted.
func (c *client) await(wanted func(heard) bool) heard {
	c.t.Helper()
	for {
		message := receive(c.t, c.inbox)
		if message.Method == "window/showMessage" {
			c.shown = append(c.shown, message.Message)
		}
		if wanted(message) {
			return message
		}
	}
}

func (c *client) awaitMethod(method string) heard {
	c.t.Helper()
	return c.await(func(m heard) bool { return m.Method == method })
}

// published returns the next diagnostics for the document's present version.
func (c *client) published(name string) []diagnostic {
	c.t.Helper()
	return c.await(func(m heard) bool { return m.URI == c.uri(name) && m.Version != nil && *m.Version == c.versions[name] }).Diagnostics
}

// awaitCount waits for the document to have a number of diagnostics.
func (c *client) awaitCount(name string, count int) []diagnostic {
	c.t.Helper()
	for {
		if diagnostics := c.published(name); len(diagnostics) == count {
			return diagnostics
		}
	}
}

func (c *client) pull(name string) []diagnostic {
	c.t.Helper()
	var result struct{ Items []diagnostic }
	c.call("textDocument/diagnostic", c.about(name, nil), &result)
	return result.Items
}

// marked returns the document with ⟦ and ⟧ around each diagnostic.
func (c *client) marked(name string, diagnostics []diagnostic) string {
	var edits []textEdit
	for _, d := range diagnostics {
		edits = append(edits, textEdit{region{d.Range.Start, d.Range.Start}, "⟦"}, textEdit{region{d.Range.End, d.Range.End}, "⟧"})
	}
	return c.edited(name, edits)
}

func (c *client) edited(name string, edits []textEdit) string {
	original := c.texts[name]
	text := original
	for _, edit := range slices.Backward(edits) {
		text = text[:c.offset(original, edit.Range.Start)] + edit.NewText + text[c.offset(original, edit.Range.End):]
	}
	return text
}

// applied returns the document as a workspace edit would leave it.
func (c *client) applied(name string, edit *workspaceEdit) string {
	c.t.Helper()
	change := edit.DocumentChanges[0]
	equal(c.t, change.TextDocument.URI, c.uri(name))
	equal(c.t, change.TextDocument.Version, c.versions[name])
	return c.edited(name, change.Edits)
}

// at returns a cursor before the first place where a text stands.
func (c *client) at(name, text string) region {
	p := c.position(c.texts[name], strings.Index(c.texts[name], text))
	return region{p, p}
}

func (c *client) actions(name string, where region, context object) (actions []action) {
	c.t.Helper()
	c.call("textDocument/codeAction", c.about(name, object{"range": where, "context": context}), &actions)
	return actions
}

func titles(actions []action) string {
	var all []string
	for _, a := range actions {
		all = append(all, a.Title)
	}
	return strings.Join(all, " | ")
}

func (c *client) hover(name, text string) (contents struct{ Kind, Value string }, err error) {
	var result struct{ Contents struct{ Kind, Value string } }
	err = c.try("textDocument/hover", c.about(name, object{"position": c.at(name, text).Start}), &result)
	return result.Contents, err
}

// gate makes the checker stop before each batch that holds a word, say so, and wait to be let go.
func (c *client) gate(word string) (entered chan []string, release chan struct{}) {
	entered, release = make(chan []string, 1024), make(chan struct{})
	c.checker.BeforeAnalyze = func(sentences []string) {
		if strings.Contains(strings.Join(sentences, " "), word) {
			entered <- sentences
			<-release
		}
	}
	return entered, release
}
