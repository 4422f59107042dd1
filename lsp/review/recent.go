package review

import (
	"sync"

	"tensaku/cache"
	"tensaku/model/feedback/detect"
)

// recentWords is the size of one generation of recent: about 3 MB.
const recentWords = 12_000

// recent holds the analyses used last, for hovers, undoing and changes of settings.
// When the young generation is full, the old one is dropped whole.
type recent struct {
	mutex      sync.Mutex
	young, old map[cache.Key]detect.Analysis
	words      int // in young
}

func (r *recent) get(key cache.Key) detect.Analysis {
	r.mutex.Lock()
	young, old := r.young[key], r.old[key]
	r.mutex.Unlock()
	if young != nil {
		return young
	}
	r.put(key, old)
	return old
}

func (r *recent) put(key cache.Key, analysis detect.Analysis) {
	if len(analysis) == 0 {
		return
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.young == nil || r.words > recentWords {
		r.young, r.old, r.words = map[cache.Key]detect.Analysis{}, r.young, 0
	}
	r.young[key] = analysis
	r.words += len(analysis)
}
