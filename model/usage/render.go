package usage

import (
	"fmt"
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
	blocks := []string{p.heading()}
	if p.Sense != nil {
		blocks = append(blocks, p.meaning(*p.Sense))
	}
	if p.Instead != nil {
		lead := p.say("The meaning needed here is that of %s:", "ここで必要な意味は %s で表します：", p.bold(p.Instead.Phrase))
		blocks = append(blocks, lead+p.newLine+p.meaning(*p.Instead))
	}
	if p.Elsewhere != nil {
		lead := p.say("One meaning of %s, in other sentences:", "ほかの文での %s の意味の一つ：", p.bold(p.Elsewhere.Phrase))
		blocks = append(blocks, lead+p.newLine+p.meaning(*p.Elsewhere))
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
	if len(p.Shares) > 0 {
		blocks = append(blocks, p.shares())
	}
	if p.Direct > 0 {
		blocks = append(blocks, p.say("Its object follows with no preposition in %d%% of uses.", "用例の %d%% では、前置詞なしで目的語が続きます。", p.Direct))
	}
	return strings.Join(blocks, p.paragraph)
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

func (p page) shares() string {
	lines := []string{p.say("After “%s” in native text:", "母語話者の文章で「%s」に続く語：", p.escape(p.Lemma))}
	for _, share := range p.Shares {
		line := fmt.Sprintf("%s %d%%", share.Preposition, share.Percent)
		if share.Percent == 0 {
			line = share.Preposition + p.say(", under 1%%", " 1%% 未満")
		}
		if share.Written {
			line = p.bold(line) + p.say(" (yours)", " （この文）")
		}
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
