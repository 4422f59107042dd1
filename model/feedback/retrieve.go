package feedback

import (
	"encoding/json"
	"math"

	"tensaku/model/feedback/bank"
)

// index holds the built-in comments' vectors. Its JSON form is the file that EmbedBank writes.
type index struct {
	// Encoder is the version of the encoder that made the vectors, and Bank a digest of the examples.
	Encoder, Bank string
	// SameSense is the least cosine at which a general comment is taken, and SameError that at which a teacher's example is.
	SameSense, SameError float32
	Vectors              map[string][]byte
}

func readIndex(file, encoder string) *index {
	bank.Builtin()
	var x index
	if err := json.Unmarshal([]byte(file), &x); err != nil || x.Encoder != encoder {
		return &index{SameSense: 1}
	}
	return &x
}

// retrieve returns the nearest comment that agrees with the site, favouring those that name its words.
func (x *index) retrieve(site bank.Site) (best bank.Match, found bool) {
	return nearest(site, x.SameSense, func(c *bank.Comment) []byte { return x.Vectors[c.ID] })
}

func nearest(site bank.Site, threshold float32, vectorOf func(*bank.Comment) []byte) (best bank.Match, found bool) {
	var bestScore float32
	for _, match := range bank.Builtin().Matches(site) {
		similarity := cosine(site.Analysis[site.Word].Comment, vectorOf(match.Comment))
		if match.Pattern.General() && similarity < threshold {
			continue
		}
		if score := similarity + match.Specificity; !found || score > bestScore {
			best, bestScore, found = match, score, true
		}
	}
	return best, found
}

// unit is the length of every vector.
const unit = 127

// cosine compares a site's vector with a stored one, whose bytes are signed. It is 0 if either is missing.
func cosine[T int8 | byte](site []T, stored []byte) float32 {
	if len(site) != len(stored) {
		return 0
	}
	var sum int32
	for i, value := range site {
		sum += int32(int8(value)) * int32(int8(stored[i]))
	}
	return float32(sum) / (unit * unit)
}

// mean returns the direction of the vectors' sum, in stored form.
func mean(vectors ...[]int8) []byte {
	if len(vectors) == 0 {
		return nil
	}
	sum := make([]float64, len(vectors[0]))
	var squares float64
	for i := range sum {
		for _, vector := range vectors {
			sum[i] += float64(vector[i])
		}
		squares += sum[i] * sum[i]
	}
	stored := make([]byte, len(sum))
	for i := range sum {
		stored[i] = byte(int8(math.Round(sum[i] * unit / math.Sqrt(max(squares, 1)))))
	}
	return stored
}
