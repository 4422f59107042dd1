// Package cache keeps bytes by key in one bbolt file that several processes share.
//
// The file is open only for the length of one batch. Whatever goes wrong with it, a caller sees a miss and never a wrong value.
package cache

import (
	"crypto/sha256"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
)

const (
	// defaultLimit bounds the pages in use, in bytes.
	defaultLimit = 256 << 20
	// queueLimit is the size in bytes at which a write starts at once. Past four times that, entries are dropped.
	queueLimit = 2 << 20
	// writeDelay gathers small writes into one transaction.
	writeDelay = time.Second
)

// Key names a value.
type Key [16]byte

// KeyOf hashes its parts, so that a key holds none of their text.
func KeyOf(parts ...string) Key {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return Key(sum[:])
}

// Entry is a value and its key.
type Entry struct {
	Key   Key
	Value []byte
}

// Cache is safe for concurrent use. A nil Cache keeps nothing.
type Cache struct {
	path  string
	limit int64

	writing sync.Mutex // held for a whole write, so that Close waits for one in progress

	mutex  sync.Mutex
	queue  map[Key][]byte
	queued int // bytes
	timer  *time.Timer
}

// DefaultPath returns the file in the user's cache folder, or "" if there is no such folder.
func DefaultPath() string {
	folder, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "tensaku", "cache.db")
}

// New returns the cache in the given file, or nil if path is empty. It opens nothing.
func New(path string) *Cache {
	if path == "" {
		return nil
	}
	return &Cache{path: path, limit: defaultLimit, queue: map[Key][]byte{}}
}

// Path returns the name of the file.
func (c *Cache) Path() string {
	if c == nil {
		return ""
	}
	return c.path
}

// Get returns the value of each key, or nil for one that is missing.
func (c *Cache) Get(keys []Key) [][]byte {
	values := make([][]byte, len(keys))
	if c == nil || len(keys) == 0 {
		return values
	}
	c.mutex.Lock()
	for i, key := range keys {
		values[i] = c.queue[key]
	}
	c.mutex.Unlock()
	c.Put(c.read(keys, values))
	return values
}

// Put queues entries, which are written in the background. The cache keeps their values.
func (c *Cache) Put(entries []Entry) {
	if c == nil || len(entries) == 0 {
		return
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.queued > 4*queueLimit {
		return
	}
	for _, entry := range entries {
		c.queued += len(entry.Value) - len(c.queue[entry.Key])
		c.queue[entry.Key] = entry.Value
	}
	if c.timer == nil {
		c.timer = time.AfterFunc(writeDelay, c.flush)
	}
	if c.queued > queueLimit && c.timer.Stop() {
		go c.flush()
	}
}

// Close writes what is queued.
func (c *Cache) Close() {
	if c != nil {
		c.flush()
	}
}

func (c *Cache) flush() {
	c.writing.Lock()
	defer c.writing.Unlock()
	if batch := c.takeQueue(); len(batch) > 0 {
		c.write(batch)
	}
}

func (c *Cache) takeQueue() map[Key][]byte {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if c.timer != nil {
		c.timer.Stop()
	}
	batch := c.queue
	c.queue, c.queued, c.timer = map[Key][]byte{}, 0, nil
	return batch
}
