// Package bundle is the model file format: a model card and named sections, versioned and checksummed.
//
// A file is the magic "TENSAKU\x00", the format version and the header's length (little-endian uint32s),
// a JSON header, the sections at multiples of 64 bytes, and the SHA-256 of all that.
package bundle

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"unsafe"
)

const (
	magic       = "TENSAKU\x00"
	version     = 1
	prefixBytes = len(magic) + 8
	alignment   = 64
)

var (
	// ErrNotModel occurs when a file does not begin as a model file does.
	ErrNotModel = errors.New("not a tensaku model file")
	// ErrDamaged occurs when a file is cut short, altered, or lacks something that its network needs.
	ErrDamaged = errors.New("the model file is damaged")
	// ErrTooNew occurs when a later release wrote the file in a format that this one cannot read.
	ErrTooNew = errors.New("the model file needs a newer tensaku")
)

// Card says what a model is and where it came from.
type Card struct {
	// Kind names the network that reads the file.
	Kind    string             `json:"kind"`
	Recipe  string             `json:"recipe,omitempty"`
	Seed    uint64             `json:"seed,omitempty"`
	Base    string             `json:"base,omitempty"`
	Corpora []string           `json:"corpora,omitempty"`
	Terms   string             `json:"terms,omitempty"`
	Scores  map[string]float64 `json:"scores,omitempty"`
}

type header struct {
	Card     Card              `json:"card"`
	Sections map[string][2]int `json:"sections"` // offset after the header, and length
}

// Bundle is a model file's content. Sections are shared with the source, and must not be written to.
type Bundle struct {
	Card     Card
	sections map[string][]byte
	id       string
}

// New returns an empty bundle.
func New(card Card) *Bundle { return &Bundle{Card: card, sections: map[string][]byte{}} }

// Embedded reads a file that is part of the binary. It copies nothing and skips the checksum,
// which would make every page resident: a test checks it with Verified.
func Embedded(file string) (*Bundle, error) {
	return parse(unsafe.Slice(unsafe.StringData(file), len(file)))
}

// Verified reads a file's bytes and checks their checksum.
func Verified(file []byte) (*Bundle, error) {
	b, err := parse(file)
	if err != nil {
		return nil, err
	}
	body := len(file) - sha256.Size
	if sum := sha256.Sum256(file[:body]); !bytes.Equal(sum[:], file[body:]) {
		return nil, fmt.Errorf("%w: its checksum does not match", ErrDamaged)
	}
	return b, nil
}

// Open reads and verifies a file.
func Open(path string) (*Bundle, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	b, err := Verified(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return b, nil
}

func parse(file []byte) (*Bundle, error) {
	if !bytes.HasPrefix(file, []byte(magic)) {
		return nil, ErrNotModel
	}
	cut := fmt.Errorf("%w: it is cut short", ErrDamaged)
	if len(file) < prefixBytes+sha256.Size {
		return nil, cut
	}
	if v := binary.LittleEndian.Uint32(file[len(magic):]); v > version {
		return nil, fmt.Errorf("%w (format %d)", ErrTooNew, v)
	}
	body, sum := file[prefixBytes:len(file)-sha256.Size], file[len(file)-sha256.Size:]
	headerBytes := int(binary.LittleEndian.Uint32(file[len(magic)+4:]))
	if headerBytes < 0 || headerBytes > len(body) {
		return nil, cut
	}
	var h header
	if err := json.Unmarshal(body[:headerBytes], &h); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	b, data := New(h.Card), body[headerBytes:]
	b.id = hex.EncodeToString(sum[:8])
	for name, place := range h.Sections {
		offset, length := place[0], place[1]
		if offset < 0 || length < 0 || offset > len(data) || length > len(data)-offset {
			return nil, cut
		}
		b.sections[name] = data[offset : offset+length : offset+length]
	}
	return b, nil
}

// Join returns the sections of several bundles as one, with the last one's card.
func Join(parts ...*Bundle) *Bundle {
	joined := New(Card{})
	for _, part := range parts {
		joined.Card, joined.id = part.Card, joined.id+part.id
		maps.Copy(joined.sections, part.sections)
	}
	return joined
}

// Select returns the sections whose names pass a test.
func (b *Bundle) Select(card Card, keep func(name string) bool) *Bundle {
	part := New(card)
	for name, data := range b.sections {
		if keep(name) {
			part.sections[name] = data
		}
	}
	return part
}

// ID identifies the content of the files that b was read from.
func (b *Bundle) ID() string { return b.id }

// Names lists the sections in order.
func (b *Bundle) Names() []string { return slices.Sorted(maps.Keys(b.sections)) }
