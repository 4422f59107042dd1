package server

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"go.lsp.dev/jsonrpc2"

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
