package paraphrase

import (
	"math"

	"tensaku/model/seq2seq/translator"
)

// The figures in this file were chosen on translations kept out of the model's training, by reading what passes.

// DefaultMinScore is the least probability of being right at which an alternative is offered.
const DefaultMinScore = 0.85

// ruleTrust is that probability for a rewrite that holds in every context.
const ruleTrust = 0.97

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// likeliness is the log-odds, up to a constant, that a second translator would write the candidate.
func (s *search) likeliness(c *candidate) float64 {
	odds := 0.35*c.odds + float64(len(c.edits))
	if s.written {
		return 0.27*float64(c.forward.LogProb+c.reworded.LogProb) + odds
	}
	return 0.58*float64(c.forward.LogProb) + odds
}

// shortfall returns how much worse than the anchor a sentence explains the English, and how much less likely a translation it is.
// Being differences, they depend little on the model's strength.
func (s *search) shortfall(of evidence) (loss, rarity float64) {
	// The model cannot weigh a sentence that is too long for it: both are then -Inf.
	behind := func(a, b translator.Likelihood) float64 {
		if math.IsInf(float64(a.LogProb), -1) {
			return math.Inf(1)
		}
		return max(float64(b.LogProb-a.LogProb), 0)
	}
	return behind(of.backward, s.anchor.backward), behind(of.forward, s.anchor.forward)
}

// editTrust is the probability that an edit which needs a check is right here.
func (s *search) editTrust(e edit, of evidence) float64 {
	loss, rarity := s.shortfall(of)
	if e.check == asNatural {
		return logistic(3.5 - 0.9*loss - 0.8*rarity)
	}
	return logistic(3.3 - 0.9*loss - 0.2*rarity)
}

// rewriteTrust is the probability that a rewrite of the anchor is right.
func (s *search) rewriteTrust(c *candidate) float64 {
	trust := ruleTrust
	for _, e := range c.edits {
		trust = min(trust, 1-e.doubt)
	}
	return s.anchor.trust * trust
}

// decodedTrust is that probability for a decoded candidate. It must explain the English about as well as the
// anchor does, and be no less likely a translation.
func (s *search) decodedTrust(c *candidate) float64 {
	loss, rarity := s.shortfall(c.evidence)
	// Broken Japanese is improbable from every source.
	probability := c.forward.LogProb
	if s.pivoted {
		probability = c.reworded.LogProb
	} else if s.written {
		probability = max(probability, c.reworded.LogProb)
	}
	return s.anchor.trust * logistic(3-0.9*loss-0.3*rarity+2*math.Log(agreement(c.differences))+0.7*min(float64(probability)+4, 0))
}
