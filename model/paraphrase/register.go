package paraphrase

import (
	"strings"

	"tensaku/model/japanese"
)

const (
	honorificWords = "いらっしゃる おっしゃる 仰る 召し上がる 召しあがる ご覧 御覧 ご存じ ご存知 おいで お越し"
	humbleWords    = "いたす 致す 申す 申し上げる 参る 伺う うかがう 存じる 存ずる 拝見 拝読 差し上げる いただく 頂く いただける 頂ける 承知 かしこまる ござる 頂戴 恐れ入る"
	roughWords     = "俺 オレ おれ お前 おまえ あんた あいつ こいつ そいつ やつ 奴 食う めっちゃ マジ じゃん でかい やばい あたし こないだ ごめん うん ねえ ねぇ おい なんか っけ やがる ちまう てめえ"
)

// RegisterOf returns the register of a sentence.
func RegisterOf(text string) Register { return analyse(text, setting{}).register() }

func (s *sentence) register() Register {
	if deference := s.deference(); deference != "" {
		return deference
	}
	switch p := s.predicate; {
	case s.polite():
		return Polite
	case p.Style == japanese.Written:
		return Written
	case s.has(roughWords + " てる でる ちゃう じゃう とく じゃ って"), s.contractsObligation(),
		p.Particles != "" && p.Particles != "か", p.Mood == japanese.Request, s.asks() && p.Particles == "",
		p.Explains && (p.Bare || strings.HasSuffix(s.text[:p.End], "んだ")):
		return Casual
	}
	return Plain
}

func (s *sentence) contractsObligation() bool {
	return strings.Contains(s.text, "なきゃ") || strings.Contains(s.text, "なくちゃ")
}

// polite reports whether the sentence ends politely.
func (s *sentence) polite() bool {
	if s.predicted && !s.predicate.Bare && !oneOf(s.predicate.Word.Base, "くださる 下さる") {
		return s.predicate.Style == japanese.Polite
	}
	for _, m := range s.morphemes[max(0, s.body-4):s.body] {
		if isPolite(m) {
			return true
		}
	}
	return false
}

func isPolite(m japanese.Morpheme) bool {
	return m.POS == japanese.Auxiliary && oneOf(m.Base, "です ます") || oneOf(m.Surface, "ください 下さい すみません すいません")
}

// deference returns Honorific or Humble when the sentence has such a form, the last one deciding.
func (s *sentence) deference() Register {
	if s.defers == nil {
		s.defers = new(s.findDeference())
	}
	return *s.defers
}

func (s *sentence) findDeference() Register {
	for i := s.body - 1; i >= 0; i-- {
		m, previous := s.morphemes[i], s.at(i-1)
		prefixed := func(at int) bool {
			word := s.at(at)
			return isBeautifier(s.at(at-1)) || word.Kind == "サ変接続" && length(word.Surface) > 2 && strings.IndexAny(word.Surface, "おご") == 0
		}
		switch {
		case s.inQuotation(m.Start):
		case oneOf(m.Base, honorificWords), oneOf(m.Base, "なさる くださる 下さる") && !strings.HasPrefix(m.Form, "命令") && s.at(i+1).Class != "",
			oneOf(m.Base, "くださる 下さる") && prefixed(i-1),
			m.Base == "なる" && previous.Surface == "に" && isBeautifier(s.at(i-3)) && verbOfStem(s.at(i-2).Surface) != "":
			return Honorific
		case m.Base == "ござる" && (previous.POS == japanese.Interjection || strings.HasSuffix(previous.Surface, "う")), m.Base == "承知" && s.at(i+1).Base != "する":
		case oneOf(m.Base, humbleWords), m.Base == "おる" && s.at(i+1).Base == "ます", m.Base == "する" && prefixed(i-1) && previous.Surface != "お願い":
			return Humble
		}
	}
	return ""
}

func isBeautifier(m japanese.Morpheme) bool {
	return m.POS == japanese.Prefix && oneOf(m.Surface, "お ご 御")
}

// formality orders the registers.
func (r Register) formality() int {
	switch r {
	case Casual:
		return 0
	case Plain:
		return 1
	case Written:
		return 2
	case Polite:
		return 3
	}
	return 4
}

// clashes reports whether the words and the ending belong to different registers.
func (s *sentence) clashes() bool {
	if s.polite() {
		return s.has(roughWords+" って なんで どっち") || s.contractsObligation() || s.has("君 きみ") && s.deference() != "" ||
			s.has("恐れ入る 恐縮") && s.predicate.Word.Base == "くれる"
	}
	for _, m := range s.morphemes[:s.body] {
		if isPolite(m) && !s.inQuotation(m.Start) {
			return true
		}
	}
	stiff := s.has("我々 われわれ 非常 における において により べし なければ") && s.has(roughWords)
	return stiff || s.has("本日 弊社 いかが よろしい どなた 少々 はい わたくし いたす 致す ござる 申す 参る 存じる") ||
		s.predicate.Style == japanese.Written && s.has(roughWords+" 僕 君 てる でる ちゃう じゃ って ちょっと すごい")
}
