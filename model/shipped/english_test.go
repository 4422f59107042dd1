//go:build !commercial

package shipped

import (
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"tensaku/model/bundle"
	"tensaku/model/feedback/detect"
)

func detectorFor(t testing.TB) *detect.Detector {
	t.Helper()
	d, err := Detector()
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestEmbeddedFilesAreWhole(t *testing.T) {
	for i, file := range []string{englishEmbeddings, englishLayers, englishHeads, englishMappings, japaneseFile} {
		if _, err := bundle.Verified([]byte(file)); err != nil || len(file) > 50e6 {
			t.Errorf("file %d has %d bytes: %v", i, len(file), err)
		}
	}
	if terms := Terms(); len(terms) < 2 || !strings.Contains(terms[0], "Non-commercial") {
		t.Errorf("the terms are %q", terms)
	}
}

var prose = []string{
	"We discussed about the plan.",
	"Yesterday my brother arrived to the station at noon, and waited for an hour in the rain.",
	"Although the committee had agreed on most of the details, nobody knew who would pay for the new building.",
	"Hello!",
	"",
	"She is good at cooking, but she does not care about what other people think of her recipes.",
}

func TestASentenceReadsTheSameAloneInABatchAndOnAnyThreads(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	d, sentences := detectorFor(t), append(slices.Repeat(prose, 3), strings.Repeat("It runs on and on, ", 60))
	runtime.GOMAXPROCS(1)
	together := d.Analyze(sentences)
	for _, threads := range []int{2, 5} {
		runtime.GOMAXPROCS(threads)
		if !reflect.DeepEqual(d.Analyze(sentences), together) {
			t.Errorf("the batch differs on %d threads", threads)
		}
		for i, sentence := range prose {
			if !reflect.DeepEqual(d.Analyze([]string{sentence})[0], together[len(prose)+i]) {
				t.Errorf("%q differs alone on %d threads", sentence, threads)
			}
		}
	}
}

func BenchmarkAnalyze(b *testing.B) {
	d := detectorFor(b)
	for _, sentences := range [][]string{prose[:1], prose[2:3], slices.Repeat(prose, 30)} {
		words := len(strings.Fields(strings.Join(sentences, " ")))
		b.Run(fmt.Sprint(words, "words"), func(b *testing.B) {
			for b.Loop() {
				d.Analyze(sentences)
			}
			b.ReportMetric(float64(words*b.N)/b.Elapsed().Seconds(), "words/s")
		})
	}
}
