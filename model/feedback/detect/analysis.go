// Package detect reads a sentence with the encoder and says which words to change.
//
// A Detector turns sentences into an Analysis each, which holds numbers only.
// Detector.Corrections turns an Analysis into edits, by threshold.
package detect

import "tensaku/model/english"

// Analysis has one Reading for each of english.Words(sentence). It holds none of the writer's words.
// It is empty for a sentence that is too long to read.
type Analysis []Reading

// Reading is what the network says of one word, and of the gap before it.
type Reading struct {
	Tag  english.Tag
	Kind Kind
	// Governor and Object are word indexes, or NoWord: "depends" and "luck" for "on" in "it depends on luck".
	// For a word that is no preposition, they are those of a preposition that would stand before it.
	Governor, Object    int16
	GovernorProbability float32
	// Swap is a preposition's likeliest replacement; english.None deletes it.
	Swap Choice
	// Insert is the likeliest preposition to put before the word.
	Insert Choice
	// Form is the likeliest change of form, with its probability.
	Form            Form
	FormProbability float32
	// Comment places the word, and the gap before it, in comment space. Sense places a preposition in sense space.
	// Both have length 127 as vectors, and are nil where the Detector has no such Mapping.
	Comment, Sense []int8
}

// NoWord is the index of a governor or object that is not there.
const NoWord = -1

// Choice is a change that the network weighed.
type Choice struct {
	Preposition english.Preposition
	Probability float32 // of this change
	Keep        float32 // of no change at all
}

// Kind tells apart the uses of a word that is spelled like a preposition.
type Kind uint8

// The kinds of use.
const (
	Other       Kind = iota // an adverb, a verb ("I like it"), a conjunction before a clause, or any other word
	Preposition             // "on the desk", "by walking"
	Particle                // "hand it in"
	Infinitive              // "want to go"
	kindCount
)

// Form is a change to a verb's form.
type Form uint8

// The changes of form.
const (
	SameForm Form = iota
	ToGerund
	ToBase
	formCount
)

// Edit replaces a span of a sentence. It includes the spaces and letter case that it needs.
type Edit struct {
	english.Span
	Text string
}

// Correction is one error: a preposition to swap, delete or insert, a change of form, or both.
type Correction struct {
	// Mark is what to underline. A missing word is marked on its left neighbour, or on the sentence's first word.
	Mark english.Span
	// Word indexes the site's Reading: the faulty preposition, the word after the gap, or the verb whose form alone changes.
	Word int
	// Wrong is the writer's preposition and Right its replacement. Either or both may be english.None.
	Wrong, Right english.Preposition
	// Form is the change to the verb that follows.
	Form       Form
	Confidence float32
	Fix        Edit
}
