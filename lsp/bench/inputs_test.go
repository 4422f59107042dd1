package bench

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tensaku/model/english"
)

// program is what `make build` writes.
const program = "../../bin/tensaku"

var documentSizes = []int{300, 10_000} // words

func must(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func read(b *testing.B, path string) string {
	content, err := os.ReadFile(path)
	must(b, err)
	return string(content)
}

func write(b *testing.B, folder, name, content string) string {
	path := filepath.Join(folder, name)
	must(b, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// sentences returns English sentences with at least this many words in all.
func sentences(b *testing.B, words int) (taken []string) {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	must(b, err)
	path := cmp.Or(os.Getenv("TENSAKU_BENCH_TEXT"), filepath.Join(strings.TrimSpace(string(root)), "src/testdata/Isaac.Newton-Opticks.txt"))
	text := strings.Join(strings.Fields(read(b, path)), " ")
	for _, span := range english.Sentences(text) {
		taken = append(taken, text[span.Start:span.End])
		if words -= len(strings.Fields(taken[len(taken)-1])); words <= 0 {
			return taken
		}
	}
	b.Fatalf("%s is %d words too short", path, words)
	return nil
}

// paragraphs puts five sentences on a line, with a blank line after each.
func paragraphs(sentences []string) string {
	var text strings.Builder
	for paragraph := range slices.Chunk(sentences, 5) {
		text.WriteString(strings.Join(paragraph, " ") + "\n\n")
	}
	return text.String()
}

type exercise struct {
	english, model string
	answers        []string
}

// exercises returns the grader's tuning set.
func exercises(b *testing.B) (all []exercise) {
	for line := range strings.Lines(read(b, "../../model/paraphrase/grade/testdata/tuning.tsv")) {
		fields := strings.Split(line, "\t")
		if len(all) == 0 || all[len(all)-1].english != fields[0] {
			all = append(all, exercise{english: fields[0], model: fields[1]})
		}
		last := &all[len(all)-1]
		last.answers = append(last.answers, fields[2])
	}
	return all
}

// asNewUser returns a command whose home folder is empty, so that it finds no cache and no settings.
func asNewUser(b *testing.B, name string, arguments ...string) *exec.Cmd {
	command, home := exec.Command(name, arguments...), b.TempDir()
	command.Env = os.Environ()
	for _, variable := range []string{"HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "AppData", "LocalAppData"} {
		command.Env = append(command.Env, variable+"="+home)
	}
	return command
}
