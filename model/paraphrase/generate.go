package paraphrase

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strings"

	"tensaku/model/japanese"
	"tensaku/model/seq2seq/translator"
)

// search is the work on one request.
type search struct {
	*Engine
	english string     // the writer's, or else the model's translation of the anchor
	pivoted bool       // whether english is the model's
	anchor  *candidate // the sentence that all others are checked against
	written bool       // whether the anchor is the writer's
	votes   votes      // of the translations
	// anchorDistance is how far the anchor lies from the votes.
	anchorDistance float64
	unknown        []string // words of the source that the model can only copy
}

// effort is how widely a search looks.
type effort struct{ translations, rewordings, perturbations, rewrites, examined int }

// A request with its English comes from a teacher, who can wait a little longer than a writer at the cursor.
var (
	withEnglish    = effort{translations: 32, rewordings: 32, perturbations: 12, rewrites: 60, examined: 36}
	withoutEnglish = effort{translations: 12, rewordings: 20, perturbations: 4, rewrites: 24, examined: 14}
)

func (e *Engine) search(english string, original *sentence) *search {
	s := &search{Engine: e, english: english, pivoted: english == "", written: original != nil}
	if s.written {
		s.anchor = &candidate{sentence: original, trust: 1}
	}
	return s
}

// vetted generates widely, and returns the candidates with the trust that vetting gives them.
func (e *Engine) vetted(ctx context.Context, english string, original *sentence) []*candidate {
	if original != nil && (e.model == nil || !original.suitsModel()) {
		return byRules(original)
	}
	return e.search(english, original).run(ctx)
}

// run returns the candidates, the most appealing first.
func (s *search) run(ctx context.Context) []*candidate {
	decoded := s.decode()
	if s.anchor == nil || ctx.Err() != nil {
		return nil
	}
	s.anchor.setting.english, s.anchor.setting.pivoted = s.english, s.pivoted
	candidates := s.withDecoded(s.anchor.rewrites(s.effort().rewrites, true), decoded)
	s.rank(candidates)
	if ctx.Err() != nil {
		return nil
	}
	if s.written && math.IsInf(float64(s.anchor.forward.LogProb), -1) { // the English is empty, or too long for the model
		return byRules(s.anchor.sentence)
	}
	s.examine(candidates)
	return candidates
}

// suitsModel reports whether the sentence is like those that the model learned from: short, whole and everyday.
func (s *sentence) suitsModel() bool {
	return !s.setting.long && !s.businesslike() && !s.technical() && !s.isFormula() && (s.closing() != "" || !s.predicate.Bare)
}

func (s *search) effort() effort {
	if s.pivoted {
		return withoutEnglish
	}
	return withEnglish
}

// decode settles the English and the anchor. It returns what beam search and perturbation write from the English alone,
// and from both at once.
func (s *search) decode() []*candidate {
	if s.pivoted {
		if pivots := s.model.Translate(translator.Request{Direction: translator.JaToEn, Source: s.anchor.text, Beam: 3, Unchecked: true})[0]; len(pivots) > 0 {
			s.english = pivots[0].Text
		}
		s.unknown = s.model.Unknown(translator.JaToEn, s.anchor.text)
	} else {
		s.unknown = s.model.Unknown(translator.EnToJa, s.english)
	}
	effort := s.effort()
	var translations, rewordings []*candidate
	translate := func() {
		translations = s.write(translator.Request{Direction: translator.EnToJa, Source: s.english, Beam: effort.translations, Perturbations: s.model.Spread(effort.perturbations)})
		s.votes = countVotes(translations)
	}
	reword := func() {
		rewordings = s.write(translator.Request{Direction: translator.JaToJa, Source: s.anchor.text, English: s.english, Beam: effort.rewordings})
	}
	if s.written {
		together(translate, reword)
	} else if translate(); s.chooseAnchor(translations) {
		reword()
	}
	return append(translations, rewordings...)
}

func (s *search) write(request translator.Request) (decoded []*candidate) {
	for _, output := range s.model.Translate(request)[0] {
		if s.written {
			output.Text = s.anchor.punctuateAlike(output.Text)
		}
		decoded = append(decoded, &candidate{sentence: analyse(output.Text, setting{}), decoded: true, searched: output.LogProb})
	}
	return decoded
}

// withDecoded adds the decoded sentences that are new and have no plain fault, and the anchor if the model wrote it.
func (s *search) withDecoded(candidates, decoded []*candidate) []*candidate {
	made := map[string]*candidate{bare(s.anchor.text): s.anchor}
	for _, c := range candidates {
		made[bare(c.text)] = c
	}
	for _, c := range decoded {
		if earlier := made[bare(c.text)]; earlier != nil {
			earlier.decoded = true
			continue
		}
		if made[bare(c.text)] = c; s.admits(c) {
			candidates = append(candidates, c)
		}
	}
	if !s.written {
		candidates = slices.Insert(candidates, 0, s.anchor)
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

// rank asks the model how likely each candidate is, and sorts them by appeal.
func (s *search) rank(candidates []*candidate) {
	var questions batch
	for _, c := range append(slices.Clip(candidates), s.anchor) {
		questions.ask(translator.EnToJa, s.english, c.text, &c.forward)
		questions.ask(translator.JaToJa, s.anchor.text, c.text, &c.reworded)
	}
	questions.run(s.model)
	for _, c := range candidates {
		c.described = s.appealFeatures(c)
		c.appeal = s.judge.Appeal.Odds(c.described)
	}
	slices.SortStableFunc(candidates, func(a, b *candidate) int { return cmp.Compare(b.appeal, a.appeal) })
}

// examine asks whether the first of the doubtful candidates still say what the English and the anchor say, and so for each of
// their checked edits alone. The rest stay untrusted.
func (s *search) examine(candidates []*candidate) {
	doubtful := []*candidate{s.anchor}
	for _, c := range candidates {
		if len(doubtful) > s.effort().examined || s.written && c.isCertain() {
			continue
		}
		for _, other := range candidates {
			partAlone := len(other.edits) == 1 && !other.isCertain() && slices.Contains(c.edits, other.edits[0])
			if (other == c || partAlone) && !slices.Contains(doubtful, other) {
				doubtful = append(doubtful, other)
			}
		}
	}
	var questions batch
	for _, c := range doubtful {
		questions.ask(translator.JaToEn, c.text, s.english, &c.backward)
		questions.ask(translator.JaToJa, c.text, s.anchor.text, &c.restored)
	}
	questions.run(s.model)
	_, _, s.anchorDistance = s.votes.support(s.anchor.sentence)
	for _, c := range doubtful[btoi(s.written):] {
		c.trust = s.judge.Trust.Probability(s.trustFeatures(c))
	}
	s.inheritTrust(candidates)
}

// inheritTrust makes a rewrite no surer than the anchor, nor than any of its edits that was also examined alone.
func (s *search) inheritTrust(candidates []*candidate) {
	alone := map[edit]float64{}
	for _, c := range candidates {
		if len(c.edits) == 1 && c.examined() && !c.isCertain() {
			alone[c.edits[0]] = c.trust
		}
	}
	for _, c := range candidates {
		if c.isCertain() && !c.examined() {
			c.trust = s.anchor.trust * ruleTrust
		}
		for _, e := range c.edits {
			c.trust = min(c.trust, cmp.Or(alone[e], 1), s.anchor.trust)
		}
	}
}

// byRules rewrites what the model never saw: long or technical prose, mail and list items. Each edit stays inside
// its clause. One that holds in some senses only is left out, since nothing can confirm it.
func byRules(original *sentence) []*candidate {
	const limit = 80
	candidates := original.rewrites(limit, false)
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
