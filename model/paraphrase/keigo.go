package paraphrase

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"tensaku/model/japanese"
)

//go:embed data/keigo.tsv
var keigoFile string

// keigo holds the deferent forms of a verb.
type keigo struct{ honorific, humble, request []string }

var keigoOf = sync.OnceValue(func() map[string]keigo {
	verbs := map[string]keigo{}
	for line := range dataLines(keigoFile) {
		columns := append(strings.Split(line, "\t"), "", "", "")
		verbs[columns[0]] = keigo{strings.Fields(columns[1]), strings.Fields(columns[2]), strings.Fields(columns[3])}
	}
	return verbs
})

// plainVerbOf finds the verb of a humble form that is built on it: お送りする → 送る.
var plainVerbOf = sync.OnceValue(func() map[string]string {
	verbs := map[string]string{}
	for verb, forms := range keigoOf() {
		for _, form := range forms.humble {
			if form = strings.TrimPrefix(form, "+"); strings.IndexAny(form, "おご") == 0 && strings.HasSuffix(form, "する") {
				verbs[form] = verb
			}
		}
	}
	return verbs
})

// verbOfStem returns the verb whose stem this is (読み → 読む), or "".
func verbOfStem(stem string) string {
	if morphemes := japanese.Morphemes(stem + "ながら"); len(morphemes) == 2 && morphemes[0].POS == japanese.Verb {
		return morphemes[0].Base
	}
	return ""
}

const (
	honouredPeople = "先生 様 さま お客様 お客さま 御社 貴社 教授 皆様"
	ownSide        = "私 わたし わたくし 弊社 当社 私ども"
	business       = "資料 書類 ファイル メール 内容 件 添付 見積 見積もり 見積書 請求 契約 データ 日程 リンク 下記 以下 原稿 報告 議事 案 仕様"
)

// mainVerb returns the morpheme of the sentence's main verb, looking through ている, and the verb
// with its noun (確認する). The offset is where that verb starts.
func (s *sentence) mainVerb() (at int, verb string, start int) {
	at = s.predicate.Head
	if oneOf(s.predicate.Word.Base, "いる たい くれる もらえる いただける") && s.at(at).Kind != "自立" {
		at -= 1 + btoi(s.predicate.Word.Base != "たい")
	}
	m, noun := s.at(at), s.at(at-1)
	switch {
	case m.Base == "せる" && noun.Base == "知る":
		return at, "知らせる", noun.Start
	case m.POS != japanese.Verb || m.Kind != "自立" || noun.POS == japanese.Prefix || isBeautifier(s.at(at-2)) && noun.POS == japanese.Noun || noun.POS == japanese.Verb:
		return at, "", 0
	case m.Base == "する" && noun.Kind == "サ変接続" && (s.at(at-2).POS != japanese.Noun || japanese.StartsPhrase(s.at(at-2), noun)):
		return at, noun.Surface + "する", noun.Start
	}
	return at, m.Base, m.Start
}

// deferences proposes honorific and humble forms of the main verb, only where it is clear whose action it is.
func (s *sentence) deferences() []edit {
	edits := append(s.requests(), s.courtesies()...)
	if !s.predicted || s.isFormula() {
		return edits
	}
	edits = append(edits, s.otherHumility()...)
	p := s.predicate
	at, verb, start := s.mainVerb()
	if verb == "" || p.Mood != japanese.Statement || p.Style != japanese.Polite || p.Explains || p.Guesses || p.Particles != "" && p.Particles != "か" ||
		oneOf(p.Word.Base, "くれる もらえる いただける") || s.isIdiom(at) {
		return edits
	}
	var options []string
	switch subject := s.subject(); {
	case oneOf(subject, honouredPeople), s.asks() && (subject == "あなた" || subject == "" && oneOf(verb, "食べる 飲む 見る 読む 使う")):
		options = s.honorifics(verb)
	case !s.asks() && (oneOf(subject, ownSide) || subject == "" && s.isCorrespondence(verb)):
		options = s.humbleForms(verb, subject != "")
		if p.Word.Base == "いる" && at != p.Head {
			text, end := japanese.Substitute(s.morphemes[p.Head:], japanese.Word{Base: "おる", Class: japanese.Godan})
			edits = append(edits, substitution(p.Start, end, text, "ている→ておる")...)
		}
	}
	for _, option := range options {
		if text, end := japanese.Substitute(s.morphemes[at:], wordOf(option)); text != "" {
			edits = append(edits, edit{start: start, end: end, text: text, rule: "keigo", closes: true, needs: '^'})
		}
	}
	return edits
}

// courtesies varies the set frames around an action: ご連絡ありがとうございます, 参加させていただきます.
func (s *sentence) courtesies() []edit {
	for i, m := range s.morphemes {
		switch rest := s.text[m.End:max(m.End, s.at(s.body-1).End)]; {
		case m.Kind != "サ変接続":
		case isBeautifier(s.at(i-1)) && oneOf(rest, "ありがとうございます ありがとうございました"):
			return substitution(m.End, m.End, "いただき、", "add いただき")
		case oneOf(rest, "させていただきます させて頂きます"):
			return []edit{{start: m.End, end: m.End + len(rest), text: "いたします", rule: "させていただく→いたす", closes: true}}
		}
	}
	return nil
}

// otherHumility varies a humble form that the writer chose: お送りします, お送りいたします, 送ります.
func (s *sentence) otherHumility() []edit {
	at := s.predicate.Head - btoi(s.predicate.Word.Base == "たい")
	verb, stem, prefix := s.at(at), s.at(at-1), s.at(at-2)
	if !oneOf(verb.Base, "する いたす 致す") || !s.polite() || s.predicate.Mood > japanese.Proposal {
		return nil
	}
	start := stem.Start
	if isBeautifier(prefix) {
		start = prefix.Start
	}
	var edits []edit
	add := func(start int, word, rule string) {
		if text, end := japanese.Substitute(s.morphemes[at:], wordOf(word)); text != "" {
			edits = append(edits, edit{start: start, end: end, text: text, rule: rule, closes: true})
		}
	}
	plain := plainVerbOf()[s.text[start:stem.End]+"する"]
	switch {
	case verb.Base != "する" && (plain != "" || stem.Kind == "サ変接続"):
		add(verb.Start, "する", "いたす→する")
	case plain != "" && at == s.predicate.Head:
		add(verb.Start, "いたす", "する→いたす")
	}
	if plain != "" && !s.businesslike() && !s.has(honouredPeople) {
		add(start, plain, "drop keigo")
	}
	return edits
}

// isIdiom reports whether the verb at a morpheme is bound to the word before it, or means something that has no deferent form.
func (s *sentence) isIdiom(at int) bool {
	verb, before := s.at(at), s.at(at-2)
	return oneOf(before.Base, "夢 面倒 気 目 手 口 頭 耳 腹 生活 人生 日々 様子 言う こと うまい") || s.at(at-1).TakesTe() ||
		verb.Base == "する" && s.at(at-1).Kind != "サ変接続" && s.at(at-1).Surface != "を"
}

func (s *sentence) honorifics(verb string) []string {
	if strings.HasSuffix(verb, "する") && verb != "する" {
		return []string{strings.TrimSuffix(verb, "する") + "なさる"}
	}
	return keigoOf()[verb].honorific
}

func (s *sentence) humbleForms(verb string, named bool) []string {
	if verb == "する" && !s.businesslike() {
		return nil // nobody is humble about a pastime
	}
	var options []string
	for _, form := range keigoOf()[verb].humble {
		form, honours := strings.CutPrefix(form, "+")
		if honours && !s.actsForHonoured(verb) {
			continue
		}
		options = append(options, form)
		if noun, ok := strings.CutSuffix(form, "する"); ok && s.predicate.Word.Base != "いる" {
			options = append(options, noun+"いたす")
		}
	}
	if noun, ok := strings.CutSuffix(verb, "する"); ok && len(options) == 0 && (named || s.businesslike()) && s.predicate.Word.Base != "いる" {
		options = append(options, noun+"いたす")
	}
	return options
}

// subject returns the last word of the phrase marked by は or が, "" when there is none, and "?" when there are several.
// A time, or the matter that a mail is about, is not a subject.
func (s *sentence) subject() string {
	subject := ""
	for i, m := range s.morphemes[:s.body] {
		word := s.at(i - 1)
		if m.Kind == "接続助詞" && oneOf(m.Surface, "ので から が たら") || m.Surface == "たら" {
			subject = strings.Repeat("?", btoi(subject != "" && !oneOf(subject, ownSide+" "+business)))
		}
		if m.POS != japanese.Particle || !oneOf(m.Surface, "は が も") || word.POS != japanese.Noun || word.Kind == "副詞可能" || m.Surface == "は" && oneOf(word.Base, business+" 詳細 結果 商品") {
			continue
		}
		if subject != "" {
			return "?"
		}
		subject = word.Base
	}
	return subject
}

// isCorrespondence reports whether a verb with no subject is what the writer of a mail does.
func (s *sentence) isCorrespondence(verb string) bool {
	if oneOf(verb, "連絡する 報告する 案内する 説明する 相談する 返信する 返事する 電話する 添付する 送付する 検討する 手伝う 知らせる 届ける 伝える 欠席する 出席する 手配する 待つ") {
		return true
	}
	if verb == "行く" {
		return s.has("御社 貴社 そちら")
	}
	return s.has(business+" "+honouredPeople+" 明日 本日 後ほど 後日 改めて 来週 至急 会議") && !s.has("自動 自動的 コマンド 関数 サーバー サーバ システム と ば") &&
		oneOf(verb, "送る 確認する 見る 読む 対応する 提出する 参加する 調整する 共有する 渡す 発送する 用意する 訪問する 回答する 調べる もらう 受け取る")
}

// actsForHonoured reports whether the person on the other end of the verb may be raised: someone honoured,
// or the unnamed reader of a mail. The speaker's own people and third parties may not.
func (s *sentence) actsForHonoured(verb string) bool {
	if s.has("父 母 兄 姉 弟 妹 妻 夫 息子 娘 家族 友達 友人 部下 上司 同僚 担当 社内 部長 課長 社長 警察 バス 電車 " + thirdPerson) {
		return false
	}
	for i, m := range s.morphemes {
		word := s.at(i - 1)
		timed := word.Kind == "副詞可能" || word.Detail == "助数詞" || word.Detail == "副詞可能" || word.POS != japanese.Noun
		if oneOf(m.Surface, "に へ と") && m.POS == japanese.Particle && !timed && !oneOf(word.Base, honouredPeople+" あなた そちら") {
			return false
		}
	}
	return s.has(honouredPeople) || s.isCorrespondence(verb) && (verb != "待つ" || s.has("連絡 返事 返信"))
}

// salutations raises the title of a name that stands alone, as at the head of a mail.
func (s *sentence) salutations() []edit {
	title := s.at(s.body - 1)
	if title.Surface == "へ" {
		title = s.at(s.body - 2)
	}
	if s.has("は が を です") || title.Start == 0 || !slices.ContainsFunc(s.morphemes, func(m japanese.Morpheme) bool { return m.Kind == "固有名詞" }) {
		return nil
	}
	switch title.Surface {
	case "さん", "さま", "殿":
		return substitution(title.Start, title.End, "様", "さん→様")
	case "様":
		return substitution(title.Start, title.End, "さま", "様→さま")
	}
	return nil
}
