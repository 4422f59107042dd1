package detector

import (
	"math/rand/v2"
	"slices"

	"tensaku/trainer/corpus"
	"tensaku/trainer/corpus/inject"
)

// source supplies sentences for a share of the words.
type source struct {
	share float64
	next  func(random *rand.Rand) corpus.Sentence
	// taught says that a teacher scores these too. It knows learners well, and the bank's patterns hardly.
	taught bool
	words  int // supplied so far
}

// mixture draws from whichever source is furthest behind its share.
type mixture []*source

func (m mixture) batch(random *rand.Rand, size int) (taught, others []corpus.Sentence) {
	for words := 0; words < size; {
		from := m[0]
		for _, s := range m {
			if float64(s.words)/s.share < float64(from.words)/from.share {
				from = s
			}
		}
		s := from.next(random)
		s = s[:min(len(s), longestSentence)]
		from.words += len(s) + 1
		if words += len(s); len(s) > 0 && from.taught {
			taught = append(taught, s)
		} else if len(s) > 0 {
			others = append(others, s)
		}
	}
	return taught, others
}

// shuffled deals items without repeating any until all are dealt.
func shuffled[T any](items []T) func(*rand.Rand) T {
	var order []int
	return func(random *rand.Rand) T {
		if len(order) == 0 {
			order = random.Perm(len(items))
		}
		item := items[order[0]]
		order = order[1:]
		return item
	}
}

// corrupted deals correct sentences with errors injected. It skips most of those with no preposition, which teach little.
func (d *data) corrupted(share float64, texts []string, strength inject.Strength) mixture {
	if len(texts) == 0 {
		return nil
	}
	deal := shuffled(texts)
	return mixture{{share: share, next: func(random *rand.Rand) corpus.Sentence {
		for {
			s := d.injector.Corrupt(random, d.injector.Disguise(random, corpus.Correct(deal(random))), strength)
			if hasPreposition(s) || slices.ContainsFunc(s, corpus.Token.Faulty) || random.IntN(4) == 0 {
				return s
			}
		}
	}}}
}

// edited mixes the native corpora, the treebank and the showcase, in the given shares. taught applies to the native corpora.
func (d *data) edited(native, treebank, showcase float64, strength inject.Strength, taught bool) mixture {
	deal := shuffled(d.treebank)
	m := mixture{{share: treebank, next: func(random *rand.Rand) corpus.Sentence { return d.injector.Corrupt(random, deal(random), strength) }}}
	for _, texts := range d.native {
		m = append(m, d.corrupted(native/float64(len(d.native)), texts, strength)...)
	}
	for _, s := range m[1:] {
		s.taught = taught
	}
	strength.Pattern = 0.4
	return append(m, d.corrupted(showcase, d.showcase, strength)...)
}

// nativeMixture is the first stage: about a fifth of the prepositions are wrong.
func (d *data) nativeMixture() mixture {
	strength := inject.Strength{Boost: 2.5, Pattern: 0.08}
	return append(d.edited(0.66, 0.08, 0.14, strength, false), d.corrupted(0.12, d.corrected, strength)...)
}

// taughtMixture is the first stage where there is a teacher. Errors go into learners' own sentences too, among their other faults.
func (d *data) taughtMixture() mixture {
	strength := inject.Strength{Boost: 1.8, Pattern: 0.06}
	m := d.edited(0.30, 0.06, 0.10, strength, true)
	if len(d.faulty) == 0 || len(d.faultless) == 0 {
		return m
	}
	deal := shuffled(d.faultless)
	strength.Pattern = 0
	return append(m, &source{share: 0.10, taught: true, next: shuffled(d.faulty)},
		&source{share: 0.44, taught: true, next: func(random *rand.Rand) corpus.Sentence { return d.injector.Corrupt(random, deal(random), strength) }})
}

// The second stage's shares of learners' faulty and other sentences. Edited text with few errors keeps false alarms down.
const faultyShare, faultlessShare = 0.40, 0.30

func (d *data) learnerMixture() mixture {
	m := d.edited(0.16, 0.05, 0.09, inject.Strength{Boost: 0.3, Pattern: 0.03}, false)
	if len(d.faulty) > 0 && len(d.faultless) > 0 {
		m = append(m, &source{share: faultyShare, taught: true, next: shuffled(d.faulty)}, &source{share: faultlessShare, taught: true, next: shuffled(d.faultless)})
	}
	if len(d.mined) > 0 {
		m = append(m, &source{share: 0.05, next: shuffled(d.mined)})
	}
	return m
}
