package mapping

import (
	"fmt"
	"math/rand/v2"

	"tensaku/model/english"
	"tensaku/model/feedback/bank"
	"tensaku/model/feedback/detect"
	"tensaku/model/usage"
	"tensaku/trainer/corpus"
)

// Short sentences give the most sites for the encoder's time.
const shortest, longest = 5, 32

// pair is a learner's sentence before and after its preposition errors alone are mended.
type pair struct {
	faulty, mended string
	changes        []change
}

// change is one error, and the index of its site in each sentence.
type change struct {
	name           string
	faulty, mended int
}

func choosePairs(learner []corpus.Learner, words int, random *rand.Rand) (pairs []pair) {
	for _, i := range random.Perm(len(learner)) {
		if words <= 0 {
			break
		}
		sentence := learner[i].Labelled()
		if p, ok := mend(sentence); ok && len(sentence) <= longest {
			pairs, words = append(pairs, p), words-2*len(sentence)
		}
	}
	return pairs
}

// mend reports false if there is nothing to mend, or if the result splits into other words.
func mend(sentence corpus.Sentence) (pair, bool) {
	var changes []change
	var mended corpus.Sentence
	add := func(text string, spaced bool) {
		if len(mended) == 0 {
			text = bank.Capitalize(text)
		}
		mended = append(mended, corpus.Token{Word: english.Word{Text: text, Spaced: spaced && len(mended) > 0}})
	}
	for i, token := range sentence {
		note := func(name string) { changes = append(changes, change{name, i, len(mended)}) }
		text := token.Text
		if token.Missing != english.None {
			note(token.Missing.String())
			add(token.Missing.String(), true)
			token.Spaced = true
		}
		switch {
		case token.Right == english.None && token.Written() != english.None:
			note("no " + token.Written().String())
			continue
		case token.Right != token.Written():
			note(token.Right.String())
			text = token.Right.String()
		case token.Form != detect.SameForm:
			if token.Missing == english.None && (i == 0 || !sentence[i-1].Faulty()) {
				note(fmt.Sprint("form ", token.Form))
			}
			text = token.Form.Of(text)
		}
		add(text, token.Spaced)
	}
	if len(changes) == 0 || changes[len(changes)-1].mended >= len(mended) {
		return pair{}, false
	}
	p := pair{sentence.String(), mended.String(), changes}
	return p, len(english.Words(p.faulty)) == len(sentence) && len(english.Words(p.mended)) == len(mended)
}

// chooseNative spreads the words over the senses, so that "over" is not drowned by "of".
func chooseNative(native []string, words int, random *rand.Rand) (chosen []string) {
	examples := usage.Examples()
	const wordsInSentence = 18
	share := float64(words) / wordsInSentence / float64(len(examples))
	var wanted [english.PrepositionCount]float64
	for _, example := range examples {
		wanted[english.PrepositionOf(english.Words(example.Sentence)[example.Word].Text)] += share
	}
	for _, i := range random.Perm(len(native)) {
		if words <= 0 {
			break
		}
		sentence := english.Words(native[i])
		if len(sentence) < shortest || len(sentence) > longest {
			continue
		}
		for _, word := range sentence {
			if p := english.PrepositionOf(word.Text); wanted[p] > 0 {
				wanted[p]--
				chosen, words = append(chosen, native[i]), words-len(sentence)
				break
			}
		}
	}
	return chosen
}
