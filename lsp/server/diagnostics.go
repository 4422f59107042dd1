package server

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"tensaku/lsp/review"
	"tensaku/lsp/settings"
)

// status is the parameter of tensaku/status.
type status struct {
	URI      string `json:"uri"`
	State    string `json:"state"` // checking, ready or off
	Findings int    `json:"findings"`
}

func (r *report) diagnostics(findings []review.Finding) []protocol.Diagnostic {
	places := locator{text: r.text}
	severity := protocol.DiagnosticSeverity(1 + slices.Index(settings.Severities[:], r.settings.Severity))
	diagnostics := make([]protocol.Diagnostic, len(findings))
	for i, finding := range findings {
		diagnostics[i] = protocol.Diagnostic{
			Range:    places.rangeOf(finding.Mark),
			Severity: severity,
			Code:     protocol.String(finding.Rule),
			Source:   protocol.NewOptional("tensaku"),
			Message:  protocol.String(finding.Message),
		}
	}
	return diagnostics
}

// looksLike reports whether two reports on one version have the same diagnostics.
func (r *report) looksLike(other *report) bool {
	return r.settings.Severity == other.settings.Severity && slices.EqualFunc(r.findings, other.findings, func(a, b review.Finding) bool {
		return a.Mark == b.Mark && a.Rule == b.Rule && a.Message == b.Message
	})
}

// publish tells the editor what is new in a report. The previous one is on the same version, or nil.
func (s *server) publish(d *document, r, previous *report) {
	switch {
	case previous != nil && r.looksLike(previous):
	case !s.editor.pulls:
		s.notify("textDocument/publishDiagnostics", &protocol.PublishDiagnosticsParams{
			URI: uri.URI(r.uri), Version: protocol.NewOptional(r.version), Diagnostics: r.diagnostics(r.findings),
		})
	case previous != nil:
		s.refreshDiagnostics()
	}

	now := status{r.uri, "ready", len(r.findings)}
	if r.prose == nil || !r.settings.English && !r.settings.Japanese {
		now.State = "off"
	} else if !r.complete {
		now.State = "checking"
	}
	if s.editor.wantsStatus && now != d.status {
		d.status = now
		s.notify("tensaku/status", now)
	}
}

// refreshDiagnostics asks the editor to pull again. While it has not answered, further wishes become one.
func (s *server) refreshDiagnostics() {
	if s.refreshes.Add(1) > 1 {
		return
	}
	go func() {
		for wishes := s.refreshes.Load(); wishes > 0; wishes = s.refreshes.Add(-wishes) {
			s.call("workspace/diagnostic/refresh", nil, nil)
		}
	}()
}

// withdraw clears a closed document's diagnostics. An editor that pulls clears them itself.
func (s *server) withdraw(d *document) {
	if !s.editor.pulls {
		s.notify("textDocument/publishDiagnostics", &protocol.PublishDiagnosticsParams{URI: uri.URI(d.uri), Diagnostics: []protocol.Diagnostic{}})
	}
}

func (s *server) diagnostic(ctx context.Context, params documentParams) (any, error) {
	r, err := s.awaitReport(ctx, params.TextDocument.URI, wanted{complete: !s.editor.pulls, orLater: true})
	if err != nil {
		return nil, err
	}
	items := []protocol.Diagnostic{}
	if r != nil {
		items = r.diagnostics(r.findings)
	}
	return &protocol.FullDocumentDiagnosticReport{Kind: "full", Items: items}, nil
}
