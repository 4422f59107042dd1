// Package server speaks the Language Server Protocol.
//
// Notifications are handled in order, and only record the new text. One goroutine, the checker, turns documents into
// reports and publishes them. Requests run beside both, each on the report of the version that it was sent for.
package server

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"tensaku/cache"
	"tensaku/lsp/review"
	"tensaku/lsp/settings"
	"tensaku/model/feedback"
)

const (
	// exitPatience is how long the server waits, as it ends, for the checker to hand its last sentences to the cache.
	exitPatience = time.Second
	// gcPercent is low because most of the heap is the model's scratch space, which holds no pointers and costs nothing to scan.
	gcPercent = 25
)

// Config is what the server is made of. Settings, Checker and Log are required.
type Config struct {
	Version string
	// Checker loads the English model. It is called once, in the background.
	Checker func() (feedback.Checker, error)
	// Explainer answers hovers.
	Explainer Explainer
	// Rephraser loads the Japanese model. It is called once, when the cursor first stands in Japanese.
	Rephraser func() (Rephraser, error)
	Cache     *cache.Cache
	Settings  *settings.Store
	Flags     *settings.Flags
	Log       io.Writer
}

type server struct {
	config   Config
	ctx      context.Context // ends with the session
	stop     context.CancelFunc
	conn     jsonrpc2.Conn
	log      *log.Logger
	engine   func() (*review.Engine, error)
	japanese japaneseModel
	watcher  watcher
	wake     chan struct{} // tells the checker that there is work
	// refreshes counts the wishes for the editor to pull diagnostics again.
	refreshes atomic.Int64
	// loading is set while a teacher's sheet is being read.
	loading atomic.Bool

	// These belong to the goroutine that reads messages. The editor never changes once it is set.
	editor   *editor
	shutDown bool

	mutex     sync.Mutex
	documents map[string]*document
	closed    []*document
	roots     []string       // the workspace's folders
	pushed    map[string]any // the settings that the editor sent unasked
	clock     int            // counts what the user does, to tell which document came last
	warned    map[string]bool
}

// Serve runs a session until the editor says exit, its input ends or ctx does.
func Serve(ctx context.Context, in io.Reader, out io.Writer, config Config) error {
	debug.SetGCPercent(gcPercent)
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	s := &server{
		config: config, ctx: ctx, stop: stop,
		log:       log.New(config.Log, "tensaku: ", 0),
		wake:      make(chan struct{}, 1),
		documents: map[string]*document{},
		warned:    map[string]bool{},
	}
	s.engine = sync.OnceValues(func() (*review.Engine, error) {
		checker, err := config.Checker()
		if err != nil {
			return nil, err
		}
		return review.New(checker, config.Cache), nil
	})
	s.watcher.changed = s.reloadSettings
	s.conn = jsonrpc2.NewConn(newStream(in, out, stop), jsonrpc2.WithCodec(codec{}))
	s.conn.Go(ctx, s.guarded(protocol.CancelHandler(s.handle)))

	checkerDone := make(chan struct{})
	go func() {
		defer close(checkerDone)
		s.checkDocuments()
	}()
	<-ctx.Done()
	select {
	case <-checkerDone:
	case <-time.After(exitPatience):
	}
	s.watcher.close()
	config.Cache.Close()
	return nil
}

// handler takes a message's parameters undecoded.
type handler func(ctx context.Context, params []byte) (any, error)

func request[Params any](handle func(context.Context, Params) (any, error)) handler {
	return func(ctx context.Context, raw []byte) (any, error) {
		var params Params
		if len(raw) > 0 {
			if err := protocol.Unmarshal(raw, &params); err != nil {
				return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "%v", err)
			}
		}
		return handle(ctx, params)
	}
}

func notification[Params any](handle func(Params) error) handler {
	return request(func(_ context.Context, params Params) (any, error) { return nil, handle(params) })
}

func (s *server) route(method string) handler {
	switch method {
	case "initialized":
		return notification(s.initialized)
	case "shutdown":
		return notification(func(any) error { s.shutDown = true; return nil })
	case "textDocument/didOpen":
		return notification(s.didOpen)
	case "textDocument/didChange":
		return notification(s.didChange)
	case "textDocument/didSave":
		return notification(s.didSave)
	case "textDocument/didClose":
		return notification(s.didClose)
	case "workspace/didChangeConfiguration":
		return notification(s.didChangeConfiguration)
	case "workspace/didChangeWorkspaceFolders":
		return notification(s.didChangeWorkspaceFolders)
	case "textDocument/diagnostic":
		return request(s.diagnostic)
	case "textDocument/hover":
		return request(s.hover)
	case "textDocument/codeAction":
		return request(s.codeAction)
	case "workspace/executeCommand":
		return request(s.executeCommand)
	}
	return nil
}

func (s *server) handle(ctx context.Context, message *jsonrpc2.Request) (any, error) {
	method := message.Method()
	switch {
	case method == "exit":
		s.stop()
		return nil, nil
	case s.editor == nil && method == "initialize":
		return request(s.initialize)(ctx, message.Params())
	case s.editor == nil:
		return nil, jsonrpc2.Errorf(jsonrpc2.ServerNotInitialized, "%s came before initialize", method)
	case s.shutDown || method == "initialize":
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidRequest, "%s came too late", method)
	}
	if handle := s.route(method); handle != nil {
		return handle(ctx, message.Params())
	}
	return jsonrpc2.MethodNotFoundHandler(ctx, message)
}

// guarded keeps the session up: the connection would end at a panic, or at any error from a notification.
func (s *server) guarded(handle jsonrpc2.Handler) jsonrpc2.Handler {
	return func(ctx context.Context, message *jsonrpc2.Request) (result any, err error) {
		// A request's context is recycled as its handler returns, and one derived from it would still be watching it.
		ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
		defer cancel()
		defer context.AfterFunc(s.ctx, cancel)()
		if !s.survives(message.Method(), func() { result, err = handle(ctx, message) }) {
			err = jsonrpc2.Errorf(jsonrpc2.InternalError, "%s failed: see the server's log", message.Method())
		}
		if errors.Is(err, context.Canceled) {
			err = protocol.ErrRequestCancelled
		}
		if err != nil && !message.IsCall() {
			s.log.Printf("%s: %v", message.Method(), err)
			return nil, nil
		}
		return result, err
	}
}

// survives runs a task, and logs its panic if it has one.
func (s *server) survives(name string, task func()) (ok bool) {
	defer func() {
		if fault := recover(); fault != nil {
			s.log.Printf("%s panicked: %v\n%s", name, fault, debug.Stack())
		}
	}()
	task()
	return true
}

// notify can fail only as the session ends.
func (s *server) notify(method string, params any) { _ = s.conn.Notify(s.ctx, method, params) }

func (s *server) show(kind protocol.MessageType, message string) {
	s.notify("window/showMessage", &protocol.ShowMessageParams{Type: kind, Message: "tensaku: " + message})
}

// shownLines is how much of a warning the editor shows. The log has all of it.
const shownLines = 5

// warnOnce shows a message unless it has been shown before.
func (s *server) warnOnce(message string) {
	s.mutex.Lock()
	shown := s.warned[message]
	s.warned[message] = true
	s.mutex.Unlock()
	if !shown {
		s.log.Print(message)
		if lines := strings.Split(message, "\n"); len(lines) > shownLines {
			message = fmt.Sprintf("%s\n… (+%d)", strings.Join(lines[:shownLines], "\n"), len(lines)-shownLines)
		}
		s.show(protocol.MessageTypeWarning, message)
	}
}
