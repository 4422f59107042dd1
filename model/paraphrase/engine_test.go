package paraphrase

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"

	"tensaku/model/logistic"
	"tensaku/model/seq2seq"
	"tensaku/model/seq2seq/translator"
)

// credulous writes the same sentences whatever it is asked, and finds every pair likely unless one side is doubted.
type credulous struct{ outputs, doubted []string }

func (m credulous) Translate(requests ...translator.Request) [][]translator.Candidate {
	results := make([][]translator.Candidate, len(requests))
	for i, request := range requests {
		if request.Direction == translator.JaToEn {
			results[i] = []translator.Candidate{{Text: "He bought a red car."}}
			continue
		}
		results[i] = m.PaperAnswers("", "")
	}
	return results
}

func (m credulous) PaperAnswers(_, _ string) (candidates []translator.Candidate) {
	for _, text := range m.outputs {
		candidates = append(candidates, translator.Candidate{Text: text})
	}
	return candidates
}

func (m credulous) Score(pairs []translator.Pair) []translator.Likelihood {
	likelihoods := make([]translator.Likelihood, len(pairs))
	for i, pair := range pairs {
		likelihoods[i] = translator.Likelihood{LogProb: -1, Tokens: 8, Worst: -0.3}
		if slices.Contains(m.doubted, pair.Source) || slices.Contains(m.doubted, pair.Target) {
			likelihoods[i] = translator.Likelihood{LogProb: -40, Tokens: 8, Worst: -12}
		}
	}
	return likelihoods
}

func (credulous) Spread(int) []seq2seq.Perturbation             { return nil }
func (credulous) Unknown(translator.Direction, string) []string { return nil }

// judged returns an engine that trusts what explains the English and differs little.
func judged(model Model) *Engine {
	return New(model, Judge{Appeal: logistic.Weights{"given English": 1}, Trust: logistic.Weights{"constant": 4, "English given it": 1, "disagreement": -6}})
}

const redCar, redCarInEnglish = "彼は赤い車を買った。", "He bought a red car."

func TestVettingDropsWhatTheModelGetsWrong(t *testing.T) {
	wrong := []string{"彼は赤い車を買わなかった。", "彼は赤い車を買う。", "彼女は赤い車を買った。", "彼は車を買った。", "赤い車を買った。", "彼は赤い車を売った。", "彼は赤い車を買いた。", "彼は赤いお車を買った。"}
	engine := judged(credulous{outputs: wrong})
	for _, request := range []Request{{Japanese: redCar, Limit: 99}, {English: redCarInEnglish, Japanese: redCar, Limit: 99}} {
		got := offered(t, engine, request)
		if slices.ContainsFunc(got, func(text string) bool { return slices.Contains(wrong, text) }) || slices.Contains(got, redCar) || len(got) == 0 {
			t.Errorf("%v gave %q", request, got)
		}
	}
}

func TestTheModelDecidesOnAWordWithSeveralSenses(t *testing.T) {
	const original, swapped = "列車が来た。", "電車が来た。"
	for want, model := range map[bool]Model{true: credulous{}, false: credulous{doubted: []string{swapped}}} {
		if got := offered(t, judged(model), Request{Japanese: original, Limit: 99}); slices.Contains(got, swapped) != want {
			t.Errorf("%v gave %q", model, got)
		}
	}
	if got := offered(t, New(nil, Judge{}), Request{Japanese: original, Limit: 99}); slices.Contains(got, swapped) {
		t.Errorf("with no model: %q", got)
	}
}

func TestWithoutAModelAnswerOnlyASureTranslationIsOffered(t *testing.T) {
	const guess = "彼は赤い車を売った。"
	if got := offered(t, judged(credulous{[]string{guess, redCar}, []string{guess}}), Request{English: redCarInEnglish}); !slices.Contains(got, redCar) || slices.Contains(got, guess) {
		t.Errorf("got %q", got)
	}
	if got := offered(t, judged(credulous{[]string{guess}, []string{guess}}), Request{English: redCarInEnglish}); got != nil {
		t.Errorf("got %q", got)
	}
}

func TestDecodedSentencesKeepParticlesEndingsAndKin(t *testing.T) {
	for original, wrong := range map[string]string{
		"これは誰のですか。":     "これは誰ですか。",
		"駅への道を教えて。":     "駅へ道を教えて。",
		"何か飲むものある？":     "何か飲むことある？",
		"君のお母さんに会った。":   "君の母に会った。",
		"本を読んでいる。":      "本を読む。",
		"火事がおこった。":      "火事が怒った。",
		"資料を見ます。":       "資料をご覧になります。",
		"赤い傘を買った。":      "傘を買った。",
		"どこで買ったの？":      "どこで買ったか。",
		"待ってください。行きます。": "待って。行きます。",
	} {
		if got := offered(t, judged(credulous{outputs: []string{wrong}}), Request{Japanese: original, Limit: 99}); slices.Contains(got, wrong) {
			t.Errorf("%s gave %s", original, wrong)
		}
	}
}

func TestACheckedEditIsJudgedAlone(t *testing.T) {
	const original, restored = "傘、持ってる？", "傘を持ってる？"
	if got := offered(t, judged(credulous{}), Request{Japanese: original, Limit: 99}); !slices.Contains(got, restored) {
		t.Errorf("got %q", got)
	}
	for _, text := range offered(t, judged(credulous{doubted: []string{restored}}), Request{Japanese: original, Limit: 99}) {
		if strings.Contains(text, "傘を") {
			t.Errorf("%s has the doubted edit", text)
		}
	}
}

func TestEvenACredulousModelBreaksNoWord(t *testing.T) {
	for original, wrong := range map[string]string{"兄よりも速い。": "もも", "明日は間違いなく晴れる。": "ミス", "昨日買った本を読んだ。": "昨日は", "一人で暮らしている。": "一人に"} {
		for _, text := range offered(t, judged(credulous{}), Request{Japanese: original, Limit: 99}) {
			if strings.Contains(text, wrong) {
				t.Errorf("%s gave %s", original, text)
			}
		}
	}
}

func TestOnlyTheWritersEnglishNamesAThirdPerson(t *testing.T) {
	const original, named = "赤い車を買った。", redCar
	for english, want := range map[string]bool{redCarInEnglish: true, "": false} {
		if got := offered(t, judged(credulous{}), Request{English: english, Japanese: original, Limit: 99}); slices.Contains(got, named) != want {
			t.Errorf("with %q: %q", english, got)
		}
	}
}

func TestABrokenTranslationNeverLeads(t *testing.T) {
	for _, broken := range []string{"私は彼を恋しい。", "本を読みなければならない。", "外国国に行った。", "「先生なの？」「そうだ。"} {
		if got := offered(t, judged(credulous{outputs: []string{broken}}), Request{English: redCarInEnglish}); got != nil {
			t.Errorf("got %q", got)
		}
	}
}

func TestASureTranslationJoinsTheModelAnswer(t *testing.T) {
	const english, answer = "He is a fast runner.", "彼は足が速い。"
	for translation, want := range map[string]bool{"彼は走るのが速い。": true, "彼は走るのが速くない。": false, "彼は走るのが遅い。": false} {
		if got := offered(t, judged(credulous{outputs: []string{translation}}), Request{English: english, Japanese: answer, Limit: 99}); slices.Contains(got, translation) != want {
			t.Errorf("%s: %q", translation, got)
		}
	}
}

func TestEndingsAndSpellingsDoNotFillTheList(t *testing.T) {
	if got := offered(t, New(nil, Judge{}), Request{Japanese: "猫が寝ている。"}); len(got) == 0 || len(got) > mostEndings {
		t.Errorf("got %q", got)
	}
}

func TestSelectionVariesTheWording(t *testing.T) {
	wordings := map[string]bool{}
	for _, text := range offered(t, New(nil, Judge{}), Request{Japanese: "私は友達ととても面白い映画を見た。"}) {
		wordings[analyse(text, setting{}).wording()] = true
	}
	if len(wordings) < 5 {
		t.Errorf("only %v", wordings)
	}
}

func TestThePapersMethodIsNotVetted(t *testing.T) {
	outputs := []string{"彼は赤い車を売った。", "彼は赤い車を買いました。"}
	result, err := judged(credulous{outputs: outputs}).PaperAlternatives(context.Background(), Request{English: redCarInEnglish, Japanese: redCar})
	if got := result.Alternatives; err != nil || len(got) != 2 || got[0].Text != outputs[0] || got[0].Score >= got[1].Score {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestTranslates(t *testing.T) {
	engine := judged(credulous{doubted: []string{"It rains."}})
	if !engine.Translates(redCarInEnglish, redCar) || engine.Translates("It rains.", redCar) || New(nil, Judge{}).Translates(redCarInEnglish, redCar) {
		t.Error("only the likely pair should be confirmed")
	}
}

type broken struct{ credulous }

func (broken) Score([]translator.Pair) []translator.Likelihood { panic("broken") }

func TestAModelsPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if fault := recover(); fault != "broken" {
			t.Errorf("got %v", fault)
		}
	}()
	judged(broken{}).Translates(redCarInEnglish, redCar)
}

func TestCancelling(t *testing.T) {
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	if _, err := judged(credulous{}).Alternatives(ctx, Request{Japanese: redCar}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}
