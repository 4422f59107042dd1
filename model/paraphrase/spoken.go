package paraphrase

import "tensaku/model/japanese"

const (
	transitiveVerbs = "見る 食べる 飲む 買う 読む 書く 持つ 取る 撮る 貸す 教える 作る 使う 洗う 忘れる 開ける 閉める 消す 探す 見せる 手伝う 借りる 話す " +
		"聞く 切る 考える 出す 捨てる 送る 払う 吸う 弾く 着る 脱ぐ 見つける 覚える 知る 変える 決める 選ぶ 直す 落とす なくす 引く ひく 飼う 売る 磨く 描く 呼ぶ やめる"
	// statePredicates take their noun with が.
	statePredicates = "ある ない 痛い 欲しい ほしい 降る 空く すく 好き 嫌い 得意 苦手 上手 必要"
)

// takesObject reports whether the first verb from a morpheme on is active and transitive, with no other bare noun before it.
func (s *sentence) takesObject(at int) bool {
	for ; at < s.body; at++ {
		switch m, next := s.at(at), s.at(at+1); {
		case m.POS == japanese.Verb:
			return oneOf(m.Base, transitiveVerbs+" くださる 下さる") && !oneOf(next.Base, "れる られる やすい にくい") && (!next.TakesTe() || s.at(at+2).Base != "ある")
		case m.POS == japanese.Adjective, m.Surface == "が", isThing(m) && next.POS != japanese.Particle:
			return false
		}
	}
	return false
}

// droppedParticle leaves out the particle that speech does without, just before its predicate.
func (s *sentence) droppedParticle(i int) []edit {
	m, noun, next := s.at(i), s.at(i-1), s.at(i+1)
	if m.POS != japanese.Particle || !s.everyday() || !s.isSimple() {
		return nil
	}
	// A longer sentence is seldom spoken so loosely.
	const spokenLength = 16
	switch {
	case length(s.text) > spokenLength:
		return nil
	case m.Surface == "を" && isThing(noun) && oneOf(next.Base, transitiveVerbs),
		m.Surface == "が" && isThing(noun) && noun.Kind == "一般" && oneOf(next.Base, "ある 痛い 欲しい 降る 空く すく"),
		m.Surface == "に" && isPlace(noun) && next.Base == "行く",
		m.Surface == "は" && i == 1 && oneOf(noun.Surface, "これ それ あれ") && oneOf(next.Surface, questionWords):
		return []edit{{start: m.Start, end: m.End, rule: "drop " + m.Surface, needs: '-'}}
	}
	return nil
}

// restoredParticle proposes the particles that speech may have left out after a noun, in place of any pause.
func (s *sentence) restoredParticle(i int) []edit {
	noun, after, end := s.at(i), i+1, s.at(i).End
	if s.at(after).Kind == "読点" {
		after, end = after+1, s.at(after).End
	}
	next := s.at(after)
	clause := noun.Surface == "の" && noun.POS == japanese.Noun
	compound := after == i+1 && next.POS == japanese.Noun && next.Kind != "代名詞" && noun.Kind != "代名詞" && !oneOf(next.Base, statePredicates)
	listed := after > i+1 && isThing(next) && next.Kind == noun.Kind
	if !isThing(noun) && !isPlace(noun) && !clause || after >= s.body || !next.IsContent() || compound || listed || !s.everyday() ||
		oneOf(next.Base, "する できる") && noun.Surface != "何" {
		return nil
	}
	var edits []edit
	add := func(particle string) {
		edits = append(edits, substitution(noun.End, end, particle, "add "+particle)...)
	}
	switch {
	case isPlace(noun) && oneOf(next.Base, "行く 来る 帰る 戻る"):
		add("に")
	case oneOf(noun.Surface, "ここ そこ あそこ どこ"):
		return nil
	case !s.has("を") && (s.takesObject(after) || next.Base == "する"):
		add("を")
	case !s.hasSubject() && oneOf(next.Base, statePredicates):
		add("が")
	}
	if !s.has("は って") && s.isSimple() && s.asks() && !oneOf(noun.Surface, questionWords) && !s.has("何か") {
		add("は")
	}
	return checked(asNatural, edits)
}
