package prose

import (
	"strings"
	"testing"

	"tensaku/model/english"
)

func parse(t testing.TB, syntax Syntax, source string) *Document {
	t.Helper()
	document, err := Parse(syntax, source)
	if err != nil {
		t.Fatalf("%s %q: %v", syntax, source, err)
	}
	return document
}

// outline writes a document's sentences between bars, with ■ for a placeholder.
func outline(document *Document) string {
	var texts []string
	for _, sentence := range document.Sentences {
		texts = append(texts, strings.ReplaceAll(sentence.Text, english.Placeholder, "■"))
	}
	return strings.Join(texts, " | ")
}

// samples gives sources and their outlines. In a source, ´ stands for a backquote.
var samples = map[Syntax][][2]string{
	Text: {
		{"we like it\n\nno stop here\n\nFine.", "we like it | no stop here | Fine."},
		{"We talked for a long time\nabout it. We went to\nNara.", "We talked for a long time about it. | We went to Nara."},
		{"My summer\nLast year I swam a lot.", "My summer | Last year I swam a lot."},
		{"Dear Ken,\nI hope that you are well.", "Dear Ken, | I hope that you are well."},
		{"Title\n=====\n- one thing\n- another\n  thing\n2) last", "Title | one thing | another thing | last"},
		{"> We talked\n> about it.", "We talked about it."},
		{"See https://example.com/depends_of?a=1, (me@example.com) or notes.txt.", "See ■, (■) or ■."},
		{"It costs $5 or $6 and/or more.It is 3.5 km, e.g. here.", "It costs $5 or $6 and/or more. | It is 3.5 km, e.g. here."},
		{"I don´t run ´make\nall´ *very* often.", "I don't run ■ very often."},
		{"雨です。I arrived to Nara.寒い。", "雨です。 | I arrived to Nara. | 寒い。"},
		{"I like dogs very much\n犬が好きです", "I like dogs very much | 犬が好きです"},
	},
	Markdown: {
		{"Listen to ´radio´ at night. It depends on $x$ in general.", "Listen to ■ at night. | It depends on ■ in general."},
		{"---\ntitle: depends of\n---\n´´´\ndepends of\n´´´\n\n    depends of\n\nAfter.", "After."},
		{"+++\na = 'depends of'\n+++\nSee [the *guide*](a/depends_of \"depends of\") or <http://a.b> or http://a.b/c_d_e.", "See the guide or ■ or ■."},
		{"# A title #\n\n- [x] one\n- two\n  lines\n\n> We talked\n> about **it**.", "A title | one | two lines | We talked about it."},
		{"| a b | ´c´ |\n|---|---|\n| d | e f |", "a b | ■ | d | e f"},
		{"One[^1] two [@ito, p. 3] [[page]] ![depends of](x.png).\n\n[^1]: A note.\n[^2]: And more.", "One two ■ ■ ■. | A note. | And more."},
		{"So\n$$\na_1 * b_2\n$$\nholds.\n\n$$\na\n\n- b of c\n$$\n\nDone.", "So ■ holds. | Done."},
		{"Use <code>depends *of*</code> &amp; <b>this</b> \\* {{ depends of }}.<!-- depends of -->", "Use ■ & this * ■."},
		{"<div>\nSome <em>text</em>.\n<pre>depends of</pre>\n</div>\n\n[a]: http://depends.of", "Some text."},
		{"Call os.Open(name) with -v on ./a/b or snake_case.", "Call ■ with ■ on ■ or ■."},
		{"Yours  \nKen\n\nimport A from 'a'\n\n> [!NOTE]\n> Take care.", "Yours | Ken | Take care."},
		{"Term\n: Its meaning.\n\n::: tip\nUse [´a of b´] or [´c´](d).\n:::", "Term | Its meaning. | Use ■ or ■."},
		{"今日は雨が\n降っています。", "今日は雨が降っています。"},
	},
	HTML: {
		{"<title>A title</title><style>a { b: of }</style><script>depends of</script><p title='depends of'>We <b>talked</b>\n   about&nbsp;it<p>Next", "A title | We talked about\u00a0it | Next"},
		{"<p>Run <code>a <b>of</b></code> on <span class='math'>x <span>of</span> y</span> now<sup>1</sup>.</p><pre>depends of</pre>", "Run ■ on ■ now."},
		{"<table><tr><td>a b<td>c</table><!-- depends of --><p>Ken<br>Nara and<br>more", "a b | c | Ken | Nara and more"},
	},
	LaTeX: {
		{`As shown in~\ref{a} and by \citet[p.~3]{b}, it works. % depends of`, "As shown in ■ and by ■, it works."},
		{`\revised{It depends of luck.} \mymacro{fig:a}{0.5} is \emph{very} \method.`, "It depends of luck. | ■ is very ■."},
		{"Ito et al.\\ saw in Fig.~3 that\\footnote{A note. Two.} it is\n\\begin{equation}\n a\n\n b,\n\\end{equation}\nwhere $x$ is \\(y\\).", "Ito et al. saw in Fig. 3 that it is ■ where ■ is ■. | A note. | Two."},
		{"So \\[ x. \\] Next $\\text{if $a$}$ holds.", "So ■ | Next ■ holds."},
		{"\\documentclass{a}\n\\usepackage[depends of]{b}\n\\title{A title}\n\\begin{document}\n\\section*{One}\\label{x}\nText.\n\\end{document}\ndepends of", "A title | One | Text."},
		{"\\begin{figure}[t]\\centering\\includegraphics[width=2cm]{a of b}\\caption[x]{A cat.}\\end{figure}", "A cat."},
		{"\\begin{verbatim}\ndepends of {\n\\end{verbatim}\nUse \\verb|a of}| or \\texttt{b of c}, \\url{http://a/%20b} or \\href{http://a}{this page}.", "Use ■ or ■, ■ or this page."},
		{"\\newcommand{\\a}[1]{depends of #1}\\def\\b#1{depends of}\n\\begin{itemize}\\item[a] one\\item two\\end{itemize}", "one | two"},
		{`One. \iffalse \figure depends of $a \iff b$ \ifx a \else of \fi of \else Two.\fi \iffalse of \fi`, "One. | Two."},
		{`Run $k$-means \emph{once}---with -v.`, "Run ■-means once---with ■."},
		{"\\begin{tabular}{l l}a b & c \\\\ d & 5\\% \\\\\\hline\\end{tabular}", "a b | c | d | 5%"},
		{"A ´´caf\\'e'' {\\bf is\n% note\nopen} to%\nday.\n\nWe pay $x\n\nNext.", `A "cafe" is open today. | We pay ■ | Next.`},
	},
	Typst: {
		{"#import \"a.typ\": b\n#set text(\n  font: \"depends of\",\n)\n= A title <t>\nWe *talked*\nabout @ito, $x$ and ´y´. // depends of", "A title | We talked about ■, ■ and ■."},
		{"It#footnote[A note.] is #emph[very] #link(\"http://a\")[good] in #place.name. /* depends of */", "It is very good in ■. | A note."},
		{"#figure(image(\"a of b\"), caption: [A cat.])\n\n- one\n+ two\n´´´go\ndepends of\n´´´\nSee https://a.b/c \\#1.", "A cat. | one | two | See ■ #1."},
	},
	RST: {
		{"=====\nTitle\n=====\n\nWe *talked*\nabout ´´a of b´´, :ref:´c of <d>´ and ´the site <http://a>´_ [1]_.", "Title | We talked about ■, ■ and the site ."},
		{"An *n*-fold rise.", "An n-fold rise."},
		{"Run this::\n\n    depends of\n\n    more of\n\nDone.\n\n>>> depends of\nresult of\n\n.. depends of\n   more of", "Run this:: | Done."},
		{".. code-block:: go\n\n   depends of\n\n.. note:: Take\n   care.\n\n.. function:: f(a of b)\n   :noindex:\n\n   Runs |it|.\n\n   :param a: The first.", "Take care. | Runs ■. | The first."},
		{"+-----+---+\n| a b | c |\n| d   |   |\n+-----+---+\n\n===  ===\ne f  g\n     h\n===  ===\n\nterm\n   Its meaning.\n\n- one\n  two", "a b d | c | e f | g h | term | Its meaning. | one two"},
	},
	Org: {
		{"#+TITLE: A title\n#+OPTIONS: depends of\n* TODO Plans :work:\n:PROPERTIES:\n:ID: depends of\n:END:\nWe /talked/\nabout =a of b= and [[http://a][the site]].", "A title | Plans | We talked about ■ and the site."},
		{"#+begin_src go\ndepends of\n#+end_src\n# depends of\n: depends of\n- term :: Its[fn::A note.] use in /usr/bin.\n| a b | c |\n|---+---|", "term | Its use in ■. | A note. | a b | c"},
	},
	Mail: {
		{"From: depends of <a@b>\nSubject: Our plan\n\nOn Monday, Ken\nwrote:\n> depends of\n\nWe talked\nabout it.\n-- \ndepends of", "Our plan | We talked about it."},
		{"山田様\nお世話になっております。明日の会議に\nついてご連絡します。", "山田様 | お世話になっております。 | 明日の会議についてご連絡します。"},
		{"Thanks.\n\n-----Original Message-----\ndepends of", "Thanks."},
		{"Content-Type: multipart/alternative; boundary=b\n\n--b\nContent-Type: text/plain\nContent-Transfer-Encoding: quoted-printable\n\nI=E2=80=99m tal=\nking.\n--b\nContent-Type: text/html\n\n<p>depends of\n--b--", "I’m talking."},
	},
	GitCommit: {
		{"fix(cli): keep the mode\n\nIt calls ´a of b´ and\nreadFile.\n\n    depends of\n\nSigned-off-by: depends of\n# depends of\n# ------------------------ >8 ------------------------\ndepends of", "keep the mode | It calls ■ and ■."},
	},
	"go": {
		{"//go:build a\n\n// Open reads\n// an [io.Reader].\n//\n//\tdepends of\n//\n//   - one\n//     two\nvar a = \"// depends of\" // The first.\n// x := depends(of)\n", "Open reads an ■. | one two | The first."},
		{"//\u00a0We talked\n//\u00a0about it.\n//\u3000\n// more", "We talked about it. | more"},
		{"// Code generated by a; DO NOT EDIT.\n\n// depends of", ""},
		{"/*\n * We talked\n * about it.\n */\n\n// depends of\nimport \"C\"", "We talked about it."},
	},
	"python": {
		{"r'''The top.'''\na = {'b': \"\"\"depends of\"\"\"}\nc = (\n  \"\"\"depends\n# of\\\"\"\" \"\"\")\nd = 'open # depends of\nclass E:  # One.\n\n  '''Two.'''", "The top. | One. | Two."},
		{"'''Runs it.\n\nArgs:\n    a (int): The first\n        one.\n    b: Next.\n\nReturns:\n    A list.\n\nExample:\n    depends of\n'''", "Runs it. | The first one. | Next. | A list. | Example:"},
		{"#!/bin/depends of\n# We talked\n# about it.\ndef f():\n    \"\"\"Runs it.\n\n    >>> depends of\n    of\n\n    :param a: The first.\n    \"\"\"\n    s = '# depends of'\n", "We talked about it. | Runs it. | The first."},
	},
	"java":       {{"/**\n * Runs {@code a of b}.\n * <pre>\n * depends of\n * </pre>\n * @param a the first\n */\nclass A {}", "Runs ■. | the first"}},
	"rust":       {{"/// We talked\n/// about it.\n/// ´´´\n/// depends of\n/// ´´´\nfn a() { /* One more. */ }", "We talked about it. | One more."}},
	"c":          {{"#if 0\ndepends of\n#endif\n/* We talked\n   about it. */", "We talked about it."}},
	"javascript": {{"/*\nWe talked (\nabout it.\n*/\na = ´${f({\nb: [1]\n})}\n// depends of\n´\ng(c) // One more.", "We talked ( about it. | One more."}},
	"bash":       {{"cat <<EOF\n# depends of\nEOF\necho $# # The count.", "The count."}},
}

func TestProseOfEachFormat(t *testing.T) {
	for syntax, cases := range samples {
		for _, sample := range cases {
			source := strings.ReplaceAll(sample[0], "´", "`")
			for _, saved := range []string{source, source + "\n", "\uFEFF" + strings.ReplaceAll(source, "\n", "\r\n"), strings.ReplaceAll(source, "\n", "\r")} {
				if strings.Contains(saved, "quoted-printable") && !strings.Contains(saved, "\n") {
					continue // it defines no lone CR
				}
				if got := outline(parse(t, syntax, saved)); got != sample[1] {
					t.Errorf("%s %q\n got %s\nwant %s", syntax, saved, got, sample[1])
					break
				}
			}
		}
	}
}

func TestEveryLanguageHasItsComments(t *testing.T) {
	for _, language := range languages() {
		found := false
		for _, comment := range []string{"// %s", "# %s", "-- %s", "; %s", "%% %s", "/* %s */", "(* %s *)", "! %s", "\" %s"} {
			source := strings.Replace(comment, "%s", "We talked about it.", 1) + "\n"
			if language.syntax == "php" {
				source = "<?php\n" + source
			}
			found = found || outline(parse(t, language.syntax, source)) == "We talked about it."
		}
		if !found {
			t.Errorf("no comment is read in %s", language.syntax)
		}
	}
}

func TestChoosingASyntax(t *testing.T) {
	for _, c := range []struct {
		id, path string
		want     Syntax
	}{
		{"markdown", "a.txt", Markdown}, {"plaintext", "/a/PAPER.TEX", LaTeX}, {"plaintext", "Untitled-1", Text}, {"git-commit", "", GitCommit},
		{"", ".git/COMMIT_EDITMSG", GitCommit}, {"shellscript", "run", "bash"}, {"", "CMakeLists.txt", "cmake"}, {"json", "a.json", ""},
	} {
		if got, ok := ForLanguage(c.id, c.path); got != c.want || ok != (c.want != "") {
			t.Errorf("ForLanguage(%q, %q) = %q, %v", c.id, c.path, got, ok)
		}
	}
}
