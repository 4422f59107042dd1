package paraphrase

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"tensaku/model/japanese"
	"tensaku/model/logistic"
	"tensaku/model/seq2seq/translator"
)

// features gathers what a Judge weighs.
type features struct {
	list []logistic.Feature
	task string
}

func (s *search) task() string {
	switch {
	case s.pivoted:
		return "rephrase: "
	case s.written:
		return "exercise: "
	}
	return "translate: "
}

// add gives a value a weight that all three tasks share, and one for this task.
func (f *features) add(name string, value float64) {
	if value != 0 {
		f.list = append(f.list, logistic.Feature{Name: name, Value: value}, logistic.Feature{Name: f.task + name, Value: value})
	}
}

func (f *features) flag(name string, holds bool) { f.add(name, logistic.When(holds)) }

// name adds a feature too rare to be weighed for each task apart. Its small value makes fitting slow to believe it.
func (f *features) name(name string) {
	f.list = append(f.list, logistic.Feature{Name: name, Value: 0.35})
}

// bounded stands in for the -Inf of a sentence that is too long for the model.
func bounded(logProb float32) float64 { return float64(max(logProb, -200)) }

// likelihood describes a candidate's likelihood, alone and beside the anchor's.
func (f *features) likelihood(name string, l, anchor translator.Likelihood) {
	gain := bounded(l.LogProb) - bounded(anchor.LogProb)
	f.add(name, bounded(l.LogProb)/4)
	f.add(name+", compressed", math.Asinh(bounded(l.LogProb)/2))
	f.add(name+", mean", max(float64(l.Mean()), -8))
	f.add(name+", worst", bounded(l.Worst)/2)
	f.add(name+", gain", math.Asinh(max(gain, 0)))
	f.add(name+", loss", math.Asinh(max(-gain, 0)))
	f.add(name+", worst's loss", math.Asinh(bounded(anchor.Worst)-bounded(l.Worst)))
}

// appealFeatures needs only what rank asks the model.
func (s *search) appealFeatures(c *candidate) []logistic.Feature {
	f := &features{make([]logistic.Feature, 0, 160), s.task()}
	f.add("constant", 1)
	s.describeOrigin(f, c)
	s.describeWords(f, c)
	s.describeIdiom(f, c)
	return f.list
}

// trustFeatures adds what examine asks.
func (s *search) trustFeatures(c *candidate) []logistic.Feature {
	f := &features{slices.Clip(c.described), s.task()}
	s.describeDoubts(f, c)
	f.likelihood("English given it", c.backward, s.anchor.backward)
	f.likelihood("anchor given it", c.restored, s.anchor.restored)
	f.add("English given anchor, mean", max(float64(s.anchor.backward.Mean()), -8))
	weakest, omitted, distance := s.votes.support(c.sentence)
	f.add("least backed word", weakest)
	f.add("most backed word left out", omitted)
	f.add("distance from the beam", math.Log1p(distance))
	f.add("anchor's distance from the beam", math.Log1p(s.anchorDistance))
	return f.list
}

func (s *search) describeOrigin(f *features, c *candidate) {
	f.likelihood("given English", c.forward, s.anchor.forward)
	f.likelihood("given anchor", c.reworded, s.anchor.reworded)
	f.add("anchor given English, mean", max(float64(s.anchor.forward.Mean()), -8))
	f.add("length", math.Log(float64(len(c.morphemes)+1)))
	change := math.Log(float64(length(c.text)) / float64(length(s.anchor.text)))
	f.add("longer", 4*max(change, 0))
	f.add("shorter", 4*max(-change, 0))
	f.add("unknown words", float64(len(s.unknown)))
	f.flag("anchor", c == s.anchor)
	f.flag("deferent anchor", s.anchor.deference() != "")
	f.flag("decoded", c.decoded)
	f.flag("by rule", c.edits != nil)
	f.flag("by sure rules", c.isCertain())
	f.add("edits", float64(len(c.edits)))
	f.add("edits' odds", c.odds/3)
	for _, e := range c.edits {
		f.name("rule " + e.rule)
		f.flag("edit of some senses", e.check == sameSense)
		f.flag("edit that may be clumsy", e.check == asNatural)
	}
	f.name("register " + string(s.anchor.register()) + "→" + string(c.register()))
	f.flag("no difference", c.edits == nil && len(c.differences) == 0)
	f.add("disagreement", math.Log1p(-math.Log(max(agreement(c.differences), 1e-6))))
	for _, d := range c.differences {
		f.add("difference "+string(d.Kind), d.Weight)
		f.add("difference "+string(d.Kind)+" "+weightClass(d.Weight), 0.7)
		if d.label.En != "" {
			f.name("grammar " + [...]string{altered: "altered ", removed: "lost ", inserted: "gained "}[d.change] + d.label.En)
		} else if d.particles != "" {
			f.name("particle " + d.particles)
		} else if d.Kind == OtherWord {
			f.name("swap " + min(d.Reference, d.Candidate) + " " + max(d.Reference, d.Candidate))
		}
	}
}

func weightClass(weight float64) string {
	classes := []float64{attestedWeight, synonymWeight, alternationWeight, 0.5, unrelatedWeight}
	at, _ := slices.BinarySearch(classes, weight)
	return string(rune('0' + at))
}

// describeWords names the morphemes that the candidate gains and loses, and the new ways in which it joins them.
func (s *search) describeWords(f *features, c *candidate) {
	for _, side := range []struct {
		sign     string
		of, from *sentence
	}{{"+", c.sentence, s.anchor.sentence}, {"-", s.anchor.sentence, c.sentence}} {
		others := slices.Clone(side.from.morphemes)
		words, spellings := 0.0, 0.0
		for _, m := range side.of.morphemes {
			if at := slices.IndexFunc(others, func(o japanese.Morpheme) bool { return o.Base == m.Base }); at >= 0 {
				others = slices.Delete(others, at, at+1)
			} else if slices.ContainsFunc(side.from.morphemes, func(o japanese.Morpheme) bool { return o.Reading == m.Reading && o.Surface != m.Surface }) {
				spellings++
			} else if m.POS != japanese.Symbol {
				words++
				f.name(side.sign + m.Base)
				f.name(f.task + side.sign + m.POS + m.Kind)
			}
		}
		f.add(side.sign+"words", math.Log1p(words))
		f.add(side.sign+"spellings", spellings)
	}
	for i := range c.body + 1 {
		a, b := c.at(i-1), c.at(i)
		if !s.written || !strings.Contains(s.anchor.text, a.Surface+b.Surface) {
			f.name("join " + joinName(a) + " " + joinName(b))
		}
	}
}

func joinName(m japanese.Morpheme) string {
	if m.IsContent() {
		return m.POS + m.Kind
	}
	return cmp.Or(m.Surface, "|")
}

// describeDoubts names what is often a fault in a decoded sentence, though not always.
func (s *search) describeDoubts(f *features, c *candidate) {
	anchor := s.anchor.sentence
	f.flag("ends otherwise", !c.endsLike(anchor))
	f.flag("other mood", c.predicate.Mood != anchor.predicate.Mood)
	f.flag("more topics", c.topics() > anchor.topics())
	f.flag("two topics", c.topics() > max(1, anchor.topics()))
	f.flag("beautifies", c.beautifiesMoreThan(anchor))
	f.flag("stutters", c.stutters() && !anchor.stutters())
	f.flag("dated word", c.gainsWord(anchor, isDated))
	f.flag("other kanji", c.hasHomophone(anchor))
	f.flag("other kin", slices.ContainsFunc(c.differences, Difference.changesKin))
	f.flag("other verb", slices.ContainsFunc(c.differences, func(d Difference) bool { return d.Kind == OtherWord && d.verbal && d.Weight > attestedWeight }))
	f.flag("third person gained", slices.ContainsFunc(c.differences, func(d Difference) bool { return d.Kind == AddedWord && oneOf(d.Candidate, thirdPerson) }))
}
