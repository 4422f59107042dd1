package prose

import (
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"tensaku/model/english"
)

var markdownParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(append(parser.DefaultBlockParsers(), util.Prioritized(mathsBlockParser{}, 750))...),
		parser.WithInlineParsers(append(parser.DefaultInlineParsers(),
			util.Prioritized(constructParser{}, 150), util.Prioritized(extension.NewStrikethroughParser(), 500))...),
		parser.WithParagraphTransformers(append(parser.DefaultParagraphTransformers(),
			util.Prioritized(extension.NewTableParagraphTransformer(), 200))...),
	)
})

// markdownReader walks goldmark's tree.
type markdownReader struct {
	*builder
	html htmlReader
	// run is text not yet read. goldmark cuts text at every mark, even inside a URL.
	run english.Span
}

func readMarkdown(b *builder, all english.Span) {
	all.Start = skipFrontMatter(b.source, all.Start)
	if checkMarkdownLimits(b, all); b.err != nil {
		return
	}
	// Blank lines stand in for what is not Markdown, so that offsets hold.
	source := withLineFeeds(b.source)
	for at := range all.Start {
		source[at] = '\n'
	}
	context := parser.NewContext()
	context.Set(sourceKey, b.source)
	m := markdownReader{builder: b, html: htmlReader{builder: b}}
	m.blocks(markdownParser().Parse(text.NewReader(source), parser.WithContext(context)))
}

// skipFrontMatter returns the offset after the YAML or TOML at the top of a file.
func skipFrontMatter(source string, start int) int {
	if !hasAnyPrefix(source[start:], "---", "+++") {
		return start
	}
	fence := source[start : start+3]
	for line := range lines(source, english.Span{Start: start, End: len(source)}) {
		text := strings.TrimRight(source[line.Start:line.End], " \t")
		if line.Start == start && text != fence {
			break
		}
		if line.Start > start && (text == fence || text == "...") {
			return line.End
		}
	}
	return start
}

func (m *markdownReader) blocks(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Paragraph, *ast.TextBlock, *ast.Heading, *east.TableCell:
			m.paragraph(node)
		case *ast.HTMLBlock:
			m.htmlBlock(node)
		default:
			m.nested(max(node.Pos(), 0), func() { m.blocks(node) })
		}
	}
}

func (m *markdownReader) htmlBlock(node *ast.HTMLBlock) {
	span := english.Span{Start: node.Lines().At(0).Start, End: node.Lines().At(node.Lines().Len() - 1).Stop}
	if node.HasClosure() {
		span.End = node.ClosureLine.Stop
	}
	m.html.read(span)
	m.html.hidden = ""
	m.end()
}

func (m *markdownReader) paragraph(node ast.Node) {
	if node.Lines().Len() == 0 {
		return
	}
	first := node.Lines().At(0)
	line := m.source[first.Start:first.Stop]
	if isModuleLine(line) || hasAnyPrefix(line, `\begin{`) {
		return
	}
	m.dialect = dialect{markup: markdownMarkup, limit: node.Lines().At(node.Lines().Len() - 1).Stop, technical: true}
	m.resume = first.Start + paragraphLabel(line)
	m.inlines(node)
	m.flush()
	m.html.hidden = ""
	m.end()
}

// isModuleLine recognises the JavaScript at the top of an MDX file.
func isModuleLine(line string) bool {
	return hasAnyPrefix(line, "import ", "export ") && strings.ContainsAny(line, `'"={`)
}

// paragraphLabel returns the length of the check box, definition mark or admonition that opens a paragraph.
func paragraphLabel(line string) int {
	switch {
	case hasAnyPrefix(line, "[ ] ", "[x] ", "[X] "):
		return len("[ ] ")
	case strings.HasPrefix(line, ": "):
		return len(": ")
	case hasAnyPrefix(line, ":::", "!!! ", "??? ", "[!"):
		return len(line)
	}
	return 0
}

func markdownMarkup(_ *builder, source string, at int) (construct, bool) {
	if source[at] == '\\' {
		return escape(source, at)
	}
	return entity(source, at)
}

func (m *markdownReader) flush() {
	if m.html.hidden == "" {
		m.read(m.run.Start, m.run.End)
	}
	m.run = english.Span{}
}

func (m *markdownReader) inlines(parent ast.Node) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if text, ok := node.(*ast.Text); ok {
			m.text(text)
			continue
		}
		m.flush()
		if tag, ok := node.(*ast.RawHTML); ok {
			m.html.read(english.Span{Start: tag.Segments.At(0).Start, End: tag.Segments.At(tag.Segments.Len() - 1).Stop})
		} else if m.html.hidden == "" && node.Pos() >= m.resume {
			m.inline(node)
		}
	}
}

func (m *markdownReader) inline(node ast.Node) {
	start := node.Pos()
	switch node := node.(type) {
	case *constructNode:
		if node.endsLine {
			m.end()
		}
		m.put(start, node.end, node.text)
	case *ast.CodeSpan:
		open := skipRun(m.source, start, len(m.source))
		if last, ok := node.LastChild().(*ast.Text); ok {
			open = last.Segment.Stop
		}
		m.noun(start, skipRun(m.source, min(find(m.source, open, "`"), len(m.source)-1), len(m.source)))
	case *ast.AutoLink:
		m.noun(start, after(m.source, start, ">"))
	case *ast.Image:
		m.noun(start, start+len("!["))
	default:
		m.nested(start, func() { m.inlines(node) })
		m.flush()
	}
}

func (m *markdownReader) text(node *ast.Text) {
	if node.Segment.Start != m.run.End {
		m.flush()
		m.run.Start = node.Segment.Start
	}
	m.run.End = node.Segment.Stop
	if !node.SoftLineBreak() && !node.HardLineBreak() {
		return
	}
	end := m.run.End
	for end > m.run.Start && isBlank(m.source[end-1]) {
		end--
	}
	m.run.End = end
	m.flush()
	kind := softBreak
	if node.HardLineBreak() {
		kind = hardBreak
	}
	next := nextLine(m.source, lineEnd(m.source, end))
	next = skipWhile(m.source, next, len(m.source), func(c byte) bool { return c == '>' || isBlank(c) })
	if hasAnyPrefix(m.source[next:], ": ", ":::") && next >= m.resume {
		m.end()
		m.resume = next + paragraphLabel(m.source[next:lineEnd(m.source, next)])
	}
	m.wrap(end, next, kind)
}
