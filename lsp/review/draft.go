package review

import (
	"cmp"
	"slices"
	"strings"

	"tensaku/lsp/prose"
	"tensaku/lsp/settings"
	"tensaku/model/feedback"
	"tensaku/model/feedback/detect"
	"tensaku/model/locale"
)

const (
	// typedSentences is the most new sentences that count as typing. They are checked first and alone,
	// and neither wait for the cache nor go to it before Save.
	typedSentences = 4
	// lookAhead is how many sentences one step seeks in the cache.
	lookAhead = 512
)

// Draft follows one document through its edits. It is not safe for concurrent use.
type Draft struct {
	engine   *Engine
	document *prose.Document
	settings settings.Settings
	checker  *taught
	options  feedback.Options

	updates int
	typed   int // how many of the first pending sentences were just typed
	byText  map[string]*sentence
	inOrder []*sentence // one for each of the document's
	pending []*sentence // nearest to the focus first
}

// sentence is what is known of one text, however often it stands in the document.
type sentence struct {
	text     string
	update   int // the last that held it
	distance int // from that update's focus, in bytes
	checked  bool
	sought   bool // in vain, in the cache
	findings []Finding
	unsaved  detect.Analysis
}

// NewDraft returns a draft with no document yet.
func (e *Engine) NewDraft() *Draft {
	return &Draft{engine: e, document: &prose.Document{}, byText: map[string]*sentence{}}
}

// Update moves to a new version of the document or the settings, and drops the work that remained for the last.
// The sentences nearest to the source offset focus will be checked first.
func (d *Draft) Update(document *prose.Document, s settings.Settings, language locale.Language, focus int) {
	checker, options := d.engine.sheets.state(s).checker, feedback.Options{Language: language, Sensitivity: s.Sensitivity}
	judgedAlike := checker == d.checker && options == d.options
	d.document, d.settings, d.checker, d.options = document, s, checker, options
	d.updates++

	sentences := document.Sentences
	if !s.English {
		sentences = nil
	}
	before := d.inOrder
	var added []*sentence
	d.inOrder, d.pending = make([]*sentence, len(sentences)), nil
	for i := range sentences {
		known := d.byText[sentences[i].Text]
		if known == nil {
			known = &sentence{text: strings.Clone(sentences[i].Text)}
			d.byText[known.text] = known
		}
		d.inOrder[i] = known
		if known.update == d.updates {
			continue
		}
		isNew := known.update == 0
		known.update = d.updates
		if known.checked && judgedAlike {
			continue
		}
		known.findings, known.sought = nil, false
		if known.checked = !sentences[i].IsEnglish(); !known.checked {
			span := sentences[i].Span()
			known.distance = max(span.Start-focus, focus-span.End, 0)
			if d.pending = append(d.pending, known); isNew {
				added = append(added, known)
			}
		}
	}
	for _, known := range before {
		if known.update != d.updates {
			delete(d.byText, known.text)
		}
	}
	if d.typed = 0; d.updates > 1 && len(added) <= typedSentences {
		d.typed = len(added)
		for _, known := range added {
			known.distance = -1
		}
	}
	slices.SortStableFunc(d.pending, func(a, b *sentence) int { return cmp.Compare(a.distance, b.distance) })
}

// Complete reports whether every sentence has been checked.
func (d *Draft) Complete() bool { return len(d.pending) == 0 }

// Advance checks the sentences just typed, or else the next ones: those in the cache, and about the given number of bytes with the model.
func (d *Draft) Advance(bytes int) {
	window, store := d.pending[:min(len(d.pending), lookAhead)], d.engine.cacheFor(d.settings)
	typed := d.typed > 0
	if typed {
		window, store, d.typed = d.pending[:d.typed], nil, 0
	}

	unsought := slices.DeleteFunc(slices.Clone(window), func(s *sentence) bool { return s.sought })
	for i, analysis := range d.engine.lookUp(texts(unsought), store) {
		if unsought[i].sought = true; analysis != nil {
			d.judge(unsought[i], analysis)
		}
	}

	var batch []*sentence
	for _, s := range window {
		if !s.checked && bytes > 0 {
			batch, bytes = append(batch, s), bytes-len(s.text)
		}
	}
	analyses := d.engine.analyze(texts(batch))
	for i, analysis := range analyses {
		if d.judge(batch[i], analysis); typed {
			batch[i].unsaved = analysis
		}
	}
	d.engine.save(texts(batch), analyses, store)

	left := slices.DeleteFunc(window, func(s *sentence) bool { return s.checked })
	d.pending = d.pending[len(window)-len(left):]
	copy(d.pending, left)
}

func (d *Draft) judge(s *sentence, analysis detect.Analysis) {
	checker := d.engine.checker
	if d.checker != nil {
		checker = d.checker
	}
	s.checked = true
	for _, finding := range checker.Findings(s.text, analysis, d.options) {
		if !awaitsTheRest(s.text, finding) {
			s.findings = append(s.findings, Finding{Finding: finding, Sentence: s.text, ID: settings.FindingID(s.text, finding.Span)})
		}
	}
}

// Findings returns what has been found so far, in source order, less what the user has silenced.
func (d *Draft) Findings() []Finding {
	var findings []Finding
	for i, s := range d.inOrder {
		for _, finding := range s.findings {
			if d.settings.Silences(finding.ID, finding.Phrase) {
				continue
			}
			if finding = finding.placed(&d.document.Sentences[i]); !d.document.Ignored(finding.Mark) {
				findings = append(findings, finding)
			}
		}
	}
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(a.Mark.Start, b.Mark.Start) })
	return findings
}

// Save puts the typed sentences that still stand in the document into the cache.
func (d *Draft) Save() {
	var sentences []string
	var analyses []detect.Analysis
	for _, s := range d.inOrder {
		if s.unsaved != nil {
			sentences, analyses, s.unsaved = append(sentences, s.text), append(analyses, s.unsaved), nil
		}
	}
	d.engine.save(sentences, analyses, d.engine.cacheFor(d.settings))
}

func texts(sentences []*sentence) []string {
	all := make([]string, len(sentences))
	for i, s := range sentences {
		all[i] = s.text
	}
	return all
}
