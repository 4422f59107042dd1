package paper

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"tensaku/model/english"
	"tensaku/model/feedback"
	"tensaku/model/feedback/detect"
	"tensaku/model/feedback/paper"
	"tensaku/model/locale"
	"tensaku/trainer/eval"
)

// Tally counts a checker's comments against a corpus's. Rules stand in for the paper's judge:
// a comment is partly apt if it is on the right word and advises the reference's preposition, or like it none,
// and apt if every word that it quotes is also in the sentence.
type Tally struct {
	Wanted, Made int
	// Strict counts apt comments, and Relaxed partly apt ones too. BLEU sums the sentence BLEU of those on the right word.
	Strict, Relaxed, BLEU float64
}

// Measures returns recall, precision and F for one of the tally's sums.
func (t Tally) Measures(right float64) (recall, precision, f float64) {
	return right / float64(max(t.Wanted, 1)), right / float64(max(t.Made, 1)), 2 * right / float64(max(t.Wanted+t.Made, 1))
}

// Score checks the sentences. The second tally leaves out those with no comment, as the paper does for its encoder-decoder.
func Score(checker feedback.Checker, sentences []Sentence, sensitivity float32) (all, commented Tally) {
	for batch := range slices.Chunk(sentences, 4*batchSize) {
		typed := texts(batch)
		for i, analysis := range checker.Analyze(typed) {
			findings := checker.Findings(typed[i], analysis, feedback.Options{Language: locale.English, Sensitivity: sensitivity})
			all.add(batch[i], typed[i], findings, true)
			if len(batch[i].Comments) > 0 {
				commented.add(batch[i], typed[i], findings, true)
			}
		}
	}
	return all, commented
}

func (t *Tally) add(s Sentence, typed string, findings []feedback.Finding, withBLEU bool) {
	t.Wanted, t.Made = t.Wanted+len(s.Comments), t.Made+len(findings)
	if len(findings) == 0 || len(s.Comments) == 0 {
		return
	}
	words := english.Words(typed)
	for _, comment := range s.Comments {
		at := slices.IndexFunc(findings, func(f feedback.Finding) bool { return f.Start == words[comment.Word].Start })
		if at < 0 {
			continue
		}
		finding, reference := findings[at], paper.Display(comment.Text)
		if withBLEU {
			t.BLEU += eval.SentenceBLEU(finding.Message, reference)
		}
		// A finding with a fix was fitted to this sentence, and its wording follows no corpus's conventions.
		advice, fitted := advised(finding.Message), quotesSentence(finding.Message, words)
		if len(finding.Fixes) > 0 {
			advice, fitted = added(typed, finding.Fixes[0]), true
			if advice == english.None && !removes(typed, finding.Fixes[0]) {
				continue
			}
		}
		if advice == advised(reference) {
			t.Relaxed++
			if fitted {
				t.Strict++
			}
		}
	}
}

var (
	suggestion = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`'(\pL+)'`) })
	quotation  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`“([^”]*)”`) })
)

// advised returns the first preposition that a comment has in single quotes.
func advised(comment string) english.Preposition {
	for _, match := range suggestion().FindAllStringSubmatch(comment, -1) {
		if p := english.PrepositionOf(match[1]); p != english.None {
			return p
		}
	}
	return english.None
}

func quotesSentence(comment string, words []english.Word) bool {
	for _, match := range quotation().FindAllStringSubmatch(comment, -1) {
		for quoted := range strings.FieldsSeq(strings.ToLower(match[1])) {
			if !slices.ContainsFunc(words, func(w english.Word) bool { return english.Lemma(w.Lower()) == english.Lemma(quoted) }) {
				return false
			}
		}
	}
	return true
}

// surplus returns a preposition that a has more often than b.
func surplus(a, b string) english.Preposition {
	var counts [english.PrepositionCount]int
	for _, word := range english.Words(b) {
		counts[english.PrepositionOf(word.Text)]--
	}
	for _, word := range english.Words(a) {
		p := english.PrepositionOf(word.Text)
		if counts[p]++; p != english.None && counts[p] > 0 {
			return p
		}
	}
	return english.None
}

func added(sentence string, fix detect.Edit) english.Preposition {
	return surplus(fix.Apply(sentence), sentence)
}

func removes(sentence string, fix detect.Edit) bool {
	return surplus(sentence, fix.Apply(sentence)) != english.None
}

// tune sets the thresholds with the best strict F, and returns it. It tries quantiles of the values that occur.
func tune(checker *paper.Checker, dev []Sentence) (best float64) {
	typed := texts(dev)
	analyses := checker.Analyze(typed)
	var detections, fits []float32
	for _, analysis := range analyses {
		for _, remark := range paper.Remarks(analysis) {
			detections, fits = append(detections, remark.Detection), append(fits, remark.Fit)
		}
	}
	var chosen paper.Thresholds
	for _, detection := range quantiles(detections, 0, .2, .4, .5, .6, .7, .8, .85, .9, .93, .95, .97, .98, .99) {
		for _, fit := range quantiles(fits, 0, .2, .4, .6, .7, .8, .9) {
			checker.Thresholds = paper.Thresholds{Detection: detection, Fit: fit}
			var t Tally
			for i, s := range dev {
				t.add(s, typed[i], checker.Findings(typed[i], analyses[i], feedback.Options{}), false)
			}
			if _, _, f := t.Measures(t.Strict); f >= best {
				best, chosen = f, checker.Thresholds
			}
		}
	}
	checker.Thresholds = chosen
	return best
}

func quantiles(values []float32, shares ...float64) (picked []float32) {
	slices.Sort(values)
	for _, share := range shares {
		if at := int(share * float64(len(values))); at < len(values) {
			picked = append(picked, values[at])
		}
	}
	return picked
}
