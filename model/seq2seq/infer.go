package seq2seq

import (
	"encoding/binary"
	"math"
	"slices"

	"tensaku/model/kernel"
	"tensaku/model/nn"
)

// Search returns each job's hypotheses, likeliest first. No source may be empty.
func (n *Network) Search(jobs []Job) [][]Hypothesis {
	ops := n.runners.Get().(*nn.Eager)
	defer n.runners.Put(ops)
	return search(n.start(ops, jobs), jobs)
}

// Score returns the likelihood of each pair's target. No source may be empty.
func (n *Network) Score(pairs []Pair) []Likelihood {
	ops := n.runners.Get().(*nn.Eager)
	defer n.runners.Put(ops)
	return score(func(jobs []Job) decoder { return n.start(ops, jobs) }, pairs)
}

// outputLayer is built on first use rather than stored, which would double the embeddings in a model file.
func (n *Network) outputLayer(language int) *kernel.Quantized {
	ids := make([]int, n.Vocabularies[language])
	for token := range ids {
		ids[token] = n.firstID(language) + token
	}
	return kernel.Quantize(n.embeddings.Lookup(new(nn.Eager), ids).Matrix().T(), nil)
}

// The work of one pass, which bounds the memory of a batch of any size.
const (
	tokensAPass = 256
	rowsAPass   = 96
)

// run is the decoder of a batch of jobs.
type run struct {
	*Network
	ops    *nn.Eager
	jobs   []Job
	memory nn.Tensor
	ranges [][]nn.Rows // of memory, for each source of each job
	// states holds each layer's state after the last step, for each source of each of its rows. spare is reused for the next.
	states, spare [Layers]nn.Tensor
	// firsts holds where each of the last step's rows begins in states.
	firsts []int
}

func appendRows(t *nn.Tensor, cols int, data []float32) {
	t.Data = append(t.Data, data...)
	t.Rows, t.Cols = len(t.Data)/cols, cols
}

// start encodes each distinct source once, and perturbs each job's copy of the final state.
func (n *Network) start(ops *nn.Eager, jobs []Job) *run {
	r := &run{Network: n, ops: ops, jobs: jobs, ranges: make([][]nn.Rows, len(jobs))}
	var sources []Sentence
	var ranges []nn.Rows
	numbers, sourcesOf, tokens := map[string]int{}, make([][]int, len(jobs)), 0
	for j, job := range jobs {
		for _, source := range append([]Sentence{job.Source}, job.Echoes...) {
			key := source.key()
			if _, found := numbers[key]; !found {
				numbers[key], sources = len(sources), append(sources, source)
				ranges, tokens = append(ranges, nn.Rows{First: tokens, Count: len(source.Tokens)}), tokens+len(source.Tokens)
			}
			sourcesOf[j] = append(sourcesOf[j], numbers[key])
		}
	}
	finals := r.encodeAll(sources)
	for j, job := range jobs {
		r.firsts = append(r.firsts, r.states[0].Rows)
		for _, source := range sourcesOf[j] {
			r.ranges[j] = append(r.ranges[j], ranges[source])
			for layer := range Layers {
				appendRows(&r.states[layer], 2*n.Width, finals[layer].Row(source))
				job.Perturbation.apply(layer, r.states[layer].Row(r.states[layer].Rows-1))
			}
		}
	}
	return r
}

func (s Sentence) key() string {
	key := []byte{byte(s.Language)}
	for _, token := range s.Tokens {
		key = binary.AppendVarint(key, int64(token))
	}
	return string(key)
}

func (r *run) encodeAll(sources []Sentence) (finals [Layers]nn.Tensor) {
	for len(sources) > 0 {
		var ids, lengths []int
		for ; len(sources) > 0 && len(ids) < tokensAPass; sources = sources[1:] {
			for _, token := range sources[0].Tokens {
				ids = append(ids, r.firstID(sources[0].Language)+int(token))
			}
			lengths = append(lengths, len(sources[0].Tokens))
		}
		r.ops.Reset()
		memory, final := r.encode(r.ops, r.embeddings.Lookup(r.ops, ids), lengths)
		appendRows(&r.memory, memory.Cols, memory.Data)
		for layer, state := range final {
			appendRows(&finals[layer], state.Cols, state.Data)
		}
	}
	return finals
}

func (r *run) step(rows []row, visit func(row int, logits []float32, normaliser float32)) {
	for layer := range r.spare {
		r.spare[layer].Data = r.spare[layer].Data[:0]
	}
	done := 0
	for part := range slices.Chunk(rows, rowsAPass) {
		output, first := r.advance(part), 0
		for group := range runs(part, func(a, b row) bool { return r.jobs[a.job].Language == r.jobs[b.job].Language }) {
			layer := r.outputs[r.jobs[group[0].job].Language]()
			logits, spare := r.ops.Input(len(group), layer.Cols), r.ops.Floats(layer.Cols)
			r.ops.MulQuantized(logits.Matrix(), output.Matrix().Part(first, 0, len(group), r.Width), layer, kernel.Matrix{})
			for i := range group {
				top := kernel.Largest(logits.Row(i))
				visit(done+first+i, logits.Row(i), top+float32(math.Log(float64(kernel.Exp(spare, logits.Row(i), top)))))
			}
			first += len(group)
		}
		done += len(part)
	}
	r.states, r.spare, r.firsts = r.spare, r.states, r.firsts[:0]
	first := 0
	for _, row := range rows {
		r.firsts, first = append(r.firsts, first), first+len(r.ranges[row.job])
	}
}

// advance decodes each row's token as a sequence of one, from its parent's state.
func (r *run) advance(rows []row) *nn.Tensor {
	r.ops.Reset()
	var ids, parents []int
	var ranges []nn.Rows
	for _, row := range rows {
		for i, source := range r.ranges[row.job] {
			ids, parents = append(ids, r.firstID(r.jobs[row.job].Language)+int(row.token)), append(parents, r.firsts[row.parent]+i)
			ranges = append(ranges, source)
		}
	}
	var before state
	for layer := range before {
		before[layer] = nn.Gather(r.ops, &r.states[layer], parents)
	}
	output, after := r.decode(r.ops, r.embeddings.Lookup(r.ops, ids), slices.Repeat([]int{1}, len(ids)), before, &r.memory, ranges)
	for layer, state := range after {
		appendRows(&r.spare[layer], state.Cols, state.Data)
	}
	// The output layer is linear, so the mean of the sources' outputs gives the geometric mean of their probabilities.
	next := 0
	for i, row := range rows {
		for k := range r.ranges[row.job] {
			share := 1 / float32(k+1)
			kernel.Combine(output.Row(i), output.Row(i), 1-share, output.Row(next), share)
			next++
		}
	}
	return output
}
