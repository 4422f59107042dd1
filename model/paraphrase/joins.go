package paraphrase

import (
	"slices"
	"strings"
	"unicode/utf8"

	"tensaku/model/japanese"
)

// The rules here find well-formed words that are joined in a way that Japanese does not allow.
// Like those of slips.go, each returns the slip's last morpheme and its repair, if that is certain.

// endingAt returns the last morpheme of whichever of the texts directly follows morpheme i, or 0.
func (s *sentence) endingAt(i int, list string) int {
	for text := range strings.FieldsSeq(list) {
		if end := s.at(i).End; strings.HasPrefix(s.text[end:], text) {
			return slices.IndexFunc(s.morphemes, func(m japanese.Morpheme) bool { return m.End >= end+len(text) })
		}
	}
	return 0
}

// isSurely reports whether a morpheme has a part of speech beyond doubt: the dictionary guesses at kana.
func isSurely(pos string, m japanese.Morpheme) bool {
	return m.POS == pos && m.Known && strings.ContainsFunc(m.Surface, japanese.IsKanji)
}

// stackedEndings finds endings that cannot follow one another: 食べないかった, 行きませんだった, 閉めないください.
func (s *sentence) stackedEndings(i int) (int, string) {
	if s.at(i).POS != japanese.Verb || s.at(i+1).POS != japanese.Auxiliary {
		return 0, ""
	}
	return s.endingAt(i, "ないかった たいかった たいくない たいくなかった たいくありません たいます ませんかった ませんだった ますない ましたない ませんでしたです "+
		"ますください ないください なくてください ないてください"), ""
}

// afterDictionaryForm finds what needs another form of the verb: 開けるください, 食べるながら, 見るに行く.
func (s *sentence) afterDictionaryForm(i int) (int, string) {
	m, next, after := s.at(i), s.at(i+1), s.at(i+2)
	if m.Form != "基本形" || !m.Word().IsVerb() || !isSurely(japanese.Verb, m) {
		return 0, ""
	}
	switch word := m.Word(); {
	case oneOf(next.Surface, "ください 下さい"):
		return i + 1, word.In(japanese.Te) + next.Surface
	case oneOf(next.Surface, "ながら なさい"), next.Base == "すぎる":
		return i + 1, word.In(japanese.Stem) + next.Surface
	case oneOf(next.Base, "やすい にくい") && after.POS != japanese.Noun:
		return i + 1, word.In(japanese.Stem) + next.Surface
	case next.Surface == "に" && oneOf(after.Base, "行く 来る"):
		return i + 1, word.In(japanese.Stem) + "に"
	case oneOf(next.Surface, "たら たり") && next.TakesTe():
		return i + 1, word.In(japanese.Past) + strings.TrimPrefix(next.Surface, "た")
	case next.Surface == "た" && after.Surface == "こと":
		return i + 1, word.In(japanese.Past)
	case next.Surface == "ば" && next.Kind == "接続助詞":
		return i + 1, word.In(japanese.Conditional)
	case oneOf(next.Base, "られる させる"):
		return i + 1, ""
	}
	return s.endingAt(i, "できます できません"), ""
}

// afterStem finds what needs another form than the stem: 待ちください, 働きなければならない, 読められる.
func (s *sentence) afterStem(i int) (int, string) {
	previous, m, next := s.at(i-1), s.at(i), s.at(i+1)
	word := m.Word()
	switch {
	case next.Base == "られる" && isSurely(japanese.Verb, m) && potentialOf(m) != "" && m.Base != "休める":
		return i + 1, ""
	case next.Base == "られる" && m.Surface == "し" && isSurely(japanese.Noun, previous) && previous.Kind == "サ変接続":
		return i + 1, ""
	case oneOf(m.Surface, "あら あり") && next.Base == "ない" && oneOf(previous.Surface, "が は"):
		return i + 1, next.Surface
	case m.Form != "連用形" || !isSurely(japanese.Verb, m):
		return 0, ""
	case oneOf(next.Surface, "ください 下さい") && (i == 0 || previous.POS == japanese.Particle || previous.POS == japanese.Adverb) && !strings.HasSuffix(s.text[:m.Start], "気を"):
		return i + 1, "" // both 待ってください and お待ちください mend it
	case next.Surface == "つもり":
		return i + 1, word.Base + next.Surface
	case word.Class != japanese.Ichidan && word.Class != japanese.Kuru && !s.isHomograph(i):
		if last := s.endingAt(i, "なければな なければいけ なくてはな なくてはいけ ないといけ なくてもいい ないでください"); last > 0 && !oneOf(m.Surface, "変わり 間違い 違い 疑い") {
			return i + 1, word.In(japanese.NegativeStem) + next.Surface
		} else if next.Base == "られる" {
			return i + 1, ""
		}
	}
	return s.endingAt(i, "ことができ ことが出来"), ""
}

// strayMasu finds ます after something other than a verb's stem: 先生ます, 高います, かぶました.
func (s *sentence) strayMasu(i int) (int, string) {
	m, next := s.at(i), s.at(i+1)
	if next.Class != "特殊・マス" || s.at(i+2).IsContent() {
		return 0, ""
	}
	// The dictionary may take a stem of one kanji into the noun before it, as in 花見ました.
	final, _ := utf8.DecodeLastRuneInString(m.Surface)
	noun := m.POS == japanese.Noun && japanese.IsKanji(final) && !strings.ContainsRune("見観診看視来寝着出居得似煮経射", final)
	clipped := m.Form == "体言接続特殊２" && s.at(i-1).Surface == "を" && length(m.Surface) > 1
	if noun || clipped || isSurely(japanese.Adjective, m) && m.Form == "基本形" || m.Surface == "だ" && isSurely(japanese.Noun, s.at(i-1)) {
		return s.endingAt(i, "ます ました ません ましょう"), ""
	}
	return 0, ""
}

// deniedAsNoun finds a verb or an い adjective with a noun's negative: 面白いじゃなかった.
// A bare じゃない, or one that asks, is an exclamation.
func (s *sentence) deniedAsNoun(i int) (int, string) {
	m := s.at(i)
	if m.Form != "基本形" || m.Word().Class == japanese.Fixed || i+1 >= s.body || s.asks() || strings.HasSuffix(s.text[:m.End], "みたい") {
		return 0, ""
	}
	// A noun in kana may end like a short adjective, as ようい does.
	sure := isSurely(japanese.Verb, m) || isSurely(japanese.Adjective, m) || m.POS == japanese.Adjective && length(m.Surface) > 3 || m.Base == "たい" && isSurely(japanese.Verb, s.at(i-1))
	ending := strings.Replace(s.text[m.End:s.at(s.body-1).End], "では", "じゃ", 1)
	if oneOf(ending, "じゃなかった じゃなかったです じゃないです じゃありません じゃありませんでした") && sure {
		return s.body - 1, ""
	}
	return 0, ""
}

// afterAdjective finds what needs another form of an い adjective: 速い走ります, 大きいになる, 高いで重い, 高くでした.
func (s *sentence) afterAdjective(i int) (int, string) {
	m, next, after := s.at(i), s.at(i+1), s.at(i+2)
	if !isSurely(japanese.Adjective, m) {
		return 0, ""
	}
	word := m.Word()
	if m.Form == "連用テ接続" && oneOf(s.at(i-1).Surface, "は が") && !oneOf(m.Base, "近い 遠い 多い 早い 遅い 古い 深い") {
		return s.endingAt(i, "でした だった じゃない じゃなかった じゃありません"), ""
	}
	finite := after.Base == "ます" || next.Form == "基本形" && i+2 == s.body || after.Class == "特殊・タ" && i+3 == s.body
	switch {
	case m.Form != "基本形":
		return 0, ""
	case (isSurely(japanese.Verb, next) || oneOf(next.Base, "なる する")) && finite && !oneOf(m.Base, "凄い 物凄い もの凄い 偉い 酷い 良い 無い"): // speech uses these as adverbs
		return i + 1, word.In(japanese.Stem) + next.Surface
	case next.Surface == "に" && after.Base == "なる":
		return i + 2, word.In(japanese.Stem) + after.Surface
	case next.Surface == "で" && (isSurely(japanese.Adjective, after) || after.Kind == "形容動詞語幹"):
		return i + 1, word.In(japanese.Te)
	}
	return s.endingAt(i, "ないです なかった ければ たら、 そうに見え"), ""
}

// afterNoun finds a noun or a な adjective with the wrong link: 学生くない, 好きなです, 雨だので, 静かなりました.
func (s *sentence) afterNoun(i int) (int, string) {
	m, next, after := s.at(i), s.at(i+1), s.at(i+2)
	adjective := m.Kind == "形容動詞語幹"
	if !isSurely(japanese.Noun, m) && !oneOf(m.Surface, naAdjectives) || !adjective && !oneOf(m.Kind, "一般 サ変接続 副詞可能") {
		return 0, ""
	}
	switch {
	case next.Base == "くい" && after.Base == "ない":
		return i + 2, ""
	case oneOf(m.Surface, naAdjectives) && next.Base == "なる" && (after.Base == "ます" || after.TakesTe()):
		return i + 1, m.Surface + "に" + next.Surface
	case adjective && next.Surface == "な":
		return s.endingAt(i, "なです なでした なになり なになる なになっ なじゃない"), ""
	case next.Surface != "だ" || next.Class != "特殊・ダ":
	case oneOf(after.Surface, "ので のに"), after.Surface == "ん" && oneOf(s.at(i+3).Base, "です だ"):
		return i + 2, m.Surface + "な" + after.Surface
	default:
		return s.endingAt(i, "だでしょう だかもしれ だなら"), ""
	}
	return 0, ""
}

// afterClause finds a noun's だ or の after a clause: 高いだと思う, 行っただから, 買ったの本を.
func (s *sentence) afterClause(i int) (int, string) {
	m, next, after := s.at(i), s.at(i+1), s.at(i+2)
	past := m.Class == "特殊・タ" && isSurely(japanese.Verb, s.at(i-1))
	if m.Form != "基本形" || !past && !isSurely(japanese.Verb, m) && !isSurely(japanese.Adjective, m) {
		return 0, ""
	}
	switch {
	case next.Surface == "だ" && (after.Surface == "と" && s.at(i+3).Base == "思う" || after.Surface == "から"):
		return i + 2, m.Surface + after.Surface
	case past && next.Kind == "連体化" && after.Kind == "一般" && s.at(i+3).Surface == "を":
		return i + 2, m.Surface + after.Surface
	}
	return 0, ""
}

// objectOfNothing finds を before a predicate that takes no object: 彼女を先生です, 車をあります.
func (s *sentence) objectOfNothing(i int) (int, string) {
	m, predicate := s.at(i), s.at(i+2)
	if m.POS != japanese.Noun || s.at(i+1).Surface != "を" {
		return 0, ""
	}
	named := (isPerson(m) || oneOf(m.Surface, "これ それ あれ")) && isSurely(japanese.Noun, predicate) && predicate.Kind == "一般" &&
		!strings.HasPrefix(predicate.Surface, "ご") && s.at(i+3).Base == "です"
	switch {
	case predicate.Surface == "あり" && s.at(i+3).Base == "ます":
		return i + 3, ""
	case named:
		return s.endingAt(i+2, "です でした"), ""
	}
	return 0, ""
}
