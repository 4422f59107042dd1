package paper

import (
	"regexp"
	"strings"
	"sync"

	"tensaku/model/english"
	"tensaku/model/japanese"
	"tensaku/model/seq2seq"
)

// MaxTokens is the size of the largest vocabulary, and the most comments that retrieval holds.
const MaxTokens = 1 << 16

var (
	commentToken = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(` ?(<<|>>|[\pL\d]+|\S)`) })
	commentMarks = sync.OnceValue(func() *strings.Replacer { return strings.NewReplacer("<<", "“", ">>", "”", "<", "", ">", "") })
)

// CommentTokens splits an English or Japanese comment. Joined, the tokens give it back, with single spaces.
func CommentTokens(comment string) []string {
	comment = strings.Join(strings.Fields(comment), " ")
	if japanese.Is(comment) {
		return japanese.Surfaces(comment)
	}
	return commentToken().FindAllString(comment, -1)
}

// Display turns the shared task's marks into what a learner reads: <<word>> is quoted, and <term> is plain.
func Display(comment string) string { return commentMarks().Replace(comment) }

// Numbered returns a sentence's words, in lower case, as numbers.
func Numbered(v *seq2seq.Vocabulary, words []english.Word) []int32 {
	ids := make([]int32, len(words))
	for i, word := range words {
		ids[i] = v.ID(word.Lower())
	}
	return ids
}
