package pretrained

import (
	"cmp"
	"io"
	"math"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tensaku/model/encoder"
	"tensaku/model/nn"
)

const tiny = "testdata/tiny"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestTokensAndStatesMatchTransformers(t *testing.T) {
	folder := cmp.Or(os.Getenv("TENSAKU_REFERENCE"), tiny)
	var cases []struct {
		Text   string
		IDs    []int
		States []float64 // each piece's first four
	}
	if err := readJSON(filepath.Join(folder, "reference.json"), &cases); err != nil || len(cases) == 0 {
		t.Fatal(err)
	}
	vocabulary := must(ReadVocabulary(folder))
	model := must(Convert(folder, vocabulary))
	e := must(encoder.New(model, nn.Load(model)))
	for _, c := range cases {
		batch := encoder.Batch{IDs: []int{encoder.Start}}
		for _, piece := range e.Tokenizer.Append(nil, c.Text) {
			batch.IDs = append(batch.IDs, piece.ID)
		}
		batch.IDs = append(batch.IDs, encoder.End)
		batch.Lengths = []int{len(batch.IDs)}
		var rows []int
		for _, id := range batch.IDs {
			rows = append(rows, vocabulary.Rows[id])
		}
		if !slices.Equal(rows, c.IDs) {
			t.Fatalf("%q gives %v, want %v", c.Text, rows, c.IDs)
		}
		states := e.Encode(new(nn.Eager), batch, nn.NewTensor(len(rows), e.Width))
		for i, want := range c.States {
			if got := states.Row(i / 4)[i%4]; math.Abs(float64(got)-want) > 2e-3 {
				t.Fatalf("%q: state %d is %v, want %v", c.Text, i, got, want)
			}
		}
	}
}

func TestPruningKeepsCommonWordsAndEveryByte(t *testing.T) {
	whole := must(ReadVocabulary(tiny))
	pruned := whole.Pruned([]string{"owners owners plan"}, encoder.FirstMerged+6)
	tokenizer := encoder.NewTokenizer(pruned.Merges)
	before, after := encoder.NewTokenizer(whole.Merges).Append(nil, " owners"), tokenizer.Append(nil, " owners")
	if len(pruned.Rows) >= len(whole.Rows) || len(after) != 1 || pruned.Rows[after[0].ID] != whole.Rows[before[0].ID] {
		t.Fatalf("%d pieces of %d; \"owners\" is %v", len(pruned.Rows), len(whole.Rows), after)
	}
	rapid.Check(t, func(t *rapid.T) {
		text, covered := string(rapid.SliceOf(rapid.Byte()).Draw(t, "bytes"))+rapid.String().Draw(t, "text"), 0
		for _, piece := range tokenizer.Append(nil, text) {
			covered += piece.Bytes
		}
		if covered != len(text) {
			t.Fatalf("pieces cover %d bytes of %d", covered, len(text))
		}
	})
}

func TestATruncatedDownloadIsNotKept(t *testing.T) {
	truncate := true
	hub := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if truncate && strings.HasSuffix(r.URL.Path, ".safetensors") {
			w.Header().Set("Content-Length", "1000")
			_, _ = w.Write([]byte("half"))
			return
		}
		http.ServeFile(w, r, filepath.Join(tiny, path.Base(r.URL.Path)))
	}))
	defer hub.Close()
	t.Setenv("HF_ENDPOINT", hub.URL)
	cache := t.TempDir()
	if _, err := Fetch(t.Context(), "some/model", cache, io.Discard); err == nil || !strings.Contains(err.Error(), "model.safetensors") {
		t.Fatalf("got %v", err)
	}
	truncate = false
	folder := must(Fetch(t.Context(), "some/model", cache, io.Discard))
	if _, err := Convert(folder, must(ReadVocabulary(folder))); err != nil {
		t.Fatal(err)
	}
}
