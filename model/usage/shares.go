package usage

import (
	"tensaku/model/english"
	"tensaku/model/frames"
	"tensaku/model/locale"
)

const (
	// Shares from fewer uses than this would be mostly chance.
	fewestUses = 30
	mostShares = 5
	leastShare = 3 // percent
)

// addShares lists what the site's governor takes, with the writer's choice among them however rare it is.
func (e *Explainer) addShares(x *Explanation, s site, needless bool) {
	uses, total, direct := e.frames.Uses(s.governor().key), 0, 0
	for _, use := range uses {
		if use.Preposition == english.None {
			direct = use.Count
		} else {
			total += use.Count
		}
	}
	if total < fewestUses {
		return
	}
	own := frames.Use{Preposition: s.preposition, Infinitive: s.kind() == Infinitive}
	withThis := 0
	for _, use := range uses {
		share := shareOf(use, total, s.governor(), x.Language)
		share.Written = use.Preposition == own.Preposition && use.Infinitive == own.Infinitive
		if share.Written {
			withThis = use.Count
		}
		if share.Written || use.Preposition != english.None && len(x.Shares) < mostShares && share.Percent >= leastShare {
			x.Shares = append(x.Shares, share)
		}
	}
	if withThis == 0 {
		x.Shares = append(x.Shares, Share{Preposition: nameOf(own), Written: true})
	}
	x.Lemma = s.governor().lemma
	if needless && direct > total {
		x.Direct, x.WithThis = direct, withThis
	}
}

func shareOf(use frames.Use, total int, governor token, language locale.Language) Share {
	share := Share{Preposition: nameOf(use), Percent: percent(use.Count, total)}
	if s := usualSense(use, governor); s != nil {
		share.Meaning = locale.Text{En: s.En, Ja: s.Gloss}.In(language)
	}
	for _, object := range use.Objects {
		share.Objects = append(share.Objects, object.Word)
	}
	return share
}

// usualSense is what a preposition mostly means after a governor: nil unless the records name one sense alone.
func usualSense(use frames.Use, governor token) *sense {
	entry, kind := builtIn().entries[use.Preposition], Preposition
	if use.Infinitive {
		kind = Infinitive
	} else {
		for _, pattern := range entry.patterns {
			if pattern.governors.has(governor) {
				return pattern
			}
		}
	}
	candidates := entry.candidates(kind)
	if len(candidates) == 1 && len(entry.candidates(Particle)) == 0 {
		return candidates[0]
	}
	var found *sense
	for _, candidate := range candidates {
		if candidate.governors.has(governor) {
			if found != nil {
				return nil
			}
			found = candidate
		}
	}
	return found
}

func nameOf(use frames.Use) string {
	if use.Infinitive {
		return "to do"
	}
	return use.Preposition.String()
}

func percent(part, whole int) int { return (200*part + whole) / (2 * whole) }
