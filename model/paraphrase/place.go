package paraphrase

import (
	"strings"

	"tensaku/model/japanese"
)

// allows reports whether an expression stands in the place that its section of data/rewrites.txt names.
func (s *sentence) allows(o occurrence) bool {
	previous, first, last, next := s.at(o.first-1), s.at(o.first), s.at(o.last), s.at(o.last+1)
	opens := o.first == 0 || japanese.StartsPhrase(previous, first) && previous.POS != japanese.Prefix
	compounded := next.POS == japanese.Noun && (next.Kind == "接尾" || !japanese.StartsPhrase(last, next))
	verbal := oneOf(next.Base, "する できる いたす なさる")
	switch o.group.place {
	case "noun":
		named := last.Detail == "人名" || previous.Detail == "人名"
		return opens && !strings.HasPrefix(s.text[last.End:], "がた") && !o.conjugated && !named && !verbal && (!compounded || oneOf(next.Surface, "たち 達") && o.member.text == "子供") && last.POS != japanese.Verb
	case "action":
		return opens && !compounded
	case "verb", "adjective":
		joined := next.POS == japanese.Verb && next.Kind == "自立" || next.Kind == "接尾" && next.POS == japanese.Noun
		return last.Word().Class != japanese.Fixed && last.Word().IsVerb() == (o.group.place == "verb") && !(joined && last.Form != "基本形") &&
			(opens || first.POS == japanese.Particle || previous.TakesTe() && strings.Contains("もらえる 頂ける 頂く", o.member.text) || o.member.text == "致す")
	case "na":
		return opens && (next.POS == japanese.Auxiliary && next.Base != "ない" || oneOf(next.Surface, "じゃ で か よ ね") || o.last+1 == s.body)
	case "adverb":
		counted := last.POS == japanese.Noun && next.POS == japanese.Particle && next.Surface != "は"
		return opens && !o.conjugated && !counted && o.last+1 < s.body && next.POS != japanese.Auxiliary && next.Kind != "接尾" && !oneOf(next.Surface, "の も に か で は") &&
			!(oneOf(o.member.text, "とても 少し ちょっと 少々 大変") && s.negatedAfter(o.last))
	case "modifier":
		return opens && !o.conjugated && next.POS == japanese.Noun && next.IsContent() && (first.POS != japanese.Adjective || !oneOf(previous.Surface, "が の も より"))
	case "opener":
		return o.first == 0 && o.last+1 < s.body && (next.IsContent() || next.POS == japanese.Prefix || next.POS == japanese.Symbol)
	case "marker":
		if strings.HasPrefix(o.member.text, "があ") {
			return oneOf(previous.Base, "点 質問 問題 不備 意見 要望 誤り") && s.has("くださる 下さる お願い いただける")
		}
		return previous.POS == japanese.Noun && !o.conjugated && !compounded && !(first.Surface == "に" && oneOf(next.Surface, "の いる い き くる いく 行く 来る 行っ 来")) &&
			!(o.member.text == "によって" && (next.Surface == "は" || strings.ContainsAny(s.text[last.End:], "違異変")))
	case "grammar":
		return previous.Class != "" && !compounded && !(last.Surface == "いい" && last.POS == japanese.Verb)
	case "ending":
		return o.last+1 == s.body && !o.conjugated && (opens || first.POS == japanese.Particle || first.Kind == "読点" || first.POS == japanese.Auxiliary)
	case "whole":
		return o.first == 0 && o.last+1 == s.body && !o.conjugated
	}
	return false
}

func (s *sentence) negatedAfter(at int) bool {
	for _, m := range s.morphemes[at:] {
		if isNegation(m) {
			return true
		}
	}
	return false
}

// oneOf reports whether a word is in a list separated by spaces.
func oneOf(word, list string) bool {
	for word != "" {
		at := strings.Index(list, word)
		if at < 0 {
			break
		}
		end := at + len(word)
		if (at == 0 || list[at-1] == ' ') && (end == len(list) || list[end] == ' ') {
			return true
		}
		_, list, _ = strings.Cut(list[at:], " ")
	}
	return false
}
