// Package eval holds the measures that the trainer reports.
package eval

import (
	"math"
	"regexp"
	"strings"
	"sync"
)

const bleuOrder = 4

// BLEU accumulates the counts of Papineni et al.'s measure. The zero value is ready to use.
type BLEU struct {
	matched, total          [bleuOrder]int
	length, referenceLength int
}

// Add counts one tokenised output against its references, of which there must be at least one.
func (b *BLEU) Add(output []string, references ...[]string) {
	nearest := len(references[0])
	for _, reference := range references {
		gap, least := abs(len(reference)-len(output)), abs(nearest-len(output))
		if gap < least || gap == least && len(reference) < nearest {
			nearest = len(reference)
		}
	}
	b.length, b.referenceLength = b.length+len(output), b.referenceLength+nearest
	for n := range bleuOrder {
		allowed := map[string]int{}
		for _, reference := range references {
			for gram, count := range ngrams(reference, n+1) {
				allowed[gram] = max(allowed[gram], count)
			}
		}
		for gram, count := range ngrams(output, n+1) {
			b.matched[n] += min(count, allowed[gram])
			b.total[n] += count
		}
	}
}

// Score returns corpus BLEU from 0 to 100, unsmoothed, as Moses's multi-bleu.perl does.
func (b *BLEU) Score() float64 {
	sum := 0.0
	for n, matched := range b.matched {
		if matched == 0 {
			return 0
		}
		sum += math.Log(float64(matched) / float64(b.total[n]))
	}
	return 100 * b.brevity() * math.Exp(sum/bleuOrder)
}

func (b *BLEU) brevity() float64 {
	return math.Exp(min(0, 1-float64(b.referenceLength)/float64(b.length)))
}

// SentenceBLEU returns sacreBLEU's default sentence score, from 0 to 1: its "13a" tokens, and exponential smoothing.
func SentenceBLEU(output, reference string) float64 {
	var b BLEU
	b.Add(tokens13a(output), tokens13a(reference))
	if b.matched[0] == 0 {
		return 0
	}
	sum, orders, smoothed := 0.0, 0, 1.0
	for ; orders < bleuOrder && b.total[orders] > 0; orders++ {
		matched := float64(b.matched[orders])
		if matched == 0 {
			smoothed /= 2
			matched = smoothed
		}
		sum += math.Log(matched / float64(b.total[orders]))
	}
	return b.brevity() * math.Exp(sum/float64(orders))
}

type spacing struct {
	pattern *regexp.Regexp
	spaced  string
}

// A stop, comma or hyphen is a token except where it belongs to a number or word; other ASCII marks always are.
var spacings13a = sync.OnceValue(func() []spacing {
	return []spacing{
		{regexp.MustCompile("[!-&(-+/:-@[-`{-~]"), " $0 "},
		{regexp.MustCompile(`(\D)([.,])`), "$1 $2 "},
		{regexp.MustCompile(`([.,])(\D)`), " $1 $2"},
		{regexp.MustCompile(`(\d)-`), "$1 - "},
	}
})

func tokens13a(text string) []string {
	text = " " + text + " "
	for _, s := range spacings13a() {
		text = s.pattern.ReplaceAllString(text, s.spaced)
	}
	return strings.Fields(text)
}

func ngrams(tokens []string, n int) map[string]int {
	counts := map[string]int{}
	for i := 0; i+n <= len(tokens); i++ {
		counts[strings.Join(tokens[i:i+n], "\x00")]++
	}
	return counts
}

func abs(n int) int { return max(n, -n) }
