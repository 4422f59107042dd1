package seq2seq

import (
	"cmp"
	"maps"
	"slices"
)

// The tokens that every Vocabulary begins with.
const (
	// End closes a sentence.
	End int32 = iota
	// Unknown stands for a word outside the vocabulary. A search never writes it.
	Unknown
	// Tag is the decoder's first input. Each vocabulary has its own, so it chooses the language to write.
	Tag
	// Reserved is the number of these tokens.
	Reserved
)

// Vocabulary numbers the tokens of one language.
type Vocabulary struct {
	tokens []string
	ids    map[string]int32
}

// NewVocabulary numbers distinct tokens in order, from Reserved.
func NewVocabulary(tokens []string) *Vocabulary {
	v := &Vocabulary{tokens, make(map[string]int32, len(tokens))}
	for i, token := range tokens {
		v.ids[token] = Reserved + int32(i)
	}
	return v
}

// Commonest returns at most limit tokens that were counted at least minimum times, commonest first.
func Commonest(counts map[string]int, limit, minimum int) []string {
	tokens := slices.DeleteFunc(slices.Collect(maps.Keys(counts)), func(token string) bool { return counts[token] < minimum })
	slices.SortFunc(tokens, func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
	return tokens[:min(limit, len(tokens))]
}

// Size counts the tokens, the reserved ones included.
func (v *Vocabulary) Size() int { return int(Reserved) + len(v.tokens) }

// Tokens returns what NewVocabulary was given.
func (v *Vocabulary) Tokens() []string { return v.tokens }

// ID returns a token's number, or Unknown.
func (v *Vocabulary) ID(token string) int32 {
	if id, found := v.ids[token]; found {
		return id
	}
	return Unknown
}

// Has reports whether the token is in the vocabulary.
func (v *Vocabulary) Has(token string) bool { return v.ID(token) != Unknown }

// Token returns the text of a number, and "" for a reserved one.
func (v *Vocabulary) Token(id int32) string {
	if id < Reserved {
		return ""
	}
	return v.tokens[id-Reserved]
}
