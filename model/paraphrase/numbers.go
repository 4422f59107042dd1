package paraphrase

import (
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"

	"tensaku/model/japanese"
)

const numerals = "0123456789０１２３４５６７８９〇一二三四五六七八九十百千万億"

// splitNumber returns the number that a morpheme starts with, and the counter that the dictionary joined to it (二つ, １月).
func splitNumber(m japanese.Morpheme) (digits, counter string) {
	if _, rest, found := strings.Cut(" ひとつ=一つ ふたつ=二つ みっつ=三つ よっつ=四つ いつつ=五つ ひとり=一人 ふたり=二人 ", " "+m.Surface+"="); found {
		m.Surface, _, _ = strings.Cut(rest, " ")
	}
	counter = strings.TrimLeft(m.Surface, numerals)
	if m.POS != japanese.Noun || m.Kind == "固有名詞" || counter != "" && !oneOf(counter, "つ 人 月 日 度 回 時 年") {
		return "", ""
	}
	return m.Surface[:len(m.Surface)-len(counter)], counter
}

// numberValue writes a number in ASCII digits. One too long to hold, or that is no number, only changes its width.
func numberValue(text string) string {
	text = width.Narrow.String(text)
	if length(text) > 12 {
		return text
	}
	total, section, digits := 0, 0, 0
	for _, r := range text {
		unit := map[rune]int{'十': 10, '百': 100, '千': 1000, '万': 1e4, '億': 1e8}[r]
		kanji := strings.IndexRune("〇一二三四五六七八九", r)
		switch {
		case '0' <= r && r <= '9':
			digits = digits*10 + int(r-'0')
		case kanji >= 0:
			digits = digits*10 + kanji/len("一")
		case unit >= 1e4:
			total, section, digits = total+max(section+digits, 1)*unit, 0, 0
		case unit > 0:
			section, digits = section+max(digits, 1)*unit, 0
		default:
			return text
		}
	}
	return strconv.Itoa(total + section + digits)
}

// countedReadings returns the ways in which a number up to ten might be read with a counter (いっぽん, くじ). Some are
// no words, which does no harm: they are only looked for.
func countedReadings(value, counter string) []string {
	readings := [...]string{"れい", "いち いっ ひと", "に ふた", "さん", "よん よ し", "ご", "ろく ろっ", "なな しち", "はち はっ", "きゅう く", "じゅう じゅっ じっ"}
	n, err := strconv.Atoi(value)
	if err != nil || n >= len(readings) || counter == "" {
		return nil
	}
	plain := strings.NewReplacer("\u3099", "", "\u309a", "").Replace(norm.NFD.String(counter[:min(len(counter), len("ほ"))]))
	var all []string
	for number := range strings.FieldsSeq(readings[n]) {
		for _, voicing := range [...]string{"", "\u3099", "\u309a"} {
			all = append(all, number+norm.NFC.String(plain+voicing)+counter[min(len(counter), len("ほ")):])
		}
	}
	return all
}
