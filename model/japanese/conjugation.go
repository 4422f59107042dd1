package japanese

import (
	"strings"
	"unicode/utf8"
)

// Class is a pattern of conjugation.
type Class int

// The classes. Fixed is every word that does not conjugate.
const (
	Fixed Class = iota
	Ichidan
	Godan
	Iku    // 行く: 行った
	Gozaru // くださる, なさる, いらっしゃる: ください
	Suru
	Kuru
	IAdjective
)

// Form is a conjugated form.
type Form int

// The forms. An adjective has those up to Conditional.
const (
	Dictionary   Form = iota
	Stem              // 書き, 高く
	NegativeStem      // 書か, 高く
	Te
	Past
	Conditional // 書けば
	Volitional
	Imperative
	Potential
	Passive
	Causative
)

// Word is a word, or a phrase that conjugates like its last word, in its dictionary form.
type Word struct {
	Base  string
	Class Class
}

// Word returns the morpheme as a word that can be conjugated. Classical forms count as Fixed.
func (m Morpheme) Word() Word {
	class := Fixed
	switch has := func(prefix string) bool { return strings.HasPrefix(m.Class, prefix) }; {
	case m.Class == "五段・ラ行特殊":
		class = Gozaru
	case has("五段・カ行促音便"):
		class = Iku
	case has("五段") && m.Class != "五段・ワ行ウ音便":
		class = Godan
	case has("一段") && m.Class != "一段・得ル":
		class = Ichidan
	case m.Class == "サ変・スル", has("サ変") && strings.HasSuffix(m.Surface, "する"):
		class = Suru
	case has("カ変"):
		class = Kuru
	case has("形容詞"), m.Class == "特殊・タイ", m.Class == "特殊・ナイ":
		class = IAdjective
	}
	return Word{m.Base, class}
}

// IsVerb reports whether the word conjugates as a verb.
func (w Word) IsVerb() bool { return w.Class != Fixed && w.Class != IAdjective }

// godanRow gives a final kana its Stem, NegativeStem, Te, Past, and its e and o rows.
func godanRow(last rune) [6]string {
	switch last {
	case 'う':
		return [6]string{"い", "わ", "って", "った", "え", "お"}
	case 'く':
		return [6]string{"き", "か", "いて", "いた", "け", "こ"}
	case 'ぐ':
		return [6]string{"ぎ", "が", "いで", "いだ", "げ", "ご"}
	case 'す':
		return [6]string{"し", "さ", "して", "した", "せ", "そ"}
	case 'つ':
		return [6]string{"ち", "た", "って", "った", "て", "と"}
	case 'ぬ':
		return [6]string{"に", "な", "んで", "んだ", "ね", "の"}
	case 'ぶ':
		return [6]string{"び", "ば", "んで", "んだ", "べ", "ぼ"}
	case 'む':
		return [6]string{"み", "ま", "んで", "んだ", "め", "も"}
	}
	return [6]string{"り", "ら", "って", "った", "れ", "ろ"}
}

// In returns the word in a form, or "" when it has no such form.
func (w Word) In(form Form) string {
	if form == Dictionary {
		return w.Base
	}
	last, size := utf8.DecodeLastRuneInString(w.Base)
	root := w.Base[:len(w.Base)-size]
	var endings [Causative]string
	switch w.Class {
	case Fixed:
		return ""
	case IAdjective:
		if form > Conditional {
			return ""
		}
		if before, ok := strings.CutSuffix(w.Base, "いい"); ok && !strings.HasSuffix(before, "かわ") {
			root = before + "よ"
		}
		endings = [...]string{"く", "く", "くて", "かった", "ければ", 9: ""}
	case Ichidan:
		endings = [...]string{"", "", "て", "た", "れば", "よう", "ろ", "られる", "られる", "させる"}
		if form == Imperative && strings.HasSuffix(w.Base, "くれる") {
			return root
		}
	case Suru:
		root = strings.TrimSuffix(root, "す")
		endings = [...]string{"し", "し", "して", "した", "すれば", "しよう", "しろ", "できる", "される", "させる"}
	case Kuru:
		endings = [...]string{"", "", "て", "た", "れば", "よう", "い", "られる", "られる", "させる"}
		if before, kana := strings.CutSuffix(root, "く"); kana {
			root, endings = before, [...]string{"き", "こ", "きて", "きた", "くれば", "こよう", "こい", "こられる", "こられる", "こさせる"}
		}
	default:
		row := godanRow(last)
		endings = [...]string{row[0], row[1], row[2], row[3], row[4] + "ば", row[5] + "う", row[4], row[4] + "る", row[1] + "れる", row[1] + "せる"}
		switch w.Class {
		case Iku:
			endings[Te-1], endings[Past-1] = "って", "った"
		case Gozaru:
			endings[Stem-1], endings[Imperative-1] = "い", "い"
		}
	}
	return root + endings[form-1]
}

// Negative returns the plain negative, which conjugates as an adjective.
func (w Word) Negative() Word {
	if w.IsAru() {
		return Word{w.Base[:len(w.Base)-len("ある")] + "ない", IAdjective}
	}
	return Word{w.In(NegativeStem) + "ない", IAdjective}
}

// IsAru reports whether the word ends in ある, whose negative is ない.
func (w Word) IsAru() bool {
	return w.Class == Godan && (strings.HasSuffix(w.Base, "ある") || w.Base == "有る" || w.Base == "在る")
}

// TakesTe reports whether the morpheme is て or た, or is built on one (たら, たり, てる, ちゃう, とく).
func (m Morpheme) TakesTe() bool {
	switch m.Base {
	case "て", "で", "たり", "だり", "ちゃ", "じゃ":
		return m.Kind == "接続助詞" || m.Kind == "並立助詞"
	case "てる", "でる", "ちゃう", "じゃう", "ちまう", "じまう", "とく", "どく":
		return m.Kind == "非自立"
	}
	return m.Class == "特殊・タ"
}

// Substitute conjugates a word as morphemes[0] is conjugated. It returns the new text and the offset where
// the text that it replaces ends, which may take in part of the ending (書いた → 読んだ), or "" when it cannot.
func Substitute(morphemes []Morpheme, word Word) (text string, end int) {
	m, next := morphemes[0], Morpheme{}
	if len(morphemes) > 1 {
		next = morphemes[1]
	}
	old := m.Word()
	switch {
	case old.Class == Fixed || word.Class == Fixed || old.IsVerb() != word.IsVerb():
		return "", 0
	case m.Form == "基本形":
		return word.Base, m.End
	case !old.IsVerb():
		ending, ok := strings.CutPrefix(m.Surface, strings.TrimSuffix(old.In(Stem), "く"))
		if !ok || ending == "" {
			return "", 0
		}
		return strings.TrimSuffix(word.In(Stem), "く") + ending, m.End
	case next.TakesTe():
		first, size := utf8.DecodeRuneInString(next.Surface)
		stem, unvoiced := strings.CutSuffix(word.In(Te), "て")
		kana := []rune("ただてでちじとど")
		at := strings.IndexRune(string(kana), first) / size &^ 1
		if !unvoiced {
			stem, at = strings.TrimSuffix(stem, "で"), at+1
		}
		return stem + string(kana[at]), next.Start + size
	case next.Base == "れる", next.Base == "せる", next.Base == "させる", next.Base == "られる" && word.Class == Ichidan:
		form := Passive
		if strings.HasSuffix(next.Base, "せる") {
			form = Causative
		}
		return strings.TrimSuffix(word.In(form), "る"), next.Start + len(next.Base) - len("る")
	case next.Base == "う":
		return word.In(Volitional), next.End
	case next.Base == "ば":
		return word.In(Conditional), next.End
	case next.Base == "ない" && !word.IsAru():
		return word.In(NegativeStem), m.End
	case m.Form == "連用形" && (word.Class != Gozaru || next.Base == "ます"):
		return word.In(Stem), m.End
	}
	return "", 0
}
