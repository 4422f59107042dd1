package classroom

import (
	"cmp"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"tensaku/model/locale"
	"tensaku/model/paraphrase/grade"
)

// Grader grades several answers to one exercise, and is safe for concurrent use.
type Grader interface {
	Grade(exercise grade.Exercise, answers []string) []grade.Result
}

// Decision is what a teacher wrote beside an answer in a gradebook.
type Decision struct {
	ExerciseID, English, Answer string
	// Verdict is empty where the teacher wrote only a note.
	Verdict grade.Verdict
	Note    string
}

// Group is the equal answers to one exercise.
type Group struct {
	Exercise *Exercise
	// Answer is as the first learner wrote it.
	Answer   string
	Learners []*Learner
	// Result is the grader's, and Decision the teacher's.
	Result   grade.Result
	Decision Decision
}

// Verdict returns the verdict that counts. A nil Group is a blank answer.
func (g *Group) Verdict() grade.Verdict {
	if g == nil {
		return grade.Blank
	}
	return cmp.Or(g.Decision.Verdict, g.Result.Verdict)
}

// Gradebook is a graded class.
type Gradebook struct {
	*Class
	// Groups has those that await the teacher first, then the wrong and the right ones, each by exercise, commonest first.
	Groups []*Group
	// Unmatched are decisions on answers that nobody gave this time. They are kept for later runs.
	Unmatched []Decision

	groups map[*Exercise]map[string]*Group
}

// GroupOf returns the group of a learner's answer, or nil if it is blank.
func (b *Gradebook) GroupOf(submission *Submission, exercise *Exercise) *Group {
	return b.groups[exercise][grade.Normal(submission.Answers[exercise])]
}

// Tally counts a submission's answers by verdict.
func (b *Gradebook) Tally(submission *Submission) map[grade.Verdict]int {
	tally := map[grade.Verdict]int{}
	for _, exercise := range b.Exercises {
		tally[b.GroupOf(submission, exercise).Verdict()]++
	}
	return tally
}

// Grade grades each distinct answer once, and calls done after each exercise, from any goroutine.
// Of two decisions on one answer the later holds. An answer that the teacher marked right becomes an accepted answer, so its other spellings are right too.
func Grade(class *Class, decisions []Decision, grader Grader, done func()) *Gradebook {
	book := &Gradebook{Class: class, groups: map[*Exercise]map[string]*Group{}}
	byExercise := make([][]*Group, len(class.Exercises))
	for i, exercise := range class.Exercises {
		byExercise[i] = book.group(exercise)
	}
	decided := book.apply(decisions)
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, exercise := range class.Exercises {
		workers.Go(func() error {
			gradeGroups(exercise.Exercise, byExercise[i], decided[exercise], grader)
			done()
			return nil
		})
	}
	_ = workers.Wait() // no worker fails
	book.warnOfUnsolved(byExercise)
	book.Groups = slices.Concat(byExercise...)
	order := []grade.Verdict{grade.Unsure, grade.Wrong, grade.Right}
	slices.SortStableFunc(book.Groups, func(a, b *Group) int { return slices.Index(order, a.Verdict()) - slices.Index(order, b.Verdict()) })
	return book
}

// warnOfUnsolved points at the usual sign of another week's key, or of a slip in this one.
func (b *Gradebook) warnOfUnsolved(byExercise [][]*Group) {
	const fewestWrong = 2
	var unsolved []string
	for i, groups := range byExercise {
		count := map[grade.Verdict]int{}
		for _, group := range groups {
			count[group.Verdict()] += len(group.Learners)
		}
		if count[grade.Right] == 0 && count[grade.Wrong]+count[grade.Unsure] >= fewestWrong && len(b.Exercises[i].Accepted) > 0 {
			unsolved = append(unsolved, b.Exercises[i].ID)
		}
	}
	if unsolved != nil {
		b.Warnings = append(b.Warnings, textf("no answer to exercise %s is right: check that %s is the key for these answers, and what it requires",
			"問題 %s には正解がありません。%s がこの解答の正答表かどうかと、文体や語の指定を確かめてください", strings.Join(unsolved, ", "), filepath.Base(b.KeyPath)))
	}
}

func (b *Gradebook) group(exercise *Exercise) []*Group {
	var groups []*Group
	b.groups[exercise] = map[string]*Group{}
	for _, submission := range b.Submissions {
		answer := submission.Answers[exercise]
		if grade.IsBlank(answer) {
			continue
		}
		group := b.GroupOf(submission, exercise)
		if group == nil {
			group = &Group{Exercise: exercise, Answer: answer}
			b.groups[exercise][grade.Normal(answer)], groups = group, append(groups, group)
		}
		group.Learners = append(group.Learners, submission.Learner)
	}
	slices.SortStableFunc(groups, func(a, b *Group) int { return len(b.Learners) - len(a.Learners) })
	return groups
}

// apply hands each decision to its group, and returns the decisions on each exercise.
func (b *Gradebook) apply(decisions []Decision) map[*Exercise][]Decision {
	byEnglish, ids := map[string][]*Exercise{}, map[string]bool{}
	for _, exercise := range b.Exercises {
		english := foldEnglish(exercise.English)
		byEnglish[english], ids[exercise.ID] = append(byEnglish[english], exercise), true
	}
	decided, reworded := map[*Exercise][]Decision{}, 0
	for _, decision := range merged(decisions) {
		var exercise *Exercise
		if fitting := narrow(byEnglish[foldEnglish(decision.English)], func(e *Exercise) bool { return e.ID == decision.ExerciseID }); fitting != nil {
			exercise = fitting[0]
		} else if ids[decision.ExerciseID] && decision.Verdict != "" {
			reworded++
		}
		decided[exercise] = append(decided[exercise], decision)
		if group := b.groups[exercise][grade.Normal(decision.Answer)]; group != nil {
			group.Decision = decision
		} else {
			b.Unmatched = append(b.Unmatched, decision)
		}
	}
	if reworded > 0 {
		b.Warnings = append(b.Warnings, textf("%d of your verdicts were not applied, as their exercise's English has changed: at the foot of the Review tab, correct their English or delete them",
			"問題の英文が変わったため、先生の判定 %d 件を適用していません。「確認」シートの末尾で、その英文を直すか、行を削除してください", reworded))
	}
	return decided
}

// merged leaves one decision on each answer: the last verdict and the last note.
func merged(decisions []Decision) (kept []Decision) {
	places := map[[3]string]int{}
	for _, d := range decisions {
		answer := [3]string{d.ExerciseID, foldEnglish(d.English), grade.Normal(d.Answer)}
		if at, seen := places[answer]; seen {
			kept[at].Verdict, kept[at].Note = cmp.Or(d.Verdict, kept[at].Verdict), cmp.Or(d.Note, kept[at].Note)
			continue
		}
		places[answer], kept = len(kept), append(kept, d)
	}
	return kept
}

func gradeGroups(exercise grade.Exercise, groups []*Group, decisions []Decision, grader Grader) {
	exercise.Accepted = slices.Clone(exercise.Accepted)
	for _, decision := range decisions {
		switch decision.Verdict {
		case grade.Right:
			exercise.Accepted = append(exercise.Accepted, decision.Answer)
		case grade.Wrong:
			exercise.Rejected = append(exercise.Rejected, decision.Answer)
		}
	}
	answers := make([]string, len(groups))
	for i, group := range groups {
		answers[i] = group.Answer
	}
	for i, result := range grader.Grade(exercise, answers) {
		if groups[i].Result = result; groups[i].Decision.Verdict != "" {
			groups[i].Result.Reasons = []grade.Reason{{Kind: "teacher", Message: locale.Text{En: "the teacher's verdict", Ja: "先生の判定"}}}
		}
	}
}
