package server

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"strconv"
	"unicode/utf8"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

const (
	// messageLimit is the size in bytes above which a message is skipped unread.
	messageLimit = 64 << 20
	// writerLimit is how many messages may wait for an editor that has stopped reading before the server stops reading too.
	writerLimit = 64
)

// stream reads messages itself, because the library's reader ends the connection at the first malformed one.
type stream struct {
	jsonrpc2.Stream // for writing
	in              *bufio.Reader
	writers         chan struct{}
	ended           func()
}

func newStream(in io.Reader, out io.Writer, ended func()) *stream {
	pipe := struct {
		io.ReadCloser
		io.Writer
	}{io.NopCloser(in), out}
	return &stream{jsonrpc2.NewHeaderStream(pipe), bufio.NewReaderSize(in, 64<<10), make(chan struct{}, writerLimit), ended}
}

func (s *stream) Write(ctx context.Context, message jsonrpc2.Message) (int64, error) {
	s.writers <- struct{}{}
	defer func() { <-s.writers }()
	// A cancelled request is still owed its reply.
	written, err := s.Stream.Write(context.WithoutCancel(ctx), message)
	if err != nil {
		s.ended()
	}
	return written, err
}

func (s *stream) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	s.writers <- struct{}{}
	<-s.writers
	for {
		body, err := s.readBody()
		if err != nil {
			s.ended()
			return nil, 0, err
		}
		message, err := jsonrpc2.DecodeMessage(withoutStrayBytes(body))
		if err == nil {
			return message, int64(len(body)), nil
		}
		refusal := jsonrpc2.Errorf(jsonrpc2.ParseError, "skipped a message that is not JSON-RPC of %d MB or less: %v", messageLimit>>20, err)
		if _, err := s.Write(ctx, jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, refusal)); err != nil {
			return nil, 0, err
		}
	}
}

// readBody returns nothing for a message that is too long.
func (s *stream) readBody() ([]byte, error) {
	length := -1
	for {
		line, err := s.in.ReadSlice('\n')
		if err != nil && err != bufio.ErrBufferFull {
			return nil, err
		}
		// After a wrong length, the rest of a body comes before the header on its line.
		const header = "content-length:"
		line = bytes.ToLower(bytes.TrimSpace(line))
		if at := bytes.LastIndex(line, []byte(header)); at >= 0 {
			length, _ = strconv.Atoi(string(bytes.TrimSpace(line[at+len(header):])))
		} else if len(line) == 0 && length >= 0 {
			break
		}
	}
	if length > messageLimit {
		_, err := s.in.Discard(length)
		return nil, err
	}
	body := make([]byte, length)
	_, err := io.ReadFull(s.in, body)
	return body, err
}

// withoutStrayBytes overwrites each byte that is not UTF-8, which Neovim sends as its buffer holds it.
// The decoder would put three bytes for it, and so shift every fix after it on its line.
func withoutStrayBytes(body []byte) []byte {
	if utf8.Valid(body) {
		return body
	}
	for at := 0; at < len(body); {
		r, size := utf8.DecodeRune(body[at:])
		if r == utf8.RuneError && size == 1 {
			body[at] = '-'
		}
		at += size
	}
	return body
}

// codec gives the connection the protocol's own JSON.
type codec struct{}

func (codec) Marshal(value any) ([]byte, error)      { return protocol.Marshal(value) }
func (codec) Unmarshal(data []byte, value any) error { return protocol.Unmarshal(data, value) }
