package bank

import (
	"slices"
	"strings"

	"tensaku/model/english"
	"tensaku/model/feedback/detect"
)

// Match is a comment whose pattern agrees with a site.
type Match struct {
	*Comment
	Site Site
	// Head and Noun are the words that the pattern found before and after the change.
	Head, Noun Found
	// Specificity grows with how much of the site the pattern names. It is on the scale of a cosine.
	Specificity float32
}

// Found is a word of the sentence.
type Found struct {
	Index int
	// Entry is the pattern's word or phrase, and is empty where only a shape or a tag matched.
	Entry string
}

// Always reports whether the bank knows the writer's wording to be an error.
func (m Match) Always() bool {
	return slices.Contains(m.Pattern.Always, m.Site.Wrong) && (m.Head.Index >= m.Site.Governor() || m.Pattern.Before.NeedsObject)
}

// General reports whether the pattern names neither a neighbouring word nor the writer's choice, so that only the sense can justify it.
func (p *Pattern) General() bool { return p.AnyWrong && !p.Before.Anchored() && !p.After.Anchored() }

// Matches drops the comments that contradict the change or name another word, and returns the rest.
func (b *Bank) Matches(site Site) []Match {
	var matches []Match
	for _, comment := range b.byRight[site.Right] {
		if head, noun, ok := b.match(&comment.Pattern, site); ok {
			match := Match{Comment: comment, Site: site, Head: head, Noun: noun}
			match.Specificity = b.specificity(match)
			matches = append(matches, match)
		}
	}
	return matches
}

// IsVariant reports whether the change only swaps one standard wording for another.
func (b *Bank) IsVariant(site Site) bool {
	for i := range b.Variants {
		if _, _, ok := b.match(&b.Variants[i], site); ok {
			return true
		}
	}
	return false
}

func (b *Bank) match(p *Pattern, site Site) (head, noun Found, ok bool) {
	if !p.admits(site.Change) {
		return head, noun, false
	}
	if head, ok = matchBefore(&p.Before, site); !ok {
		return head, noun, false
	}
	noun, ok = b.matchAfter(&p.After, site)
	return head, noun, ok
}

func (p *Pattern) admits(change Change) bool {
	// A preposition's lesson still holds when the verb after it has to become a gerund too.
	formFits := p.Form == change.Form || p.Form == detect.SameForm && p.Right != english.None && change.Form == detect.ToGerund
	return p.Right == change.Right && formFits && (p.AnyWrong || slices.Contains(p.Wrong, change.Wrong))
}

// reach is how many words may lie between a verb and its preposition.
const reach = 7

func matchBefore(side *Side, s Site) (Found, bool) {
	governor := s.Governor()
	if !side.Anchored() {
		return Found{Index: governor}, side.Tags == nil || s.Tagged(governor, side.Tags...)
	}
	for at := s.Previous; at >= max(-1, s.Previous-reach); at-- {
		endsHere := func(entry string) bool { return s.spells(at-strings.Count(entry, "_"), entry) }
		if (side.Tags == nil || s.Tagged(at, side.Tags...)) && (at < s.Previous || !side.NeedsObject) {
			if i := slices.IndexFunc(side.Words, endsHere); i >= 0 {
				return Found{at, side.Words[i]}, !slices.ContainsFunc(side.Excluded, endsHere)
			}
			if slices.ContainsFunc(side.Shapes, func(shape Shape) bool { return s.hasShape(at, shape) }) {
				return Found{Index: at}, true
			}
		}
		if at <= governor && (!side.Apart || s.endsClause(at)) {
			break
		}
	}
	return Found{}, false
}

// endsClause reports whether a search for a preposition's verb must stop at word i.
func (s *Sentence) endsClause(i int) bool {
	return s.Tagged(i, english.Verb, english.Auxiliary, english.Subordinator, english.Punctuation) ||
		s.Tagged(i, english.Adposition) && s.word(i) != "of" && s.word(i) != "out" && s.word(i) != "up"
}

func (b *Bank) matchAfter(side *Side, s Site) (Found, bool) {
	found := Found{Index: s.Object}
	if side.Tags != nil && !s.Tagged(s.Object, side.Tags...) || slices.ContainsFunc(side.Excluded, s.Follows) {
		return found, false
	}
	if i := slices.IndexFunc(side.Words, s.Follows); i >= 0 {
		found.Entry = side.Words[i]
		return found, true
	}
	return found, !side.Anchored() || slices.ContainsFunc(side.Shapes, func(shape Shape) bool { return b.phraseHasShape(s, shape) })
}

// Follows reports whether a word heads the phrase after the change, or a phrase makes it up.
// An entry that ends in an underscore need only start it, and one that starts with an underscore must stand alone.
func (s Site) Follows(entry string) bool {
	last := strings.Count(entry, "_")
	if last == 0 {
		return s.is(s.Object, entry)
	}
	if word, alone := strings.CutPrefix(entry, "_"); alone {
		return s.Next == s.Object && s.word(s.Next) == word
	}
	if strings.HasSuffix(entry, "_") {
		return s.spells(s.Next, entry)
	}
	for start := s.Next; start <= s.Object; start++ {
		if start+last >= s.Object && s.spells(start, entry) {
			return true
		}
	}
	return false
}

// specificity ranks the word that governs a preposition above its object, unless that is a time or a fixed phrase.
func (b *Bank) specificity(m Match) float32 {
	var score float32
	add := func(holds bool, weight float32) {
		if holds {
			score += weight
		}
	}
	p := &m.Pattern
	add(p.Before.Anchored(), 0.45)
	add(m.Head.Entry != "" && m.Head.Index >= m.Site.Governor(), 0.1)
	add(m.Head.Entry != "" && !p.Before.Apart, 0.1)
	add(p.Before.Tags != nil && !p.Before.Anchored() && p.After.Anchored(), 0.25)
	add(strings.Contains(m.Head.Entry, "_"), 0.2)
	add(p.After.Anchored(), 0.25)
	add(m.Noun.Entry != "", 0.15)
	add(strings.Contains(m.Noun.Entry, "_"), 0.3)
	add(p.After.Anchored() && b.namesTime(m.Site), 0.5)
	add(!p.AnyWrong && len(p.Wrong) <= 3, 0.15)
	add(slices.Contains(p.Wrong, m.Site.Wrong), 0.05)
	add(m.Always(), 0.15)
	add(p.Form != detect.SameForm, 0.2)
	return score
}

// ClassOf returns one name for all the words that take the same prepositions as word, such as the months.
func (b *Bank) ClassOf(word string) string {
	for _, name := range []string{"month", "weekday", "season", "daypart", "language", "meal"} {
		if slices.Contains(b.classes[name], word) {
			return "@" + name
		}
	}
	return word
}
