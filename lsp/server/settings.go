package server

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"tensaku/lsp/review"
	"tensaku/lsp/settings"
	"tensaku/model/locale"
)

const (
	// answerPatience is how long a new document waits for the editor to send its settings.
	answerPatience = 500 * time.Millisecond
	// sheetPatience is how long checking waits for a teacher's sheet. A slower one takes effect when it is ready.
	sheetPatience = 200 * time.Millisecond
)

// ownSection takes settings that come bare or under our name.
func ownSection(value any) map[string]any {
	if object := lookUp[map[string]any](value); object != nil {
		if section, named := object["tensaku"]; named {
			return lookUp[map[string]any](section)
		}
		return object
	}
	return nil
}

// askSettings asks the editor for a document's settings, in the background. It needs the mutex.
func (s *server) askSettings(d *document) {
	if !s.editor.configurable {
		d.answered, d.todo.settings = true, true
		return
	}
	d.asked++
	asked := d.asked
	locked := func(change func()) {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		change()
		s.wakeChecker()
	}
	impatience := time.AfterFunc(answerPatience, func() { locked(func() { d.answered = true }) })
	go func() {
		var sections []any
		s.call("workspace/configuration", &protocol.ConfigurationParams{
			Items: []protocol.ConfigurationItem{{ScopeURI: new(uri.URI(d.uri)), Section: new("tensaku")}},
		}, &sections)
		impatience.Stop()
		locked(func() {
			if d.answered = true; asked == d.asked && len(sections) > 0 {
				d.section, d.todo.settings = ownSection(sections[0]), true
			}
		})
	}()
}

type didChangeConfigurationParams struct {
	Settings any `json:"settings"`
}

func (s *server) didChangeConfiguration(params didChangeConfigurationParams) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	// An editor that can be asked sends here whatever it has, other servers' sections too.
	if !s.editor.configurable && params.Settings != nil || lookUp[any](params.Settings, "tensaku") != nil {
		s.pushed = ownSection(params.Settings)
	}
	s.askAllSettings()
	return nil
}

type didChangeWorkspaceFoldersParams struct {
	Event struct {
		Added   []folder `json:"added"`
		Removed []folder `json:"removed"`
	} `json:"event"`
}

func (s *server) didChangeWorkspaceFolders(params didChangeWorkspaceFoldersParams) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, removed := range params.Event.Removed {
		s.roots = slices.DeleteFunc(s.roots, func(root string) bool { return root == pathOf(removed.URI) })
	}
	s.addRoots(params.Event.Added)
	s.askAllSettings()
	return nil
}

// askAllSettings needs the mutex.
func (s *server) askAllSettings() {
	for _, d := range s.documents {
		s.askSettings(d)
	}
	s.wakeChecker()
}

// addRoots needs the mutex.
func (s *server) addRoots(folders []folder) {
	for _, f := range folders {
		if path := pathOf(f.URI); path != "" {
			s.roots = append(s.roots, path)
		}
	}
}

// rootOf returns the innermost workspace folder that holds a file, or else the first, or else the file's own. It needs the mutex.
func (s *server) rootOf(path string) (innermost string) {
	for _, root := range s.roots {
		if inside, err := filepath.Rel(root, path); err == nil && filepath.IsLocal(inside) && len(root) > len(innermost) {
			innermost = root
		}
	}
	if innermost != "" {
		return innermost
	} else if len(s.roots) > 0 {
		return s.roots[0]
	}
	return filepath.Dir(path)
}

// reloadSettings has every document's settings read again, because a file of them has changed.
func (s *server) reloadSettings() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, d := range s.documents {
		d.todo.settings = true
	}
	s.wakeChecker()
}

// settingsFor reads a document's settings and the sheet that they name, and watches their files.
func (s *server) settingsFor(d *document) settings.Settings {
	s.mutex.Lock()
	layer := settings.Layer{Source: "editor settings", Folder: s.rootOf(d.path), Values: map[string]any{}}
	for _, values := range []map[string]any{s.pushed, d.section} {
		for key, value := range values {
			if value != nil {
				layer.Values[key] = value
			}
		}
	}
	s.mutex.Unlock()

	found, problems := s.config.Settings.For(d.path, &layer)
	found, err := s.config.Flags.Apply(found)
	for _, problem := range append(problems, err) {
		if problem != nil {
			s.warnOnce(problem.Error())
		}
	}
	s.watcher.watch(found.Files...)
	if found.Comments != "" {
		s.watcher.watch(found.Comments)
		s.loadComments(found)
	}
	return found
}

// loadComments reads a sheet if it has changed. New rows need the model, so it may finish in the background.
func (s *server) loadComments(found settings.Settings) {
	engine, err := s.engine()
	// A load that is still running ends by reloading every document's settings, which comes back here.
	if err != nil || !s.loading.CompareAndSwap(false, true) {
		return
	}
	done, late := make(chan struct{}), make(chan struct{})
	go func() {
		s.survives("loading "+found.Comments, func() {
			problems, err := engine.LoadComments(found)
			if err != nil {
				problems = []error{err}
			}
			s.warnOfSheet(problems, found.Language(s.editor.locale))
		})
		s.loading.Store(false)
		select {
		case done <- struct{}{}:
		case <-late:
			s.reloadSettings()
		}
	}()
	select {
	case <-done:
	case <-time.After(sheetPatience):
		close(late)
	}
}

func (s *server) warnOfSheet(problems []error, language locale.Language) {
	var lines []string
	for _, problem := range problems {
		lines = append(lines, review.Worded(problem, language))
	}
	if lines != nil {
		s.warnOnce(strings.Join(lines, "\n"))
	}
}
