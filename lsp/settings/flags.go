package settings

import (
	"errors"

	"github.com/spf13/pflag"
)

// Flags is the layer of settings on the command line, which lies above every other. A nil Flags sets nothing.
type Flags struct{ set *pflag.FlagSet }

// AddFlags defines the flags that stand for settings.
func AddFlags(set *pflag.FlagSet) *Flags {
	defaults := Default()
	set.String("explain", defaults.Explain, "`language` of explanations: auto, en or ja")
	set.Float64("sensitivity", 0, "`level` from -1 (only sure errors) to 1 (doubtful ones too)")
	set.String("comments", "", "a teacher's `sheet` of comments (CSV, TSV or xlsx)")
	set.String("encoding", "", "the text encoding's `name`, if it is not Unicode (such as shift_jis)")
	set.Bool("no-cache", false, "neither read nor write the cache")
	return &Flags{set}
}

// Apply returns the settings with the flags that were given on top.
func (f *Flags) Apply(s Settings) (Settings, error) {
	if f == nil {
		return s, nil
	}
	values := map[string]any{}
	for _, name := range []string{"explain", "comments", "encoding"} {
		if flag := f.set.Lookup(name); flag.Changed {
			values[name] = flag.Value.String()
		}
	}
	if level, err := f.set.GetFloat64("sensitivity"); err == nil && f.set.Changed("sensitivity") {
		values["sensitivity"] = level
	}
	if off, err := f.set.GetBool("no-cache"); err == nil && off {
		values["cache"] = false
	}
	s, problems := s.With(Layer{Source: "command line", Values: values})
	return s, errors.Join(problems...)
}
