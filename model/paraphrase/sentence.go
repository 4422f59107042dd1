package paraphrase

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tensaku/model/english"
	"tensaku/model/japanese"
)

// sentence is an analysed sentence or clause.
type sentence struct {
	text      string
	morphemes []japanese.Morpheme
	body      int // morphemes before the closing punctuation
	predicate japanese.Predicate
	predicted bool // whether the predicate could be read
	setting   setting
	defers    *Register    // by deference
	chatty    *bool        // by everyday
	found     []occurrence // by expressions
}

// setting is what the text around a sentence says about it.
type setting struct {
	item    bool   // a list item, heading or commit subject, whose ending is kept
	long    bool   // part of a long or technical sentence, never made casual
	mail    bool   // the sentence that it was rewritten from is businesslike
	english string // what it translates, if that is known or guessed
	pivoted bool   // english is only the model's guess
}

func analyse(text string, around setting) *sentence {
	s := &sentence{text: text, morphemes: joinFavours(japanese.Morphemes(text)), setting: around}
	s.body = len(s.morphemes)
	for s.body > 0 && s.morphemes[s.body-1].POS == japanese.Symbol && s.morphemes[s.body-1].Kind != "括弧閉" && s.morphemes[s.body-1].Kind != "アルファベット" {
		s.body--
	}
	s.predicate, s.predicted = japanese.ParsePredicate(text, s.morphemes[:s.body])
	return s
}

// joinFavours mends ていただけません, which the dictionary reads as て/い/た/だけ.
func joinFavours(morphemes []japanese.Morpheme) []japanese.Morpheme {
	for i := 0; i+3 < len(morphemes); i++ {
		if m := morphemes[i : i+4]; m[0].Surface == "い" && m[1].Surface == "た" && m[2].Surface == "だけ" && oneOf(m[3].Base, "ます ない") {
			m[0].End, m[0].Surface, m[0].Reading, m[0].Base, m[0].Form = m[2].End, "いただけ", "いただけ", "いただける", "連用形"
			morphemes = slices.Delete(morphemes, i+1, i+3)
		}
	}
	return morphemes
}

// at returns a morpheme, or an empty one beyond either end.
func (s *sentence) at(i int) japanese.Morpheme {
	if i < 0 || i >= len(s.morphemes) {
		return japanese.Morpheme{}
	}
	return s.morphemes[i]
}

// closing returns the punctuation that ends the sentence.
func (s *sentence) closing() string { return s.text[s.at(s.body-1).End:] }

// has reports whether any morpheme's dictionary form is in a list.
func (s *sentence) has(list string) bool {
	return slices.ContainsFunc(s.morphemes, func(m japanese.Morpheme) bool { return oneOf(m.Base, list) })
}

const questionWords = "何 なに なん 誰 だれ どこ 何処 いつ なぜ 何故 どうして なんで 何で どう どれ どの どちら どっち どんな いくら いくつ 幾つ いかが どなた 何時 どういう どうやって"

// asks reports whether the sentence is a question.
func (s *sentence) asks() bool {
	particles := s.predicate.Particles
	return strings.ContainsAny(s.closing(), "?？") || strings.HasPrefix(particles, "か") || s.at(s.body-1).Surface == "っけ"
}

// hasQuestionWord reports whether the sentence asks who, what, where or why; 誰か and 何も do not.
func (s *sentence) hasQuestionWord() bool {
	for i, m := range s.morphemes {
		if oneOf(m.Surface, questionWords) && !oneOf(s.at(i+1).Surface, "か も でも") && s.at(i+2).Surface != "も" {
			return true
		}
	}
	return false
}

// everyday reports whether the sentence could be said to a friend: short, and neither technical nor businesslike.
func (s *sentence) everyday() bool {
	if s.chatty == nil {
		chatty := !s.setting.item && !s.setting.long && s.closing() != "" && s.predicate.Style != japanese.Written && s.deference() == "" && !s.businesslike() && !s.technical() && !s.isFormula() && !s.beautifiesPredicate() &&
			!s.has("我々 われわれ 非常 および における において により 際 及び いかが よろしい 少々 どなた") && !strings.ContainsAny(s.text, "，．"+english.Placeholder)
		s.chatty = &chatty
	}
	return *s.chatty
}

const mailWords = "弊社 御社 貴社 当社 本日 様 各位 件 添付 幸い なお 下記 上記 資料 見積 見積もり 見積書 請求 契約 納期 納品 日程 打ち合わせ 議事 担当 不明 改めて " +
	"後ほど 先ほど 後日 至急 送付 返信 検討 対応 案内 部長 課長 お客様 手数 お手数 内容 企画 研修 社内 発送 提出 申請 恐縮 申し訳 感謝 訂正 都合"

// businesslike reports whether the sentence is polite and has the words of business mail, or an action raised by ご.
func (s *sentence) businesslike() bool {
	if s.setting.mail || !s.polite() {
		return s.setting.mail
	}
	for i, m := range s.morphemes {
		if oneOf(m.Base, mailWords) || m.Kind == "サ変接続" && s.at(i-1).Surface == "ご" {
			return true
		}
	}
	return false
}

// technical reports whether the sentence has the words of a manual or a commit.
func (s *sentence) technical() bool {
	const words = "オプション 出力 入力 ドキュメント 関数 引数 変数 設定 参照 詳細 サーバ コマンド ライブラリ バグ エラー キャッシュ データベース " +
		"バージョン ディレクトリ ユーザ 実装 デフォルト 既定 インストール アプリケーション 手法"
	return slices.ContainsFunc(strings.Fields(words), func(word string) bool { return strings.Contains(s.text, word) })
}

// isItem reports whether the sentence is a list item, heading or commit subject, with or without a prefix that says so.
func (s *sentence) isItem() bool {
	latin := func(r rune) bool { return unicode.Is(unicode.Latin, r) }
	return s.setting.item || s.closing() == "" && (s.technical() || strings.ContainsFunc(s.text, latin))
}

// inQuotation reports whether an offset lies inside quotation marks, where the words are someone else's.
func (s *sentence) inQuotation(offset int) bool {
	if strings.HasPrefix(s.text, "「") && strings.HasSuffix(s.text, "」") && strings.Contains(s.text, "」「") {
		return false // a dialogue is all the writer's
	}
	before := s.text[:offset]
	return strings.LastIndexAny(before, "「『“") > strings.LastIndexAny(before, "」』”") || strings.Count(before, `"`)%2 == 1
}

// edit is one rewrite of part of a sentence.
type edit struct {
	start, end int
	text       string
	rule       string // names the rewrite in data/frequencies.tsv
	check      check
	closes     bool // it settles the ending, which no later rewrite changes
	needs      rune // as in expression
}

// check is what the model must confirm before an edit is made.
type check int

const (
	unchecked check = iota // it holds in every context
	sameSense              // it holds in some senses only, so the judge must trust it
	asNatural              // it may also be clumsy
)

// checked returns the edits with a check on each.
func checked(c check, edits []edit) []edit {
	for i := range edits {
		edits[i].check = c
	}
	return edits
}

// applyAll applies edits that are in order and do not overlap.
func applyAll(text string, edits []edit) string {
	var result strings.Builder
	at := 0
	for _, e := range edits {
		result.WriteString(text[at:e.start])
		result.WriteString(e.text)
		at = e.end
	}
	return result.String() + text[at:]
}

func length(text string) int { return utf8.RuneCountInString(text) }
