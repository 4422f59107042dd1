package prose

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"tensaku/model/english"
	"tensaku/model/feedback/detect"
)

func TestIgnoreComments(t *testing.T) {
	for _, syntax := range []Syntax{Text, Markdown, LaTeX, Typst, HTML, RST, Org, GitCommit, "go", "python"} {
		for layout, want := range map[string]string{
			"Aa. tensaku-ignore Bb. Cc.":                                     "Aa. Cc.",
			"Aa. tensaku-off Bb. tensaku-ignore Cc. Dd. tensaku-on Ee.":      "Aa. Ee.",
			"Aa. tensaku-on Bb. tensaku-off Cc.":                             "Aa. Bb.",
			"Aa. tensaku-off Bb. tensaku-on Cc. tensaku-ignore-file Dd. Ee.": "",
		} {
			opener := map[Syntax]string{"go": "// ", "python": "# "}[syntax]
			source := ""
			for line := range strings.FieldsSeq(layout) {
				if comment, ok := syntax.Comment(line); ok && strings.HasPrefix(line, "tensaku") {
					line = comment
				}
				source += opener + line + "\n\n"
			}
			if got := heard(parse(t, syntax, source)); got != want {
				t.Errorf("%s %q: got %q, want %q", syntax, source, got, want)
			}
		}
	}
	for _, c := range []struct {
		syntax       Syntax
		source, want string
	}{
		{Markdown, "Aa. <!-- tensaku-ignore: an example -->\nBb.", "Bb."},
		{Markdown, "- Aa.\n  <!--tensaku-ignore-->\n  Bb.\n- Cc.", "Aa. Cc."},
		{Markdown, "```\n<!-- tensaku-off -->\n```\nAa. `<!-- tensaku-off -->`\n\nBb.", "Aa. \uFFFC Bb."},
		{LaTeX, "Aa. % tensaku-ignore\nBb.", "Bb."},
		{Mail, "Aa. # tensaku-ignore\nBb.", "Bb."},
		{"go", "// Aa.\n// tensaku-ignore\n// Bb.\n// Cc.", "Aa. Cc."},
	} {
		if got := heard(parse(t, c.syntax, c.source)); got != c.want {
			t.Errorf("%s %q: got %q, want %q", c.syntax, c.source, got, c.want)
		}
	}
}

func TestVariablesNamedLikePrepositionsAreNotMarked(t *testing.T) {
	for marked, want := range map[string]bool{
		"Sort by the\n// [from] path.": true, "[to] is a path.": true, "It is named by [to].": true, "Both t and [AT] grow.": true,
		"It depends [of] luck.": false, "IT DEPENDS [OF] LUCK.": false, "We [agree] it.": false,
	} {
		marked = "// " + marked
		mark := english.Span{Start: strings.Index(marked, "["), End: strings.Index(marked, "]") - 1}
		source := strings.NewReplacer("[", "", "]", "").Replace(marked)
		if parse(t, "go", source).Ignored(mark) != want || parse(t, Text, source).Ignored(mark) {
			t.Errorf("%q: want %v in Go alone", marked, want)
		}
	}
}

// heard lists the sentences that are not silenced.
func heard(document *Document) string {
	var texts []string
	for _, sentence := range document.Sentences {
		if !document.Ignored(sentence.Span()) {
			texts = append(texts, sentence.Text)
		}
	}
	return strings.Join(texts, " ")
}

func TestAt(t *testing.T) {
	source := "# Hi\n\nIt is **on** `a b`."
	document := parse(t, Markdown, source)
	for before, want := range map[string]string{"#": "", "# Hi": "0:2", "# Hi\n": "", "# Hi\n\nIt is **o": "1:7", "# Hi\n\nIt is **on": "1:8", "# Hi\n\nIt is **on** `a": "1:9"} {
		got := ""
		if sentence, at, ok := document.At(len(before)); ok {
			got = fmt.Sprintf("%d:%d", sentence, at)
		}
		if got != want {
			t.Errorf("after %q: got %q, want %q", before, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	deep := MaxNesting + 1
	for _, c := range []struct {
		syntax Syntax
		source string
		want   error
		line   int
	}{
		{Text, strings.Repeat("a", MaxSize+1), ErrTooLarge, 0},
		{Text, "\xff\xfeI\x00", ErrBinary, 0},
		{Text, "Fine \uFFFD.\n\x93\xfa\x96\x7b", errEncoding, 2},
		{Markdown, "a\n" + strings.Repeat("> ", deep) + "b", errNesting, 2},
		{Markdown, strings.Repeat("[a](", 3*maxMarkdownMarks), errMarks, 1},
		{Markdown, strings.Repeat("|a", 999) + "\n" + strings.Repeat("|-", 999) + strings.Repeat("\na", 1000), errParts, 501},
		{LaTeX, strings.Repeat(`\emph{`, deep) + strings.Repeat("}", deep), errNesting, 1},
		{LaTeX, strings.Repeat(`\footnote{`, deep) + strings.Repeat("}", deep), errNesting, 1},
		{Typst, strings.Repeat("#a[", deep), errNesting, 1},
		{Mail, "To: a\nContent-Transfer-Encoding: base64\n\nQQ==", errMailEncoding, 3},
		{"ruby", strings.Repeat("a", maxCodeSize+1), errLargeCode, 0},
	} {
		_, err := Parse(c.syntax, c.source)
		line := 0
		if onLine, ok := errors.AsType[*LineError](err); ok {
			line = onLine.Line
		}
		if !errors.Is(err, c.want) || line != c.line {
			t.Errorf("%s %.20q: got %v, want %v on line %d", c.syntax, c.source, err, c.want, c.line)
		}
	}
}

func wordFile(t testing.TB, body string) []byte {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, xml := range map[string]string{"word/document.xml": body, "word/footnotes.xml": "<w:p><w:r><w:t>A note.</w:t></w:r></w:p>"} {
		part, err := archive.Create(name)
		if err == nil {
			_, err = io.WriteString(part, `<?xml version="1.0" encoding="UTF-8"?><w:body xmlns:w="w">`+xml+"</w:body>")
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

const wordBody = `<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>We tal</w:t></w:r><w:del><w:r><w:delText>of</w:delText></w:r></w:del>
<w:ins><w:r><w:t xml:space="preserve">ked &amp; used </w:t></w:r></w:ins><m:oMath><m:r><m:t>x of y</m:t></m:r></m:oMath>
<w:r><w:instrText>depends of</w:instrText><w:pict><w:p><w:r><w:t>A box</w:t></w:r></w:p></w:pict><w:t> with </w:t></w:r>
<w:r><w:rPr><w:rStyle w:val="VerbatimChar"/></w:rPr><w:t>a of b</w:t></w:r><w:r><w:t>.</w:t></w:r></w:p>
<w:p><w:r><w:t>Yours</w:t><w:br/><w:t>Ken</w:t></w:r></w:p>`

func TestWordFiles(t *testing.T) {
	file := wordFile(t, wordBody)
	document, err := Read(Docx, bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	if got, want := outline(document), "A box | We talked & used ■ with ■. | Yours | Ken | A note."; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for _, damaged := range [][]byte{nil, file[:len(file)/2], wordFile(t, "<w:p><w:r>")} {
		if _, err := Read(Docx, bytes.NewReader(damaged)); !errors.Is(err, errNotDocx) {
			t.Errorf("a damaged file gives %v", err)
		}
	}
}

func FuzzWordFile(f *testing.F) {
	f.Add(wordBody)
	f.Fuzz(func(t *testing.T, body string) {
		if document, err := Read(Docx, bytes.NewReader(wordFile(t, body))); err == nil {
			checkMapping(t, document)
		}
	})
}

func FuzzParse(f *testing.F) {
	syntaxes := slices.Sorted(maps.Keys(samples))
	for i, syntax := range syntaxes {
		for _, sample := range samples[syntax] {
			f.Add(uint8(i), strings.ReplaceAll(sample[0], "´", "`"))
		}
	}
	f.Fuzz(func(t *testing.T, syntax uint8, source string) {
		if document, err := Parse(syntaxes[int(syntax)%len(syntaxes)], source); err == nil {
			checkMapping(t, document)
		}
	})
}

// Half-typed and mixed-up markup is what an editor sends most of the time.
func TestSplicedMarkup(t *testing.T) {
	syntaxes := slices.Sorted(maps.Keys(samples))
	rapid.Check(t, func(t *rapid.T) {
		for _, syntax := range syntaxes {
			source := ""
			for range rapid.IntRange(1, 6).Draw(t, "parts") {
				sample := []rune(strings.ReplaceAll(rapid.SampledFrom(samples[syntax]).Draw(t, "sample")[0], "´", "`"))
				start := rapid.IntRange(0, len(sample)).Draw(t, "start")
				source += string(sample[start:rapid.IntRange(start, len(sample)).Draw(t, "end")])
			}
			t.Logf("%s %q", syntax, source)
			if document, err := Parse(syntax, source); err == nil {
				checkMapping(t, document)
			}
		}
	})
}

// checkMapping holds a document to what every caller relies on.
func checkMapping(t rapid.TB, document *Document) {
	source := document.Source
	for _, sentence := range document.Sentences {
		previous := 0
		for _, word := range english.Words(sentence.Text) {
			span := sentence.Source(word.Span)
			if span.Start < previous || span.End <= span.Start || span.End > len(source) || !utf8.ValidString(source[span.Start:span.End]) {
				t.Fatalf("%q of %q maps to %v, after %d", word.Text, sentence.Text, span, previous)
			}
			previous = span.Start
			document.At(span.Start)
			for _, asked := range []detect.Edit{
				{Span: word.Span, Text: "on"},
				{Span: english.Span{Start: word.End, End: word.End}, Text: " on"},
				{Span: english.Span{Start: word.Start, End: skipBlanks(sentence.Text, word.End, len(sentence.Text))}},
			} {
				if edit, ok := sentence.Edit(asked); ok && (edit.Start > edit.End || !utf8.ValidString(source[:edit.Start]+edit.Text+source[edit.End:])) {
					t.Fatalf("%v of %q gives %v", asked, sentence.Text, edit)
				}
			}
		}
	}
}

// BenchmarkParseCode reads about 10,000 words of which two thirds are code, where a lexer spends its time.
func BenchmarkParseCode(b *testing.B) {
	const function = "%s Adds the price of each item to the total.\nadd(items, total) {\n  for (i = 0; i < count(items); i++) {\n" +
		"    total = total + price(items[i], \"yen\");\n  }\n  return total;\n}\n"
	for _, language := range [][2]string{{"go", "//"}, {"python", "#"}, {"c", "//"}, {"rust", "//"}, {"typescript", "//"}, {"ruby", "#"}, {"bash", "#"}} {
		source := strings.Repeat(fmt.Sprintf(function, language[1]), 10_000/len(strings.Fields(function)))
		b.Run(language[0], func(b *testing.B) {
			for b.Loop() {
				parse(b, Syntax(language[0]), source)
			}
		})
	}
}

// BenchmarkParse reads 10,000 and 100,000 words of wrapped paragraphs with some markup.
func BenchmarkParse(b *testing.B) {
	for _, style := range styles {
		prefix := strings.TrimPrefix(style.prefix, "> ")
		paragraph := prefix + "Last week we walked to the old station with our neighbours, and talked\n" +
			prefix + "about the " + strings.Replace(style.stress, "%", "weather", 1) + " all morning. Nobody had expected that it would depend\n" +
			prefix + "on luck. Dr. Sato ran " + style.code + " twice (see the table), and then she\n" +
			prefix + "went home by the last train of the day.\n\n"
		for _, words := range []int{10_000, 100_000} {
			source := strings.Repeat(paragraph, words/50)
			b.Run(fmt.Sprintf("%s/%d", style.syntax, words), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					parse(b, style.syntax, source)
				}
			})
		}
	}
}
