package paraphrase

import (
	"slices"
	"strconv"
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
		for _, rule := range [...]func(int) []edit{s.topic, s.timeTopic, s.caseParticle, s.droppedParticle, s.restoredParticle, s.beautifier, s.quantity, s.pointer, s.nominaliser, s.condition, s.numeral} {
			edits = append(edits, rule(i)...)
		}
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
	case m.Surface == "ね" && i == 1 && next.Kind == "読点" && !s.has("は") && isPerson(noun) && s.predicate.Mood == japanese.Statement:
		return substitution(m.Start, next.End, "は", "ね→は")
	case m.Surface == "は" && first && s.asks() && s.everyday() && noun.Kind != "副詞可能" && personOf(noun.Base) == "" && !s.predicate.Word.IsVerb():
		return []edit{{start: m.Start, end: m.End, text: "って", rule: "は→って", needs: '~'}}
	case m.Surface == "が" && i == 1 && !s.has("は") && s.isSimple() && !s.hasQuestionWord() && isPerson(noun) && s.predicate.Word.IsVerb():
		return checked(asNatural, substitution(m.Start, m.End, "は", "が→は"))
	case m.Surface == "が" && m.Kind == "格助詞" && !s.has("は って") && s.isSimple() && !s.hasQuestionWord() && s.predicate.Word.Class != japanese.IAdjective && (s.asks() || s.predicate.Negative || s.at(0).Surface == "その"):
		return checked(asNatural, substitution(m.Start, m.End, "は", "が→は asked or denied"))
	case m.Surface == "は" && !s.has("を") && s.isSimple() && isThing(noun) && s.takesObject(i+1):
		return checked(asNatural, substitution(m.Start, m.End, "を", "は→を"))
	}
	return nil
}

func isPerson(noun japanese.Morpheme) bool {
	return noun.Detail == "人名" || personOf(noun.Base) != ""
}

func isThing(noun japanese.Morpheme) bool {
	return noun.POS == japanese.Noun && (oneOf(noun.Kind, "一般 サ変接続") && !oneOf(noun.Base, relatives+" 我 人 子供 先生 友達 自分 犬 猫 お母さん お父さん") || oneOf(noun.Surface, "これ それ あれ 何"))
}

// timeTopic moves between 昨日は and 昨日 at the head of a sentence with one verb.
func (s *sentence) timeTopic(i int) []edit {
	m, next := s.at(i), s.at(i+1)
	if i > 0 || !oneOf(m.Surface, "今日 昨日 明日 今朝 今夜 今晩 昨夜 昨晩 今年 今週") || !s.isSimple() || !s.predicate.Word.IsVerb() {
		return nil
	}
	switch {
	case next.Surface == "は" && s.at(2).IsContent() && !s.predicate.Negative:
		return checked(asNatural, []edit{{start: next.Start, end: next.End, rule: "drop は after a time"}})
	case s.has("は って"):
	case next.Kind == "読点":
		return checked(asNatural, substitution(next.Start, next.End, "は", "add は after a time"))
	case next.IsContent() && next.Kind != "数" && next.Kind != "副詞可能":
		return checked(asNatural, substitution(m.End, m.End, "は", "add は after a time"))
	}
	return nil
}

// caseParticle swaps the particles that some constructions take alike.
func (s *sentence) caseParticle(i int) []edit {
	m, noun, next := s.at(i), s.at(i-1), s.at(i+1)
	if m.POS != japanese.Particle || noun.POS != japanese.Noun {
		return nil
	}
	swap := func(other, where string) []edit {
		return substitution(m.Start, m.End, other, m.Surface+"→"+other+" "+where)
	}
	skill := strings.HasSuffix(noun.Surface, "語") || oneOf(noun.Surface, "漢字 字 ピアノ ギター バイオリン 酒")
	possesses := i == 1 && isPerson(noun) && oneOf(s.predicate.Word.Base, "ある いる") && s.at(s.predicate.Head-1).Surface == "が" && s.isSimple()
	switch {
	case oneOf(m.Surface, "が を") && skill && potentialOf(next) != "":
		return swap(map[string]string{"が": "を", "を": "が"}[m.Surface], "before a potential")
	case oneOf(m.Surface, "が の") && isPerson(noun) && s.modifiesNoun(i+1):
		return checked(asNatural, swap(map[string]string{"が": "の", "の": "が"}[m.Surface], "in a relative clause"))
	case m.Surface == "に" && next.Surface == "は" && possesses:
		return checked(sameSense, substitution(m.Start, next.End, "は", "には→は"))
	case m.Surface == "は" && possesses:
		return checked(asNatural, swap("には", "of an owner"))
	case oneOf(m.Surface, "に で と") && m.Kind == "格助詞" && next.Surface == "は" && s.at(i+2).IsContent() && !oneOf(s.at(i+2).Base, "ある ない 無い") && !possesses:
		return checked(asNatural, substitution(m.Start, next.End, m.Surface, m.Surface+"は→"+m.Surface))
	}
	return nil
}

// modifiesNoun reports whether a transitive verb stands alone at a morpheme, before the noun that it describes.
func (s *sentence) modifiesNoun(at int) bool {
	verb := s.at(at)
	at++
	for s.at(at).TakesTe() || s.at(at).Base == "いる" {
		at++
	}
	noun := s.at(at)
	return oneOf(verb.Base, transitiveVerbs+" 言う") && s.at(at-1).Form == "基本形" && (noun.POS == japanese.Noun && noun.Kind == "一般" || verb.Base == "言う" && oneOf(noun.Base, "こと 事"))
}

// beautifier drops an お that only softens a noun.
func (s *sentence) beautifier(i int) []edit {
	m, noun := s.at(i), s.at(i+1)
	if !isBeautifier(m) || !s.everyday() || !oneOf(noun.Surface, "水 肉 店 酒 米 花 皿 魚 野菜 天気 財布 弁当 寿司 砂糖 塩 箸 薬 洋服") || s.at(i+2).POS == japanese.Noun {
		return nil
	}
	return []edit{{start: m.Start, end: m.End, rule: "drop お"}}
}

// quantity moves たくさん between a noun and its verb: たくさんの本を読む, 本をたくさん読む.
func (s *sentence) quantity(i int) []edit {
	counted := func(at int) bool {
		return s.at(at).Kind == "一般" && s.at(at).POS == japanese.Noun && oneOf(s.at(at+1).Surface, "を が")
	}
	many := func(at int) bool { return oneOf(s.at(at).Surface, "たくさん 沢山") }
	m, previous := s.at(i), s.at(i-1)
	if i > 0 && (previous.POS != japanese.Particle && previous.Kind != "読点" || previous.Surface == "の" || previous.Kind == "並立助詞") {
		return nil
	}
	switch {
	case many(i) && s.at(i+1).Surface == "の" && counted(i+2) && s.at(i+4).POS == japanese.Verb:
		phrase := s.at(i+2).Surface + s.at(i+3).Surface
		return append(substitution(m.Start, s.at(i+3).End, phrase+m.Surface, "たくさんの→after"), substitution(m.Start, s.at(i+3).End, m.Surface+phrase, "たくさんの→before")...)
	case counted(i) && many(i+2) && s.at(i+3).POS == japanese.Verb:
		return substitution(m.Start, s.at(i+2).End, s.at(i+2).Surface+"の"+m.Surface+s.at(i+1).Surface, "たくさん→たくさんの")
	}
	return nil
}

// pointer drops a その or それは that only says "the" or "it".
func (s *sentence) pointer(i int) []edit {
	m, next := s.at(i), s.at(i+1)
	switch {
	case m.Surface == "その" && next.POS == japanese.Noun && oneOf(next.Kind, "一般 サ変接続") && !oneOf(next.Surface, "人 子 男 女 件 場 他 点 通り 結果 気") && s.hints("the") && !s.hints("that"):
		return []edit{{start: m.Start, end: m.End, rule: "drop その", check: sameSense}}
	case i == 0 && m.Surface == "それ" && next.Surface == "は" && s.at(2).IsContent() && s.body > 3:
		return []edit{{end: next.End, rule: "drop それは", check: asNatural}}
	case i == 0 && oneOf(m.Surface, "どうぞ どうか") && s.predicate.Mood == japanese.Request && next.IsContent():
		return []edit{{end: m.End, rule: "drop どうぞ"}}
	}
	return nil
}

// hints reports whether the sentence's English has a word, or a contraction of it.
func (s *sentence) hints(word string) bool { return slices.Contains(s.englishWords(), word) }

func (s *sentence) englishWords() []string {
	return strings.FieldsFunc(strings.ToLower(s.setting.english), func(r rune) bool { return r < 'a' || r > 'z' })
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

// numeral writes a counted number in the other script.
func (s *sentence) numeral(i int) []edit {
	m, previous := s.at(i), s.at(i-1)
	if m.Kind != "数" || previous.Kind == "数" || previous.POS == japanese.Symbol && previous.Kind != "読点" || !s.everyday() {
		return nil
	}
	last := i
	for s.at(last+1).Kind == "数" {
		last++
	}
	digits, counter := s.text[m.Start:s.at(last).End], s.at(last+1).Surface
	value, err := strconv.Atoi(numberValue(digits))
	// 二三年 is "two or three years", and 一時 or 一本 is often no count.
	if err != nil || value < 1 || value > 99 || last > i && !strings.Contains(digits, "十") && strings.ContainsFunc(digits, japanese.IsKanji) ||
		!oneOf(counter, "時間 年間 週間 歳 ヶ月 か月") && (value == 1 || !oneOf(counter, "時 時半 年 冊 枚 匹 台 個 本 人 回 ドル")) {
		return nil
	}
	switch {
	case strings.ContainsFunc(digits, japanese.IsKanji):
		return substitution(m.Start, s.at(last).End, strconv.Itoa(value), "三→3")
	case value <= 10:
		return substitution(m.Start, s.at(last).End, string([]rune("〇一二三四五六七八九十")[value]), "3→三")
	}
	return nil
}
