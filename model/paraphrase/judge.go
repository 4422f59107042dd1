package paraphrase

import (
	"context"
	"strings"

	"tensaku/model/japanese/phrases"
	"tensaku/model/logistic"
)

// defaultMinScore is the least probability of being right at which an alternative is offered. It is lowest where both
// languages vouch for a candidate, and highest where no person's Japanese does.
func (r Request) defaultMinScore() float64 {
	switch {
	case strings.TrimSpace(r.Japanese) == "":
		return 0.92
	case strings.TrimSpace(r.English) == "":
		return 0.85
	}
	return 0.8
}

// ruleTrust is that probability for a rewrite that holds in every context.
const ruleTrust = 0.97

// Judge weighs what is known of a candidate. tensaku-train judge fits it to a translator.
type Judge struct {
	// Appeal gives the log-odds that a person would write the candidate, and Trust the probability that it is right.
	Appeal  logistic.Weights `json:"appeal"`
	Trust   logistic.Weights `json:"trust"`
	Phrases phrases.Counts   `json:"-"`
}

// Case is a candidate as a Judge sees it.
type Case struct {
	Text   string
	Appeal []logistic.Feature
	Trust  []logistic.Feature // nil if it was not examined
}

// Cases returns every candidate for a request, the most appealing first, for fitting a Judge.
func (e *Engine) Cases(ctx context.Context, request Request) (cases []Case) {
	var original *sentence
	if request.Japanese != "" {
		if original = analyse(request.Japanese, setting{}); len(original.slips()) > 0 || !original.suitsModel() {
			return nil
		}
	}
	s := e.search(request.English, original)
	for _, c := range s.run(ctx) {
		one := Case{Text: c.text, Appeal: c.described}
		if c.examined() {
			one.Trust = s.trustFeatures(c)
		}
		cases = append(cases, one)
	}
	return cases
}
