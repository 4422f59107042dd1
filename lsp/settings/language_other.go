//go:build !windows && !darwin

package settings

// desktopLocale is empty where the environment is the only source.
func desktopLocale() string { return "" }
