package server

import (
	"context"
	"errors"
	"runtime/debug"
	"sync"

	"tensaku/model/paraphrase"
)

const (
	// japaneseGCPercent keeps the heap close to the dictionary's 88 MB.
	japaneseGCPercent = 15
	// rememberedRequests bounds the answers kept. Editors ask again at every move of the cursor.
	rememberedRequests = 64
)

// Rephraser finds alternatives to a Japanese sentence, as a paraphrase.Engine does.
type Rephraser interface {
	Alternatives(ctx context.Context, request paraphrase.Request) (paraphrase.Result, error)
	Translates(english, japanese string) bool
}

// japaneseModel loads the Rephraser on first need, and remembers its answers.
type japaneseModel struct {
	once      sync.Once
	loaded    chan struct{} // closed when rephraser or err is set
	rephraser Rephraser
	err       error

	mutex   sync.Mutex // held through a request, so that a moving cursor cannot take every core
	answers map[paraphrase.Request]paraphrase.Result
}

// loadJapanese starts the loading if need be, and returns a channel that is closed when it is over.
func (s *server) loadJapanese() <-chan struct{} {
	m := &s.japanese
	m.once.Do(func() {
		m.loaded, m.answers = make(chan struct{}), map[paraphrase.Request]paraphrase.Result{}
		go func() {
			defer close(m.loaded)
			debug.SetGCPercent(japaneseGCPercent)
			if !s.survives("loading the Japanese model", func() { m.rephraser, m.err = s.config.Rephraser() }) {
				m.err = errors.New("see the server's log")
			}
			go debug.FreeOSMemory()
		}()
	})
	return m.loaded
}

// alternatives uses the request's English only if the model confirms that it is the translation.
func (m *japaneseModel) alternatives(ctx context.Context, request paraphrase.Request) (paraphrase.Result, error) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if result, known := m.answers[request]; known || ctx.Err() != nil {
		return result, ctx.Err()
	}
	confirmed := request
	if request.English != "" && !m.rephraser.Translates(request.English, request.Japanese) {
		confirmed.English = ""
	}
	result, err := m.rephraser.Alternatives(ctx, confirmed)
	if err == nil {
		if len(m.answers) >= rememberedRequests {
			clear(m.answers)
		}
		m.answers[request] = result
	}
	return result, err
}
