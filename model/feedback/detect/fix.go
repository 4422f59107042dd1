package detect

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"tensaku/model/english"
)

// Of returns a verb in this form, in lower case.
func (f Form) Of(verb string) string {
	switch f {
	case ToGerund:
		return english.Gerund(verb)
	case ToBase:
		return english.Lemma(verb)
	}
	return strings.ToLower(verb)
}

// verb is the word that Form changes.
func (c Correction) verb() int {
	if c.Wrong != english.None {
		return c.Word + 1
	}
	return c.Word
}

// Apply returns the sentence after the edit.
func (e Edit) Apply(sentence string) string { return sentence[:e.Start] + e.Text + sentence[e.End:] }

// Complete returns c with the Mark and Fix that its Word, Wrong, Right and Form call for.
func Complete(sentence string, words []english.Word, analysis Analysis, c Correction) Correction {
	return site{sentence, words, analysis}.complete(c)
}

// site is a sentence in which to make corrections.
type site struct {
	sentence string
	words    []english.Word
	analysis Analysis
}

func (s site) source(word int) string { return s.sentence[s.words[word].Start:s.words[word].End] }

func (s site) complete(c Correction) Correction {
	word := s.words[c.Word]
	c.Mark = word.Span
	switch {
	case c.Wrong == c.Right:
		c.Fix = Edit{word.Span, s.reformed(c.Word, c.Form)}
	case c.Wrong == english.None:
		c.Mark, c.Fix = s.gapMark(c.Word), s.insertion(c)
	case c.Right == english.None:
		c.Fix = s.deletion(c)
	default:
		c.Fix = Edit{word.Span, casedLike(word.Text, c.Right.String())}
		if next := c.Word + 1; c.Form != SameForm && next < len(s.words) {
			c.Fix.Text += s.sentence[word.End:s.words[next].Start] + s.reformed(next, c.Form)
			c.Fix.End = s.words[next].End
		}
	}
	if c.Form != SameForm && c.verb() < len(s.words) {
		c.Mark.End = max(c.Mark.End, s.words[c.verb()].End)
	}
	return c
}

func (s site) reformed(word int, form Form) string {
	if form == SameForm {
		return s.source(word)
	}
	return casedLike(s.words[word].Text, form.Of(s.words[word].Text))
}

// gapMark is the nearest word before a gap, or the word after it at the start of a sentence.
func (s site) gapMark(next int) english.Span {
	for i := next - 1; i >= 0; i-- {
		if !s.words[i].IsPunctuation() {
			return s.words[i].Span
		}
	}
	return s.words[next].Span
}

func (s site) insertion(c Correction) Edit {
	word, added := s.words[c.Word], c.Right.String()
	if isShouted(s.words) {
		added = strings.ToUpper(added)
	}
	switch text := s.reformed(c.Word, c.Form); {
	case s.gapMark(c.Word) == word.Span && startsUpper(word.Text):
		if !s.keepsCapital(c.Word) {
			text = withFirst(text, unicode.ToLower)
		}
		return Edit{word.Span, withFirst(added, unicode.ToUpper) + " " + text}
	case c.Form != SameForm:
		return Edit{word.Span, added + " " + text}
	case c.Word == 0 || !word.Spaced && !word.IsPunctuation() || s.words[c.Word-1].IsPunctuation():
		return Edit{english.Span{Start: word.Start, End: word.Start}, added + " "}
	}
	// Next to the word before, it stays outside any markup around the object.
	end := s.words[c.Word-1].End
	return Edit{english.Span{Start: end, End: end}, " " + added}
}

// keepsCapital reports whether a sentence's first word has its capital anywhere.
func (s site) keepsCapital(word int) bool {
	text := s.words[word].Text
	return text == "I" || strings.HasPrefix(text, "I'") || len(text) > 1 && strings.ContainsFunc(text[1:], unicode.IsUpper) ||
		word < len(s.analysis) && s.analysis[word].Tag == english.ProperNoun
}

func (s site) deletion(c Correction) Edit {
	word, next := s.words[c.Word], c.Word+1
	if next == len(s.words) || !s.words[next].Spaced {
		if word.Spaced {
			word.Start = s.words[c.Word-1].End
		}
		return Edit{Span: word.Span}
	}
	text := s.reformed(next, c.Form)
	if startsUpper(word.Text) && s.gapMark(c.Word) == word.Span {
		text = withFirst(text, unicode.ToUpper)
	}
	if text == s.source(next) {
		return Edit{Span: english.Span{Start: word.Start, End: s.words[next].Start}}
	}
	return Edit{english.Span{Start: word.Start, End: s.words[next].End}, text}
}

func casedLike(model, text string) string {
	switch {
	case len(model) > 1 && isUpper(model):
		return strings.ToUpper(text)
	case startsUpper(model):
		return withFirst(text, unicode.ToUpper)
	}
	return text
}

func startsUpper(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsUpper(first)
}

func withFirst(text string, change func(rune) rune) string {
	first, size := utf8.DecodeRuneInString(text)
	if changed := change(first); changed != first {
		return string(changed) + text[size:]
	}
	return text
}
