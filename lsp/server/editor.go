package server

import (
	"context"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"
)

// editor is what the editor has said of itself.
type editor struct {
	encoding protocol.PositionEncodingKind
	locale   string
	// What the protocol lets it declare.
	configurable, announcesSettings, pulls, refreshes, versionedEdits, markdown bool
	// What our own plugins declare among the initialization options.
	wantsStatus, hoverShowsDiagnostics bool
}

type folder struct {
	URI string `json:"uri"`
}

type initializeParams struct {
	Locale           string   `json:"locale"`
	RootURI          string   `json:"rootUri"`
	WorkspaceFolders []folder `json:"workspaceFolders"`
	Options          any      `json:"initializationOptions"`
	// Capabilities is read loosely, so that one oddly typed entry does not fail the session.
	Capabilities any `json:"capabilities"`
}

// lookUp follows keys down decoded JSON, and returns the zero value if no T is there.
func lookUp[T any](value any, keys ...string) T {
	for _, key := range keys {
		object, _ := value.(map[string]any)
		value = object[key]
	}
	found, _ := value.(T)
	return found
}

func newEditor(params initializeParams) *editor {
	can := params.Capabilities
	e := &editor{
		encoding:          protocol.PositionEncodingKindUTF16,
		locale:            params.Locale,
		configurable:      lookUp[bool](can, "workspace", "configuration"),
		announcesSettings: lookUp[bool](can, "workspace", "didChangeConfiguration", "dynamicRegistration"),
		refreshes:         lookUp[bool](can, "workspace", "diagnostics", "refreshSupport"),
		// Resource operations exist only inside versioned edits, and Neovim declares only those.
		versionedEdits: lookUp[bool](can, "workspace", "workspaceEdit", "documentChanges") ||
			lookUp[[]any](can, "workspace", "workspaceEdit", "resourceOperations") != nil,
		markdown: slices.Contains(lookUp[[]any](can, "textDocument", "hover", "contentFormat"), any("markdown")),
	}
	// Without refreshing, an editor that pulls would miss later findings and changes of settings.
	e.pulls = e.refreshes && lookUp[any](can, "textDocument", "diagnostic") != nil
	for _, offered := range lookUp[[]any](can, "general", "positionEncodings") {
		if offered == "utf-8" || offered == "utf-16" || offered == "utf-32" {
			e.encoding = protocol.PositionEncodingKind(offered.(string))
			break
		}
	}
	options := lookUp[map[string]any](params.Options)
	for key, option := range map[string]*bool{
		"status": &e.wantsStatus, "hoverShowsDiagnostics": &e.hoverShowsDiagnostics,
	} {
		*option = options[key] == true
		delete(options, key)
	}
	return e
}

func (s *server) initialize(_ context.Context, params initializeParams) (any, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.editor = newEditor(params)
	s.pushed = ownSection(params.Options)
	s.addRoots(append(params.WorkspaceFolders, folder{params.RootURI}))

	capabilities := protocol.ServerCapabilities{
		PositionEncoding: s.editor.encoding,
		TextDocumentSync: &protocol.TextDocumentSyncOptions{
			OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindIncremental), Save: protocol.Boolean(true),
		},
		HoverProvider: protocol.Boolean(true),
		CodeActionProvider: &protocol.CodeActionOptions{
			CodeActionKinds: []protocol.CodeActionKind{kindQuickFix, kindRewrite, kindFixAll},
		},
		ExecuteCommandProvider: protocol.ExecuteCommandOptions{
			Commands: []string{commandIgnore, commandAccept, commandTell, commandFixAll, commandClearCache},
		},
		Workspace: &protocol.WorkspaceOptions{
			WorkspaceFolders: &protocol.WorkspaceFoldersServerCapabilities{Supported: new(true), ChangeNotifications: protocol.Boolean(true)},
		},
	}
	if s.editor.pulls {
		capabilities.DiagnosticProvider = &protocol.DiagnosticOptions{Identifier: new("tensaku")}
	}
	return &protocol.InitializeResult{
		Capabilities: capabilities,
		ServerInfo:   protocol.ServerInfo{Name: "tensaku", Version: protocol.NewOptional(s.config.Version)},
	}, nil
}

func (s *server) initialized(any) error {
	if s.editor.announcesSettings {
		const method = "workspace/didChangeConfiguration"
		go s.call("client/registerCapability", &protocol.RegistrationParams{
			Registrations: []protocol.Registration{{ID: method, Method: method}},
		}, nil)
	}
	return nil
}

// call asks the editor and waits, so it must not run on the goroutine that reads messages. A refusal is only logged.
func (s *server) call(method string, params, result any) {
	if _, err := s.conn.Call(s.ctx, method, params, result); err != nil && s.ctx.Err() == nil {
		s.log.Printf("%s: %v", method, err)
	}
}

// pathOf returns "" for a URI that names no file.
func pathOf(address string) string {
	if parsed, err := uri.ParseStrict(address); err == nil && parsed.IsFile() {
		return parsed.FsPath()
	}
	return ""
}
