package server

import (
	"context"
	"fmt"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"

	"tensaku/lsp/review"
	"tensaku/model/locale"
)

// The commands run in the server, so that their actions work in every editor. Every argument is a string.
const (
	commandIgnore     = "tensaku.ignore"     // a finding's ID and its phrase
	commandAccept     = "tensaku.accept"     // a phrase
	commandTell       = "tensaku.tell"       // a message to show
	commandFixAll     = "tensaku.fixAll"     // a document's URI
	commandClearCache = "tensaku.clearCache" // none
)

func command(title, name string, arguments ...string) protocol.Command {
	c := protocol.Command{Title: title, Command: name}
	for _, argument := range arguments {
		// A string always encodes.
		encoded, _ := protocol.Marshal(argument)
		c.Arguments = append(c.Arguments, encoded)
	}
	return c
}

type executeCommandParams struct {
	Command   string   `json:"command"`
	Arguments []string `json:"arguments"`
}

func (s *server) executeCommand(ctx context.Context, params executeCommandParams) (any, error) {
	var err error
	switch name, arguments := params.Command, params.Arguments; {
	case name == commandFixAll && len(arguments) == 1:
		return nil, s.fixAll(ctx, arguments[0])
	case name == commandIgnore && len(arguments) == 2:
		jsonrpc2.Async(ctx)
		err = s.config.Settings.Ignore(arguments[0], arguments[1])
		s.reloadSettings()
	case name == commandAccept && len(arguments) == 1:
		jsonrpc2.Async(ctx)
		err = s.config.Settings.Accept(arguments[0])
		s.reloadSettings()
	case name == commandTell && len(arguments) == 1:
		s.show(protocol.MessageTypeInfo, arguments[0])
	case name == commandClearCache:
		jsonrpc2.Async(ctx)
		err = s.config.Cache.Clear()
	default:
		return nil, jsonrpc2.Errorf(jsonrpc2.InvalidParams, "there is no command %q with %d arguments", name, len(arguments))
	}
	if err != nil {
		// Some editors only log a failed command, and the user must know that a choice was not saved.
		s.show(protocol.MessageTypeError, err.Error())
	}
	return nil, err
}

func (s *server) fixAll(ctx context.Context, uri string) error {
	r, err := s.awaitReport(ctx, uri, wanted{complete: true})
	if err != nil {
		return err
	} else if r == nil {
		return jsonrpc2.Errorf(jsonrpc2.InvalidParams, "%s is not open", uri)
	}
	edits := review.SureEdits(r.findings)
	if len(edits) > 0 {
		var answer protocol.ApplyWorkspaceEditResult
		if s.call("workspace/applyEdit", &protocol.ApplyWorkspaceEditParams{Edit: *s.workspaceEdit(r, edits...)}, &answer); !answer.Applied {
			s.show(protocol.MessageTypeWarning, locale.Text{
				En: "The editor did not apply the fixes. The text may have changed: try again.",
				Ja: "修正は適用されませんでした。文章が変更された可能性があります。もう一度お試しください。",
			}.In(r.language))
			return nil
		}
	}
	done := locale.Text{En: "Fixes applied: %d. Findings left for you to judge: %d.", Ja: "%d 件を修正しました。ご自身で判断していただく指摘は %d 件です。"}
	s.show(protocol.MessageTypeInfo, fmt.Sprintf(done.In(r.language), len(edits), len(r.findings)-len(edits)))
	return nil
}
