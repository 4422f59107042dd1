package english

import "slices"

// Tag is a part of speech of Universal Dependencies. Models store these numbers.
type Tag uint8

// The parts of speech, in the order of their names.
const (
	Adjective Tag = iota
	Adposition
	Adverb
	Auxiliary
	Conjunction
	Determiner
	Interjection
	Noun
	Numeral
	Particle
	Pronoun
	ProperNoun
	Punctuation
	Subordinator
	Symbol
	Verb
	OtherTag
)

// TagCount is the number of parts of speech.
const TagCount = len(tagNames)

var tagNames = [...]string{
	"ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM", "VERB", "X",
}

// TagOf returns the tag with the given Universal Dependencies name.
func TagOf(name string) (Tag, bool) {
	i, found := slices.BinarySearch(tagNames[:], name)
	return Tag(i), found
}

func (t Tag) String() string { return tagNames[t] }
