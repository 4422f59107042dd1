package usage

import (
	"slices"
	"strings"
	"sync"

	"tensaku/model/english"
	"tensaku/model/feedback"
	"tensaku/model/feedback/detect"
	"tensaku/model/locale"
)

// leastPraised is how sure the model must be of a word before it is praised.
const leastPraised = 0.999

// missed lists the commonly missed patterns by their right preposition.
var missed = sync.OnceValue(func() map[english.Preposition][]feedback.Pattern {
	patterns := map[english.Preposition][]feedback.Pattern{}
	for _, p := range feedback.Patterns() {
		if p.Form == detect.SameForm && len(p.Before)+len(p.After) > 0 {
			patterns[p.Right] = append(patterns[p.Right], p)
		}
	}
	return patterns
})

// praise is empty unless the word completes a pattern that learners often miss.
func (s site) praise(options Options) string {
	if s.kind() != Preposition || s.token(s.at+1).tag == english.Punctuation || s.Swap.Keep < leastPraised || s.nearError(options.Findings) {
		return ""
	}
	for _, p := range missed()[s.preposition] {
		if !s.hasBefore(p) || !s.hasAfter(p) {
			continue
		}
		if p.Wrong == english.None {
			return say(options.Language, locale.Text{
				En: "Well done: “%s” is right here. Leaving it out is a common mistake.",
				Ja: "よくできました。ここは「%s」で正解です。落としやすい前置詞です。",
			}, s.preposition)
		}
		return say(options.Language, locale.Text{
			En: "Well done: “%s” is right here. Writing “%s” is a common mistake.",
			Ja: "よくできました。ここは「%s」で正解です。「%s」と間違えやすいところです。",
		}, s.preposition, p.Wrong)
	}
	return ""
}

// nearError reports a finding on this word or the ones beside it.
func (s site) nearError(findings []feedback.Finding) bool {
	start, end := s.tokens[max(0, s.at-1)].Start, s.tokens[min(len(s.tokens)-1, s.at+1)].End
	return slices.ContainsFunc(findings, func(f feedback.Finding) bool { return f.Start < end && start < f.End })
}

func (s site) hasBefore(p feedback.Pattern) bool {
	if len(p.Before) == 0 {
		return true
	}
	last := s.at - 1
	if p.Apart || s.token(last).tag == english.Adverb {
		last = int(s.Governor)
	}
	return last < s.at && s.endsEntry(p.Before, p.BeforeTags, last)
}

func (s site) hasAfter(p feedback.Pattern) bool {
	return len(p.After) == 0 || int(s.Object) > s.at && s.endsEntry(p.After, p.AfterTags, int(s.Object))
}

// endsEntry reports whether one of the entries, each a word or a phrase, ends at a word with one of the tags.
func (s site) endsEntry(entries []string, tags []english.Tag, last int) bool {
	if len(tags) > 0 && !slices.Contains(tags, s.token(last).tag) {
		return false
	}
	return slices.ContainsFunc(entries, func(entry string) bool {
		at := last - strings.Count(entry, " ")
		for word := range strings.SplitSeq(entry, " ") {
			if t := s.token(at); word != t.lower && word != t.lemma {
				return false
			}
			at++
		}
		return true
	})
}
