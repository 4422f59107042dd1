package judging

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tensaku/model/logistic"
	"tensaku/model/paraphrase"
	"tensaku/trainer/recipe/translate"
)

// toyTrials offers a person's wording, one that only fits the English, and a broken one, from English and from Japanese.
func toyTrials() (trials []Trial) {
	for i := range 200 {
		group := translate.Group{English: fmt.Sprint("Sentence ", i), Japanese: []string{"一つ目。", "二つ目。"}}
		for task, request := range map[string]paraphrase.Request{"english": {English: group.English}, "japanese": {Japanese: group.Japanese[0]}} {
			trial := Trial{Group: group, Request: request}
			for _, text := range []string{"二つ目！", "自由", "壊れ"} {
				features := []logistic.Feature{{Name: task + text, Value: 1}}
				trial.Cases = append(trial.Cases, paraphrase.Case{Text: text, Appeal: features, Trust: features})
			}
			trials = append(trials, trial)
		}
	}
	return trials
}

func TestAFilledInListTeachesTheJudge(t *testing.T) {
	trials := toyTrials()
	var filled strings.Builder
	for line := range strings.Lines(string(Unlabelled(trials, nil))) {
		label := map[string]string{"二つ目！": "EJ", "自由": "e", "壊れ": "-"}[strings.TrimSpace(strings.Split(line, "\t")[4])]
		filled.WriteString(strings.Replace(line, "?", label, 1) + "\r\n")
	}
	path := filepath.Join(t.TempDir(), "labels.tsv")
	if err := os.WriteFile(path, []byte(filled.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	labels, err := ReadLabels(path)
	if err != nil || len(Unlabelled(trials, labels)) > 0 {
		t.Fatalf("%d labels, %v", len(labels), err)
	}
	judge, err := Fit(trials, labels)
	if err != nil {
		t.Fatal(err)
	}
	if trust := judge.Trust; trust["english自由"] <= 0 || trust["japanese自由"] >= 0 || trust["japanese二つ目！"] <= 0 || trust["english壊れ"] >= 0 {
		t.Errorf("trust is %v", trust)
	}
	if appeal := judge.Appeal; appeal["english二つ目！"] <= 0 || appeal["english自由"] >= 0 {
		t.Errorf("appeal is %v", appeal)
	}
}

func TestAnUnfilledLabelIsRefusedWithItsLine(t *testing.T) {
	path := filepath.Join(t.TempDir(), "labels.tsv")
	if err := os.WriteFile(path, []byte("aa\tEJ\nbb\t?\tHello.\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := ReadLabels(path); err == nil || !strings.Contains(err.Error(), "labels.tsv:2") {
		t.Errorf("got %v", err)
	}
}
