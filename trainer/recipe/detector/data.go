// Package detector is the recipe of the preposition detector: native text with injected errors, then learners' text,
// then quantising and calibration.
package detector

import (
	"errors"
	"math/rand/v2"
	"slices"

	"tensaku/model/english"
	"tensaku/model/feedback"
	"tensaku/model/feedback/detect"
	"tensaku/trainer/corpus"
	"tensaku/trainer/corpus/inject"
)

// Corpora are the paths of the texts.
type Corpora struct {
	Learner, Native, Treebank []string
	// Calibration is learner text that only sets the thresholds, beside a slice kept out of Learner.
	Calibration []string
	// Mine is edited prose to search for false alarms. It may repeat paths of Native.
	Mine []string
}

// data is the corpora, read and divided.
type data struct {
	faulty, faultless []corpus.Sentence // learners'
	counted           []corpus.Sentence // where the rates of errors come from
	corrected         []string          // the same, after all edits
	native            [][]string        // by corpus
	showcase          []string          // native sentences for the bank's patterns
	treebank          []corpus.Sentence
	toMine            [][]string        // by corpus
	mined             []corpus.Sentence // edited, and nearly marked
	injector          *inject.Injector

	held heldOut
}

// heldOut is text that training never sees.
type heldOut struct {
	learner  []corpus.Learner
	native   []string
	treebank []corpus.Sentence
}

const (
	// Every heldEvery-th block of sentences is kept out. Blocks keep most of an essay on one side.
	heldBlock, heldEvery = 100, 20
	heldNative           = 1500 // sentences from the end of each corpus
	showcaseEach         = 24
	longestSentence      = 100 // words and marks
)

func holdOut[T any](all []T) (kept, held []T) {
	for i, item := range all {
		if i/heldBlock%heldEvery == heldEvery-1 {
			held = append(held, item)
		} else {
			kept = append(kept, item)
		}
	}
	return kept, held
}

func readData(paths Corpora, seed uint64) (*data, error) {
	d := new(data)
	learners, learnerErr := corpus.ReadAll(paths.Learner, corpus.ReadLearner)
	calibration, calibrationErr := corpus.ReadAll(paths.Calibration, corpus.ReadLearner)
	treebank, treebankErr := corpus.ReadAll(paths.Treebank, corpus.ReadTreebank)
	if err := errors.Join(learnerErr, calibrationErr, treebankErr); err != nil {
		return nil, err
	}
	d.treebank, d.held.treebank = holdOut(treebank)
	learners, d.held.learner = holdOut(learners)
	d.held.learner = append(d.held.learner, calibration...)
	for _, learner := range learners {
		if s := learner.Labelled(); slices.ContainsFunc(s, corpus.Token.Faulty) {
			d.faulty = append(d.faulty, s)
		} else if len(s) > 0 {
			d.faultless = append(d.faultless, s)
		}
		d.corrected = append(d.corrected, learner.Corrected())
	}
	if d.counted = slices.Concat(d.faulty, d.faultless); len(d.counted) == 0 {
		d.counted = d.bankAsLearners()
	}
	d.injector = inject.New(d.counted, d.treebank, feedback.Patterns())
	var nativeErr, mineErr error
	d.native, d.held.native, nativeErr = readEdited(paths.Native, rand.New(rand.NewPCG(seed, 2)))
	d.toMine, _, mineErr = readEdited(paths.Mine, rand.New(rand.NewPCG(seed, 5)))
	if err := errors.Join(nativeErr, mineErr); err != nil {
		return nil, err
	}
	if len(d.treebank) == 0 || len(slices.Concat(d.native...)) == 0 {
		return nil, errors.New("training needs a treebank and some native text")
	}
	return d, nil
}

// bankAsLearners stands in for learner corpora: the comment bank's examples, thinned with correct text to about learners' rate.
func (d *data) bankAsLearners() (sentences []corpus.Sentence) {
	for _, example := range feedback.Examples() {
		edit := corpus.Edit{Edit: detect.Edit{Span: english.Span{End: len(example.Wrong)}, Text: example.Right}}
		sentences = append(sentences, corpus.Learner{Text: example.Wrong, Edits: []corpus.Edit{edit}}.Labelled())
	}
	return append(sentences, d.treebank[:min(len(d.treebank), 6*len(sentences))]...)
}

// readEdited returns each text's sentences in a random order, but for the last ones, which are kept out.
func readEdited(paths []string, random *rand.Rand) (texts [][]string, held []string, err error) {
	for _, path := range paths {
		sentences, err := corpus.ReadPlain(path)
		if err != nil {
			return nil, nil, err
		}
		cut := len(sentences) - min(heldNative, len(sentences)/10)
		held, sentences = append(held, sentences[cut:]...), sentences[:cut]
		random.Shuffle(len(sentences), func(i, j int) { sentences[i], sentences[j] = sentences[j], sentences[i] })
		texts = append(texts, sentences)
	}
	return texts, held, nil
}

// sample returns about n sentences from each source, for counting.
func (d *data) sample(n int) (sentences []string) {
	for _, source := range append([][]string{d.corrected}, d.native...) {
		sentences = append(sentences, source[:min(n, len(source))]...)
	}
	return sentences
}

func hasPreposition(s corpus.Sentence) bool {
	return slices.ContainsFunc(s, func(t corpus.Token) bool { return t.Right != english.None })
}
