package paraphrase

import (
	"cmp"
	"fmt"
	"strings"

	"tensaku/model/locale"
)

// grammarChange is what a candidate does to a piece of its reference's grammar.
type grammarChange int

const (
	altered grammarChange = iota
	removed
	inserted
)

func textf(en, ja string, args ...any) locale.Text {
	return locale.Text{En: fmt.Sprintf(en, args...), Ja: fmt.Sprintf(ja, args...)}
}

// explain words a difference for a learner.
func (d Difference) explain() locale.Text {
	words := textf("「%[2]s」 in place of 「%[1]s」", "「%s」が「%s」になっています", d.Reference, d.Candidate)
	if d.Reference == "" || d.Candidate == "" || d.Reference == d.Candidate {
		words = textf("「%s」", "「%s」", cmp.Or(d.Reference, d.Candidate))
	}
	lead := func(en, ja string) locale.Text {
		return locale.Text{En: en + ": " + words.En, Ja: ja + "（" + words.Ja + "）"}
	}
	switch {
	case d.Kind == IllFormed && d.Reference == "":
		return lead("the form is broken", "活用や語の形が正しくありません")
	case d.Kind == IllFormed:
		words = textf("「%[2]s」 should be 「%[1]s」", "「%[2]s」は正しくは「%[1]s」", d.Reference, d.Candidate)
		return lead("the form is broken", "活用や語の形が正しくありません")
	case d.Kind == Tense:
		return lead("the tense differs", "時制が違います")
	case d.change == removed:
		return lead(d.label.En+" is missing", d.label.Ja+"がありません")
	case d.change == inserted:
		return lead(d.label.En+" is added", d.label.Ja+"が加わっています")
	case d.label.En != "":
		return lead(d.label.En+" differs", d.label.Ja+"が違います")
	case d.Candidate == "":
		return lead("a word is missing", "語が足りません")
	case d.Reference == "":
		return lead("a word is added", "余分な語があります")
	case d.Kind == Roles && strings.Contains(d.Reference, "…"):
		return lead("the roles are swapped", "役割が入れ替わっています")
	case d.Kind == Roles:
		return lead("the person or particle differs", "人物か助詞が違います")
	case d.Kind == Number:
		return lead("the number differs", "数が違います")
	case d.Kind == Name:
		return lead("the name differs", "名前が違います")
	}
	return lead("a word differs", "語が違います")
}
