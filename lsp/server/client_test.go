package server

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"

	"tensaku/cache"
	"tensaku/lsp/review/reviewtest"
	"tensaku/lsp/settings"
	"tensaku/model/feedback"
)

// patience only bounds a test that would hang.
const patience = 60 * time.Second

var encodings = []string{"utf-8", "utf-16", "utf-32"}

type object = map[string]any

type diagnostic struct {
	Range    region
	Message  string
	Severity int
}

type textEdit struct {
	Range   region
	NewText string
}

type workspaceEdit struct {
	DocumentChanges []struct {
		TextDocument struct {
			URI     string
			Version int
		}
		Edits []textEdit
	}
}

type action struct {
	Title, Kind string
	Diagnostics []diagnostic
	Edit        *workspaceEdit
	Command     *struct {
		Command   string `json:"command"`
		Arguments []any  `json:"arguments"`
	}
}

// heard is a message from the server, with the fields of any kind of them.
type heard struct {
	Method, URI, Message, State string
	Version                     *int
	Diagnostics                 []diagnostic
	Edit                        workspaceEdit
	Items                       []struct{ ScopeURI string }
}

// client is an editor. It counts positions in its own way, to check the server's.
type client struct {
	t        testing.TB
	home     string
	encoding string
	config   Config
	checker  *reviewtest.Checker
	params   object                 // of initialize
	section  func(scope string) any // answers workspace/configuration
	log      lockedBuffer

	conn     jsonrpc2.Conn
	in       io.WriteCloser
	reading  sync.Mutex // hold it to stop reading
	inbox    chan heard
	ended    chan struct{}
	texts    map[string]string
	versions map[string]int
	shown    []string // the messages met while waiting
}

type lockedBuffer struct {
	sync.Mutex
	buffer bytes.Buffer
}

func (b *lockedBuffer) Write(p []byte) (int, error) {
	b.Lock()
	defer b.Unlock()
	return b.buffer.Write(p)
}

func (b *lockedBuffer) String() string {
	b.Lock()
	defer b.Unlock()
	return b.buffer.String()
}

func configIn(home string, checker feedback.Checker, log io.Writer) Config {
	return Config{
		Checker:  func() (feedback.Checker, error) { return checker, nil },
		Cache:    cache.New(filepath.Join(home, "cache", "cache.db")),
		Settings: settings.NewStore(filepath.Join(home, "config")),
		Log:      log,
	}
}

// newClient returns a client to adjust and then start.
func newClient(t testing.TB, home string) *client {
	c := &client{
		t: t, home: home, encoding: "utf-16", checker: &reviewtest.Checker{}, section: func(string) any { return nil },
		inbox: make(chan heard, 4096), ended: make(chan struct{}), texts: map[string]string{}, versions: map[string]int{},
	}
	c.config = configIn(home, c.checker, &c.log)
	c.params = object{"locale": "en", "rootUri": c.uri(""), "capabilities": object{
		"workspace":    object{"configuration": true, "workspaceEdit": object{"documentChanges": true}},
		"textDocument": object{"hover": object{"contentFormat": []string{"markdown"}}},
	}}
	return c
}

func started(t testing.TB) *client { return newClient(t, t.TempDir()).start() }

// declare sets a capability.
func (c *client) declare(section, name string, value any) {
	capabilities := c.params["capabilities"].(object)
	if capabilities[section] == nil {
		capabilities[section] = object{}
	}
	capabilities[section].(object)[name] = value
}

func (c *client) start() *client {
	fromClient, in := io.Pipe()
	out, toClient := io.Pipe()
	go func() {
		defer close(c.ended)
		if err := Serve(context.Background(), fromClient, toClient, c.config); err != nil {
			c.t.Error(err)
		}
		_, _ = toClient.Close(), fromClient.Close()
	}()
	c.t.Cleanup(c.stop)
	c.connect(in, out)
	return c
}

func (c *client) connect(in io.WriteCloser, out io.Reader) {
	c.in = in
	c.conn = jsonrpc2.NewConn(jsonrpc2.NewStream(struct {
		io.Reader
		io.WriteCloser
	}{out, in}), jsonrpc2.WithCodec(looseCodec{}))
	c.conn.Go(context.Background(), func(ctx context.Context, request *jsonrpc2.Request) (any, error) {
		c.reading.Lock()
		message := heard{Method: strings.Clone(request.Method())}
		c.reading.Unlock()
		_ = json.Unmarshal(request.Params(), &message)
		if request.IsCall() {
			jsonrpc2.Async(ctx)
		}
		if message.Method == "workspace/configuration" {
			return []any{c.section(message.Items[0].ScopeURI)}, nil
		}
		c.inbox <- message
		return object{"applied": true}, nil
	})
	c.declare("general", "positionEncodings", []string{"utf-7", c.encoding})
	var result struct {
		Capabilities struct{ PositionEncoding string }
	}
	if c.call("initialize", c.params, &result); result.Capabilities.PositionEncoding != c.encoding {
		c.t.Fatalf("the server chose %q", result.Capabilities.PositionEncoding)
	}
	c.notify("initialized", object{})
}

type looseCodec struct{}

func (looseCodec) Marshal(value any) ([]byte, error)      { return json.Marshal(value) }
func (looseCodec) Unmarshal(data []byte, value any) error { return json.Unmarshal(data, value) }

// stop closes the server's input with no shutdown, and waits for it to end.
func (c *client) stop() {
	_ = c.in.Close()
	receive(c.t, c.ended)
}

func receive[T any](t testing.TB, channel <-chan T) (value T) {
	t.Helper()
	timer := time.NewTimer(patience)
	defer timer.Stop()
	select {
	case value = <-channel:
	case <-timer.C:
		t.Fatal("the server hangs")
	}
	return value
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func equal[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("got  %#v\nwant %#v", got, want)
	}
}

func (c *client) try(method string, params, result any) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	_, err := c.conn.Call(ctx, method, params, result)
	return err
}

func (c *client) call(method string, params, result any) {
	c.t.Helper()
	must(c.t, c.try(method, params, result))
}

func (c *client) notify(method string, params any) {
	c.t.Helper()
	must(c.t, c.conn.Notify(context.Background(), method, params))
}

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
