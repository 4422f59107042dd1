package cli

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"testing"
)

type listedLine struct {
	Source, Reason string
	Alternatives   []struct {
		Text, Register, Note string
		Score                float64
	}
}

func listAlternatives(t *testing.T, input string, args ...string) []listedLine {
	t.Helper()
	var out, errOut strings.Builder
	app := &App{SettingsDir: t.TempDir()}
	if status := app.Run(context.Background(), append(args, "--format", "json", "-"), strings.NewReader(input), &out, &errOut); status != 0 {
		t.Fatalf("status %d: %s", status, errOut.String())
	}
	var lines []listedLine
	for text := range strings.Lines(out.String()) {
		var line listedLine
		if err := json.Unmarshal([]byte(text), &line); err != nil || line.Alternatives == nil {
			t.Fatalf("%s: %v", text, err)
		}
		lines = append(lines, line)
	}
	return lines
}

func TestRephraseStaysLineForLine(t *testing.T) {
	input := []string{"私は猫が好きです。", "", "Not Japanese at all.", strings.Repeat("あ", 100_000), "家にいるです。", "資料を見てください。"}
	lines := listAlternatives(t, "\uFEFF"+strings.Join(input, "\r\n"), "rephrase", "-n", "3", "--explain", "ja")
	if len(lines) != len(input) {
		t.Fatalf("%d lines for %d", len(lines), len(input))
	}
	for i, line := range lines {
		want := 0
		if i == 0 || i == len(input)-1 {
			want = 3
		}
		if line.Source != input[i] || len(line.Alternatives) != want || (line.Reason == "") != (want > 0) {
			t.Errorf("line %d: %.200v", i+1, line)
		}
	}
	if !strings.Contains(lines[1].Reason, "空行") {
		t.Errorf("the reason is not in Japanese: %s", lines[1].Reason)
	}
}

func TestAnswersTranslateAPlainSentence(t *testing.T) {
	lines := listAlternatives(t, "I like cats.\nI like cats.\t私は猫が好きです。\n猫です。\n", "answers")
	for _, line := range lines[:2] {
		var texts []string
		for _, a := range line.Alternatives {
			texts = append(texts, a.Text)
			if a.Register == "" || a.Note == "" || a.Score <= 0 || a.Score > 1 {
				t.Errorf("%+v", a)
			}
		}
		if !slices.Contains(texts, "猫が好きです。") {
			t.Errorf("%s gave %q", line.Source, texts)
		}
	}
	if !strings.Contains(lines[2].Reason, "not English") {
		t.Errorf("%+v", lines[2])
	}
	if paper := listAlternatives(t, "I like cats.\t私は猫が好きです。\n", "answers", "--method", "paper"); len(paper[0].Alternatives) == 0 {
		t.Errorf("the paper's method gave %+v", paper)
	}
}
