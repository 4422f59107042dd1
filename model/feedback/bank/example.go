package bank

import (
	"fmt"
	"strings"
)

// Example is a sentence with one error, written as "It depends [of>on] luck.", "Listen [>to] me." or "Go [to>] home."
type Example struct{ before, wrong, right, after string }

// ParseExample reads the notation of Example.
func ParseExample(text string) (Example, error) {
	before, change, after, ok := cutBrackets(text)
	wrong, right, arrow := strings.Cut(change, ">")
	if !ok || !arrow {
		return Example{}, fmt.Errorf("example %q has no [wrong>right]", text)
	}
	return Example{before, wrong, right, after}, nil
}

func cutBrackets(text string) (before, inside, after string, ok bool) {
	before, rest, _ := strings.Cut(text, "[")
	inside, after, ok = strings.Cut(rest, "]")
	return before, inside, after, ok
}

// Wrong returns the sentence with its error.
func (e Example) Wrong() string { return e.with(e.wrong) }

// Right returns the corrected sentence.
func (e Example) Right() string { return e.with(e.right) }

func (e Example) with(words string) string {
	switch {
	case words != "":
		return e.before + words + e.after
	case e.before == "":
		return Capitalize(strings.TrimPrefix(e.after, " "))
	}
	return strings.TrimSuffix(e.before, " ") + e.after
}

// Capitalize puts a leading ASCII letter in upper case.
func Capitalize(text string) string {
	if text == "" || text[0] < 'a' || text[0] > 'z' {
		return text
	}
	return strings.ToUpper(text[:1]) + text[1:]
}
