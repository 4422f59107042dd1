package feedback

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tensaku/model/english"
	"tensaku/model/feedback/bank"
	"tensaku/model/feedback/detect"
	"tensaku/model/locale"
)

// scripted is a Detector that corrects the sentences that it is given to, and tags words from a small list.
type scripted map[string]string

func (scripted) Version() string        { return "scripted" }
func (scripted) EncoderVersion() string { return "scripted" }

func (scripted) Analyze(sentences []string) []detect.Analysis {
	tags := map[english.Tag]string{
		english.Verb: "depend discuss go agree rise think move finish spend", english.Determiner: "the a", english.Adverb: "heavily",
		english.Pronoun: "i we it you my", english.Punctuation: ". ,", english.Numeral: "5 15", english.Adjective: "different",
	}
	analyses := make([]detect.Analysis, len(sentences))
	for i, sentence := range sentences {
		for _, word := range english.Words(sentence) {
			reading := detect.Reading{Tag: english.Noun, Swap: detect.Choice{Keep: 1}, Comment: []int8{unit, 0}}
			if english.PrepositionOf(word.Text) != english.None {
				reading.Tag = english.Adposition
			}
			for tag, lemmas := range tags {
				if slices.Contains(strings.Fields(lemmas), english.Lemma(word.Text)) {
					reading.Tag = tag
				}
			}
			analyses[i] = append(analyses[i], reading)
		}
	}
	return analyses
}

func (s scripted) Corrections(sentence string, analysis detect.Analysis, _ float32) []detect.Correction {
	right, ok := s[sentence]
	if !ok {
		return nil
	}
	c, _ := bank.ChangeBetween(sentence, right, 0)
	correction := detect.Correction{Word: c.Word, Wrong: c.Wrong, Right: c.Right, Form: c.Form, Confidence: 0.99}
	return []detect.Correction{detect.Complete(sentence, english.Words(sentence), analysis, correction)}
}

func check(checker Checker, sentence string, language locale.Language) []Finding {
	return checker.Findings(sentence, checker.Analyze([]string{sentence})[0], Options{Language: language})
}

func explained(t *testing.T, notation string, language locale.Language) []Finding {
	t.Helper()
	example, err := bank.ParseExample(notation)
	if err != nil {
		t.Fatal(err)
	}
	return check(NewTutor(scripted{example.Wrong(): example.Right()}, ""), example.Wrong(), language)
}

func TestCommentsFitTheirSentence(t *testing.T) {
	for _, c := range []struct {
		sentence, rule, says, omits, phrase string
		sure                                bool
	}{
		{"It depends heavily [of>on] luck.", "depend-on", "“independent of”", "{", "depend of", true},
		{"It depends [with>on] luck.", "depend-on", "“With” mainly shows", "independent", "depend with", false},
		{"We spend money [for>on] games.", "spend-on", "You “spend” money", "waste”", "spend for", false},
		{"We go [on>in] July.", "in-month", "A month is a period", "clock", "on july", true},
		{"We go [in>on] 15 July.", "on-date", "A date names one day", "week", "in july", false},
		{"I think [to move>of moving].", "think-of", "takes the -ing form", "{", "think to", false},
		{"It rose [to>by] 5 percent.", "rise-by", "If you mean", "Use “by”", "rise to", false},
		{"The cat [beyond>beneath] it.", RuleWrong, "Use “beneath”, not “beyond”.", "Example", "cat beyond", false},
	} {
		found := explained(t, c.sentence, locale.English)
		if len(found) != 1 {
			t.Fatalf("%s: %+v", c.sentence, found)
		}
		if f := found[0]; f.Rule != c.rule || !strings.Contains(f.Message, c.says) || strings.Contains(f.Message, c.omits) || f.Phrase != c.phrase || f.Sure != c.sure {
			t.Errorf("%s: %+v", c.sentence, f)
		}
	}
}

func TestHintWithholdsTheFix(t *testing.T) {
	for language, want := range map[locale.Language]string{locale.English: "“Depend” takes “___” before", locale.Japanese: "を ___ で示します"} {
		hint := explained(t, "It depends [of>on] luck.", language)[0].Hint
		if !strings.Contains(hint, want) || strings.Contains(hint, "“on”") || strings.Contains(hint, " on ") {
			t.Error(hint)
		}
	}
}

func TestVariantsOfEnglishAreNotMarked(t *testing.T) {
	for _, sentence := range []string{"I go [at>on] the weekend.", "It is different [than>from] the cat."} {
		if found := explained(t, sentence, locale.English); len(found) > 0 {
			t.Errorf("%s: %+v", sentence, found)
		}
	}
}

func TestKnownErrorsNeedOnlyADoubt(t *testing.T) {
	tutor := NewTutor(scripted{}, "")
	for _, c := range []struct {
		sentence string
		keep     float32
		want     string
	}{
		{"We discuss about the plans.", 0.9, "We discuss the plans."},
		{"We discuss about the plans.", 1, ""},
		{"We discuss about 15 plans.", 0.9, ""},
		{"We move about the town.", 0.9, ""},
	} {
		analysis := tutor.Analyze([]string{c.sentence})[0]
		analysis[2].Swap.Keep = c.keep
		got := ""
		for _, f := range tutor.Findings(c.sentence, analysis, Options{}) {
			if got = f.Fixes[0].Apply(c.sentence); f.Sure {
				t.Errorf("%+v is sure", f)
			}
		}
		if got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestAVerbAndItsToChangeTogether(t *testing.T) {
	const sentence = "I like the idea to move."
	tutor := NewTutor(scripted{sentence: "I like the idea to moving."}, "")
	analysis := tutor.Analyze([]string{sentence})[0]
	analysis[4].Swap = detect.Choice{Preposition: english.PrepositionOf("of"), Probability: 0.3, Keep: 0.7}
	if found := tutor.Findings(sentence, analysis, Options{}); len(found) != 1 || found[0].Fixes[0].Apply(sentence) != "I like the idea of moving." {
		t.Errorf("%+v", found)
	}
}

func TestVectorsOfAnotherEncoderAreStale(t *testing.T) {
	file := string(EmbedBank(scripted{}))
	if IsStale(file, scripted{}) || !IsStale(strings.Replace(file, "scripted", "other", 1), scripted{}) {
		t.Error("staleness does not follow the encoder")
	}
}

func taught(detector Detector, rows ...TeacherRow) (Checker, []*RowError) {
	tutor := NewTutor(detector, "")
	return tutor.With(rows, tutor.Embed(rows))
}

func TestTeachersCommentComesFirst(t *testing.T) {
	checker, _ := taught(scripted{"It depends of luck.": "It depends on luck."},
		TeacherRow{"We depend [of] you.", "Unit 4.", "We depend on you."},
		TeacherRow{"I go \uFF3Bin\uFF3D Monday.", "Unit 5.", "I go on Monday."},
		TeacherRow{"We [discussed] about it.", "Unit 6.", ""})
	for sentence, want := range map[string]struct{ message, fixed string }{
		"It depends of luck.":        {"Unit 4.", "It depends on luck."},
		"We finish in Friday.":       {"Unit 5.", "We finish on Friday."},
		"I discuss about the plans.": {"Unit 6.", ""},
	} {
		found := check(checker, sentence, locale.Japanese)
		if len(found) != 1 || found[0].Message != want.message || found[0].Rule != RuleTeacher || found[0].Sure {
			t.Fatalf("%s: %+v", sentence, found)
		}
		if fixes := found[0].Fixes; len(fixes) > 0 != (want.fixed != "") || len(fixes) > 0 && fixes[0].Apply(sentence) != want.fixed {
			t.Errorf("%s: %+v", sentence, fixes)
		}
	}
	if found := check(checker, "We discuss the plans in March.", locale.English); len(found) > 0 {
		t.Errorf("%+v", found)
	}
}

func TestBadRowsAreReportedAndTheRestLoad(t *testing.T) {
	cases := []struct {
		row  TeacherRow
		want fault
	}{
		{TeacherRow{"We discussed about it.", "No.", ""}, noBrackets},
		{TeacherRow{"We [] it.", "No.", ""}, noBrackets},
		{TeacherRow{"[We] discussed [about] it.", "No.", ""}, noBrackets},
		{TeacherRow{"We [discussed] about it.", " ", ""}, noComment},
		{TeacherRow{"We [go]" + strings.Repeat(" on", 200), "No.", ""}, tooLong},
		{TeacherRow{"We [discussed] it.", "No.", "We [discussed] it."}, fixUnchanged},
		{TeacherRow{"I have [a] apple.", "No.", "I have an apple."}, fixUnsupported},
		{TeacherRow{"It depends [of] the weather.", "No.", "on"}, fixUnsupported},
		{TeacherRow{"We [discussed] about it.", "Good row.", "We discussed it."}, noFault},
	}
	var rows []TeacherRow
	for _, c := range cases {
		rows = append(rows, c.row)
	}
	checker, problems := taught(scripted{}, rows...)
	for i, c := range cases {
		if got := problems[i]; got == nil != (c.want == noFault) || got != nil && got.Text != faults[c.want] {
			t.Errorf("%+v: %v", c.row, got)
		}
	}
	if len(check(checker, "We discuss about you.", locale.English)) != 1 {
		t.Error("the good row did not load")
	}
}

func TestCachedRowsOfFormat1Load(t *testing.T) {
	about := byte(english.PrepositionOf("about"))
	cached := []byte{1, 0, 2, about, 0, 0, 1, 1, 255, byte(beforeNoun), 0, 127, 0}
	row := TeacherRow{"We [discussed] about it.", "No.", "We discussed it."}
	checker, problems := NewTutor(scripted{}, "").With([]TeacherRow{row, row}, [][]byte{cached, cached[:4]})
	if problems[0] != nil || problems[1] == nil || len(check(checker, "We discuss about you.", locale.English)) != 1 {
		t.Error(problems)
	}
}

func TestAnyRowGivesOrderedFindingsInsideTheSentence(t *testing.T) {
	words := rapid.SliceOfN(rapid.SampledFrom(strings.Fields("we depend go of in to the Monday moving , . 雨")), 1, 7)
	rapid.Check(t, func(t *rapid.T) {
		example := words.Draw(t, "example")
		at := rapid.IntRange(0, len(example)-1).Draw(t, "at")
		plain := strings.Join(example, " ")
		example[at] = "[" + example[at] + "]"
		fix := rapid.SampledFrom([]string{"", strings.Join(words.Draw(t, "fix"), " ")}).Draw(t, "given")
		checker, _ := taught(scripted{}, TeacherRow{strings.Join(example, " "), "No.", fix})
		sentence, end := strings.Join(words.Draw(t, "before"), " ")+" "+plain, 0
		for _, f := range check(checker, sentence, locale.English) {
			if f.Start < end || f.End <= f.Start || f.End > len(sentence) {
				t.Fatalf("%q: %+v", sentence, f)
			}
			end = f.End
		}
	})
}
