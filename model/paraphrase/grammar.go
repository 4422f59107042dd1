package paraphrase

import (
	"strings"

	"tensaku/model/japanese"
)

// setForms proposes grammar that says the same in another way.
func (s *sentence) setForms() []edit {
	var edits []edit
	for i := range s.body {
		for _, rule := range [...]func(int) []edit{s.obligation, s.ability, s.contraction, s.lightVerb, s.connective, s.direction, s.without, s.nounEnding, s.completion, s.embeddedQuestion, s.permission, s.duty} {
			edits = append(edits, rule(i)...)
		}
	}
	return edits
}

// follows returns the longest of the texts that stands at morpheme i, and the index of the morpheme after it.
func (s *sentence) follows(i int, list string) (string, int) {
	found, after := "", i
	for last := i; last < min(s.body, i+longestExpression); last++ {
		if text := s.text[s.morphemes[i].Start:s.morphemes[last].End]; oneOf(text, list) {
			found, after = text, last+1
		}
	}
	return found, after
}

// obligation varies なければならない.
func (s *sentence) obligation(i int) []edit {
	verb := s.at(i - 1)
	condition, after := s.follows(i, "なければ なくては ないと なきゃ なくちゃ ねば")
	if condition == "" || verb.POS != japanese.Verb {
		return nil
	}
	head := s.at(after)
	cut := after == s.body && oneOf(condition, "なきゃ なくちゃ ないと") // 行かなきゃ。
	whole := oneOf(head.Base, "なる いける") && (isNegation(s.at(after+1)) || s.at(after+1).Surface == "ませ")
	if !cut && !whole {
		return nil
	}
	stem := verb.Word().In(japanese.NegativeStem)
	if stem == "" {
		return nil
	}
	var edits []edit
	for form := range strings.FieldsSeq("なければなる なければいける なくてはなる なくてはいける ないといける なきゃいける なくちゃいける") {
		e := edit{start: verb.Start, end: head.End, rule: "must→" + form}
		if strings.Contains(form, "ゃ") {
			e.needs = '~'
		}
		word := japanese.Word{Base: form, Class: japanese.Ichidan}
		if strings.HasSuffix(form, "なる") {
			word.Class = japanese.Godan
		}
		switch {
		case cut:
			e.text, e.end = stem+word.Negative().Base, s.at(after-1).End
		case s.at(after+1).Surface == "ませ":
			e.text = stem + word.In(japanese.Stem)
		default:
			e.text = stem + word.In(japanese.NegativeStem)
		}
		if e.needs == 0 || s.everyday() {
			edits = append(edits, e)
		}
	}
	if p := s.predicate; s.everyday() && !s.asks() && (cut || p.Head == after && !p.Past && !p.Guesses) {
		for _, form := range [...]string{"なきゃ", "なくちゃ"} {
			edits = append(edits, edit{start: verb.Start, end: s.at(s.body - 1).End, text: stem + form, rule: "must→" + form, closes: true, needs: '~'})
		}
	}
	return edits
}

// ability turns ことができる into the potential form and back.
func (s *sentence) ability(i int) []edit {
	verb := s.at(i)
	if verb.POS != japanese.Verb || verb.Kind != "自立" {
		return nil
	}
	if long, after := s.follows(i+1, "ことが 事が ことは"); long != "" && verb.Form == "基本形" && oneOf(s.at(after).Base, "できる 出来る") {
		if oneOf(verb.Base, "分かる わかる 知る ある") || verb.Base == "する" && s.at(i-1).Kind != "サ変接続" || verb.Word().Class == japanese.Fixed {
			return nil
		}
		text, end := japanese.Substitute(s.morphemes[after:], japanese.Word{Base: verb.Word().In(japanese.Potential), Class: japanese.Ichidan})
		return substitution(verb.Start, end, text, "ことができる→potential")
	}
	plain := potentialOf(verb)
	if verb.Base == "できる" && s.at(i-1).Kind == "サ変接続" {
		plain = "する"
	}
	if plain == "" || s.hasSubject() || s.asks() || oneOf(s.at(i+1).Surface, "て そう") || !s.has("を") && plain != "する" && plain != "泳ぐ" {
		return nil
	}
	text, end := japanese.Substitute(s.morphemes[i:], japanese.Word{Base: plain + "ことができる", Class: japanese.Ichidan})
	return substitution(verb.Start, end, text, "potential→ことができる")
}

// potentialOf returns the verb that a common potential verb comes from. Only a list can tell 読める from 割れる.
func potentialOf(verb japanese.Morpheme) string {
	for plain := range strings.FieldsSeq(`話す 読む 書く 泳ぐ 行く 買う 会う 使う 歌う 弾く 飲む 歩く 走る 作る 言う 飛ぶ 待つ 払う 帰る 眠る 勝つ 聞く 遊ぶ 働く
		選ぶ 探す 直す 思い出す 手伝う 運ぶ 登る 乗る 住む 貸す 返す 送る 座る 動く 踊る 描く 吸う 習う 学ぶ 楽しむ 休む 戻る 扱う 行う 試す 許す 通る 渡る 出す 見つけ出す 喋る しゃべる`) {
		if strings.HasPrefix(verb.Base, plain[:len(plain)-len("る")]) && (japanese.Word{Base: plain, Class: japanese.Godan}).In(japanese.Potential) == verb.Base {
			return plain
		}
	}
	return ""
}

func substitution(start, end int, text, rule string) []edit {
	if text == "" {
		return nil
	}
	return []edit{{start: start, end: end, text: text, rule: rule}}
}

// contraction moves between ている and てる, and between てしまう and ちゃう.
func (s *sentence) contraction(i int) []edit {
	m, next := s.at(i), s.at(i+1)
	if !m.TakesTe() || s.at(i-1).POS != japanese.Verb {
		return nil
	}
	te, chau := "て", "ちゃう"
	if strings.IndexAny(m.Surface, "でじ") == 0 {
		te, chau = "で", "じゃう"
	}
	var edits []edit
	switch {
	case oneOf(m.Base, "てる でる"), m.POS == japanese.Particle && m.Surface == te && oneOf(next.Base, "ます た"):
		return substitution(m.Start, m.Start+len(te), te+"い", "てる→ている")
	case oneOf(m.Base, "ちゃう じゃう"):
		text, end := japanese.Substitute(s.morphemes[i:], japanese.Word{Base: te + "しまう", Class: japanese.Godan})
		return substitution(m.Start, end, text, "ちゃう→てしまう")
	case m.Surface != te || !s.everyday():
	case next.Base == "いる" && (next.Form == "基本形" || oneOf(s.at(i+2).Base, "た ない ます")):
		edits = substitution(m.Start, next.Start+len("い"), te, "ている→てる")
	case next.Base == "しまう":
		text, end := japanese.Substitute(s.morphemes[i+1:], japanese.Word{Base: chau, Class: japanese.Godan})
		edits = substitution(m.Start, end, text, "てしまう→ちゃう")
	}
	return edits
}

// completion adds てしまった to a verb of mishap, or takes it away.
func (s *sentence) completion(i int) []edit {
	const mishaps = "忘れる なくす 失くす 迷う 壊れる 落とす 間違える 遅れる 乗り遅れる 寝坊 盗む 逃す 折る 割る 切れる なくなる"
	verb, p := s.at(i), s.predicate
	if !oneOf(verb.Base, mishaps) || !verb.Word().IsVerb() || !s.at(i+1).TakesTe() || !p.Past || p.Negative || p.Mood != japanese.Statement {
		return nil
	}
	switch {
	case p.Head == i:
		return substitution(verb.Start, s.at(i+1).End, verb.Word().In(japanese.Te)+"しまった", "add てしまう")
	case p.Head <= i+2 && oneOf(p.Word.Base, "しまう ちゃう じゃう") && s.at(p.Head+1).Class == "特殊・タ":
		return substitution(verb.Start, s.at(p.Head+1).End, verb.Word().In(japanese.Past), "drop てしまう")
	}
	return nil
}

// embeddedQuestion moves between 行くか and 行くのか before a verb of knowing.
func (s *sentence) embeddedQuestion(i int) []edit {
	m, previous := s.at(i), s.at(i-1)
	if m.Surface != "か" || !oneOf(s.at(i+1).Base, "分かる わかる 知る 教える") || !s.hasQuestionWord() {
		return nil
	}
	conjugates := func(m japanese.Morpheme) bool {
		return m.Form == "基本形" && !oneOf(m.Base, "だ です ます う")
	}
	switch {
	case previous.Surface == "の" && conjugates(s.at(i-2)):
		return substitution(previous.Start, m.End, "か", "のか→か")
	case conjugates(previous):
		return substitution(m.Start, m.End, "のか", "か→のか")
	}
	return nil
}

// duty moves between するべき and すべき.
func (s *sentence) duty(i int) []edit {
	m := s.at(i)
	if s.at(i+1).Base != "べし" || s.at(i-1).Kind != "サ変接続" || !oneOf(m.Surface, "す する") {
		return nil
	}
	other := map[string]string{"す": "する", "する": "す"}[m.Surface]
	return substitution(m.Start, m.End, other, m.Surface+"べき→"+other+"べき")
}

// permission moves between てもいい and ていい in a question.
func (s *sentence) permission(i int) []edit {
	m, next := s.at(i), s.at(i+1)
	if !m.TakesTe() || m.POS != japanese.Particle || s.at(i-1).POS != japanese.Verb || !s.asks() || s.hasQuestionWord() || !s.everyday() {
		return nil
	}
	switch {
	case next.Surface == "いい" && s.predicate.Particles != "ね":
		return substitution(m.Start, m.End, m.Surface+"も", "ていい→てもいい")
	case next.Surface == "も" && s.at(i+2).Surface == "いい":
		return substitution(m.Start, next.End, m.Surface, "てもいい→ていい")
	}
	return nil
}

// lightVerb moves between 掃除をする and 掃除する, and between 部屋を掃除する and 部屋の掃除をする.
func (s *sentence) lightVerb(i int) []edit {
	const chores = "掃除 勉強 練習 準備 用意 説明 予約 修理 研究 確認 調査 運転 計画 整理 点検"
	noun, previous := s.at(i), s.at(i-1)
	if noun.Kind != "サ変接続" || !oneOf(noun.Base, chores+" 散歩 旅行 買い物 料理 仕事 運動 食事 電話 質問 約束 結婚 洗濯 昼寝 挨拶 キス 怪我 けが 返事 話 ジョギング") {
		return nil
	}
	object := oneOf(noun.Base, chores) && s.at(i-2).POS == japanese.Noun && !oneOf(s.at(i-2).Kind, "代名詞 副詞可能 非自立 数") && s.at(i-2).Detail != "助数詞"
	switch {
	case s.at(i+1).Surface == "を" && s.at(i+2).Base == "する":
		if previous.Surface == "の" && oneOf(noun.Base, "掃除 勉強 練習 修理 予約 運転") && object && !strings.HasSuffix(s.at(i-2).Surface, "験") {
			return []edit{{start: previous.Start, end: s.at(i + 1).End, text: "を" + noun.Surface, rule: "の〜をする→を〜する", check: sameSense}}
		}
		if i == 0 || previous.POS == japanese.Adverb || previous.POS == japanese.Particle && previous.Surface != "の" {
			return substitution(noun.Start, s.at(i+1).End, noun.Surface, "をする→する")
		}
	case s.at(i+1).Base != "する" || oneOf(s.at(i+2).Base, "れる せる"):
	case !s.has("を") && !oneOf(noun.Base, chores) && s.everyday() && (i == 0 || japanese.StartsPhrase(previous, noun)):
		return checked(asNatural, substitution(noun.End, noun.End, "を", "する→をする"))
	case previous.Surface == "を" && object && !s.setting.long:
		return []edit{{start: previous.Start, end: noun.End, text: "の" + noun.Surface + "を", rule: "を〜する→の〜をする", check: sameSense}}
	}
	return nil
}

// connective varies から, ので, が and けど between clauses.
func (s *sentence) connective(i int) []edit {
	m, previous := s.at(i), s.at(i-1)
	if m.Kind != "接続助詞" || i+2 >= s.body || s.at(i+1).POS == japanese.Particle || s.at(i+1).POS == japanese.Auxiliary {
		return nil
	}
	switch {
	case m.Surface == "から" && previous.Surface == "だ" && previous.Class == "特殊・ダ" && !oneOf(s.at(i-2).Surface, "ん の お願い"):
		return substitution(previous.Start, m.End, "なので", "から→ので")
	case m.Surface == "から" && previous.Form == "基本形" && previous.Class != "特殊・ダ" && !oneOf(previous.Base, "う です"):
		return substitution(m.Start, m.End, "ので", "から→ので")
	case m.Surface == "ので" && s.everyday() && previous.Surface == "な":
		return substitution(previous.Start, m.End, "だから", "ので→から")
	case m.Surface == "ので" && s.everyday():
		return substitution(m.Start, m.End, "から", "ので→から")
	case m.Surface == "ので" && s.setting.long && previous.Class != "特殊・ダ" && !isPolite(previous) && !isPolite(s.at(i-2)) && s.predicate.Mood == japanese.Statement && !s.asks():
		return substitution(m.Start, m.End, "ため", "ので→ため")
	case m.Surface == "が" && s.everyday() && !oneOf(previous.Base, "う ぬ"):
		return substitution(m.Start, m.End, "けど", "が→けど")
	case oneOf(m.Surface, "けど けれど けれども") && (isPolite(previous) || !s.polite()):
		return []edit{{start: m.Start, end: m.End, text: "が", rule: "けど→が", needs: '*'}}
	}
	return nil
}

// direction moves between に and へ before a verb of motion.
func (s *sentence) direction(i int) []edit {
	m, place := s.at(i), s.at(i-1)
	if m.Kind != "格助詞" || !oneOf(s.at(i+1).Base, "行く 来る 帰る 戻る 向かう 行ける 引っ越す 出かける くる いく") {
		return nil
	}
	switch {
	case m.Surface == "へ":
		return substitution(m.Start, m.End, "に", "へ→に")
	case m.Surface == "に" && isPlace(place):
		return substitution(m.Start, m.End, "へ", "に→へ")
	}
	return nil
}

func isPlace(noun japanese.Morpheme) bool {
	return noun.Detail == "地域" || oneOf(noun.Base, "ここ そこ あそこ どこ 学校 家 駅 公園 病院 図書館 海 山 川 町 店 空港 会社 外国 海外 教会 部屋 銀行 大学 動物園 ホテル トイレ 映画館 スーパー")
}

// without moves between ないで and ずに.
func (s *sentence) without(i int) []edit {
	verb := s.at(i - 1)
	text, after := s.follows(i, "ないで ずに")
	next := s.at(after)
	if text == "" || verb.POS != japanese.Verb || after >= s.body || !next.IsContent() && next.POS != japanese.Symbol || oneOf(next.Base, "いる ほしい 欲しい くださる 下さる 済む すむ") {
		return nil
	}
	stem := verb.Word().In(japanese.NegativeStem)
	if text == "ずに" {
		return substitution(verb.Start, s.at(after-1).End, stem+"ないで", "ずに→ないで")
	}
	if verb.Base == "する" {
		stem = "せ"
	}
	return substitution(verb.Start, s.at(after-1).End, stem+"ずに", "ないで→ずに")
}

// nounEnding moves between 設定を追加 and 設定の追加, as items and commit subjects end.
func (s *sentence) nounEnding(i int) []edit {
	m, action := s.at(i), s.at(i+1)
	if s.isItem() && i+3 == s.body && m.Surface == "を" && action.Kind == "サ変接続" && s.at(i+2).Surface == "する" {
		return substitution(action.Start, s.at(i+2).End, action.Surface, "する→noun")
	}
	if i+2 != s.body || s.at(i-1).POS != japanese.Noun || !oneOf(action.Base, "追加 削除 修正 更新 変更 改善 作成 実装 整理 確認 導入 廃止 除去 提出 調整 統一 準備 予約 削減 短縮 解消 移動 分割 見直し") {
		return nil
	}
	// A clause may describe what is mended, and its particles are then its own.
	from := 0
	if s.at(i-2).Form == "基本形" && oneOf(action.Base, "修正 解消 削除") {
		from = i - 1
	}
	for k := from; k < i; k++ {
		before := s.at(k)
		// 設定に項目を追加 has no form with の: に would have nothing to attach to.
		attached := s.at(k+1).POS == japanese.Verb && s.at(k+1).Form != "連用形" || s.at(k+1).Surface == "の"
		if before.POS == japanese.Particle && before.Surface != "の" && before.Kind != "並立助詞" && (!attached || k > 1) || before.Kind == "読点" || before.POS == japanese.Adverb {
			return nil
		}
	}
	switch m.Surface {
	case "を":
		if strings.Count(s.text, "の") > 1 {
			return nil
		}
		return substitution(m.Start, m.End, "の", "を→の")
	case "の":
		return substitution(m.Start, m.End, "を", "の→を")
	}
	return nil
}
