package detect

import (
	"fmt"
	"runtime"
	"sync"

	"tensaku/model/bundle"
	"tensaku/model/english"
	"tensaku/model/kernel"
	"tensaku/model/nn"
)

// ModelKind is the Kind on the card of a detector's model file.
const ModelKind = "detector"

// ThresholdsSection is where a model file holds its Thresholds.
const ThresholdsSection = "thresholds"

// MaxWords is the longest sentence that is read, in words and marks. A longer one is no prose.
const MaxWords = 2000

// batchPieces is enough to keep the kernels busy, and few enough for a layer's activations to stay in cache.
const batchPieces = 160

// Detector finds preposition errors. It is safe for concurrent use.
type Detector struct {
	Card       bundle.Card
	Thresholds Thresholds

	network  *Network
	id       string
	mappings *Mappings
}

// Load reads a model, whose memory it goes on using.
func Load(source *bundle.Bundle) (*Detector, error) {
	if source.Card.Kind != ModelKind {
		return nil, fmt.Errorf("this is a %q model, not a preposition detector", source.Card.Kind)
	}
	network, err := NewNetwork(source, nn.Load(source))
	if err != nil {
		return nil, err
	}
	d := &Detector{Card: source.Card, network: network, id: source.ID()}
	return d, source.JSON(ThresholdsSection, &d.Thresholds)
}

// EncoderVersion identifies the weights, apart from the mappings.
func (d *Detector) EncoderVersion() string { return d.id }

// Version changes whenever Analyze could give another result.
func (d *Detector) Version() string {
	version := d.id + "-" + kernel.Name()
	if d.mappings != nil {
		version += "-" + d.mappings.id
	}
	return version
}

// Analyze reads sentences, on all cores. A sentence's result does not depend on the others.
func (d *Detector) Analyze(sentences []string) []Analysis {
	analyses := make([]Analysis, len(sentences))
	d.each(sentences, func(sentence int, analysis Analysis, _ *nn.Tensor) { analyses[sentence] = analysis })
	return analyses
}

// Features is Analyze, with what Mappings read: [words, FeatureWidth] for each sentence, or nil.
func (d *Detector) Features(sentences []string) ([]Analysis, []*nn.Tensor) {
	analyses, features := make([]Analysis, len(sentences)), make([]*nn.Tensor, len(sentences))
	d.each(sentences, func(sentence int, analysis Analysis, own *nn.Tensor) {
		analyses[sentence], features[sentence] = analysis, nn.NewTensor(own.Rows, own.Cols)
		copy(features[sentence].Data, own.Data)
	})
	return analyses, features
}

// batch is whole sentences that are read together.
type batch struct {
	Input
	sentences, words []int // each one's index and length
}

func (d *Detector) batches(sentences []string) []*batch {
	var batches []*batch
	for i, sentence := range sentences {
		words := english.Words(sentence)
		if len(words) == 0 || len(words) > MaxWords {
			continue
		}
		if len(batches) == 0 || len(batches[len(batches)-1].IDs)+len(words) > batchPieces {
			batches = append(batches, new(batch))
		}
		b := batches[len(batches)-1]
		b.Add(d.network.Encoder, words)
		b.sentences, b.words = append(b.sentences, i), append(b.words, len(words))
	}
	return batches
}

var runners = sync.Pool{New: func() any { return new(nn.Eager) }}

// each calls visit concurrently for the sentences that can be read. features lasts only for the call.
func (d *Detector) each(sentences []string, visit func(sentence int, analysis Analysis, features *nn.Tensor)) {
	batches, cores := d.batches(sentences), runtime.GOMAXPROCS(0)
	kernel.Parallel(cores, len(batches), func(_, i int) {
		ops := runners.Get().(*nn.Eager)
		defer runners.Put(ops)
		ops.Reset()
		ops.Reserve(batchPieces * d.network.Encoder.FloatsPerPiece())
		ops.Threads = cores / len(batches)
		b := batches[i]
		readings, features := d.read(ops, b)
		for j, words := range b.words {
			own := &nn.Tensor{Rows: words, Cols: features.Cols, Data: features.Data[:words*features.Cols]}
			visit(b.sentences[j], readings[:words:words], own)
			readings, features.Data = readings[words:], features.Data[len(own.Data):]
		}
	})
}
