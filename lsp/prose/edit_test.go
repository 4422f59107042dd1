package prose

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tensaku/model/english"
	"tensaku/model/feedback/detect"
)

// fix replaces the first occurrence of old in the prose, and returns the new source.
func fix(t testing.TB, document *Document, old, new string) (string, bool) {
	t.Helper()
	for _, sentence := range document.Sentences {
		if at := strings.Index(sentence.Text, old); at >= 0 {
			edit, ok := sentence.Edit(detect.Edit{Span: english.Span{Start: at, End: at + len(old)}, Text: new})
			return document.Source[:edit.Start] + edit.Text + document.Source[edit.End:], ok
		}
	}
	t.Fatalf("no %q in %q", old, outline(document))
	return "", false
}

func TestAFixKeepsMarkup(t *testing.T) {
	const refused = ""
	for _, c := range []struct {
		syntax                 Syntax
		source, old, new, want string
	}{
		{Markdown, "We discussed **about** it.", "about ", "", "We discussed it."},
		{Markdown, "We discussed ***about*** it.", " about", "", "We discussed it."},
		{Markdown, "We discussed **about it**.", " about", "", "We discussed **it**."},
		{Markdown, "We **discussed about** it.", "about ", "", "We **discussed** it."},
		{Markdown, "We discussed [about](a.md) it.", "about ", "", refused},
		{Markdown, "We discussed [about it](a.md).", " about", "", "We discussed [it](a.md)."},
		{Markdown, "> We discussed\n> about it.", " about", "", "> We discussed\n> it."},
		{Markdown, "> We discussed about\n> it.", "about ", "", "> We discussed\n> it."},
		{Markdown, "> We discussed\n> about\n> it.", "about ", "", "> We discussed\n> it."},
		{Markdown, "It depends *of* `luck`.", "of", "on", "It depends *on* `luck`."},
		{Markdown, "`depends of` depends of it.", "of", "on", "`depends of` depends on it."},
		{Markdown, "I *listen* **music**.", "music", "to music", "I *listen* to **music**."},
		{Markdown, "I *listen* `radio`.", "listen", "listen to", "I *listen* to `radio`."},
		{Markdown, "**In** yesterday I swam.", "In y", "Y", "Yesterday I swam."},
		{Markdown, "In **yesterday** I swam.", "In yesterday", "Yesterday", "**Yesterday** I swam."},
		{Markdown, "They ban to *smoke*.", "to smoke", "smoking", "They ban *smoking*."},
		{Markdown, "Run `a` now.", "Run " + english.Placeholder, "Run", refused},
		{Markdown, "**資料**を`a`で\n見て。", "資料を" + english.Placeholder + "で見て。", "資料を" + english.Placeholder + "でご確認ください。", "**資料**を`a`で\nご確認ください。"},
		{Text, "𠮷田😀: it depends of me.", "of", "on", "𠮷田😀: it depends on me."},
		{Text, "\uFEFFHi.\r\n\r\nI agree it.\r\n", "agree", "agree with", "\uFEFFHi.\r\n\r\nI agree with it.\r\n"},
		{Text, "I’m\u00a0interested　about “jazz”．", "about", "in", "I’m\u00a0interested　in “jazz”．"},
		{Text, "Monday I rest.", "Monday", "On Monday", "On Monday I rest."},
		{LaTeX, `We discussed \emph{about} it.`, "about ", "", "We discussed it."},
		{LaTeX, `We discussed about~\cite{a}.`, "about ", "", `We discussed~\cite{a}.`},
		{LaTeX, `As shown~\ref{a}.`, "shown ", "shown in ", `As shown in~\ref{a}.`},
		{LaTeX, "We discussed\\footnote{A note.} about % why\nit.", "about ", "", "We discussed\\footnote{A note.} % why\nit."},
		{HTML, "<p>We discussed <em>about</em> it &amp; more.", "about ", "", "<p>We discussed it &amp; more."},
		{HTML, `We discussed <a href="a">about</a> it.`, "about ", "", refused},
		{Typst, "We discussed #emph[about] it.", "about ", "", "We discussed it."},
		{RST, "We discussed *about* it.", "about ", "", "We discussed it."},
		{Org, "We discussed /about/ it.", "about ", "", "We discussed it."},
		{"go", "// We discussed\n// about it.\n", " about", "", "// We discussed\n// it.\n"},
	} {
		got, ok := fix(t, parse(t, c.syntax, c.source), c.old, c.new)
		if !ok {
			got = refused
		}
		if got != c.want {
			t.Errorf("%s %q\n got %q\nwant %q", c.syntax, c.source, got, c.want)
		}
	}
}

// styles says how each format opens a line, stresses a word and writes code.
var styles = []struct {
	syntax               Syntax
	prefix, stress, code string
}{
	{Text, "", "*%*", "`a of b`"}, {Markdown, "> ", "**%**", "`a of b`"}, {LaTeX, "  ", `\emph{%}`, "$a of b$"}, {Typst, "", "_%_", "`a of b`"},
	{HTML, "\t", "<em>%</em>", "<code>a of b</code>"}, {RST, "", "*%*", "``a of b``"}, {Org, "", "/%/", "=a of b="}, {Mail, "", "*%*", "`a of b`"},
	{"go", "// ", "*%*", "`a of b`"}, {"python", "# ", "*%*", "`a of b`"},
}

// The same words give the same sentence in every format, however they are wrapped and stressed,
// and a fix then changes that sentence as asked.
func TestTheSameProseInEveryFormat(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOfN(rapid.SampledFrom([]string{"we", "talked", "about", "café", "luck", english.Placeholder}), 3, 8).Draw(t, "words")
		style := rapid.SampledFrom(styles).Draw(t, "style")
		source := style.prefix + "So"
		for _, word := range words {
			source += rapid.SampledFrom([]string{" ", " ", "\n" + style.prefix, "\r\n" + style.prefix}).Draw(t, "space")
			if word == english.Placeholder {
				word = style.code
			} else if rapid.Bool().Draw(t, "stressed") {
				word = strings.Replace(style.stress, "%", word, 1)
			}
			source += word
		}
		source += " now.\n"
		only := func(source string) Sentence {
			document, err := Parse(style.syntax, source)
			if err != nil || len(document.Sentences) != 1 {
				t.Fatalf("%q: %v, %q", source, err, outline(document))
			}
			return document.Sentences[0]
		}
		sentence := only(source)
		if want := "So " + strings.Join(words, " ") + " now."; sentence.Text != want {
			t.Fatalf("%q gives %q", source, sentence.Text)
		}
		i := rapid.IntRange(0, len(words)-1).Draw(t, "word")
		start := len("So " + strings.Join(append(words[:i:i], ""), " "))
		end := start + len(words[i])
		edits := []detect.Edit{{Span: english.Span{Start: start, End: start}, Text: "with "}, {Span: english.Span{Start: end, End: end}, Text: " with"}}
		if words[i] != english.Placeholder {
			edits = append(edits, detect.Edit{Span: english.Span{Start: start, End: end}, Text: "with"},
				detect.Edit{Span: english.Span{Start: start - 1, End: end}}, detect.Edit{Span: english.Span{Start: start, End: end + 1}})
		}
		asked := rapid.SampledFrom(edits).Draw(t, "edit")
		edit, ok := sentence.Edit(asked)
		fixed := source[:edit.Start] + edit.Text + source[edit.End:]
		if want := sentence.Text[:asked.Start] + asked.Text + sentence.Text[asked.End:]; !ok || only(fixed).Text != want {
			t.Fatalf("%q became %q (%v), want the prose %q", source, fixed, ok, want)
		}
	})
}
