package settings

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/spf13/pflag"

	"tensaku/model/english"
	"tensaku/model/locale"
)

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestVersion1FilesOpen(t *testing.T) {
	s, problems := NewStore("testdata/version1").For("", nil)
	sheet, _ := filepath.Abs("testdata/version1/class.csv")
	if problems != nil || s.Explain != "ja" || s.Sensitivity != -0.5 || !s.English || s.Japanese || s.Comments != sheet ||
		s.Encoding != "shift_jis" || s.Severity != "warning" || s.Cache || s.Checks("html") || !s.Checks("markdown") {
		t.Errorf("%+v, %v", s, problems)
	}
	of := english.Span{Start: 11, End: 13}
	if !s.Silences("", "different than") || !s.Silences("", "Discuss about") || !s.Silences(FindingID("It depends of luck.", of), "") {
		t.Error("a saved choice is not kept")
	}
	if s.Silences(FindingID("It depends of rain.", of), "depend of") {
		t.Error("ignoring one finding silenced another")
	}
}

func TestLayersLieInOrder(t *testing.T) {
	home := t.TempDir()
	write(t, filepath.Join(home, "config", userFile), "explain = 'ja'\nsensitivity = 0.1\nseverity = 'hint'\nencoding = 'user'\naccept = ['a b']\nformats.html = false")
	write(t, filepath.Join(home, "project", ProjectFile), "\uFEFFseverity = 'error'\r\nencoding = 'project'\r\naccept = ['c d']\r\nformats.org = false\r\ncomments = 'c.csv'")
	store := NewStore(filepath.Join(home, "config"))
	editor := &Layer{Values: map[string]any{"explain": nil, "sensitivity": 1, "severity": "warning", "formats": []any{}, "path": "/bin/tensaku"}}
	s, problems := store.For(filepath.Join(home, "project", "deep", "essay.md"), editor)

	set := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags := AddFlags(set)
	if err := set.Parse([]string{"--encoding=flag", "--no-cache"}); err != nil {
		t.Fatal(err)
	}
	s, err := flags.Apply(s)
	if problems != nil || err != nil || s.Explain != "ja" || s.Sensitivity != 1 || s.Severity != "error" || s.Encoding != "flag" || s.Cache ||
		!s.Silences("", "a b") || !s.Silences("", "c d") || s.Checks("html") || s.Checks("org") || s.Comments != filepath.Join(home, "project", "c.csv") {
		t.Errorf("%+v, %v, %v", s, problems, err)
	}
	if outside, _ := store.For(filepath.Join(home, "essay.md"), nil); outside.Severity != "hint" || !outside.Checks("org") || outside.Silences("", "c d") {
		t.Errorf("the project's settings leaked: %+v", outside)
	}
}

func TestBadFilesAreNamedAndTheRestApplies(t *testing.T) {
	for text, want := range map[string]string{
		"explain = 'ja'\nsensitivty = 1":        `unknown setting "sensitivty"`,
		"explain = 'ja'\nsensitivity = 2":       `"sensitivity" must be a number from -1 to 1, not 2`,
		"explain = 'ja'\nsensitivity = nan":     `"sensitivity" must be`,
		"explain = 'ja'\nenglish = 'no'":        `"english" must be true or false`,
		"explain = 'ja'\nformats.markdwn=false": `unknown format "markdwn"`,
		"explain = 'ja'\nversion = 2":           "knows version 1",
		"\nexplain = ja":                        "settings.toml:2: ",
		"\xff\xfee\x00":                         "not in UTF-8",
	} {
		folder := t.TempDir()
		write(t, filepath.Join(folder, userFile), text)
		s, problems := NewStore(folder).For("", nil)
		if len(problems) != 1 || !strings.Contains(problems[0].Error(), want) || !strings.HasPrefix(problems[0].Error(), folder) {
			t.Errorf("%q: got %v, want %s", text, problems, want)
		}
		if !s.English || s.Sensitivity != 0 || (s.Explain == "ja") != strings.HasPrefix(text, "explain") {
			t.Errorf("%q: %+v", text, s)
		}
	}
}

func TestWritersAtOnceLoseNoChoice(t *testing.T) {
	folder := t.TempDir()
	write(t, filepath.Join(folder, acceptedFile), "\uFEFFTyped  By\r\nno line end")
	var writers sync.WaitGroup
	for writer := range 4 {
		writers.Go(func() {
			for i := range 10 {
				if err := NewStore(folder).Accept(fmt.Sprint("word", writer, i)); err != nil {
					t.Error(err)
				}
			}
		})
	}
	writers.Wait()
	if s, _ := NewStore(folder).For("", nil); len(s.accepted) != 42 || !s.Silences("", "typed by") || !s.Silences("", "no line end") {
		t.Errorf("accepted: %v", s.accepted)
	}
}

func TestAChoiceThatWouldBeLostIsRefused(t *testing.T) {
	folder := t.TempDir()
	write(t, filepath.Join(folder, acceptedFile), "\xff\xfea\x00")
	store := NewStore(folder)
	if store.Accept("depend of") == nil || store.Ignore("not hex\n", "") == nil || NewStore("").Accept("depend of") == nil || NewStore(t.TempDir()).Accept("c# in") == nil {
		t.Error("no error")
	}
}

func TestLanguageFollowsSettingThenEditorThenSystem(t *testing.T) {
	for _, c := range []struct {
		explain, editor, all, lang, language string
		want                                 locale.Language
	}{
		{"en", "ja", "", "ja_JP.UTF-8", "", locale.English},
		{"ja", "en-US", "", "en_US.UTF-8", "", locale.Japanese},
		{"auto", "ja-JP", "", "en_US.UTF-8", "", locale.Japanese},
		{"auto", "fr", "", "ja_JP.UTF-8", "", locale.English},
		{"auto", "", "", "ja_JP.UTF-8", "", locale.Japanese},
		{"auto", "", "en_GB", "ja_JP.UTF-8", "", locale.English},
		{"auto", "", "", "en_US.UTF-8", "ja:en", locale.Japanese},
		{"auto", "", "", "jam_JM", "", locale.English},
	} {
		for name, value := range map[string]string{"LC_ALL": c.all, "LC_MESSAGES": "", "LANG": c.lang, "LANGUAGE": c.language} {
			t.Setenv(name, value)
		}
		if got := (Settings{Explain: c.explain}).Language(c.editor); got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}

func TestTheManualHasEverySetting(t *testing.T) {
	manual, err := os.ReadFile("../../docs/settings.md")
	if err != nil {
		t.Fatal(err)
	}
	for field, value := range reflect.ValueOf(Default()).Fields() {
		key, tagged := field.Tag.Lookup("key")
		if !tagged {
			continue
		}
		standard := fmt.Sprintf("`%#v`", value)
		if value.IsZero() && value.Kind() != reflect.Float32 {
			standard = "none"
		}
		if row := fmt.Sprintf("| `%s` | %s | %s |", key, field.Tag.Get("want"), standard); !strings.Contains(string(manual), row) {
			t.Errorf("docs/settings.md lacks the row %s", row)
		}
	}
}
