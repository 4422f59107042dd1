package classroom

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	"tensaku/lsp/sheet"
	"tensaku/model/japanese"
	"tensaku/model/paraphrase/grade"
)

type answerExpressions struct{ separator, slash, bracketed *regexp.Regexp }

var answerPatterns = sync.OnceValue(func() answerExpressions {
	return answerExpressions{
		separator: regexp.MustCompile(`[\n|｜]|([。．？！?!])[\s　]*[/／]`),
		slash:     regexp.MustCompile(`[^\d０-９][/／]`),
		bracketed: regexp.MustCompile(`[(（][^()（）]*[)）]`),
	}
})

// acceptCell adds the answers in a cell, written as teachers write them: several together, and with optional words in brackets.
func (e *Exercise) acceptCell(path string, row int, cell string) error {
	for answer := range strings.Lines(answerPatterns().separator.ReplaceAllString(cell, "$1\n")) {
		switch answer = strings.TrimSpace(answer); {
		case grade.IsBlank(answer):
		case !grade.HasJapanese(answer):
			return sheet.Errorf(path, row, "the model answer %q is not Japanese", "模範解答 %q が日本語ではありません", answer)
		case answerPatterns().slash.MatchString(answer):
			// In 学校に／へ行く nothing tells where each choice starts and ends.
			return sheet.Errorf(path, row, "the model answer %q holds a slash: write each answer out whole, with | between them",
				"模範解答 %q にスラッシュがあります。解答は 1 つずつ全文を書き、| で区切ってください", answer)
		default:
			e.accept(withOptionalWords(answer))
			e.accept(answerPatterns().bracketed.ReplaceAllString(answer, ""))
		}
	}
	return nil
}

// withOptionalWords keeps the words in brackets, but for the reading of a kanji, as in 本（ほん）, and a remark after the sentence.
func withOptionalWords(answer string) string {
	var whole strings.Builder
	at := 0
	for _, span := range answerPatterns().bracketed.FindAllStringIndex(answer, -1) {
		before, words := answer[:span[0]], strings.Trim(answer[span[0]:span[1]], "(（)）")
		whole.WriteString(before[at:])
		last, _ := utf8.DecodeLastRuneInString(before)
		isReading := japanese.IsKanji(last) && !strings.ContainsFunc(words, func(r rune) bool { return !japanese.IsHiragana(r) }) && !isParticle(words)
		if !isReading && !grade.IsBlank(answer[span[1]:]) {
			whole.WriteString(words)
		}
		at = span[1]
	}
	return whole.String() + answer[at:]
}

func isParticle(word string) bool {
	return utf8.RuneCountInString(word) == 1 && strings.Contains("はがをにへでともの", word)
}

func (e *Exercise) accept(answer string) {
	if !grade.IsBlank(answer) && !e.Accepts(answer) {
		e.Accepted = append(e.Accepted, answer)
	}
}
