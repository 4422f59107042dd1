package inject

import (
	"math/rand/v2"
	"slices"

	"tensaku/model/english"
	"tensaku/model/feedback/detect"
	"tensaku/trainer/corpus"
)

// context is a class of sites. before or after, if set, narrows it to one neighbouring word.
type context struct {
	right         english.Preposition
	shape         shape
	before, after string
}

// tally is how often learners met a context, and each error that they made in it.
type tally struct {
	sites  int
	faults []fault
}

// rates holds learners' errors by context.
type rates map[context]*tally

// contexts returns a site's class, and that class beside the word before and beside the word after.
func contexts(at site, words []word) [3]context {
	class := context{right: at.right, shape: at.shape}
	all := [3]context{class, class, class}
	all[1].before, all[2].after = "^", "$"
	if at.before >= 0 {
		all[1].before = words[at.before].lemma
	}
	if at.after < len(words) {
		all[2].after = words[at.after].lower
	}
	return all
}

// mend applies a sentence's labels. It returns the error at each site, by the index of the site's first word.
func mend(s corpus.Sentence) (corpus.Sentence, map[int]fault) {
	var mended corpus.Sentence
	faults := map[int]fault{}
	add := func(text string) {
		mended = append(mended, corpus.Token{Word: english.Word{Text: text}, Right: english.PrepositionOf(text)})
	}
	for i, token := range s {
		if token.Missing != english.None {
			faults[len(mended)] = fault{english.None, token.Form}
			add(token.Missing.String())
		}
		written := token.Written()
		if written == english.None {
			if token.Form != detect.SameForm && token.Missing == english.None && (i == 0 || s[i-1].Written() == english.None) {
				faults[len(mended)] = fault{english.None, token.Form}
			}
			add(token.Form.Of(token.Text))
			continue
		}
		f := fault{wrong: written}
		if i+1 < len(s) {
			f.form = s[i+1].Form
		}
		if written != token.Right || f.form != detect.SameForm {
			faults[len(mended)] = f
		}
		if token.Right != english.None {
			add(token.Right.String())
		}
	}
	return mended, faults
}

func countRates(learners []corpus.Sentence, l *lexicon) rates {
	r := rates{}
	for _, sentence := range learners {
		mended, faults := mend(sentence)
		words := l.lookUp(mended)
		for i, at := range sites(mended, words) {
			for _, c := range contexts(at, words) {
				if r[c] == nil {
					r[c] = new(tally)
				}
				r[c].sites++
				if f, faulty := faults[i]; faulty && at.allows(f) {
					r[c].faults = append(r[c].faults, f)
				}
			}
		}
	}
	return r
}

const (
	// priorSites is how much evidence a word's own rate needs to count as much as its class's.
	priorSites = 8
	// mostLikely keeps every context mostly correct, however it is boosted.
	mostLikely = 0.45
)

// draw returns an error at boost times the rate that learners make it at such a site.
func (r rates) draw(random *rand.Rand, at site, words []word, boost float64) (fault, bool) {
	all := contexts(at, words)
	class := r[all[0]]
	if class == nil || len(class.faults) == 0 {
		return fault{}, false
	}
	prior := priorSites * float64(len(class.faults)) / float64(class.sites)
	if at.right == english.None && (at.before < 0 || guessTag(words, at.before) != english.Verb) {
		// Extra prepositions mostly follow verbs. Elsewhere only the neighbours' own errors are likely.
		prior /= 4
	}
	own := r[all[1+random.IntN(2)]]
	if own == nil {
		own = new(tally)
	}
	weight := float64(len(own.faults)) + prior
	if random.Float64() >= min(mostLikely, boost*weight/float64(own.sites+priorSites)) {
		return fault{}, false
	}
	from := class
	if random.Float64()*weight > prior {
		from = own
	}
	return from.faults[random.IntN(len(from.faults))], true
}

// Confusions counts, for each preposition that learners wrote, what should have stood there.
func Confusions(learners []corpus.Sentence) (counts [english.PrepositionCount][english.PrepositionCount]int) {
	for _, token := range slices.Concat(learners...) {
		if written := token.Written(); written != english.None && !token.Unsure {
			counts[written][token.Right]++
		}
	}
	return counts
}
