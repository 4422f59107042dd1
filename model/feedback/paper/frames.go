package paper

import (
	"errors"
	"fmt"
	"slices"

	"tensaku/model/bundle"
	"tensaku/model/english"
	"tensaku/model/feedback/detect"
	"tensaku/model/frames"
)

// Site is a frame, and where a sentence has it.
type Site struct {
	frames.Frame
	// Word is the preposition, or the word after a verb that takes a direct object.
	Word, GovernorWord int
}

// Sites returns a parsed sentence's frames: each preposition's, and each verb's that a noun phrase follows.
func Sites(words []english.Word, analysis detect.Analysis) []Site {
	if len(analysis) != len(words) {
		return nil
	}
	var sites []Site
	for i, r := range analysis {
		site := Site{Word: i, GovernorWord: int(r.Governor)}
		site.Preposition = english.PrepositionOf(words[i].Text)
		switch {
		case site.Preposition != english.None && r.Kind == detect.Preposition && r.Governor != detect.NoWord:
		case site.Preposition == english.None && i > 0 && analysis[i-1].Tag == english.Verb && opensNounPhrase(r.Tag):
			site.GovernorWord = i - 1
		default:
			continue
		}
		tag := analysis[site.GovernorWord].Tag
		if site.Governor = frames.Key(frames.Lemma(words[site.GovernorWord].Lower(), tag), tag); site.Governor == "" {
			continue
		}
		if r.Object != detect.NoWord {
			site.Object = words[r.Object].Lower()
		}
		sites = append(sites, site)
	}
	return sites
}

func opensNounPhrase(tag english.Tag) bool {
	return tag == english.Determiner || tag == english.Noun || tag == english.ProperNoun || tag == english.Pronoun
}

// SaveFrames puts the counts of native and learner text into a model file.
func SaveFrames(out *bundle.Bundle, native, learner frames.Table) {
	out.Card.Kind = Frames
	bundle.Put(out, "native", []byte(native.Encode()))
	bundle.Put(out, "learner", []byte(learner.Encode()))
}

// caseFrames is a simplification of Nagata et al. (2014), which the paper only cites: its frames have one case each.
type caseFrames struct {
	native, learner frames.Table
	parser          Parser
}

func loadFrames(file *bundle.Bundle, parser Parser) (method, error) {
	table := func(name string) (frames.Table, error) {
		text, err := bundle.Get[byte](file, name)
		if err != nil {
			return frames.Table{}, err
		}
		return frames.Parse(string(text))
	}
	native, nativeErr := table("native")
	learner, learnerErr := table("learner")
	return &caseFrames{native, learner, parser}, errors.Join(nativeErr, learnerErr)
}

func (c *caseFrames) remarks(sentences []string, words [][]english.Word) [][]Remark {
	remarks := make([][]Remark, len(sentences))
	for i, analysis := range c.parser.Analyze(sentences) {
		for _, site := range Sites(words[i], analysis) {
			if remark, flagged := c.judge(site); flagged {
				remarks[i] = append(remarks[i], remark)
			}
		}
	}
	return remarks
}

// leastNative is how often natives must use a governor before it means anything that they avoid one of its frames.
const leastNative = 30

// judge flags a frame that learners use and natives do not.
// Detection grows with the ratio of its shares among them, and Fit is the nearest native frame's share.
func (c *caseFrames) judge(site Site) (remark Remark, flagged bool) {
	native := c.native.Uses(site.Governor)
	nativeCount, nativeTotal := countOf(native, site.Preposition)
	learnerCount, learnerTotal := countOf(c.learner.Uses(site.Governor), site.Preposition)
	if learnerCount == 0 || nativeTotal < leastNative || site.Object != "" && c.native.Count(site.Frame) > 0 {
		return remark, false
	}
	others := slices.DeleteFunc(native, func(use frames.Use) bool { return use.Infinitive || use.Preposition == site.Preposition })
	if len(others) == 0 {
		return remark, false
	}
	// The nearest frame differs in its preposition alone, or failing that, is the governor's commonest.
	nearest := others[max(0, slices.IndexFunc(others, func(use frames.Use) bool {
		return slices.ContainsFunc(use.Objects, func(object frames.Object) bool { return object.Word == site.Object })
	}))]
	nativeShare, learnerShare := (float32(nativeCount)+0.5)/float32(nativeTotal), float32(learnerCount)/float32(learnerTotal+1)
	remark = Remark{
		Word: site.Word, Detection: learnerShare / (learnerShare + nativeShare), Fit: float32(nearest.Count) / float32(nativeTotal),
		content: []int{site.Word, site.GovernorWord, int(nearest.Preposition)},
	}
	if site.Preposition == english.None {
		remark.Word = site.GovernorWord
	}
	return remark, learnerShare > nativeShare
}

func countOf(uses []frames.Use, preposition english.Preposition) (count, total int) {
	for _, use := range uses {
		total += use.Count
		if use.Preposition == preposition && !use.Infinitive {
			count = use.Count
		}
	}
	return count, total
}

func (*caseFrames) describe(sentence string, words []english.Word, remark Remark) (string, []detect.Edit) {
	if len(remark.content) != 3 || max(remark.content[0], remark.content[1]) >= len(words) || remark.content[2] >= english.PrepositionCount {
		return "", nil
	}
	at, governor := remark.content[0], words[remark.content[1]].Text
	wrong, right := english.PrepositionOf(words[at].Text), english.Preposition(remark.content[2])
	message := fmt.Sprintf("<<%s>> is normally followed by the <preposition> '%v', not <<%v>>.", governor, right, wrong)
	if wrong == english.None {
		message = fmt.Sprintf("<<%s>> normally needs the <preposition> '%v' before its <object>.", governor, right)
	} else if right == english.None {
		message = fmt.Sprintf("<<%s>> normally takes its <object> directly, without <<%v>>.", governor, wrong)
	}
	return message, []detect.Edit{detect.Complete(sentence, words, nil, detect.Correction{Word: at, Wrong: wrong, Right: right}).Fix}
}
