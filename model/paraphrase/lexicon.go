package paraphrase

import (
	_ "embed"
	"iter"
	"slices"
	"strings"
	"sync"

	"tensaku/model/japanese"
)

//go:embed data/rewrites.txt
var rewritesFile string

// expression is one member of a group in data/rewrites.txt.
type expression struct {
	text             string
	replaced, offers bool
	needs            rune // ^ a polite ending, ~ everyday speech, - a casual ending, * anything but a casual one, or 0
	stiff            bool // no everyday sentence is given it
}

// group is a set of expressions that can replace one another in one place.
type group struct {
	place   string
	check   check
	members []expression
}

// lexicon finds the groups of an expression.
var lexicon = sync.OnceValue(func() map[string][]*group {
	groups := map[string][]*group{}
	place := ""
	for line := range dataLines(rewritesFile) {
		if line[0] == '[' {
			place = strings.Trim(line, "[]")
			continue
		}
		line, unsure := strings.CutPrefix(line, "? ")
		g := &group{place: place}
		if unsure {
			g.check = sameSense
		}
		for field := range strings.FieldsSeq(line) {
			text := strings.TrimLeft(field, "<>^~*-!")
			marks := field[:len(field)-len(text)]
			member := expression{text: text, replaced: !strings.Contains(marks, ">"), offers: !strings.Contains(marks, "<"), stiff: strings.Contains(marks, "!")}
			if at := strings.IndexAny(marks, "^~*-"); at >= 0 {
				member.needs = rune(marks[at])
			}
			g.members = append(g.members, member)
			groups[text] = append(groups[text], g)
		}
	}
	return groups
})

// dataLines yields the lines of an embedded table, without comments and blank lines.
func dataLines(file string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for line := range strings.Lines(file) {
			if line = strings.TrimRight(line, "\r\n"); line != "" && line[0] != '#' && !yield(line) {
				return
			}
		}
	}
}

// occurrence is an expression of the lexicon, found at morphemes[first:last+1].
type occurrence struct {
	first, last int
	group       *group
	member      expression
	conjugated  bool // its last word was matched by its dictionary form
}

const longestExpression = 10 // morphemes

// expressions returns every expression that stands where its group allows, in order.
func (s *sentence) expressions() []occurrence {
	if s.found != nil {
		return s.found
	}
	s.found = []occurrence{}
	for first, opening := range s.morphemes {
		for last := min(len(s.morphemes), first+longestExpression) - 1; last >= first; last-- {
			m := s.morphemes[last]
			written := s.text[opening.Start:m.End]
			s.find(occurrence{first: first, last: last}, written)
			// ことなく means "without", and is no form of ことない.
			if m.Surface != m.Base && written != "ことなく" && m.Word().Class != japanese.Fixed {
				s.find(occurrence{first: first, last: last, conjugated: true}, s.text[opening.Start:m.Start]+m.Base)
			}
		}
	}
	return s.found
}

func (s *sentence) find(o occurrence, text string) {
	for _, o.group = range lexicon()[text] {
		o.member = o.group.members[slices.IndexFunc(o.group.members, func(e expression) bool { return e.text == text })]
		if s.allows(o) {
			s.found = append(s.found, o)
		}
	}
}

// replace returns the edit that puts another expression in place of an occurrence.
func (s *sentence) replace(o occurrence, text string) (edit, bool) {
	e := edit{start: s.morphemes[o.first].Start, end: s.morphemes[o.last].End, text: text, rule: o.member.text + "→" + text, check: o.group.check}
	if o.conjugated {
		e.text, e.end = japanese.Substitute(s.morphemes[o.last:], wordOf(text))
	}
	return e, e.text != ""
}

var lastMorphemes sync.Map // text → japanese.Morpheme, for the texts of the embedded tables only

// morphemeOf returns the last morpheme of an expression of a table.
func morphemeOf(text string) japanese.Morpheme {
	m, ok := lastMorphemes.Load(text)
	if !ok {
		morphemes := japanese.Morphemes(text)
		m, _ = lastMorphemes.LoadOrStore(text, morphemes[len(morphemes)-1])
	}
	return m.(japanese.Morpheme)
}

// wordOf returns an expression of a table as a word that conjugates like its last morpheme.
func wordOf(text string) japanese.Word {
	if strings.HasSuffix(text, "する") {
		return japanese.Word{Base: text, Class: japanese.Suru} // alone, the dictionary reads it as 擦る
	}
	return japanese.Word{Base: text, Class: morphemeOf(text).Word().Class}
}

// synonyms proposes the other members of each group that occurs in the sentence.
func (s *sentence) synonyms() []edit {
	var edits []edit
	for _, o := range s.expressions() {
		if !o.member.replaced {
			continue
		}
		for _, other := range o.group.members {
			if !other.offers || other.text == o.member.text || strings.ContainsRune("~-", other.needs) && !s.everyday() || other.stiff && s.everyday() {
				continue
			}
			if e, ok := s.replace(o, other.text); ok {
				e.needs, e.closes = other.needs, o.group.place == "ending" || o.group.place == "whole"
				edits = s.addEverywhere(edits, e, o.group.place == "noun" || o.group.place == "action")
			}
		}
	}
	return edits
}

// addEverywhere adds an edit. A term changes wherever it occurs or nowhere, so its edit joins the one before.
func (s *sentence) addEverywhere(edits []edit, e edit, term bool) []edit {
	at := slices.IndexFunc(edits, func(earlier edit) bool { return term && earlier.rule == e.rule })
	switch {
	case at < 0:
		return append(edits, e)
	case edits[at].end <= e.start:
		edits[at].text += s.text[edits[at].end:e.start] + e.text
		edits[at].end = e.end
	}
	return edits
}

// isDated reports whether the lexicon replaces a word but never offers it.
func isDated(word string) bool {
	return lexicon()[word] != nil && !slices.ContainsFunc(lexicon()[word], func(g *group) bool {
		return slices.ContainsFunc(g.members, func(member expression) bool { return member.text == word && member.offers })
	})
}
