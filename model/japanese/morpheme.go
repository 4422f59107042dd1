// Package japanese splits Japanese text into sentences and morphemes, and knows word forms.
//
// Morphemes, Surfaces and everything built on them load the IPA dictionary on first use.
// Sentences, Is and the kana functions never do.
package japanese

import (
	"strings"
	"sync"

	"github.com/ikawaha/kagome-dict/ipa"
	"github.com/ikawaha/kagome/v2/tokenizer"

	"tensaku/model/english"
)

// Parts of speech, as the IPA dictionary names them.
const (
	Noun         = "名詞"
	Verb         = "動詞"
	Adjective    = "形容詞"
	Adverb       = "副詞"
	Particle     = "助詞"
	Auxiliary    = "助動詞"
	Adnominal    = "連体詞"
	Conjunction  = "接続詞"
	Prefix       = "接頭詞"
	Interjection = "感動詞"
	Symbol       = "記号"
)

// Morpheme is a word, an ending or a mark. The morphemes of a text cover every byte of it.
type Morpheme struct {
	english.Span
	Surface string
	Base    string // the dictionary form
	Reading string // in hiragana; the surface itself when the dictionary has none
	POS     string // Noun, Verb, …
	Kind    string // the first subdivision of POS: 固有名詞, 格助詞, 自立, …
	Detail  string // the second: 人名, 助数詞, …
	Class   string // the conjugation class: 一段, 五段・カ行イ音便, …
	Form    string // the conjugated form: 基本形, 連用形, …
	Known   bool   // whether the dictionary holds it
}

var analyser = sync.OnceValue(func() *tokenizer.Tokenizer {
	t, err := tokenizer.New(ipa.Dict(), tokenizer.OmitBosEos())
	if err != nil {
		panic(err) // only a nil dictionary fails
	}
	return t
})

// Load reads the dictionary now, which takes most of a second, instead of on first use.
func Load() { analyser() }

// Morphemes analyses a text. Each english.Placeholder is one unknown noun. It is safe for concurrent use.
func Morphemes(text string) []Morpheme {
	// The stand-in is a noun as long in bytes as the placeholder, so its neighbours parse as they would beside a word.
	const standIn = "鮪"
	tokens := analyser().Tokenize(strings.ReplaceAll(text, english.Placeholder, standIn))
	morphemes := make([]Morpheme, 0, len(tokens))
	for _, token := range tokens {
		start, end := token.Position, token.Position+len(token.Surface)
		if !strings.Contains(text[start:end], english.Placeholder) {
			morphemes = append(morphemes, describe(token, text[start:end]))
			continue
		}
		for start < end {
			size := strings.Index(text[start:end], english.Placeholder)
			switch size {
			case 0:
				size = len(english.Placeholder)
			case -1:
				size = end - start
			}
			piece := text[start : start+size]
			morphemes = append(morphemes, Morpheme{
				Span: english.Span{Start: start, End: start + size}, Surface: piece, Base: piece, Reading: piece, POS: Noun, Kind: "一般",
			})
			start += size
		}
	}
	settleHomographs(morphemes)
	return morphemes
}

// Surfaces returns the text of each morpheme. Joined, they give the text back.
func Surfaces(text string) []string {
	morphemes := Morphemes(text)
	surfaces := make([]string, len(morphemes))
	for i, m := range morphemes {
		surfaces[i] = m.Surface
	}
	return surfaces
}

// Reading returns a text in hiragana.
func Reading(text string) string {
	var reading strings.Builder
	for _, m := range Morphemes(text) {
		reading.WriteString(m.Reading)
	}
	return reading.String()
}

func describe(token tokenizer.Token, surface string) Morpheme {
	features := token.Features()
	feature := func(i int, otherwise string) string {
		if i >= len(features) || features[i] == "*" {
			return otherwise
		}
		return features[i]
	}
	m := Morpheme{
		Span:    english.Span{Start: token.Position, End: token.Position + len(surface)},
		Surface: surface,
		POS:     feature(0, ""),
		Kind:    feature(1, ""),
		Detail:  feature(2, ""),
		Class:   feature(4, ""),
		Form:    feature(5, ""),
		Base:    feature(6, surface),
		Reading: Hiragana(feature(7, surface)),
		Known:   token.Class == tokenizer.KNOWN,
	}
	// The dictionary calls ASCII punctuation a noun.
	if !m.Known && !strings.ContainsFunc(surface, isWordRune) {
		m.POS, m.Kind, m.Detail = Symbol, "一般", ""
	}
	return m
}
