// Command tensaku is an offline writing tutor: a language server, and commands for writers and teachers.
package main

import (
	"context"
	"errors"
	"os"

	"tensaku/cache"
	"tensaku/lsp/cli"
	"tensaku/lsp/settings"
	"tensaku/model/feedback"
)

// version is set by the linker in a release.
var version = "0.1.0"

func main() {
	app := cli.App{
		Version:     version,
		Checker:     checker,
		Terms:       func() []string { return nil },
		SettingsDir: settings.DefaultDir(),
		CachePath:   cache.DefaultPath(),
	}
	os.Exit(app.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func checker(string) (feedback.Checker, error) {
	return nil, errors.New("this build has no English model")
}
