package mapping

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
)

// A batch holds a few groups; each gives a number of labels, and each label a few samples.
const (
	groupsInBatch  = 4
	labelsInGroup  = 16
	samplesInLabel = 4
	batchSize      = groupsInBatch * labelsInGroup * samplesInLabel
)

// sampler draws labels by the square root of their frequency, so that rare ones are learned too.
type sampler struct {
	// tickets has an entry for each chance to draw a label: its group's tickets, each of which is a label's samples.
	tickets [][][]*sample
	random  *rand.Rand
}

func newSampler(samples []sample, random *rand.Rand) sampler {
	groups := map[string]map[string][]*sample{}
	for i, s := range samples {
		if groups[s.group] == nil {
			groups[s.group] = map[string][]*sample{}
		}
		for _, label := range s.labels {
			groups[s.group][label] = append(groups[s.group][label], &samples[i])
		}
	}
	all := sampler{random: random}
	for _, group := range slices.Sorted(maps.Keys(groups)) {
		var tickets [][]*sample
		for _, label := range slices.Sorted(maps.Keys(groups[group])) {
			members := groups[group][label]
			for range int(math.Sqrt(float64(len(members) - 1))) {
				tickets = append(tickets, members)
			}
		}
		for range tickets {
			all.tickets = append(all.tickets, tickets)
		}
	}
	return all
}

func (s sampler) next() []*sample {
	batch := make([]*sample, 0, batchSize)
	for range groupsInBatch {
		group := s.tickets[s.random.IntN(len(s.tickets))]
		for range labelsInGroup {
			members := group[s.random.IntN(len(group))]
			for range samplesInLabel {
				batch = append(batch, members[s.random.IntN(len(members))])
			}
		}
	}
	return batch
}
