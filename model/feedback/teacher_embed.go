package feedback

import (
	"slices"
	"strings"

	"tensaku/model/english"
	"tensaku/model/feedback/bank"
	"tensaku/model/feedback/detect"
	"tensaku/model/locale"
)

// reading is what the detector makes of a teacher's example. It holds none of the example's words.
type reading struct {
	fault  fault
	change bank.Change
	// fixed is false where neither the teacher nor the detector says what the right word is.
	fixed bool
	// head and noun index the words that the error is tied to. Either may be detect.NoWord.
	head, noun int
	use        use
	// doubt is kept in steps of 1/255.
	doubt  float32
	vector []byte
}

// fault is what keeps a row from being used.
type fault byte

const (
	noFault fault = iota
	noBrackets
	noComment
	tooLong
	fixUnchanged
	fixUnsupported
	damaged
)

var faults = [...]locale.Text{
	noBrackets:     {En: "put one pair of square brackets around the faulty word, as in “We [discussed] about it.”", Ja: "誤りのある語を角かっこ一組で囲んでください（例: We [discussed] about it.）"},
	noComment:      {En: "the comment is empty", Ja: "コメントが空です"},
	tooLong:        {En: "the sentence is too long; give one sentence of at most 100 words", Ja: "例文が長すぎます。100 語以内の一文にしてください"},
	fixUnchanged:   {En: "the fix is the same as the sentence", Ja: "訂正文が例文と同じです"},
	fixUnsupported: {En: "the fix must be the whole sentence, and change a preposition or an -ing form near the brackets", Ja: "訂正文には文全体を書き、角かっこの近くの前置詞か -ing 形を直してください"},
	damaged:        {En: "its cached vector is damaged; run “tensaku cache clear”", Ja: "キャッシュされたベクトルが壊れています。tensaku cache clear を実行してください"},
}

const (
	maxExampleWords = 120 // with punctuation; word indexes must fit a byte
	bracketReach    = 5   // words between the brackets and the error, as in "[spent] a lot of money for"
	readingFormat   = 1
	readingHeader   = 11
)

// example is a teacher's sentence without its brackets, which held words first to last.
type example struct {
	text        string
	first, last int
}

func parseExample(sentence string) (example, fault) {
	sentence = asciiBrackets(sentence)
	before, rest, _ := strings.Cut(sentence, "[")
	inside, after, closed := strings.Cut(rest, "]")
	e := example{text: before + inside + after, first: -1}
	if !closed || strings.ContainsAny(e.text, "[]") {
		return e, noBrackets
	}
	words := english.Words(e.text)
	for i, word := range words {
		if overlap(word.Span, english.Span{Start: len(before), End: len(before) + len(inside)}) {
			if e.last = i; e.first < 0 {
				e.first = i
			}
		}
	}
	switch {
	case e.first < 0:
		return e, noBrackets
	case len(words) > maxExampleWords:
		return e, tooLong
	}
	return e, noFault
}

// asciiBrackets replaces the full-width brackets that a Japanese input method types.
func asciiBrackets(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\uFF3B", "["), "\uFF3D", "]")
}

// Embed implements Teachable.
func (t *Tutor) Embed(rows []TeacherRow) [][]byte {
	examples, readings, texts := make([]example, len(rows)), make([]reading, len(rows)), make([]string, len(rows))
	for i, row := range rows {
		if examples[i], readings[i].fault = parseExample(row.Sentence); readings[i].fault == noFault {
			texts[i] = examples[i].text
		}
	}
	embedded := make([][]byte, len(rows))
	for i, analysis := range t.Analyze(texts) {
		if readings[i].fault == noFault {
			readings[i] = t.read(examples[i], analysis, rows[i].Fix)
		}
		embedded[i] = readings[i].encode()
	}
	return embedded
}

func (t *Tutor) read(e example, analysis detect.Analysis, fix string) reading {
	if len(analysis) == 0 || len(english.Words(fix)) > maxExampleWords {
		return reading{fault: tooLong}
	}
	sentence := bank.NewSentence(e.text, analysis)
	r := reading{fixed: true}
	if strings.TrimSpace(fix) == "" {
		r.change, r.fixed = guessChange(sentence, e)
	} else if r.change, r.fault = statedChange(e, fix); r.fault != noFault {
		return r
	}
	site := sentence.At(r.change)
	r.head, r.noun = t.anchors(site, e)
	r.use, r.doubt, r.vector = useOf(site, r.head), doubtAt(site), mean(analysis[site.Word].Comment)
	return r
}

func statedChange(e example, fix string) (bank.Change, fault) {
	fix = strings.NewReplacer("[", "", "]", "").Replace(asciiBrackets(fix))
	words, fixed := english.Words(e.text), english.Words(fix)
	if slices.EqualFunc(words, fixed, func(a, b english.Word) bool { return a.Text == b.Text }) {
		return bank.Change{}, fixUnchanged
	}
	change, found := bank.ChangeBetween(e.text, fix, e.last+1)
	if !found || change.Word < e.first-bracketReach || change.Word > e.last+bracketReach || 2*len(fixed) < len(words) {
		return change, fixUnsupported
	}
	return change, noFault
}

// plausible is the least probability at which the detector's choice is taken for the fix that the teacher left out.
const plausible = 0.05

// guessChange takes the likeliest change at the brackets, or else only finds the preposition or the gap there.
func guessChange(s *bank.Sentence, e example) (best bank.Change, fixed bool) {
	from, to := e.first, e.last
	bracketed := slices.IndexFunc(s.Words[from:to+1], func(w english.Word) bool { return english.PrepositionOf(w.Text) != english.None })
	if bracketed >= 0 {
		from, to = from+bracketed, from+bracketed
	} else {
		from, to = max(0, from-bracketReach), min(len(s.Words)-1, to+bracketReach)
	}
	var bestScore float32
	for i := from; i <= to; i++ {
		belongs := e.first <= i && i <= e.last+1 || int(s.Analysis[i].Governor) == e.last || s.At(bank.Change{Word: i, Wrong: s.Preposition(i)}).Object == e.last
		for _, w := range weighed(s, i) {
			score := w.probability
			if w.Wrong == w.Right {
				score /= 2 // A preposition's change includes its verb's.
			}
			if belongs && score > max(bestScore, plausible) && (bracketed < 0 || w.Wrong != english.None) {
				best, bestScore = w.Change, score
			}
		}
	}
	if bestScore > 0 {
		return best, true
	}
	for _, i := range []int{e.first + max(bracketed, 0), e.last + 1, e.first - 1, e.first - 2} {
		if s.Preposition(i) != english.None {
			return bank.Change{Word: i, Wrong: s.Preposition(i)}, false
		}
	}
	return bank.Change{Word: min(e.last+1, len(s.Words)-1)}, false
}

// anchors finds the words that an error is tied to: the one in brackets, else those that the bank names, else its governor.
func (t *Tutor) anchors(site bank.Site, e example) (head, noun int) {
	switch {
	case e.first < site.Word:
		return min(e.last, site.Previous), detect.NoWord
	case e.last >= site.Next && site.Form == detect.SameForm:
		return detect.NoWord, site.Object
	}
	if match, found := t.index().retrieve(site); found && match.Head.Entry != "" {
		return match.Head.Index, detect.NoWord
	} else if found && match.Pattern.After.Anchored() && site.Object < len(site.Words) {
		return detect.NoWord, site.Object
	}
	if governor := site.Governor(); site.Tagged(governor, english.Verb, english.Adjective, english.Noun) || site.Object >= len(site.Words) {
		return governor, detect.NoWord
	}
	return detect.NoWord, site.Object
}

func (r reading) encode() []byte {
	var fixed byte
	if r.fixed {
		fixed = 1
	}
	c := r.change
	return append([]byte{
		readingFormat, byte(r.fault), byte(c.Word), byte(c.Wrong), byte(c.Right), byte(c.Form),
		fixed, byte(r.head), byte(r.noun), byte(r.use), byte(255 * r.doubt),
	}, r.vector...)
}

func decodeReading(b []byte) reading {
	if len(b) < readingHeader || b[0] != readingFormat || int(b[1]) >= len(faults) || int(max(b[3], b[4])) >= english.PrepositionCount {
		return reading{fault: damaged}
	}
	return reading{
		fault:  fault(b[1]),
		change: bank.Change{Word: int(b[2]), Wrong: english.Preposition(b[3]), Right: english.Preposition(b[4]), Form: detect.Form(b[5])},
		fixed:  b[6] == 1, head: int(int8(b[7])), noun: int(int8(b[8])), use: use(b[9]), doubt: float32(b[10]) / 255, vector: b[readingHeader:],
	}
}
