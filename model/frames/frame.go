// Package frames counts case frames: which prepositions a word takes, and before which objects.
//
// A Counter gathers Frames and makes a Table, which is compact enough to ship and needs no loading.
package frames

import (
	"strings"

	"tensaku/model/english"
)

// Frame is a word, its preposition and that preposition's object. No part holds white space.
type Frame struct {
	// Governor is a Key.
	Governor string
	// Preposition is english.None for a verb's direct object.
	Preposition english.Preposition
	// Infinitive marks the "to" of "want to go".
	Infinitive bool
	// Object is in lower case, and empty if there is none.
	Object string
}

// Key names a governor by its dictionary form and its class, since the verb "look" and the noun take different prepositions.
// It is empty unless the word is a verb, a common noun or an adjective.
func Key(lemma string, tag english.Tag) string {
	switch tag {
	case english.Verb:
		return lemma + "/v"
	case english.Noun:
		return lemma + "/n"
	case english.Adjective:
		return lemma + "/a"
	}
	return ""
}

func (f Frame) link() string {
	switch {
	case f.Infinitive:
		return infinitiveLink
	case f.Preposition == english.None:
		return directLink
	}
	return f.Preposition.String()
}

// Lemma is the dictionary form of a lower-case word. "Interested" and "building" keep their endings unless they are verbs.
func Lemma(word string, tag english.Tag) string {
	if tag == english.Verb || tag == english.Auxiliary || tag == english.Noun && (strings.HasSuffix(word, "s") || strings.HasSuffix(word, "en")) {
		return english.Lemma(word)
	}
	return word
}
