// Package phrases remembers how often people wrote each short run of Japanese words, and each noun with its particle and verb.
// It keeps digests and rough counts, and no text.
package phrases

import (
	"fmt"
	"hash/fnv"
	"maps"
	"math/bits"
	"slices"

	"tensaku/model/bundle"
)

// Key is the digest of a phrase.
type Key uint32

// A Key's high bits choose a bucket. An entry holds its low bits, and the bit length of its count.
const (
	bucketBits = 16
	lowBits    = 12
	countBits  = 16 - lowBits
)

// KeyOf returns the digest of some words, by FNV-1a.
func KeyOf(words ...string) Key {
	digest := fnv.New64a()
	for _, word := range words {
		_, _ = digest.Write([]byte(word + "\x00"))
	}
	hash := digest.Sum64()
	return Key((hash ^ hash>>32) & (1<<(bucketBits+lowBits) - 1))
}

// Counts is a table of phrases. Its zero value has none. Under one phrase in a hundred is mistaken for another.
type Counts struct {
	ends    []int32 // of each bucket's entries
	entries []uint16
}

// Of returns a phrase's count, rounded down to a power of two.
func (c Counts) Of(key Key) float64 {
	if c.ends == nil {
		return 0
	}
	for _, entry := range c.entries[c.ends[key>>lowBits]:c.ends[key>>lowBits+1]] {
		if Key(entry>>countBits) == key&(1<<lowBits-1) {
			return float64(int(1) << (entry & (1<<countBits - 1)))
		}
	}
	return 0
}

// Save puts a tally into a model file.
func Save(out *bundle.Bundle, tally map[Key]int) {
	ends, entries := make([]int32, 1<<bucketBits+1), make([]uint16, 0, len(tally))
	for _, key := range slices.Sorted(maps.Keys(tally)) {
		entries = append(entries, uint16(key)<<countBits|uint16(min(bits.Len(uint(tally[key])), 1<<countBits)-1))
		ends[key>>lowBits+1]++
	}
	for bucket := range 1 << bucketBits {
		ends[bucket+1] += ends[bucket]
	}
	bundle.Put(out, "phrases.ends", ends)
	bundle.Put(out, "phrases.entries", entries)
}

// Load reads what Save wrote, and goes on using the file's memory.
func Load(source *bundle.Bundle) (c Counts, err error) {
	if c.ends, err = bundle.Get[int32](source, "phrases.ends"); err != nil {
		return Counts{}, err
	}
	if c.entries, err = bundle.Get[uint16](source, "phrases.entries"); err != nil {
		return Counts{}, err
	}
	if len(c.ends) != 1<<bucketBits+1 || c.ends[0] != 0 || !slices.IsSorted(c.ends) || int(c.ends[1<<bucketBits]) != len(c.entries) {
		return Counts{}, fmt.Errorf("%w: its phrases are out of order", bundle.ErrDamaged)
	}
	return c, nil
}
