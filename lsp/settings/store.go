package settings

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"syscall"
	"unicode/utf8"

	"github.com/pelletier/go-toml/v2"
)

const (
	// ProjectFile holds the settings of the folder that it is in, and of those below.
	ProjectFile = ".tensaku.toml"
	userFile    = "settings.toml"
	// fileLimit is the size in bytes above which a settings file or a list is refused.
	fileLimit = 16 << 20
)

// Store reads the settings files and the lists beside them. It is safe for concurrent use.
type Store struct {
	folder string
	tables parsedFiles[map[string]any]
	lists  parsedFiles[list]
}

// DefaultDir returns the folder of the user's settings, or "" if there is none.
func DefaultDir() string {
	// Editors on macOS keep to this variable, though the system does not.
	if folder := os.Getenv("XDG_CONFIG_HOME"); runtime.GOOS == "darwin" && filepath.IsAbs(folder) {
		return filepath.Join(folder, "tensaku")
	}
	folder, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "tensaku")
}

// NewStore returns the store in the given folder. With "", there are no user's settings and no choice can be saved.
func NewStore(folder string) *Store { return &Store{folder: folder} }

// For returns the settings for a file, or for text with no file if path is "".
// The user's file comes first, then the editor's layer if there is one, then the nearest ProjectFile.
// The errors are warnings: the settings hold everything that could be read.
func (st *Store) For(path string, editor *Layer) (Settings, []error) {
	s := Default()
	var problems []error
	warn := func(err error) {
		if err != nil {
			problems = append(problems, err)
		}
	}
	apply := func(layer Layer) {
		var refused []error
		s, refused = s.With(layer)
		problems = append(problems, refused...)
	}
	applyFile := func(name string) {
		values, err := st.tables.load(name, parseTable)
		warn(err)
		apply(Layer{Source: name, Folder: filepath.Dir(name), Values: values})
		s.Files = append(s.Files, name)
	}
	readList := func(name string) list {
		name = filepath.Join(st.folder, name)
		entries, err := st.lists.load(name, parseList)
		warn(err)
		s.Files = append(s.Files, name)
		return entries
	}

	if st.folder != "" {
		applyFile(filepath.Join(st.folder, userFile))
		accepted, ignored := readList(acceptedFile), readList(ignoredFile)
		s.accepted, s.ignored = accepted, ignored
	}
	if editor != nil {
		apply(*editor)
	}
	if project := nearestProjectFile(path); project != "" {
		applyFile(project)
	}
	return s, problems
}

func nearestProjectFile(path string) string {
	if path == "" {
		return ""
	}
	path, err := filepath.Abs(path)
	for ; err == nil && path != filepath.Dir(path); path = filepath.Dir(path) {
		name := filepath.Join(filepath.Dir(path), ProjectFile)
		if _, err := os.Stat(name); err == nil {
			return name
		}
	}
	return ""
}

func parseTable(name string, text []byte) (values map[string]any, err error) {
	if err := toml.Unmarshal(text, &values); err != nil {
		if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ := syntax.Position()
			name = fmt.Sprintf("%s:%d", name, line)
		}
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if version, stated := values["version"]; stated && version != int64(1) {
		return values, fmt.Errorf("%s: this release knows version 1 of the file, not %v", name, version)
	}
	return values, nil
}

// parsedFiles remembers what each file held, until it changes.
type parsedFiles[T any] struct {
	mutex sync.Mutex
	files map[string]parsedFile[T]
}

type parsedFile[T any] struct {
	info  fs.FileInfo
	value T
	err   error
}

// load returns the zero value for a missing file.
func (p *parsedFiles[T]) load(name string, parse func(name string, text []byte) (T, error)) (T, error) {
	var file parsedFile[T]
	if file.info, file.err = os.Stat(name); errors.Is(file.err, fs.ErrNotExist) || errors.Is(file.err, syscall.ENOTDIR) {
		return file.value, nil
	} else if file.err != nil {
		return file.value, file.err
	}
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if known, found := p.files[name]; found && Unchanged(known.info, file.info) {
		return known.value, known.err
	}
	var text []byte
	if text, file.err = readText(name, file.info); file.err == nil {
		file.value, file.err = parse(name, text)
	}
	if p.files == nil {
		p.files = map[string]parsedFile[T]{}
	}
	p.files[name] = file
	return file.value, file.err
}

// Unchanged reports whether a file was left alone between two looks at it.
func Unchanged(before, after fs.FileInfo) bool {
	return os.SameFile(before, after) && before.Size() == after.Size() && before.Mode() == after.Mode() && before.ModTime().Equal(after.ModTime())
}

func readText(name string, info fs.FileInfo) ([]byte, error) {
	if !info.Mode().IsRegular() || info.Size() > fileLimit {
		return nil, fmt.Errorf("%s: not an ordinary file of %d MB or less", name, fileLimit>>20)
	}
	text, err := os.ReadFile(name)
	if err != nil {
		return nil, err
	}
	if !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
		return nil, fmt.Errorf("%s: not in UTF-8: save it again with that encoding", name)
	}
	return bytes.TrimPrefix(text, []byte("\uFEFF")), nil
}
