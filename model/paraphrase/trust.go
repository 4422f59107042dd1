package paraphrase

import "math"

const (
	leastTrust = 0.5
	ruleTrust  = 0.97
)

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

func (c *candidate) standing() float64 {
	return float64(c.forward.LogProb)*0.5 + float64(c.backward.LogProb)
}

func (s *search) admits(c *candidate) bool { return true }

func (s *search) translationTrust(c *candidate) float64 {
	return logistic(float64(c.backward.Mean()) + 1)
}

func (s *search) likeliness(c *candidate) float64 {
	return float64(c.forward.LogProb + c.reworded.LogProb)
}

func (s *search) trust(c *candidate) float64 {
	if c.isSure() {
		return ruleTrust
	}
	return agreement(c.differences) - 0.3
}

func (s *search) appeal(c *candidate) float64 { return s.likeliness(c) }
