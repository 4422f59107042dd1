package grade

import (
	"regexp"
	"strings"
	"sync"

	"golang.org/x/text/unicode/norm"

	"tensaku/model/japanese"
)

// typing matches what a learner's typing adds to the words. Its first group is the part to keep.
var typing = sync.OnceValue(func() (patterns struct{ spaceAfter, spaceBefore, reading, dash *regexp.Regexp }) {
	patterns.spaceAfter = regexp.MustCompile(`([^[:ascii:]])\s+`)
	patterns.spaceBefore = regexp.MustCompile(`\s+([^[:ascii:]])`)
	patterns.reading = regexp.MustCompile(`(\p{Han})\(\p{Hiragana}+\)`)
	patterns.dash = regexp.MustCompile(`(\p{Katakana})[-−‐―—]`)
	return patterns
})

// tidy spells an answer as the dictionary and the model expect: in standard widths, with no spaces between words,
// no readings in brackets, no dash for ー, and not wholly in katakana.
func tidy(answer string) string {
	text, p := norm.NFKC.String(answer), typing()
	for _, extra := range []*regexp.Regexp{p.spaceAfter, p.spaceBefore, p.reading} {
		text = extra.ReplaceAllString(text, "$1")
	}
	text = p.dash.ReplaceAllString(text, "${1}ー")
	if !strings.ContainsFunc(text, japanese.IsHiragana) && !strings.ContainsFunc(text, japanese.IsKanji) {
		return japanese.Hiragana(text)
	}
	return text
}
