package usage

import (
	"html"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	"pgregory.net/rapid"
)

func TestEscapedTextRendersAsItself(t *testing.T) {
	markdown := goldmark.New(goldmark.WithExtensions(extension.GFM))
	pieces := append(strings.Split("\\`*_[]<>&~|$#@-+=.):!(/ \n\r1aあ", ""), "    ", "http://a.jp", "www.a.jp", "a@b.jp", "&amp;", "<b>", "---")
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), "")
		var page strings.Builder
		if err := markdown.Convert([]byte(Escape(text)), &page); err != nil {
			t.Fatal(err)
		}
		shown := strings.NewReplacer("<p>", "", "</p>", "", "<br>", "").Replace(page.String())
		if strings.Contains(shown, "<") || strings.Join(strings.Fields(html.UnescapeString(shown)), " ") != strings.Join(strings.Fields(text), " ") {
			t.Fatalf("%q renders as %q", text, page.String())
		}
	})
}
