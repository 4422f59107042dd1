package server

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"tensaku/lsp/prose"
	"tensaku/model/locale"
)

const (
	// stepBytes is how much prose the model reads between two looks at the queue. An edit waits for one step at most.
	stepBytes = 2500
	// reportEvery spaces the reports on a long file, since each one lists every finding so far.
	reportEvery = 150 * time.Millisecond
	// settingsEvery is how old a document's settings may be after an edit. It catches files that could not be watched.
	settingsEvery = 2 * time.Second
)

// job is one turn of the checker, with the version of the document that it is for.
type job struct {
	*document
	todo    todo
	text    text
	version int32
	focus   int
}

// checkDocuments is the checker. It alone publishes diagnostics, so they go out in order.
func (s *server) checkDocuments() {
	// The model loads while the editor is still introducing itself.
	s.survives("loading the English model", func() { _, _ = s.engine() })
	for s.ctx.Err() == nil {
		closed, next := s.nextJob()
		for _, d := range closed {
			d.save()
			s.withdraw(d)
		}
		if next == nil {
			select {
			case <-s.wake:
			case <-s.ctx.Done():
			}
		} else if !s.survives("checking "+next.uri, func() { s.work(next) }) {
			// The draft may be half updated. The next edit starts a new one.
			next.draft, next.parsed = nil, false
			next.latest = report{uri: next.uri, text: next.text, version: next.version, settings: next.latest.settings, language: next.latest.language, complete: true}
			s.share(next.document)
		}
	}
	s.mutex.Lock()
	all := slices.AppendSeq(s.closed, maps.Values(s.documents))
	s.mutex.Unlock()
	for _, d := range all {
		d.save()
	}
}

func (s *server) wakeChecker() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// nextJob takes the closed documents, and the work on the one that the user waits for, or else touched last.
func (s *server) nextJob() (closed []*document, next *job) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	closed, s.closed = s.closed, nil
	var first *document
	for _, d := range s.documents {
		if d.todo == (todo{}) || !d.answered {
			continue
		}
		if first == nil || d.todo.urgent && !first.todo.urgent || d.todo.urgent == first.todo.urgent && d.touched > first.touched {
			first = d
		}
	}
	if first != nil {
		next = &job{first, first.todo, first.text, first.version, first.focus}
		first.todo = todo{}
	}
	return closed, next
}

func (s *server) work(j *job) {
	latest := &j.latest
	if j.todo.settings {
		latest.settings, j.settingsAt = s.settingsFor(j.document), time.Now()
		latest.language = latest.settings.Language(s.editor.locale)
	}
	fresh := j.todo.settings || j.todo.parse
	if fresh {
		s.update(j)
	}
	if fresh || j.todo.advance {
		s.advance(j, fresh)
	}
	if j.todo.save {
		j.save()
	}
	// The disk can be slow, so the edit has been answered first.
	if j.todo.parse && time.Since(j.settingsAt) > settingsEvery {
		s.mutex.Lock()
		j.document.todo.settings = true
		s.mutex.Unlock()
	}
}

// update parses the document if it has changed, and brings its draft up to date.
func (s *server) update(j *job) {
	latest := &j.latest
	latest.uri, latest.text, latest.version = j.uri, j.text, j.version
	var err error
	switch {
	case !j.prose || !latest.settings.Checks(j.syntax.Format()):
		latest.prose, j.parsed = nil, false
	case j.todo.parse || !j.parsed:
		j.parsed = true
		// The error's line number moves as the user types, and is no reason to warn again.
		if latest.prose, err = prose.Parse(j.syntax, j.text.source); err != nil && !j.refused {
			j.refused = true
			s.warnOnce(fmt.Sprintf(locale.Text{En: "%s is not checked: %v", Ja: "%s はチェックされません: %v"}.In(latest.language), j.uri, err))
		}
	}
	if latest.prose == nil || !latest.settings.English {
		j.draft = nil
		return
	}
	engine, err := s.engine()
	if err != nil {
		s.warnOnce(fmt.Sprintf(locale.Text{En: "English cannot be checked: %v", Ja: "英語をチェックできません: %v"}.In(latest.language), err))
		return
	}
	if j.draft == nil {
		j.draft = engine.NewDraft()
	}
	j.draft.Update(latest.prose, latest.settings, latest.language, j.focus)
}

// advance checks the next sentences, and shares a report if it is the version's first or last, or one is due.
func (s *server) advance(j *job, first bool) {
	latest := &j.latest
	latest.findings, latest.complete = nil, true
	if j.draft != nil {
		j.draft.Advance(stepBytes)
		if latest.complete = j.draft.Complete(); !latest.complete {
			s.mutex.Lock()
			j.document.todo.advance = true
			s.mutex.Unlock()
			if !first && time.Since(j.reportedAt) < reportEvery {
				return
			}
		}
		latest.findings = j.draft.Findings()
	}
	s.share(j.document)
}

// share hands the latest report to requests and to the editor, unless the document has moved on.
func (s *server) share(d *document) {
	shared := d.latest
	s.mutex.Lock()
	current, previous := s.documents[d.uri] == d && !d.todo.parse, d.report
	if current {
		d.report = &shared
		d.announce()
	}
	s.mutex.Unlock()
	if current {
		d.reportedAt = time.Now()
		s.publish(d, &shared, previous)
	}
}

func (d *document) save() {
	if d.draft != nil {
		d.draft.Save()
	}
}
