package paraphrase

import (
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"tensaku/model/japanese"
)

// atom is a morpheme reduced to its dictionary form, with spelling, contraction and politeness undone.
type atom struct {
	lemma string
	at    int // its morpheme
	// variant is the lemma as data/marks.tsv may also name it: with ! for an imperative, and ~ after a verb.
	variant string
}

// grammarSpelling returns the form in which data/marks.tsv names a word, which may be several atoms.
func grammarSpelling(m, previous japanese.Morpheme) string {
	if !m.IsContent() {
		switch m.Base {
		case "ます":
			return ""
		case "です":
			return "だ"
		case "ぬ", "ず":
			return "ない"
		case "ん":
			return [...]string{"の", "ない"}[btoi(m.POS == japanese.Auxiliary && previous.Form != "基本形")]
		case "てる", "でる":
			return "て いる"
		case "ちゃう", "じゃう", "ちまう":
			return "て しまう"
		case "とく", "どく":
			return "て おく"
		case "ちゃ":
			return "て は"
		case "じゃ", "じゃあ":
			return [...]string{"だ は", "て は"}[btoi(previous.POS == japanese.Verb && previous.Form != "基本形")]
		case "で":
			return [...]string{"で", "て"}[btoi(m.Kind == "接続助詞" || previous.Base == "ない")]
		case "だ", "た":
			switch {
			case oneOf(m.Surface, "たら だら なら"):
				return strings.Replace(m.Surface, "だ", "た", 1)
			case m.Class == "特殊・タ":
				return "た"
			}
		case "ない":
			if oneOf(m.Surface, "なきゃ なけりゃ") {
				return "ない ば"
			}
		}
	}
	const spellings = " 無い=ない 事=こと 出来る=できる 下さる=くださる 良い=いい よい=いい 欲しい=ほしい 為=ため 頂く=いただく 頂ける=いただける 過ぎる=すぎる 駄目=だめ ダメ=だめ" +
		" 構う=かまう 知れる=しれる 達=たち 頃=ごろ 後=あと 時=とき 致す=する いたす=する ござる=ある 有る=ある 居る=いる 物=もの 所=ところ 訳=わけ 貰う=もらう 筈=はず もん=もの すぎ=すぎる 過ぎ=すぎる んで=ので いかが=どう どなた=誰 よろしい=いい "
	if _, rest, found := strings.Cut(spellings, " "+m.Base+"="); found && m.Detail != "助数詞" {
		lemma, _, _ := strings.Cut(rest, " ")
		return lemma
	}
	if m.Kind == "非自立" && oneOf(m.Base, "方 来る 行く 見る") {
		return map[string]string{"方": "ほう", "来る": "くる", "行く": "いく", "見る": "みる"}[m.Base]
	}
	return strings.ToLower(norm.NFKC.String(m.Base))
}

// atoms reduces the sentence. Each sentence in it ends with "$", after "?" if it has a question mark.
func (s *sentence) atoms() []atom {
	atoms := make([]atom, 0, len(s.morphemes)+2)
	last := func() string {
		if len(atoms) == 0 {
			return "$"
		}
		return atoms[len(atoms)-1].lemma
	}
	for i, m := range s.morphemes {
		previous, next := s.at(i-1), s.at(i+1)
		if m.POS == japanese.Symbol && m.Kind != "アルファベット" && !strings.ContainsAny(m.Surface, "%％") {
			if strings.ContainsAny(m.Surface, "?？") && !oneOf(last(), "か かい かしら な $") && previous.Surface != "ね" {
				atoms = append(atoms, atom{lemma: "?", at: i})
			}
			if (strings.ContainsAny(m.Surface, "。．！!?？") || m.Surface == "」" && next.Surface == "「") && last() != "$" && next.Kind != "数" {
				atoms = append(atoms, atom{lemma: "$", at: i})
			}
			continue
		}
		if isBeautifier(m) || m.Kind == "終助詞" && oneOf(m.Surface, "よ ね わ ぞ ぜ さ") && last() != "か" {
			continue
		}
		lemmas := grammarSpelling(m, previous)
		switch {
		case strings.HasPrefix(lemmas, "ない"):
			atoms = trimCopula(atoms)
		case lemmas == "の" && previous.Surface == "な" && next.Surface == "に" && s.at(i+2).Base != "する":
			lemmas = "のに" // the dictionary splits 雨なのに
		case lemmas == "に" && last() == "のに":
			continue
		case lemmas == "の" && previous.Class != "" && (m.POS == japanese.Noun || !next.IsContent()):
			continue // it only makes a clause a noun
		case lemmas == "て" && oneOf(next.Base, "ます た"):
			lemmas = "て いる"
		case lemmas == "で" && next.Base == "ござる":
			lemmas = "だ"
		}
		for lemma := range strings.FieldsSeq(lemmas) {
			a := atom{lemma: lemma, at: i}
			switch {
			case strings.HasPrefix(m.Form, "命令"):
				a.variant = lemma + "!"
			case m.Kind == "接続助詞", previous.Form == "基本形" && m.POS == japanese.Noun, previous.Form == "基本形" && m.Surface == "から":
				a.variant = lemma + "~"
			}
			atoms = append(atoms, a)
		}
	}
	if last() != "$" {
		atoms = append(atoms, atom{lemma: "$", at: len(s.morphemes) - 1})
	}
	return atoms
}

// trimCopula removes the ある and では that carry a negation: ありません and ではない are both ない.
func trimCopula(atoms []atom) []atom {
	for _, carrier := range [...]string{"ある", "だ は", "で は", "だ"} {
		lemmas := strings.Fields(carrier)
		if n := len(atoms) - len(lemmas); n >= 0 && slices.EqualFunc(atoms[n:], lemmas, func(a atom, lemma string) bool { return a.lemma == lemma }) {
			atoms = atoms[:n]
		}
	}
	return atoms
}

func isNegation(m japanese.Morpheme) bool {
	return oneOf(m.Base, "ない 無い") || m.POS == japanese.Auxiliary && oneOf(m.Base, "ぬ ん まい")
}
