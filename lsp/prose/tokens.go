package prose

import (
	"strings"

	"tensaku/model/english"
)

func isTokenByte(c byte) bool { return c > ' ' && c <= '~' && c != '`' }

// tokenAround returns the unspaced ASCII text around an offset, without the punctuation of its sentence.
func tokenAround(source string, start, at, end int) english.Span {
	first := at
	for first > start && isTokenByte(source[first-1]) {
		first--
	}
	for first < end && isOneOf(source[first], `("'`) {
		first++
	}
	if first > at {
		return english.Span{Start: first, End: first}
	}
	last := skipWhile(source, at, end, isTokenByte)
	token := source[first:last]
	unmatched := strings.Count(token, ")") + strings.Count(token, "]") - strings.Count(token, "(") - strings.Count(token, "[")
	for ; last > first; last-- {
		c := source[last-1]
		if isOneOf(c, ")]") && unmatched > 0 {
			unmatched--
		} else if !isOneOf(c, `.,;:!?"'*`) {
			break
		}
	}
	return english.Span{Start: first, End: last}
}

// isCode reports whether a token that no markup sets apart is a URL, an address, a path, an option or an identifier.
func (d dialect) isCode(token string) bool {
	if !strings.ContainsFunc(token, func(r rune) bool { return isLetter(byte(r)) }) {
		return d.technical && token[0] == '#' && isDigit(byteAt(token, 1))
	}
	slashes := strings.Count(token, "/")
	switch first := token[0]; {
	case strings.ContainsAny(token, `_\={}<>|@^`), strings.Contains(token, "::"), strings.Contains(token, "()"),
		slashes > 0 && (strings.ContainsAny(token, ".:~") || first == '/' && d.technical),
		strings.HasPrefix(token, "www."), first == '$' && !isDigit(token[1]):
		return true
	case !d.technical:
		return isFileName(token)
	case slashes > 1, token[len(token)-1] == '/', first == '-' && token[len(token)-1] != '-', isOneOf(first, ".%#&*+") && isLetter(token[1]),
		strings.Contains(token, "[") && strings.Contains(token, "]"),
		strings.Index(token, "(") > 0 && !strings.HasSuffix(token, "s)"):
		return true
	}
	return isDotted(token) || d.identifiers && (hasInnerCapital(token) || slashes > 0 && token != "and/or")
}

func isFileName(token string) bool {
	dot := strings.LastIndexByte(token, '.')
	switch token[dot+1:] {
	case "com", "org", "net", "edu", "io", "jp", "uk", "txt", "md", "pdf", "docx", "xlsx", "pptx", "csv", "json", "html", "png", "jpg", "zip", "py", "js", "exe":
		return dot > 0
	}
	return false
}

// isDotted reports whether a token is a name like "os.Open", and not "e.g", "well...no" or "home.Then".
func isDotted(token string) bool {
	dot := strings.LastIndexByte(token, '.')
	if dot <= 0 || token[dot-1] == '.' || !isLetter(byteAt(token, dot+1)) {
		return false
	}
	name := token[dot+1:]
	if len(name) == 1 && (dot == 1 || token[dot-2] == '.' || isUpper(name[0])) {
		return false
	}
	switch name {
	case "The", "This", "That", "There", "It", "He", "She", "We", "They", "You", "My", "But", "So", "Then", "However", "When", "If", "In":
		return false
	}
	return true
}

func hasInnerCapital(token string) bool {
	for i := 1; i < len(token); i++ {
		if isUpper(token[i]) && isLower(token[i-1]) {
			return true
		}
	}
	return false
}

// looksLikeCode reports whether a line that no markup sets apart is a statement, a shell command or a row of a table.
func looksLikeCode(line string) bool {
	if hasAnyPrefix(line, "$ ", "% ", ">>>", "}", "|", "#include", "#define", "#if", "#endif", "#!", "//") ||
		isOneOf(line[len(line)-1], "{}\\") && !strings.Contains(line, "{@") && !strings.HasSuffix(line, "{}") {
		return true
	}
	words, symbols := 0, 0
	for field := range strings.FieldsSeq(line) {
		switch {
		case field == ":=" || field == "+=" || field == "&&" || field == "||":
			symbols += 2
		case strings.ContainsAny(field, "={}<>|^+"), strings.Contains(field[1:], "("), strings.Contains(field[1:], "["), field == "*":
			symbols++
		case isLetter(field[0]) && len(field) > 1 || field[0] > '~':
			words++
		}
	}
	if strings.HasSuffix(line, ");") || strings.HasSuffix(line, ":") && hasAnyPrefix(line, "for ", "if ", "def ", "while ", "with ") {
		symbols += 2
	}
	return symbols > 0 && 2*symbols >= words && !strings.Contains(line, "`") && !strings.Contains(line, "{@") && !strings.Contains(line, "</")
}

// isVariable reports whether a preposition stands where only a name can: "the from field", "to is a path", "t and AT".
// It stays a word of its sentence, since a wrong guess would otherwise make a preposition seem missing.
func isVariable(source string, word english.Span) bool {
	const near = 40
	text := source[word.Start:word.End]
	if english.PrepositionOf(text) == english.None {
		return false
	}
	isSeparator := func(r rune) bool { return strings.ContainsRune(" \t\r\n/#*", r) }
	before := strings.FieldsFunc("^ "+source[max(0, word.Start-near):word.Start], isSeparator)
	following := strings.FieldsFunc(source[word.End:min(word.End+near, len(source))]+" $", isSeparator)
	previous, next := before[len(before)-1], following[0]
	if text == strings.ToUpper(text) {
		return isLower(previous[len(previous)-1]) || isLower(next[0])
	}
	switch strings.ToLower(previous) {
	case "the", "a", "an":
		return true
	}
	switch next {
	case "is", "are", "has", "must", "should", "may", "holds", "contains", "ends", "field", "parameter", "argument":
		return true
	}
	return english.PrepositionOf(previous) != english.None && isOneOf(next[0], ".,;:)")
}
