// Package seq2seq is a two-layer attention LSTM that turns one sequence of tokens into another. It knows no language.
//
// A Network holds the weights and defines the computation, for training and inference alike.
// Network.Search writes targets and Network.Score weighs given ones, each as one batch.
package seq2seq

// Sentence is a sequence of tokens, without Tag or End.
type Sentence struct {
	// Language indexes the network's vocabularies.
	Language int
	Tokens   []int32
}

// Pair is a source and one of its targets.
type Pair struct{ Source, Target Sentence }

// Likelihood is how probable the network finds a target.
type Likelihood struct {
	LogProb float32 // the sum over the tokens
	Tokens  int     // End included
	Worst   float32 // the lowest log-probability of any one token
}

// Mean returns the log-probability a token.
func (l Likelihood) Mean() float32 { return l.LogProb / float32(max(l.Tokens, 1)) }

func (l Likelihood) extended(logProb float32) Likelihood {
	return Likelihood{l.LogProb + logProb, l.Tokens + 1, min(l.Worst, logProb)}
}
