package server

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"tensaku/lsp/review"
	"tensaku/model/english"
	"tensaku/model/feedback/detect"
	"tensaku/model/locale"
)

const (
	kindQuickFix = protocol.CodeActionKindQuickFix
	kindRewrite  = protocol.CodeActionKindRefactorRewrite
	kindFixAll   = protocol.CodeActionKindSourceFixAll + ".tensaku"

	// savePatience is how long a request for fix-all alone may wait. The editor is holding up a save for it.
	savePatience = 100 * time.Millisecond
	// offeredFindings is the most findings in a selection that get actions of their own.
	offeredFindings = 20
)

type codeActionParams struct {
	documentParams
	Range   region `json:"range"`
	Context struct {
		Only        []protocol.CodeActionKind      `json:"only"`
		TriggerKind protocol.CodeActionTriggerKind `json:"triggerKind"`
	} `json:"context"`
}

// wants reports whether the request admits a kind of action. A kind admits those below it.
func (p codeActionParams) wants(kind protocol.CodeActionKind) bool {
	return len(p.Context.Only) == 0 || slices.ContainsFunc(p.Context.Only, func(only protocol.CodeActionKind) bool {
		return only == "" || strings.HasPrefix(string(kind)+".", string(only)+".")
	})
}

func (p codeActionParams) automatic() bool {
	return p.Context.TriggerKind == protocol.CodeActionTriggerKindAutomatic
}

func (s *server) codeAction(ctx context.Context, params codeActionParams) (any, error) {
	actions := []protocol.CodeAction{}
	saving := !params.wants(kindQuickFix) && !params.wants(kindRewrite)
	if saving {
		if !params.wants(kindFixAll) {
			return actions, nil
		}
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, savePatience)
		defer cancel()
	}
	r, err := s.awaitReport(ctx, params.TextDocument.URI, wanted{})
	if errors.Is(err, context.Canceled) {
		return nil, err
	} else if r == nil || r.prose == nil {
		return actions, nil
	}

	span := r.text.span(params.Range)
	var here []review.Finding
	if params.wants(kindQuickFix) {
		here = r.findingsNear(span, !params.automatic())
		actions = append(actions, s.quickFixes(r, here)...)
	}
	if !saving {
		rewrites, err := s.rewrites(ctx, r, span, params)
		if err != nil {
			return nil, err
		}
		actions = append(actions, rewrites...)
	}
	// Unasked, fix-all is offered beside a finding's own fix when it would do more.
	edits := review.SureEdits(r.findings)
	if asked := len(params.Context.Only) > 0; params.wants(kindFixAll) && (asked && len(edits) > 0 || len(here) > 0 && len(edits) > 1) {
		title := locale.Text{En: "Apply the surest fixes in this file (%d)", Ja: "このファイルの確実な修正をすべて適用（%d 件）"}
		actions = append(actions, protocol.CodeAction{Title: fmt.Sprintf(title.In(r.language), len(edits)), Kind: new(kindFixAll), Edit: s.workspaceEdit(r, edits...)})
	}
	return actions, nil
}

// findingsNear returns the findings that touch a span. If there are none, it may widen the span to its sentence.
func (r *report) findingsNear(span english.Span, widen bool) (near []review.Finding) {
	for _, finding := range r.findings {
		if finding.Mark.Start <= span.End && span.Start <= finding.Mark.End && len(near) < offeredFindings {
			near = append(near, finding)
		}
	}
	if index, _, found := r.prose.At(span.Start); found && widen && near == nil {
		return r.findingsNear(r.prose.Sentences[index].Span(), false)
	}
	return near
}

// quickFixes returns every fix, and after them the ways to silence each finding.
func (s *server) quickFixes(r *report, findings []review.Finding) []protocol.CodeAction {
	var fixes, silencers []protocol.CodeAction
	diagnostics := r.diagnostics(findings)
	for i, finding := range findings {
		action := func(title string) protocol.CodeAction {
			return protocol.CodeAction{Title: title, Kind: new(kindQuickFix), Diagnostics: diagnostics[i : i+1]}
		}
		for j, edit := range finding.Edits {
			fix := action(fixTitle(finding.Sentence, finding.Fixes[j], r.language))
			fix.Edit, fix.IsPreferred = s.workspaceEdit(r, edit), new(j == 0)
			fixes = append(fixes, fix)
		}
		marked := finding.Sentence[finding.Start:finding.End]
		ignore := action(fmt.Sprintf(locale.Text{En: "Ignore this finding on “%s”", Ja: "「%s」へのこの指摘を無視"}.In(r.language), marked))
		ignore.Command = command(ignore.Title, commandIgnore, finding.ID, finding.Phrase)
		silencers = append(silencers, ignore)
		if finding.Phrase != "" {
			accept := action(fmt.Sprintf(locale.Text{En: "Always accept “%s”", Ja: "「%s」を常に許可"}.In(r.language), finding.Phrase))
			accept.Command = command(accept.Title, commandAccept, finding.Phrase)
			silencers = append(silencers, accept)
		}
	}
	return append(fixes, silencers...)
}

// fixTitle names the whole words that a fix changes.
func fixTitle(sentence string, fix detect.Edit, language locale.Language) string {
	fixed := sentence[:fix.Start] + fix.Text + sentence[fix.End:]
	before, after := english.Words(sentence), english.Words(fixed)
	for len(before) > 0 && len(after) > 0 && before[0].Text == after[0].Text {
		before, after = before[1:], after[1:]
	}
	// A word that only gains or loses the sentence's capital is not part of the change.
	for len(before) > 0 && len(after) > 0 && strings.EqualFold(before[len(before)-1].Text, after[len(after)-1].Text) && len(before)+len(after) > 2 {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	quote := func(text string, words []english.Word) string { return text[words[0].Start:words[len(words)-1].End] }
	switch {
	case len(before) > 0 && len(after) > 0:
		return fmt.Sprintf(locale.Text{En: "Replace “%s” with “%s”", Ja: "「%s」を「%s」に置き換える"}.In(language), quote(sentence, before), quote(fixed, after))
	case len(before) > 0:
		return fmt.Sprintf(locale.Text{En: "Delete “%s”", Ja: "「%s」を削除"}.In(language), quote(sentence, before))
	case len(after) > 0:
		return fmt.Sprintf(locale.Text{En: "Insert “%s”", Ja: "「%s」を挿入"}.In(language), quote(fixed, after))
	}
	return locale.Text{En: "Apply the fix", Ja: "修正を適用"}.In(language)
}

// workspaceEdit carries the document's version where the editor allows, so that it refuses an edit to text that has changed.
func (s *server) workspaceEdit(r *report, edits ...detect.Edit) *protocol.WorkspaceEdit {
	places := locator{text: r.text}
	plain := make([]protocol.TextEdit, len(edits))
	versioned := &protocol.TextDocumentEdit{}
	for i, edit := range edits {
		plain[i] = protocol.TextEdit{Range: places.rangeOf(edit.Span), NewText: edit.Text}
		versioned.Edits = append(versioned.Edits, &plain[i])
	}
	if !s.editor.versionedEdits {
		return &protocol.WorkspaceEdit{Changes: map[uri.URI][]protocol.TextEdit{uri.URI(r.uri): plain}}
	}
	versioned.TextDocument.URI, versioned.TextDocument.Version = uri.URI(r.uri), &r.version
	return &protocol.WorkspaceEdit{DocumentChanges: []protocol.DocumentChange{versioned}}
}
