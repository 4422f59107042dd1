package paraphrase

import (
	"strings"
	"unicode/utf8"

	"tensaku/model/japanese"
)

// Slips returns the ill-formed words of a sentence. Candidate holds the words, and Reference their repair when it is certain.
func Slips(text string) []Difference { return reported(analyse(text, setting{}).slips()) }

func (s *sentence) slips() []Difference {
	var slips []Difference
	for i := range s.body {
		for _, rule := range [...]func(int) (last int, repair string){
			s.brokenVerb, s.strayCopula, s.brokenAdjective, s.doubled, s.wrongDeference, s.spelledByEar, s.cutOff,
			s.stackedEndings, s.afterDictionaryForm, s.afterStem, s.strayMasu, s.deniedAsNoun, s.afterAdjective, s.afterNoun, s.afterClause, s.objectOfNothing,
		} {
			if last, repair := rule(i); last > i {
				slips = append(slips, s.slip(i, last, repair))
				break
			}
		}
	}
	return slips
}

// slip quotes morphemes[first:last+1], from the word that they belong to if they start with an ending.
func (s *sentence) slip(first, last int, repair string) Difference {
	for ; first > 0 && s.at(first).POS == japanese.Auxiliary; first-- {
		if repair != "" {
			repair = s.at(first-1).Surface + repair
		}
	}
	return illFormed(s.text[s.at(first).Start:s.at(last).End], repair)
}

// illFormed is the difference for a broken form. repair is "" where it is not certain.
func illFormed(written, repair string) Difference {
	return Difference{Kind: IllFormed, Weight: 0.9, Reference: repair, Candidate: written}
}

// brokenVerb finds an ending on the wrong stem: 乗りて, 読んた, 食べるない, 行っます.
func (s *sentence) brokenVerb(i int) (int, string) {
	m, next := s.at(i), s.at(i+1)
	word := m.Word()
	if !word.IsVerb() || m.POS != japanese.Verb {
		return 0, ""
	}
	// The dictionary guesses at kana, so only a word with kanji, or a very common one, is surely that word.
	sure := strings.ContainsFunc(m.Surface, japanese.IsKanji) || oneOf(m.Surface, "する いる ある できる あり なり やり わかり")
	switch {
	case !sure, oneOf(m.Surface, "向い 剥い 研い 請う 乞う 問う 給う"), s.endingAt(i, "たて たりな たし たろ てー てぇ なさい") > 0 && m.Form == "連用形", m.Surface == "急い" && s.endingAt(i, "ては") > 0:
	case next.TakesTe() && m.Form != "基本形" && m.Form != "仮定形" && !strings.HasPrefix(m.Form, "命令") && !oneOf(next.Base, "とく どく"):
		right, end := japanese.Substitute(s.morphemes[i:], word)
		voiced := strings.IndexAny(next.Surface, "でだじ") == 0
		// 読みで and 動きだ are a noun with a particle or a copula.
		if right != "" && right != s.text[m.Start:end] && (!voiced || m.Form != "連用形") && !s.isHomograph(i) {
			return i + 1, right + s.text[end:next.End]
		}
	case next.Base == "ます" && m.Surface != word.In(japanese.Stem) && oneOf(m.Form, "基本形 連用タ接続 未然形"):
		return i + 1, word.In(japanese.Stem) + next.Surface
	case next.Base == "ない" && (next.POS == japanese.Auxiliary || s.at(i-1).Surface == "を") && word.Class != japanese.Ichidan && word.Class != japanese.Kuru && oneOf(m.Form, "基本形 連用形") && !oneOf(word.Base, "する 変わる 限る 頼る 違う 間違う 揺るぐ") && !s.isHomograph(i),
		next.Base == "ない" && m.Form == "基本形" && !next.IsContent():
		return i + 1, strings.TrimSuffix(word.Negative().Base, "ない") + next.Surface
	case m.Form == "基本形" && (next.Base == "たい" || next.Surface == "て" && s.at(i+2).Base == "いる" && s.endingAt(i, "ていど") == 0 || next.Surface == "た" && i+2 >= s.body):
		return i + 1, ""
	case m.Form == "連用タ接続" && !next.TakesTe() && i+1 < s.body && next.POS == japanese.Auxiliary && !oneOf(next.Base, "だ つ"):
		return i + 1, ""
	}
	return 0, ""
}

// isHomograph reports whether a stem is also that of an ichidan verb, as 降り is.
func (s *sentence) isHomograph(i int) bool {
	if s.at(i).Form != "連用形" {
		return false
	}
	other := japanese.Morphemes(s.at(i).Surface + "る。")
	return len(other) == 2 && other[0].Word().Class == japanese.Ichidan && s.at(i).Base != "降る"
}

// strayCopula finds だ or です after a word that cannot take it: いるです, 高いだ, 高いでした, 行きますでした.
func (s *sentence) strayCopula(i int) (int, string) {
	m, next, after := s.at(i), s.at(i+1), s.at(i+2)
	if next.POS != japanese.Auxiliary || m.Form != "基本形" || next.Class == "特殊・タ" || oneOf(after.Surface, "って と なんて の とか") {
		return 0, ""
	}
	word := m.Word()
	verbal := m.POS == japanese.Verb && (strings.ContainsFunc(m.Surface, japanese.IsKanji) || oneOf(m.Surface, "する いる ある できる なる てる わかる"))
	switch {
	case next.Surface == "です" && verbal:
		return i + 1, word.In(japanese.Stem) + "ます"
	case next.Surface == "です" && m.Class == "特殊・タ" && s.at(i-1).POS == japanese.Verb, next.Surface == "です" && oneOf(m.Base, "ます だ です"):
		return i + 1, ""
	case next.Surface == "でし" && word.Class == japanese.IAdjective && after.Surface == "た":
		return i + 2, word.In(japanese.Past) + "です"
	case next.Surface == "でし" && (verbal || m.Base == "ます" || m.Class == "特殊・タ") && after.Surface == "た":
		return i + 2, ""
	case oneOf(next.Surface, "だ だっ") && (verbal || word.Class == japanese.IAdjective && !strings.HasSuffix(s.text[:m.End], "みたい") || oneOf(m.Base, "ます です")) && !after.IsContent() && s.endingAt(i, "だけ だんせい") == 0:
		return i + 1, ""
	}
	return 0, ""
}

// naAdjectives are the common な adjectives that learners inflect as something else.
const naAdjectives = "好き 嫌い きれい 綺麗 静か 元気 有名 便利 簡単 親切"

// brokenAdjective finds one kind of adjective inflected as the other: 好きくない, 高いくない, 高いな本, いかった.
func (s *sentence) brokenAdjective(i int) (int, string) {
	m, next := s.at(i), s.at(i+1)
	rest := s.text[m.Start:]
	for adjective := range strings.FieldsSeq(naAdjectives) {
		if after, ok := strings.CutPrefix(rest, adjective); ok && (strings.HasPrefix(after, "くな") || strings.HasPrefix(after, "かった") || strings.HasPrefix(after, "くて") || strings.HasPrefix(after, "くあり")) {
			return min(i+2, s.body-1), ""
		} else if ok && (strings.HasPrefix(after, "いです") || strings.HasPrefix(after, "い。")) {
			return min(i+1, s.body-1), ""
		}
	}
	if m.POS != japanese.Adjective || m.Form != "基本形" {
		return 0, ""
	}
	after := s.text[m.End:]
	switch noun := s.at(i + 2); {
	case strings.HasPrefix(after, "くな"), strings.HasPrefix(after, "かった"), strings.HasPrefix(after, "くて"), strings.HasPrefix(after, "くあり"), strings.HasPrefix(after, "すぎ"):
		return min(i+2, s.body-1), ""
	case oneOf(next.Surface, "な の") && noun.POS == japanese.Noun && noun.Kind == "一般" && strings.ContainsFunc(m.Surface, japanese.IsKanji):
		return i + 2, m.Surface + noun.Surface
	}
	return 0, ""
}

// doubled finds particles that cannot follow one another: をを, がを.
func (s *sentence) doubled(i int) (int, string) {
	m, next := s.at(i), s.at(i+1)
	if m.POS != japanese.Particle || next.POS != japanese.Particle || s.at(i-1).POS != japanese.Noun || !s.at(i+2).IsContent() {
		return 0, ""
	}
	first, _ := utf8.DecodeRuneInString(s.at(i + 2).Surface)
	switch pair := m.Surface + next.Surface; {
	case oneOf(next.Surface, "が に は") && (japanese.IsHiragana(first) || first == 'ー'): // it may start a word in kana: ににこっと
	case next.Surface == "を" && m.Surface != "を" && (!strings.ContainsFunc(s.text, japanese.IsKanji) || oneOf(s.at(i+2).Base, "みがく 磨く")): // or end one: 歯, めいが
	case oneOf(pair, "をを がが にに はは でで へへ"):
		return i + 1, m.Surface
	case oneOf(pair, "がを をが にを をに はを はが がは をは にが でを"):
		return i + 1, ""
	}
	return 0, ""
}

// spelledByEar finds は, を and へ written as they sound: 私わ, 水お, 学校え.
func (s *sentence) spelledByEar(i int) (int, string) {
	noun, m, next, after := s.at(i), s.at(i+1), s.at(i+2), s.at(i+3)
	// Among other kana the dictionary splits words anywhere, so the next word must be plain to see.
	clear := i+2 < s.body && (!strings.ContainsFunc(string([]rune(next.Surface)[0]), japanese.IsHiragana) || oneOf(next.Base, "する たべる のむ みる いく とても"))
	if noun.POS != japanese.Noun || !noun.Known && !strings.ContainsFunc(noun.Surface, japanese.IsKatakana) || !clear {
		return 0, ""
	}
	// お before a verb's stem is honorific only in a frame such as お読みになる, which no plain ending follows.
	plainVerb := next.POS == japanese.Verb && (next.Form == "基本形" || after.TakesTe() || oneOf(after.Base, "ます たい ない"))
	switch {
	case m.Surface == "わ" && (next.IsContent() || next.Kind == "読点") && (noun.IsContent() || noun.Kind == "接尾"):
		return i + 1, noun.Surface + "は"
	case m.Surface == "お" && (plainVerb || oneOf(after.Surface, "ます まし ませ")):
		return i + 1, noun.Surface + "を"
	case m.Surface == "え" && oneOf(next.Base, "行く いく 来る 帰る 戻る 向かう"):
		return i + 1, noun.Surface + "へ"
	}
	return 0, ""
}

// cutOff finds a sentence that stops inside its ending: 見まし, 学生でし, 行っ.
func (s *sentence) cutOff(i int) (int, string) {
	m := s.at(i)
	if i+4 < s.body || i+1 >= s.body || strings.ContainsAny(s.closing(), "…‥・―") {
		return 0, ""
	}
	rest := s.text[m.End:s.at(s.body-1).End]
	stem := m.POS == japanese.Verb && m.Form == "連用形" && m.Word().Class != japanese.Gozaru && strings.ContainsFunc(m.Surface, japanese.IsKanji)
	next := s.at(i + 1)
	switch {
	case stem && oneOf(rest, "ま まし ませ ませんでし"),
		m.POS == japanese.Verb && oneOf(strings.TrimLeft(rest, "てで"), "いま いまし いませ くださ") && next.TakesTe(),
		m.Kind == "サ変接続" && oneOf(rest, "しま しまし しませ"),
		m.POS == japanese.Noun && rest == "でし",
		m.POS == japanese.Verb && rest == "なかっ",
		i+2 == s.body && next.POS == japanese.Verb && next.Form == "連用タ接続" && strings.HasSuffix(rest, "っ") && strings.ContainsFunc(rest, japanese.IsKanji) && m.POS == japanese.Particle:
		return s.body - 1, ""
	}
	return 0, ""
}

// wrongDeference finds doubled honorifics, humble forms used of the listener, and a stray さ in a causative.
func (s *sentence) wrongDeference(i int) (int, string) {
	m, next := s.at(i), s.at(i+1)
	requested := func(at int) bool { return s.at(at).TakesTe() && oneOf(s.at(at+1).Surface, "ください 下さい") }
	switch {
	case oneOf(m.Base, "おっしゃる 召し上がる いらっしゃる") && next.Base == "れる":
		return i + 1, ""
	case m.Base == "ご覧" && s.at(i+2).Base == "なる" && s.at(i+3).Base == "れる":
		return i + 3, ""
	case m.Base == "拝見" && next.Base == "する" && requested(i+2):
		return i + 3, "ご覧ください"
	case m.Surface == "ご" && m.POS == japanese.Prefix && next.Kind == "サ変接続" && s.at(i+2).Base == "する" && requested(i+3):
		return i + 4, "ご" + next.Surface + "ください"
	case m.Word().Class == japanese.Godan && m.Form == "未然形" && !strings.HasSuffix(m.Base, "す") && strings.HasPrefix(s.text[m.End:], "させて"):
		return i + 1, m.Surface + strings.TrimPrefix(next.Surface, "さ")
	}
	return 0, ""
}
