package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"

	"tensaku/lsp/prose"
)

// standardInput is the path that stands for standard input.
const standardInput = "-"

// An input is a file to read, or the reason why it cannot be.
type input struct {
	path   string
	syntax prose.Syntax
	size   int64
	// found tells that it was met in a folder, not named. If such a file cannot be read, it is only skipped.
	found bool
	err   error
}

// findInputs lists the files that the arguments name or hold, each once. A syntax, if given, overrides their names.
func findInputs(args []string, syntax prose.Syntax) []input {
	finder := finder{syntax: syntax, seen: map[string]bool{}}
	for _, path := range args {
		if path == standardInput {
			finder.add(input{path: path}, path)
			continue
		}
		switch info, err := os.Stat(path); {
		case err != nil:
			finder.inputs = append(finder.inputs, input{path: path, err: err})
		case info.IsDir():
			real := realPath(path)
			finder.walk(path, real, ancestorPatterns(real))
		default:
			finder.add(input{path: path, size: info.Size()}, realPath(path))
		}
	}
	return finder.inputs
}

// realPath returns the absolute path with no links in it, or as much of that as can be found.
func realPath(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if real, err := filepath.EvalSymlinks(path); err == nil {
		return real
	}
	return path
}

type finder struct {
	syntax prose.Syntax
	seen   map[string]bool
	inputs []input
}

func (f *finder) add(in input, real string) {
	if f.seen[real] {
		return
	}
	f.seen[real] = true
	switch {
	case f.syntax != "":
		in.syntax = f.syntax
	case in.syntax == "":
		var known bool
		if in.syntax, known = prose.ForPath(in.path); !known {
			in.syntax = prose.Text
		}
	}
	f.inputs = append(f.inputs, in)
}

func (f *finder) skip(path string, reason error) {
	f.inputs = append(f.inputs, input{path: path, found: true, err: reason})
}

func (f *finder) walk(folder, real string, patterns []gitignore.Pattern) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		f.skip(folder, err)
		return
	}
	patterns = append(slices.Clip(patterns), readPatterns(real, ".gitignore")...)
	matcher, parts := gitignore.NewMatcher(patterns), pathParts(real)
	for _, entry := range entries {
		name := entry.Name()
		if isPassedOver(name) || matcher.Match(append(parts, name), entry.IsDir()) {
			continue
		}
		path := filepath.Join(folder, name)
		if entry.IsDir() {
			f.walk(path, filepath.Join(real, name), patterns)
			continue
		}
		syntax, known := prose.ForPath(name)
		switch info, err := entry.Info(); {
		case err != nil:
			f.skip(path, err)
		case info.Mode()&fs.ModeSymlink != 0:
			f.skip(path, errors.New("links in a folder are not followed"))
		case !info.Mode().IsRegular():
			f.skip(path, errors.New("not a regular file"))
		case known:
			f.add(input{path: path, syntax: syntax, size: info.Size(), found: true}, filepath.Join(real, name))
		}
	}
}

// isPassedOver recognises hidden files, other people's packages and Word's lock files.
func isPassedOver(name string) bool {
	return name[0] == '.' && name != ".github" || name == "node_modules" || strings.HasPrefix(name, "~$")
}

func pathParts(path string) []string {
	return strings.FieldsFunc(filepath.ToSlash(path), func(r rune) bool { return r == '/' })
}

// ancestorPatterns returns what the repository around a folder ignores, less what would ignore the folder itself.
func ancestorPatterns(folder string) []gitignore.Pattern {
	var patterns []gitignore.Pattern
	for at := folder; ; at = filepath.Dir(at) {
		if at != folder {
			patterns = append(readPatterns(at, ".gitignore"), patterns...)
		}
		if _, err := os.Stat(filepath.Join(at, ".git")); err == nil {
			patterns = append(readPatterns(at, ".git/info/exclude"), patterns...)
			return slices.DeleteFunc(patterns, func(p gitignore.Pattern) bool { return p.Match(pathParts(folder), true) == gitignore.Exclude })
		}
		if filepath.Dir(at) == at {
			return nil
		}
	}
}

func readPatterns(folder, name string) (patterns []gitignore.Pattern) {
	path := filepath.Join(folder, name)
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	text, _ := os.ReadFile(path) // git, too, goes on without a file that it cannot read
	for line := range strings.Lines(strings.TrimPrefix(string(text), "\uFEFF")) {
		if line = strings.TrimRight(line, "\r\n"); strings.TrimSpace(line) != "" && line[0] != '#' {
			patterns = append(patterns, gitignore.ParsePattern(line, pathParts(folder)))
		}
	}
	return patterns
}

// parse reads the input and finds its prose.
func (in input) parse(stdin io.Reader) (*prose.Document, error) {
	if in.err != nil {
		return nil, in.err
	}
	if in.path == standardInput {
		return prose.Read(in.syntax, stdin)
	}
	file, err := os.Open(in.path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return prose.Read(in.syntax, file)
}

// failure words an error as "path:line: cause".
func (in input) failure(err error) error {
	place := in.path
	if onPath, ok := errors.AsType[*fs.PathError](err); ok {
		err = onPath.Err
	}
	if onLine, ok := errors.AsType[*prose.LineError](err); ok {
		place, err = fmt.Sprintf("%s:%d", in.path, onLine.Line), onLine.Err
	}
	if in.found && !errors.Is(err, errNotFixed) {
		return fmt.Errorf("%s: skipped: %w", place, err)
	}
	return fmt.Errorf("%s: %w", place, err)
}
