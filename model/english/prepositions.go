package english

import (
	"slices"
	"strings"
)

// Preposition numbers the words that the checker chooses among. Models store these numbers.
type Preposition uint8

// None is the absence of a preposition.
const None Preposition = 0

// PrepositionCount is the number of Preposition values, None included.
const PrepositionCount = len(prepositions)

// Sorted. "While" and "although" are here because learners swap them with "during" and "despite".
var prepositions = [...]string{
	"", "about", "above", "across", "after", "against", "along", "although", "among", "amongst", "around", "as", "at",
	"before", "behind", "below", "beneath", "beside", "besides", "between", "beyond", "by", "despite", "down", "during",
	"except", "for", "from", "in", "inside", "into", "like", "near", "of", "off", "on", "onto", "out", "outside", "over",
	"since", "than", "through", "throughout", "till", "to", "toward", "towards", "under", "until", "up", "upon", "via",
	"while", "with", "within", "without",
}

// PrepositionOf returns the preposition that word spells in any letter case, or None.
func PrepositionOf(word string) Preposition {
	if i, found := slices.BinarySearch(prepositions[:], strings.ToLower(word)); found {
		return Preposition(i)
	}
	return None
}

// String returns the preposition in lower case, and "" for None.
func (p Preposition) String() string { return prepositions[p] }
