package paraphrase

import (
	"regexp"
	"strings"
	"sync"

	"tensaku/model/english"
	"tensaku/model/japanese"
)

// MaxLength is the length in characters of the longest sentence that is rewritten.
const MaxLength = 500

// longLength is the length in characters past which a sentence is prose to be rewritten clause by clause.
const longLength = 40

// unit is a line, with what must stay around its Japanese: a bullet, a commit's type, an issue number.
type unit struct {
	prefix, core, suffix string
	setting              setting
}

var (
	unitPrefix = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[\s　\x{FEFF}]*(?:(?:[-*+>#]+ |[・●○■□◆◇※]|[0-9０-９]+[.．)）]|[(（][0-9０-９]+[)）]|[①-⑳]|\[[^\]]{1,30}\]|【[^】]{1,20}】|:[a-z_]+:|[A-Za-z][\w./-]*(?:\([^)]*\))?!?[:：]|件名[:：])[\s　]*)*`)
	})
	unitSuffix = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?:[\s　]*(?:[(（][^()（）]*[)）]|#[0-9]+)[。．]?)?[\s　]*$`)
	})
)

func splitUnit(text string) unit {
	start := len(unitPrefix().FindString(text))
	if before, after := text[:start], text[start:]; strings.IndexAny(after, "0123456789０１２３４５６７８９") == 0 && strings.HasSuffix(before, ".") {
		start = 0 // 3.5倍
	}
	end := start + unitSuffix().FindStringIndex(text[start:])[0]
	if end == start {
		end = len(text)
	}
	u := unit{prefix: text[:start], core: text[start:end], suffix: text[end:]}
	stopped := strings.ContainsAny(string([]rune(" " + u.core)[length(u.core):])+u.suffix, "。．.！!？?")
	u.setting.item = strings.TrimSpace(u.prefix) != "" && !stopped
	u.setting.long = length(u.core) > longLength || strings.TrimSpace(u.prefix) != "" || strings.Contains(u.core, english.Placeholder)
	return u
}

func (u unit) join(core string) string { return u.prefix + core + u.suffix }

// isJapanese also accepts kanji alone where Chinese would not stand: a salutation, or a subject after its prefix.
func (u unit) isJapanese() bool {
	return japanese.Is(u.core) || strings.HasSuffix(u.core, "様") || strings.HasSuffix(u.core, "殿") || strings.HasSuffix(u.core, "各位") ||
		u.setting.item && strings.ContainsFunc(u.core, japanese.IsKanji)
}
