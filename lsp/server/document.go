package server

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"tensaku/lsp/prose"
	"tensaku/lsp/review"
	"tensaku/lsp/settings"
	"tensaku/model/english"
	"tensaku/model/locale"
)

// copySchemes are those under which editors show another revision of a file. Checking them would list each finding twice.
var copySchemes = [...]string{"git", "gitlens", "git-graph", "pr", "review", "svn", "hg", "fugitive", "gitsigns", "diffview", "vscode-local-history"}

// document is an open file or buffer.
type document struct {
	// uri is spelled as the editor spelled it: some editors do not recognise another spelling.
	uri    string
	path   string
	syntax prose.Syntax
	prose  bool // whether it has a syntax, and is no copy

	// The server's mutex guards these.
	text     text
	version  int32
	focus    int // the offset of the last edit
	touched  int // the server's clock when the user last did something here
	todo     todo
	asked    int  // counts the requests for its settings
	answered bool // whether the editor has answered one, or had its chance
	section  map[string]any
	report   *report
	changed  chan struct{} // closed and replaced when the report or the version changes, or the document closes

	// These belong to the checker.
	draft      *review.Draft
	latest     report
	settingsAt time.Time
	reportedAt time.Time
	status     status
	parsed     bool // whether the parser has seen the latest text
	refused    bool // by the parser, at some time
}

// todo is what the checker has yet to do for a document.
type todo struct {
	settings, parse, advance, save bool
	// urgent is set while the user waits for the answer to an edit or a request.
	urgent bool
}

// report is what is known of one version of a document. Once shared, it never changes.
type report struct {
	uri      string
	text     text
	version  int32
	settings settings.Settings
	language locale.Language
	// prose is nil if the document is not checked.
	prose    *prose.Document
	findings []review.Finding
	complete bool
}

// documentParams is the part that every message about a document has.
type documentParams struct {
	TextDocument struct {
		URI        string `json:"uri"`
		Version    int32  `json:"version"`
		LanguageID string `json:"languageId"`
		Text       string `json:"text"`
	} `json:"textDocument"`
}

func (s *server) didOpen(params documentParams) error {
	item := params.TextDocument
	d := &document{
		uri: item.URI, path: pathOf(item.URI),
		text: newText(item.Text, s.editor.encoding), version: item.Version,
		todo:    todo{settings: true, parse: true},
		changed: make(chan struct{}),
	}
	scheme, name, _ := strings.Cut(item.URI, ":")
	if d.path != "" {
		name = d.path
	}
	d.syntax, d.prose = prose.ForLanguage(item.LanguageID, name)
	d.prose = d.prose && !slices.Contains(copySchemes[:], scheme)

	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.remove(d.uri)
	s.documents[d.uri] = d
	s.askSettings(d)
	s.touch(d)
	return nil
}

type didChangeParams struct {
	documentParams
	ContentChanges []struct {
		Range *region `json:"range"`
		Text  string  `json:"text"`
	} `json:"contentChanges"`
}

func (s *server) didChange(params didChangeParams) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	d := s.documents[params.TextDocument.URI]
	if d == nil {
		return fmt.Errorf("%s is not open", params.TextDocument.URI)
	}
	for _, change := range params.ContentChanges {
		span := english.Span{End: len(d.text.source)}
		if change.Range != nil {
			span = d.text.span(*change.Range)
			d.focus = span.Start
		}
		d.text = d.text.replace(span, change.Text)
	}
	d.version, d.report = params.TextDocument.Version, nil
	d.todo.parse, d.todo.urgent = true, true
	d.announce()
	s.touch(d)
	return nil
}

func (s *server) didSave(params documentParams) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if d := s.documents[params.TextDocument.URI]; d != nil {
		d.todo.save = true
		s.touch(d)
	}
	return nil
}

func (s *server) didClose(params documentParams) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.remove(params.TextDocument.URI)
	return nil
}

// remove needs the mutex.
func (s *server) remove(uri string) {
	if d := s.documents[uri]; d != nil {
		delete(s.documents, uri)
		s.closed = append(s.closed, d)
		d.announce()
		s.wakeChecker()
	}
}

// touch puts a document first in the checker's queue. It needs the mutex.
func (s *server) touch(d *document) {
	s.clock++
	d.touched = s.clock
	s.wakeChecker()
}

// announce wakes the requests that wait on the document. It needs the mutex.
func (d *document) announce() {
	close(d.changed)
	d.changed = make(chan struct{})
}

// wanted says which report a request waits for. The zero value is the first on the version that it was sent for.
type wanted struct {
	complete bool
	// orLater suits a request that holds no position.
	orLater bool
}

// awaitReport waits for a report while other messages are read. It returns nil for a document that is not open,
// and an error if the document changes first.
func (s *server) awaitReport(ctx context.Context, uri string, want wanted) (*report, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	jsonrpc2.Async(ctx)
	d := s.documents[uri]
	if d == nil {
		return nil, nil
	}
	for version := d.version; s.documents[uri] == d; {
		if d.version != version && !want.orLater {
			return nil, protocol.ErrContentModified
		}
		if d.report != nil && (d.report.complete || !want.complete) {
			return d.report, nil
		}
		d.todo.urgent = d.todo.urgent || d.todo.parse
		changed := d.changed
		s.mutex.Unlock()
		select {
		case <-changed:
		case <-ctx.Done():
		}
		if s.mutex.Lock(); ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	return nil, nil
}
