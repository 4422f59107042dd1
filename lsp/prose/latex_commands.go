package prose

import (
	"strings"
	"unicode/utf8"

	"tensaku/model/english"
	"tensaku/model/japanese"
)

// A role says what a LaTeX command, or a Typst function, does to the sentence around it.
type role uint8

const (
	unknownRole role = iota
	silentRole       // prints no words
	nounRole         // prints code, a number or a reference
	inlineRole       // styles its last argument
	blockRole        // sets its last argument apart
	noteRole         // moves its last argument elsewhere
	breakRole        // ends the paragraph
)

// command reads a control sequence and its arguments, and returns their end.
func (l *latexReader) command(source string, start int) int {
	at := skipWhile(source, start+1, len(source), isLetter)
	if at == start+1 {
		return l.symbol(source, start)
	}
	name := source[start+1 : at]
	switch name {
	case "begin":
		return l.environment(source, start, at)
	case "end":
		return l.endEnvironment(source, at)
	case "documentclass":
		return l.preamble(source, at)
	case "verb", "Verb", "lstinline", "mintinline":
		return l.verbatim(source, start, at)
	case "iffalse":
		return skipFalseBranch(source, at)
	case "makeatletter":
		return after(source, at, `\makeatother`)
	case "ExplSyntaxOn":
		return after(source, at, `\ExplSyntaxOff`)
	case "def", "gdef", "edef", "xdef", "newcommand", "renewcommand", "providecommand", "DeclareRobustCommand", "DeclareMathOperator",
		"NewDocumentCommand", "newenvironment", "renewenvironment":
		return l.definition(source, at)
	case "let", "vskip", "hskip", "kern", "penalty", "input":
		if byteAt(source, at) != '{' {
			return skipWhile(source, skipBlanks(source, at, len(source)), len(source), isTokenByte)
		}
	}
	if text := latexText(name); text != "" {
		l.put(start, at, text)
		return at
	}
	role, wanted := latexRole(name)
	groups, end := l.arguments(source, at, wanted)
	if role != unknownRole && role != nounRole && len(groups) > wanted {
		// A group beyond its arguments is ordinary text.
		end = groups[wanted].Start - 1
		groups = groups[:wanted]
	}
	switch {
	case role == unknownRole:
		return l.unknown(source, start, groups, end)
	case role == nounRole:
		l.noun(start, end)
	case role == breakRole:
		l.end()
	case role == silentRole || len(groups) == 0:
	case name == "replaced":
		l.content(groups[0])
	case role == inlineRole:
		l.content(groups[len(groups)-1])
	case role == blockRole:
		l.end()
		l.content(groups[len(groups)-1])
		l.end()
	case role == noteRole:
		l.footnote(func() { l.content(groups[len(groups)-1]) })
	}
	return end
}

// skipFalseBranch returns the offset after the \else or \fi that belongs to an \iffalse.
func skipFalseBranch(source string, at int) int {
	for depth := 1; depth > 0 && at < len(source); {
		start := after(source, at, `\`)
		at = skipWhile(source, start, len(source), isLetter)
		switch name := source[start:at]; {
		case name == "fi", name == "else" && depth == 1:
			depth--
		case strings.HasPrefix(name, "if") && name != "iff" && byteAt(source, at) != '{':
			depth++
		}
	}
	return at
}

// symbol reads a backslash and one character that is no letter.
func (l *latexReader) symbol(source string, start int) int {
	r, size := utf8.DecodeRuneInString(source[start+1:])
	end := start + 1 + size
	switch r {
	case '(':
		return l.maths(source, start, `\(`, `\)`)
	case '[':
		return l.maths(source, start, `\[`, `\]`)
	case '\\':
		if option, ok := l.option(source, end); ok {
			end = option
		}
		if l.tables > 0 {
			l.end()
		}
		l.wrap(start, end, hardBreak)
	case '\r', '\n':
		return start + 1
	case ' ', ',', ';', ':':
		l.put(start, end, " ")
	case '%', '&', '$', '#', '_', '{', '}':
		l.put(start, end, string(r))
	}
	return end
}

func (l *latexReader) verbatim(source string, start, at int) int {
	if _, end := l.arguments(source, at, 0); end > at {
		if at = end; source[end-1] == '}' && !isOneOf(byteAt(source, end), "|!+") {
			l.noun(start, end)
			return end
		}
	}
	_, size := utf8.DecodeRuneInString(source[at:])
	end, ok := closeInline(source, at+size, source[at:at+size])
	if !ok {
		end = lineEnd(source, at)
	}
	l.noun(start, end)
	return end
}

// definition passes over the name, the parameters and the body of a new command.
func (l *latexReader) definition(source string, at int) int {
	at = skipWhile(source, at, len(source), func(c byte) bool { return c != '{' && c != '\n' && c != '\r' })
	wanted := 1
	if group, ok := l.group(source, at); ok && skipWhile(source, group.Start+1, group.End, isLetter) == group.End {
		wanted++
	}
	_, end := l.arguments(source, at, wanted)
	return end
}

// unknown reads the arguments that hold prose. A command that has none is a noun.
func (l *latexReader) unknown(source string, start int, groups []english.Span, end int) int {
	if isOneOf(byteAt(source, end), "=@") {
		return skipWhile(source, end, len(source), func(c byte) bool { return isTokenByte(c) && c != '}' })
	}
	read := false
	for _, group := range groups {
		if isLaTeXProse(source[group.Start:group.End]) {
			if read {
				l.end()
			}
			l.content(group)
			read = true
		}
	}
	// Before a capital at the start of a paragraph it is more likely layout than the subject.
	if !read && (l.last() != '\n' || !isUpper(byteAt(source, skipWhile(source, end, len(source), isWhitespace)))) {
		l.noun(start, end)
	}
	return end
}

// isLaTeXProse tells words from a key, a length, a path or a list of options.
func isLaTeXProse(argument string) bool {
	argument = argument[:min(len(argument), 200)]
	words, others := 0, 0
	for field := range strings.FieldsSeq(argument) {
		if word := strings.Trim(field, `.,;:!?()'`); word != "" && skipWhile(word, 0, len(word), isLetter) == len(word) {
			words++
		} else if strings.ContainsAny(field, "=#") {
			others += 2
		}
	}
	return words >= 2 && words > others || english.PrepositionOf(argument) != english.None || japanese.Is(argument)
}

// latexText returns what a command prints, if that is always the same.
func latexText(name string) string {
	switch name {
	case "ldots", "dots", "textellipsis":
		return "..."
	case "eg":
		return "e.g."
	case "ie":
		return "i.e."
	case "etal":
		return "et al."
	case "etc":
		return "etc."
	case "wrt":
		return "w.r.t."
	case "quad", "qquad", "space", "enspace", "thinspace", "hfill":
		return " "
	case "textendash", "textemdash":
		return "—"
	case "slash":
		return "/"
	case "ss", "ae", "oe", "o", "l", "i", "aa":
		return name
	}
	return ""
}

// latexRole returns a command's role and how many arguments it takes.
func latexRole(name string) (role, int) {
	switch name {
	case "noindent", "indent", "centering", "raggedright", "raggedleft", "protect", "relax", "xspace", "em", "bf", "it", "sl", "sc", "rm", "sf",
		"bfseries", "itshape", "scshape", "slshape", "upshape", "rmfamily", "sffamily", "normalfont", "tiny", "scriptsize", "footnotesize",
		"small", "normalsize", "large", "Large", "LARGE", "huge", "Huge", "hline", "toprule", "midrule", "bottomrule", "footnotemark", "pause",
		"linebreak", "nolinebreak", "pagebreak", "nopagebreak", "allowbreak", "sloppy", "selectfont", "fi", "else", "qed", "unskip", "ignorespaces":
		return silentRole, 0
	case "label", "index", "vspace", "hspace", "color", "phantom", "nocite", "usepackage", "pagestyle", "thispagestyle", "cline", "cmidrule",
		"deleted", "sout", "st", "comment", "ignore", "hypersetup", "lstset", "tikzset", "graphicspath", "glossary":
		return silentRole, 1
	case "setlength", "addtolength", "setcounter", "addtocounter", "fontsize", "rule", "markboth":
		return silentRole, 2
	case "addcontentsline", "definecolor":
		return silentRole, 3
	case "texttt", "code", "url", "path", "nolinkurl", "cmd", "cs", "file", "command", "option", "env", "samp", "kbd", "var", "meta", "marg", "oarg",
		"ensuremath", "SI", "si", "num", "qty", "ce", "email":
		return nounRole, 1
	case "emph", "textbf", "textit", "textsl", "textsc", "textrm", "textsf", "textup", "textnormal", "text", "underline", "uline", "mbox", "hbox", "fbox",
		"hl", "alert", "enquote", "added", "revised", "changed", "highlight", "hyperref", "c", "v", "u", "H":
		return inlineRole, 1
	case "href", "textcolor", "colorbox", "hyperlink", "foreignlanguage", "replaced":
		return inlineRole, 2
	case "title", "subtitle", "part", "chapter", "section", "subsection", "subsubsection", "paragraph", "subparagraph", "caption", "subcaption",
		"frametitle", "framesubtitle", "abstract", "centerline":
		return blockRole, 1
	case "captionof", "parbox", "scalebox":
		return blockRole, 2
	case "multicolumn", "multirow", "resizebox":
		return blockRole, 3
	case "footnote", "footnotetext", "endnote", "thanks", "marginpar", "todo":
		return noteRole, 1
	case "item", "par", "maketitle", "tableofcontents", "newpage", "clearpage", "appendix", "bigskip", "medskip", "smallskip", "vfill", "newline":
		return breakRole, 0
	case "includegraphics", "input", "include", "bibliography", "bibliographystyle", "author", "date", "keywords", "lstinputlisting":
		return breakRole, 1
	}
	if lower := strings.ToLower(name); strings.HasSuffix(lower, "ref") || strings.Contains(lower, "cite") || strings.HasPrefix(lower, "gls") {
		return nounRole, 1
	}
	return unknownRole, 0
}

type environmentKind uint8

const (
	proseEnvironment environmentKind = iota
	formulaEnvironment
	codeEnvironment
	tableEnvironment
)

func latexEnvironment(name string) environmentKind {
	switch name = strings.ToLower(name); name {
	case "equation", "align", "alignat", "flalign", "gather", "multline", "eqnarray", "displaymath", "math", "subequations", "dmath", "ieeeeqnarray":
		return formulaEnvironment
	case "minted", "alltt", "comment", "algorithmic", "thebibliography", "filecontents", "tikzcd", "forest", "syntax", "usage", "ccsxml", "sinput", "soutput":
		return codeEnvironment
	case "tabular", "tabularx", "tabulary", "longtable", "tabbing", "tblr":
		return tableEnvironment
	}
	for _, ending := range [...]string{"verbatim", "verb", "listing", "code", "picture"} {
		if strings.HasSuffix(name, ending) {
			return codeEnvironment
		}
	}
	return proseEnvironment
}
