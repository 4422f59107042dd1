// Package review turns a document into findings, through the cache. The server and the commands all call it.
//
// An Engine checks whole documents. A Draft follows one document through its edits, and checks only what changed.
package review

import (
	"context"
	"runtime/debug"
	"sync"

	"tensaku/cache"
	"tensaku/lsp/prose"
	"tensaku/lsp/settings"
	"tensaku/model/feedback"
	"tensaku/model/feedback/detect"
)

// bulkBytes is how much prose goes to the model at once when nobody waits for the first findings.
const bulkBytes = 32 << 10

// Engine is safe for concurrent use.
type Engine struct {
	checker feedback.Checker
	version func() string
	cache   *cache.Cache
	recent  recent
	sheets  sheets
}

// New returns an engine over a checker and a cache, which may be nil.
func New(checker feedback.Checker, store *cache.Cache) *Engine {
	return &Engine{checker: checker, version: sync.OnceValue(func() string { return checker.Version() + " " + programVersion() }), cache: store}
}

// programVersion keeps releases apart in the cache: with the same weights, another may split words differently.
func programVersion() string {
	if build, ok := debug.ReadBuildInfo(); ok {
		return build.Main.Version
	}
	return ""
}

// Close writes what is still queued for the cache.
func (e *Engine) Close() { e.cache.Close() }

// Check returns a document's findings in source order, less those that the user has silenced.
func (e *Engine) Check(ctx context.Context, document *prose.Document, s settings.Settings) ([]Finding, error) {
	if _, err := e.LoadComments(s); err != nil {
		return nil, err
	}
	draft := e.NewDraft()
	draft.Update(document, s, s.Language(""), 0)
	for !draft.Complete() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		draft.Advance(bulkBytes)
	}
	return draft.Findings(), nil
}

// Analyses returns each sentence's analysis, from memory or the cache where it can. It adds nothing to the cache.
func (e *Engine) Analyses(sentences []string, s settings.Settings) []detect.Analysis {
	analyses := e.lookUp(sentences, e.cacheFor(s))
	fillIn(analyses, sentences, e.analyze)
	return analyses
}

// fillIn computes the nil results from their inputs, in one batch, and returns their indexes.
func fillIn[Input any, Result ~[]Element, Element any](results []Result, inputs []Input, compute func([]Input) []Result) (filled []int) {
	var missing []Input
	for i, result := range results {
		if result == nil {
			filled, missing = append(filled, i), append(missing, inputs[i])
		}
	}
	if missing != nil {
		for i, result := range compute(missing) {
			results[filled[i]] = result
		}
	}
	return filled
}

// cacheFor returns nil if the settings forbid the cache.
func (e *Engine) cacheFor(s settings.Settings) *cache.Cache {
	if !s.Cache {
		return nil
	}
	return e.cache
}

func (e *Engine) key(sentence string) cache.Key {
	return cache.KeyOf("analysis", e.version(), sentence)
}

// lookUp returns the analyses that are in memory or in the given cache, and nil for the rest.
func (e *Engine) lookUp(sentences []string, store *cache.Cache) []detect.Analysis {
	analyses := make([]detect.Analysis, len(sentences))
	var keys []cache.Key
	var places []int
	for i, sentence := range sentences {
		key := e.key(sentence)
		if analyses[i] = e.recent.get(key); analyses[i] == nil {
			keys, places = append(keys, key), append(places, i)
		}
	}
	for i, encoded := range store.Get(keys) {
		var analysis detect.Analysis
		if encoded != nil && analysis.UnmarshalBinary(encoded) == nil && len(analysis) > 0 {
			analyses[places[i]] = analysis
			e.recent.put(keys[i], analysis)
		}
	}
	return analyses
}

// analyze runs the model.
func (e *Engine) analyze(sentences []string) []detect.Analysis {
	if len(sentences) == 0 {
		return nil
	}
	analyses := e.checker.Analyze(sentences)
	for i, analysis := range analyses {
		e.recent.put(e.key(sentences[i]), analysis)
	}
	return analyses
}

func (e *Engine) save(sentences []string, analyses []detect.Analysis, store *cache.Cache) {
	if store == nil {
		return
	}
	entries := make([]cache.Entry, 0, len(sentences))
	for i, analysis := range analyses {
		if encoded, err := analysis.AppendBinary(nil); err == nil && len(analysis) > 0 {
			entries = append(entries, cache.Entry{Key: e.key(sentences[i]), Value: encoded})
		}
	}
	store.Put(entries)
}
