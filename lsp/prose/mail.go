package prose

import (
	"errors"
	"io"
	"mime/quotedprintable"
	"strings"
	"unicode/utf8"

	"tensaku/model/english"
)

var errMailEncoding = errors.New("the message is in Base64 or ISO-2022-JP; save its text as a UTF-8 file")

// mailReader finds the writer's own text in a draft or a saved message.
type mailReader struct {
	flow
	inHeaders bool
	// hidden is set in a signature, a forwarded message, or a part that is not plain text.
	hidden    bool
	multipart bool
	encoding  string // of the part's transfer
	code      fence
}

func readMail(b *builder, all english.Span) {
	b.dialect = dialect{markup: plainMarkup, limit: all.End}
	m := mailReader{flow: flow{builder: b}, inHeaders: startsWithHeader(b.source[all.Start:])}
	for line := range lines(b.source, all) {
		if m.inHeaders {
			m.header(line)
		} else {
			m.body(line)
		}
	}
}

func startsWithHeader(text string) bool {
	return hasAnyPrefix(strings.ToLower(text[:min(len(text), 20)]), "from:", "to:", "cc:", "bcc:", "subject:", "date:", "reply-to:", "in-reply-to:",
		"received:", "return-path:", "delivered-to:", "message-id:", "mime-version:", "content-", "x-") ||
		strings.HasPrefix(text, "From ") && strings.Contains(text[:lineEnd(text, 0)], ":") && strings.Contains(text[:min(len(text), maxInline)], "\nFrom:")
}

func (m *mailReader) header(line english.Span) {
	text := m.source[line.Start:line.End]
	if strings.TrimSpace(text) == "" || text == "--text follows this line--" {
		if m.inHeaders = false; m.encoding == "base64" && !m.hidden {
			m.fail(line.Start, errMailEncoding)
		}
		return
	}
	name, value, found := strings.Cut(text, ":")
	if !found {
		return
	}
	switch value = strings.ToLower(strings.TrimSpace(value)); strings.ToLower(name) {
	case "subject":
		// The subject of a reply is someone else's.
		if !hasAnyPrefix(value, "re:", "fw:", "fwd:", "=?") {
			m.alone(english.Span{Start: line.Start + len(name) + 1, End: line.End})
		}
	case "content-type":
		m.hidden = m.hidden || !strings.HasPrefix(value, "text/plain")
		m.multipart = m.multipart || strings.HasPrefix(value, "multipart/")
	case "content-disposition":
		m.hidden = m.hidden || strings.HasPrefix(value, "attachment")
	case "content-transfer-encoding":
		if m.encoding = value; value == "quoted-printable" {
			m.markup = quotedPrintableMarkup
		}
	}
}

func (m *mailReader) body(line english.Span) {
	text := strings.TrimSpace(m.source[line.Start:line.End])
	next := m.source[nextLine(m.source, line.End):]
	switch {
	case m.multipart && strings.HasPrefix(text, "--") && startsWithHeader(next):
		m.inHeaders, m.hidden, m.encoding, m.markup = true, false, "", plainMarkup
	case m.hidden:
	case strings.Contains(text, "\x1b$B"):
		m.fail(line.Start, errMailEncoding)
	case endsOwnText(text, next):
		m.hidden = true
	case line.Start < m.resume:
		m.add(line)
		return
	case m.code.holds(text), hasAnyPrefix(text, ">", "＞", "|", "--=", "<#"), isAttribution(text, next):
	default:
		m.add(m.cutDirective(line))
		return
	}
	m.end()
}

// endsOwnText recognises the line above a signature, or above a message that is quoted without marks.
func endsOwnText(line, next string) bool {
	lower := strings.ToLower(strings.Trim(line, "- "))
	return line == "--" || line == "--=20" || lower == "original message" || lower == "forwarded message" || lower == "begin forwarded message:" ||
		hasAnyPrefix(line, "From: ", "差出人:") && hasAnyPrefix(next, "Sent:", "Date:", "To:", "送信日時:")
}

// isAttribution recognises "On Monday, Ken wrote:", which may be wrapped.
func isAttribution(line, next string) bool {
	wrote := func(text string) bool { return strings.HasSuffix(text, "wrote:") || strings.HasSuffix(text, "writes:") }
	return wrote(line) || strings.HasPrefix(line, "On ") && wrote(strings.TrimSpace(next[:lineEnd(next, 0)]))
}

// quotedPrintableMarkup decodes a run of escapes and soft line breaks.
func quotedPrintableMarkup(b *builder, source string, at int) (construct, bool) {
	end := at
	for byteAt(source, end) == '=' && end+1 < len(source) {
		if isOneOf(source[end+1], "\r\n") {
			end = nextLine(source, end+1)
		} else if isWordByte(source[end+1]) && isWordByte(byteAt(source, end+2)) {
			end += 3
		} else {
			break
		}
	}
	if end == at {
		return plainMarkup(b, source, at)
	}
	text, err := io.ReadAll(quotedprintable.NewReader(strings.NewReader(source[at:end] + "=\n")))
	if err != nil || !utf8.Valid(text) {
		return nounUntil(end)
	}
	return construct{end: end, text: string(text)}, true
}
