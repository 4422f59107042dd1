package settings

import (
	"cmp"
	"os"
	"strings"
	"sync"

	"tensaku/model/locale"
)

// Language returns the language of explanations: the setting's, or else the editor's if it has said, or else the system's.
func (s Settings) Language(editorLocale string) locale.Language {
	if s.Explain != "auto" {
		return languageOf(s.Explain)
	}
	if editorLocale != "" {
		return languageOf(editorLocale)
	}
	name := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))
	// These name an encoding and no language. Programs started from a desktop often have no more.
	if base, _, _ := strings.Cut(name, "."); base == "" || base == "C" || base == "POSIX" || base == "UTF-8" {
		return languageOf(desktopLocaleOnce())
	}
	return languageOf(cmp.Or(os.Getenv("LANGUAGE"), name))
}

var desktopLocaleOnce = sync.OnceValue(desktopLocale)

// languageOf reads a locale's name, such as ja, ja-JP or ja_JP.UTF-8, or the first in a list of them.
func languageOf(name string) locale.Language {
	if end := strings.IndexAny(name, "-_.:@"); end >= 0 {
		name = name[:end]
	}
	if strings.EqualFold(name, "ja") || strings.EqualFold(name, "japanese") {
		return locale.Japanese
	}
	return locale.English
}
