package detect

import (
	"strings"
	"unicode"

	"tensaku/model/encoder"
	"tensaku/model/english"
)

// Input is sentences as the network reads them. Every preposition is masked, and given back as a learned offset.
type Input struct {
	encoder.Batch // Read has each word's first piece

	// Written has each word's preposition, or english.None.
	Written []english.Preposition
	// Sizes has the number of words in each sequence.
	Sizes []int
}

const (
	// longestWord, in bytes, bounds the cost of hashes and other long tokens.
	longestWord = 32
	// placeholderText is a word that the pretrained encoder already reads as a name for something.
	placeholderText = "X"
)

// Add appends a sentence. One that is longer than the encoder's positions is read in parts.
func (in *Input) Add(e *encoder.Encoder, words []english.Word) {
	if len(words) == 0 {
		return
	}
	ids, firsts := tokenize(e.Tokenizer, words)
	if half := len(words) / 2; len(ids) > e.Positions && half > 0 {
		in.Add(e, words[:half])
		in.Add(e, words[half:])
		return
	}
	for i, word := range words {
		in.Read = append(in.Read, len(in.IDs)+firsts[i])
		in.Written = append(in.Written, english.PrepositionOf(word.Text))
	}
	in.IDs, in.Lengths, in.Sizes = append(in.IDs, ids...), append(in.Lengths, len(ids)), append(in.Sizes, len(words))
}

// tokenize returns a sequence, and the piece in which each word begins.
func tokenize(tokenizer *encoder.Tokenizer, words []english.Word) (ids, firsts []int) {
	ids = append(make([]int, 0, 2*len(words)+2), encoder.Start)
	var run strings.Builder // the text since the last mask
	var starts []int        // of its words
	var pieces []encoder.Piece
	flush := func() {
		end := 0
		pieces = tokenizer.Append(pieces[:0], run.String())
		for _, piece := range pieces {
			for end += piece.Bytes; len(starts) > 0 && starts[0] < end; starts = starts[1:] {
				firsts = append(firsts, len(ids))
			}
			ids = append(ids, piece.ID)
		}
		run.Reset()
	}
	shouted := isShouted(words)
	for i, word := range words {
		if english.PrepositionOf(word.Text) != english.None {
			flush()
			firsts, ids = append(firsts, len(ids)), append(ids, encoder.Mask)
			continue
		}
		if word.Spaced || i == 0 {
			run.WriteByte(' ')
		}
		starts = append(starts, run.Len())
		run.WriteString(spelling(word, shouted))
	}
	flush()
	return append(ids, encoder.End), firsts
}

func spelling(word english.Word, shouted bool) string {
	text := word.Text[:min(len(word.Text), longestWord)]
	switch {
	case text == english.Placeholder:
		return placeholderText
	case shouted && len(text) > 1 && isUpper(text):
		return strings.ToLower(text)
	}
	return text
}

// isShouted reports whether most words are in capitals, which the encoder would split into letters.
func isShouted(words []english.Word) bool {
	balance := 0
	for _, word := range words {
		if strings.ContainsFunc(word.Text, unicode.IsLower) {
			balance--
		} else if len(word.Text) > 1 && isUpper(word.Text) {
			balance++
		}
	}
	return balance > 0
}

func isUpper(text string) bool {
	return !strings.ContainsFunc(text, unicode.IsLower) && strings.ContainsFunc(text, unicode.IsUpper)
}

// Prepositions lists the words that are prepositions.
func (in *Input) Prepositions() (words []int) {
	for i, written := range in.Written {
		if written != english.None {
			words = append(words, i)
		}
	}
	return words
}

// previous lists the word before each word, or -1 at the start of a sequence.
func (in *Input) previous() []int {
	words := make([]int, 0, len(in.Written))
	for _, size := range in.Sizes {
		words = append(words, -1)
		for range size - 1 {
			words = append(words, len(words)-1)
		}
	}
	return words
}
