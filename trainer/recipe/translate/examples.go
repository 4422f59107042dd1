package translate

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"tensaku/model/japanese"
	"tensaku/model/seq2seq"
	"tensaku/model/seq2seq/translator"
)

// sentence is split once, however many examples use it.
type sentence struct {
	text  string
	words []translator.Word
}

type example struct {
	direction      translator.Direction
	source, target *sentence
}

// Examples draws training pairs in all three directions. Each epoch is a new sample, in a new order.
type Examples struct {
	Codec translator.Codec
	seed  uint64
	// pool holds every example, and chances how likely each is to be in an epoch.
	pool     []example
	chances  []float32
	partners map[string]string // English word → the Japanese noun that translates it

	epoch int
	order []int32
}

// How often each kind of example is in an epoch. English → Japanese has the most to learn.
const (
	chanceEnToJa    = 1
	chanceJaToEn    = 0.75
	chanceReworded  = 1    // between translations of one English sentence
	chanceSimple    = 0.25 // to and from SNOW's rewrites
	chanceSimpleEn  = 0.2  // from a rewrite to English
	mostRewordings  = 4    // of one sentence, since a few have dozens
	longestExample  = 40   // in words
	rarestWord      = 3
	rarestNumber    = 60 // a rarer number is better copied
	rarestCharacter = 2
)

// NewExamples splits the corpus, and builds vocabularies of at most the given numbers of words.
func NewExamples(corpus *Corpus, englishWords, japaneseWords int, seed uint64) *Examples {
	e := &Examples{seed: seed, epoch: -1}
	known := [2]map[string]*sentence{{}, {}}
	split := func(language translator.Language, text string) *sentence {
		if known[language][text] == nil {
			known[language][text] = &sentence{text, language.Split(text)}
		}
		return known[language][text]
	}
	for _, group := range corpus.Train {
		source := split(translator.English, group.English)
		for i, text := range group.Japanese {
			target := split(translator.Japanese, text)
			e.add(translator.EnToJa, source, target, chanceEnToJa)
			e.add(translator.JaToEn, target, source, chanceJaToEn)
			for j, other := range group.Japanese {
				if i != j && Bare(text) != Bare(other) {
					e.add(translator.JaToJa, target, split(translator.Japanese, other), chanceReworded*mostRewordings/float32(len(group.Japanese)-1))
				}
			}
		}
	}
	for _, s := range corpus.Simplifications {
		isNew := known[translator.Japanese][s.Japanese] == nil
		original, simple, source := split(translator.Japanese, s.Japanese), split(translator.Japanese, s.Simple), split(translator.English, s.English)
		if isNew {
			e.add(translator.EnToJa, source, original, chanceEnToJa)
			e.add(translator.JaToEn, original, source, chanceJaToEn)
		}
		e.add(translator.JaToJa, original, simple, chanceSimple)
		e.add(translator.JaToJa, simple, original, chanceSimple)
		e.add(translator.JaToEn, simple, source, chanceSimpleEn)
	}
	e.Codec = translator.NewCodec(
		seq2seq.Commonest(countWords(known[translator.English]), englishWords, rarestWord),
		withCharacters(countWords(known[translator.Japanese]), japaneseWords),
	)
	e.partners = alignNouns(e.pool)
	return e
}

func (e *Examples) add(direction translator.Direction, source, target *sentence, chance float32) {
	if min(len(source.words), len(target.words)) > 0 && max(len(source.words), len(target.words)) <= longestExample {
		e.pool, e.chances = append(e.pool, example{direction, source, target}), append(e.chances, min(chance, 1))
	}
}

// countWords leaves out the numbers that are better copied.
func countWords(sentences map[string]*sentence) map[string]int {
	counts := map[string]int{}
	for _, s := range sentences {
		for _, word := range s.words {
			counts[word.Key]++
		}
	}
	maps.DeleteFunc(counts, func(key string, count int) bool { return count < rarestNumber && translator.Word{Key: key}.IsNumber() })
	return counts
}

// withCharacters returns the commonest words, and the characters that spell the rest, in what room remains.
func withCharacters(counts map[string]int, limit int) []string {
	kept := map[string]int{}
	for _, word := range seq2seq.Commonest(counts, limit*17/20, rarestWord) {
		kept[word] = counts[word]
	}
	characters := map[string]int{}
	for word, count := range counts {
		if kept[word] > 0 {
			continue
		}
		for _, r := range word {
			if kept[string(r)] == 0 {
				characters[string(r)] += count
			}
		}
	}
	for _, character := range seq2seq.Commonest(characters, limit-len(kept), rarestCharacter) {
		kept[character] = characters[character]
	}
	return seq2seq.Commonest(kept, limit, 1)
}

// EpochSize returns the number of examples in an epoch.
func (e *Examples) EpochSize() int {
	total := 0.0
	for _, chance := range e.chances {
		total += float64(chance)
	}
	return int(total)
}

// Batch returns a step's pairs. It depends on the seed and the step alone, so a resumed run sees the same data.
func (e *Examples) Batch(step, size int) []seq2seq.Pair {
	if e.order == nil {
		e.order = make([]int32, e.EpochSize())
	}
	random := rand.New(rand.NewPCG(e.seed, uint64(step)))
	pairs := make([]seq2seq.Pair, size)
	for i := range pairs {
		at := step*size + i
		if epoch := at / len(e.order); epoch != e.epoch {
			e.shuffle(epoch)
		}
		pairs[i] = e.vary(e.pool[e.order[at%len(e.order)]], random)
	}
	return pairs
}

// shuffle samples an epoch by walking the chances at equal strides, which takes each example at most once.
func (e *Examples) shuffle(epoch int) {
	random := rand.New(rand.NewPCG(^e.seed, uint64(epoch)))
	e.epoch = epoch
	taken, sum := 0, random.Float64()
	for _, i := range random.Perm(len(e.pool)) {
		if sum += float64(e.chances[i]); sum >= 1 && taken < len(e.order) {
			e.order[taken], taken, sum = int32(i), taken+1, sum-1
		}
	}
}

// How often an example is varied.
const (
	chanceKana      = 0.08
	chanceSlots     = 0.08
	chanceLaterSlot = 0.4
	chanceNameKept  = 0.5 // as a word, not a slot, which is how a joint decode reads it
)

func (e *Examples) vary(x example, random *rand.Rand) seq2seq.Pair {
	source, target := x.source.words, x.target.words
	if x.direction.From() == translator.Japanese && random.Float64() < chanceKana {
		source = translator.Japanese.Split(inKana(x.source.text, random))
	} else if random.Float64() < chanceSlots {
		source, target = e.withUnknownNouns(x, random)
	}
	if x.direction == translator.JaToJa && random.Float64() < chanceNameKept {
		source = translator.WithoutNames(source)
	}
	firstSlot := 0
	if random.Float64() < chanceLaterSlot {
		firstSlot = random.IntN(translator.Slots)
	}
	return e.Codec.EncodePair(x.direction, source, target, firstSlot)
}

// inKana respells some of a sentence's kanji, as a learner would.
func inKana(text string, random *rand.Rand) string {
	share := 0.2 + random.Float64()
	var spelled strings.Builder
	for _, m := range japanese.Morphemes(text) {
		if strings.ContainsFunc(m.Surface, japanese.IsKanji) && random.Float64() < share {
			m.Surface = m.Reading
		}
		spelled.WriteString(m.Surface)
	}
	return spelled.String()
}

// withUnknownNouns hides some nouns that both sides share, so that the network learns to copy slots.
func (e *Examples) withUnknownNouns(x example, random *rand.Rand) (source, target []translator.Word) {
	source, target = slices.Clone(x.source.words), slices.Clone(x.target.words)
	left, right := source, target
	if x.direction == translator.JaToEn {
		left, right = target, source
	}
	for i, word := range left {
		partner := word.Key
		if x.direction != translator.JaToJa && !word.IsNumber() {
			partner = e.partners[word.Key]
		} else if !word.IsNumber() && !strings.ContainsFunc(word.Key, func(r rune) bool { return !japanese.IsHiragana(r) }) {
			continue // こと and の are nouns to the dictionary only
		}
		at := slices.IndexFunc(right, func(w translator.Word) bool { return w.Key == partner })
		if word.Portable && at >= 0 && random.IntN(2) == 0 {
			hidden := translator.Word{Key: "\x00" + word.Key, Portable: true}
			left[i], right[at] = hidden, hidden
		}
	}
	return source, target
}

// alignNouns pairs the English words and Japanese nouns that mostly occur together, by Dice's coefficient.
func alignNouns(pool []example) map[string]string {
	const leastDice, leastTogether, sampled = 0.5, 3, 100_000
	alone, together := map[string]int{}, map[[2]string]int{}
	stride := len(pool)/(3*sampled) + 1
	for i := 0; i < len(pool); i += stride {
		x := pool[i]
		if x.direction != translator.EnToJa {
			continue
		}
		for _, word := range x.source.words {
			alone[word.Key]++
		}
		for _, noun := range x.target.words {
			if !noun.Portable || japanese.IsHiragana([]rune(noun.Key)[0]) {
				continue
			}
			alone[noun.Key]++
			for _, word := range x.source.words {
				if len(word.Key) > 2 {
					together[[2]string{word.Key, noun.Key}]++
				}
			}
		}
	}
	partners, best := map[string]string{}, map[string]float64{}
	for pair, count := range together {
		word, noun := pair[0], pair[1]
		dice := 2 * float64(count) / float64(alone[word]+alone[noun])
		if count >= leastTogether && dice >= leastDice && (dice > best[word] || dice == best[word] && noun < partners[word]) {
			partners[word], best[word] = noun, dice
		}
	}
	return partners
}
