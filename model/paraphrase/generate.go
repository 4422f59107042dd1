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
	model   Model
	english string     // the writer's, or else the model's translation of the anchor
	pivoted bool       // whether english is the model's
	anchor  *candidate // the sentence that all others are checked against
	written bool       // whether the anchor is the writer's
}

// effort is how widely a search looks.
type effort struct{ translations, rewordings, perturbations, rewrites, examined int }

// A request with its English comes from a teacher, who can wait a little longer than a writer at the cursor.
var (
	withEnglish    = effort{translations: 32, rewordings: 12, perturbations: 12, rewrites: 80, examined: 40}
	withoutEnglish = effort{translations: 20, rewordings: 12, perturbations: 4, rewrites: 60, examined: 24}
)

// vetted generates widely and returns the candidates with the trust that vetting gives them, with the sentence that they were checked against.
func (e *Engine) vetted(ctx context.Context, english string, original *sentence) (*sentence, []*candidate, error) {
	if original != nil && (e.model == nil || !original.suitsModel()) {
		return original, byRules(original), ctx.Err()
	}
	s := &search{model: e.model, english: english, written: original != nil}
	candidates := s.generate(original)
	if s.anchor == nil || ctx.Err() != nil {
		return nil, nil, ctx.Err()
	}
	return s.anchor.sentence, s.examine(candidates), ctx.Err()
}

// suitsModel reports whether the sentence is like those that the model learned from: short, whole and everyday.
func (s *sentence) suitsModel() bool {
	return !s.setting.long && !s.businesslike() && s.deference() == "" && !s.isFormula() && (s.closing() != "" || !s.predicate.Bare)
}

func (s *search) effort() effort {
	if s.pivoted {
		return withoutEnglish
	}
	return withEnglish
}

// generate returns candidates from the rules, beam search and perturbation. It settles the English and the anchor.
func (s *search) generate(original *sentence) []*candidate {
	if s.english == "" {
		s.pivoted = true
		if pivots := s.model.Translate(translator.Request{Direction: translator.JaToEn, Source: original.text, Beam: 3, Unchecked: true})[0]; len(pivots) > 0 {
			s.english = pivots[0].Text
		}
	}
	effort := s.effort()
	requests := []translator.Request{{Direction: translator.EnToJa, Source: s.english, Beam: effort.translations, Perturbations: s.model.Spread(effort.perturbations)}}
	if s.written {
		s.anchor = &candidate{sentence: original, trust: 1}
		requests = append(requests, translator.Request{Direction: translator.JaToJa, Source: original.text, Beam: effort.rewordings})
	}
	var decoded []*candidate
	for _, output := range slices.Concat(s.model.Translate(requests...)...) {
		text := output.Text
		if s.written {
			text = original.punctuateAlike(text)
		}
		if !slices.ContainsFunc(decoded, func(c *candidate) bool { return c.text == text }) {
			decoded = append(decoded, &candidate{sentence: analyse(text, setting{})})
		}
	}
	if !s.written {
		if decoded = s.chooseAnchor(decoded); s.anchor == nil {
			return nil
		}
	}
	s.anchor.setting.english = s.english
	candidates := s.anchor.rewrites(effort.rewrites)
	made := map[string]bool{bare(s.anchor.text): true}
	for _, c := range candidates {
		made[bare(c.text)] = true
	}
	for _, c := range decoded {
		if made[bare(c.text)] || !s.anchor.canBecome(c.sentence) {
			continue
		}
		if made[bare(c.text)] = true; s.written {
			c.differences = compare(s.anchor.sentence, c.sentence)
		}
		if s.admits(c) {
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

// chooseAnchor takes the translation that the model believes most in both directions, and returns the well-formed ones.
func (s *search) chooseAnchor(translations []*candidate) []*candidate {
	translations = slices.DeleteFunc(translations, func(c *candidate) bool { return len(c.slips()) > 0 || c.stutters() })
	var questions batch
	for _, c := range translations {
		questions.ask(translator.EnToJa, s.english, c.text, &c.forward)
		questions.ask(translator.JaToEn, c.text, s.english, &c.backward)
	}
	questions.run(s.model)
	if len(translations) > 0 {
		s.anchor = slices.MaxFunc(translations, func(a, b *candidate) int { return cmp.Compare(a.standing(), b.standing()) })
		for _, c := range translations {
			c.differences = compare(s.anchor.sentence, c.sentence)
		}
		s.anchor.trust = s.translationTrust(s.anchor, translations)
	}
	return translations
}

// stutters reports whether a content word comes twice, as a decoder's output does when it loses its place.
func (s *sentence) stutters() bool {
	seen := map[string]bool{}
	for _, c := range s.meaning() {
		if c.class <= manner && c.key != "" && seen[c.key] {
			return true
		}
		seen[c.key] = true
	}
	return false
}

// examine asks the model how likely each candidate is, and then whether the likeliest still say what the English says.
func (s *search) examine(candidates []*candidate) []*candidate {
	var questions batch
	for _, c := range append(candidates, s.anchor) {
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
		if c.isSure() || c.backward.Tokens > 0 {
			return false
		}
		doubtful++
		return doubtful > s.effort().examined
	})
	for _, c := range append(candidates, s.anchor) {
		if (c == s.anchor || !c.isSure()) && c.backward.Tokens == 0 {
			questions.ask(translator.JaToEn, c.text, s.english, &c.backward)
		}
	}
	questions.run(s.model)
	for _, c := range candidates {
		c.trust = s.trust(c)
		c.appeal = s.likeliness(c)
	}
	if !s.written {
		// The best-vetted translation leads, and the notes say how the others differ from it.
		s.anchor.appeal = 100
		candidates = append(candidates, s.anchor)
	}
	return candidates
}

// isSure reports whether rules that hold in every context made the candidate.
func (c *candidate) isSure() bool {
	return c.edits != nil && !slices.ContainsFunc(c.edits, func(e edit) bool { return e.unsure })
}

// byRules rewrites what the model never saw: long or technical prose, mail and list items. Each edit stays inside
// its clause. One that holds in some senses only is left out, since nothing can confirm it.
func byRules(original *sentence) []*candidate {
	candidates := slices.DeleteFunc(original.rewrites(withEnglish.rewrites), func(c *candidate) bool { return !c.isSure() })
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
