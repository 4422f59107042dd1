package translator

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"tensaku/model/seq2seq"
)

// ending is a token that turns a known English word into a rarer one: "-y+ies" makes "berries" of "berry".
type ending struct{ token, dropped, added string }

var endings = [...]ending{
	{"+'s", "", "'s"}, {"+'ll", "", "'ll"}, {"+'d", "", "'d"}, {"+'ve", "", "'ve"}, {"+s", "", "s"}, {"+es", "", "es"},
	{"-y+ies", "y", "ies"}, {"-e+ed", "e", "ed"}, {"+ed", "", "ed"}, {"-y+ied", "y", "ied"}, {"-e+ing", "e", "ing"},
	{"+ing", "", "ing"}, {"+ly", "", "ly"}, {"+er", "", "er"}, {"+est", "", "est"}, {"+ness", "", "ness"},
}

// shortestStem keeps names such as "Ames" from being read as "am" and an ending.
const shortestStem = 3

// spellEnglish appends a word whole, as a stem and an ending, or as the parts between its hyphens.
func spellEnglish(tokens []int32, v *seq2seq.Vocabulary, word string) (_ []int32, ok bool) {
	if id := v.ID(word); id != seq2seq.Unknown {
		return append(tokens, id), true
	}
	for _, e := range endings {
		if stem, found := strings.CutSuffix(word, e.added); found && len(stem) >= shortestStem && v.Has(stem+e.dropped) {
			return append(tokens, v.ID(stem+e.dropped), v.ID(e.token)), true
		}
	}
	if head, tail, found := strings.Cut(word, "-"); found && v.Has(head) && unicode.IsLetter(rune(head[0])) {
		if spelled, ok := spellEnglish(append(tokens, v.ID(head), v.ID("-")), v, tail); ok {
			return spelled, true
		}
	}
	return append(tokens, seq2seq.Unknown), false
}

// longestPiece bounds, in bytes, the search for a known piece of a Japanese word.
const longestPiece = 30

// spellJapanese appends a word as the longest pieces that the vocabulary has, down to single characters.
func spellJapanese(tokens []int32, v *seq2seq.Vocabulary, word string) []int32 {
	for word != "" {
		_, shortest := utf8.DecodeRuneInString(word)
		end := min(len(word), longestPiece)
		for end > shortest && !v.Has(word[:end]) {
			end--
		}
		tokens, word = append(tokens, v.ID(word[:end])), word[end:]
	}
	return tokens
}

func joinEnglish(tokens []string) string {
	var text string
	quoted, glued := false, true
	for _, token := range tokens {
		if e, found := endingOf(token); found {
			text = strings.TrimSuffix(text, e.dropped) + e.added
			continue
		}
		if token == "i" || strings.HasPrefix(token, "i'") || text == "" || strings.ContainsAny(text[len(text)-1:], ".?!") {
			first, size := utf8.DecodeRuneInString(token)
			token = string(unicode.ToUpper(first)) + token[size:]
		}
		closes := token == `"` && quoted || len(token) == 1 && strings.Contains(".,?!:;)%-'", token)
		if !glued && !closes {
			text += " "
		}
		text += token
		quoted = quoted != (token == `"`)
		glued = token == `"` && quoted || len(token) == 1 && strings.Contains("($-", token)
	}
	return text
}

func endingOf(token string) (ending, bool) {
	for _, e := range endings {
		if e.token == token {
			return e, true
		}
	}
	return ending{}, false
}

func joinJapanese(tokens []string) string {
	var text strings.Builder
	for _, token := range tokens {
		last, _ := utf8.DecodeLastRuneInString(text.String())
		if first, _ := utf8.DecodeRuneInString(token); unicode.Is(unicode.Latin, last) && len(token) > 1 && isAlphanumeric(first) {
			text.WriteByte(' ')
		}
		text.WriteString(token)
	}
	return text.String()
}
