package paraphrase

import (
	"strings"

	"tensaku/model/japanese"
)

// particles proposes the small changes of particles and pointers by which speech differs from writing.
func (s *sentence) particles() []edit {
	if s.setting.long {
		return nil
	}
	var edits []edit
	for i := range s.body {
		for _, rule := range [...]func(int) []edit{s.topic, s.spokenObject, s.pointer, s.nominaliser, s.condition, s.numeral} {
			edits = append(edits, rule(i)...)
		}
	}
	return edits
}

func doubtful(edits []edit) []edit {
	for i := range edits {
		edits[i].unsure = true
	}
	return edits
}

// isSimple reports whether the sentence has one predicate.
func (s *sentence) isSimple() bool {
	predicates := 0
	for _, phrase := range japanese.Phrases(s.morphemes) {
		predicates += btoi(phrase.IsPredicate())
	}
	return predicates <= 1
}

// topic varies how the topic is marked: by は, by the spoken って, or by a pause.
func (s *sentence) topic(i int) []edit {
	m, noun, next := s.at(i), s.at(i-1), s.at(i+1)
	if noun.POS != japanese.Noun || !noun.IsContent() && noun.Kind != "接尾" || i+1 >= s.body {
		return nil
	}
	first := i == 1 || i == 2 && s.at(0).POS != japanese.Interjection || i == 3 && s.at(1).Surface == "の"
	switch {
	case m.Surface == "って" && (next.Kind == "読点" || next.IsContent() && next.POS != japanese.Verb) && !s.has("は 言う いう 聞く 呼ぶ 知る 本当 名前 意味 行く"):
		return substitution(m.Start, m.End, "は", "って→は")
	case m.Kind == "読点" && first && !s.has("は って") && s.predicate.Mood == japanese.Statement &&
		(oneOf(noun.Base, "これ それ あれ "+firstPerson+" "+thirdPerson) || i == 2 && s.at(0).POS == japanese.Adnominal && noun.Kind == "一般"):
		return substitution(m.Start, m.End, "は", "、→は")
	case m.Surface == "は" && first && s.asks() && s.everyday() && noun.Kind != "副詞可能" && personOf(noun.Base) == "" && !s.predicate.Word.IsVerb():
		return []edit{{start: m.Start, end: m.End, text: "って", rule: "は→って", needs: '~'}}
	case m.Surface == "が" && i == 1 && !s.has("は") && s.isSimple() && !s.hasQuestionWord() && (noun.Detail == "人名" || personOf(noun.Base) != "") && s.predicate.Word.IsVerb():
		return doubtful(substitution(m.Start, m.End, "は", "が→は"))
	case m.Surface == "は" && s.predicate.Mood == japanese.Request && !s.has("を") && s.isSimple() && noun.Kind == "一般":
		return doubtful(substitution(m.Start, m.End, "を", "は→を"))
	}
	return nil
}

// spokenObject drops the を that speech leaves out before its verb, or puts it back.
func (s *sentence) spokenObject(i int) []edit {
	m, next := s.at(i), s.at(i+1)
	const transitive = "見る 食べる 飲む 買う 読む 書く 持つ 取る 貸す 教える 作る 使う 洗う 忘れる 開ける 閉める 消す 探す 見せる 手伝う 借りる 話す くださる 下さる"
	switch {
	case m.Surface == "を" && oneOf(next.Base, transitive) && s.everyday() && s.isSimple() && oneOf(s.at(i-1).Kind, "一般 代名詞") && personOf(s.at(i-1).Base) == "":
		return []edit{{start: m.Start, end: m.End, rule: "drop を", needs: '-'}}
	case (m.Kind == "一般" && m.POS == japanese.Noun || oneOf(m.Surface, "これ それ 何")) && next.IsContent() && oneOf(next.Base, transitive+" する") && !s.has("を") &&
		(next.Base != "する" || m.Surface == "何"):
		return []edit{{start: m.End, end: m.End, text: "を", rule: "add を", unsure: true}}
	}
	return nil
}

// pointer drops a その or それは that only says "the" or "it".
func (s *sentence) pointer(i int) []edit {
	m, next := s.at(i), s.at(i+1)
	switch {
	case m.Surface == "その" && next.POS == japanese.Noun && oneOf(next.Kind, "一般 サ変接続") && length(next.Surface) > 1 && s.hints("the") && !s.hints("that"):
		return []edit{{start: m.Start, end: m.End, rule: "drop その", unsure: true}}
	case i == 0 && m.Surface == "それ" && next.Surface == "は" && s.at(2).IsContent() && s.body > 3:
		return []edit{{end: next.End, rule: "drop それは", unsure: true}}
	case i == 0 && oneOf(m.Surface, "どうぞ どうか") && s.predicate.Mood == japanese.Request && next.IsContent():
		return []edit{{end: m.End, rule: "drop どうぞ"}}
	}
	return nil
}

// hints reports whether the sentence's English has a word, or a contraction of it.
func (s *sentence) hints(word string) bool {
	for field := range strings.FieldsFuncSeq(strings.ToLower(s.setting.english), func(r rune) bool { return r < 'a' || r > 'z' }) {
		if field == word {
			return true
		}
	}
	return false
}

// nominaliser moves between こと and の before the verbs that take either.
func (s *sentence) nominaliser(i int) []edit {
	m := s.at(i)
	if !oneOf(m.Surface, "こと の") || m.POS != japanese.Noun || s.at(i-1).Form != "基本形" || !oneOf(s.at(i+1).Surface, "を が は") ||
		!oneOf(s.at(i+2).Base, "知る 好き 嫌い 忘れる 難しい 簡単 大切 大事 楽しい 得意 苦手 覚える 思い出す 認める") {
		return nil
	}
	other := map[string]string{"こと": "の", "の": "こと"}[m.Surface]
	return substitution(m.Start, m.End, other, m.Surface+"→"+other)
}

// condition moves between たら and ば before いい, and between なくてもいい and 必要はない.
func (s *sentence) condition(i int) []edit {
	verb := s.at(i).Word()
	if !verb.IsVerb() {
		return nil
	}
	good := oneOf(s.at(i+2).Base, "いい よい 良い")
	switch next := s.at(i + 1); {
	case good && next.Surface == "ば":
		return substitution(s.at(i).Start, next.End, verb.In(japanese.Past)+"ら", "ば→たら")
	case good && oneOf(next.Surface, "たら だら") && !s.isAmbiguousVerb(i):
		return substitution(s.at(i).Start, next.End, verb.In(japanese.Conditional), "たら→ば")
	}
	if needless, after := s.follows(i+1, "なくてもいい なくていい なくてもよい"); needless != "" && s.at(i).Kind == "自立" && !s.asks() && !verb.IsAru() {
		return substitution(s.at(i).Start, s.at(after-1).End, verb.Base+"必要はない", "なくてもいい→必要はない")
	}
	if needless, after := s.follows(i+1, "必要はない 必要ない"); needless != "" && s.at(i).Form == "基本形" && after >= s.predicate.Head {
		return substitution(s.at(i).Start, s.at(after-1).End, verb.In(japanese.NegativeStem)+"なくてもいい", "必要はない→なくてもいい")
	}
	return nil
}

// numeral writes a counted number below ten in the other script.
func (s *sentence) numeral(i int) []edit {
	m := s.at(i)
	if m.Kind != "数" || s.at(i-1).Kind == "数" || s.at(i-1).POS == japanese.Symbol && s.at(i-1).Kind != "読点" || !oneOf(s.at(i+1).Surface, "時 時半 時間 年 年間 週間 歳 冊 枚 匹 台 個 本 人 回 ヶ月 か月") {
		return nil
	}
	value := numberValue(m.Surface)
	if len(value) != 1 || value[0] < '2' || value[0] > '9' || oneOf(s.at(i-2).Kind, "数") {
		return nil
	}
	if strings.ContainsFunc(m.Surface, japanese.IsKanji) {
		return substitution(m.Start, m.End, value, "三→3")
	}
	return substitution(m.Start, m.End, string([]rune("〇一二三四五六七八九")[value[0]-'0']), "3→三")
}
