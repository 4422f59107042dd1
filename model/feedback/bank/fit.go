package bank

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"tensaku/model/english"
	"tensaku/model/locale"
)

// A slot is {head}, or a remark such as {of from: text} that is shown only for those wrong prepositions.
var (
	slot   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{(\w+)\}`) })
	remark = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{([a-z_ ]+):((?:[^{}]|\{\w+\})*)\}`) })
)

// Fit words a comment for its sentence: the rule, then why the writer's choice fails.
func (b *Bank) Fit(m Match, language locale.Language) string {
	text, remarked := withRemarks(m.Text.In(language), m.Site.Wrong)
	wrong := m.Site.Wrong.String()
	explained := remarked || m.Site.Right == english.None || mentions(m.Text.En, wrong)
	if meaning := b.meanings[wrong].In(language); !explained && meaning != "" {
		text = Join(language, text, meaning)
	}
	head := Spaced(m.Head.Entry)
	if head == "" {
		head = m.Site.word(m.Head.Index)
		if m.Site.Tagged(m.Head.Index, english.Verb) {
			head = m.Site.Lemma(m.Head.Index)
		}
	}
	noun := Spaced(m.Noun.Entry)
	if noun == "" || strings.Contains(noun, " ") {
		noun = m.Site.word(m.Noun.Index)
	}
	return fill(text, map[string]string{"head": head, "word": m.Site.word(m.Head.Index), "noun": noun, "wrong": wrong})
}

// Lesson words a comment apart from any sentence, for the words of its first example.
func (c *Comment) Lesson(language locale.Language) string {
	example := c.Examples[0]
	sentence := NewSentence(example.Wrong(), nil)
	change, _ := ChangeBetween(example.Wrong(), example.Right(), 0)
	site := sentence.At(change)
	head, noun := site.Lemma(site.Previous), site.word(site.Next)
	for _, entry := range c.Pattern.Before.Words {
		if sentence.Contains(entry) {
			head = Spaced(entry)
			break
		}
	}
	if i := slices.IndexFunc(c.Pattern.After.Words, sentence.Contains); i >= 0 {
		noun = Spaced(c.Pattern.After.Words[i])
	}
	text, _ := withRemarks(c.Text.In(language), change.Wrong)
	return fill(text, map[string]string{"head": head, "word": site.word(site.Previous), "noun": noun, "wrong": change.Wrong.String()})
}

// Contains reports whether the sentence has the word or phrase of a pattern.
func (s *Sentence) Contains(entry string) bool {
	for start := range s.Words {
		if s.spells(start, entry) {
			return true
		}
	}
	return false
}

// withRemarks keeps the remarks on the given preposition, drops the others, and reports whether it kept one.
func withRemarks(text string, wrong english.Preposition) (_ string, kept bool) {
	name := wrong.String()
	if wrong == english.None {
		name = "_"
	}
	return remark().ReplaceAllStringFunc(text, func(whole string) string {
		parts := remark().FindStringSubmatch(whole)
		if !slices.Contains(strings.Fields(parts[1]), name) {
			return ""
		}
		kept = true
		return parts[2]
	}), kept
}

// mentions reports whether a comment's own words already deal with the wrong preposition.
func mentions(text, wrong string) bool {
	text = strings.ToLower(remark().ReplaceAllString(text, ""))
	return strings.Contains(text, "{wrong}") || strings.Contains(text, "“"+wrong+"”") ||
		strings.Contains(text, " "+wrong+"”") || strings.Contains(text, "“"+wrong+" ")
}

// fill puts words in slots. A slot with a capital, {Head}, starts a sentence.
func fill(text string, words map[string]string) string {
	return slot().ReplaceAllStringFunc(text, func(whole string) string {
		name := strings.Trim(whole, "{}")
		if lower := strings.ToLower(name); lower != name {
			return Capitalize(words[lower])
		}
		return words[name]
	})
}

// Spaced returns a pattern's word or phrase as it is written in a sentence.
func Spaced(entry string) string { return strings.TrimSpace(strings.ReplaceAll(entry, "_", " ")) }

// Join puts sentences together as the language spaces them, leaving out empty ones.
func Join(language locale.Language, sentences ...string) string {
	sentences = slices.DeleteFunc(sentences, func(sentence string) bool { return sentence == "" })
	if language == locale.Japanese {
		return strings.Join(sentences, "")
	}
	return strings.Join(sentences, " ")
}
