package detector

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tensaku/model/bundle"
	"tensaku/model/encoder"
	"tensaku/model/feedback/detect"
	"tensaku/model/nn"
	"tensaku/trainer/corpus"
	"tensaku/trainer/graph"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// toyOptions describes a language in which "of" is always a mistake for "on".
func toyOptions(t *testing.T) Options {
	folder := t.TempDir()
	write := func(name, content string, times int) []string {
		path := filepath.Join(folder, name)
		if err := os.WriteFile(path, []byte(strings.Repeat(content, times)), 0o644); err != nil {
			t.Fatal(err)
		}
		return []string{path}
	}
	const m2 = "S We depend of the plan .\nA 2 3|||R:PREP|||on|||REQUIRED|||-NONE-|||0\n\nS We read the plan at noon .\n\n"
	var tree string
	for i, row := range []string{"We PRON 2 nsubj", "depend VERB 0 root", "on ADP 4 case", "owners NOUN 2 obl"} {
		f := strings.Fields(row)
		tree += fmt.Sprintf("%d\t%s\t_\t%s\t_\t_\t%s\t%s\t_\t_\n", i+1, f[0], f[1], f[2], f[3])
	}
	return Options{
		Corpora: Corpora{
			Learner: write("train.m2", m2, 100), Calibration: write("held.m2", m2, 5),
			Native: write("native.txt", "We depend on the plan.\n", 20), Treebank: write("trees.conllu", tree+"\n", 2),
		},
		Base: "../pretrained/testdata/tiny", Work: filepath.Join(folder, "work"),
		Passes: 50, Rate: 2e-2, Pieces: 320, Threads: 1, Seed: 1, Progress: io.Discard,
	}
}

func expectLearned(t *testing.T, model *bundle.Bundle) {
	t.Helper()
	d, sentences := must(detect.Load(model)), []string{"We depend of the plan.", "We depend on the plan."}
	analyses := d.Analyze(sentences)
	if got := d.Corrections(sentences[0], analyses[0], 0); len(got) != 1 || got[0].Fix.Apply(sentences[0]) != sentences[1] {
		t.Errorf("the error gives %+v", got)
	}
	if got := d.Corrections(sentences[1], analyses[1], 0); len(got) > 0 {
		t.Errorf("the correct sentence gives %+v", got)
	}
}

func TestTrainShipAndGoOnFromInt8(t *testing.T) {
	options, shipped := toyOptions(t), t.TempDir()
	if err := SaveParts(must(Train(t.Context(), options)), shipped); err != nil {
		t.Fatal(err)
	}
	model := must(Open(shipped))
	expectLearned(t, model)
	expectLearned(t, must(Open(filepath.Join(options.Work, "float32.tsk"))))
	if !model.Has("encoder.layer0.qkv.int8") || model.Card.Terms != nonCommercial || model.Card.Scores["f0.5"] != 1 {
		t.Errorf("the card is %+v", model.Card)
	}

	options.From, options.Work, options.Passes, options.Rate = model, t.TempDir(), 2, 1e-4
	expectLearned(t, must(Train(t.Context(), options)))
}

func TestANarrowedStudentLearnsFromATeacher(t *testing.T) {
	options := toyOptions(t)
	options.Teacher = must(Train(t.Context(), options))
	options.From, options.Work, options.Inner, options.Passes, options.Rate = options.Teacher, t.TempDir(), 12, 20, 5e-3
	options.Mine, options.MineWords = options.Native, 50
	student := must(Train(t.Context(), options))
	expectLearned(t, student)
	var config encoder.Config
	if err := student.JSON(encoder.ConfigSection, &config); err != nil || config.Narrowed[0]+config.Narrowed[1] != 24 {
		t.Errorf("got %+v, %v", config, err)
	}
}

func TestMiningKeepsOnlyWhatWouldBeMarked(t *testing.T) {
	options := toyOptions(t)
	options.From, options.Mine, options.MineWords = must(Train(t.Context(), options)), options.Native, 50
	tr := &trainer{Options: options, data: must(readData(options.Corpora, 1))}
	tr.toMine = [][]string{{"We depend on the plan.", "We depend of the plan."}}
	if err := errors.Join(tr.start(t.Context()), tr.mine()); err != nil || len(tr.mined) != 1 || tr.mined[0].String() != tr.toMine[0][1] {
		t.Errorf("got %v, %v", tr.mined, err)
	}
}

func TestTheWholeNetworksGradients(t *testing.T) {
	options := toyOptions(t)
	tr := &trainer{Options: options, data: must(readData(options.Corpora, 1))}
	if err := tr.start(t.Context()); err != nil {
		t.Fatal(err)
	}
	options.Seed, options.Passes = 2, 1
	teacher := must(newTeacher(must(Train(t.Context(), options)), 1))
	batch := teacher.batch(tr.network, tr.faulty[:1], []corpus.Sentence{tr.treebank[0], tr.faultless[0]})
	scaled := func(ops nn.Ops) *nn.Tensor { return nn.Scale(ops, batch.Loss(ops), 0.01) }
	if err := graph.CheckGradients(tr.store.Parameters, scaled); err != nil {
		t.Fatal(err)
	}
}
