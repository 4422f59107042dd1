package kernel

import (
	"sync"
	"sync/atomic"
)

// Parallel calls do for each i below n, on at most the given number of threads, and waits.
// thread is below threads, and no two calls with the same thread overlap.
func Parallel(threads, n int, do func(thread, i int)) {
	if threads <= 1 || n <= 1 {
		for i := range n {
			do(0, i)
		}
		return
	}
	var next atomic.Int64
	var left sync.WaitGroup
	left.Add(n)
	work := func(thread int) {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			do(thread, i)
			left.Done()
		}
	}
	for thread := 1; thread < min(threads, n); thread++ {
		go work(thread)
	}
	work(0)
	left.Wait()
}
