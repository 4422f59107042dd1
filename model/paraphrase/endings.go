package paraphrase

import (
	"fmt"
	"strings"

	"tensaku/model/japanese"
)

// ending is a way to close a sentence: a predicate's form and what follows it.
type ending struct {
	name, text string
	rising     bool // it needs a question mark
}

// endings proposes the sentence in other registers.
func (s *sentence) endings() []edit {
	p := s.predicate
	if s.isItem() && !s.polite() || !s.restylable() {
		return nil
	}
	var options []ending
	switch {
	case p.Mood != japanese.Statement:
		options = s.appeals()
	case s.asks():
		options = s.questions()
	default:
		options = s.statements()
	}
	var edits []edit
	for _, option := range options {
		e := edit{start: p.Start, end: len(s.text), text: option.text + s.closingFor(option), rule: s.endingName() + "→" + option.name, closes: true}
		if option.text != s.text[p.Start:p.End] {
			edits = append(edits, e)
		}
	}
	return edits
}

// trailingEndings proposes the other politeness for a sentence that trails off in から or けど.
func (s *sentence) trailingEndings() []edit {
	at := s.body - 1 - btoi(oneOf(s.at(s.body-1).Surface, "ね よ"))
	link := s.at(at)
	if link.Kind != "接続助詞" || !oneOf(link.Surface, "から けど") || s.at(at-1).TakesTe() && s.at(at-1).POS == japanese.Particle || !s.everyday() {
		return nil
	}
	clause := analyse(s.text[:link.Start], s.setting)
	style := [...]japanese.Style{japanese.Polite, japanese.Plain}[btoi(clause.polite())]
	e, ok := clause.restyled(style)
	if !ok || clause.predicate.Mood != japanese.Statement || clause.predicate.Bare {
		return nil
	}
	e.rule, e.closes = "restyle before "+link.Surface, true
	return []edit{e}
}

// restylable reports whether the ending can change register and keep its meaning.
func (s *sentence) restylable() bool {
	p := s.predicate
	if !s.predicted || s.isFormula() || !oneOf("."+p.Particles, ". .よ .ね .よね .わ .わよ .わね .ぞ .ぜ .さ .な .なあ .なぁ .か .かい .かな .かしら") {
		return false
	}
	if s.isAmbiguousVerb(p.Head) || p.Bare && !p.Explains && p.Particles == "" && !s.asks() && !oneOf(s.at(p.Head-1).Base, "好き 大好き 嫌い 大嫌い") || p.Bare && p.Particles == "" && !p.Explains && s.at(p.Head-1).Kind == "非自立" {
		return false
	}
	if p.Mood == japanese.Command && p.Negative && oneOf(s.at(0).Base, firstPerson) && s.at(1).Kind != "格助詞" {
		return false // 私なら買うな muses
	}
	if p.Particles == "な" && !p.Past && !p.Negative && !p.Explains && p.Style == japanese.Plain && oneOf(p.Word.Base, "なる いる てる 思う すぎる") {
		return false // いい気になるな forbids, and 寒くなるな muses
	}
	if p.Negative && (strings.Contains(s.text, "ようじゃ") || strings.Contains(s.text, "うじゃない")) && !s.has("そう") {
		return false // やろうじゃないか proposes, and denies nothing
	}
	if p.Word.Class == japanese.Gozaru && p.Mood != japanese.Statement || p.Mood == japanese.Command && oneOf(p.Word.Base, "くれる ある") {
		return false
	}
	if p.Mood == japanese.Request && p.Style == japanese.Plain {
		// A closing て is as often an unfinished reason as a request.
		return !s.asks() && !oneOf(p.Word.Base, "しまう ちゃう ある なる れる られる できる すぎる くれる てる 遅れる") && !s.hasSubject()
	}
	return true
}

// isAmbiguousVerb reports whether kana hide which verb this is: かった may be 買った or 勝った, and いたんだ is seldom 傷んだ.
func (s *sentence) isAmbiguousVerb(at int) bool {
	m, previous := s.at(at), s.at(at-1).Surface
	if m.POS != japanese.Verb || m.Kind != "自立" || strings.ContainsFunc(m.Surface, japanese.IsKanji) {
		return false
	}
	if m.Form != "連用タ接続" {
		// そうじします is read as そう and a verb じす.
		return strings.HasSuffix(m.Base, "す") && m.Base != "いたす" && s.at(at-1).POS != japanese.Particle && strings.ContainsFunc(previous, japanese.IsHiragana)
	}
	switch m.Surface {
	case "なっ", "やっ", "しっ", "まっ":
		return false
	case "あっ":
		return !oneOf(previous, "が は も で")
	case "いっ":
		return previous != map[string]string{"いう": "と", "いく": "うまく"}[m.Base]
	}
	return length(m.Surface) < 3 || strings.HasSuffix(m.Surface, "たん")
}

// isFormula reports whether the sentence ends in a greeting or set phrase, which has no other register by rule.
func (s *sentence) isFormula() bool {
	body := strings.TrimSuffix(s.text[:s.at(s.body-1).End], s.predicate.Particles)
	if (strings.HasSuffix(body, "と言います") || strings.HasSuffix(body, "といいます")) && s.at(s.predicate.Head-2).Detail == "人名" {
		return true
	}
	if oneOf(body, "わかりました 分かりました") {
		return true
	}
	for formula := range strings.FieldsSeq(`ございます ございました ございません すみません すいません すみませんでした お願いします 願います 様です さまです 様でした さまでした
		失礼します 失礼しました 申し訳ありません 申し訳ありませんでした お世話になります お世話になりました お世話になっています お世話になっております ごめんなさい おやすみなさい
		お帰りなさい おかえりなさい いってきます 行ってきます 以上です 幸いです 恐縮です お邪魔します 了解です 了解しました 結構です 感謝します まして`) {
		if strings.HasSuffix(body, formula) {
			return true
		}
	}
	return false
}

func (s *sentence) hasSubject() bool {
	for _, m := range s.morphemes {
		if m.Surface == "が" && m.Kind == "格助詞" {
			return true
		}
	}
	return false
}

// endingName names the present ending, for counting how often people replace it by each other one.
func (s *sentence) endingName() string {
	p := s.predicate
	name := [...]string{"plain", "written", "polite"}[p.Style]
	if s.asks() {
		name += "?"
	}
	if p.Explains {
		name += "の"
	}
	if p.Particles != "" && !s.asks() {
		name += "よ"
	}
	return name
}

// closingFor returns the closing punctuation, with a question mark where only that marks the question.
func (s *sentence) closingFor(option ending) string {
	closing := s.closing()
	if !option.rising || strings.ContainsAny(closing, "?？") {
		return closing
	}
	return "？" + strings.TrimLeft(closing, "。．.")
}

// forms lists a predicate's forms, each followed by the particles.
func forms(name string, p japanese.Predicate, particles string) []ending {
	var options []ending
	for i, text := range p.Forms() {
		kind := [...]string{"noun", "adjective", "verb"}[btoi(p.Word.Class != japanese.Fixed)+btoi(p.Word.IsVerb())]
		if p.Negative {
			kind += "-not"
		}
		options = append(options, ending{name: fmt.Sprintf("%s %s%d%s", kind, name, i, particles), text: text + particles})
	}
	return options
}

func btoi(b bool) int {
	if b {
		return 1
	}
	return 0
}

func styled(p japanese.Predicate, style japanese.Style, explains bool) japanese.Predicate {
	p.Style, p.Explains = style, explains
	return p
}

// softened returns the polite counterpart of final particles.
func softened(particles string) string {
	switch {
	case particles == "よね":
		return particles
	case oneOf(particles, "ね わね な なあ なぁ"):
		return "ね"
	case oneOf(particles, "よ わよ ぞ ぜ さ"):
		return "よ"
	}
	return ""
}

func (s *sentence) statements() []ending {
	p, deferent := s.predicate, s.deference() != "" || s.businesslike() || s.beautifiesPredicate()
	particles := softened(p.Particles)
	if p.Explains && s.hasQuestionWord() || p.Guesses && s.hasQuestionWord() || s.exclaims() {
		return nil // a question or an exclamation without its mark
	}
	var options []ending
	add := func(name string, style japanese.Style, explains bool, particles string) {
		options = append(options, forms(name, styled(p, style, explains), particles)...)
	}
	// のだ stays in careful prose, where it carries the argument.
	keeps := p.Explains && (!s.everyday() || p.Guesses || s.has("なぜなら"))
	musing := oneOf(p.Particles, "な なあ なぁ")
	if particles != "" && (particles != "ね" || !oneOf(p.Word.Base, "たい 欲しい ほしい")) {
		add("polite", japanese.Polite, p.Explains && particles != "よ" || keeps, particles)
	}
	if particles != "ね" && particles != "よね" || musing {
		add("polite", japanese.Polite, keeps, "")
		if !deferent {
			add("plain", japanese.Plain, keeps, "")
		}
		if p.Word.Class == japanese.Fixed && !p.Negative && !p.Guesses && !deferent && particles == "" && s.isImpersonal() {
			add("written", japanese.Written, keeps, "")
		}
	}
	switch {
	case !s.everyday():
	case musing:
		add("plain", japanese.Plain, p.Explains, "ね")
	case particles == "ね" || particles == "よね":
		add("plain", japanese.Plain, p.Explains, particles)
		if particles == "ね" && !s.asks() && !p.Word.IsVerb() && !p.Explains && !p.Guesses && s.has("は") {
			add("polite", japanese.Polite, false, "")
			add("plain", japanese.Plain, false, "")
		}
	case p.Guesses:
	default:
		add("plain", japanese.Plain, false, "よ")
		if oneOf(p.Word.Base, "たい 欲しい ほしい") && !p.Negative && !s.has(thirdPerson) {
			add("plain", japanese.Plain, false, "な")
		}
		if s.remarks() {
			add("plain", japanese.Plain, false, "ね")
			add("polite", japanese.Polite, false, "ね")
		}
		add("polite", japanese.Polite, false, "よ")
		options = append(options, forms("explained", styled(p, japanese.Plain, true), "")[0], forms("explained", styled(p, japanese.Plain, true), "よ")[0],
			forms("explained-polite", styled(p, japanese.Polite, true), "")[0])
	}
	return s.withoutChat(options)
}

// remarks reports whether the sentence judges something that the listener can see too, so that ね suits it.
func (s *sentence) remarks() bool {
	p := s.predicate
	word := s.at(p.Head - btoi(p.Word.Class == japanese.Fixed)).Base
	return !p.Negative && !s.has(firstPerson) && oneOf(word, "暑い 寒い 暖かい 涼しい 蒸し暑い 天気 きれい 綺麗 美しい かわいい 可愛い 素晴らしい すばらしい 素敵 おいしい 美味しい 面白い 難しい 上手 静か すごい")
}

// beautifiesPredicate reports whether the sentence ends like お持ちです or お安いです, which have no plain form.
func (s *sentence) beautifiesPredicate() bool {
	word := s.predicate.Head - btoi(s.predicate.Word.Class == japanese.Fixed)
	return s.polite() && isBeautifier(s.at(word-1))
}

func (s *sentence) exclaims() bool {
	return oneOf(s.at(0).Surface, "なんて なんと 何と 何て なんという 何という") || strings.HasPrefix(s.text, "何て") || strings.HasPrefix(s.text, "何と")
}

// isImpersonal reports whether である would suit: nobody speaks of themselves or to anyone.
func (s *sentence) isImpersonal() bool {
	return !s.has(firstPerson+" "+secondPerson+" 好き 大好き 嫌い そう みたい 大丈夫 お ご 今日 明日 父さん 母さん お父さん お母さん ちょっと") && s.has("は")
}

// withoutChat drops じゃ, ないです and んだ, which belong to speech, unless the sentence does too.
func (s *sentence) withoutChat(options []ending) []ending {
	if s.everyday() {
		return options
	}
	var kept []ending
	for _, option := range options {
		chatty := strings.HasPrefix(option.text, "じゃ") || strings.Contains(option.name, "-not") && strings.HasSuffix(option.text, "です") ||
			strings.Contains(option.text, "んです") || s.predicate.Explains && strings.Contains(option.text, "んだ") && !strings.Contains(option.text, "の")
		if !chatty {
			kept = append(kept, option)
		}
	}
	return kept
}
