package feedback

import (
	"tensaku/model/english"
	"tensaku/model/feedback/bank"
	"tensaku/model/feedback/detect"
)

// Pattern is an error that the bank knows to be one nearly every time, for injecting into correct text.
type Pattern struct {
	// Before has the words that the preposition follows, and After those that head or start what follows it.
	// Either may be empty. Each entry is a lemma, a fixed form ("interested") or a phrase of those ("take part").
	Before, After []string
	// BeforeTags and AfterTags, if any, limit the part of speech of that word: "contact" takes "with" as a noun.
	BeforeTags, AfterTags []english.Tag
	// Apart allows an object between Before and the preposition, as in "spend money on".
	Apart bool
	// Wrong is None for a missing word, and Right for an extra one.
	Wrong, Right english.Preposition
	// Form is the change that the fix makes to the following verb.
	Form detect.Form
}

// Patterns lists the bank's certain errors.
func Patterns() []Pattern {
	var patterns []Pattern
	for _, comment := range bank.Builtin().Comments {
		p := &comment.Pattern
		if !listable(&p.Before) || !listable(&p.After) {
			continue
		}
		for _, wrong := range p.Always {
			patterns = append(patterns, Pattern{
				Before: phrases(p.Before.Words), After: phrases(p.After.Words),
				BeforeTags: p.Before.Tags, AfterTags: p.After.Tags, Apart: p.Before.Apart,
				Wrong: wrong, Right: p.Right, Form: p.Form,
			})
		}
	}
	return patterns
}

// listable reports whether a list of words can stand for the side without widening it.
func listable(side *bank.Side) bool { return len(side.Shapes) == 0 || len(side.Words) > 0 }

func phrases(entries []string) []string {
	var spaced []string
	for _, entry := range entries {
		spaced = append(spaced, bank.Spaced(entry))
	}
	return spaced
}

// Example is one of the bank's sentences, with and without its error.
type Example struct{ Comment, Wrong, Right string }

// Examples lists the examples of every built-in comment.
func Examples() []Example {
	var examples []Example
	for _, comment := range bank.Builtin().Comments {
		for _, example := range comment.Examples {
			examples = append(examples, Example{comment.ID, example.Wrong(), example.Right()})
		}
	}
	return examples
}
