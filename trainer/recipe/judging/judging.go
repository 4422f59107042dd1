// Package judging fits the judge of Japanese alternatives, on sentences kept out of the translator's training.
package judging

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tensaku/model/kernel"
	"tensaku/model/paraphrase"
	"tensaku/trainer/recipe/regression"
	"tensaku/trainer/recipe/translate"
)

// Trial is the candidates for one request.
type Trial struct {
	Group   translate.Group
	Request paraphrase.Request
	Cases   []paraphrase.Case
}

// Try asks for each group's alternatives in three ways: from its English, from its first translation, and from both.
func Try(ctx context.Context, engine *paraphrase.Engine, groups []translate.Group, threads int) ([]Trial, error) {
	var trials []Trial
	for _, g := range groups {
		for _, request := range []paraphrase.Request{{English: g.English}, {Japanese: g.Japanese[0]}, {English: g.English, Japanese: g.Japanese[0]}} {
			trials = append(trials, Trial{Group: g, Request: request})
		}
	}
	kernel.Parallel(threads, len(trials), func(_, i int) {
		if ctx.Err() == nil {
			trials[i].Cases = engine.Cases(ctx, trials[i].Request)
		}
	})
	return trials, ctx.Err()
}

// Key names a candidate in a file of labels.
func (t Trial) Key(c paraphrase.Case) string {
	return key(t.Group.English, t.Group.Japanese[0], c.Text)
}

// isHuman reports whether a translator wrote the candidate.
func (t Trial) isHuman(c paraphrase.Case) bool {
	return slices.ContainsFunc(t.Group.Japanese, func(human string) bool { return translate.Bare(human) == translate.Bare(c.Text) })
}

// isRight reports whether a label accepts a candidate for this request.
func (t Trial) isRight(label Label) bool {
	if t.Request.English == "" {
		return strings.Contains(string(label), "J")
	}
	return strings.Contains(string(label), "E")
}

// The penalties, against losses that are summed, were chosen by cross-validation.
const appealRidge, trustRidge, rarestFeature = 20, 25, 8

// Fit learns appeal from what translators wrote, and trust from the labels.
func Fit(trials []Trial, labels Labels) (judge paraphrase.Judge, err error) {
	var appeal, trust []regression.Row
	for _, t := range trials {
		for _, c := range t.Cases {
			if len(t.Group.Japanese) > 1 {
				appeal = append(appeal, regression.Row{Features: c.Appeal, Holds: t.isHuman(c), Weight: 1})
			}
			if label, found := labels[t.Key(c)]; found && c.Trust != nil {
				trust = append(trust, regression.Row{Features: c.Trust, Holds: t.isRight(label), Weight: 1})
			}
		}
	}
	if len(appeal) == 0 || len(trust) == 0 {
		return judge, errors.New("a judge needs sentences with several translations, and labels for some of their candidates")
	}
	if judge.Appeal, err = regression.Fit(appeal, appealRidge, 10*rarestFeature); err == nil {
		judge.Trust, err = regression.Fit(trust, trustRidge, rarestFeature)
	}
	return judge, err
}

// Unlabelled lists the examined candidates that have no label, as lines to fill in and add to the labels.
func Unlabelled(trials []Trial, labels Labels) (lines []byte) {
	listed := map[string]bool{}
	for _, t := range trials {
		for _, c := range t.Cases {
			if key := t.Key(c); c.Trust != nil && labels[key] == "" && !listed[key] {
				listed[key] = true
				lines = fmt.Appendf(lines, "%s\t?\t%s\t%s\t%s\n", key, t.Group.English, t.Group.Japanese[0], c.Text)
			}
		}
	}
	return lines
}
