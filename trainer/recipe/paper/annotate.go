package paper

import (
	"bufio"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf8"

	"tensaku/model/english"
	"tensaku/trainer/corpus"
)

// passageLength is how many consecutive sentences are drawn together, about an essay's worth.
const passageLength = 15

// Sample draws passages until they hold about the given number of tokens. With 0, it returns all the sentences in order.
func Sample(sentences []corpus.Learner, tokens int, seed uint64) []corpus.Learner {
	if tokens == 0 {
		return sentences
	}
	passages := slices.Collect(slices.Chunk(sentences, passageLength))
	var sample []corpus.Learner
	for _, i := range rand.New(rand.NewPCG(seed, 4)).Perm(len(passages)) {
		if tokens <= 0 {
			break
		}
		for _, sentence := range passages[i] {
			sample, tokens = append(sample, sentence), tokens-len(english.Words(sentence.Text))
		}
	}
	return sample
}

// WriteCorpus writes what ReadCorpus reads, with a comment on each gold edit of one preposition.
func WriteCorpus(w io.Writer, sentences []corpus.Learner, tag func([]english.Word) []english.Tag) error {
	out := bufio.NewWriter(w) // It keeps its first error for Flush.
	for _, learner := range sentences {
		labelled := learner.Labelled()
		if len(labelled) == 0 {
			continue
		}
		tokens := make([]string, len(labelled))
		for i, token := range labelled {
			tokens[i] = token.Text
		}
		text, found := strings.Join(tokens, " "), mistakes(labelled, tag)
		if len(found) == 0 {
			_, _ = fmt.Fprintln(out, text)
		}
		for _, m := range found {
			end := utf8.RuneCountInString(strings.Join(tokens[:m.marked()+1], " "))
			_, _ = fmt.Fprintf(out, "%s\t%d:%d\t%s\n", text, end-utf8.RuneCountInString(tokens[m.marked()]), end, m.comment())
		}
	}
	return out.Flush()
}

// mistake is a preposition to replace, delete or insert.
type mistake struct {
	words []english.Word
	tags  []english.Tag
	// at is the wrong preposition, or the word after the gap.
	at           int
	wrong, right english.Preposition
}

// mistakes returns at most one for each marked word, as the paper's relaxed task requires.
func mistakes(s corpus.Sentence, tag func([]english.Word) []english.Tag) []mistake {
	var found []mistake
	words := s.Words()
	for i, token := range s {
		if token.Missing != english.None {
			found = append(found, mistake{words, tag(words), i, english.None, token.Missing})
		}
		if token.Right != token.Written() {
			found = append(found, mistake{words, tag(words), i, token.Written(), token.Right})
		}
	}
	return slices.CompactFunc(found, func(a, b mistake) bool { return a.marked() == b.marked() })
}

// marked is the wrong preposition, or the word to the left of a missing one.
func (m mistake) marked() int {
	for i := m.at - 1; m.wrong == english.None && i >= 0; i-- {
		if !m.words[i].IsPunctuation() {
			return i
		}
	}
	return m.at
}

// next is the first word after the preposition's place.
func (m mistake) next() int {
	if m.wrong == english.None {
		return m.at
	}
	return m.at + 1
}

func (m mistake) is(at int, tags ...english.Tag) bool {
	return 0 <= at && at < len(m.tags) && slices.Contains(tags, m.tags[at])
}

// object returns the last word of the noun phrase that follows, in lower case, or "".
func (m mistake) object() (head string) {
	for at := m.next(); m.is(at, english.Determiner, english.Pronoun, english.Adjective, english.Numeral, english.Noun, english.ProperNoun); at++ {
		if head != "" && m.is(at, english.Determiner, english.Pronoun) {
			break
		}
		head = m.words[at].Lower()
	}
	return head
}
