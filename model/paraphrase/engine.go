package paraphrase

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"tensaku/model/english"
	"tensaku/model/japanese"
	"tensaku/model/locale"
	"tensaku/model/logistic"
	"tensaku/model/seq2seq"
	"tensaku/model/seq2seq/translator"
)

// Model is what an Engine needs of a translator.Translator.
type Model interface {
	Translate(requests ...translator.Request) [][]translator.Candidate
	Score(pairs []translator.Pair) []translator.Likelihood
	Spread(n int) []seq2seq.Perturbation
	Unknown(direction translator.Direction, source string) []string
	PaperAnswers(english, modelAnswer string) []translator.Candidate
}

// Engine generates, vets and selects alternatives. It is safe for concurrent use.
type Engine struct {
	model Model
	judge Judge
}

// New returns an engine, and loads the dictionary. With a nil model it offers only what its rules are sure of.
func New(model Model, judge Judge) *Engine {
	japanese.Load()
	return &Engine{model, judge}
}

const defaultLimit = 10

// candidate is a possible alternative and what is known of it.
type candidate struct {
	*sentence
	evidence
	edits       []edit             // the rules that made it
	odds        float64            // the sum of those edits' odds
	differences []Difference       // from the sentence that it was checked against
	decoded     bool               // the model wrote it
	searched    float32            // its log-probability in the search that did
	described   []logistic.Feature // for its appeal
	trust       float64            // the probability that it is right
	appeal      float64            // the log-odds that a person would write it
}

// isCertain reports whether rules made the candidate that all hold in every context.
func (c *candidate) isCertain() bool {
	return c.edits != nil && !slices.ContainsFunc(c.edits, func(e edit) bool { return e.check != unchecked })
}

// Alternatives returns vetted alternatives, or the reason why there are none. Its only error is the context's.
func (e *Engine) Alternatives(ctx context.Context, request Request) (Result, error) {
	source, u, reason := e.read(request)
	if reason != (locale.Text{}) {
		return Result{Reason: reason}, nil
	}
	var original *sentence
	if u.core != "" {
		original = analyse(u.core, u.setting)
		if slips := original.slips(); len(slips) > 0 {
			slip := slips[0].explain()
			return Result{Reason: locale.Text{En: slip.En + "; mend that first.", Ja: slip.Ja + "。先に直してください。"}}, nil
		}
	}
	minScore := cmp.Or(request.MinScore, request.defaultMinScore())
	candidates := e.vetted(ctx, source, original)
	if ctx.Err() != nil {
		return Result{}, ctx.Err()
	}
	candidates = slices.DeleteFunc(candidates, func(c *candidate) bool { return c.trust < minScore })
	chosen := selectVaried(original, candidates, cmp.Or(request.Limit, defaultLimit))
	var result Result
	for _, c := range chosen {
		result.Alternatives = append(result.Alternatives, describe(cmp.Or(original, chosen[0].sentence), c.sentence, u, c.trust))
	}
	switch {
	case chosen != nil:
	case original == nil:
		result.Reason = locale.Text{En: "no translation was sure enough; add a model answer, or lower --min-score and check what comes.", Ja: "確かな訳が得られませんでした。模範解答を添えるか、--min-score を下げて結果を確かめてください。"}
	default:
		result.Reason = locale.Text{En: "no other wording was sure to keep the meaning.", Ja: "意味を確実に保てる言い換えが見つかりませんでした。"}
	}
	return result, nil
}

// PaperAlternatives returns what the method of Sawayama et al. gives, in its order and unvetted.
// Each score is how far vetting's rules find it to agree with the model answer, or without one with the first.
func (e *Engine) PaperAlternatives(ctx context.Context, request Request) (Result, error) {
	source, u, reason := e.read(request)
	if reason == (locale.Text{}) && (source == "" || e.model == nil) {
		reason = locale.Text{En: "the paper's method needs the English sentence and the model.", Ja: "論文の手法には英文とモデルが必要です。"}
	}
	if reason != (locale.Text{}) {
		return Result{Reason: reason}, nil
	}
	answers := e.model.PaperAnswers(source, u.core)
	if len(answers) == 0 {
		return Result{Reason: locale.Text{En: "no output passed the paper's filters.", Ja: "論文の条件を満たす文がありませんでした。"}}, ctx.Err()
	}
	anchor := analyse(cmp.Or(u.core, answers[0].Text), u.setting)
	var result Result
	for _, answer := range answers[:min(len(answers), cmp.Or(request.Limit, defaultLimit))] {
		s := analyse(answer.Text, u.setting)
		result.Alternatives = append(result.Alternatives, describe(anchor, s, u, agreement(compare(anchor, s))))
	}
	return result, ctx.Err()
}

func describe(anchor, s *sentence, u unit, score float64) Alternative {
	alternative := Alternative{Text: u.join(s.text), Register: s.register(), Score: score, Note: locale.Text{En: "translation", Ja: "訳例"}}
	if s.text != anchor.text {
		alternative.Note = note(anchor, s)
	}
	return alternative
}

// read checks a request, and gives the reason when it can have no alternatives.
func (e *Engine) read(request Request) (source string, u unit, reason locale.Text) {
	source, text := strings.TrimSpace(request.English), request.Japanese
	blank := strings.TrimSpace(text) == ""
	switch {
	case source == "" && blank:
		reason = locale.Text{En: "the line is empty.", Ja: "空行です。"}
	case !utf8.ValidString(source + text):
		reason = locale.Text{En: "the line is not UTF-8.", Ja: "UTF-8 ではない文字があります。"}
	case length(source) > MaxLength || length(text) > MaxLength:
		reason = textf("the sentence is longer than %d characters.", "文が %d 文字を超えています。", MaxLength)
	case source != "" && !english.IsEnglish(source) && (japanese.Is(source) || blank && !isASCIIWords(source)):
		reason = locale.Text{En: "the sentence is not English.", Ja: "英文ではありません。"}
	case blank && e.model == nil:
		reason = locale.Text{En: "translating needs the model.", Ja: "翻訳にはモデルが必要です。"}
	case !blank:
		if u = splitUnit(text); !u.isJapanese() {
			reason = locale.Text{En: "the sentence is not Japanese.", Ja: "日本語の文ではありません。"}
		}
	}
	return source, u, reason
}

// isASCIIWords accepts exercises too short for their language to be told, such as "Fire!".
func isASCIIWords(text string) bool {
	return len(strings.Fields(text)) <= 3 && len(text) == length(text) && strings.ContainsAny(strings.ToLower(text), "aeiouy")
}
