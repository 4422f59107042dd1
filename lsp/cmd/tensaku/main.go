// Command tensaku is an offline writing tutor: a language server, and commands for writers and teachers.
package main

import (
	"context"
	"fmt"
	"os"

	"tensaku/cache"
	"tensaku/lsp/cli"
	"tensaku/lsp/settings"
	"tensaku/model/bundle"
	"tensaku/model/feedback"
	"tensaku/model/feedback/detect"
	"tensaku/model/feedback/paper"
	"tensaku/model/shipped"
)

// version is set by the linker in a release.
var version = "0.1.0"

func main() {
	app := cli.App{
		Version:     version,
		Checker:     checker,
		Terms:       shipped.Terms,
		SettingsDir: settings.DefaultDir(),
		CachePath:   cache.DefaultPath(),
	}
	os.Exit(app.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

func checker(path string) (feedback.Checker, error) {
	if path == "" {
		return shipped.Checker()
	}
	file, err := bundle.Open(path)
	if err != nil {
		return nil, err
	}
	loaded, err := checkerIn(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return loaded, nil
}

func checkerIn(file *bundle.Bundle) (feedback.Checker, error) {
	if paper.Is(file) {
		return paper.Load(file, shipped.Encoder)
	}
	detector, err := detect.Load(file)
	if err != nil {
		return nil, err
	}
	// The built-in comment vectors belong to the built-in encoder, so this one retrieves by words alone.
	return feedback.NewTutor(detector, ""), nil
}
