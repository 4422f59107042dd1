package encoder

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tensaku/model/bundle"
)

// Piece ids. Each byte is its own id, and merge number i makes piece FirstMerged+i.
const (
	Start = 256 + iota
	End
	Mask
	FirstMerged
)

// Merge names the two pieces that join into a new one.
type Merge [2]uint16

// Tokenizer is byte-level byte-pair encoding, as in GPT-2 and RoBERTa.
type Tokenizer struct {
	merged map[Merge]uint16
	size   int
}

// NewTokenizer takes merges in the order of their priority.
func NewTokenizer(merges []Merge) *Tokenizer {
	t := &Tokenizer{make(map[Merge]uint16, len(merges)), FirstMerged + len(merges)}
	for i, merge := range merges {
		t.merged[merge] = uint16(FirstMerged + i)
	}
	return t
}

const mergesSection = "encoder.tokens.merges"

// PutMerges stores a tokenizer in a model file.
func PutMerges(out *bundle.Bundle, merges []Merge) {
	flat := make([]uint16, 0, 2*len(merges))
	for _, merge := range merges {
		flat = append(flat, merge[:]...)
	}
	bundle.Put(out, mergesSection, flat)
}

func loadTokenizer(source *bundle.Bundle) (*Tokenizer, error) {
	flat, err := bundle.Get[uint16](source, mergesSection)
	if err != nil {
		return nil, err
	}
	merges := make([]Merge, len(flat)/2)
	if FirstMerged+len(merges) > 1<<16 {
		return nil, fmt.Errorf("%w: it has too many pieces", bundle.ErrDamaged)
	}
	for i := range merges {
		merges[i] = Merge(flat[2*i:])
	}
	return NewTokenizer(merges), nil
}

// Size is the number of pieces.
func (t *Tokenizer) Size() int { return t.size }

// Piece is a token, with the number of bytes that it stands for.
type Piece struct{ ID, Bytes int }

// Append appends text's pieces. Time grows with the square of the longest word.
func (t *Tokenizer) Append(pieces []Piece, text string) []Piece {
	for text != "" {
		first, length := len(pieces), runLength(text)
		for i := range length {
			pieces = append(pieces, Piece{int(text[i]), 1})
		}
		pieces, text = pieces[:first+len(t.merge(pieces[first:]))], text[length:]
	}
	return pieces
}

func (t *Tokenizer) merge(pieces []Piece) []Piece {
	for {
		at, best := -1, t.size
		for i := range len(pieces) - 1 {
			if id, ok := t.merged[Merge{uint16(pieces[i].ID), uint16(pieces[i+1].ID)}]; ok && int(id) < best {
				at, best = i, int(id)
			}
		}
		if at < 0 {
			return pieces
		}
		pieces[at] = Piece{best, pieces[at].Bytes + pieces[at+1].Bytes}
		pieces = slices.Delete(pieces, at+1, at+2)
	}
}

// runLength measures the first stretch that pieces may span: a contraction's ending,
// or letters, digits or marks with one space before them, or spaces.
func runLength(text string) int {
	if text[0] == '\'' {
		for _, ending := range []string{"'s", "'t", "'re", "'ve", "'m", "'ll", "'d"} {
			if strings.HasPrefix(text, ending) {
				return len(ending)
			}
		}
	}
	rest := strings.TrimPrefix(text, " ")
	first, _ := utf8.DecodeRuneInString(rest)
	class := classOf(first)
	if class == spaces {
		rest = text
	}
	rest = strings.TrimLeftFunc(rest, func(r rune) bool { return classOf(r) == class })
	length := len(text) - len(rest)
	// The last of several spaces goes with what follows.
	if _, last := utf8.DecodeLastRuneInString(text[:length]); class == spaces && rest != "" && length > last {
		return length - last
	}
	return length
}

const (
	letters = iota
	digits
	spaces
	marks
)

func classOf(r rune) int {
	switch {
	case unicode.IsLetter(r):
		return letters
	case unicode.IsNumber(r):
		return digits
	case unicode.IsSpace(r):
		return spaces
	}
	return marks
}
