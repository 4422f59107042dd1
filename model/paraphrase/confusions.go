package paraphrase

import (
	_ "embed"
	"slices"
	"sync"
)

//go:embed data/confusions.txt
var confusionsFile string

var confusionSets = sync.OnceValue(func() wordSets { return parseWordSets(confusionsFile) })

// opposesMark reports whether one link says the reverse of the other, as ても does of たら.
func opposesMark(a, b string) bool {
	follows, defies := "if because", "even although"
	return oneOf(a, follows) && oneOf(b, defies) || oneOf(a, defies) && oneOf(b, follows)
}

// orderDifferences compares the verbs before 前 and 後: 寝る前に入る is neither 入る前に寝る nor 寝た前に入る.
func orderDifferences(ours, theirs []concept, matches []match) []Difference {
	preceding := func(concepts []concept, c *concept) *concept {
		for i := 1; i < len(concepts); i++ {
			if &concepts[i] == c {
				return &concepts[i-1]
			}
		}
		return &concepts[0]
	}
	for _, m := range matches {
		if !m.isSameWord() || !oneOf(m.reference.key, "前 あと") {
			continue
		}
		a, b := preceding(ours, m.reference), preceding(theirs, m.candidate)
		if a.class != action || b.class != action {
			continue
		}
		order := meaningOf("after")
		d := Difference{Kind: order.kind, Weight: order.weight, label: order.label, Confused: true,
			Reference: a.phrase + m.reference.phrase, Candidate: b.phrase + m.candidate.phrase}
		if slices.ContainsFunc(matches, func(o match) bool { return o.isSameWord() && o.candidate == b && o.reference != a }) {
			return []Difference{d}
		}
		if a.has("past") != b.has("past") {
			d.Kind = Tense
			return []Difference{d}
		}
	}
	return nil
}
