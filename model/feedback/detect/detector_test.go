package detect

import (
	"bytes"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"tensaku/model/bundle"
	"tensaku/model/english"
)

// fixture is a tiny detector in format 1, which every later release must go on reading. It knows one error.
const fixture = "testdata/format1.tsk"

func loadFixture(t *testing.T) *Detector {
	t.Helper()
	file, err := bundle.Open(fixture)
	if err != nil {
		t.Fatal(err)
	}
	d, err := Load(file)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestAFormat1ModelStillCorrects(t *testing.T) {
	const sentence = "We depend of the plan."
	d := loadFixture(t)
	if got := d.Corrections(sentence, d.Analyze([]string{sentence})[0], 0); len(got) != 1 || got[0].Fix.Text != "on" {
		t.Fatalf("got %+v", got)
	}
}

func TestLongAndEmptySentences(t *testing.T) {
	sentences := []string{"", strings.Repeat("on the plan ", 200), strings.Repeat("x", 1<<20), strings.Repeat("a ", MaxWords+1)}
	for i, analysis := range loadFixture(t).Analyze(sentences) {
		if want := []int{0, 600, 1, 0}[i]; len(analysis) != want {
			t.Errorf("sentence %d has %d readings, want %d", i, len(analysis), want)
		}
	}
}

func TestOtherModelsAreRefused(t *testing.T) {
	if _, err := Load(bundle.New(bundle.Card{Kind: "translator"})); err == nil || !strings.Contains(err.Error(), "translator") {
		t.Errorf("got %v", err)
	}
	if _, err := loadFixture(t).WithMappings(bundle.New(bundle.Card{Base: "another"})); !errors.Is(err, ErrStaleMappings) {
		t.Errorf("got %v", err)
	}
}

// FuzzLoad alters a model behind its checksum. It must be refused, or else give well-formed readings.
func FuzzLoad(f *testing.F) {
	original, err := os.ReadFile(fixture)
	if err != nil {
		f.Fatal(err)
	}
	for before, patch := range map[string]string{
		`{"layers":`: "9", `"width":`: "-1", `"heads":`: "0", `"inner":`: "12", `"positions":`: " 1",
		`"encoder.tokens.merges":[`: "1", `"encoder.norm.gain":[`: "1", `"head.hidden.bias":[`: "9", "TENSAKU\x00\x01\x00\x00\x00": "\xff\xff\xff\x7f",
	} {
		f.Add(uint(bytes.Index(original, []byte(before))+len(before)), []byte(patch))
	}
	f.Add(uint(len(original)/2), bytes.Repeat([]byte{0xff}, 64))
	f.Fuzz(func(t *testing.T, at uint, patch []byte) {
		altered := slices.Clone(original)
		copy(altered[at%uint(len(altered)):], patch)
		file, err := bundle.Embedded(string(altered))
		if err != nil {
			return
		}
		d, err := Load(file)
		if err != nil {
			return
		}
		const sentence = "We depend of the plan."
		analysis := d.Analyze([]string{sentence})[0]
		if len(analysis) != len(english.Words(sentence)) || slices.ContainsFunc(analysis, func(r Reading) bool { return !r.valid(len(analysis)) }) {
			t.Fatalf("got %+v", analysis)
		}
		d.Corrections(sentence, analysis, 0)
	})
}
