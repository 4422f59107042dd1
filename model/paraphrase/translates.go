package paraphrase

// leastTranslation is the mean log-probability of a token, over both directions, above which two sentences translate each other.
const leastTranslation = -2.5

// Translates reports whether the model confirms that a Japanese sentence is the translation of an English one.
func (e *Engine) Translates(english, japanese string) bool {
	if e.model == nil {
		return false
	}
	var both evidence
	var questions batch
	questions.askBothWays(english, japanese, &both)
	questions.run(e.model)
	return (both.forward.Mean()+both.backward.Mean())/2 > leastTranslation
}
