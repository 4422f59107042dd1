package paraphrase

import (
	"cmp"
	_ "embed"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	"tensaku/model/english"
	"tensaku/model/japanese"
)

//go:embed data/frequencies.tsv
var frequenciesFile string

// frequencies holds, for each rule, how often a second translator wrote what it proposes.
var frequencies = sync.OnceValue(func() map[string]float64 {
	shares := map[string]float64{}
	for line := range dataLines(frequenciesFile) {
		columns := strings.Split(line, "\t")
		confirmed, _ := strconv.ParseFloat(columns[1], 64)
		proposed, _ := strconv.ParseFloat(columns[2], 64)
		shares[columns[0]] = (confirmed + unseenShare*smoothing) / (proposed + smoothing)
	}
	return shares
})

// A rule with few counts is drawn towards the share of the typical rule.
const unseenShare, smoothing = 0.03, 8

// odds returns the log-odds that a second translator would make the edit.
func (e edit) odds() float64 {
	share := min(cmp.Or(frequencies()[e.rule], unseenShare), 0.5)
	return math.Log(share / (1 - share))
}

// Proposal is one rewrite of a sentence, for counting how often people make it.
type Proposal struct {
	Rule string
	english.Span
	Text string
}

// Proposals returns every single rewrite that the rules allow of a translation of source, unvetted.
func Proposals(source, text string) []Proposal {
	s := analyse(text, setting{english: source})
	var proposals []Proposal
	for _, e := range slices.Concat(s.wordEdits(), s.closingEdits()) {
		proposals = append(proposals, Proposal{e.rule, english.Span{Start: e.start, End: e.end}, e.text})
	}
	return proposals
}

// wordEdits returns the rewrites that leave the ending's register open.
func (s *sentence) wordEdits() []edit {
	return s.usable(slices.Concat(s.synonyms(), s.setForms(), s.pronouns(), s.particles(), s.reorderings(), s.salutations()))
}

// closingEdits returns the rewrites of the ending.
func (s *sentence) closingEdits() []edit {
	return s.usable(slices.Concat(s.endings(), s.trailingEndings(), s.deferences()))
}

// usable drops edits that change nothing, someone else's words or the place of markup, and puts the commonest first.
func (s *sentence) usable(edits []edit) []edit {
	edits = slices.DeleteFunc(edits, func(e edit) bool {
		old := s.text[e.start:e.end]
		return old == e.text || s.inQuotation(e.start) || strings.Contains(old, english.Placeholder)
	})
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(b.odds(), a.odds()) })
	return edits
}

// draft is a sentence with some edits made.
type draft struct {
	text  string
	edits []edit
	odds  float64
}

func (d draft) with(e edit) draft {
	return draft{edits: append(slices.Clip(d.edits), e), odds: d.odds + e.odds()}
}

func byOdds(a, b draft) int { return cmp.Compare(b.odds, a.odds) }

// How widely rewrites are combined.
const (
	combinedEdits = 3
	wordings      = 14 // drafts whose ending is also varied
	singleEdits   = 40
)

// rewrites combines edits: first the wording, then on each likely wording the ending. Those that need a check are made only if checking.
func (s *sentence) rewrites(limit int, checking bool) []*candidate {
	s.setting.mail = s.businesslike()
	edits := slices.DeleteFunc(s.wordEdits(), func(e edit) bool { return e.check != unchecked && !checking })
	edits = edits[:min(len(edits), singleEdits)]
	drafts := []draft{{}}
	for _, e := range edits {
		for _, d := range drafts[:min(len(drafts), wordings)] {
			if len(d.edits) < combinedEdits && !slices.ContainsFunc(d.edits, e.conflicts) {
				drafts = append(drafts, d.with(e))
			}
		}
		slices.SortStableFunc(drafts, byOdds)
	}
	for i := range drafts {
		d := &drafts[i]
		d.text = applyAll(s.text, slices.SortedFunc(slices.Values(d.edits), func(a, b edit) int { return cmp.Or(a.start-b.start, a.end-b.end) }))
	}
	for _, d := range drafts[:min(len(drafts), wordings)] {
		if slices.ContainsFunc(d.edits, func(e edit) bool { return e.closes }) {
			continue
		}
		for _, e := range analyse(d.text, s.setting).closingEdits() {
			closed := d.with(e)
			closed.text = applyAll(d.text, []edit{e})
			drafts = append(drafts, closed)
		}
	}
	// Edits go together more often than their odds say: who changes the register also changes the words.
	const together = 1.5
	slices.SortStableFunc(drafts, func(a, b draft) int {
		return cmp.Compare(b.odds+together*float64(len(b.edits)), a.odds+together*float64(len(a.edits)))
	})
	var candidates []*candidate
	seen := map[string]bool{s.text: true}
	add := func(d draft) {
		if seen[d.text] {
			return
		}
		seen[d.text] = true
		if rewritten, ok := s.finish(d); ok && (rewritten.text == d.text || !seen[rewritten.text]) {
			seen[rewritten.text] = true
			candidates = append(candidates, &candidate{sentence: rewritten, edits: d.edits, odds: d.odds})
		}
	}
	for _, d := range drafts {
		if len(candidates) >= limit {
			break
		}
		// An edit that needs a check is also made alone, so that no other can hide its fault.
		for _, e := range d.edits {
			if e.check != unchecked && slices.Contains(edits, e) {
				add(draft{applyAll(s.text, []edit{e}), []edit{e}, e.odds()})
			}
		}
		add(d)
	}
	return candidates
}

func (e edit) conflicts(other edit) bool {
	return e.start == other.start || e.start < other.end && other.start < e.end || e.closes && other.closes ||
		e.needs != 0 && other.needs != 0 && strings.ContainsRune("~-", e.needs) != strings.ContainsRune("~-", other.needs)
}

// finish makes a draft's clauses agree with its ending, and reports whether it then keeps to one register.
func (s *sentence) finish(d draft) (*sentence, bool) {
	rewritten := analyse(d.text, s.setting)
	if rewritten.polite() != s.polite() {
		rewritten = rewritten.agreeing()
	}
	register := rewritten.register()
	for _, e := range d.edits {
		if e.needs == '^' && !rewritten.polite() || e.needs == '-' && register != Casual || e.needs == '*' && register == Casual || e.needs == '~' && register.formality() > Polite.formality() ||
			e.needs == '~' && rewritten.predicate.Style == japanese.Written {
			return nil, false
		}
	}
	return rewritten, s.canBecome(rewritten)
}

// canBecome reports whether an alternative is well formed, no more mixed in register than the sentence, and keeps its markup.
func (s *sentence) canBecome(alternative *sentence) bool {
	mixed := alternative.clashes() && (!s.clashes() || alternative.polite() != s.polite())
	return !mixed && len(alternative.slips()) == 0 && strings.Count(alternative.text, english.Placeholder) == strings.Count(s.text, english.Placeholder)
}
