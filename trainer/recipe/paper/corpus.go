// Package paper trains and scores the three methods of the feedback-comment paper.
package paper

import (
	"fmt"
	"slices"
	"strings"

	"tensaku/model/english"
	"tensaku/model/feedback/paper"
	"tensaku/trainer/corpus"
)

// Sentence is a learner's sentence, with any comments on it.
type Sentence struct {
	Text     string
	Words    []english.Word
	Comments []Comment
}

// Comment is placed on one word, as the paper's relaxed task has it.
type Comment struct {
	Word int
	Text string
}

// ReadCorpus reads the shared task's format: sentence TAB start:end TAB comment, where the range is in characters.
// A sentence with two comments has two lines. A line with a sentence alone is one that needs no comment.
func ReadCorpus(path string) ([]Sentence, error) {
	var sentences []Sentence
	places := map[string]int{}
	err := corpus.Lines(path, func(line string) error {
		if strings.TrimSpace(line) == "" {
			return nil
		}
		cells := strings.Split(strings.TrimRight(line, "\t "), "\t")
		if len(cells) != 1 && len(cells) != 3 {
			return fmt.Errorf("want a sentence, start:end and a comment between tabs, found %d columns", len(cells))
		}
		place, found := places[cells[0]]
		if !found {
			place, places[cells[0]] = len(sentences), len(sentences)
			sentences = append(sentences, Sentence{Text: cells[0], Words: english.Words(cells[0])})
		}
		if len(cells) == 1 {
			return nil
		}
		s := &sentences[place]
		word, err := s.wordAt(cells[1])
		s.Comments = append(s.Comments, Comment{word, strings.TrimSpace(cells[2])})
		return err
	})
	if err != nil {
		return nil, err
	}
	sentences = slices.DeleteFunc(sentences, func(s Sentence) bool { return len(s.Words) == 0 || len(s.Words) > paper.MaxWords })
	if len(commented(sentences)) == 0 {
		return nil, fmt.Errorf("%s has no comments: want lines of sentence TAB start:end TAB comment", path)
	}
	return sentences, nil
}

// wordAt returns the middle word of a range. Of two, as around a missing word, that is the left one.
func (s *Sentence) wordAt(characters string) (int, error) {
	var start, end int
	runes := []rune(s.Text)
	if _, err := fmt.Sscanf(characters, "%d:%d", &start, &end); err != nil || start < 0 || end < start || end > len(runes) || len(s.Words) == 0 {
		return 0, fmt.Errorf("%q is not start:end within the sentence's %d characters", characters, len(runes))
	}
	start, end = len(string(runes[:start])), len(string(runes[:end]))
	first, last := 0, 0
	for i, word := range s.Words {
		if word.End <= start {
			first = i + 1
		}
		if word.Start < end {
			last = i
		}
	}
	return (min(first, last) + last) / 2, nil
}

func commented(sentences []Sentence) []Sentence {
	return slices.DeleteFunc(slices.Clone(sentences), func(s Sentence) bool { return len(s.Comments) == 0 })
}

// texts returns the sentences as they were typed, without the spaces that tokenising put before marks.
func texts(sentences []Sentence) []string {
	closer := strings.NewReplacer(" , ", ", ", " . ", ". ", " ? ", "? ", " ! ", "! ", " ; ", "; ", " : ", ": ", " ) ", ") ", " ( ", " (")
	texts := make([]string, len(sentences))
	for i, s := range sentences {
		texts[i] = strings.TrimSpace(closer.Replace(s.Text + " "))
	}
	return texts
}

func countWords(sentences []Sentence) map[string]int {
	counts := map[string]int{}
	for _, s := range sentences {
		for _, word := range s.Words {
			counts[word.Lower()]++
		}
	}
	return counts
}

func countCommentTokens(sentences []Sentence) map[string]int {
	counts := map[string]int{}
	for _, s := range sentences {
		for _, comment := range s.Comments {
			for _, token := range paper.CommentTokens(comment.Text) {
				counts[token]++
			}
		}
	}
	return counts
}
