package seq2seq

import (
	"cmp"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

const toyVocabulary = int(Reserved) + 3

// toyLogProbs is an arbitrary distribution that depends on the whole source and prefix.
func toyLogProbs(source Sentence, prefix []int32) []float32 {
	hash := fnv.New64()
	for _, token := range slices.Concat(source.Tokens, prefix) {
		_, _ = hash.Write([]byte{byte(token)})
	}
	random := rand.New(rand.NewPCG(hash.Sum64(), 0))
	weights, sum := make([]float64, toyVocabulary), 0.0
	for i := range weights {
		weights[i] = 0.3 + random.Float64()
		sum += weights[i]
	}
	logProbs := make([]float32, toyVocabulary)
	for i, weight := range weights {
		logProbs[i] = float32(math.Log(weight / sum))
	}
	return logProbs
}

func toyLikelihood(source Sentence, target []int32) (l Likelihood) {
	prefix := []int32{Tag}
	for _, token := range slices.Concat(target, []int32{End}) {
		l, prefix = l.extended(toyLogProbs(source, prefix)[token]), append(prefix, token)
	}
	return l
}

type toyDecoder struct {
	jobs     []Job
	prefixes [][]int32
	rows     int
}

func newToy(jobs []Job) *toyDecoder {
	return &toyDecoder{jobs: jobs, prefixes: make([][]int32, len(jobs))}
}

func (d *toyDecoder) step(rows []row, visit func(int, []float32, float32)) {
	prefixes := make([][]int32, len(rows))
	for i, r := range rows {
		prefixes[i] = slices.Concat(d.prefixes[r.parent], []int32{r.token})
		visit(i, toyLogProbs(d.jobs[r.job].Source, prefixes[i]), 0)
	}
	d.prefixes, d.rows = prefixes, d.rows+len(rows)
}

func sentences(shortest int) *rapid.Generator[Sentence] {
	return rapid.Custom(func(t *rapid.T) Sentence {
		return Sentence{Tokens: rapid.SliceOfN(rapid.Int32Range(Reserved, int32(toyVocabulary)-1), shortest, 4).Draw(t, "tokens")}
	})
}

func TestWideBeamFindsEveryTargetInOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		jobs := []Job{{Source: sentences(1).Draw(t, "other"), Beam: 2, MaxTokens: 5}, {Source: sentences(1).Draw(t, "source"), Beam: 200, MaxTokens: 3}}
		want := []Hypothesis{{nil, toyLikelihood(jobs[1].Source, nil)}}
		for i := 0; len(want[i].Tokens) < 3; i++ {
			for token := Reserved; token < int32(toyVocabulary); token++ {
				tokens := slices.Concat(want[i].Tokens, []int32{token})
				want = append(want, Hypothesis{tokens, toyLikelihood(jobs[1].Source, tokens)})
			}
		}
		slices.SortFunc(want, func(a, b Hypothesis) int { return cmp.Compare(b.LogProb, a.LogProb) })
		got := search(newToy(jobs), jobs)[1]
		if !slices.EqualFunc(got, want, func(a, b Hypothesis) bool { return a.LogProb == b.LogProb }) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestScoreIsTheSumOverTokens(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pairs := make([]Pair, rapid.IntRange(0, 30).Draw(t, "pairs"))
		for i := range pairs {
			pairs[i] = Pair{Sentence{Tokens: []int32{rapid.Int32Range(3, 4).Draw(t, "source")}}, sentences(0).Draw(t, "target")}
		}
		for i, got := range score(func(jobs []Job) decoder { return newToy(jobs) }, pairs) {
			if want := toyLikelihood(pairs[i].Source, pairs[i].Target.Tokens); got != want {
				t.Fatalf("pair %v: got %v, want %v", pairs[i], got, want)
			}
		}
	})
}

func TestScoreSharesPrefixes(t *testing.T) {
	source := Sentence{Tokens: []int32{3}}
	var toy *toyDecoder
	score(func(jobs []Job) decoder { toy = newToy(jobs); return toy },
		[]Pair{{source, Sentence{Tokens: []int32{3, 4, 5}}}, {source, Sentence{Tokens: []int32{3, 4, 4}}}})
	if toy.rows != 5 {
		t.Errorf("advanced %d rows, want 3 shared and 1 each", toy.rows)
	}
}
