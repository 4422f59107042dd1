package cache

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime/debug"
	"slices"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"
)

// The file has two buckets, each a generation. The one with the higher sequence number takes the writes.
// When it has filled half of the limit, the other is emptied and takes its place. What is still read moves to the young one.
var generations = [2]string{"a", "b"}

const (
	writePatience = time.Second
	// readPatience is how long to wait for a writer, for each key: less than its value takes to compute.
	readPatience = 500 * time.Microsecond
	// ageShift splits a bucket's sequence number into its age and, below, the bytes written to it.
	ageShift = 40
)

// transact runs one transaction on the file. A damaged file is removed, so that the next write starts a new one.
func (c *Cache) transact(writable bool, patience time.Duration, run func(*bolt.Tx) error) (err error) {
	var file *os.File
	// bbolt trusts its pages: damage shows as a panic or a fault.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("damaged: %v", fault)
			_ = file.Close()
		}
		if isDamage(err) {
			_ = os.Remove(c.path)
		}
	}()
	db, err := bolt.Open(c.path, 0o600, &bolt.Options{
		ReadOnly: !writable,
		Timeout:  patience,
		OpenFile: func(name string, flag int, mode os.FileMode) (_ *os.File, err error) {
			file, err = os.OpenFile(name, flag, mode)
			return file, err
		},
	})
	if err != nil {
		return err
	}
	if writable {
		// bbolt grows a file by 16 MB at a time otherwise.
		db.AllocSize = 1 << 20
		err = db.Update(run)
	} else {
		err = db.View(run)
	}
	return errors.Join(err, db.Close())
}

// isDamage tells faults of the file's content from those of the system, such as a lock, a permission or a full disk.
func isDamage(err error) bool {
	var errno syscall.Errno
	return err != nil && !errors.As(err, &errno) && !errors.Is(err, bolterrors.ErrTimeout)
}

// read fills in the nil values, and returns the entries that it found in the old generation.
func (c *Cache) read(keys []Key, values [][]byte) (aged []Entry) {
	_ = c.transact(false, min(writePatience, time.Duration(len(keys))*readPatience), func(tx *bolt.Tx) error {
		for age, name := range youngestFirst(tx) {
			bucket := tx.Bucket(name)
			for i, key := range keys {
				if bucket == nil || values[i] != nil {
					continue
				}
				if values[i] = unseal(key, bucket.Get(key[:])); values[i] != nil && age > 0 {
					aged = append(aged, Entry{key, values[i]})
				}
			}
		}
		return nil
	})
	return aged
}

func (c *Cache) write(batch map[Key][]byte) {
	if os.MkdirAll(filepath.Dir(c.path), 0o700) != nil {
		return
	}
	keys := slices.SortedFunc(maps.Keys(batch), func(a, b Key) int { return bytes.Compare(a[:], b[:]) })
	put := func(tx *bolt.Tx) error {
		bucket, err := c.youngBucket(tx)
		if err != nil {
			return err
		}
		written := bucket.Sequence()
		for _, key := range keys {
			if err := bucket.Put(key[:], seal(key, batch[key])); err != nil {
				return err
			}
			// Random keys leave pages about half full.
			written += uint64(2 * (len(batch[key]) + 2*len(key)))
		}
		return bucket.SetSequence(written)
	}
	if isDamage(c.transact(true, writePatience, put)) {
		_ = c.transact(true, writePatience, put)
	}
}

// youngBucket returns the bucket to write to, starting a new generation if the last is full.
func (c *Cache) youngBucket(tx *bolt.Tx) (*bolt.Bucket, error) {
	names := youngestFirst(tx)
	young, err := tx.CreateBucketIfNotExists(names[0])
	if err != nil || int64(young.Sequence()%(1<<ageShift)) < c.limit/2 {
		return young, err
	}
	if err := tx.DeleteBucket(names[1]); err != nil && !errors.Is(err, bolterrors.ErrBucketNotFound) {
		return nil, err
	}
	next, err := tx.CreateBucket(names[1])
	if err != nil {
		return nil, err
	}
	return next, next.SetSequence((young.Sequence()>>ageShift + 1) << ageShift)
}

func youngestFirst(tx *bolt.Tx) [2][]byte {
	a, b := []byte(generations[0]), []byte(generations[1])
	if first, second := tx.Bucket(a), tx.Bucket(b); second != nil && (first == nil || second.Sequence() > first.Sequence()) {
		a, b = b, a
	}
	return [2][]byte{a, b}
}

func checksum(key Key, value []byte) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(key[:]), crc32.IEEETable, value)
}

// seal appends a checksum, since bbolt does not notice an altered value.
func seal(key Key, value []byte) []byte {
	return binary.LittleEndian.AppendUint32(slices.Clip(value), checksum(key, value))
}

// unseal returns a copy of the value, or nil if it is missing or altered.
func unseal(key Key, sealed []byte) []byte {
	end := len(sealed) - crc32.Size
	if end < 0 || binary.LittleEndian.Uint32(sealed[end:]) != checksum(key, sealed[:end]) {
		return nil
	}
	return bytes.Clone(sealed[:end])
}

// Stats describes the file.
type Stats struct {
	Entries int
	Bytes   int64
}

// Stats counts what has been written. A missing file is an empty cache.
func (c *Cache) Stats() (Stats, error) {
	info, err := os.Stat(c.Path())
	if errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return Stats{}, nil
	} else if err != nil {
		return Stats{}, err
	}
	stats := Stats{Bytes: info.Size()}
	err = c.transact(false, writePatience, func(tx *bolt.Tx) error {
		return tx.ForEach(func(_ []byte, bucket *bolt.Bucket) error {
			stats.Entries += bucket.Stats().KeyN
			return nil
		})
	})
	if isDamage(err) {
		return Stats{}, nil
	} else if err != nil {
		return Stats{}, fmt.Errorf("%s: %w", c.path, err)
	}
	return stats, nil
}

// Clear drops what is queued and removes the file.
func (c *Cache) Clear() error {
	if c == nil {
		return nil
	}
	c.writing.Lock()
	defer c.writing.Unlock()
	c.takeQueue()
	if err := os.Remove(c.path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
