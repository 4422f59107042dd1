package classroom

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"tensaku/lsp/sheet"
)

// label is how a sheet names an exercise. Either part may be empty.
type label struct {
	id, english string
	// numbered tells that id is a number, such as 3 or 3-1, and not just any word.
	numbered bool
}

type labelExpressions struct{ circled, unspaced, numbered, digits, instruction, quoted, latin *regexp.Regexp }

var labelPatterns = sync.OnceValue(func() labelExpressions {
	const number = `(\d{1,3}(?:[-_.]\d{1,2}|\s?\(\d{1,2}\))+|\d+)`
	return labelExpressions{
		circled:     regexp.MustCompile(`[①-⑳]`),
		unspaced:    regexp.MustCompile(`^(\d[\d-]*[.:])([^\d\s])`),
		numbered:    regexp.MustCompile(`(?i)^(?:(?:q|question|no|ex|exercise|answer|response|item|問題?|設問|解答|回答|第)[\s._#(-]*` + number + `問?(?:[\s.:)、]+|$|\b)|[(\[【#]?` + number + `(?:[)\]】、]\s*|[.:]\s+|\.?$))`),
		digits:      regexp.MustCompile(`\d+`),
		instruction: regexp.MustCompile(`(?i)^(please )?(translate\b|(put|say|write)\b[^:\n]*\bjapanese\b)[^:\n]*[:\n]\s*`),
		quoted:      regexp.MustCompile(`(?i)^(?:how do you say|(?:please )?(?:translate|put|say|write))\s+["“](.+)["”]\s+in(?:to)? japanese\W*$`),
		latin:       regexp.MustCompile(`[\p{Latin}\d"'“‘$][\p{Latin}\d -~’‘“”–—]*`),
	}
})

// parseLabel reads "Q3", "問1(2)", "3. I like tea." or "次の文を訳しなさい：I like tea.".
func parseLabel(text string) label {
	var l label
	p := labelPatterns()
	text = strings.TrimSpace(norm.NFKC.String(p.circled.ReplaceAllString(text, "($0)")))
	text = p.unspaced.ReplaceAllString(text, "$1 $2")
	if match := p.numbered.FindStringSubmatch(text); match != nil {
		// A spreadsheet may save 3 as 3.0.
		l.id, l.numbered = numbersIn(strings.TrimSuffix(match[1]+match[2], ".0")), true
		text = text[len(match[0]):]
	}
	text = p.quoted.ReplaceAllString(p.instruction.ReplaceAllString(text, ""), "$1")
	for _, run := range p.latin.FindAllString(withoutAsides(text), -1) {
		if run = strings.Join(strings.Fields(run), " "); len(run) > len(l.english) && isSentence(run) {
			l.english = run
		}
	}
	if l == (label{}) {
		l.id = text
	}
	return l
}

// numbersIn writes 01(2) as 1-2.
func numbersIn(text string) string {
	numbers := labelPatterns().digits.FindAllString(text, -1)
	for i, number := range numbers {
		if n, err := strconv.Atoi(number); err == nil {
			numbers[i] = strconv.Itoa(n)
		}
	}
	return strings.Join(numbers, "-")
}

func isSentence(text string) bool {
	return strings.ContainsFunc(text, unicode.IsLetter) && (strings.Count(text, " ") >= 2 || strings.ContainsAny(text[len(text)-1:], ".?!"))
}

func namesExercise(heading string) bool {
	name := parseLabel(heading)
	return name.english != "" || name.numbered
}

// foldID is equal for two spellings of one ID. 1-1 and 11 are two IDs.
func foldID(id string) string { return sheet.Fold(id) + numbersIn(id) }

// foldEnglish is equal for two spellings of one sentence. A question differs from the statement in the same words.
func foldEnglish(english string) string {
	if strings.ContainsAny(english, "?？") {
		return sheet.Fold(english) + "?"
	}
	return sheet.Fold(english)
}
