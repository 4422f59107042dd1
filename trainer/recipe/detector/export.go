package detector

import (
	"bytes"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tensaku/model/bundle"
	"tensaku/model/encoder"
	"tensaku/model/feedback/detect"
	"tensaku/model/nn"
)

// finish quantises the network, and then calibrates it.
func (t *trainer) finish() (*bundle.Bundle, error) {
	model := t.quantised()
	d, err := load(model)
	if err != nil {
		return nil, err
	}
	trial := newTrial(d, t.held)
	d.Thresholds = trial.calibrate()
	model.Card.Scores = trial.scores(d.Thresholds)
	for name, accuracy := range syntaxAccuracy(d, t.held.treebank) {
		model.Card.Scores[name] = accuracy
	}
	t.report("thresholds %+.2v\non text kept out of training:", d.Thresholds)
	for _, name := range slices.Sorted(maps.Keys(model.Card.Scores)) {
		t.report("  %.3f %s", model.Card.Scores[name], name)
	}
	if err := model.PutJSON(detect.ThresholdsSection, d.Thresholds); err != nil {
		return nil, err
	}
	// The unrounded twin lets anyone measure what quantising cost.
	exact := bundle.Join(t.export(nil), model.Select(model.Card, func(name string) bool { return name == detect.ThresholdsSection }))
	if err := os.MkdirAll(t.Work, 0o755); err != nil {
		return nil, err
	}
	return model, exact.Save(filepath.Join(t.Work, "float32.tsk"))
}

// quantised returns the network in int8, smoothed for the ranges that some training text gives.
func (t *trainer) quantised() *bundle.Bundle {
	defer t.store.Observe()()
	var ops nn.Eager
	sources, random := t.learnerMixture(), rand.New(rand.NewPCG(t.Seed, 3))
	for range 12 {
		ops.Reset()
		batchOf(t.network, slices.Concat(sources.batch(random, 300)), detect.EditScores{}).Loss(&ops)
	}
	return t.export(func(name string) bool { return strings.HasPrefix(name, "encoder.layer") || name == "output.transform" })
}

func (t *trainer) export(quantize func(name string) bool) *bundle.Bundle {
	model := t.source.Select(t.card(), func(name string) bool {
		return name == encoder.ConfigSection || name == "encoder.tokens.merges"
	})
	t.store.Save(model, quantize)
	return model
}

const (
	nonCommercial = "Non-commercial research and education only, as it was trained on learner corpora under those terms."
	byCorpora     = "The terms of its base model and corpora."
)

func (t *trainer) card() bundle.Card {
	card := t.source.Card
	card.Kind, card.Seed, card.Corpora = detect.ModelKind, t.Seed, slices.Clone(card.Corpora)
	if card.Recipe != "" {
		card.Recipe += "; then "
	}
	card.Recipe += fmt.Sprintf("%g minutes of native text with injected errors, %g passes over learner text, rate %g, blend %g", t.Minutes, t.Passes, t.Rate, t.Blend)
	if t.Inner > 0 {
		card.Recipe += fmt.Sprintf(", cut to %d feed-forward units", t.Inner)
	}
	if t.Teacher != nil {
		card.Recipe += fmt.Sprintf(", taught by %s (%s)", t.Teacher.Card.Base, t.Teacher.Card.Recipe)
	}
	for _, path := range slices.Concat(t.Learner, t.Native, t.Mine, t.Treebank) {
		if name := filepath.Base(filepath.Dir(path)) + "/" + filepath.Base(path); !slices.Contains(card.Corpora, name) {
			card.Corpora = append(card.Corpora, name)
		}
	}
	if len(t.Learner) > 0 || t.Teacher != nil && t.Teacher.Card.Terms == nonCommercial {
		card.Terms = nonCommercial
	} else if card.Terms == "" {
		card.Terms = byCorpora
	}
	return card
}

// load reads a model back from its bytes, as users will.
func load(model *bundle.Bundle) (*detect.Detector, error) {
	var file bytes.Buffer
	if err := model.PutJSON(detect.ThresholdsSection, detect.Thresholds{}); err != nil {
		return nil, err
	}
	if err := model.Write(&file); err != nil {
		return nil, err
	}
	written, err := bundle.Verified(file.Bytes())
	if err != nil {
		return nil, err
	}
	return detect.Load(written)
}

// parts are the files that a shipped detector is split into, by how often each changes.
var parts = []struct{ file, prefix string }{
	{"english-embeddings.tsk", "encoder.tokens."}, {"english-layers.tsk", "encoder."}, {"english-heads.tsk", ""},
}

// SaveParts writes a detector into a folder as the files that package shipped embeds. Only the last has the full card.
func SaveParts(model *bundle.Bundle, folder string) error {
	for i, part := range parts {
		card := model.Card
		if i < len(parts)-1 {
			card = bundle.Card{Kind: detect.ModelKind + " part", Base: card.Base, Terms: card.Terms}
		}
		owns := func(name string) bool { return strings.HasPrefix(name, part.prefix) }
		if err := model.Select(card, owns).Save(filepath.Join(folder, part.file)); err != nil {
			return err
		}
		model = model.Select(model.Card, func(name string) bool { return !owns(name) })
	}
	return nil
}

// Open reads a detector from one file, or from a folder that SaveParts wrote.
func Open(path string) (*bundle.Bundle, error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return bundle.Open(path)
	}
	var all []*bundle.Bundle
	for _, part := range parts {
		b, err := bundle.Open(filepath.Join(path, part.file))
		if err != nil {
			return nil, err
		}
		all = append(all, b)
	}
	return bundle.Join(all...), nil
}
