package inject

import (
	"math/rand/v2"
	"slices"

	"tensaku/model/english"
	"tensaku/trainer/corpus"
)

// Disguise now and then turns a correct sentence into what documents also hold and corpora lack:
// a heading, a fragment, a slip of the finger, or a sentence in which code or a reference stands for a noun phrase.
func (in *Injector) Disguise(random *rand.Rand, s corpus.Sentence) corpus.Sentence {
	if len(s) < 4 {
		return s
	}
	s = withSlip(random, s)
	switch roll := random.IntN(100); {
	case roll < 12:
		return in.withPlaceholder(random, s)
	case roll < 16 && s[len(s)-1].IsPunctuation():
		return s[:len(s)-1]
	case roll < 19:
		// Cut short: the last word may be a preposition whose object is still to come.
		return s[:2+random.IntN(len(s)-2)]
	case roll < 21:
		start := random.IntN(len(s) - 3)
		heading := slices.Clone(s[start:min(start+3+random.IntN(6), len(s)-1)])
		for i := range heading {
			if i == 0 || roll == 19 && len(heading[i].Text) > 3 {
				heading[i].Text = capitalised(heading[i].Text)
			}
		}
		return heading
	}
	return s
}

// slips are words that get mistyped as a preposition, with the chance of it in 1,000.
var slips = []struct {
	word, typed string
	chance      int
}{
	{"too", "to", 250}, {"then", "than", 60}, {"thank", "than", 60}, {"form", "from", 40}, {"two", "to", 15}, {"do", "to", 10},
	{"has", "as", 8}, {"or", "of", 8}, {"if", "of", 8}, {"one", "on", 8}, {"no", "on", 8}, {"us", "as", 15}, {"my", "by", 4},
	{"is", "in", 3}, {"it", "in", 2}, {"that", "than", 3}, {"buy", "by", 40}, {"though", "through", 40}, {"four", "for", 15},
}

// withSlip may mistype one word. No change of preposition mends that, so the label is to leave it.
func withSlip(random *rand.Rand, s corpus.Sentence) corpus.Sentence {
	for i, token := range s {
		for _, slip := range slips {
			if token.Text == slip.word && random.IntN(1000) < slip.chance {
				s = slices.Clone(s)
				s[i].Text, s[i].Right = slip.typed, english.PrepositionOf(slip.typed)
				return s
			}
		}
	}
	return s
}

// withPlaceholder puts a placeholder where code, maths or a citation would stand: for a noun phrase, or beside its noun.
func (in *Injector) withPlaceholder(random *rand.Rand, s corpus.Sentence) corpus.Sentence {
	words := in.lexicon.lookUp(s)
	var nouns []int
	for i := range words {
		if tag := guessTag(words, i); tag == english.Noun || tag == english.ProperNoun || tag == english.Numeral {
			nouns = append(nouns, i)
		}
	}
	if len(nouns) == 0 {
		return s
	}
	last := nouns[random.IntN(len(nouns))]
	first, end := last, last+1
	switch random.IntN(10) {
	case 0, 1, 2: // "the proportion x"
		first = end
	case 3: // "the x function"
		end = first
	case 4: // "the x"
	default:
		for first > 0 && nominal(words[first-1]) && words[first].tag != english.Determiner && guessTag(words, first-1) != english.Verb {
			first--
		}
	}
	if first == 0 && end == 0 {
		return s
	}
	spaced := first == end || s[first].Spaced
	return slices.Concat(s[:first], corpus.Sentence{{Word: english.Word{Text: english.Placeholder, Spaced: spaced}}}, s[end:])
}
