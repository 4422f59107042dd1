package feedback

import (
	"fmt"
	"regexp"
	"strings"
	"sync"

	"tensaku/model/english"
	"tensaku/model/feedback/bank"
	"tensaku/model/feedback/detect"
	"tensaku/model/locale"
)

// sureConfidence makes a fix sure, where the bank also knows the wording to be wrong.
// Confidence alone is not enough: the detector is as confident of some false alarms.
const sureConfidence = 0.9

var (
	exampleLabel = locale.Text{En: "Example: %s", Ja: "例: %s"}
	gerundNote   = locale.Text{En: "A verb after a preposition takes the -ing form.", Ja: "前置詞の後の動詞は -ing 形にします。"}
)

// explain words a correction: with the comment that fits, or else with only what is certain.
func (t *Tutor) explain(site bank.Site, correction detect.Correction, options Options) Finding {
	language := options.Language
	finding := bare(site, correction, language)
	match, found := t.index().retrieve(site)
	if !found {
		return finding
	}
	reason := bank.Builtin().Fit(match, language)
	if site.Form != match.Pattern.Form {
		reason = bank.Join(language, reason, gerundNote.In(language))
	}
	if match.Conditional() {
		finding.Message = bank.Join(language, reason, proposal(site).In(language))
	} else {
		finding.Message = bank.Join(language, finding.Message, reason)
		finding.Sure = match.Always() && correction.Confidence >= sureConfidence
	}
	finding.Rule, finding.Lesson, finding.Example = match.ID, match.Lesson(language), closestExample(match)
	finding.Message = bank.Join(language, finding.Message, fmt.Sprintf(exampleLabel.In(language), finding.Example))
	if site.Right != english.None {
		// The lesson for an extra word or a form is the fix itself, so those keep the bare hint.
		finding.Hint = bank.Join(language, finding.Hint, withheld(reason, site.Right, language))
	}
	if match.Head.Entry == "" && match.Pattern.After.Anchored() && site.Wrong != english.None {
		finding.Phrase = site.Wrong.String() + " " + site.Lemma(site.Object)
	} else if match.Head.Entry != "" {
		finding.Phrase = strings.TrimSpace(site.Lemma(match.Head.Index) + " " + site.Wrong.String())
	}
	return finding
}

// closestExample prefers an example that uses the word that the comment is about.
func closestExample(match bank.Match) string {
	for _, entry := range []string{match.Head.Entry, match.Noun.Entry} {
		for _, example := range match.Examples {
			if entry != "" && bank.NewSentence(example.Right(), nil).Contains(entry) {
				return example.Right()
			}
		}
	}
	return match.Examples[0].Right()
}

// quotedEnglish finds the English that a comment cites: in quotes, or in Japanese any run of letters.
var quotedEnglish = sync.OnceValue(func() map[locale.Language]*regexp.Regexp {
	return map[locale.Language]*regexp.Regexp{
		locale.English:  regexp.MustCompile(`“[^”]*”`),
		locale.Japanese: regexp.MustCompile(`[A-Za-z]+`),
	}
})

// withheld blanks the right preposition wherever a comment cites it.
func withheld(text string, right english.Preposition, language locale.Language) string {
	letters := quotedEnglish()[locale.Japanese]
	blank := func(cited string) string {
		return letters.ReplaceAllStringFunc(cited, func(word string) string {
			if english.PrepositionOf(word) == right {
				return "___"
			}
			return word
		})
	}
	if language == locale.Japanese {
		return blank(text)
	}
	return quotedEnglish()[locale.English].ReplaceAllStringFunc(text, blank)
}
