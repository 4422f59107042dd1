package prose

import (
	"errors"
	"fmt"
	"go/scanner"
	"go/token"
	"strings"
	"time"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"tensaku/model/english"
)

// chroma's lexers are backtracking expressions: slow on large files, and on some text slower than linear.
const (
	maxCodeSize = 2 << 20
	maxCodeTime = 10 * time.Second
)

var (
	errLargeCode = fmt.Errorf("the source file is larger than %d MB", maxCodeSize>>20)
	errSlowCode  = errors.New("the code takes too long to read; is a string or a comment left open?")
)

// languages returns the programming languages whose comments are read. Each is named as chroma names it.
func languages() []format {
	return []format{
		{syntax: "go", files: ".go"},
		{syntax: "python", files: ".py .pyi"},
		{syntax: "c", files: ".c .h"},
		{syntax: "cpp", names: "c++ cuda cuda-cpp", files: ".cc .cpp .cxx .hh .hpp .cu"},
		{syntax: "csharp", names: "cs c-sharp", files: ".cs"},
		{syntax: "objective-c", names: "objc", files: ".mm"},
		{syntax: "java", files: ".java"},
		{syntax: "kotlin", files: ".kt .kts"},
		{syntax: "scala", files: ".scala"},
		{syntax: "swift", files: ".swift"},
		{syntax: "dart", files: ".dart"},
		{syntax: "rust", files: ".rs"},
		{syntax: "zig", files: ".zig"},
		{syntax: "javascript", names: "js", files: ".js .mjs .cjs"},
		{syntax: "jsx", names: "javascriptreact", files: ".jsx"},
		{syntax: "typescript", names: "ts tsx typescriptreact", files: ".ts .mts .cts .tsx"},
		{syntax: "css", files: ".css"},
		{syntax: "scss", files: ".scss"},
		{syntax: "php", files: ".php"},
		{syntax: "ruby", files: ".rb"},
		{syntax: "perl", files: ".pl .pm"},
		{syntax: "lua", files: ".lua"},
		{syntax: "r", files: ".r"},
		{syntax: "julia", files: ".jl"},
		{syntax: "matlab"},
		{syntax: "fortran", files: ".f90"},
		{syntax: "haskell", files: ".hs"},
		{syntax: "ocaml", files: ".ml .mli"},
		{syntax: "elixir", files: ".ex .exs"},
		{syntax: "erlang", files: ".erl"},
		{syntax: "clojure", files: ".clj"},
		{syntax: "emacs-lisp", names: "elisp", files: ".el"},
		{syntax: "vim", files: ".vim"},
		{syntax: "bash", names: "sh zsh shell shellscript", files: ".sh .bash .zsh"},
		{syntax: "powershell", names: "ps1", files: ".ps1"},
		{syntax: "sql", files: ".sql"},
		{syntax: "nix", files: ".nix"},
		{syntax: "yaml", files: ".yaml .yml"},
		{syntax: "toml", files: ".toml"},
		{syntax: "make", names: "makefile", files: "makefile .mk"},
		{syntax: "cmake", files: "cmakelists.txt .cmake"},
		{syntax: "dockerfile", files: "dockerfile"},
	}
}

func readCode(b *builder, language Syntax, all english.Span) {
	if language == "go" {
		b.readComments(goComments(b.source))
	} else {
		b.readComments(lexComments(b, language, all))
	}
}

// goComments uses Go's own scanner, which is many times as fast as chroma.
func goComments(source string) (comments []english.Span) {
	file := token.NewFileSet().AddFile("", -1, len(source))
	var tokens scanner.Scanner
	tokens.Init(file, []byte(source), nil, scanner.ScanComments)
	for {
		position, kind, _ := tokens.Scan()
		switch start := file.Offset(position); {
		case kind == token.EOF:
			return comments
		case kind == token.IMPORT && strings.HasPrefix(source[start:], `import "C"`):
			// The comments just above are C.
			for n := len(comments); n > 0 && isOneLineBreak(source[comments[n-1].End:start]); n-- {
				start, comments = comments[n-1].Start, comments[:n-1]
			}
		case kind == token.COMMENT && source[start+1] == '*':
			comments = append(comments, english.Span{Start: start, End: after(source, start+2, "*/")})
		case kind == token.COMMENT:
			comments = append(comments, english.Span{Start: start, End: lineEnd(source, start)})
		}
	}
}

func isOneLineBreak(text string) bool { return text == "\n" || text == "\r\n" }

func lexComments(b *builder, language Syntax, all english.Span) (comments []english.Span) {
	if len(b.source) > maxCodeSize {
		b.err = errLargeCode
		return nil
	}
	lexer := lexers.Get(string(language))
	if lexer == nil {
		b.err = fmt.Errorf("unknown syntax %q", language)
		return nil
	}
	// Lexers expect line feeds, and every offset must hold.
	source := strings.NewReplacer("\r\n", " \n", "\r", "\n").Replace(b.source) + "\n"
	next, err := lexer.Tokenise(&chroma.TokeniseOptions{State: "root"}, source[all.Start:])
	if err != nil {
		b.err = err
		return nil
	}
	deadline, at, open := time.Now().Add(maxCodeTime), all.Start, false
	opensBlock := true // the last code was the colon of a Python block, or there was none
	for lexed := next(); lexed != chroma.EOF; lexed = next() {
		if time.Now().After(deadline) {
			b.fail(min(at, all.End), errSlowCode)
			return nil
		}
		// A few rules drop text that they match.
		start := find(source, at, lexed.Value)
		at = min(start+len(lexed.Value), len(source))
		if lexed.Value == "" || len(comments) > 0 && start < comments[len(comments)-1].End {
			continue
		}
		if !isComment(lexed.Type) {
			// chroma takes most of Python's docstrings for strings.
			if language == "python" && opensBlock && (lexed.Value == `"""` || lexed.Value == "'''") && (start == all.Start || isWhitespace(source[start-1])) {
				comments = append(comments, english.Span{Start: start, End: after(source, at, lexed.Value)})
			}
			if open = false; strings.TrimSpace(lexed.Value) != "" {
				opensBlock = lexed.Value == ":"
			}
			continue
		}
		// A block comment may come in pieces.
		if n := len(comments) - 1; open {
			comments[n].End = at
		} else {
			comments = append(comments, english.Span{Start: start, End: at})
		}
		open = lexed.Type == chroma.CommentMultiline || lexed.Type == chroma.LiteralStringDoc && !strings.HasPrefix(lexed.Value, "//") || !strings.HasSuffix(lexed.Value, "\n")
	}
	return withoutSpace(source, comments)
}

func isComment(kind chroma.TokenType) bool {
	switch kind {
	case chroma.Comment, chroma.CommentSingle, chroma.CommentMultiline, chroma.CommentSpecial, chroma.LiteralStringDoc:
		return true
	}
	return false
}

// withoutSpace trims each span, and drops those that hold nothing else.
func withoutSpace(source string, spans []english.Span) []english.Span {
	kept := spans[:0]
	for _, span := range spans {
		span.Start = skipWhile(source, span.Start, span.End, isWhitespace)
		if span.End = span.Start + len(strings.TrimRight(source[span.Start:span.End], " \t\n")); span.Start < span.End {
			kept = append(kept, span)
		}
	}
	return kept
}
