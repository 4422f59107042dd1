package eval

import (
	"math"
	"strings"
	"testing"
)

// The expected values are sacreBLEU's.

func TestSentenceBLEU(t *testing.T) {
	for _, c := range []struct {
		output, reference string
		want              float64
	}{
		{"The <verb> <<agree>> needs 'with', not 3.5-fold.", "The <verb> <<agreed>> needs the <preposition> 'with'.", 0.377093},
		{"Use in.", "Use on.", 0.346681},
		{"a b", "c d", 0},
		{"", "c d", 0},
	} {
		if got := SentenceBLEU(c.output, c.reference); !(math.Abs(got-c.want) < 1e-5) {
			t.Errorf("%q against %q: got %v, want %v", c.output, c.reference, got, c.want)
		}
	}
}

func TestCorpusBLEU(t *testing.T) {
	var bleu BLEU
	bleu.Add(strings.Fields("a b c d e f g"), strings.Fields("a b c d x f g h"))
	bleu.Add(strings.Fields("x y z w w"), strings.Fields("x y z w v u"))
	if got := bleu.Score(); math.Abs(got-47.2671) > 1e-3 {
		t.Errorf("got %v, want 47.2671", got)
	}
}
