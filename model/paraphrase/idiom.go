package paraphrase

import (
	"math"
	"slices"

	"tensaku/model/japanese/phrases"
)

// describeIdiom says whether people have written the candidate's new phrases. The translator finds 本が読む and 猫が聞こえる
// fairly likely, and the counts show that nobody does.
func (s *search) describeIdiom(f *features, c *candidate) {
	var known []string
	var knownFrames []phrases.Frame
	if s.written {
		known, knownFrames = phrases.Words(s.anchor.morphemes), phrases.Frames(s.anchor.morphemes)
	}
	words := phrases.Words(c.morphemes)
	describeRuns(f, "pairs", s.judge.Phrases, newRuns(words, known, 2))
	describeRuns(f, "triples", s.judge.Phrases, newRuns(words, known, 3))

	count := func(frame phrases.Frame) float64 { return s.judge.Phrases.Of(frame.Key()) }
	oddest := 0.0
	for _, frame := range phrases.Frames(c.morphemes) {
		if slices.Contains(knownFrames, frame) {
			continue
		}
		if count(frame) > 0 {
			f.add("frames seen", 1)
		} else {
			f.add("frames unseen", 1)
			f.add("frames seen with another particle", math.Log1p(count(phrases.Frame{Noun: frame.Noun, Verb: frame.Verb})))
		}
		oddest = max(oddest, math.Log((count(phrases.Frame{Verb: frame.Verb})+1)/(count(phrases.Frame{Particle: frame.Particle, Verb: frame.Verb})+0.3)))
	}
	f.add("oddest particle for its verb", oddest/2)
}

// newRuns lists the runs of n words that known lacks.
func newRuns(words, known []string, n int) (runs [][]string) {
	for i := range len(words) - n + 1 {
		found := false
		for j := range len(known) - n + 1 {
			found = found || slices.Equal(words[i:i+n], known[j:j+n])
		}
		if !found {
			runs = append(runs, words[i:i+n])
		}
	}
	return runs
}

// describeRuns weighs an unseen run by how often chance alone would have made it: only then is its absence telling.
func describeRuns(f *features, name string, counts phrases.Counts, runs [][]string) {
	const corpusWords, common = 3e6, 20
	count := func(words []string) float64 { return counts.Of(phrases.KeyOf(words...)) }
	var unseen, expected, mostExpected float64
	rarest := float64(common)
	for i, run := range runs {
		n := count(run)
		if i == 0 || n < rarest {
			rarest = n
		}
		if n == 0 {
			middle := corpusWords
			if len(run) > 2 {
				middle = max(1, count(run[1:len(run)-1]))
			}
			chance := count(run[:len(run)-1]) * count(run[1:]) / middle
			unseen, expected, mostExpected = unseen+1, expected+chance, max(mostExpected, chance)
		}
	}
	f.add(name+" seen", math.Log1p(float64(len(runs))-unseen))
	f.add(name+" unseen", math.Log1p(unseen))
	f.add(name+" unseen, expected", math.Log1p(expected))
	f.add(name+" unseen, most expected", math.Log1p(mostExpected))
	f.add(name+", rarest", math.Log1p(rarest)/2)
}
