package server

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// TestCases runs each archive in testdata, in every position encoding. Its last two files are a document with ⟦ and ⟧
// around what must be marked, and that document after fix-all. Any others are put in its folder.
func TestCases(t *testing.T) {
	paths, err := filepath.Glob("testdata/*.txtar")
	must(t, err)
	invisible := strings.NewReplacer("␍", "\r", "<BOM>", "\uFEFF")
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		must(t, err)
		others := len(archive.Files) - 2
		name := archive.Files[others].Name
		marked, fixed := invisible.Replace(string(archive.Files[others].Data)), invisible.Replace(string(archive.Files[others+1].Data))
		for _, encoding := range encodings {
			t.Run(filepath.Base(path)+"/"+encoding, func(t *testing.T) {
				c := newClient(t, t.TempDir())
				c.encoding = encoding
				for _, file := range archive.Files[:others] {
					c.write(file.Name, string(file.Data))
				}
				c.start().open(name, strings.NewReplacer("⟦", "", "⟧", "").Replace(marked))
				equal(t, c.marked(name, c.published(name)), marked)

				got := c.texts[name]
				for _, fixAll := range c.actions(name, region{}, object{"only": []string{"source.fixAll"}}) {
					got = c.applied(name, fixAll.Edit)
				}
				equal(t, got, fixed)
			})
		}
	}
}
