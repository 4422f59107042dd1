package paraphrase

import (
	"cmp"
	"slices"
	"strings"
)

// noticeable is the least weight that is reported. Lighter differences are doubts: a grader lets them pass,
// and generation asks the model about them.
const noticeable = 0.15

// Compare returns how a candidate's meaning departs from a reference's, heaviest first, by rules alone.
// Register, spelling, word order, dropped pronouns and known synonyms are no differences.
func Compare(reference, candidate string) []Difference {
	return reported(compare(analyse(reference, setting{}), analyse(candidate, setting{})))
}

func reported(differences []Difference) []Difference {
	differences = slices.DeleteFunc(slices.Clone(differences), func(d Difference) bool { return d.Weight < noticeable })
	for i := range differences {
		differences[i].Message = differences[i].explain()
	}
	return differences
}

// agreement turns differences into a score from 0 to 1.
func agreement(differences []Difference) float64 {
	score := 1.0
	for _, d := range differences {
		score *= 1 - d.Weight
	}
	return score
}

// compare reads the pair as written and with its spelling and wording harmonised, and believes the kinder reading.
func compare(reference, candidate *sentence) []Difference {
	differences := differencesOf(reference, candidate)
	for _, harmonise := range [...]func(){
		func() { candidate = candidate.respell(reference) },
		func() { reference = reference.respell(candidate) },
		func() { candidate = candidate.borrow(reference) },
	} {
		if len(differences) == 0 {
			break
		}
		before := [...]*sentence{reference, candidate}
		if harmonise(); before == [...]*sentence{reference, candidate} {
			continue
		}
		if kinder := differencesOf(reference, candidate); agreement(kinder) > agreement(differences) {
			differences = kinder
		} else {
			reference, candidate = before[0], before[1]
		}
	}
	slices.SortStableFunc(differences, func(a, b Difference) int { return cmp.Compare(b.Weight, a.Weight) })
	return differences
}

// match is a concept of the reference and its counterpart. Either may be nil.
type match struct {
	reference, candidate *concept
	weight               float64
}

func differencesOf(reference, candidate *sentence) []Difference {
	ours, theirs := reference.meaning(), candidate.meaning()
	ours = splitCompounds(ours, theirs)
	theirs = splitCompounds(theirs, ours)
	matches := align(ours[1:], theirs[1:])
	differences := slices.DeleteFunc(candidate.slips(), func(d Difference) bool { return strings.Contains(reference.text, d.Candidate) })
	if len(differences) == 0 {
		differences = append(candidate.misinflections(reference), candidate.mislinkedAdjectives(reference)...)
	}
	for _, m := range matches {
		if d := m.difference(); d.Weight > 0 {
			differences = append(differences, d)
		}
	}
	return slices.Concat(differences, grammarDifferences(ours, theirs, matches), roleDifferences(ours, theirs, matches), orderDifferences(ours, theirs, matches))
}

// splitCompounds splits a word that the other sentence has as two, as the dictionary may with 毎日新聞.
func splitCompounds(concepts, others []concept) []concept {
	for i := 1; i < len(concepts); i++ {
		whole := concepts[i]
		for _, first := range others[1:] {
			rest, ok := strings.CutPrefix(whole.key, first.key)
			second := slices.IndexFunc(others, func(c concept) bool { return c.key == rest })
			if ok && second > 0 && !slices.ContainsFunc(others, func(c concept) bool { return c.key == whole.key }) {
				head := concept{key: first.key, reading: first.reading, surface: first.key, phrase: first.key, class: first.class, at: whole.at}
				whole.key, whole.reading, whole.surface, whole.class = rest, others[second].reading, rest, others[second].class
				concepts = slices.Replace(concepts, i, i+1, head, whole)
				break
			}
		}
	}
	return concepts
}

// align pairs concepts, the closest first, and among equals those with the same role and the nearest place.
func align(ours, theirs []concept) []match {
	type option struct {
		i, j         int
		weight, cost float64
	}
	var options []option
	for i := range ours {
		for j := range theirs {
			a, b := &ours[i], &theirs[j]
			weight := distance(a, b)
			if weight >= unrelatedWeight && weight != contrastWeight && a.class != b.class && (a.class > manner && a.class != name || b.class > manner && b.class != name || a.role != b.role) {
				continue
			}
			place := float64(len(ours)-i-len(theirs)+j) / float64(len(ours)+len(theirs))
			cost := min(weight, unrelatedWeight+0.01) - 0.1*float64(btoi(weight == contrastWeight)) + 0.02*float64(btoi(a.role != b.role)+btoi(a.class != b.class)) + 0.01*place*place
			options = append(options, option{i, j, weight, cost})
		}
	}
	slices.SortStableFunc(options, func(a, b option) int { return cmp.Compare(a.cost, b.cost) })
	matches, taken := make([]match, len(ours)), make([]bool, len(theirs))
	for i := range ours {
		matches[i].reference = &ours[i]
	}
	for _, o := range options {
		if matches[o.i].candidate == nil && !taken[o.j] {
			matches[o.i].candidate, matches[o.i].weight, taken[o.j] = &theirs[o.j], o.weight, true
		}
	}
	for j := range theirs {
		if !taken[j] {
			matches = append(matches, match{candidate: &theirs[j]})
		}
	}
	return matches
}

func (m match) difference() Difference {
	a, b := m.reference, m.candidate
	switch {
	case b == nil:
		return Difference{Kind: a.class.kind(MissingWord), Reference: a.surface, Weight: a.importance()}
	case a == nil:
		return Difference{Kind: b.class.kind(AddedWord), Candidate: b.surface, Weight: max(b.importance(), 0.06)}
	}
	d := Difference{Kind: OtherWord, Reference: a.surface, Candidate: b.surface, Weight: m.weight, verbal: b.class == action}
	switch {
	case m.weight > 0 && confusionSets().join(a.key, b.key):
		d.Weight, d.Confused = max(m.weight, alternationWeight), true
	case m.weight < unrelatedWeight:
	case a.class == pronoun && strings.TrimRight(a.key, "+") == strings.TrimRight(b.key, "+"):
		d.Kind, d.Weight = Roles, [...]float64{0.7, 0.12}[btoi(strings.HasPrefix(a.key, "you"))]
	case a.class == pronoun && a.role != b.role && a.role != "は" && b.role != "は":
		d.Kind, d.Weight = Roles, 0.4
	case a.class == pronoun:
		d.Kind, d.Weight = Roles, 0.9
	case a.class == b.class && (a.class == number || a.class == name):
		d.Kind, d.Weight = a.class.kind(OtherWord), 0.95
	case a.class == filler:
		d.Weight = 0.14
	case a.class == manner && m.weight == unrelatedWeight:
		d.Weight = 0.45
	}
	return d
}

func (c wordClass) kind(otherwise Kind) Kind {
	switch c {
	case number:
		return Number
	case name:
		return Name
	}
	return otherwise
}

// importance is the weight of leaving the concept out.
func (c *concept) importance() float64 {
	switch {
	case c.class == pronoun && (c.key == "I" || c.key == "you"):
		return 0.03
	case c.class == pronoun:
		return 0.14
	case c.class == pointer && !strings.HasPrefix(c.key, "こ") && c.key != "そこ" && c.key != "あそこ", c.class == filler:
		return 0.1
	case c.class == number && c.key == "1", oneOf(c.key, "つ 匹 冊 個 台 枚 もの 人 中 ある いる なる いう する"):
		return 0.25
	case c.class == pointer, c.class == manner:
		return 0.35
	case c.class == number, c.class == name:
		return 0.85
	}
	return 0.65
}

func count(concepts []concept, meaning string) (n int) {
	for i := range concepts {
		for _, m := range concepts[i].marks {
			n += btoi(m == meaning)
		}
	}
	return n
}
