package paraphrase

import (
	"slices"
	"strings"

	"tensaku/model/japanese"
	"tensaku/model/locale"
)

// Conversion is a sentence in another register.
type Conversion struct {
	Text string
	// Unchanged says why the sentence was left as it is. It is empty if it was converted, or needed no change.
	Unchanged locale.Text
}

// MakePolite puts a sentence into です・ます, and changes nothing else.
func MakePolite(text string) Conversion { return convert(text, japanese.Polite) }

// MakePlain puts a sentence into the plain form, and changes nothing else.
func MakePlain(text string) Conversion { return convert(text, japanese.Plain) }

func convert(text string, style japanese.Style) Conversion {
	leave := func(en, ja string) Conversion { return Conversion{text, locale.Text{En: en, Ja: ja}} }
	if length(text) > MaxLength {
		return leave("it is too long", "長すぎるため")
	}
	u := splitUnit(text)
	s := analyse(u.core, u.setting)
	polite := style == japanese.Polite
	converted := s
	switch slips := s.slips(); {
	case len(slips) > 0:
		return Conversion{text, slips[0].explain()}
	case s.polite() == polite && (polite || s.restylable() || s.predicate.Particles != ""):
	case s.isFormula():
		return leave("it is a set phrase", "決まり文句のため")
	case !polite && s.deference() != "":
		return leave("it is honorific or humble", "敬語を含むため")
	case !polite && s.predicate.Mood == japanese.Request:
		return leave("a plain request would be an order", "依頼が命令になるため")
	case s.predicate.Bare && !s.restylable():
		return leave("it ends in a noun", "体言止めのため")
	default:
		closing, ok := s.restyled(style)
		if !ok {
			return leave("its ending has no sure counterpart", "文末を確実に変換できないため")
		}
		converted = analyse(applyAll(s.text, []edit{closing}), s.setting)
	}
	converted = converted.agreeing()
	if polite && converted != s && converted.has(roughWords) {
		return leave("its words are too casual for a polite ending", "くだけた語が敬体に合わないため")
	}
	return Conversion{Text: u.join(converted.text)}
}

// restyled returns the edit that changes the ending's style and as little else as it can.
func (s *sentence) restyled(style japanese.Style) (edit, bool) {
	p := s.predicate
	if !s.restylable() || p.Mood != japanese.Statement && s.asks() && p.Particles != "か" {
		return edit{}, false
	}
	p.Style = style
	particles := softened(p.Particles)
	switch {
	case p.Mood == japanese.Command:
		p.Mood, particles = japanese.Request, ""
	case s.asks() && particles == "" && (!p.Guesses || p.Particles != ""):
		p.Guesses, particles = p.Guesses || oneOf(p.Particles, "かな かしら"), "か"
	case p.Explains && p.Bare && s.hasQuestionWord():
		particles = "か"
	}
	forms := p.Forms()
	text := forms[0]
	if p.Explains && !strings.Contains(s.text[p.Start:p.End], "んだ") && !strings.Contains(s.text[p.Start:p.End], "んで") && !p.Bare {
		text = forms[len(forms)-1]
	}
	if particles == "か" && style == japanese.Plain && p.Mood == japanese.Statement && !p.Guesses {
		switch {
		case p.Explains:
			text = strings.TrimSuffix(forms[len(forms)-1], "だ")
		case p.Word.Class == japanese.Fixed:
			text = p.Clause()
		}
	}
	return edit{start: p.Start, end: p.End, text: text + particles}, true
}

// agreeing returns the sentence with its inner clauses and sentences as polite or plain as its ending.
// In a polite sentence only those that must agree do: 行くが becomes 行きますが, and 行くので stays.
func (s *sentence) agreeing() *sentence {
	style := japanese.Plain
	if s.polite() {
		style = japanese.Polite
	}
	var edits []edit
	from := 0
	for i, m := range s.morphemes[:s.body] {
		stops := m.Kind == "句点" || m.POS == japanese.Symbol && strings.ContainsAny(m.Surface, "？！?!")
		joins := m.Kind == "接続助詞" && (oneOf(m.Surface, "が けど けれど けれども") || style == japanese.Plain && oneOf(m.Surface, "から ので し と のに"))
		if !stops && !joins || strings.HasPrefix(s.text, "「") && strings.HasSuffix(s.text, "」") || s.inQuotation(m.Start) || i == from {
			continue
		}
		start, end := s.at(from).Start, m.Start
		if stops {
			end, from = m.End, i+1
		}
		clause := analyse(s.text[start:end], s.setting)
		if clause.polite() == s.polite() || style == japanese.Plain && clause.deference() != "" || joins && (clause.predicate.Mood != japanese.Statement || clause.predicate.Bare) {
			continue
		}
		if e, ok := clause.restyled(style); ok {
			if oneOf(m.Surface, "ので のに") && clause.predicate.Word.Class == japanese.Fixed && e.text == "だ" {
				e.text = "な"
			}
			e.start, e.end = e.start+start, e.end+start
			edits = append(edits, e)
		}
	}
	edits = slices.CompactFunc(edits, func(a, b edit) bool { return max(a.start, b.start) < min(a.end, b.end) })
	if edits == nil {
		return s
	}
	return analyse(applyAll(s.text, edits), s.setting)
}
