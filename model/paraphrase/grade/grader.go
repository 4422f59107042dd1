package grade

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"tensaku/model/japanese"
	"tensaku/model/locale"
	"tensaku/model/logistic"
	"tensaku/model/paraphrase"
	"tensaku/model/seq2seq/translator"
)

// The kinds of reason that are the grader's own.
const (
	Same       paraphrase.Kind = "same"     // it is an accepted answer
	Reworded   paraphrase.Kind = "reworded" // it means the same
	Rejected   paraphrase.Kind = "rejected" // the teacher marked it wrong
	Empty      paraphrase.Kind = "blank"
	Register   paraphrase.Kind = "register" // not the required one
	Required   paraphrase.Kind = "required" // a required word is absent
	Doubt      paraphrase.Kind = "doubt"    // why the grader does not decide
	Unreadable paraphrase.Kind = "unreadable"
)

// NoAnswer is the reason for a blank answer.
var NoAnswer = Reason{Empty, locale.Text{En: "no answer was given", Ja: "解答がありません"}}

// Undecided is the score of an answer of which nothing is known.
const Undecided = 0.5

// Between these probabilities of being right, an answer is unsure. A teacher would rather look at five answers
// than have one marked unfairly, and at three than have a wrong one pass.
const (
	wrongUpTo = 1.0 / 6
	rightFrom = 3.0 / 4
	// rewordedWrongUpTo holds where a word is replaced by one not known to contrast with it. Learners find
	// more fair replacements than any table or small model knows, so there the benefit of the doubt is wider.
	rewordedWrongUpTo = 1.0 / 16
)

// leastWrong is the distance of differences that make an answer wrong as often as not. Slighter ones never fail it.
const leastWrong = math.Ln2

// Model is what a Grader needs of a translator.Translator.
type Model interface {
	Translate(requests ...translator.Request) [][]translator.Candidate
	Score(pairs []translator.Pair) []translator.Likelihood
	Unknown(direction translator.Direction, source string) []string
}

// Grader is safe for concurrent use.
type Grader struct {
	model       Model
	calibration logistic.Weights
}

// New returns a grader. The calibration must have been fitted to the model.
func New(model Model, calibration logistic.Weights) *Grader { return &Grader{model, calibration} }

// Grade returns a result for each answer. It asks the model about them all in one batch.
func (g *Grader) Grade(exercise Exercise, answers []string) []Result {
	exercise.Accepted = exercise.standing()
	results := make([]Result, len(answers))
	var open []int
	var texts []string
	for i, answer := range answers {
		var settled bool
		if results[i], settled = exercise.settle(answer); !settled {
			open, texts = append(open, i), append(texts, tidy(answer))
		}
	}
	for n, evidence := range Examine(g.model, exercise, texts) {
		results[open[n]] = exercise.enforce(texts[n], g.weigh(exercise, texts[n], evidence))
	}
	return results
}

// standing returns the accepted answers that the teacher has not since marked wrong, unless that leaves none to compare with.
func (e Exercise) standing() []string {
	kept := slices.DeleteFunc(slices.Clone(e.Accepted), func(answer string) bool { return find(e.Rejected, Normal(answer)) != "" })
	if len(kept) == 0 {
		return e.Accepted
	}
	return kept
}

// settle grades the answers that need no comparing.
func (e Exercise) settle(answer string) (Result, bool) {
	result := func(verdict Verdict, score float64, reason Reason) (Result, bool) {
		r := Result{Verdict: verdict, Score: score, Reasons: []Reason{reason}}
		if len(e.Accepted) > 0 {
			r.Nearest = e.Accepted[0]
		}
		return r, true
	}
	normal := Normal(answer)
	switch accepted := find(e.Accepted, normal); {
	case IsBlank(answer):
		return result(Blank, Undecided, NoAnswer)
	case find(e.Rejected, normal) != "":
		return result(Wrong, 0, because(Rejected, "the teacher marked it wrong", "先生が不正解とした解答です"))
	case !HasJapanese(answer) && strings.EqualFold(normal, Normal(e.English)):
		return result(Wrong, 0, because(Unreadable, "it repeats the English", "英文のままです"))
	case !HasJapanese(answer):
		return result(Unsure, Undecided, because(Unreadable, "it is not in Japanese script, and only Japanese is graded", "日本語の文字で書かれていないので、採点できません"))
	case accepted != "":
		return e.enforce(answer, Result{Verdict: Right, Score: 1, Nearest: accepted, Reasons: []Reason{because(Same, "it is an accepted answer", "正答と同じです")}}), true
	case utf8.RuneCountInString(answer) > paraphrase.MaxLength || utf8.RuneCountInString(e.English) > paraphrase.MaxLength:
		return result(Unsure, Undecided, because(Unreadable, "it is longer than %d characters", "%d 文字を超えているので、採点できません", paraphrase.MaxLength))
	case len(e.Accepted) == 0 && e.English == "":
		return result(Unsure, Undecided, because(Doubt, "there is no English and no model answer", "英文も模範解答もありません"))
	}
	return Result{}, false
}

// HasJapanese reports whether a text has any kana or kanji.
func HasJapanese(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return japanese.IsHiragana(r) || japanese.IsKatakana(r) || japanese.IsKanji(r) })
}

// weigh turns evidence into a verdict. Wrong needs a difference that can be named and matters, and a teacher's answer to differ from.
func (g *Grader) weigh(exercise Exercise, answer string, e Evidence) Result {
	p := g.calibration.Probability(e.Features())
	verdict, limit := Unsure, wrongUpTo
	if e.has(paraphrase.OtherWord) && !slices.ContainsFunc(e.Differences, isOpposite) {
		limit = rewordedWrongUpTo
	}
	switch {
	case e.has(paraphrase.IllFormed) && e.isNear():
		verdict = Wrong
	case p >= rightFrom && !e.has(paraphrase.IllFormed) && !e.isFirm():
		verdict = Right
	case p <= limit && e.distance() > leastWrong && !e.Guessed:
		verdict = Wrong
	}
	var doubts []Reason
	if doubt, doubted := exercise.doubt(e); doubted && verdict != Right {
		verdict, doubts = Unsure, []Reason{doubt}
	}
	result := Result{Verdict: verdict, Score: scoreOf(verdict, p), Nearest: e.Nearest, Reasons: append(e.reasons(verdict, answer), doubts...)}
	if rejected := exercise.soundsRejected(answer); rejected != "" && verdict == Right {
		result.Verdict, result.Score = Unsure, scoreOf(Unsure, p)
		result.Reasons = []Reason{because(Rejected, "it reads as 「%s」 does, which the teacher marked wrong", "先生が不正解とした「%s」と同じ読みです", rejected)}
	}
	if e.Guessed {
		result.Nearest = ""
		if verdict == Unsure {
			result.Reasons = slices.Insert(result.Reasons, 0, because(Doubt, "with no model answer, it was compared with 「%s」", "模範解答がないので、機械の訳「%s」と比べました", e.Nearest))
		}
	}
	return result
}

// scoreOf puts a probability into its verdict's third of the scale.
func scoreOf(verdict Verdict, p float64) float64 {
	return (float64(slices.Index([]Verdict{Wrong, Unsure, Right}, verdict)) + p) / 3
}
