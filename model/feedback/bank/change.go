package bank

import (
	"strings"

	"tensaku/model/english"
	"tensaku/model/feedback/detect"
)

// ChangeBetween compares a sentence with its correction. Of the changes to a preposition or to a verb's form,
// it returns the one nearest to word number near.
func ChangeBetween(wrong, right string, near int) (best Change, found bool) {
	from, to := lowerWords(wrong), lowerWords(right)
	distance := func(c Change) int { return max(c.Word-near, near-c.Word) }
	for _, d := range differences(from, to) {
		change, ok := changeOf(from[d.from:d.fromEnd], to[d.to:d.toEnd])
		change.Word += d.from
		if ok && change.Word < len(from) && (!found || distance(change) < distance(best)) {
			best, found = change, true
		}
	}
	return best, found
}

func lowerWords(sentence string) []string {
	var words []string
	for _, word := range english.Words(sentence) {
		words = append(words, word.Lower())
	}
	return words
}

// changeOf reads the replacement of one run of words by another. Word counts from the run's start.
func changeOf(from, to []string) (change Change, ok bool) {
	// The run may start with some other error, as in "depend of" for "depends on".
	if len(from) > 0 && len(to) > 0 && english.PrepositionOf(from[0]) == english.None && english.PrepositionOf(to[0]) == english.None {
		if change, ok = changeOf(from[1:], to[1:]); ok {
			change.Word++
			return change, true
		}
	}
	change.Wrong, from = leadingPreposition(from)
	change.Right, to = leadingPreposition(to)
	if len(from) > 0 && len(to) > 0 {
		switch {
		case from[0] == to[0]:
		case to[0] == detect.ToGerund.Of(from[0]):
			change.Form = detect.ToGerund
		case strings.HasSuffix(from[0], "ing") && to[0] == detect.ToBase.Of(from[0]):
			change.Form = detect.ToBase
		}
	}
	return change, change != Change{}
}

func leadingPreposition(words []string) (english.Preposition, []string) {
	if len(words) == 0 || english.PrepositionOf(words[0]) == english.None {
		return english.None, words
	}
	return english.PrepositionOf(words[0]), words[1:]
}

type difference struct{ from, fromEnd, to, toEnd int }

// differences returns the runs of words outside a longest common subsequence.
func differences(from, to []string) []difference {
	// Without this, the "to" of "going to Rome" could pair with the first of "to go to Rome".
	for len(from) > 0 && len(to) > 0 && from[len(from)-1] == to[len(to)-1] {
		from, to = from[:len(from)-1], to[:len(to)-1]
	}
	width := len(to) + 1
	common := make([]int32, (len(from)+1)*width) // [i, j]: of from[i:] and to[j:]
	for i := len(from) - 1; i >= 0; i-- {
		for j := len(to) - 1; j >= 0; j-- {
			common[i*width+j] = max(common[(i+1)*width+j], common[i*width+j+1])
			if from[i] == to[j] {
				common[i*width+j] = common[(i+1)*width+j+1] + 1
			}
		}
	}
	var runs []difference
	same := func(i, j int) bool { return i < len(from) && j < len(to) && from[i] == to[j] }
	for i, j := 0, 0; i < len(from) || j < len(to); i, j = i+1, j+1 {
		run := difference{from: i, to: j}
		for !same(i, j) && (i < len(from) || j < len(to)) {
			if j == len(to) || i < len(from) && common[(i+1)*width+j] >= common[i*width+j+1] {
				i++
			} else {
				j++
			}
		}
		if run.fromEnd, run.toEnd = i, j; i > run.from || j > run.to {
			runs = append(runs, run)
		}
	}
	return runs
}
