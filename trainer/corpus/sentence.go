package corpus

import (
	"strings"

	"tensaku/model/english"
	"tensaku/model/feedback/detect"
)

// Sentence is words with what the detector should say of them.
type Sentence []Token

// Token is a word with its labels. Its Span is meaningful only in a sentence that came straight from a text.
type Token struct {
	english.Word
	// Right is the preposition that should stand here: the word's own if it is right, and None to delete it.
	Right english.Preposition
	// Missing is the preposition that should come before the word.
	Missing english.Preposition
	Form    detect.Form
	// Unsure marks a word, and UnsureGap the gap before it, as part of a longer rewrite that brings in a preposition.
	Unsure, UnsureGap bool
	// Syntax is nil outside a treebank.
	Syntax *Syntax
}

// Syntax is a word's place in a parse. Words are named by ID, which survives inserting and deleting others.
type Syntax struct {
	Tag                  english.Tag
	Kind                 detect.Kind
	ID, Governor, Object int // 0 is none
}

// Written returns the word as a preposition, or english.None.
func (t Token) Written() english.Preposition { return english.PrepositionOf(t.Text) }

// Faulty reports whether the word or the gap before it should change.
func (t Token) Faulty() bool {
	return t.Right != t.Written() || t.Missing != english.None || t.Form != detect.SameForm
}

// Correct labels a text as having no errors.
func Correct(text string) Sentence {
	words := english.Words(text)
	sentence := make(Sentence, len(words))
	for i, word := range words {
		sentence[i] = Token{Word: word, Right: english.PrepositionOf(word.Text)}
	}
	return sentence
}

// Words returns the sentence without its labels.
func (s Sentence) Words() []english.Word {
	words := make([]english.Word, len(s))
	for i, token := range s {
		words[i] = token.Word
	}
	return words
}

// String returns the words, spaced as usual.
func (s Sentence) String() string {
	var text strings.Builder
	for i, token := range s {
		if i > 0 && token.Spaced {
			text.WriteByte(' ')
		}
		text.WriteString(token.Text)
	}
	return text.String()
}
