package prose

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"tensaku/model/english"
)

// The limits of a Word file, most of which is pictures and styling.
const (
	maxDocxSize = 256 << 20
	maxDocxXML  = 256 << 20
)

var (
	errNotDocx   = errors.New("this is not a Word file, or it is damaged or has a password; save it again as .docx")
	errLargeDocx = fmt.Errorf("the Word file is larger than %d MB; split it", maxDocxSize>>20)
)

// Read parses all that a reader holds. For a Word file, the document's source is its text, a paragraph a line.
func Read(syntax Syntax, reader io.Reader) (*Document, error) {
	limit := int64(MaxSize)
	if syntax == Docx {
		limit = maxDocxSize
	}
	var data strings.Builder
	_, err := io.Copy(&data, io.LimitReader(reader, limit+1))
	source := data.String()
	if err == nil && syntax == Docx {
		source, err = docxText(source)
	}
	if err != nil {
		return nil, err
	}
	return Parse(syntax, source)
}

// docxText returns the body and then the notes, with tracked changes accepted.
func docxText(data string) (string, error) {
	if len(data) > maxDocxSize {
		return "", errLargeDocx
	}
	archive, err := zip.NewReader(strings.NewReader(data), int64(len(data)))
	if err != nil {
		return "", errNotDocx
	}
	// Word on the web names the body document2.xml.
	parts, _ := fs.Glob(archive, "word/document*.xml")
	if len(parts) == 0 {
		return "", errNotDocx
	}
	notes, _ := fs.Glob(archive, "word/*notes.xml")
	var reader docxReader
	for _, name := range append(parts[:1], notes...) {
		part, err := archive.Open(name)
		if err != nil {
			return "", errNotDocx
		}
		// The archive refuses to unpack more than the size that it states.
		if info, err := part.Stat(); err != nil || info.Size() > maxDocxXML {
			return "", errLargeDocx
		}
		if err := errors.Join(reader.read(xml.NewDecoder(part)), part.Close()); err != nil {
			return "", err
		}
	}
	return reader.text.String(), nil
}

// docxReader follows the elements of WordprocessingML.
type docxReader struct {
	text strings.Builder
	// paragraphs holds those that are open: one in a text box lies inside another.
	paragraphs    []*docxParagraph
	depth, hidden int // hidden is the depth of the element being passed over, or 0
	inText        bool
}

type docxParagraph struct {
	text          strings.Builder
	code, codeRun bool
}

func (p *docxParagraph) noun() {
	if !strings.HasSuffix(p.text.String(), english.Placeholder) {
		p.text.WriteString(english.Placeholder)
	}
}

func (r *docxReader) read(decoder *xml.Decoder) error {
	unwrap := strings.NewReplacer("\n", " ", "\r", " ")
	for {
		token, err := decoder.RawToken()
		if err == io.EOF && r.depth == 0 {
			return nil
		} else if err != nil {
			return errNotDocx
		}
		switch token := token.(type) {
		case xml.StartElement:
			if r.depth++; r.depth > MaxNesting {
				return errNesting
			}
			if r.hidden == 0 {
				r.open(token)
			}
		case xml.EndElement:
			switch r.hidden {
			case 0:
				r.close(token.Name.Local)
			case r.depth:
				r.hidden = 0
			}
			r.depth--
		case xml.CharData:
			if r.inText && len(r.paragraphs) > 0 {
				if p := r.paragraphs[len(r.paragraphs)-1]; p.code || p.codeRun {
					p.noun()
				} else {
					p.text.WriteString(unwrap.Replace(string(token)))
				}
			}
		}
		if r.text.Len() > MaxSize {
			return ErrTooLarge
		}
	}
}

func (r *docxReader) open(element xml.StartElement) {
	name := element.Name.Local
	switch name {
	case "p":
		r.paragraphs = append(r.paragraphs, &docxParagraph{})
	case "del", "moveFrom", "Fallback", "rt", "tabs", "rPrChange", "pPrChange", "oMath":
		r.hidden = r.depth
	}
	if len(r.paragraphs) == 0 {
		return
	}
	p := r.paragraphs[len(r.paragraphs)-1]
	switch name {
	case "r":
		p.codeRun = false
	case "pStyle":
		p.code = namesCode(element)
	case "rStyle", "rFonts":
		p.codeRun = p.codeRun || name == "rStyle" && namesCode(element) || name == "rFonts" && namesCodeFont(element)
	case "t":
		r.inText = true
	case "tab":
		p.text.WriteByte('\t')
	case "br", "cr":
		p.text.WriteRune(lineSeparator)
	case "noBreakHyphen":
		p.text.WriteByte('-')
	case "oMath", "object", "inline":
		p.noun()
	}
}

func (r *docxReader) close(name string) {
	r.inText = false
	if last := len(r.paragraphs) - 1; name == "p" && last >= 0 {
		r.text.WriteString(r.paragraphs[last].text.String() + "\n")
		r.paragraphs = r.paragraphs[:last]
	}
}

func namesCode(style xml.StartElement) bool {
	return hasAttribute(style, "val", "Code", "Verbatim", "Preformatted", "SourceText")
}

func namesCodeFont(fonts xml.StartElement) bool {
	return hasAttribute(fonts, "ascii", "Consolas", "Menlo", "Monaco", "Cascadia")
}

// hasAttribute reports whether an attribute's value holds one of some words.
func hasAttribute(element xml.StartElement, name string, words ...string) bool {
	for _, attribute := range element.Attr {
		for _, word := range words {
			if attribute.Name.Local == name && strings.Contains(attribute.Value, word) {
				return true
			}
		}
	}
	return false
}

// lineSeparator stands for a line break within a paragraph.
const lineSeparator = '\u2028'

// readParagraphs reads the text of a Word file.
func readParagraphs(b *builder, all english.Span) {
	for line := range lines(b.source, all) {
		line = b.cutDirective(line)
		for at := line.Start; at < line.End; {
			end := find(b.source[:line.End], at, string(lineSeparator))
			b.read(at+listMarker(b.source[at:end]), end)
			at = min(end+len(string(lineSeparator)), line.End)
			b.wrap(end, at, hardBreak)
		}
		b.end()
	}
}
