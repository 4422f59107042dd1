package server

import (
	"context"
	"errors"
	"strings"

	"go.lsp.dev/protocol"

	"tensaku/model/english"
	"tensaku/model/feedback"
	"tensaku/model/feedback/detect"
	"tensaku/model/usage"
)

// Explainer explains the preposition at an offset of a sentence, as a usage.Explainer does.
type Explainer interface {
	Explain(sentence string, analysis detect.Analysis, offset int, options usage.Options) (usage.Explanation, bool)
}

type hoverParams struct {
	documentParams
	Position position `json:"position"`
}

func (s *server) hover(ctx context.Context, params hoverParams) (any, error) {
	r, err := s.awaitReport(ctx, params.TextDocument.URI, wanted{})
	if errors.Is(err, context.Canceled) {
		return nil, err
	} else if r == nil || r.prose == nil || !r.settings.English {
		return nil, nil
	}
	at := r.text.offset(params.Position)
	index, offset, found := r.prose.At(at)
	if !found || !r.prose.Sentences[index].IsEnglish() {
		return nil, nil
	}
	sentence := &r.prose.Sentences[index]
	kind, escape, render, between := protocol.MarkupKindPlainText, strings.Clone, usage.Explanation.Text, "\n\n"
	if s.editor.markdown {
		kind, escape, render, between = protocol.MarkupKindMarkdown, usage.Escape, usage.Explanation.Markdown, "\n\n---\n\n"
	}

	var parts []string
	var span english.Span
	var shown []feedback.Finding
	for _, finding := range r.findingsNear(sentence.Span(), false) {
		if finding.Sentence != sentence.Text {
			continue
		}
		shown = append(shown, finding.Finding)
		// VS Code puts the diagnostic in the same popup. Elsewhere the hover is the one place to read it whole.
		if finding.Mark.Start <= at && at < finding.Mark.End && !s.editor.hoverShowsDiagnostics {
			parts, span = append(parts, escape(finding.Message)), finding.Mark
		}
	}
	if engine, err := s.engine(); err == nil && s.config.Explainer != nil {
		analysis := engine.Analyses([]string{sentence.Text}, r.settings)[0]
		if explanation, found := s.config.Explainer.Explain(sentence.Text, analysis, offset, usage.Options{Language: r.language, Findings: shown}); found {
			parts, span = append(parts, render(explanation)), sentence.Source(explanation.Span)
		}
	}
	if parts == nil {
		return nil, nil
	}
	places := locator{text: r.text}
	return &protocol.Hover{Contents: &protocol.MarkupContent{Kind: kind, Value: strings.Join(parts, between)}, Range: new(places.rangeOf(span))}, nil
}
