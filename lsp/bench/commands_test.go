package bench

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// timeCommand times whole runs of the program. Each writes to a new place, if it has an output file.
func timeCommand(b *testing.B, name, output string, arguments ...string) {
	b.Run(name, func(b *testing.B) {
		for b.Loop() {
			command := asNewUser(b, program, arguments...)
			if output != "" {
				command.Args = append(command.Args, "--out", filepath.Join(b.TempDir(), output))
			}
			var messages strings.Builder
			command.Stderr = &messages
			const findings = 1
			if err := command.Run(); err != nil && command.ProcessState.ExitCode() != findings {
				b.Fatal(err, messages.String())
			}
		}
	})
}

func BenchmarkEnglishCommands(b *testing.B) {
	for _, words := range documentSizes {
		path := write(b, b.TempDir(), "essay.md", paragraphs(sentences(b, words)))
		for _, name := range []string{"check", "explain"} {
			timeCommand(b, fmt.Sprintf("%s/%dwords", name, words), "", name, path)
		}
	}
	const essaySentences = 12
	for _, words := range []int{1000, 40_000} {
		folder, essays := b.TempDir(), 0
		for essay := range slices.Chunk(sentences(b, words), essaySentences) {
			essays++
			write(b, folder, fmt.Sprintf("learner%d.txt", essays), paragraphs(essay))
		}
		timeCommand(b, fmt.Sprintf("check/%dessays", essays), "", "check", folder)
		timeCommand(b, fmt.Sprintf("report/%dessays", essays), "report.html", "report", folder)
	}
}

func BenchmarkJapaneseCommands(b *testing.B) {
	all := exercises(b)
	for _, size := range []struct{ exercises, learners int }{{1, 1}, {len(all), 40}} {
		var japanese, pairs string
		class := "Name\tEnglish\tModel answer\tAnswer\n"
		for _, e := range all[:size.exercises] {
			japanese, pairs = japanese+e.model+"\n", pairs+e.english+"\t"+e.model+"\n"
			for learner := range size.learners {
				class += fmt.Sprintf("Learner %d\t%s\t%s\t%s\n", learner, e.english, e.model, e.answers[learner%len(e.answers)])
			}
		}
		folder := b.TempDir()
		timeCommand(b, fmt.Sprintf("rephrase/%dsentences", size.exercises), "", "rephrase", write(b, folder, "japanese.txt", japanese))
		timeCommand(b, fmt.Sprintf("answers/%dsentences", size.exercises), "", "answers", write(b, folder, "pairs.txt", pairs))
		timeCommand(b, fmt.Sprintf("grade/%dx%d", size.learners, size.exercises), "graded.xlsx", "grade", write(b, folder, "class.tsv", class))
	}
}
