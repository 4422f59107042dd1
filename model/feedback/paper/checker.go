// Package paper holds the three methods of Nagata's feedback-comment paper, each as a feedback.Checker:
// retrieval, an attention encoder-decoder, and case frames. "tensaku-train comments" trains them.
package paper

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"tensaku/model/bundle"
	"tensaku/model/english"
	"tensaku/model/feedback"
	"tensaku/model/feedback/detect"
	"tensaku/model/locale"
)

// The methods, as a model card's Kind names them.
const (
	Retrieval = "comments/retrieval"
	Seq2seq   = "comments/seq2seq"
	Frames    = "comments/frames"
)

// MaxWords is the length of the longest sentence that is read.
const MaxWords = 200

// Parser finds each preposition's governor and object, which case frames need. The default detector is one.
type Parser interface {
	Version() string
	Analyze(sentences []string) []detect.Analysis
}

// Thresholds are the least Remark.Detection and Remark.Fit that are shown.
type Thresholds struct {
	Detection float32 `json:"detection"`
	Fit       float32 `json:"fit"`
}

// Remark is a comment that a method could make on a word. It holds numbers only, so that it may be cached.
type Remark struct {
	Word int
	// Detection is how sure the method is that the word needs a comment, from 0 to 1. Fit is how well this one suits it.
	Detection, Fit float32
	content        []int
}

// method is what differs between the three.
type method interface {
	remarks(sentences []string, words [][]english.Word) [][]Remark
	// describe returns a finding's Message and Fixes. It must bear any content, as a cache may be stale or damaged.
	describe(sentence string, words []english.Word, remark Remark) (message string, fixes []detect.Edit)
}

// Checker is one trained method.
type Checker struct {
	Thresholds Thresholds
	method     method
	kind       string
	version    string
}

// Is reports whether a file holds one of the methods.
func Is(file *bundle.Bundle) bool {
	return slices.Contains([]string{Retrieval, Seq2seq, Frames}, file.Card.Kind)
}

// Load reads a model. parser is called only for case frames.
func Load[P Parser](file *bundle.Bundle, parser func() (P, error)) (*Checker, error) {
	c := &Checker{kind: file.Card.Kind, version: file.Card.Kind + file.ID()}
	var err error
	switch c.kind {
	case Retrieval:
		c.method, err = loadRetrieval(file)
	case Seq2seq:
		c.method, err = loadWriter(file)
	case Frames:
		var p P
		if p, err = parser(); err == nil {
			c.version += p.Version()
			c.method, err = loadFrames(file, p)
		}
	default:
		err = fmt.Errorf("a model of kind %q writes no comments", c.kind)
	}
	if err := cmp.Or(err, file.JSON(thresholdsSection, &c.Thresholds)); err != nil {
		return nil, err
	}
	return c, nil
}

const thresholdsSection = "thresholds"

// SaveThresholds sets a model's thresholds.
func SaveThresholds(out *bundle.Bundle, t Thresholds) error { return out.PutJSON(thresholdsSection, t) }

// Version implements feedback.Checker.
func (c *Checker) Version() string { return c.version }

// Analyze implements feedback.Checker. Its Analysis carries a Reading for each Remark, not for each word.
func (c *Checker) Analyze(sentences []string) []detect.Analysis {
	var texts []string
	var words [][]english.Word
	var places []int
	for i, sentence := range sentences {
		if w := english.Words(sentence); len(w) > 0 && len(w) <= MaxWords {
			texts, words, places = append(texts, sentence), append(words, w), append(places, i)
		}
	}
	analyses := make([]detect.Analysis, len(sentences))
	for i, remarks := range c.method.remarks(texts, words) {
		var analysis detect.Analysis
		for _, remark := range remarks {
			analysis = append(analysis, remark.reading())
		}
		// An empty analysis is not cached, and one as long as the sentence would be read by hovers as the words' own.
		for len(analysis) == 0 || len(analysis) == len(words[i]) {
			analysis = append(analysis, detect.Reading{})
		}
		analyses[places[i]] = analysis
	}
	return analyses
}

// maxContent is what fits in a Reading's vector beside the word, at two bytes a number.
const maxContent = 126

func (r Remark) reading() detect.Reading {
	reading := detect.Reading{Swap: detect.Choice{Probability: r.Detection, Keep: r.Fit}}
	for _, number := range append([]int{r.Word}, r.content...) {
		reading.Comment = append(reading.Comment, int8(number), int8(number>>8))
	}
	return reading
}

// Remarks returns all that an Analysis from a Checker holds, whatever the thresholds.
func Remarks(analysis detect.Analysis) []Remark {
	var remarks []Remark
	for _, reading := range analysis {
		var numbers []int
		for v := reading.Comment; len(v) >= 2; v = v[2:] {
			numbers = append(numbers, int(binary.LittleEndian.Uint16([]byte{byte(v[0]), byte(v[1])})))
		}
		if len(numbers) > 1 {
			remarks = append(remarks, Remark{numbers[0], reading.Swap.Probability, reading.Swap.Keep, numbers[1:]})
		}
	}
	return remarks
}

// Findings implements feedback.Checker. Of several remarks on one word, as from retrieval's runs, the best fit wins.
func (c *Checker) Findings(sentence string, analysis detect.Analysis, options feedback.Options) []feedback.Finding {
	least := detect.Thresholds{Form: c.Thresholds.Detection}.Of(detect.Correction{}, options.Sensitivity)
	remarks := slices.DeleteFunc(Remarks(analysis), func(r Remark) bool { return r.Detection < least || r.Fit < c.Thresholds.Fit })
	if len(remarks) == 0 {
		return nil
	}
	slices.SortStableFunc(remarks, func(a, b Remark) int { return cmp.Or(a.Word-b.Word, cmp.Compare(b.Fit, a.Fit)) })
	words := english.Words(sentence)
	var findings []feedback.Finding
	for _, remark := range slices.CompactFunc(remarks, func(a, b Remark) bool { return a.Word == b.Word }) {
		if remark.Word >= len(words) {
			break
		}
		if message, fixes := c.method.describe(sentence, words, remark); Display(message) != "" {
			findings = append(findings, feedback.Finding{
				Span: words[remark.Word].Span, Rule: strings.ReplaceAll(c.kind, "/", "-"), Confidence: remark.Detection,
				// A comment cannot be told from the fix that it names, so a hint is only the place.
				Message: Display(message), Hint: placeHint.In(options.Language), Fixes: fixes,
			})
		}
	}
	return findings
}

var placeHint = locale.Text{En: "Check the preposition at or after this word.", Ja: "この語、またはその直後の前置詞を確認しましょう。"}
