package settings

import (
	"os/exec"
	"strings"
)

// desktopLocale returns the first of the user's preferred languages, which are printed as ("ja-JP", en).
func desktopLocale() string {
	printed, _ := exec.Command("/usr/bin/defaults", "read", "-g", "AppleLanguages").Output()
	first, _, _ := strings.Cut(string(printed), ",")
	return strings.Trim(first, "()\" \n")
}
