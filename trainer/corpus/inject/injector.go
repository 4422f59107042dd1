package inject

import (
	"math/rand/v2"
	"slices"
	"strings"

	"tensaku/model/english"
	"tensaku/model/feedback"
	"tensaku/model/feedback/detect"
	"tensaku/trainer/corpus"
)

// Injector makes errors as learners do, by the words around each site. It serves one goroutine.
type Injector struct {
	lexicon  *lexicon
	rates    rates
	patterns *patterns
}

// New counts the learners' errors. The treebank gives parts of speech, and patterns add errors that the learners rarely made.
func New(learners, treebank []corpus.Sentence, patterns []feedback.Pattern) *Injector {
	l := newLexicon(treebank)
	return &Injector{l, countRates(learners, l), indexPatterns(patterns)}
}

// Strength says how faulty the text becomes.
type Strength struct {
	// Boost multiplies learners' rates.
	Boost float64
	// Pattern is the chance of an error at a site that one of the bank's patterns fits.
	Pattern float64
}

// Corrupt returns a correct sentence with errors in it, and the labels that undo them. No two errors touch.
func (in *Injector) Corrupt(random *rand.Rand, correct corpus.Sentence, strength Strength) corpus.Sentence {
	words, s := in.lexicon.lookUp(correct), slices.Clone(correct)
	free := len(s) + 1
	for _, at := range slices.Backward(sites(correct, words)) {
		if at.after >= free {
			continue
		}
		if f, ok := in.draw(random, at, words, strength); ok && plausible(correct, at, f) {
			s, free = commit(s, at, f), at.before
		}
	}
	return s
}

func (in *Injector) draw(random *rand.Rand, at site, words []word, strength Strength) (fault, bool) {
	var faults []fault
	for _, m := range in.patterns.at(at, words) {
		if pattern := &in.patterns.all[m.pattern]; injectable(pattern, at, words) {
			faults = append(faults, fault{pattern.Wrong, pattern.Form})
		}
	}
	if len(faults) > 0 && random.Float64() < strength.Pattern {
		return faults[random.IntN(len(faults))], true
	}
	return in.rates.draw(random, at, words, strength.Boost)
}

// plausible refuses what no writer would type: a word inside a token, or a gap that no later word can carry.
func plausible(s corpus.Sentence, at site, f fault) bool {
	if at.after >= len(s) {
		return f.wrong != english.None
	}
	if at.right == english.None {
		return (s[at.after].Spaced || at.before < 0) && (at.before < 0 || s[at.before].Written() != f.wrong || f.wrong == english.None)
	}
	return f.wrong != english.None || s[at.after].Spaced || s[at.after].IsPunctuation() && at.before >= 0
}

// commit makes the error in s, whose words up to the site are still as they were.
func commit(s corpus.Sentence, at site, f fault) corpus.Sentence {
	place, capital := at.before+1, at.before < 0 && s[0].Text != s[0].Lower()
	if f.form != detect.SameForm {
		verb := &s[at.after]
		verb.Text, verb.Form = map[detect.Form]detect.Form{detect.ToGerund: detect.ToBase, detect.ToBase: detect.ToGerund}[f.form].Of(verb.Text), f.form
	}
	switch {
	case f.wrong == at.right:
	case f.wrong == english.None:
		next := &s[at.after]
		next.Missing, next.Spaced = at.right, next.Spaced && s[place].Spaced
		next.Syntax = attachedAs(next.Syntax, s[place].Syntax)
		s = slices.Delete(s, place, place+1)
	case at.right == english.None:
		extra := corpus.Token{Word: english.Word{Text: f.wrong.String(), Spaced: s[place].Spaced}}
		if next := s[place].Syntax; next != nil {
			extra.Syntax = attachedAs(&corpus.Syntax{Tag: english.Adposition, Kind: detect.Preposition}, next)
			if at.shape == baseVerb || f.form == detect.ToGerund && f.wrong.String() == "to" {
				extra.Syntax.Tag, extra.Syntax.Kind = english.Particle, detect.Infinitive
			}
		}
		if s[place].Spaced = true; capital && at.shape != otherShape && s[place].Text != "I" {
			s[place].Text = s[place].Lower()
		}
		s = slices.Insert(s, place, extra)
	default:
		s[place].Text = f.wrong.String()
	}
	if capital {
		s[0].Text = capitalised(s[0].Text)
	}
	return s
}

func attachedAs(own, other *corpus.Syntax) *corpus.Syntax {
	if own == nil {
		return nil
	}
	attached := *own
	attached.Governor, attached.Object = other.Governor, other.Object
	return &attached
}

func capitalised(text string) string {
	if 'a' <= text[0] && text[0] <= 'z' {
		return strings.ToUpper(text[:1]) + text[1:]
	}
	return text
}

// Showcase picks sentences in which the bank's patterns can be taught: up to each of them for every phrase of a pattern,
// and as many again in which the pattern's wrong preposition is right, so that look-alikes are learned too.
func (in *Injector) Showcase(sentences []string, each int) (picked []string) {
	type use struct {
		match
		lookAlike bool
	}
	taken := map[use]int{}
	for _, text := range sentences {
		s, wanted := corpus.Correct(text), false
		words := in.lexicon.lookUp(s)
		for _, at := range sites(s, words) {
			for _, m := range in.patterns.at(at, words) {
				pattern := &in.patterns.all[m.pattern]
				u := use{m, at.right != pattern.Right}
				if taken[u] < each && (injectable(pattern, at, words) || u.lookAlike && at.right != english.None) {
					taken[u], wanted = taken[u]+1, true
				}
			}
		}
		if wanted {
			picked = append(picked, text)
		}
	}
	return picked
}
