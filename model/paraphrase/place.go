package paraphrase

import (
	"strings"

	"tensaku/model/japanese"
)

// surroundings are an occurrence and the morphemes at its edges.
type surroundings struct {
	occurrence
	previous, head, tail, next japanese.Morpheme
	opens                      bool // it starts a phrase
	closes                     bool // it ends the sentence
	compounded                 bool // a noun after it forms one word with it
}

// allows reports whether an expression stands in the place that its section of data/rewrites.txt names.
func (s *sentence) allows(o occurrence) bool {
	at := surroundings{occurrence: o, previous: s.at(o.first - 1), head: s.at(o.first), tail: s.at(o.last), next: s.at(o.last + 1), closes: o.last+1 >= s.body}
	at.opens = o.first == 0 || japanese.StartsPhrase(at.previous, at.head)
	at.compounded = at.next.POS == japanese.Noun && !japanese.StartsPhrase(at.tail, at.next)
	switch o.group.place {
	case "verb", "adjective":
		return at.fitsPredicate()
	case "grammar":
		says := at.tail.Surface == "いい" && at.tail.POS == japanese.Verb
		// After a verb, ため is as often an aim as a reason.
		aims := o.member.text == "ため、" && at.previous.POS == japanese.Verb && !oneOf(at.previous.Base, "いる ある できる れる られる")
		return at.previous.Class != "" && !at.compounded && !says && !aims
	}
	if o.conjugated {
		return false
	}
	switch o.group.place {
	case "noun":
		return at.fitsNoun() && !strings.HasPrefix(s.text[at.tail.End:], "がた")
	case "action":
		return at.opens && !at.compounded
	case "na":
		return at.opens && (at.next.POS == japanese.Auxiliary && at.next.Base != "ない" || oneOf(at.next.Surface, "じゃ で か よ ね") || at.closes)
	case "adverb":
		// Under a negation these mean "cannot possibly" and "not a little".
		denied := oneOf(o.member.text, "とても 少し ちょっと 少々 大変") && s.negatedAfter(o.last)
		return at.fitsAdverb() && !denied
	case "modifier":
		predicative := at.head.POS == japanese.Adjective && oneOf(at.previous.Surface, "が の も より")
		return at.opens && at.next.POS == japanese.Noun && at.next.IsContent() && !predicative
	case "opener":
		return o.first == 0 && !at.closes && (at.next.IsContent() || at.next.POS == japanese.Prefix || at.next.POS == japanese.Symbol)
	case "marker":
		return s.fitsMarker(at)
	case "ending":
		return at.closes && (at.opens || !at.head.IsContent() && at.head.POS != japanese.Noun || at.previous.Class != "")
	case "whole":
		return o.first == 0 && at.closes
	}
	return false
}

func (at surroundings) fitsNoun() bool {
	named := at.tail.Detail == "人名" || at.previous.Detail == "人名"
	children := at.member.text == "子供" && oneOf(at.next.Surface, "たち 達")
	// 間違いなく and 僕んち are words of their own.
	fused := at.next.Base == "ない" && at.next.POS != japanese.Adjective || at.member.text == "間違い" && at.next.Base == "ない" || strings.HasPrefix(at.next.Surface, "ん")
	return at.opens && !named && !fused && !oneOf(at.next.Base, "する できる いたす なさる") && (!at.compounded || children) && at.tail.POS != japanese.Verb
}

func (at surroundings) fitsPredicate() bool {
	word := at.tail.Word()
	joined := at.tail.Form != "基本形" && (at.next.POS == japanese.Verb && at.next.Kind == "自立" || at.next.POS == japanese.Noun && at.next.Kind == "接尾")
	auxiliary := at.previous.TakesTe() && oneOf(at.member.text, "もらえる 頂ける 頂く") || at.member.text == "致す"
	return word.Class != japanese.Fixed && word.IsVerb() == (at.group.place == "verb") && !joined && (at.opens || at.head.POS == japanese.Particle || auxiliary)
}

func (at surroundings) fitsAdverb() bool {
	nominal := at.tail.POS == japanese.Noun && at.next.POS == japanese.Particle || oneOf(at.next.Surface, "の も に か で は")
	return at.opens && !at.closes && !nominal && at.next.POS != japanese.Auxiliary && at.next.Kind != "接尾"
}

func (s *sentence) fitsMarker(at surroundings) bool {
	switch {
	case strings.HasPrefix(at.member.text, "があ"):
		return oneOf(at.previous.Base, "点 質問 問題 不備 意見 要望 誤り") && s.has("くださる 下さる お願い いただける")
	case at.head.Surface == "に" && oneOf(at.next.Surface, "の いる い き くる いく 行く 来る 行っ 来"):
		return false // についてくる is a verb
	case at.member.text == "より" && at.next.POS == japanese.Particle:
		return false
	case at.member.text == "によって" && (at.next.Surface == "は" || strings.ContainsAny(s.text[at.tail.End:], "違異変")):
		return false // "depending on"
	}
	return at.previous.POS == japanese.Noun && !at.compounded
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
