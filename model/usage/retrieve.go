package usage

import (
	"cmp"
	"math"
	"slices"
)

// A sense's score is its cosine to the site, plus these for the cues that agree.
const (
	governorBonus = 0.2
	objectBonus   = 0.15
	timeBonus     = 0.35 // outranks a governor by more than the margin
	// narrowPenalty falls on a narrow sense when none does.
	narrowPenalty = 0.15
	// To be named alone, the best sense needs this score and this lead. Below either, about two in five are wrong.
	leastScore, margin = 0.5, 0.14
)

type scored struct {
	*sense
	score float64
}

// retrieve returns the site's sense, or else the two likeliest, or nothing if its use has no record.
func (e *Explainer) retrieve(s site) []*sense {
	entry := builtIn().entries[s.preposition]
	if phrase := entry.longestPhrase(s); phrase != nil {
		return []*sense{phrase}
	}
	ranked := e.rank(entry.candidates(s.kind()), s)
	if pattern := entry.pattern(s, ranked); pattern != nil {
		return []*sense{pattern}
	}
	switch {
	case len(ranked) == 0:
		return nil
	case len(ranked) == 1, ranked[0].Broad,
		ranked[0].score-ranked[1].score >= margin && (s.Sense == nil || ranked[0].score >= leastScore):
		return []*sense{ranked[0].sense}
	case ranked[1].Broad && ranked[0].score-ranked[1].score < margin:
		return []*sense{ranked[1].sense}
	}
	return []*sense{ranked[0].sense, ranked[1].sense}
}

// candidates returns the general senses of a kind. Taggers and grammars draw no firm line between particles and adverbs.
func (e entry) candidates(kind Kind) (list []*sense) {
	for _, s := range e.general {
		if s.Kind == kind || s.Kind.adverbial() && kind.adverbial() {
			list = append(list, s)
		}
	}
	// A word with one use, such as "while" or "during", has it whatever its tag.
	if len(list) == 0 && (kind == Preposition || kind == Conjunction) {
		for _, s := range e.general {
			if s.Kind == Preposition || s.Kind == Conjunction {
				list = append(list, s)
			}
		}
	}
	return list
}

func (k Kind) adverbial() bool { return k == Particle || k == Adverb }

func (e *Explainer) rank(candidates []*sense, s site) []scored {
	ranked := make([]scored, len(candidates))
	for i, candidate := range candidates {
		ranked[i] = scored{candidate, cosine(s.Sense, e.vectors()[candidate.ID]) + candidate.bonus(s)}
	}
	slices.SortStableFunc(ranked, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
	return ranked
}

func (c *sense) bonus(s site) (bonus float64) {
	if c.governors.has(s.governor()) {
		bonus = governorBonus
	}
	switch object := c.objects.has(s.object()); {
	case object && c.Time:
		bonus += timeBonus
	case object:
		bonus += objectBonus
	case bonus == 0 && c.Narrow:
		bonus = -narrowPenalty
	}
	return bonus
}

// pattern returns the governor's own record, unless the phrase merely follows it, as in "wait for an hour".
func (e entry) pattern(s site, ranked []scored) *sense {
	if int(s.Governor) > s.at {
		return nil
	}
	for _, p := range e.patterns {
		if !p.governors.has(s.governor()) || p.Kind != s.kind() && (p.Kind != Particle || !s.mayBeParticle()) {
			continue
		}
		switch {
		case p.Kind == Particle:
			return p
		case len(ranked) == 0, p.Parent == ranked[0].ID:
			return p
		case p.Parent == "" && s.followsGovernor() && (!ranked[0].Time || !ranked[0].objects.has(s.object())):
			return p
		}
	}
	return nil
}

// mayBeParticle overrules the model for words that are seldom prepositions after a verb that forms a phrasal verb with them.
func (s site) mayBeParticle() bool {
	return s.kind() == Adverb || slices.Contains([]string{"up", "down", "out", "off"}, s.preposition.String())
}

// followsGovernor allows for a short object between the two, as in "accuse the man of".
func (s site) followsGovernor() bool { return s.at-int(s.Governor) <= 3 }

// cosine is 0 where either vector is missing.
func cosine(a, b []int8) float64 {
	if len(a) != len(b) {
		return 0
	}
	dot := 0
	for i := range a {
		dot += int(a[i]) * int(b[i])
	}
	return float64(dot) / (math.MaxInt8 * math.MaxInt8)
}
