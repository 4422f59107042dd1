package server

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"go.lsp.dev/protocol"
	"pgregory.net/rapid"

	"tensaku/lsp/review/reviewtest"
)

const homeVariable = "TENSAKU_TEST_SERVER_HOME"

// TestMain lets the test binary stand in for a server that can be killed.
func TestMain(m *testing.M) {
	home := os.Getenv(homeVariable)
	if home == "" {
		os.Exit(m.Run())
	}
	config := configIn(home, &reviewtest.Checker{}, os.Stderr)
	go func() {
		// Write at once, so that kills land in the middle of transactions.
		for range time.Tick(time.Millisecond) {
			config.Cache.Close()
		}
	}()
	if Serve(context.Background(), os.Stdin, os.Stdout, config) != nil {
		os.Exit(1)
	}
}

var pieces = []string{
	"It depends of luck. ", "We discussed about ", "I agree ", "it", " depends", " of ", ". ", " ", "\n", "\n\n", "\r\n", "\r",
	"😀", "𠮷", "é", "雨です。", "**", "`", "> ", "- ", "```\n", "<!-- tensaku-ignore -->\n",
}

// boundary moves an offset back to where an editor can put its cursor.
func boundary(text string, at int) int {
	for at > 0 && at < len(text) && (!utf8.RuneStart(text[at]) || text[at-1:at+1] == "\r\n") {
		at--
	}
	return at
}

func TestRandomEditsEndAsAFreshCheckDoes(t *testing.T) {
	for seed, encoding := range encodings {
		t.Run(encoding, func(t *testing.T) {
			t.Parallel()
			random, findings := rand.New(rand.NewPCG(uint64(seed), 0)), 0
			c, fresh := newClient(t, t.TempDir()), newClient(t, t.TempDir())
			c.encoding, fresh.encoding, fresh.config.Cache = encoding, encoding, nil
			c.start().open("a.md", "")
			fresh.start()
			for edit := 1; edit <= 10_000; edit++ {
				text := c.texts["a.md"]
				start := boundary(text, random.IntN(len(text)+1))
				end := boundary(text, min(len(text), start+random.IntN(2)*random.IntN(1+len(text)/25)))
				c.edit("a.md", start, end, pieces[random.IntN(len(pieces))])
				if edit%10 == 0 {
					got := c.published("a.md")
					fresh.open("a.md", c.texts["a.md"])
					if want := fresh.published("a.md"); !slices.Equal(got, want) {
						t.Fatalf("after %d edits, %q:\ngot  %v\nwant %v", edit, c.texts["a.md"], got, want)
					}
					findings += len(got)
				}
			}
			if findings < 100 {
				t.Errorf("only %d findings were compared", findings)
			}
		})
	}
}

func checkPositions(t testing.TB, source string, offsets []int) {
	for _, encoding := range encodings {
		editor, text := client{encoding: encoding}, newText(source, protocol.PositionEncodingKind(encoding))
		places := locator{text: text}
		for _, offset := range offsets {
			offset = boundary(source, offset)
			want, got := editor.position(source, offset), places.position(offset)
			equal(t, position{int(got.Line), int(got.Character)}, want)
			equal(t, text.offset(want), offset)
		}
	}
}

func TestPositionsRoundTrip(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		source := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(r, "pieces"), "")
		checkPositions(t, source, rapid.SliceOf(rapid.IntRange(0, len(source))).Draw(r, "offsets"))
	})
}

func FuzzPositions(f *testing.F) {
	f.Add("a😀\r\n𠮷\rb\n", 1, 1)
	f.Add("\xff\xf0\x9f\n", -1, 1<<40)
	f.Fuzz(func(t *testing.T, source string, line, character int) {
		for _, encoding := range encodings {
			offset := newText(source, protocol.PositionEncodingKind(encoding)).offset(position{line, character})
			if offset < 0 || offset > len(source) {
				t.Fatalf("offset %d", offset)
			}
			if utf8.ValidString(source) {
				equal(t, boundary(source, offset), offset)
				checkPositions(t, source, []int{len(source), offset})
			}
		}
	})
}

func TestKilledServersLoseNoChoiceAndGiveNoWrongResult(t *testing.T) {
	home := t.TempDir()
	t.Run("four at once", func(t *testing.T) {
		done := make(chan struct{})
		for server := range 4 {
			go func() {
				defer func() { done <- struct{}{} }()
				t.Run(fmt.Sprint(server), func(t *testing.T) {
					random := rand.New(rand.NewPCG(uint64(server), 0))
					for round := range 25 {
						liveAndDie(t, home, 25*server+round, random)
					}
				})
			}()
		}
		for range 4 {
			<-done
		}
	})
	c := newClient(t, home).start()
	c.open("a.txt", numbered(101))
	diagnostics := c.pull("a.txt")
	equal(t, len(diagnostics), 1)
	equal(t, diagnostics[0].Range.Start.Line, 200)
}

// liveAndDie checks some sentences that other servers check too, ignores the given one, and is killed while it saves more.
func liveAndDie(t *testing.T, home string, ignored int, random *rand.Rand) {
	process := exec.Command(os.Args[0])
	process.Env = append(os.Environ(), homeVariable+"="+home)
	in, err := process.StdinPipe()
	must(t, err)
	out, err := process.StdoutPipe()
	must(t, err)
	must(t, process.Start())
	defer func() { _, _ = process.Process.Kill(), process.Wait() }()
	c := newClient(t, home)
	c.connect(in, out)

	marked := fmt.Sprintf("It depends ⟦of⟧ the number %d.\n\n", ignored)
	for range 10 {
		marked += fmt.Sprintf("On day %d we discussed ⟦about⟧ it. All was well on day %d.\n\n", random.IntN(500), random.IntN(500))
	}
	c.open("a.txt", strings.NewReplacer("⟦", "", "⟧", "").Replace(marked))
	equal(t, c.marked("a.txt", c.pull("a.txt")), marked)
	c.call("workspace/executeCommand", c.actions("a.txt", c.at("a.txt", "of"), nil)[1].Command, nil)

	c.open("b.txt", strings.ReplaceAll(numbered(100), "number", fmt.Sprint("word ", ignored)))
	c.notify("workspace/executeCommand", object{"command": commandAccept, "arguments": []string{fmt.Sprint("phrase ", ignored)}})
	time.Sleep(time.Duration(random.IntN(5000)) * time.Microsecond)
}

// typist types numbers into the middle of a document of ten-word sentences, with an error in every tenth.
func typist(b *testing.B, name string, words int) func() {
	var text strings.Builder
	for i := range words / 10 {
		fmt.Fprintf(&text, "On day %d it all depends %s the *weather* here.%s", i, []string{"of", "on"}[min(i%10, 1)], []string{"\n\n", " "}[min((i+1)%5, 1)])
	}
	c := newClient(b, b.TempDir())
	c.config.Log = io.Discard
	c.start().open(name, text.String())
	c.awaitCount(name, words/100)
	line := words / 100 * 2
	return func() {
		c.change(name, object{"range": region{position{line, 0}, position{line, 6}}, "text": fmt.Sprintf("%06d", c.versions[name])})
		c.published(name)
		c.checker.Analyzed()
	}
}

// BenchmarkEdit times an edit until its diagnostics are read, without a model.
func BenchmarkEdit(b *testing.B) {
	for _, name := range []string{"a.md", "a.txt", "a.tex", "a.typ", "a.html", "a.rst", "a.org", "a.eml"} {
		for _, words := range []int{300, 10_000, 100_000} {
			b.Run(fmt.Sprint(name, "/", words), func(b *testing.B) {
				edit := typist(b, name, words)
				for b.Loop() {
					edit()
				}
			})
		}
	}
}

// BenchmarkMemory reports the live heap after 10,000 and 100,000 edits, each of which makes a new sentence.
func BenchmarkMemory(b *testing.B) {
	for b.Loop() {
		edit := typist(b, "a.md", 300)
		for edits := 1; edits <= 100_000; edits++ {
			if edit(); edits == 10_000 || edits == 100_000 {
				var memory runtime.MemStats
				runtime.GC()
				runtime.ReadMemStats(&memory)
				b.ReportMetric(float64(memory.HeapAlloc)/1e6, fmt.Sprintf("MB@%d", edits))
			}
		}
	}
}
