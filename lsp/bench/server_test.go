package bench

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/uri"
)

type object = map[string]any

// fault is an error that every peer marks.
const fault = "We discussed about"

// servers are tensaku, and then its peers.
var servers = [][]string{{program, "serve"}, {"harper-ls", "--stdio"}}

// editor has one Markdown document open in one server.
type editor struct {
	b           *testing.B
	process     *exec.Cmd
	conn        jsonrpc2.Conn
	incremental bool
	marked      chan []int // the lines of each list of diagnostics
	uri, text   string
	version     int
}

type plainJSON struct{}

func (plainJSON) Marshal(value any) ([]byte, error)      { return json.Marshal(value) }
func (plainJSON) Unmarshal(data []byte, value any) error { return json.Unmarshal(data, value) }

// open starts a server, and returns once it has marked the last line of the text, which it makes a faulty one.
func open(b *testing.B, server []string, text string) *editor {
	e := &editor{b: b, process: asNewUser(b, server[0], server[1:]...), marked: make(chan []int, 1024), text: text + fault + " it.\n"}
	e.uri = string(uri.File(write(b, b.TempDir(), "essay.md", e.text)))
	in, err := e.process.StdinPipe()
	must(b, err)
	out, err := e.process.StdoutPipe()
	must(b, err)
	must(b, e.process.Start())
	e.conn = jsonrpc2.NewConn(jsonrpc2.NewStream(struct {
		io.Reader
		io.WriteCloser
	}{out, in}), jsonrpc2.WithCodec(plainJSON{}))
	e.conn.Go(context.Background(), e.hear)
	var result struct {
		Capabilities struct{ TextDocumentSync struct{ Change int } }
	}
	e.call("initialize", object{"capabilities": object{"workspace": object{"configuration": true}}}, &result)
	e.incremental = result.Capabilities.TextDocumentSync.Change == 2
	e.notify("initialized", object{})
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": e.uri, "languageId": "markdown", "version": 0, "text": e.text}})
	e.awaitLastLine()
	return e
}

func (e *editor) hear(_ context.Context, request *jsonrpc2.Request) (any, error) {
	switch request.Method() {
	case "workspace/configuration":
		return []object{{}}, nil
	case "textDocument/publishDiagnostics":
		var params struct {
			Diagnostics []struct {
				Range struct{ Start struct{ Line int } }
			}
		}
		err := json.Unmarshal(request.Params(), &params)
		var lines []int
		for _, d := range params.Diagnostics {
			lines = append(lines, d.Range.Start.Line)
		}
		e.marked <- lines
		return nil, err
	}
	return nil, nil
}

func (e *editor) call(method string, params, result any) {
	_, err := e.conn.Call(e.b.Context(), method, params, result)
	must(e.b, err)
}

func (e *editor) notify(method string, params any) {
	must(e.b, e.conn.Notify(e.b.Context(), method, params))
}

func (e *editor) lines() int { return strings.Count(e.text, "\n") }

func (e *editor) awaitLastLine() {
	for patience := time.After(time.Minute); ; {
		select {
		case lines := <-e.marked:
			if slices.Contains(lines, e.lines()-1) {
				return
			}
		case <-patience:
			e.b.Fatalf("%s did not mark %q", e.process.Path, fault)
		}
	}
}

// add types a paragraph at the end.
func (e *editor) add(paragraph string) {
	end, added := object{"line": e.lines(), "character": 0}, "\n"+paragraph+"\n"
	e.text, e.version = e.text+added, e.version+1
	change := object{"text": e.text}
	if e.incremental {
		change = object{"range": object{"start": end, "end": end}, "text": added}
	}
	e.notify("textDocument/didChange", object{"textDocument": object{"uri": e.uri, "version": e.version}, "contentChanges": []object{change}})
}

func (e *editor) close() {
	_, _ = e.process.Process.Kill(), e.process.Wait()
}

func reportMedian(b *testing.B, step func()) {
	var times []float64
	for b.Loop() {
		start := time.Now()
		step()
		times = append(times, time.Since(start).Seconds())
	}
	b.ReportMetric(1000*median(times), "median-ms")
}

// sideBySide runs a benchmark for each size of document in each installed server.
func sideBySide(b *testing.B, run func(b *testing.B, server []string, text string)) {
	for _, words := range documentSizes {
		text := paragraphs(sentences(b, words))
		for _, server := range servers {
			if _, err := exec.LookPath(server[0]); err == nil || server[0] == program {
				b.Run(fmt.Sprintf("%dwords/%s", words, strings.TrimPrefix(server[0], "../../bin/")), func(b *testing.B) { run(b, server, text) })
			}
		}
	}
}

func BenchmarkOpen(b *testing.B) {
	sideBySide(b, func(b *testing.B, server []string, text string) {
		reportMedian(b, func() { open(b, server, text).close() })
	})
}

func BenchmarkEdit(b *testing.B) {
	sideBySide(b, func(b *testing.B, server []string, text string) {
		// A document that grew through thousands of edits would no longer have its size.
		const edits = 10
		var spent time.Duration
		for b.Loop() {
			e := open(b, server, text)
			start := time.Now()
			for i := range edits {
				e.add(fmt.Sprintf("%s the plan for %d days.", fault, i+2))
				e.awaitLastLine()
			}
			spent += time.Since(start)
			e.close()
		}
		b.ReportMetric(float64(spent.Nanoseconds())/float64(edits*b.N), "ns/op")
	})
}

func BenchmarkHover(b *testing.B) {
	for _, words := range documentSizes {
		b.Run(fmt.Sprint(words, "words"), func(b *testing.B) {
			e := open(b, servers[0], "The price depends on the size.\n\n"+paragraphs(sentences(b, words)))
			defer e.close()
			reportMedian(b, func() {
				var hover object
				if e.call("textDocument/hover", object{"textDocument": object{"uri": e.uri}, "position": object{"line": 0, "character": 19}}, &hover); hover == nil {
					b.Fatal("no hover")
				}
			})
		})
	}
}

// BenchmarkRephraseAction types a new Japanese sentence each time, and asks for its code actions.
func BenchmarkRephraseAction(b *testing.B) {
	e := open(b, servers[0], "")
	defer e.close()
	go func() {
		for range e.marked {
		}
	}()
	var japanese []string
	for _, exercise := range exercises(b) {
		japanese = append(japanese, exercise.answers...)
	}
	offered := 0
	ask := func() {
		e.add(japanese[e.version%len(japanese)])
		place, invoked := object{"line": e.lines() - 1, "character": 1}, object{"diagnostics": []object{}, "triggerKind": 1}
		var actions []object
		e.call("textDocument/codeAction", object{"textDocument": object{"uri": e.uri}, "range": object{"start": place, "end": place}, "context": invoked}, &actions)
		offered += len(actions)
	}
	ask() // loads Japanese
	reportMedian(b, ask)
	b.ReportMetric(float64(offered)/float64(b.N+1), "actions/op")
}
