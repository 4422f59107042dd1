package translate

import (
	"compress/gzip"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"tensaku/model/bundle"
	"tensaku/model/seq2seq"
	"tensaku/model/seq2seq/translator"
)

func toyGroups() (groups []Group) {
	nouns := [][2]string{{"dog", "犬"}, {"cat", "猫"}, {"bird", "鳥"}, {"horse", "馬"}, {"fish", "魚"}, {"cow", "牛"}}
	for _, a := range nouns {
		for _, b := range nouns {
			groups = append(groups, Group{fmt.Sprintf("The %s saw the %s.", a[0], b[0]), []string{a[1] + "が" + b[1] + "を見た。"}})
		}
	}
	return groups
}

func TestTrainingTranslatesAndChoosesRanges(t *testing.T) {
	groups, o := toyGroups(), Defaults()
	o.Width, o.Batch, o.Dropout, o.Rate, o.Run.Steps, o.Run.Warmup, o.Out = 32, 32, 0, 0.03, 80, 5, filepath.Join(t.TempDir(), "toy.tsk")
	if err := Train(t.Context(), &Corpus{Train: groups, Dev: groups}, o); err != nil {
		t.Fatal(err)
	}
	file, err := bundle.Open(o.Out)
	if err != nil {
		t.Fatal(err)
	}
	var table strings.Builder
	if err := ChooseRanges(&table, file, groups, filepath.Join(t.TempDir(), "alpha.svg")); err != nil || !strings.Contains(table.String(), " -1.0 ") {
		t.Fatalf("got %q, %v", table.String(), err)
	}
	trained, err := translator.Load(file)
	if err != nil {
		t.Fatal(err)
	}
	for name, score := range Scores(trained, groups) {
		if score < 90 {
			t.Errorf("%s is %.1f", name, score)
		}
	}
}

func TestRangeStopsBeforeTheDrop(t *testing.T) {
	c := Curve{seq2seq.Add, []Point{{-0.4, 29}, {-0.3, 19}, {-0.2, 21}, {0, 30}, {0.1, 25}}}
	if got, want := c.Range(), (translator.Range{Low: -0.2, High: 0.1}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestBatchDependsOnItsStepAlone(t *testing.T) {
	corpus := &Corpus{Train: toyGroups()}
	whole, resumed := NewExamples(corpus, 50, 50, 1), NewExamples(corpus, 50, 50, 1)
	for step := range 9 {
		whole.Batch(step, 16)
	}
	if !reflect.DeepEqual(whole.Batch(9, 16), resumed.Batch(9, 16)) {
		t.Error("a resumed run sees other data")
	}
}

func writeCorpus(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, text := range files {
		var data strings.Builder
		if strings.HasSuffix(name, ".gz") {
			zipped := gzip.NewWriter(&data)
			if _, err := zipped.Write([]byte(text)); errors.Join(err, zipped.Close()) != nil {
				t.Fatal("cannot compress")
			}
			text = data.String()
		}
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func TestHeldSentencesAreInNoTrainingText(t *testing.T) {
	var train, snow strings.Builder
	for i := range 500 {
		fmt.Fprintf(&train, "Room %d.\t%d号室。\n", i, i)
		fmt.Fprintf(&snow, "%d号室\t部屋\ta room .\n", i)
	}
	files := map[string]string{
		"tatoeba.train.tsv.gz": train.String(), "tatoeba.dev.tsv": "Hello.\tやあ。\n", "jec.tsv.gz": "Hi\tやあ\n",
		"snow-t15.tsv.gz": snow.String(), "snow-t23.tsv.gz": "",
	}
	c, err := ReadCorpus(writeCorpus(t, files))
	if err != nil {
		t.Fatal(err)
	}
	if held := len(c.Calibration); held == 0 || len(c.Train) != 500-held || len(c.Simplifications) != 500-held {
		t.Errorf("%d held, %d and %d left", held, len(c.Train), len(c.Simplifications))
	}
	files["jec.tsv.gz"] = "Hi\tやあ\nHi,やあ\n"
	if _, err := ReadCorpus(writeCorpus(t, files)); err == nil || !strings.Contains(err.Error(), "jec.tsv.gz:2: want 2 columns") {
		t.Errorf("got %v", err)
	}
}
