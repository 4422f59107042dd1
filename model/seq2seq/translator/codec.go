package translator

import (
	"fmt"
	"slices"
	"strings"

	"tensaku/model/english"
	"tensaku/model/seq2seq"
)

// Slots is how many distinct words of one sentence can pass through. Their tokens follow the reserved ones.
const Slots = 6

// Codec turns words into tokens and back. A name, number or unknown word becomes a slot, which the network copies.
type Codec struct {
	Vocabularies [2]*seq2seq.Vocabulary // by Language
}

// NewCodec makes vocabularies of the given words, which the network then knows by themselves.
func NewCodec(englishWords, japaneseWords []string) Codec {
	var slots, endingTokens []string
	for i := range Slots {
		slots = append(slots, fmt.Sprintf("<slot %d>", i))
	}
	for _, e := range endings {
		endingTokens = append(endingTokens, e.token)
	}
	return Codec{[2]*seq2seq.Vocabulary{
		seq2seq.NewVocabulary(slices.Concat(slots, endingTokens, englishWords)),
		seq2seq.NewVocabulary(slices.Concat(slots, japaneseWords)),
	}}
}

// rare reports whether a word can only be copied.
func (c Codec) rare(language Language, word Word) bool {
	if !word.Portable || c.Vocabularies[language].Has(word.Key) {
		return false
	}
	if language == English {
		_, spelled := spellEnglish(nil, c.Vocabularies[English], word.Key)
		return !spelled
	}
	return true
}

// passing returns the distinct words of a source that must reach the target unchanged.
func (c Codec) passing(direction Direction, source []Word) []Word {
	var words []Word
	for _, word := range source {
		if (c.rare(direction.From(), word) || direction == JaToJa && word.Name) && !slices.ContainsFunc(words, word.same) {
			words = append(words, word)
		}
	}
	return words
}

// WithoutNames returns the words with none marked as a name, so that only the rare ones pass through.
func WithoutNames(words []Word) []Word {
	words = slices.Clone(words)
	for i := range words {
		words[i].Name = false
	}
	return words
}

// encode spells a sentence, with a slot for each of the slotted words.
func (c Codec) encode(language Language, words, slotted []Word, firstSlot int) seq2seq.Sentence {
	tokens := make([]int32, 0, len(words)+2)
	for _, word := range words {
		if slot := slices.IndexFunc(slotted, word.same); slot >= 0 && slot < Slots {
			tokens = append(tokens, seq2seq.Reserved+int32((firstSlot+slot)%Slots))
		} else if language == English {
			tokens, _ = spellEnglish(tokens, c.Vocabularies[English], word.Key)
		} else {
			tokens = spellJapanese(tokens, c.Vocabularies[Japanese], word.Key)
		}
	}
	return seq2seq.Sentence{Language: int(language), Tokens: tokens}
}

// EncodePair gives a slot to each passing word that the target has too, and spells out the others.
// Across languages, a lone rare word on each side is taken for the same word, as "Muiriel" and ミュリエル are.
// Training varies firstSlot so that every slot is learned.
func (c Codec) EncodePair(direction Direction, source, target []Word, firstSlot int) seq2seq.Pair {
	var inSource, inTarget, unmatched []Word
	for _, word := range c.passing(direction, source) {
		if slices.ContainsFunc(target, word.same) {
			inSource, inTarget = append(inSource, word), append(inTarget, word)
		} else if !word.IsNumber() {
			unmatched = append(unmatched, word)
		}
	}
	if direction != JaToJa && len(unmatched) == 1 {
		partners := slices.DeleteFunc(c.passing(direction.reversed(), target), func(word Word) bool {
			return word.IsNumber() || slices.ContainsFunc(source, word.same)
		})
		if len(partners) == 1 {
			inSource, inTarget = append(inSource, unmatched[0]), append(inTarget, partners[0])
		}
	}
	return seq2seq.Pair{
		Source: c.encode(direction.From(), source, inSource, firstSlot),
		Target: c.encode(direction.To(), target, inTarget, firstSlot),
	}
}

// decode writes a target out. It is not faithful if it loses or invents a slot, or changes a number.
func (c Codec) decode(direction Direction, tokens []int32, source, slotted []Word) (text string, faithful bool) {
	pieces := make([]string, len(tokens))
	used := make([]bool, len(slotted))
	newNumber := false
	faithful = true
	for i, token := range tokens {
		if slot := int(token - seq2seq.Reserved); slot < Slots {
			if slot < len(slotted) {
				pieces[i], used[slot] = slotted[slot].Surface, true
			} else {
				faithful = false
			}
			continue
		}
		word := Word{Key: c.Vocabularies[direction.To()].Token(token)}
		pieces[i] = word.Key
		if at := slices.IndexFunc(source, word.same); at < 0 {
			newNumber = newNumber || word.IsNumber()
		} else if source[at].Portable && (direction == JaToJa || word.IsNumber()) {
			pieces[i] = source[at].Surface
		}
	}
	lostNumber := slices.ContainsFunc(source, func(w Word) bool { return w.IsNumber() && !slices.Contains(pieces, w.Surface) })
	faithful = faithful && !slices.Contains(used, false) && (!newNumber || !lostNumber)
	if direction.To() == English {
		return joinEnglish(pieces), faithful
	}
	text = joinJapanese(pieces)
	if direction == JaToJa && source[len(source)-1].Surface == "" {
		text = strings.TrimSuffix(text, "。")
	}
	return text, faithful && strings.Count(text, english.Placeholder) == placeholders(source)
}

func placeholders(words []Word) (count int) {
	for _, word := range words {
		count += strings.Count(word.Surface, english.Placeholder)
	}
	return count
}
