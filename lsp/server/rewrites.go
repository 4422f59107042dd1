package server

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/rivo/uniseg"
	"go.lsp.dev/protocol"

	"tensaku/lsp/prose"
	"tensaku/model/english"
	"tensaku/model/feedback/detect"
	"tensaku/model/locale"
	"tensaku/model/paraphrase"
)

const (
	// offeredAlternatives are shared among the selection's sentences, if there are no more than rephrasedSentences.
	offeredAlternatives = 10
	rephrasedSentences  = 3
	// listedUnchanged is how many of the sentences that a change of register left alone are quoted.
	listedUnchanged = 5
	titleColumns    = 80
)

// rewrites returns the actions on the Japanese sentences in a span.
func (s *server) rewrites(ctx context.Context, r *report, span english.Span, params codeActionParams) ([]protocol.CodeAction, error) {
	if s.config.Rephraser == nil || !r.settings.Japanese {
		return nil, nil
	}
	selected := r.japaneseIn(span)
	if len(selected) == 0 {
		return nil, nil
	}
	loaded := s.loadJapanese()
	if params.automatic() {
		select {
		case <-loaded:
		default:
			return nil, nil
		}
	}
	select {
	case <-loaded:
	case <-ctx.Done():
		return nil, ctx.Err()
	}

	var actions []protocol.CodeAction
	var reason string
	if s.japanese.err != nil {
		reason = fmt.Sprintf(locale.Text{En: "Japanese could not be loaded: %v", Ja: "日本語のモデルを読み込めません: %v"}.In(r.language), s.japanese.err)
	} else {
		var err error
		if actions, reason, err = s.alternatives(ctx, r, selected); err != nil {
			return nil, err
		}
		for _, change := range []registerChange{
			{paraphrase.MakePolite, locale.Text{En: "Make polite (です・ます)", Ja: "敬体（です・ます）にする"}},
			{paraphrase.MakePlain, locale.Text{En: "Make plain (だ・する)", Ja: "常体（だ・する）にする"}},
		} {
			actions = append(actions, s.changeRegister(ctx, r, selected, change, !params.automatic())...)
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	if reason != "" && !params.automatic() {
		// Not every editor shows a disabled action, so this one shows its message whole.
		title := shorten(reason, titleColumns)
		actions = append(actions, protocol.CodeAction{Title: title, Command: command(title, commandTell, reason)})
	}
	kind := kindRewrite
	if !params.wants(kindRewrite) {
		kind = kindQuickFix
	}
	for i := range actions {
		actions[i].Kind = &kind
	}
	return actions, nil
}

// japaneseIn returns the indexes of the Japanese sentences that a selection overlaps, or of the one at a cursor.
func (r *report) japaneseIn(span english.Span) (selected []int) {
	sentences := r.prose.Sentences
	if span.Start == span.End {
		if index, _, found := r.prose.At(span.Start); found && sentences[index].IsJapanese() {
			return []int{index}
		}
		return nil
	}
	for i := range sentences {
		if own := sentences[i].Span(); own.Start < span.End && span.Start < own.End && sentences[i].IsJapanese() {
			selected = append(selected, i)
		}
	}
	return selected
}

// alternatives returns an action for each alternative, or the reason why there is none.
func (s *server) alternatives(ctx context.Context, r *report, selected []int) (actions []protocol.CodeAction, reason string, err error) {
	why := locale.Text{En: "they would break the markup.", Ja: "書式を壊さずに言い換えられません。"}
	if len(selected) > rephrasedSentences {
		selected, why = nil, locale.Text{En: "select one sentence to see them.", Ja: "1 文だけ選択してください。"}
	}
	for _, index := range selected {
		sentence := &r.prose.Sentences[index]
		result, err := s.japanese.alternatives(ctx, paraphrase.Request{
			English: strings.Clone(r.englishAbove(index)), Japanese: strings.Clone(sentence.Text), Limit: offeredAlternatives / len(selected),
		})
		if err != nil {
			return nil, "", err
		}
		why = cmp.Or(result.Reason, why)
		for _, alternative := range result.Alternatives {
			if edit, safe := replaceWhole(sentence, alternative.Text); safe {
				actions = append(actions, protocol.CodeAction{Title: paraphrase.Title(sentence.Text, alternative, r.language), Edit: s.workspaceEdit(r, edit)})
			}
		}
	}
	if actions == nil {
		reason = locale.Text{En: "No alternatives: ", Ja: "言い換えなし: "}.In(r.language) + why.In(r.language)
	}
	return actions, reason, nil
}

// englishAbove returns the English sentence just before a Japanese one, with one empty line between them at most.
func (r *report) englishAbove(index int) string {
	if index == 0 {
		return ""
	}
	above := &r.prose.Sentences[index-1]
	end, start := above.Span().End, r.prose.Sentences[index].Span().Start
	if !above.IsEnglish() || end > start || strings.Count(r.text.source[end:start], "\n") > 2 {
		return ""
	}
	return above.Text
}

func replaceWhole(sentence *prose.Sentence, with string) (detect.Edit, bool) {
	return sentence.Edit(detect.Edit{Span: english.Span{End: len(sentence.Text)}, Text: with})
}

type registerChange struct {
	convert func(sentence string) paraphrase.Conversion
	title   locale.Text
}

// changeRegister returns one action for the whole selection, which names what it leaves unchanged.
// If it can change nothing, the action only says why, and only if explain is set.
func (s *server) changeRegister(ctx context.Context, r *report, selected []int, change registerChange, explain bool) []protocol.CodeAction {
	var edits []detect.Edit
	var unchanged []string
	for _, index := range selected {
		// An editor asks again at every step of a growing selection.
		if ctx.Err() != nil {
			return nil
		}
		sentence := &r.prose.Sentences[index]
		converted := change.convert(sentence.Text)
		why := converted.Unchanged
		if converted.Text != sentence.Text {
			if edit, safe := replaceWhole(sentence, converted.Text); safe {
				edits = append(edits, edit)
			} else {
				why = locale.Text{En: "the change would break its markup", Ja: "書式が壊れるため"}
			}
		}
		if why != (locale.Text{}) {
			unchanged = append(unchanged, fmt.Sprintf("「%s」: %s", shorten(sentence.Text, titleColumns/2), why.In(r.language)))
		}
	}
	// A footnote comes after its paragraph, though it stands inside it.
	slices.SortFunc(edits, func(a, b detect.Edit) int { return cmp.Compare(a.Start, b.Start) })

	action := protocol.CodeAction{Title: change.title.In(r.language)}
	if len(unchanged) > 0 {
		count := fmt.Sprintf(locale.Text{En: "%d of %d left unchanged", Ja: "%[2]d 文のうち %[1]d 文はそのまま"}.In(r.language), len(unchanged), len(selected))
		if len(unchanged) > listedUnchanged {
			unchanged = append(unchanged[:listedUnchanged], "…")
		}
		action.Title += ": " + count
		action.Command = command(action.Title, commandTell, count+": "+strings.Join(unchanged, " / "))
	}
	if len(edits) > 0 {
		action.Edit = s.workspaceEdit(r, edits...)
	} else if len(unchanged) == 0 || len(selected) == 1 || !explain {
		return nil
	}
	return []protocol.CodeAction{action}
}

// shorten cuts a text to a number of columns.
func shorten(text string, columns int) string {
	if uniseg.StringWidth(text) <= columns {
		return text
	}
	end := 0
	for clusters := uniseg.NewGraphemes(text); clusters.Next() && columns > clusters.Width(); columns -= clusters.Width() {
		_, end = clusters.Positions()
	}
	return text[:end] + "…"
}
