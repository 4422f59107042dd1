package cli

import (
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// quietTime is how long work may take before it gets a progress bar.
const quietTime = time.Second

// progress is a bar over the bytes of a batch. It shows only on a terminal, and keeps out of the way of other output.
type progress struct {
	mutex       sync.Mutex
	terminal    io.Writer
	started     time.Time
	done, total int64
	bar         *progressbar.ProgressBar
}

func isTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func newProgress(errOut io.Writer, inputs []input) *progress {
	p := &progress{started: time.Now()}
	if isTerminal(errOut) {
		p.terminal = errOut
	}
	for _, in := range inputs {
		p.total += in.size
	}
	return p
}

func (p *progress) add(done, total int64) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.done, p.total = p.done+done, p.total+total
	if p.terminal == nil || p.done >= p.total || time.Since(p.started) < quietTime {
		return
	}
	const steps = 1000
	if p.bar == nil {
		p.bar = progressbar.NewOptions(steps, progressbar.OptionSetWriter(p.terminal), progressbar.OptionSetDescription("Working"),
			progressbar.OptionThrottle(100*time.Millisecond))
	}
	_ = p.bar.Set64(steps * p.done / p.total) // a bar that cannot be drawn is no reason to stop
}

// around prints with the bar out of the way.
func (p *progress) around(write func() error) error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.bar != nil {
		_ = p.bar.Clear()
	}
	return write()
}

func (p *progress) clear() { _ = p.around(func() error { return nil }) }

// A task is one file's share of the progress.
type task struct {
	progress *progress
	left     int64
}

func (p *progress) start(size int64) *task { return &task{p, size} }

// resize corrects the size, which for a pipe or an archive is known only after reading.
func (t *task) resize(size int64) {
	t.progress.add(0, size-t.left)
	t.left = size
}

func (t *task) advance(bytes int64) {
	bytes = min(bytes, t.left)
	t.left -= bytes
	t.progress.add(bytes, 0)
}

func (t *task) finish() { t.advance(t.left) }
