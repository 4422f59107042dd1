package paraphrase

import (
	"slices"
	"strings"
)

// roleDifferences compares the particles of the nouns that both sentences have.
func roleDifferences(ours, theirs []concept, matches []match) []Difference {
	var moved []match
	for _, m := range matches {
		if m.isSameWord() && m.reference.role != m.candidate.role {
			moved = append(moved, m)
		}
	}
	revoiced := count(ours, "passive")+count(ours, "receiving") != count(theirs, "passive")+count(theirs, "receiving")
	subject := func(role string) string { return strings.Replace(role, "は", "が", 1) }
	for i, a := range moved {
		for _, b := range moved[:i] {
			first, second := subject(a.reference.role), subject(b.reference.role)
			if !revoiced && first != second && first == subject(b.candidate.role) && second == subject(a.candidate.role) && a.reference.class != action && b.reference.class != action {
				return []Difference{{Kind: Roles, Weight: [...]float64{0.92, 0.5}[btoi(first == "" || second == "" || first == "と" || second == "と" || first == "の" || second == "の")],
					Reference: b.reference.phrase + "…" + a.reference.phrase, Candidate: a.candidate.phrase + "…" + b.candidate.phrase}}
			}
		}
	}
	stative := count(ours, "can")+count(ours, "wish")+count(theirs, "can") > 0 || slices.ContainsFunc(ours, func(c concept) bool { return oneOf(c.key, "好き 嫌い ほしい") })
	var differences []Difference
	for _, m := range moved {
		a, b := min(m.reference.role, m.candidate.role), max(m.reference.role, m.candidate.role)
		weight := 0.6
		switch pair := a + b; {
		case a == "" && m.reference.class == action && m.candidate.class == action && b != "は":
			weight = 0.3
		case a == "" && oneOf(b, "は が を の に"), oneOf(pair, "がは はを"), pair == "がを" && stative:
			weight = 0.1
		case oneOf(pair, "がの とに には"), oneOf(pair, "にによって ににとって"):
			weight = 0.14
		case revoiced, a == "", a == "の", b == "の", a == "は", b == "は", oneOf(pair, "からに にまで からより についてを"):
			weight = 0.3
		}
		differences = append(differences, Difference{Kind: Roles, Reference: m.reference.phrase, Candidate: m.candidate.phrase, Weight: weight, particles: m.reference.role + "→" + m.candidate.role})
	}
	return differences
}
