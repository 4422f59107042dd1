package paraphrase

import (
	"fmt"
	"strings"

	"tensaku/model/locale"
)

func textf(en, ja string, args ...any) locale.Text {
	return locale.Text{En: fmt.Sprintf(en, args...), Ja: fmt.Sprintf(ja, args...)}
}

// explain words a difference for a learner.
func (d Difference) explain() locale.Text {
	if d.Kind == IllFormed {
		if d.Reference == "" {
			return textf("「%s」 is not well formed", "「%s」の形が正しくありません", d.Candidate)
		}
		return textf("「%s」 should be 「%s」", "「%s」は「%s」が正しい形です", d.Candidate, d.Reference)
	}
	if d.label != (locale.Text{}) {
		label, words := d.label, d.Reference+d.Candidate
		switch {
		case d.Candidate == "":
			return locale.Text{En: fmt.Sprintf("%s (%s) is missing", label.En, words), Ja: fmt.Sprintf("%s（%s）がありません", label.Ja, words)}
		case d.Reference == "":
			return locale.Text{En: fmt.Sprintf("%s (%s) is added", label.En, words), Ja: fmt.Sprintf("%s（%s）が加わっています", label.Ja, words)}
		}
	}
	switch {
	case d.Candidate == "":
		return textf("「%s」 is missing", "「%s」がありません", d.Reference)
	case d.Reference == "":
		return textf("「%s」 is added", "「%s」が加わっています", d.Candidate)
	case d.Kind == Roles && strings.Contains(d.Reference, "…"):
		return textf("the roles are swapped: 「%[2]s」 for 「%[1]s」", "役割が入れ替わっています（「%s」が「%s」に）", d.Reference, d.Candidate)
	case d.Kind == Number:
		return textf("the number differs: 「%[2]s」 for 「%[1]s」", "数が違います（「%s」が「%s」に）", d.Reference, d.Candidate)
	case d.Kind == Name:
		return textf("the name differs: 「%[2]s」 for 「%[1]s」", "名前が違います（「%s」が「%s」に）", d.Reference, d.Candidate)
	}
	return textf("「%[2]s」 stands for 「%[1]s」", "「%s」が「%s」になっています", d.Reference, d.Candidate)
}
