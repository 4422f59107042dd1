package prose

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// goldmark numbers these from unguarded counters, so they cannot wait for first use.
var (
	sourceKey     = parser.NewContextKey()
	constructKind = ast.NewNodeKind("Construct")
)

// constructNode is maths, a citation, a footnote mark, a wiki link or a template tag.
type constructNode struct {
	ast.BaseInline
	construct
	// endsLine marks the label of a footnote's text, which starts a new paragraph.
	endsLine bool
}

func (*constructNode) Kind() ast.NodeKind { return constructKind }
func (*constructNode) Dump([]byte, int)   {}

// constructParser adds to goldmark the inline syntax that GitHub, Pandoc and site generators share.
type constructParser struct{}

func (constructParser) Trigger() []byte { return []byte{'$', '\\', '{', '['} }

func (constructParser) Parse(parent ast.Node, block text.Reader, context parser.Context) ast.Node {
	_, segment := block.PeekLine()
	at := segment.Start
	source := context.Get(sourceKey).(string)[:parent.Lines().At(parent.Lines().Len()-1).Stop]
	found, ok := markdownConstruct(source, at)
	if !ok {
		return nil
	}
	for segment.Stop < found.end {
		block.AdvanceLine()
		if _, segment = block.PeekLine(); segment.Start >= found.end || segment.Stop <= at {
			break
		}
	}
	block.Advance(max(0, found.end-segment.Start))
	return &constructNode{construct: found, endsLine: source[at] == '[' && source[found.end-1] == ':'}
}

func markdownConstruct(source string, at int) (construct, bool) {
	switch rest := source[at:]; {
	case strings.HasPrefix(rest, "[^"):
		end, ok := closeInline(source, at, "]")
		if byteAt(source, end) == ':' && isWhitespace(byteAt(source, at-1)) {
			end++
		}
		return construct{end: end}, ok
	case strings.HasPrefix(rest, "[`"):
		return codeLink(source, at)
	case hasAnyPrefix(rest, "[@", "[-@"):
		if end, ok := closeInline(source, at, "]"); ok && !isOneOf(byteAt(source, end), "([") {
			return nounUntil(end)
		}
	case strings.HasPrefix(rest, "[["):
		if end, ok := closeInline(source, at, "]]"); ok && !isOneOf(byteAt(source, end), "([") {
			return nounUntil(end)
		}
	case strings.HasPrefix(rest, `\[`) && !isWhitespace(byteAt(source, at+2)):
		// An escaped bracket, not maths.
	default:
		if found, ok := template(source, at); ok {
			return found, true
		}
		return texMaths(source, at)
	}
	return construct{}, false
}

// mathsBlockParser reads the lines between two lines of "$$" as code, blank lines and all.
type mathsBlockParser struct{}

func (mathsBlockParser) Trigger() []byte                             { return []byte{'$'} }
func (mathsBlockParser) CanInterruptParagraph() bool                 { return false }
func (mathsBlockParser) CanAcceptIndentedLine() bool                 { return false }
func (mathsBlockParser) Close(ast.Node, text.Reader, parser.Context) {}

func (mathsBlockParser) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	if line, _ := reader.PeekLine(); string(bytes.TrimSpace(line)) != "$$" {
		return nil, parser.NoChildren
	}
	reader.AdvanceToEOL()
	return ast.NewCodeBlock(), parser.NoChildren
}

func (mathsBlockParser) Continue(_ ast.Node, reader text.Reader, _ parser.Context) parser.State {
	line, _ := reader.PeekLine()
	reader.AdvanceToEOL()
	if bytes.Contains(line, []byte("$$")) {
		return parser.Close
	}
	return parser.Continue | parser.NoChildren
}
