package paraphrase

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"tensaku/model/japanese"
	"tensaku/model/seq2seq/translator"
)

// search is the work on one request.
type search struct {
	model    Model
	english  string     // the writer's, or else the model's translation of the anchor
	pivoted  bool       // whether english is the model's
	anchor   *candidate // the sentence that all others are checked against
	written  bool       // whether the anchor is the writer's
	minScore float64
}

// effort is how widely a search looks.
type effort struct{ translations, rewordings, perturbations, rewrites, examined int }

// A request with its English comes from a teacher, who can wait a little longer than a writer at the cursor.
var (
	withEnglish    = effort{translations: 32, rewordings: 12, perturbations: 12, rewrites: 80, examined: 24}
	withoutEnglish = effort{translations: 20, rewordings: 12, perturbations: 4, rewrites: 60, examined: 12}
)

// vetted generates widely and returns the candidates with the trust that vetting gives them, with the sentence that they were checked against.
func (e *Engine) vetted(ctx context.Context, english string, original *sentence, minScore float64) (*sentence, []*candidate, error) {
	if original != nil && (e.model == nil || !original.suitsModel()) {
		return original, byRules(original), ctx.Err()
	}
	s := &search{model: e.model, english: english, written: original != nil, minScore: minScore}
	translations, rewordings := s.decode(original)
	if s.written {
		s.anchor = &candidate{sentence: original, trust: 1}
	} else {
		s.anchor = s.bestTranslation(translations)
	}
	if s.anchor == nil || ctx.Err() != nil {
		return nil, nil, ctx.Err()
	}
	candidates := s.rewrites(s.effort().rewrites)
	if s.written && !s.pivoted {
		candidates = append(candidates, s.secondAnswers(translations)...)
	}
	return s.anchor.sentence, s.examine(s.withDecoded(candidates, slices.Concat(translations, rewordings))), ctx.Err()
}

// suitsModel reports whether the sentence is like those that the model learned from: short, whole and everyday.
func (s *sentence) suitsModel() bool {
	return !s.setting.long && !s.businesslike() && !s.technical() && s.deference() == "" && !s.isFormula() && (s.closing() != "" || !s.predicate.Bare)
}

func (s *search) effort() effort {
	if s.pivoted {
		return withoutEnglish
	}
	return withEnglish
}

// decode returns what beam search and perturbation write from the English, which it settles, and from the original.
func (s *search) decode(original *sentence) (translations, rewordings []*sentence) {
	if s.english == "" {
		s.pivoted = true
		if pivots := s.model.Translate(translator.Request{Direction: translator.JaToEn, Source: original.text, Beam: 3, Unchecked: true})[0]; len(pivots) > 0 {
			s.english = pivots[0].Text
		}
	}
	effort := s.effort()
	requests := []translator.Request{{Direction: translator.EnToJa, Source: s.english, Beam: effort.translations, Perturbations: s.model.Spread(effort.perturbations)}}
	if s.written {
		requests = append(requests, translator.Request{Direction: translator.JaToJa, Source: original.text, Beam: effort.rewordings})
	}
	var decoded [2][]*sentence
	for i, outputs := range s.model.Translate(requests...) {
		for _, output := range outputs {
			if s.written {
				output.Text = original.punctuateAlike(output.Text)
			}
			decoded[i] = append(decoded[i], analyse(output.Text, setting{}))
		}
	}
	return decoded[0], decoded[1]
}

// rewrites returns what the rules make of the anchor.
func (s *search) rewrites(limit int) []*candidate {
	s.anchor.setting.english, s.anchor.setting.pivoted = s.english, s.pivoted
	candidates := s.anchor.rewrites(limit, s.vetEdits)
	for _, c := range candidates {
		c.trust = s.rewriteTrust(c)
	}
	return candidates
}

// withDecoded adds the decoded sentences that are new, and near enough to the anchor.
func (s *search) withDecoded(candidates []*candidate, decoded []*sentence) []*candidate {
	made := map[string]bool{bare(s.anchor.text): true}
	for _, c := range candidates {
		made[bare(c.text)] = true
	}
	for _, d := range decoded {
		if made[bare(d.text)] || !s.anchor.canBecome(d) {
			continue
		}
		made[bare(d.text)] = true
		if c := (&candidate{sentence: d, decoded: true, differences: compare(s.anchor.sentence, d)}); s.admits(c) {
			candidates = append(candidates, c)
		}
	}
	return candidates
}

// punctuateAlike gives a text the sentence's commas and stops, or its lack of a stop.
func (s *sentence) punctuateAlike(text string) string {
	switch closing := s.closing(); {
	case strings.ContainsAny(s.text, "，．") && !strings.ContainsAny(s.text, "、。"):
		return strings.NewReplacer("、", "，", "。", "．").Replace(text)
	case closing == "":
		return strings.TrimSuffix(text, "。")
	}
	return text
}

// examine asks the model how likely each candidate is, and then whether the likeliest still say what the English says.
func (s *search) examine(candidates []*candidate) []*candidate {
	var questions batch
	for _, c := range candidates {
		if c.forward.Tokens == 0 {
			questions.ask(translator.EnToJa, s.english, c.text, &c.forward)
		}
		if s.written {
			questions.ask(translator.JaToJa, s.anchor.text, c.text, &c.reworded)
		}
	}
	questions.run(s.model)
	slices.SortStableFunc(candidates, func(a, b *candidate) int { return cmp.Compare(s.likeliness(b), s.likeliness(a)) })

	questions = batch{}
	doubtful := 0
	candidates = slices.DeleteFunc(candidates, func(c *candidate) bool {
		if !c.decoded {
			return false
		}
		doubtful++
		return doubtful > s.effort().examined
	})
	for _, c := range candidates {
		if c.decoded {
			questions.ask(translator.JaToEn, c.text, s.english, &c.backward)
		}
	}
	questions.run(s.model)
	for _, c := range candidates {
		if c.decoded {
			c.trust = s.decodedTrust(c)
		}
		c.appeal = s.likeliness(c)
	}
	if !s.written {
		// The best-vetted translation leads, and the notes say how the others differ from it.
		s.anchor.appeal = 100
		candidates = append(candidates, s.anchor)
	}
	return candidates
}

// vetEdits asks the model about each edit that needs a check. It makes the edit alone, so that no other can hide a fault or be blamed for it.
func (s *search) vetEdits(edits []edit) []edit {
	var questions batch
	if s.written {
		questions.askBothWays(s.english, s.anchor.text, &s.anchor.evidence)
	}
	answers := make([]evidence, len(edits))
	for i, e := range edits {
		if e.check != unchecked {
			questions.askBothWays(s.english, applyAll(s.anchor.text, []edit{e}), &answers[i])
		}
	}
	questions.run(s.model)
	for i, e := range edits {
		if e.check != unchecked {
			edits[i].doubt = 1 - s.editTrust(e, answers[i])
		}
	}
	return slices.DeleteFunc(edits, func(e edit) bool { return 1-e.doubt < s.minScore })
}

// byRules rewrites what the model never saw: long or technical prose, mail and list items. Each edit stays inside
// its clause. One that holds in some senses only is left out, since nothing can confirm it.
func byRules(original *sentence) []*candidate {
	candidates := original.rewrites(withEnglish.rewrites, func(edits []edit) []edit {
		return slices.DeleteFunc(edits, func(e edit) bool { return e.check != unchecked })
	})
	reading := japanese.Reading(original.text)
	for _, c := range candidates {
		c.trust, c.appeal = ruleTrust, c.odds/2
		// In such writing a more formal way is what the writer looks for, and another spelling hardly is.
		if c.register().formality() > max(original.register().formality(), Polite.formality()) {
			c.appeal += 2 + float64(btoi(c.deference() == Honorific))
		}
		if !original.everyday() && japanese.Reading(c.text) == reading {
			c.appeal -= 2
		}
	}
	return candidates
}
