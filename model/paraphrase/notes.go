package paraphrase

import (
	"slices"
	"strings"

	"tensaku/model/japanese"
	"tensaku/model/locale"
)

// note says in a few words how an alternative differs from the original.
func note(original, alternative *sentence) locale.Text {
	notes := slices.Concat(registerNote(original, alternative), wordNotes(original.respell(alternative), alternative))
	switch {
	case notes != nil:
	case bare(japanese.Reading(original.text)) == bare(japanese.Reading(alternative.text)):
		return locale.Text{En: "another spelling", Ja: "表記を変更"}
	case original.title() != alternative.title():
		return locale.Text{En: "another title", Ja: "敬称を変更"}
	case original.wording() == alternative.wording():
		return locale.Text{En: "another ending", Ja: "文末を変更"}
	case slices.Equal(original.contentWords(), alternative.contentWords()):
		return locale.Text{En: "other grammar", Ja: "別の文型"}
	default:
		return locale.Text{En: "another wording", Ja: "別の表現"}
	}
	joined := notes[0]
	for _, n := range notes[1:] {
		joined.En, joined.Ja = joined.En+", "+n.En, joined.Ja+"、"+n.Ja
	}
	return joined
}

func (s *sentence) contentWords() []string {
	var words []string
	for _, m := range s.morphemes {
		if m.IsContent() {
			words = append(words, m.Base)
		}
	}
	return words
}

// title returns the first さん, 様 or the like, or "".
func (s *sentence) title() string {
	for _, m := range s.morphemes {
		if m.Kind == "接尾" && m.Detail == "人名" {
			return m.Surface
		}
	}
	return ""
}

// humility counts the verbs that lower the speaker, such as いたす.
func (s *sentence) humility() (n int) {
	for _, m := range s.morphemes {
		n += btoi(m.Base != "ござる" && oneOf(m.Base, humbleWords+" おる"))
	}
	return n
}

func registerNote(original, alternative *sentence) []locale.Text {
	from, to := original.register(), alternative.register()
	orders := func(s *sentence) bool {
		return s.predicate.Mood == japanese.Command && s.predicate.Word.Class != japanese.Gozaru // ご覧ください asks
	}
	var note locale.Text
	switch {
	case orders(alternative) && !orders(original):
		note = locale.Text{En: "an order", Ja: "命令の形に"}
	case orders(original) && alternative.predicate.Mood == japanese.Request:
		note = locale.Text{En: "a request, not an order", Ja: "依頼の形に"}
	case from == to && to == Humble && alternative.humility() > original.humility():
		note = locale.Text{En: "more formal (humble)", Ja: "より丁寧に（謙譲語）"}
	case from == to && to == Humble && alternative.humility() < original.humility():
		note = locale.Text{En: "less formal", Ja: "敬語を控えめに"}
	case from == to:
		return nil
	case to == Humble && from != Honorific && alternative.has("ござる") && !original.has("ござる"):
		note = locale.Text{En: "more formal", Ja: "より丁寧に"} // ございます lowers nobody
	case to == Honorific && from != Humble:
		note = locale.Text{En: "more formal", Ja: "より丁寧に（尊敬語）"}
	case to == Humble && from != Honorific:
		note = locale.Text{En: "more formal (humble)", Ja: "より丁寧に（謙譲語）"}
	case to == Honorific, to == Humble:
		note = locale.Text{En: "another formal form", Ja: "別の敬語"}
	case to == Written:
		note = locale.Text{En: "written style", Ja: "である体に"}
	case to == Casual:
		note = locale.Text{En: "casual", Ja: "くだけた言い方に"}
	case to == Plain:
		note = locale.Text{En: "plain", Ja: "普通体に"}
	case from.formality() < to.formality():
		note = locale.Text{En: "polite", Ja: "丁寧体に"}
	default:
		note = locale.Text{En: "less formal", Ja: "敬語を控えめに"}
	}
	return []locale.Text{note}
}

func wordNotes(original, alternative *sentence) []locale.Text {
	var notes []locale.Text
	add := func(en, ja string) {
		if text := (locale.Text{En: en, Ja: ja}); !slices.Contains(notes, text) {
			notes = append(notes, text)
		}
	}
	deferent := original.deference() != alternative.deference()
	place := -1
	for _, m := range align(original.meaning()[1:], alternative.meaning()[1:]) {
		switch a, b := m.reference, m.candidate; {
		case b == nil && a.class == pronoun:
			add("pronoun left out", "代名詞を省略")
		case a == nil && b.class == pronoun:
			add("pronoun added", "代名詞を明示")
		case a != nil && b != nil && a.key != b.key && a.reading == b.reading && m.weight < unrelatedWeight:
			add("another spelling", "表記を変更")
		case a == nil || b == nil || m.weight > 0:
			// A deferent verb is explained by the register.
			if !deferent || a != nil && a.class != action {
				add("another wording", "別の表現")
			}
		case a.surface != b.surface && a.reading == b.reading && (a.class != action || a.key != b.key):
			add("another spelling", "表記を変更")
		case a.surface != b.surface && a.class == pronoun:
			add("another pronoun", "別の代名詞")
		case a.role == b.role || a.class == action:
		case b.role == "" && strings.Count(alternative.text, a.role) >= strings.Count(original.text, a.role),
			a.role == "" && strings.Count(alternative.text, b.role) <= strings.Count(original.text, b.role):
			// The role comes from another reading of the same words, or from a particle that stands for this one.
		case b.role == "":
			add(a.role+" left out", "「"+a.role+"」を省略")
		case a.role == "":
			add(b.role+" added", "「"+b.role+"」を追加")
		default:
			add("another particle", "別の助詞")
		}
		if m.reference != nil && m.candidate != nil && m.weight == 0 {
			if m.candidate.at < place {
				add("another word order", "語順を変更")
			}
			place = m.candidate.at
		}
	}
	return notes
}
