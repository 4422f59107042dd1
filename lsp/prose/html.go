package prose

import (
	"strings"

	"golang.org/x/net/html"

	"tensaku/model/english"
)

// htmlReader follows the tokens of HTML. It builds no tree, so nesting costs nothing.
type htmlReader struct {
	*builder
	// hidden names the open element whose content is not prose, and open counts those of its name.
	hidden string
	open   int
}

func readHTML(b *builder, all english.Span) {
	all.Start = skipFrontMatter(b.source, all.Start)
	(&htmlReader{builder: b}).read(all)
}

func htmlMarkup(_ *builder, source string, at int) (construct, bool) {
	if found, ok := entity(source, at); ok {
		return found, true
	}
	if found, ok := template(source, at); ok {
		return found, true
	}
	return texMaths(source, at)
}

func (h *htmlReader) read(span english.Span) {
	outer := h.dialect
	defer func() { h.dialect = outer }()
	h.dialect = dialect{markup: htmlMarkup, limit: span.End, technical: true}
	tokens := html.NewTokenizer(strings.NewReader(h.source[span.Start:span.End]))
	for start := span.Start; ; {
		kind := tokens.Next()
		end := start + len(tokens.Raw())
		switch {
		case kind == html.ErrorToken:
			return
		case kind == html.TextToken && h.hidden == "":
			h.readWrapped(start, end)
		case kind == html.CommentToken && h.hidden == "":
			h.comment(start, end)
		case kind == html.StartTagToken, kind == html.EndTagToken, kind == html.SelfClosingTagToken:
			h.tag(tokens, kind, english.Span{Start: start, End: end})
		}
		start = end
	}
}

func (h *htmlReader) tag(tokens *html.Tokenizer, kind html.TokenType, span english.Span) {
	raw, hasAttributes := tokens.TagName()
	name := string(raw)
	if name == "noscript" || name == "iframe" {
		tokens.NextIsNotRawText()
	}
	if h.hidden != "" {
		if name == h.hidden && kind == html.StartTagToken {
			h.open++
		} else if name == h.hidden && kind == html.EndTagToken {
			if h.open--; h.open == 0 {
				h.hidden = ""
			}
		}
		return
	}
	if span.Start < h.resume {
		return
	}
	opens := kind == html.StartTagToken
	switch name {
	case "br":
		h.wrap(span.Start, span.End, hardBreak)
	case "img", "input":
		h.noun(span.Start, span.End)
	case "code", "kbd", "samp", "var", "tt", "math", "svg", "select":
		if opens {
			h.noun(span.Start, span.End)
			h.hide(name)
		}
	case "script", "style", "template", "sup", "sub", "rt", "rp", "del":
		if opens {
			h.hide(name)
		}
	case "pre", "textarea", "xmp", "listing", "nav":
		if h.end(); opens {
			h.hide(name)
		}
	default:
		inline := isInlineElement(name)
		if !inline {
			h.end()
		}
		if opens && hasAttributes && (inline || name == "div" || name == "dt") && holdsCode(tokens) {
			h.noun(span.Start, span.End)
			h.hide(name)
		}
	}
}

func (h *htmlReader) hide(name string) { h.hidden, h.open = name, 1 }

// holdsCode reports whether an element's attributes mark its content as code or maths.
func holdsCode(tokens *html.Tokenizer) bool {
	for more := true; more; {
		var key, value []byte
		key, value, more = tokens.TagAttr()
		if string(key) != "class" {
			continue
		}
		for class := range strings.FieldsSeq(string(value)) {
			switch class {
			case "math", "katex", "code", "highlight", "sourceCode", "pre", "literal", "mermaid", "sig":
				return true
			}
		}
	}
	return false
}

func isInlineElement(name string) bool {
	switch name {
	case "a", "abbr", "acronym", "b", "bdi", "bdo", "big", "cite", "data", "dfn", "em", "font", "i", "ins", "mark", "nobr", "q",
		"rb", "ruby", "s", "small", "span", "strike", "strong", "time", "u", "wbr":
		return true
	}
	return false
}
