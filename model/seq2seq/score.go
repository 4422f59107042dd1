package seq2seq

import (
	"cmp"
	"slices"
)

// score forces each pair's target through the decoder that start returns.
// Targets of one source share the steps of their common prefix, which is most of the work for rewordings of one sentence.
func score(start func([]Job) decoder, pairs []Pair) []Likelihood {
	order := make([]int, len(pairs))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int {
		return cmp.Or(compare(pairs[a].Source, pairs[b].Source), compare(pairs[a].Target, pairs[b].Target))
	})
	var (
		jobs    []Job
		rows    []row
		members [][]int // for each row, the pairs whose targets begin with its prefix
	)
	for group := range runs(order, func(a, b int) bool {
		return compare(pairs[a].Source, pairs[b].Source) == 0 && pairs[a].Target.Language == pairs[b].Target.Language
	}) {
		rows, members = append(rows, row{len(jobs), len(jobs), Tag}), append(members, group)
		jobs = append(jobs, Job{Source: pairs[group[0]].Source, Language: pairs[group[0]].Target.Language})
	}
	d := start(jobs)
	likelihoods := make([]Likelihood, len(pairs))
	for at := 0; len(rows) > 0; at++ {
		tokenOf := func(pair int) int32 {
			if tokens := pairs[pair].Target.Tokens; at < len(tokens) {
				return tokens[at]
			}
			return End
		}
		var nextRows []row
		var nextMembers [][]int
		d.step(rows, func(r int, logits []float32, normaliser float32) {
			for group := range runs(members[r], func(a, b int) bool { return tokenOf(a) == tokenOf(b) }) {
				token := tokenOf(group[0])
				for _, pair := range group {
					likelihoods[pair] = likelihoods[pair].extended(logits[token] - normaliser)
				}
				if token != End {
					nextRows, nextMembers = append(nextRows, row{rows[r].job, r, token}), append(nextMembers, group)
				}
			}
		})
		rows, members = nextRows, nextMembers
	}
	return likelihoods
}

func compare(a, b Sentence) int {
	return cmp.Or(a.Language-b.Language, slices.Compare(a.Tokens, b.Tokens))
}

// runs yields the stretches of items that are the same as their stretch's first.
func runs[T any](items []T, same func(a, b T) bool) func(func([]T) bool) {
	return func(yield func([]T) bool) {
		for start, end := 0, 1; start < len(items); end++ {
			if end == len(items) || !same(items[start], items[end]) {
				if !yield(items[start:end]) {
					return
				}
				start = end
			}
		}
	}
}
