package server

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"tensaku/model/english"
	"tensaku/model/locale"
	"tensaku/model/paraphrase"
	"tensaku/model/usage"
)

func TestQuickFixes(t *testing.T) {
	c := started(t)
	c.open("a.md", "We discussed about it. I agree it.\n\nPlease stay until Friday.\n")
	actions := c.actions("a.md", c.at("a.md", "bout"), nil)
	equal(t, titles(actions), "Delete “about” | Ignore this finding on “about” | Always accept “discussed about” | Apply the surest fixes in this file (2)")
	equal(t, c.applied("a.md", actions[0].Edit), "We discussed it. I agree it.\n\nPlease stay until Friday.\n")
	equal(t, c.marked("a.md", actions[0].Diagnostics), "We discussed ⟦about⟧ it. I agree it.\n\nPlease stay until Friday.\n")
	equal(t, c.actions("a.md", c.at("a.md", "agree"), nil)[0].Title, "Insert “with”")

	// From elsewhere in the sentence, only when the user asks.
	equal(t, c.actions("a.md", c.at("a.md", "Friday"), object{"triggerKind": 1})[0].Title, "Replace “until” with “by”")
	equal(t, titles(c.actions("a.md", c.at("a.md", "Friday"), object{"triggerKind": 2})), "")

	c.call("workspace/executeCommand", object{"command": commandFixAll, "arguments": []string{c.uri("a.md")}}, nil)
	equal(t, c.applied("a.md", new(c.awaitMethod("workspace/applyEdit").Edit)), "We discussed it. I agree with it.\n\nPlease stay until Friday.\n")
}

func TestChoicesReachOtherEditorsAndSurviveARestart(t *testing.T) {
	const text = "It depends of luck. It depends of rain. We discussed about it. They discussed about that.\n"
	c := newClient(t, t.TempDir())
	c.write("config/settings.toml", "")
	other := newClient(t, c.home)
	for _, editor := range []*client{c, other} {
		editor.start().open("a.txt", text)
		editor.awaitCount("a.txt", 4)
	}
	c.call("workspace/executeCommand", c.actions("a.txt", c.at("a.txt", "of luck"), nil)[1].Command, nil)
	c.awaitCount("a.txt", 3)
	c.call("workspace/executeCommand", c.actions("a.txt", c.at("a.txt", "about"), nil)[2].Command, nil)
	c.awaitCount("a.txt", 1)
	other.awaitCount("a.txt", 1)

	c.call("workspace/executeCommand", object{"command": commandClearCache}, nil)
	c.stop()
	c = newClient(t, c.home).start()
	c.open("b.md", "It depends of rain.\n\nIt depends\nof luck. You discussed about me.\n")
	equal(t, c.marked("b.md", c.published("b.md")), "It depends ⟦of⟧ rain.\n\nIt depends\nof luck. You discussed about me.\n")
}

func TestAChoiceThatCannotBeSavedIsShown(t *testing.T) {
	c := started(t)
	c.write("config", "a file in the folder's place")
	if err := c.try("workspace/executeCommand", object{"command": commandAccept, "arguments": []string{"depend of"}}, nil); err == nil {
		t.Error("no error")
	}
	if message := c.awaitMethod("window/showMessage").Message; !strings.Contains(message, "config") {
		t.Error(message)
	}
}

func TestHover(t *testing.T) {
	explanation := usage.Explanation{Span: english.Span{Start: 11, End: 13}, Language: locale.English, Word: "of", Kind: "preposition", Governor: "depends"}
	for _, editor := range []struct {
		format  string
		stacked bool
		want    string
	}{
		{"markdown", false, usage.Escape("Check *depends of*.") + "\n\n---\n\n" + explanation.Markdown()},
		{"markdown", true, explanation.Markdown()},
		{"plaintext", false, "Check *depends of*.\n\n" + explanation.Text()},
	} {
		c := newClient(t, t.TempDir())
		c.declare("textDocument", "hover", object{"contentFormat": []string{editor.format}})
		c.params["initializationOptions"] = object{"hoverShowsDiagnostics": editor.stacked}
		c.config.Explainer = explainerFunc(func(offset int, options usage.Options) (usage.Explanation, bool) {
			return explanation, offset == 11 && len(options.Findings) == 1
		})
		c.start().open("a.md", "😀 `code`\n\nIt **depends** of luck.\n")
		contents, err := c.hover("a.md", "of")
		must(t, err)
		equal(t, contents, struct{ Kind, Value string }{editor.format, editor.want})
		for _, elsewhere := range []string{"luck", "code"} {
			contents, err = c.hover("a.md", elsewhere)
			must(t, err)
			equal(t, contents.Value, "")
		}
		if analyzed := c.checker.Analyzed(); strings.Count(fmt.Sprint(analyzed), "luck") != 1 {
			t.Errorf("analyzed %q", analyzed)
		}
	}
}

// synonyms offers 見る for 観る, and notes the English that it was given.
type synonyms struct{}

func (synonyms) Translates(english, _ string) bool { return strings.Contains(english, "film") }

func (synonyms) Alternatives(_ context.Context, request paraphrase.Request) (paraphrase.Result, error) {
	text := strings.Replace(request.Japanese, "観", "見", 1)
	if text == request.Japanese {
		return paraphrase.Result{Reason: locale.Text{En: "「乗りて」 is not a word."}}, nil
	}
	return paraphrase.Result{Alternatives: []paraphrase.Alternative{{Text: text, Note: locale.Text{En: "from [" + request.English + "]"}}}}, nil
}

func TestJapaneseAlternatives(t *testing.T) {
	c := newClient(t, t.TempDir())
	var loads atomic.Int32
	loading, release := make(chan struct{}), make(chan struct{})
	c.config.Rephraser = func() (Rephraser, error) {
		loads.Add(1)
		close(loading)
		<-release
		return synonyms{}, nil
	}
	c.start().open("a.md", "I saw a film.\n**映画**を観た。\n\nIt rained.\n試合を観た。\n\n電車に乗りている。\n")
	equal(t, titles(c.actions("a.md", c.at("a.md", "film"), nil)), "")
	equal(t, titles(c.actions("a.md", c.at("a.md", "映画"), object{"only": []string{"source.fixAll"}})), "")
	equal(t, loads.Load(), 0)
	equal(t, titles(c.actions("a.md", c.at("a.md", "映画"), object{"triggerKind": 2})), "")
	receive(t, loading)
	close(release)

	first := c.actions("a.md", c.at("a.md", "映画"), nil)[0]
	equal(t, first.Kind, "refactor.rewrite")
	equal(t, c.applied("a.md", first.Edit), strings.Replace(c.texts["a.md"], "観", "見", 1))
	if !strings.HasSuffix(first.Title, "from [I saw a film.]") {
		t.Error(first.Title)
	}
	if second := c.actions("a.md", c.at("a.md", "試合"), object{"only": []string{"quickfix"}})[0]; second.Kind != "quickfix" || !strings.HasSuffix(second.Title, "from []") {
		t.Errorf("%+v", second)
	}

	none := c.actions("a.md", c.at("a.md", "電車"), nil)
	c.call("workspace/executeCommand", none[len(none)-1].Command, nil)
	equal(t, c.awaitMethod("window/showMessage").Message, "tensaku: No alternatives: 「乗りて」 is not a word.")
	if unasked := titles(c.actions("a.md", c.at("a.md", "電車"), object{"triggerKind": 2})); strings.Contains(unasked, "No alternatives") {
		t.Error(unasked)
	}
}

func TestMakePoliteAndPlain(t *testing.T) {
	c := newClient(t, t.TempDir())
	c.config.Rephraser = func() (Rephraser, error) { return synonyms{}, nil }
	c.start().open("a.md", "**本**を読んだ。It rained. 雨が降ります。\n\n- 水を飲む。\n")
	got := map[string]string{}
	for _, action := range c.actions("a.md", region{End: position{3, 0}}, object{"only": []string{"refactor"}}) {
		if action.Edit != nil {
			got[action.Title] = c.applied("a.md", action.Edit)
		}
	}
	equal(t, got["Make polite (です・ます)"], "**本**を読みました。It rained. 雨が降ります。\n\n- 水を飲みます。\n")
	equal(t, got["Make plain (だ・する)"], "**本**を読んだ。It rained. 雨が降る。\n\n- 水を飲む。\n")
}

func TestJapaneseThatIsOffOrBroken(t *testing.T) {
	c := newClient(t, t.TempDir())
	c.config.Rephraser = func() (Rephraser, error) { return nil, errors.New("damaged") }
	c.write("off/.tensaku.toml", "japanese = false")
	c.start()
	for name, want := range map[string]string{"off/a.txt": "", "a.txt": "Japanese could not be loaded: damaged"} {
		c.open(name, "映画を観た。")
		equal(t, titles(c.actions(name, region{}, nil)), want)
	}
}
