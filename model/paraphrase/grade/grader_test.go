package grade_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tensaku/model/locale"
	"tensaku/model/logistic"
	"tensaku/model/paraphrase"
	"tensaku/model/paraphrase/grade"
	"tensaku/model/shipped"
)

func grader(t testing.TB) *grade.Grader {
	t.Helper()
	g, err := shipped.Grader()
	if err != nil {
		t.Fatal(err)
	}
	return g
}

var letter = grade.Exercise{English: "The teacher wrote a letter to the student.", Accepted: []string{"先生は学生に手紙を書きました。"}}

func TestPlainCases(t *testing.T) {
	hit := grade.Exercise{English: "The boy hit the girl.", Accepted: []string{"少年は少女をたたいた。"}}
	polite, plain, worded, rejecting := letter, letter, letter, letter
	polite.Register, plain.Register, worded.Words, rejecting.Rejected = paraphrase.Polite, paraphrase.Plain, []string{"先生", "書く"}, letter.Accepted
	for _, c := range []struct {
		exercise grade.Exercise
		answer   string
		verdict  grade.Verdict
		kind     paraphrase.Kind
	}{
		{letter, "先生は学生に手紙を書きました", grade.Right, grade.Same},
		{letter, "せんせいはがくせいにてがみをかきました。", grade.Right, grade.Reworded},
		{letter, "ｾﾝｾｲは　学生に 手紙を 書き ました", grade.Right, grade.Reworded},
		{letter, "先生（せんせい）は学生に手紙を書（か）きました。", grade.Right, grade.Reworded},
		{letter, "センセイハガクセイニテガミヲカキマシタ", grade.Right, grade.Reworded},
		{letter, "学生に手紙を先生が書いた。", grade.Right, grade.Reworded},
		{letter, "先生は学生に手紙を書きます。", grade.Wrong, paraphrase.Tense},
		{letter, "先生は学生に手紙を書きませんでした。", grade.Wrong, paraphrase.Polarity},
		{letter, "先生は学生に手紙を書きた。", grade.Wrong, paraphrase.IllFormed},
		{hit, "少女は少年をたたいた。", grade.Wrong, paraphrase.Roles},
		{letter, " ー ", grade.Blank, grade.Empty},
		{letter, "sensei wa tegami o kakimashita", grade.Unsure, grade.Unreadable},
		{letter, letter.English, grade.Wrong, grade.Unreadable},
		{letter, strings.Repeat("先生は", 1000), grade.Unsure, grade.Unreadable},
		{polite, "先生は学生に手紙を書いた。", grade.Wrong, grade.Register},
		{plain, "先生は学生に手紙を書いたよ。", grade.Right, grade.Reworded},
		{worded, "せんせいは学生に手紙をかいた。", grade.Right, grade.Reworded},
		{worded, "教師は学生に手紙を書いた。", grade.Wrong, grade.Required},
		{rejecting, letter.Accepted[0], grade.Wrong, grade.Rejected},
	} {
		got := grader(t).Grade(c.exercise, []string{c.answer})[0]
		if got.Verdict != c.verdict || got.Reasons[0].Kind != c.kind || got.Nearest != c.exercise.Accepted[0] {
			t.Errorf("%.30s: got %+v, want %s for %s", c.answer, got, c.verdict, c.kind)
		}
	}
}

// A calibration that damns or passes everything leaves the verdict to the rules that overrule it.
func TestRulesOverruleTheWeights(t *testing.T) {
	model, err := shipped.Translator()
	if err != nil {
		t.Fatal(err)
	}
	harsh, lenient := grade.New(model, logistic.Weights{"constant": -9}), grade.New(model, logistic.Weights{"constant": 9})
	exercise := func(english, accepted string) grade.Exercise {
		return grade.Exercise{English: english, Accepted: []string{accepted}}
	}
	left, unmeetable, rejecting := exercise("The teacher left.", "先生はお帰りになりました。"), letter, letter
	left.Register, unmeetable.Words, rejecting.Rejected = paraphrase.Honorific, []string{"write"}, []string{"先生は学生に手紙を書いた。"}
	for _, c := range []struct {
		grader   *grade.Grader
		exercise grade.Exercise
		answer   string
		verdict  grade.Verdict
	}{
		{harsh, exercise("The bag is not heavy.", "かばんは重くない。"), "かばんは軽い。", grade.Unsure},
		{harsh, exercise("The bag is not heavy.", "かばんは重くない。"), "かばんは重い。", grade.Wrong},
		{harsh, exercise("Let's go home.", "家に帰りましょう。"), "家に帰りませんか。", grade.Unsure},
		{harsh, exercise("Tom came.", "トムが来ました。"), "Tomが来ました。", grade.Unsure},
		{harsh, exercise("Tom came.", "トムが来ました。"), "ジョンが来ました。", grade.Wrong},
		{harsh, letter, "先生は学生に手紙を書いていました。", grade.Unsure},
		{lenient, exercise("I drank coffee.", "コーヒーを飲んだ。"), "コ－ヒ－を飲んだ。", grade.Right},
		{lenient, letter, "先生は学生に手紙を書きませんでした。", grade.Unsure},
		{lenient, exercise("There is a dog.", "犬がいます。"), "犬があります。", grade.Unsure},
		{lenient, left, "先生は帰られました。", grade.Unsure},
		{lenient, left, "先生は帰りました。", grade.Wrong},
		{lenient, unmeetable, "先生は学生に手紙を書いた。", grade.Unsure},
		{lenient, rejecting, "先生は学生にてがみをかいた。", grade.Unsure},
	} {
		if got := c.grader.Grade(c.exercise, []string{c.answer})[0]; got.Verdict != c.verdict {
			t.Errorf("%s: got %+v, want %s", c.answer, got, c.verdict)
		}
	}
}

func TestRequiredWordsCountInAnyForm(t *testing.T) {
	for word, answers := range map[string][]string{ // the last answer lacks it
		"〜たことがある":    {"読んだことがあります。", "見たことはありません。", "見たことがない。", "見ることがある。"},
		"〜てください":     {"読んでください。", "見て下さい。", "水をください。"},
		"〜なければならない":  {"行かなければなりません。", "行かなければならなかった。", "行かないといけない。"},
		"〜なければなりません": {"行かなければならない。", "行きません。"},
		"食べます":       {"パンを食べた。", "たべて。", "飲みます。"},
		"読む":         {"漢字が読めます。", "よんだ。", "書く。"},
		"静かな":        {"町は静かです。", "町はにぎやかだ。"},
		"勉強する":       {"勉強をしました。", "勉強できます。", "学びます。"},
		"〜たり〜たりする":   {"読んだり飲んだりします。", "読んで飲みます。"},
	} {
		for i, answer := range answers {
			if got := (grade.Exercise{Words: []string{word}}).Allows(answer); got != (i < len(answers)-1) {
				t.Errorf("%s in %s: %v", word, answer, got)
			}
		}
	}
}

// The answers are those of section 2 of Sawayama et al. (2020).
func TestRewordedAnswersAreNotMarkedWrong(t *testing.T) {
	exercise := grade.Exercise{English: "I was surprised to see him there.", Accepted: []string{"私はそこで彼に会って驚いた。"}}
	for _, result := range grader(t).Grade(exercise, []string{
		"彼とその場所で会ってビックリしちゃったよ。", "そちらで彼にお目にかかれて仰天いたしました。", "そこで彼見て、僕ぶったまげたんです。",
	}) {
		if result.Verdict == grade.Wrong {
			t.Errorf("%+v", result)
		}
	}
}

func TestTheNearestAcceptedAnswerIsShown(t *testing.T) {
	exercise := grade.Exercise{English: "I have a cold.", Accepted: []string{"風邪をひいています。", "私は風邪気味です。"}}
	if got := grader(t).Grade(exercise, []string{"かぜぎみだ。"})[0]; got.Nearest != exercise.Accepted[1] {
		t.Errorf("%+v", got)
	}
}

func TestAnyAnswerGetsAnExplainedVerdictOfItsOwn(t *testing.T) {
	g := grader(t)
	text := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(strings.Split("先生|は|手紙|を|読み|ました|ない|。|？|3|Tom|\ufffc|😀|っ| ", "|")), 0, 8),
		func(pieces []string) string { return strings.Join(pieces, "") })
	rapid.Check(t, func(t *rapid.T) {
		exercise := grade.Exercise{English: rapid.SampledFrom([]string{"", letter.English}).Draw(t, "English"), Accepted: rapid.SliceOfN(text, 0, 2).Draw(t, "accepted")}
		answers := rapid.SliceOfN(text, 2, 2).Draw(t, "answers")
		got, alone := g.Grade(exercise, answers)[1], g.Grade(exercise, answers[1:])[0]
		third := slices.Index([]grade.Verdict{grade.Wrong, grade.Unsure, grade.Right}, got.Verdict)
		inThird := got.Verdict == grade.Blank || float64(third)/3 <= got.Score && got.Score <= float64(third+1)/3
		if !inThird || got.Why(locale.English) == "" || got.Why(locale.Japanese) == "" || got.Verdict != alone.Verdict {
			t.Fatalf("%+v, and alone %+v", got, alone)
		}
	})
}

func BenchmarkGrade(b *testing.B) {
	g := grader(b)
	answers := []string{"教師は生徒に手紙を書いた。", "先生は学生に本を書きました。", "せんせいはてがみをかきます。", "学生は先生に手紙を書きました。"}
	g.Grade(letter, answers)
	for b.Loop() {
		g.Grade(letter, answers)
	}
}
