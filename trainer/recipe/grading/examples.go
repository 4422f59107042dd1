// Package grading fits the grader's calibration to a translator, and measures the grader.
package grading

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"tensaku/model/japanese"
	"tensaku/model/paraphrase/grade"
	"tensaku/trainer/recipe/translate"
)

// Example is a labelled answer.
type Example struct {
	English, Model, Answer string
	Right                  bool
}

func (e Example) exercise() grade.Exercise {
	return grade.Exercise{English: e.English, Accepted: []string{e.Model}}
}

// ReadExamples reads lines of English, model answer, answer and 1 (right) or 0 (wrong). Further columns are passed over.
func ReadExamples(path string) ([]Example, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var examples []Example
	for line := range strings.Lines(string(text)) {
		cells := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		if len(cells) < 4 || cells[3] != "0" && cells[3] != "1" {
			return nil, fmt.Errorf("%s:%d: expected English, model answer, answer and 0 or 1, between tabs", path, len(examples)+1)
		}
		examples = append(examples, Example{cells[0], cells[1], cells[2], cells[3] == "1"})
	}
	return examples, nil
}

// WithKana adds a copy of every fifth example as a beginner would write it, with no kanji.
func WithKana(examples []Example) []Example {
	all := slices.Clone(examples)
	for i := 0; i < len(examples); i += 5 {
		example := examples[i]
		example.Answer = japanese.Reading(example.Answer)
		all = append(all, example)
	}
	return all
}

// FromGroups makes a right and a wrong example from each sentence with several translations:
// another translation, and the translation of another sentence that looks most like the first.
func FromGroups(groups []translate.Group) []Example {
	type entry struct {
		group int
		text  string
		size  int
	}
	var entries []entry
	holders, groupsWith := map[[2]rune][]int{}, map[string][]int{}
	for i, group := range groups {
		for _, text := range group.Japanese {
			groupsWith[grade.Normal(text)] = append(groupsWith[grade.Normal(text)], i)
			own := pairsOf(text)
			for pair := range own {
				holders[pair] = append(holders[pair], len(entries))
			}
			entries = append(entries, entry{i, text, len(own)})
		}
	}
	var examples []Example
	for _, group := range groups {
		if len(group.Japanese) < 2 {
			continue
		}
		model := group.Japanese[0]
		own, shared := pairsOf(model), make([]int, len(entries))
		for pair := range own {
			for _, holder := range holders[pair] {
				shared[holder]++
			}
		}
		// Groups that share a translation mean the same, so neither is a wrong answer to the other.
		synonymous := map[int]bool{}
		for _, text := range group.Japanese {
			for _, other := range groupsWith[grade.Normal(text)] {
				synonymous[other] = true
			}
		}
		likest, best := "", 0.0
		for n, e := range entries {
			if likeness := float64(shared[n]) / float64(len(own)+e.size); likeness > best && !synonymous[e.group] {
				likest, best = e.text, likeness
			}
		}
		if likest != "" {
			examples = append(examples, Example{group.English, model, group.Japanese[1], true}, Example{group.English, model, likest, false})
		}
	}
	return examples
}

func pairsOf(text string) map[[2]rune]bool {
	pairs, previous := map[[2]rune]bool{}, '^'
	for _, r := range grade.Normal(text) {
		pairs[[2]rune{previous, r}], previous = true, r
	}
	return pairs
}
