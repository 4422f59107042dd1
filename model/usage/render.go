package usage

import (
	"fmt"
	"strconv"
	"strings"

	"tensaku/model/locale"
)

// Markdown renders the explanation, with every word escaped.
func (x Explanation) Markdown() string {
	return page{x, Escape, "**", "  \n", "\n\n"}.render()
}

// Text renders the explanation as lines of plain text.
func (x Explanation) Text() string {
	return page{x, func(text string) string { return text }, "", "\n", "\n"}.render()
}

// page is an explanation with a markup's conventions.
type page struct {
	Explanation
	escape                     func(string) string
	strong, newLine, paragraph string
}

func (p page) render() string {
	if p.Marked {
		return p.brief()
	}
	blocks := []string{p.heading()}
	if p.Sense != nil {
		blocks = append(blocks, p.meaning(*p.Sense))
	}
	if len(p.Possible) > 0 {
		lines := []string{p.say("It can mean:", "考えられる意味：")}
		for _, m := range p.Possible {
			lines = append(lines, "- "+strings.ReplaceAll(p.meaning(m), "\n", "\n  "))
		}
		blocks = append(blocks, strings.Join(lines, "\n"))
	}
	for _, note := range []string{p.Doubt, p.Praise} {
		if note != "" {
			blocks = append(blocks, p.escape(note))
		}
	}
	if p.Direct > 0 {
		blocks = append(blocks, p.direct())
	} else if len(p.Shares) > 0 {
		blocks = append(blocks, p.shares())
	}
	return strings.Join(blocks, p.paragraph)
}

// brief keeps to three lines, since a finding's message and its fix share the popup.
func (p page) brief() string {
	lines := []string{p.heading()}
	oneLine := func(m *Meaning) string { return strings.Replace(p.meaning(*m), p.newLine, " · ", 1) }
	if p.Instead != nil {
		lines = append(lines, p.say("Needed here, %s: %s", "ここで必要な %s：%s", p.bold(p.Instead.Phrase), oneLine(p.Instead)))
	}
	if p.Elsewhere != nil {
		lines = append(lines, p.say("In other sentences: %s", "ほかの文では：%s", oneLine(p.Elsewhere)))
	}
	if p.Direct > 0 {
		lines = append(lines, p.direct())
	} else if len(p.Shares) > 0 {
		var shares []string
		for _, share := range p.Shares {
			shares = append(shares, p.share(share))
		}
		lines = append(lines, p.after()+" "+strings.Join(shares, " · "))
	}
	return strings.Join(lines, p.newLine)
}

func (p page) heading() string {
	heading := p.bold(p.Word)
	if p.Sense != nil {
		heading = p.bold(p.Sense.Phrase)
	}
	if kind := p.kind(); kind != "" {
		heading += " · " + kind
	}
	if p.Governor != "" {
		heading += p.say(" · belongs to “%s”", " · 「%s」にかかります", p.escape(p.Governor))
	}
	return heading
}

func (p page) kind() string {
	switch p.Kind {
	case Preposition:
		return p.say("preposition", "前置詞")
	case Particle:
		return p.say("particle of a phrasal verb, not a preposition", "句動詞の一部（前置詞ではありません）")
	case Infinitive:
		return p.say("marks an infinitive, not a preposition", "不定詞の to（前置詞ではありません）")
	case Conjunction:
		return p.say("conjunction", "接続詞")
	case Adverb:
		return p.say("adverb, not a preposition", "副詞（前置詞ではありません）")
	case Verb:
		return p.say("verb, not a preposition", "動詞（前置詞ではありません）")
	case Noun:
		return p.say("noun, not a preposition", "名詞（前置詞ではありません）")
	case Phrase:
		return p.say("set phrase", "決まった言い方")
	}
	return ""
}

func (p page) meaning(m Meaning) string {
	gloss, definition, example := p.escape(m.Gloss), p.escape(m.Definition), p.escape(m.Example)
	if p.Language != locale.Japanese {
		return definition + " · " + gloss + p.newLine + "Example: " + example
	}
	return "「" + gloss + "」" + definition + p.newLine + "例：" + example + "（" + p.escape(m.Translation) + "）"
}

func (p page) direct() string {
	withThis := p.say("hardly any", "ほぼ 0") // the table leaves out the rarest uses
	if p.WithThis > 0 {
		withThis = strconv.Itoa(p.WithThis)
	}
	return p.say("Uses of “%s” in native text: %d with no preposition, %s with this one.",
		"母語話者の文章での「%s」の用例：前置詞なしが %d 例、この前置詞つきが %s 例。", p.escape(p.Lemma), p.Direct, withThis)
}

func (p page) after() string {
	return p.say("After “%s” in native text:", "母語話者の文章で「%s」に続く語：", p.escape(p.Lemma))
}

func (p page) share(share Share) string {
	text := fmt.Sprintf("%s %d%%", share.Preposition, share.Percent)
	if share.Percent == 0 {
		text = share.Preposition + p.say(", under 1%%", " 1%% 未満")
	}
	if share.Written {
		return p.bold(text) + p.say(" (yours)", " （この文）")
	}
	return text
}

func (p page) shares() string {
	lines := []string{p.after()}
	for _, share := range p.Shares {
		line := p.share(share)
		if objects := p.escape(strings.Join(share.Objects, ", ")); share.Meaning != "" {
			line += p.say(": ", "：") + p.escape(share.Meaning)
		} else if objects != "" {
			line += p.say(": before words such as %s", "：%s などの前で", objects)
		}
		lines = append(lines, "- "+line)
	}
	return strings.Join(lines, "\n")
}

func (p page) bold(text string) string { return p.strong + p.escape(text) + p.strong }

func (p page) say(en, ja string, arguments ...any) string {
	return say(p.Language, locale.Text{En: en, Ja: ja}, arguments...)
}

func say(language locale.Language, format locale.Text, arguments ...any) string {
	return fmt.Sprintf(format.In(language), arguments...)
}
