// Package locale names the languages that explanations are written in.
package locale

// Language is a language of explanation.
type Language string

// The languages that every explanation exists in.
const (
	English  Language = "en"
	Japanese Language = "ja"
)

// Text is one message in each language.
type Text struct {
	En string `toml:"en"`
	Ja string `toml:"ja"`
}

// In returns the message in the given language.
func (t Text) In(language Language) string {
	if language == Japanese {
		return t.Ja
	}
	return t.En
}
