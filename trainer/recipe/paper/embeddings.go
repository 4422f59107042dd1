package paper

import (
	"math"
	"math/rand/v2"
	"strings"

	"tensaku/model/english"
	"tensaku/model/kernel"
	"tensaku/model/nn"
	"tensaku/model/seq2seq"
)

// embeddings are pretrained word vectors. The paper learns them from learner and native text, and does not say how;
// these are word2vec's continuous bag of words, with negative sampling (Mikolov et al. 2013).
type embeddings struct {
	*seq2seq.Vocabulary
	vectors *nn.Tensor
}

const (
	window, negatives = 3, 5
	embeddingPasses   = 3
	embeddingRate     = 0.05
	// commonShare is the frequency above which a word is often skipped as a target.
	commonShare = 1e-3
	mostWords   = 20_000
)

func pretrain(sentences []string, width int, seed uint64) embeddings {
	counts, split, total := map[string]int{}, make([][]string, len(sentences)), 0
	for i, sentence := range sentences {
		for _, word := range english.Words(sentence) {
			split[i] = append(split[i], word.Lower())
			counts[word.Lower()]++
			total++
		}
	}
	v := seq2seq.NewVocabulary(seq2seq.Commonest(counts, mostWords, rarestWord))
	random := rand.New(rand.NewPCG(seed, 3))
	in, out := nn.NewTensor(v.Size(), width), nn.NewTensor(v.Size(), width)
	for i := range in.Data {
		in.Data[i] = (random.Float32() - 0.5) / float32(width)
	}
	noise, kept := []int{int(seq2seq.Unknown)}, make([]float64, v.Size())
	for _, word := range v.Tokens() {
		kept[v.ID(word)] = math.Sqrt(commonShare * float64(total) / float64(counts[word]))
		for range int(math.Pow(float64(counts[word]), 0.75)) {
			noise = append(noise, int(v.ID(word)))
		}
	}
	bag, change := make([]float32, width), make([]float32, width)
	var ids []int
	for step := range embeddingPasses * len(split) {
		rate := embeddingRate * (1 - float32(step)/float32(embeddingPasses*len(split)))
		ids = ids[:0]
		for _, word := range split[random.IntN(len(split))] {
			ids = append(ids, int(v.ID(word)))
		}
		for at, target := range ids {
			first, end := max(0, at-window), min(len(ids), at+window+1)
			if len(ids) == 1 || random.Float64() > kept[target] {
				continue
			}
			clear(bag)
			clear(change)
			for i := first; i < end; i++ {
				if i != at {
					kernel.Combine(bag, bag, 1, in.Row(ids[i]), 1/float32(end-first-1))
				}
			}
			for n, label := 0, float32(1); n <= negatives; n, label, target = n+1, 0, noise[random.IntN(len(noise))] {
				slope := rate * (label - 1/(1+float32(math.Exp(float64(-kernel.Dot(bag, out.Row(target)))))))
				kernel.Combine(change, change, 1, out.Row(target), slope)
				kernel.Combine(out.Row(target), out.Row(target), 1, bag, slope)
			}
			for i := first; i < end; i++ {
				if i != at {
					kernel.Add(in.Row(ids[i]), in.Row(ids[i]), change)
				}
			}
		}
	}
	return embeddings{v, in}
}

// initialize copies the vector of each token that has one into a table's rows, from first on, at the given deviation.
func (e embeddings) initialize(table *nn.Tensor, first int, v *seq2seq.Vocabulary, deviation float32) {
	for _, token := range v.Tokens() {
		if id := e.ID(strings.ToLower(strings.TrimSpace(token))); id != seq2seq.Unknown {
			vector := e.vectors.Row(int(id))
			size := float32(math.Sqrt(float64(kernel.Dot(vector, vector)) / float64(len(vector))))
			kernel.Affine(table.Row(first+int(v.ID(token))), vector, deviation/size, 0)
		}
	}
}
