package server

import (
	"path/filepath"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settleTime lets a program finish saving a file before it is read.
const settleTime = 50 * time.Millisecond

// watcher calls changed after one of some files is written, replaced or removed.
// Not every editor will watch files for a server, and none outside the workspace.
type watcher struct {
	changed func()

	mutex  sync.Mutex
	events *fsnotify.Watcher
	files  map[string]bool
	closed bool
}

// watch adds files, which need not exist. One that cannot be watched yet is tried again at the next call.
func (w *watcher) watch(files ...string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.closed {
		return
	}
	if w.events == nil {
		events, err := fsnotify.NewWatcher()
		if err != nil {
			return
		}
		w.events, w.files = events, map[string]bool{}
		go w.listen(events)
	}
	for _, file := range files {
		// Saving often replaces the file, so its folder is what is watched. A link is saved at its target.
		target, _ := filepath.EvalSymlinks(file)
		for _, name := range []string{file, target} {
			if name != "" && !w.files[name] {
				w.files[name] = w.events.Add(filepath.Dir(name)) == nil
			}
		}
	}
}

func (w *watcher) listen(events *fsnotify.Watcher) {
	settled := time.AfterFunc(time.Hour, w.changed)
	settled.Stop()
	defer settled.Stop()
	for open := true; open; {
		var event fsnotify.Event
		select {
		case event, open = <-events.Events:
		case _, open = <-events.Errors:
			// Events were lost.
			settled.Reset(settleTime)
		}
		w.mutex.Lock()
		if _, watched := w.files[event.Name]; watched {
			settled.Reset(settleTime)
		}
		w.mutex.Unlock()
	}
}

func (w *watcher) close() {
	w.mutex.Lock()
	events := w.events
	w.closed = true
	w.mutex.Unlock()
	if events != nil {
		_ = events.Close()
	}
}
