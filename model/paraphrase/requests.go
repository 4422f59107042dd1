package paraphrase

import (
	"slices"
	"strings"

	"tensaku/model/japanese"
)

// requests proposes politer ways to ask. The listener is always the one who acts.
func (s *sentence) requests() []edit {
	p := s.predicate
	at, verb, start := s.mainVerb()
	asksFavour := s.asks() && oneOf(p.Word.Base, "くれる もらえる いただける") && !p.Past && !p.Explains && !p.Guesses && s.at(p.Head-1).TakesTe() && !s.hasQuestionWord() && !s.has("は が") && !s.has("信じる 許す")
	var edits []edit
	add := func(start int, text string, rising bool) {
		closing := s.closingFor(ending{rising: rising})
		if !strings.HasSuffix(text, "か") && !rising {
			closing = strings.NewReplacer("？", "。", "?", "。").Replace(closing)
		}
		edits = append(edits, edit{start: start, end: len(s.text), text: text + closing, rule: "favour " + favourOf(text), closes: true})
	}
	favours := []string{"いただけますか", "いただけませんか", "もらえますか", "もらえませんか", "くれませんか", "くれますか"}
	if !s.everyday() || s.has(business) {
		favours = []string{"いただけますか", "いただけませんか", "いただけますでしょうか", "いただけると幸いです"}
	}
	switch {
	case asksFavour:
		if s.deference() != "" && !s.businesslike() && !s.has(business+" "+honouredPeople) {
			favours = append(favours, "もらえますか", "もらえませんか")
		}
		for _, favour := range append(favours, "ください") {
			add(p.Start, favour, false)
		}
		if s.everyday() {
			for _, favour := range [...]string{"くれる", "くれない", "もらえる"} {
				add(p.Start, favour, true)
			}
		}
	case p.Mood == japanese.Request && p.Style == japanese.Polite && !p.Negative && p.Particles == "":
		if s.isFavour(verb) {
			for _, favour := range favours[:len(favours)-btoi(len(favours) > 4)*2] {
				add(p.Start, p.Word.In(japanese.Te)+favour, false)
			}
		}
	default:
		return s.deferentRequests()
	}
	if s.isIdiom(at) {
		return edits
	}
	for _, form := range keigoOf()[verb].request {
		if form == "ご確認" && verb == "見る" && !s.has(business) && s.at(at-1).POS != "" || form == "お掛け" && s.has("床") {
			continue
		}
		edits = append(edits, edit{start: start, end: len(s.text), text: form + "ください" + strings.ReplaceAll(s.closing(), "？", "。"), rule: "honorific request", closes: true})
		if s.has(business) && !strings.HasSuffix(form, "て") && s.isFavour(verb) {
			edits = append(edits, edit{start: start, end: len(s.text), text: form + "いただけますか" + s.closing(), rule: "honorific favour", closes: true})
		}
	}
	return edits
}

func favourOf(text string) string {
	at := slices.Max([]int{strings.LastIndex(text, "いただ"), strings.LastIndex(text, "もらえ"), strings.LastIndex(text, "くれ"), strings.LastIndex(text, "くださ"), 0})
	return text[at:]
}

// isFavour reports whether a request asks for something that helps the speaker, unlike advice or an invitation.
func (s *sentence) isFavour(verb string) bool {
	return !s.has("どうぞ どうか ぜひ 是非 自由 遠慮 気軽 ゆっくり") && !strings.Contains(s.text, "いつでも") && !strings.Contains(s.text, "遠慮なく") && (s.businesslike() || s.hints("you") && (s.hints("could") || s.hints("would")) || oneOf(verb,
		"教える 貸す 見せる 手伝う 送る 待つ 説明する 連絡する 知らせる 確認する 閉める 開ける 取る 呼ぶ 書く 直す 伝える 返信する 検討する 対応する 提出する 電話する 言う 話す 片付ける 片づける 消す 持つ 運ぶ 渡す 起こす 調べる"))
}

// deferentRequests varies a request that is already honorific: ご確認ください.
func (s *sentence) deferentRequests() []edit {
	for i, m := range s.morphemes {
		// 確認をお願いします asks for the listener's action, which takes ご.
		if forms := keigoOf()[m.Surface+"する"].request; s.at(i+1).Surface == "を" && s.at(i+2).Surface == "お願い" && len(forms) > 0 &&
			(i == 0 || s.at(i-1).POS == japanese.Particle || s.at(i-1).POS == japanese.Symbol) {
			return substitution(m.Start, m.End, forms[0], "honorific noun")
		}
	}
	last, noun := s.at(s.body-1), s.at(s.body-2)
	if !oneOf(last.Surface, "ください 下さい") || !isBeautifier(s.at(s.body-3)) {
		return nil
	}
	edits := substitution(last.Start, last.End, "くださいますようお願いいたします", "ますよう")
	if s.isFavour(noun.Surface+"する") || s.isFavour(verbOfStem(noun.Surface)) {
		for _, favour := range [...]string{"いただけますか", "いただけますでしょうか", "いただけると幸いです"} {
			edits = append(edits, substitution(last.Start, last.End, favour, "favour "+favour)...)
		}
	} else if s.has("どうぞ 自由 遠慮 気軽 ゆっくり") || noun.Kind != "サ変接続" {
		return nil
	}
	for i := range edits {
		edits[i].closes = true
	}
	return edits
}
