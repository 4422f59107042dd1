package grade

import (
	"cmp"
	"math"
	"slices"

	"tensaku/model/japanese"
	"tensaku/model/paraphrase"
	"tensaku/model/seq2seq/translator"
)

const (
	// shortlist is how many of the accepted answers, the most alike, an answer is compared with in full.
	shortlist = 3
	// readings is how many of the model's own translations stand beside them, as other readings of the English.
	readings = 4
)

// Evidence is what is known of one answer.
type Evidence struct {
	// Nearest is the accepted answer that it differs least from, or the model's translation if Guessed.
	Nearest     string
	Guessed     bool
	Differences []paraphrase.Difference

	// overlap is the share of sounds that it has in common with Nearest.
	overlap float64
	// fromReading is its distance from the nearest of the model's translations.
	fromReading float64
	// unknown tells that the model does not know a word in which they differ.
	unknown bool
	// inKana tells that it has under half of the kanji of Nearest, which makes both the rules and the model less sure.
	inKana bool
	// answer and nearest are how well each fits the English.
	answer, nearest fit
}

// fit is how likely the English is given a Japanese sentence, and the reverse.
type fit struct{ back, forth translator.Likelihood }

// Examine gathers the evidence on answers to one exercise.
func Examine(model Model, exercise Exercise, answers []string) []Evidence {
	if len(answers) == 0 {
		return nil
	}
	var translations []string
	for _, candidate := range model.Translate(translator.Request{Direction: translator.EnToJa, Source: exercise.English, Beam: readings})[0] {
		translations = append(translations, candidate.Text)
	}
	accepted, own := withSounds(exercise.Accepted), withSounds(translations)
	evidence := make([]Evidence, len(answers))
	texts := slices.Clone(answers)
	for i, answer := range withSounds(answers) {
		reading := nearest(own, answer, 2)
		if evidence[i] = reading; len(accepted) > 0 {
			evidence[i] = nearest(accepted, answer, shortlist)
		}
		e := &evidence[i]
		e.Guessed, e.fromReading = len(accepted) == 0, reading.distance()
		e.unknown = !slices.Equal(model.Unknown(translator.JaToEn, answer.text), model.Unknown(translator.JaToEn, e.Nearest))
		e.inKana = 2*countKanji(answer.text) < countKanji(e.Nearest)
		if !slices.Contains(texts[len(answers):], e.Nearest) {
			texts = append(texts, e.Nearest)
		}
	}
	pairs := make([]translator.Pair, 0, 2*len(texts))
	for _, text := range texts {
		pairs = append(pairs,
			translator.Pair{Direction: translator.JaToEn, Source: text, Target: exercise.English},
			translator.Pair{Direction: translator.EnToJa, Source: exercise.English, Target: text})
	}
	scores := model.Score(pairs)
	for i := range evidence {
		n := len(answers) + slices.Index(texts[len(answers):], evidence[i].Nearest)
		evidence[i].answer, evidence[i].nearest = fit{scores[2*i], scores[2*i+1]}, fit{scores[2*n], scores[2*n+1]}
	}
	return evidence
}

func countKanji(text string) int {
	return len(slices.DeleteFunc([]rune(text), func(r rune) bool { return !japanese.IsKanji(r) }))
}

// sounded is a sentence with the pairs of neighbouring kana in its reading.
type sounded struct {
	text  string
	pairs map[[2]rune]bool
}

func withSounds(texts []string) []sounded {
	all := make([]sounded, len(texts))
	for i, text := range texts {
		all[i] = sounded{text, map[[2]rune]bool{}}
		previous := '^'
		for _, r := range japanese.Reading(Normal(text)) {
			all[i].pairs[[2]rune{previous, r}], previous = true, r
		}
	}
	return all
}

func (s sounded) overlap(other sounded) float64 {
	shared := 0
	for pair := range s.pairs {
		if other.pairs[pair] {
			shared++
		}
	}
	return 2 * float64(shared) / float64(max(1, len(s.pairs)+len(other.pairs)))
}

// nearest compares an answer with the few references that sound most like it, and keeps the one it differs least from.
func nearest(references []sounded, answer sounded, few int) Evidence {
	options := make([]Evidence, len(references))
	for i, reference := range references {
		options[i] = Evidence{Nearest: reference.text, overlap: answer.overlap(reference)}
	}
	slices.SortStableFunc(options, func(a, b Evidence) int { return cmp.Compare(b.overlap, a.overlap) })
	var best Evidence
	for _, option := range options[:min(len(options), few)] {
		if option.Differences = paraphrase.Compare(option.Nearest, answer.text); option.distance() < best.distance() {
			best = option
		}
		if best.distance() == 0 {
			break
		}
	}
	return best
}

// distance sums the differences as if each were an independent chance of being wrong.
func (e Evidence) distance() float64 {
	if e.Nearest == "" {
		return math.Inf(1)
	}
	return e.weight(func(paraphrase.Kind) bool { return true })
}

func (e Evidence) weight(counts func(paraphrase.Kind) bool) (sum float64) {
	for _, d := range e.Differences {
		if counts(d.Kind) {
			sum -= math.Log(1 - min(d.Weight, 0.99))
		}
	}
	return sum
}

func (e Evidence) has(kind paraphrase.Kind) bool {
	return slices.ContainsFunc(e.Differences, func(d paraphrase.Difference) bool { return d.Kind == kind })
}

// isFirm reports whether a near answer reverses, renumbers or confuses something, which no likelihood should excuse unseen.
func (e Evidence) isFirm() bool {
	return e.isNear() && slices.ContainsFunc(e.Differences, func(d paraphrase.Difference) bool { return d.Weight > firmWeight || d.Confused })
}

// isNear reports whether the answer departs from Nearest in a place or two, and was not worded afresh.
func (e Evidence) isNear() bool { return len(e.Differences) <= 2 || e.overlap > 0.7 }
