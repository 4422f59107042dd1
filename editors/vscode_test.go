package editors

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"

	"tensaku/lsp/settings"
)

// TestVSCode packs the extension, and vscode/test installs it in code-server and uses it in a browser.
func TestVSCode(t *testing.T) {
	need(t, "code-server")
	npm, browser := need(t, "npm"), need(t, "chromium", "google-chrome")
	if _, err := os.Stat("vscode/node_modules"); err != nil {
		unavailable(t, "run npm ci in editors/vscode")
	}
	h := newHome(t)
	vsix := filepath.Join(t.TempDir(), "tensaku.vsix")
	target := runtime.GOOS + "-" + strings.Replace(runtime.GOARCH, "amd64", "x64", 1)
	h.run(absolute(t, "vscode/package.sh"), filepath.Join(programFolder, "tensaku"), absolute(t, "../LICENSE"), target, vsix)
	h.set("TENSAKU_VSIX", vsix)
	h.set("TENSAKU_BROWSER", browser)
	h.set("npm_config_update_notifier", "false")
	t.Log(h.run(npm, "--prefix", absolute(t, "vscode"), "test"))
}

func readJSON[T any](t *testing.T, path string) (value T) {
	t.Helper()
	if err := json.Unmarshal([]byte(read(t, path)), &value); err != nil {
		t.Fatal(path, err)
	}
	return value
}

func TestVSCodeDescribesEverySetting(t *testing.T) {
	type manifest struct {
		Contributes struct {
			Configuration struct {
				Properties map[string]struct{ Default any }
			}
		}
	}
	described := readJSON[manifest](t, "vscode/package.json").Contributes.Configuration.Properties
	for field := range reflect.TypeFor[settings.Settings]().Fields() {
		if key, tagged := field.Tag.Lookup("key"); tagged && described["tensaku."+key].Default == nil {
			t.Errorf("package.json lacks tensaku.%s", key)
		}
	}

	defaults := map[string]any{}
	for key, property := range described {
		defaults[strings.TrimPrefix(key, "tensaku.")] = property.Default
	}
	got, problems := settings.Default().With(settings.Layer{Source: "package.json", Values: defaults})
	if len(got.Formats) == 0 {
		got.Formats = nil
	}
	if len(problems) > 0 || !reflect.DeepEqual(got, settings.Default()) {
		t.Errorf("package.json shows other defaults than the server's: %+v %v", got, problems)
	}
}

func TestVSCodeTextIsInBothLanguages(t *testing.T) {
	sources, err := filepath.Glob("vscode/src/*.ts")
	if err != nil {
		t.Fatal(err)
	}
	for _, text := range []struct {
		translations, pattern string
		users                 []string
	}{
		{"vscode/package.nls.json", `"%(.+)%"`, []string{"vscode/package.json"}},
		{"vscode/package.nls.ja.json", `"%(.+)%"`, []string{"vscode/package.json"}},
		{"vscode/l10n/bundle.l10n.ja.json", `l10n\.t\(\s*"([^"]+)"`, sources},
	} {
		used := map[string]bool{}
		for _, path := range text.users {
			for _, match := range regexp.MustCompile(text.pattern).FindAllStringSubmatch(read(t, path), -1) {
				used[match[1]] = true
			}
		}
		got := slices.Sorted(maps.Keys(readJSON[map[string]string](t, text.translations)))
		if want := slices.Sorted(maps.Keys(used)); !slices.Equal(got, want) {
			t.Errorf("%s has\n%q\nwant\n%q", text.translations, got, want)
		}
	}
}

// The Makefile takes its version from package.json, but go install cannot.
func TestVSCodeHasTheProgramsVersion(t *testing.T) {
	want := "tensaku " + readJSON[struct{ Version string }](t, "vscode/package.json").Version + " "
	if got := newHome(t).run(filepath.Join(programFolder, "tensaku"), "--version"); !strings.HasPrefix(got, want) {
		t.Errorf("--version prints %q, want %q first", got, want)
	}
}
