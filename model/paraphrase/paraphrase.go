// Package paraphrase finds other right ways to say a Japanese sentence.
package paraphrase

import "tensaku/model/locale"

// Register is how formally a sentence speaks.
type Register string

// The registers, from least to most formal.
const (
	Casual    Register = "casual"
	Plain     Register = "plain"
	Written   Register = "written" // である
	Polite    Register = "polite"
	Honorific Register = "honorific"
	Humble    Register = "humble"
)

// Request names the sentence to find alternatives for. One of English and Japanese may be empty.
type Request struct {
	English  string
	Japanese string
	Limit    int     // at most this many; 0 means ten
	MinScore float64 // the least Score to offer; 0 means 0.8 to 0.92, by which languages are given
}

// Alternative is another way to say a sentence.
type Alternative struct {
	Text     string
	Register Register
	Note     locale.Text // what changed
	Score    float64     // 0 to 1: how sure vetting is
}

// Result holds the alternatives, best first, or the reason why there are none.
type Result struct {
	Alternatives []Alternative
	Reason       locale.Text
}

// Kind names a way in which two sentences differ.
type Kind string

// The kinds of difference.
const (
	IllFormed   Kind = "ill-formed" // a broken conjugation or particle
	Polarity    Kind = "polarity"   // one is negated
	Tense       Kind = "tense"      // past against non-past
	Aspect      Kind = "aspect"     // ている against the simple form
	Voice       Kind = "voice"      // passive, causative, potential, giving and receiving
	Mood        Kind = "mood"       // question, request, wish, obligation, guess, …
	Roles       Kind = "roles"      // who does what
	Link        Kind = "link"       // because, although, if, only, also, …
	Number      Kind = "number"
	Name        Kind = "name" // a name, a Latin word or a placeholder
	MissingWord Kind = "missing"
	AddedWord   Kind = "added"
	OtherWord   Kind = "word" // a content word replaced by one not known to be its synonym
)

// Difference is one way in which a candidate's meaning departs from its reference.
type Difference struct {
	Kind      Kind
	Reference string      // the words concerned in the reference, if any
	Candidate string      // and in the candidate
	Weight    float64     // 0 to 1: how often such a difference makes the candidate wrong
	Message   locale.Text // for a learner or teacher
	Confused  bool        // learners often make this mistake, and it fits the English as well as the right form does
	label     locale.Text // names the grammar concerned
	change    grammarChange
	verbal    bool   // the words concerned are verbs
	particles string // が→は, where a noun's particle is all that differs
}
