// Package settings holds what the user chooses: in the editor, in files and by flags.
package settings

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"tensaku/lsp/prose"
)

// Settings is the one type behind the editor's settings, the files and the flags.
// A field's key tag is its name in all three, and its want tag says which values it takes.
type Settings struct {
	// Explain is the language of explanations.
	Explain string `key:"explain" want:"auto, en or ja"`
	// Sensitivity is feedback.Options.Sensitivity.
	Sensitivity float32 `key:"sensitivity" want:"a number from -1 to 1"`
	// English switches findings and hovers, and Japanese switches alternatives.
	English  bool `key:"english" want:"true or false"`
	Japanese bool `key:"japanese" want:"true or false"`
	// Formats switches file types by name. One that is not named is checked.
	Formats map[string]bool `key:"formats" want:"a table of true or false by format"`
	// Comments is the path of a teacher's sheet, and Encoding its text encoding if that is not Unicode.
	Comments string `key:"comments" want:"a path"`
	Encoding string `key:"encoding" want:"the name of an encoding"`
	// Accept lists phrases that are never marked, as "depend of".
	Accept   []string `key:"accept" want:"a list of phrases"`
	Severity string   `key:"severity" want:"error, warning, information or hint"`
	Cache    bool     `key:"cache" want:"true or false"`

	// Files are the paths that these settings were looked for in, present or not.
	Files []string

	accepted, ignored list
}

// Severities are the values of Settings.Severity, in the protocol's order.
var Severities = [...]string{"error", "warning", "information", "hint"}

// Default returns the settings of someone who has chosen nothing.
func Default() Settings {
	return Settings{Explain: "auto", English: true, Japanese: true, Severity: "information", Cache: true}
}

// Checks reports whether files of the named format are checked.
func (s Settings) Checks(format string) bool {
	on, named := s.Formats[format]
	return on || !named
}

// Layer is some settings by key, as JSON or TOML gives them. A nil value leaves its setting alone.
type Layer struct {
	// Source names the layer in warnings.
	Source string
	// Folder is where a relative path starts.
	Folder string
	Values map[string]any
}

// foreignKeys are the files' format version, and what editors keep in the same section for themselves.
var foreignKeys = [...]string{"version", "path", "server", "trace"}

// With returns the settings with a layer on top. A value that is unknown or wrong is left out, and reported.
func (s Settings) With(layer Layer) (Settings, []error) {
	var problems []error
	for _, key := range slices.Sorted(maps.Keys(layer.Values)) {
		if layer.Values[key] == nil || slices.Contains(foreignKeys[:], key) {
			continue
		}
		if next, err := s.withValue(key, layer.Values[key], layer.Folder); err != nil {
			problems = append(problems, fmt.Errorf("%s: %w", layer.Source, err))
		} else {
			s = next
		}
	}
	return s, problems
}

func (s Settings) withValue(key string, value any, folder string) (Settings, error) {
	var keys []string
	for field, target := range reflect.ValueOf(&s).Elem().Fields() {
		name, tagged := field.Tag.Lookup("key")
		if !tagged {
			continue
		}
		if keys = append(keys, name); name != key {
			continue
		}
		below := s
		target.SetZero()
		if !decode(value, target) || !s.valid() {
			if text, ok := value.(string); ok {
				value = fmt.Sprintf("the text %q", text)
			}
			return s, fmt.Errorf("setting %q must be %s, not %v", key, field.Tag.Get("want"), value)
		}
		return s.merged(key, below, folder)
	}
	return s, fmt.Errorf("unknown setting %q: the settings are %s", key, strings.Join(keys, ", "))
}

func decode(value any, target reflect.Value) bool {
	// Lua has one empty table, so an editor may send an empty list for a table, or the reverse.
	if v := reflect.ValueOf(value); isCollection(v) && isCollection(target) && v.Len() == 0 {
		return true
	}
	if table, ok := value.(map[string]any); ok {
		table = maps.Clone(table)
		maps.DeleteFunc(table, func(_ string, entry any) bool { return entry == nil })
		value = table
	}
	encoded, err := json.Marshal(value)
	return err == nil && json.Unmarshal(encoded, target.Addr().Interface()) == nil
}

func isCollection(v reflect.Value) bool { return v.Kind() == reflect.Map || v.Kind() == reflect.Slice }

func (s Settings) valid() bool {
	return slices.Contains([]string{"auto", "en", "ja"}, s.Explain) &&
		-1 <= s.Sensitivity && s.Sensitivity <= 1 &&
		slices.Contains(Severities[:], s.Severity)
}

// merged finishes a newly set value: collections add to the layer below, and a path becomes absolute.
func (s Settings) merged(key string, below Settings, folder string) (_ Settings, err error) {
	switch key {
	case "accept":
		for i, phrase := range s.Accept {
			s.Accept[i] = normalPhrase(phrase)
		}
		s.Accept = append(s.Accept, below.Accept...)
	case "formats":
		formats := map[string]bool{}
		maps.Copy(formats, below.Formats)
		for _, name := range slices.Sorted(maps.Keys(s.Formats)) {
			if !slices.Contains(prose.Formats(), name) {
				return s, fmt.Errorf("unknown format %q: the formats are %s", name, strings.Join(prose.Formats(), ", "))
			}
			formats[name] = s.Formats[name]
		}
		s.Formats = formats
	case "comments":
		s.Comments, err = absolute(s.Comments, folder)
	}
	return s, err
}

func absolute(path, folder string) (string, error) {
	if path == "" || filepath.IsAbs(path) {
		return path, nil
	}
	if rest, found := strings.CutPrefix(filepath.ToSlash(path), "~/"); found {
		home, err := os.UserHomeDir()
		return filepath.Join(home, rest), err
	}
	return filepath.Abs(filepath.Join(folder, path))
}
