package paraphrase

import (
	"cmp"
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"

	"tensaku/model/locale"
)

// markMeaning says how much a meaning of data/marks.tsv matters, and what to call it.
type markMeaning struct {
	kind   Kind
	weight float64
	label  locale.Text
}

//go:embed data/meanings.tsv
var meaningsFile string

var meanings = sync.OnceValue(func() map[string]markMeaning {
	meanings := map[string]markMeaning{}
	for line := range dataLines(meaningsFile) {
		columns := strings.Split(line, "\t")
		weight, _ := strconv.ParseFloat(columns[2], 64)
		for name := range strings.FieldsSeq(columns[0]) {
			meanings[name] = markMeaning{Kind(columns[1]), weight, locale.Text{En: columns[3], Ja: columns[4]}}
		}
	}
	return meanings
})

func meaningOf(meaning string) markMeaning { return cmp.Or(meanings()[meaning], meanings()["other"]) }

// nearMarks returns the weight of putting one meaning for another that often serves for it, or 0.
func nearMarks(a, b string) float64 {
	switch pair := min(a, b) + "/" + max(a, b); {
	case oneOf(pair, "can/passive"):
		return 0.14 // られる is both
	case oneOf(pair, "and/because must/should guess/maybe certain/guess guess/seems seems/so-that intends/proposal ongoing/prepared request/wants and/while after/and"):
		return 0.25
	case oneOf(pair, "request/should must/request maybe/seems ongoing/past intends/wish proposal/request permission/request can/permission experience/past favour/receiving"):
		return 0.4
	}
	return 0
}

// mark is a meaning, and the word that carries it.
type mark struct {
	meaning string
	on      *concept
}

func allMarks(concepts []concept) []mark {
	var marks []mark
	for i := range concepts {
		for _, meaning := range concepts[i].marks {
			marks = append(marks, mark{meaning, &concepts[i]})
		}
	}
	return marks
}

// counterpart returns the other sentence's words for a concept, or "".
func counterpart(matches []match, c *concept) string {
	for _, m := range matches {
		switch {
		case m.reference == c && m.candidate != nil:
			return m.candidate.phrase
		case m.candidate == c && m.reference != nil:
			return m.reference.phrase
		}
	}
	return ""
}

// grammarDifferences compares the grammar of two sentences as a whole, and then the words that it stands on.
func grammarDifferences(ours, theirs []concept, matches []match) []Difference {
	lost, gained := allMarks(ours), allMarks(theirs)
	// From the end, where the grammar of the whole sentence is.
	slices.Reverse(lost)
	slices.Reverse(gained)
	lost = slices.DeleteFunc(lost, func(m mark) bool {
		at := slices.IndexFunc(gained, func(other mark) bool { return other.meaning == m.meaning })
		if at >= 0 {
			gained = slices.Delete(gained, at, at+1)
		}
		return at >= 0
	})
	differences := misplacedMarks(matches)
	retensed := ours[len(ours)-1].has("past") != theirs[len(theirs)-1].has("past")
	weigh := func(m mark) Difference {
		meaning := meaningOf(m.meaning)
		d := Difference{Kind: meaning.kind, Weight: meaning.weight, label: meaning.label}
		switch {
		case m.meaning == "past" && !retensed:
			d.Weight = 0.3
		case m.meaning == "guess" && count(ours, "question") > 0:
			d.Weight = 0.1
		case m.meaning == "not" && count(ours, "question")*count(theirs, "question") > 0:
			d.Weight = 0.45 // 行きませんか invites
		case oneOf(m.meaning, "passive receiving") && slices.ContainsFunc(matches, match.changesSubject):
			d.Weight = 0.3
		}
		return d
	}
	for _, m := range lost {
		d := weigh(m)
		d.Reference, d.Candidate, d.change = m.on.phrase, counterpart(matches, m.on), removed
		if at := slices.IndexFunc(gained, func(other mark) bool { return nearMarks(m.meaning, other.meaning) > 0 }); at >= 0 {
			d.Candidate, d.Weight, d.change = gained[at].on.phrase, nearMarks(m.meaning, gained[at].meaning), altered
			gained = slices.Delete(gained, at, at+1)
		} else if at := slices.IndexFunc(gained, func(other mark) bool { return opposesMark(m.meaning, other.meaning) }); at >= 0 {
			d.Candidate, d.Confused, d.change = gained[at].on.phrase, true, altered
			gained = slices.Delete(gained, at, at+1)
		}
		if m.meaning == "question" && d.Reference == d.Candidate {
			d.Reference += "？"
		}
		differences = append(differences, d)
	}
	for _, m := range gained {
		d := weigh(m)
		d.Reference, d.Candidate, d.change = counterpart(matches, m.on), m.on.phrase, inserted
		if m.meaning == "question" && d.Reference == d.Candidate {
			d.Candidate += "？"
		}
		differences = append(differences, d)
	}
	return differences
}

func (m match) changesSubject() bool {
	return m.reference != nil && m.candidate != nil && oneOf(m.reference.role, "は が") != oneOf(m.candidate.role, "は が")
}

func (m match) isSameWord() bool {
	return m.reference != nil && m.candidate != nil && m.weight < unrelatedWeight
}

// misplacedMarks finds grammar that both sentences have, but on different words.
func misplacedMarks(matches []match) []Difference {
	for _, m := range matches {
		if !m.isSameWord() {
			continue
		}
		for _, own := range m.reference.marks {
			elsewhere := slices.ContainsFunc(matches, func(o match) bool { return o.isSameWord() && o.candidate.has(own) && !o.reference.has(own) })
			if meaning := meaningOf(own); elsewhere && !m.candidate.has(own) && !strings.HasPrefix(own, "other") {
				return []Difference{{Kind: meaning.kind, Reference: m.reference.phrase, Candidate: m.candidate.phrase, Weight: meaning.weight * 0.8, label: meaning.label, Confused: oneOf(own, "if because after")}}
			}
		}
	}
	return nil
}
