package usage

import (
	"tensaku/model/english"
	"tensaku/model/locale"
)

// Explanation is what a hover says of one word. Every string is plain text in one language.
// Parts that do not apply, or that are not certain enough to say, are empty.
type Explanation struct {
	// Span is the word's bytes in the sentence.
	english.Span `json:"-"`
	Language     locale.Language `json:"language"`
	// Word is the word as the writer spelled it.
	Word string `json:"word"`
	Kind Kind   `json:"kind,omitempty"`
	// Marked reports that the word is marked as an error.
	Marked bool `json:"marked,omitempty"`
	// Governor is the word that it belongs to, and Object the head of what it introduces.
	Governor string `json:"governor,omitempty"`
	Object   string `json:"object,omitempty"`
	// Sense is the meaning in this sentence.
	Sense *Meaning `json:"sense,omitempty"`
	// Instead is the meaning of the correction, when the word is marked as an error.
	Instead *Meaning `json:"instead,omitempty"`
	// Elsewhere is a meaning that a marked word does have, given when the correction has none to show.
	Elsewhere *Meaning `json:"elsewhere,omitempty"`
	// Possible lists the likeliest meanings, when none can be chosen.
	Possible []Meaning `json:"possible,omitempty"`
	// Lemma is the governor's dictionary form, and Shares the prepositions that it takes, commonest first.
	Lemma  string  `json:"lemma,omitempty"`
	Shares []Share `json:"shares,omitempty"`
	// Direct counts the governor's native uses with no preposition, and WithThis those with this one.
	// They are given where it may be needless.
	Direct   int `json:"direct,omitempty"`
	WithThis int `json:"withThis,omitempty"`
	// Doubt names a likelier word, when the evidence is too weak to mark this one.
	Doubt string `json:"doubt,omitempty"`
	// Praise is for a pattern that learners often miss and the writer got right.
	Praise string `json:"praise,omitempty"`
}

// Meaning is a sense in the reader's language.
type Meaning struct {
	ID string `json:"id"`
	// Phrase is the word or words that carry the meaning: "on", "hand in", "because of".
	Phrase     string `json:"phrase"`
	Definition string `json:"definition,omitempty"`
	// Gloss is a Japanese equivalent, in either language of explanation.
	Gloss   string `json:"gloss"`
	Example string `json:"example"`
	// Translation is the example in Japanese, when that is the language of explanation.
	Translation string `json:"translation,omitempty"`
}

// Share is one of the prepositions that a word takes in native text.
type Share struct {
	Preposition string `json:"preposition"`
	Percent     int    `json:"percent"`
	// Written marks the writer's own choice.
	Written bool `json:"written,omitempty"`
	// Meaning says what the word means with this preposition.
	Meaning string `json:"meaning,omitempty"`
	// Objects often follow it.
	Objects []string `json:"objects,omitempty"`
}
