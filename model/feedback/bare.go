package feedback

import (
	"fmt"
	"strings"

	"tensaku/model/english"
	"tensaku/model/feedback/bank"
	"tensaku/model/feedback/detect"
	"tensaku/model/locale"
)

// The rules of findings that no built-in comment explains.
const (
	RuleWrong   = "wrong-preposition"
	RuleMissing = "missing-preposition"
	RuleExtra   = "extra-preposition"
	RuleForm    = "verb-form"
	RuleTeacher = "teacher"
)

// bare says only what is certain of a correction: the words and the fix.
func bare(site bank.Site, correction detect.Correction, language locale.Language) Finding {
	rule, instruction, hint := describe(site)
	return Finding{
		Span: correction.Mark, Rule: rule, Message: instruction.In(language), Hint: hint.In(language),
		Phrase: phrase(site), Confidence: correction.Confidence, Fixes: []detect.Edit{correction.Fix},
	}
}

func describe(site bank.Site) (rule string, instruction, hint locale.Text) {
	written, corrected := wordings(site)
	instruction = format("Use “%s”, not “%s”.", "%[2]s を %[1]s に直しましょう。", corrected, written)
	switch {
	case site.Form != detect.SameForm:
		return RuleForm, instruction, format("Check the form of “%s”.", "%s の形を見直しましょう。", written)
	case site.Right == english.None:
		return RuleExtra, format("Remove “%s”.", "%s は不要です。", written),
			format("Check how “%s” joins the words around it.", "%s と前後の語のつながりを見直しましょう。", written)
	case site.Wrong != english.None:
		return RuleWrong, instruction, format("Is “%s” the right word here?", "ここは %s でよいでしょうか。", written)
	case site.Previous < 0 || site.Words[site.Previous].IsPunctuation():
		next := site.Words[site.Next].Text
		return RuleMissing, format("Add “%s” before “%s”.", "%[2]s の前に %[1]s を補いましょう。", corrected, next),
			format("A word is missing before “%s”.", "%s の前に語が抜けています。", next)
	}
	previous := site.Words[site.Previous].Text
	return RuleMissing, format("Add “%s” after “%s”.", "%[2]s の後に %[1]s を補いましょう。", corrected, previous),
		format("A word is missing after “%s”.", "%s の後に語が抜けています。", previous)
}

// proposal gives the fix after a comment that says "if you mean".
func proposal(site bank.Site) locale.Text {
	written, corrected := wordings(site)
	switch {
	case written == "":
		return format("For that meaning, add “%s”.", "その意味なら %s を補います。", corrected)
	case corrected == "":
		return format("For that meaning, remove “%s”.", "その意味なら %s を削ります。", written)
	}
	return format("For that meaning, change “%s” to “%s”.", "その意味なら %s を %s に変えます。", written, corrected)
}

// wordings returns the words that a change replaces and those that it puts in their place.
func wordings(site bank.Site) (written, corrected string) {
	written, corrected = site.Wrong.String(), site.Right.String()
	if site.Form != detect.SameForm && site.Next < len(site.Words) {
		verb := site.Words[site.Next].Lower()
		written, corrected = written+" "+verb, corrected+" "+site.Form.Of(verb)
	}
	return strings.TrimSpace(written), strings.TrimSpace(corrected)
}

// phrase names the writer's wording by the word before it, or by the word after it where there is none.
func phrase(site bank.Site) string {
	written, _ := wordings(site)
	if governor := site.Governor(); governor >= 0 && !site.Words[governor].IsPunctuation() {
		return strings.TrimSpace(site.Lemma(governor) + " " + written)
	}
	return strings.TrimSpace(written + " " + site.Lemma(site.Object))
}

// format fills both languages. Code and maths, which reach the checker as a Placeholder, show as an ellipsis.
func format(en, ja string, words ...any) locale.Text {
	shown := func(text string) string {
		return strings.ReplaceAll(fmt.Sprintf(text, words...), english.Placeholder, "…")
	}
	return locale.Text{En: shown(en), Ja: shown(ja)}
}
