package paraphrase

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// votes holds, for each concept and each piece of grammar, the share of a beam's probability that has it.
// Where the model guesses, its outputs disagree and the shares are low.
type votes map[string]float64

func countVotes(decoded []*candidate) votes {
	// Flattening the probabilities gives the second and third readings a say.
	const flatness = 0.5
	counted, total := votes{}, 0.0
	for _, c := range decoded {
		mass := math.Exp(flatness * float64(c.searched-decoded[0].searched))
		for key := range c.ballot() {
			counted[key] += mass
		}
		total += mass
	}
	for key := range counted {
		counted[key] /= total
	}
	return counted
}

// ballot returns the sentence's concepts, but for pronouns and fillers, and its grammar.
func (s *sentence) ballot() map[string]bool {
	keys := map[string]bool{}
	for _, c := range s.meaning() {
		if c.key != "" && c.class != pronoun && c.class != filler {
			keys[cmp.Or(c.reading, c.key)] = true
		}
		for _, mark := range c.marks {
			keys[mark] = true
		}
	}
	return keys
}

// support returns the share of the least backed thing that the sentence says, that of the most backed one that it leaves out,
// and the number of things in which it differs from an average output.
func (v votes) support(s *sentence) (weakest, omitted, distance float64) {
	ballot := s.ballot()
	weakest = 1
	// In order, so that the sum's last bits never vary.
	for _, key := range slices.Sorted(maps.Keys(ballot)) {
		weakest, distance = min(weakest, v[key]), distance+1-v[key]
	}
	for _, key := range slices.Sorted(maps.Keys(v)) {
		if !ballot[key] {
			omitted, distance = max(omitted, v[key]), distance+v[key]
		}
	}
	return weakest, omitted, distance
}
