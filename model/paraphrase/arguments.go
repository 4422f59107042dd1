package paraphrase

import (
	"slices"
	"strings"

	"tensaku/model/japanese"
)

const (
	firstPerson  = "私 わたし わたくし あたし 僕 ぼく ボク 俺 おれ オレ 我々 われわれ 私達 僕ら 僕達 僕たち 私たち 俺たち"
	secondPerson = "あなた 貴方 貴女 君 きみ キミ お前 おまえ あんた 君たち 君達"
	thirdPerson  = "彼 かれ 彼女 かのじょ 彼ら 彼等 彼女ら あいつ"
	relatives    = "父 母 兄 姉 弟 妹 祖父 祖母 叔父 叔母 おじ おば 妻 夫 息子 娘 両親"
)

// pronouns drops a speaker or listener whom the sentence implies anyway, or names the speaker.
func (s *sentence) pronouns() []edit {
	if s.body < 2 || s.isItem() {
		return nil
	}
	first, particle := s.at(0), s.at(1)
	end, rest := particle.End, s.at(2)
	if rest.Kind == "読点" {
		end, rest = rest.End, s.at(3)
	}
	if !rest.IsContent() && rest.POS != japanese.Prefix {
		return s.namedSpeaker()
	}
	appeals := s.asks() || s.predicate.Mood != japanese.Statement || s.advises()
	speaker, listener := oneOf(first.Surface, "私 わたし 僕 ぼく 俺"), oneOf(first.Surface, "あなた 君 きみ お前 貴方")
	switch {
	case particle.Surface == "は" && (speaker && !s.asks() || listener && appeals):
		return []edit{{end: end, rule: "drop " + first.Surface + "は"}}
	case particle.Surface == "の" && speaker && oneOf(rest.Base, relatives+" 趣味 名前"):
		return []edit{{end: end, rule: "drop 私の"}}
	case particle.Surface == "の" && listener && s.asks() && (isBeautifier(rest) || oneOf(rest.Base, "お父さん お母さん 趣味 名前 誕生日 出身 仕事")):
		return []edit{{end: end, rule: "drop あなたの"}}
	case particle.Surface == "の" && listener && isThing(rest) && s.has("貸す 借りる 見せる 教える") && appeals:
		return []edit{{end: end, rule: "drop あなたの before a loan", check: sameSense}}
	}
	return s.namedSpeaker()
}

// advises reports whether the sentence tells the listener what to do.
func (s *sentence) advises() bool {
	return s.has("べし") || strings.Contains(s.text, "なければ") && s.predicate.Negative && !s.predicate.Past || strings.Contains(s.text, "方がい") || strings.Contains(s.text, "ほうがい") || strings.Contains(s.text, "ほうがよ") || strings.Contains(s.text, "方がよ")
}

// namedSpeaker adds the pronoun that the sentence leaves out, where its English says who is meant, or where only
// the speaker can be: Japanese states nobody else's wishes and feelings outright.
func (s *sentence) namedSpeaker() []edit {
	p, first := s.predicate, s.at(0)
	if !s.predicted || !s.everyday() || first.POS == japanese.Conjunction || first.POS == japanese.Interjection {
		return nil
	}
	subject := s.englishSubject()
	if s.at(1).POS == japanese.Particle && !s.has(firstPerson) {
		switch {
		case oneOf(first.Base, relatives) && s.hints("my"):
			return []edit{{text: "私の", rule: "add 私の"}}
		case subject == "my" && !s.setting.pivoted && first.POS == japanese.Noun && first.Kind == "一般" && oneOf(s.at(1).Surface, "は が"):
			return []edit{{text: "私の", rule: "add 私の to a thing", check: asNatural}}
		}
	}
	if p.Guesses || p.Mood != japanese.Statement || softened(p.Particles) == "ね" || s.hasTopic() || strings.ContainsAny(s.text[:p.Start], "。！？") ||
		p.Word.Class == japanese.Fixed && s.hasSubject() && !s.has("好き 嫌い 大好き 得意 苦手 上手 必要") || p.Word.IsAru() && s.at(p.Head-1).TakesTe() {
		return nil
	}
	add := func(pronoun string, c check) []edit {
		person := personOf(pronoun)
		if slices.ContainsFunc(s.morphemes, func(m japanese.Morpheme) bool {
			return m.POS == japanese.Noun && strings.TrimSuffix(personOf(m.Base), "+") == strings.TrimSuffix(person, "+")
		}) {
			return nil
		}
		return []edit{{text: pronoun + "は", rule: "add " + pronoun + "は", check: c}}
	}
	own := oneOf(p.Word.Base, "たい 思う 欲しい ほしい") || oneOf(s.at(p.Head-1).Base, "好き 大好き 嫌い 大嫌い つもり")
	requests := s.asks() && (p.Negative || oneOf(p.Word.Base, "くれる もらえる いい"))
	switch {
	case !s.asks() && !s.hasQuestionWord() && own && (s.setting.english == "" || subject == "i") && !strings.Contains(s.text, "、"):
		return add("私", unchecked)
	case s.setting.pivoted && s.hasSubject() && !s.has("好き 嫌い 大好き 得意 苦手 必要 欲しい ほしい 痛い 分かる わかる"):
		// The subject is there already, and the model's English often says "I" whoever it is.
	case !s.asks() && subject == "i":
		return add("私", asNatural)
	case subject == "you" && !requests && (s.asks() || !s.setting.pivoted):
		return append(add("あなた", asNatural), casually(add("君", asNatural))...)
	case !s.setting.pivoted && oneOf(subject, "he she we"):
		return add(map[string]string{"he": "彼", "she": "彼女", "we": "私たち"}[subject], asNatural)
	}
	return nil
}

// casually keeps edits from any ending above the polite one.
func casually(edits []edit) []edit {
	for i := range edits {
		edits[i].needs = '~'
	}
	return edits
}

// hasTopic reports whether some noun other than a time is the topic.
func (s *sentence) hasTopic() bool {
	for i, m := range s.morphemes {
		noun := s.at(i - 1)
		if oneOf(m.Surface, "は も って ね") && m.POS == japanese.Particle && noun.POS == japanese.Noun && noun.Kind != "副詞可能" && noun.Detail != "副詞可能" && !oneOf(noun.Surface, questionWords) {
			return true
		}
	}
	return false
}

// englishSubject returns the first word of the English, in lower case, after any that only open a question.
func (s *sentence) englishSubject() string {
	for _, word := range s.englishWords() {
		if !s.asks() || !oneOf(word, "what where when why how do does did don t is are was were re have has can will") {
			return word
		}
	}
	return ""
}

// reorderings swaps two neighbouring phrases that both depend on the one predicate of a simple sentence.
func (s *sentence) reorderings() []edit {
	phrases := japanese.Phrases(s.morphemes)
	if len(phrases) < 3 || s.setting.item || strings.ContainsAny(s.text, "「」（）()") {
		return nil
	}
	// A block is a phrase with the modifiers before it. Only the blocks after the last inner predicate
	// are known to depend on the final one, and the first of those may be modified by that predicate.
	type block struct {
		start, end int
		role       string
	}
	var blocks []block
	start := 0
	for _, phrase := range phrases[:len(phrases)-1] {
		last := phrase[len(phrase)-1]
		role := s.roleOf(phrase)
		switch {
		case last.Surface == "の" && last.POS == japanese.Particle, last.POS == japanese.Adnominal, last.Kind == "並立助詞", last.POS == japanese.Adjective && last.Form == "基本形" && start == phrase.Start():
			continue
		case phrase.IsPredicate():
			return nil
		}
		blocks, start = append(blocks, block{start, phrase.End(), role}), phrase.End()
	}
	var edits []edit
	for i := 1; i < len(blocks); i++ {
		a, b := blocks[i-1], blocks[i]
		pair := a.role + " " + b.role
		// The last block may form an idiom with the verb (気に入る, 電話をかける), so only time and place move past it.
		if oneOf(a.role+b.role, "はtime timeは timeで でtime timeを timeに timeへ はoften oftenを をoften oftenで") ||
			oneOf(a.role+b.role, "にを をに でを をで とを") && s.canScramble(s.text[a.start:a.end], s.text[b.start:b.end]) {
			edits = append(edits, edit{start: a.start, end: b.end, text: s.text[b.start:b.end] + s.text[a.start:a.end], rule: "swap " + pair, check: [...]check{sameSense, unchecked}[btoi(oneOf(a.role+b.role, "はtime timeは"))]})
		}
	}
	return edits
}

// roleOf returns a phrase's particle, "time" or "often" for such an adverb, or "".
func (s *sentence) roleOf(phrase japanese.Phrase) string {
	last := phrase[len(phrase)-1]
	switch {
	case len(phrase) == 1 && oneOf(last.Surface, "今日 きょう 昨日 きのう 明日 あした 今朝 今夜 今晩 昨夜 昨晩 先週 来週 先月 来月 去年 昨年 来年 最近 先日 毎日 毎朝 毎晩 毎週 毎年"):
		if next := s.text[phrase.End():]; strings.IndexAny(next, "一１２３４５６７８９123456789午朝夜") != 0 {
			return "time"
		}
	case len(phrase) == 1 && oneOf(last.Surface, "いつも 時々 ときどき たいてい"):
		return "often"
	case len(phrase) > 1 && last.POS == japanese.Particle && phrase[len(phrase)-2].POS == japanese.Noun:
		return last.Surface
	}
	return ""
}

// canScramble reports whether the verb takes its phrases in either order, and neither phrase is an adverb or a question.
func (s *sentence) canScramble(a, b string) bool {
	return s.has("あげる くれる 送る 渡す 貸す 見せる 教える 買う 書く 読む 食べる 飲む 勉強 紹介 見る 作る 届ける 返す 説明 見つける") &&
		!s.hasQuestionWord() && !s.has("自分 一緒 本当 上手 ため 目 夢 面倒") && length(a) > 1 && length(b) > 1
}
