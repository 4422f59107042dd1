package recipe

import (
	"fmt"
	"io"
	"time"
)

// meter reports a run's progress, as means since its last line.
type meter struct {
	out         io.Writer
	units       string
	since       time.Time
	interval    time.Duration
	steps, size int
	loss        float64
}

func newMeter(out io.Writer, units string) *meter {
	return &meter{out: out, units: units, since: time.Now(), interval: 5 * time.Second}
}

func (m *meter) add(at state, done float64, size int, loss float32) {
	m.steps, m.size, m.loss = m.steps+1, m.size+size, m.loss+float64(loss)
	elapsed := time.Since(m.since)
	if m.out == nil || elapsed < m.interval && done < 1 {
		return
	}
	left := time.Duration(at.Seconds*(1-done)/done) * time.Second
	_, _ = fmt.Fprintf(m.out, "%5.1f%%  step %d  %d %s  loss %.4f  %.0f a second  %v left\n",
		100*done, at.Steps, at.Units, m.units, m.loss/float64(m.steps), float64(m.size)/elapsed.Seconds(), left)
	*m = meter{out: m.out, units: m.units, since: time.Now(), interval: min(2*m.interval, time.Minute)}
}
