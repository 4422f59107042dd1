package paraphrase

import "sync"

// together runs jobs side by side. A panic in one is raised again in the caller, where a server can recover from it.
func together(jobs ...func()) {
	var group sync.WaitGroup
	faults := make([]any, len(jobs))
	for i, job := range jobs {
		group.Go(func() {
			defer func() { faults[i] = recover() }()
			job()
		})
	}
	group.Wait()
	for _, fault := range faults {
		if fault != nil {
			panic(fault)
		}
	}
}
