package feedback

import (
	"slices"
	"strings"

	"tensaku/model/english"
	"tensaku/model/feedback/bank"
	"tensaku/model/feedback/detect"
	"tensaku/model/locale"
)

// teacherComments finds a teacher's comments by the error's words.
type teacherComments struct {
	byKey map[anchorKey][]*teacherComment
	// threshold is the least cosine to the example at which a site that the detector lets pass is marked.
	threshold float32
}

type teacherComment struct {
	reading
	row TeacherRow
	// lead is the lemma before the head, where the brackets hold both: "look" in "[look forward] to".
	lead string
	// gap is the number of words between the head and the error, and apart tells that they are an object, of any length.
	gap   int
	apart bool
}

// anchorKey is the writer's preposition with the lemma before it, or with the one after it.
type anchorKey struct {
	wrong      english.Preposition
	head, noun string
}

// With implements Teachable.
func (t *Tutor) With(rows []TeacherRow, embedded [][]byte) (Checker, []*RowError) {
	comments := &teacherComments{byKey: make(map[anchorKey][]*teacherComment, len(rows)), threshold: t.index().SameError}
	problems := make([]*RowError, len(rows))
	for i, row := range rows {
		if fault := comments.add(row, decodeReading(embedded[i])); fault != noFault {
			problems[i] = &RowError{faults[fault]}
		}
	}
	taught := *t
	taught.teacher = comments
	return &taught, problems
}

func (c *teacherComments) add(row TeacherRow, r reading) fault {
	if r.fault != noFault {
		return r.fault
	}
	if row.Comment = strings.TrimSpace(row.Comment); row.Comment == "" {
		return noComment
	}
	e, _ := parseExample(row.Sentence)
	words := english.Words(e.text)
	if max(r.head, r.noun, r.change.Word) >= len(words) {
		return damaged
	}
	key, comment := anchorKey{wrong: r.change.Wrong}, &teacherComment{reading: r, row: row}
	if r.head >= 0 {
		key.head, comment.gap = english.Lemma(words[r.head].Text), r.change.Word-r.head-1
		comment.apart = comment.gap > 1 || comment.gap == 1 && english.PrepositionOf(words[r.head+1].Text) == english.None
		if e.first < r.head && r.head == e.last {
			comment.lead = english.Lemma(words[r.head-1].Text)
		}
	} else if r.noun >= 0 {
		key.noun = bank.Builtin().ClassOf(english.Lemma(words[r.noun].Text))
	}
	c.byKey[key] = append(c.byKey[key], comment)
	return noFault
}

// findings marks each site that has the error of one of the teacher's examples, whether or not the detector corrects it.
func (c *teacherComments) findings(text string, sentence *bank.Sentence, corrections []detect.Correction, options Options) []Finding {
	var findings []Finding
	for i := range sentence.Words {
		for _, wrong := range slices.Compact([]english.Preposition{sentence.Preposition(i), english.None}) {
			site := sentence.At(bank.Change{Word: i, Wrong: wrong})
			var marked *detect.Correction
			if at := slices.IndexFunc(corrections, func(k detect.Correction) bool { return k.Word == i && k.Wrong == wrong }); at >= 0 {
				marked = &corrections[at]
			}
			comment, similarity := c.nearest(site, marked)
			if comment == nil {
				continue
			}
			finding := comment.finding(text, site, marked, similarity, options)
			if len(findings) == 0 || !overlap(findings[len(findings)-1].Span, finding.Span) {
				findings = append(findings, finding)
			}
		}
	}
	return findings
}

func (c *teacherComments) nearest(site bank.Site, marked *detect.Correction) (best *teacherComment, bestSimilarity float32) {
	consider := func(key anchorKey, head int) {
		for _, comment := range c.byKey[key] {
			similarity := cosine(site.Analysis[site.Word].Comment, comment.vector)
			if c.fits(comment, site, head, marked, similarity) && (best == nil || similarity > bestSimilarity) {
				best, bestSimilarity = comment, similarity
			}
		}
	}
	for head := site.Previous; head >= max(0, site.Previous-bracketReach); head-- {
		consider(anchorKey{wrong: site.Wrong, head: site.Lemma(head)}, head)
	}
	consider(anchorKey{wrong: site.Wrong, noun: bank.Builtin().ClassOf(site.Lemma(site.Object))}, detect.NoWord)
	return best, bestSimilarity
}

// fits reports whether a site that has an example's words also has its error.
func (c *teacherComments) fits(comment *teacherComment, site bank.Site, head int, marked *detect.Correction, similarity float32) bool {
	if head != detect.NoWord && !comment.reaches(site, head) {
		return false
	}
	if marked != nil {
		return !comment.fixed || marked.Right == comment.change.Right && (marked.Right != english.None || marked.Form == comment.change.Form)
	}
	// The detector lets this pass, so it must resemble the example in every way that can be seen.
	site.Right = comment.change.Right
	use, example := useOf(site, head), comment.use
	return similarity >= c.threshold && doubtAt(site) >= min(enoughDoubt, comment.doubt/3) &&
		use&^(ofPerson|standsAlone) == example&^(ofPerson|standsAlone) &&
		(use&ofPerson != 0 || example&ofPerson == 0 || site.Wrong != english.None) && (use&standsAlone == 0 || example&standsAlone != 0)
}

// enoughDoubt is the most that a site must be doubted. An example that the detector fully accepts asks for none.
const enoughDoubt = 0.2

// reaches reports whether word head stands to the site as the example's head does to its error.
func (c *teacherComment) reaches(site bank.Site, head int) bool {
	if c.lead != "" && site.Lemma(head-1) != c.lead {
		return false
	}
	return head >= site.Governor() && c.gap == 0 || site.Previous-head == c.gap || c.apart && head < site.Previous
}

var lookAgain = locale.Text{En: "Check the words here.", Ja: "この部分を見直しましょう。"}

func (c *teacherComment) finding(text string, site bank.Site, marked *detect.Correction, similarity float32, options Options) Finding {
	correction := detect.Correction{Word: site.Word, Wrong: site.Wrong, Right: c.change.Right, Confidence: similarity}
	if site.Tagged(site.Next, english.Verb, english.Auxiliary) {
		correction.Form = c.change.Form
	}
	if marked != nil {
		correction = *marked
	} else {
		correction = detect.Complete(text, site.Words, site.Analysis, correction)
	}
	site.Change = changeOf(correction)
	finding := bare(site, correction, options.Language)
	if marked == nil && !c.fixed {
		finding.Fixes, finding.Hint = nil, lookAgain.In(options.Language)
		if site.Wrong == english.None && site.Previous >= 0 {
			finding.Span = site.Words[site.Previous].Span
		}
	}
	finding.Rule, finding.Message, finding.Lesson, finding.Example = RuleTeacher, c.row.Comment, c.row.Comment, c.row.Fix
	return finding
}
