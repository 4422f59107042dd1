package seq2seq

import (
	"cmp"
	"math"
	"slices"

	"tensaku/model/kernel"
)

// Job is one target to write, or several by beam search.
type Job struct {
	Source Sentence
	// Echoes say the same as Source in other words. The decoder reads each of them too, and writes what suits them all.
	Echoes       []Sentence
	Language     int // of the target
	Perturbation Perturbation
	Beam         int // how many hypotheses to return; 1 decodes greedily
	MaxTokens    int // a hypothesis that has not ended by then is dropped
}

// Hypothesis is a finished target.
type Hypothesis struct {
	Tokens []int32
	Likelihood
}

// row is one sequence that a decoder advances.
type row struct {
	job int
	// parent is the row of the previous step that this one continues, and the job itself at the first step.
	parent int
	token  int32
}

// decoder advances rows by one token. Rows of one job are adjacent.
type decoder interface {
	// step calls visit for each row in order. The log-probability of token t is logits[t] - normaliser.
	step(rows []row, visit func(row int, logits []float32, normaliser float32))
}

// beamMargin is how far, in log-probability, a hypothesis may fall behind its job's best before it is dropped.
const beamMargin = 12

// extension is a live hypothesis with one more token.
type extension struct {
	parent  int
	token   int32
	logProb float32 // of the token
	total   float32
}

// beam keeps a job's best extensions of one step, best first.
type beam struct {
	width int
	best  []extension
}

// floor returns the total that an extension must beat.
func (b *beam) floor() float32 {
	if len(b.best) == b.width {
		return b.best[b.width-1].total
	}
	return float32(math.Inf(-1))
}

// scanBlock is how many logits are passed over at once when none of them can enter the beam.
const scanBlock = 256

func (b *beam) offer(parent int, soFar float32, logits []float32, normaliser float32) {
	offset := soFar - normaliser
	floor := b.floor() - offset
	for first := 0; first < len(logits); first += scanBlock {
		block := logits[first:min(first+scanBlock, len(logits))]
		if kernel.Largest(block) <= floor {
			continue
		}
		for i, logit := range block {
			if token := int32(first + i); logit > floor && token != Unknown && token != Tag {
				b.insert(extension{parent, token, logit - normaliser, logit + offset})
				floor = b.floor() - offset
			}
		}
	}
}

func (b *beam) insert(next extension) {
	at, _ := slices.BinarySearchFunc(b.best, next.total, func(e extension, total float32) int { return cmp.Compare(total, e.total) })
	b.best = slices.Insert(b.best, at, next)
	b.best = b.best[:min(len(b.best), b.width)]
}

// search returns each job's hypotheses, likeliest first.
func search(d decoder, jobs []Job) [][]Hypothesis {
	finished := make([][]Hypothesis, len(jobs))
	beams := make([]beam, len(jobs))
	rows, live := make([]row, len(jobs)), make([]Hypothesis, len(jobs))
	for j, job := range jobs {
		rows[j], beams[j].width = row{j, j, Tag}, max(job.Beam, 1)
	}
	for length := 0; len(rows) > 0; length++ {
		d.step(rows, func(r int, logits []float32, normaliser float32) {
			beams[rows[r].job].offer(r, live[r].LogProb, logits, normaliser)
		})
		rows = rows[:0]
		parents := live
		live = make([]Hypothesis, 0, len(parents))
		for j := range beams {
			b := &beams[j]
			for _, e := range b.best {
				if e.total < b.best[0].total-beamMargin || hopeless(e.total, finished[j], b.width) {
					break
				}
				next := Hypothesis{parents[e.parent].Tokens, parents[e.parent].extended(e.logProb)}
				if e.token == End {
					finished[j] = ranked(finished[j], next, b.width)
				} else if length < jobs[j].MaxTokens {
					next.Tokens = append(slices.Clip(next.Tokens), e.token)
					rows, live = append(rows, row{j, e.parent, e.token}), append(live, next)
				}
			}
			b.best = b.best[:0]
		}
	}
	return finished
}

// hopeless reports that a prefix can no longer be worth returning, since more tokens only lower its total.
func hopeless(total float32, finished []Hypothesis, width int) bool {
	return len(finished) > 0 && total < finished[0].LogProb-beamMargin || len(finished) == width && total <= finished[width-1].LogProb
}

func ranked(finished []Hypothesis, next Hypothesis, width int) []Hypothesis {
	finished = append(finished, next)
	slices.SortStableFunc(finished, func(a, b Hypothesis) int { return cmp.Compare(b.LogProb, a.LogProb) })
	return finished[:min(len(finished), width)]
}
