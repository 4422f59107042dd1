package phrases

import (
	"slices"
	"strings"

	"tensaku/model/japanese"
)

// Longest is the number of words in the longest run that is counted.
const Longest = 3

// Words returns a sentence's words without its marks, between two that stand for its ends.
func Words(morphemes []japanese.Morpheme) []string {
	words := append(make([]string, 0, len(morphemes)+2), "<")
	for _, m := range morphemes {
		if m.POS != japanese.Symbol {
			words = append(words, m.Surface)
		}
	}
	return append(words, ">")
}

// Frame is a noun with its particle, and the next verb or adjective, in dictionary forms.
type Frame struct{ Noun, Particle, Verb string }

// Key returns the frame's digest. An empty part stands for any.
func (f Frame) Key() Key { return KeyOf("", f.Noun, f.Particle, f.Verb) }

// Frames returns a sentence's frames.
func Frames(morphemes []japanese.Morpheme) (frames []Frame) {
	for i := 1; i < len(morphemes); i++ {
		noun, particle := morphemes[i-1], morphemes[i]
		if noun.POS != japanese.Noun || particle.POS != japanese.Particle || !strings.Contains(" が を に で と は へ ", " "+particle.Surface+" ") {
			continue
		}
		verb := i + slices.IndexFunc(morphemes[i:], func(m japanese.Morpheme) bool { return m.POS == japanese.Verb || m.POS == japanese.Adjective })
		if verb < i {
			break
		}
		if morphemes[verb].Base == "する" && morphemes[verb-1].POS == japanese.Noun {
			verb--
		}
		frames = append(frames, Frame{noun.Base, particle.Surface, morphemes[verb].Base})
	}
	return frames
}

// Tally counts a sentence's runs and frames.
func Tally(tally map[Key]int, sentence string) {
	morphemes := japanese.Morphemes(sentence)
	words := Words(morphemes)
	for first := range words {
		for end := first + 1; end <= min(first+Longest, len(words)); end++ {
			tally[KeyOf(words[first:end]...)]++
		}
	}
	for _, f := range Frames(morphemes) {
		for _, part := range []Frame{f, {"", f.Particle, f.Verb}, {f.Noun, "", f.Verb}, {"", "", f.Verb}} {
			tally[part.Key()]++
		}
	}
}
