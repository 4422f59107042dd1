package cache

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"sync"
	"testing"

	bolt "go.etcd.io/bbolt"
)

func entries(from, to int) (all []Entry, keys []Key) {
	for i := from; i < to; i++ {
		key := KeyOf(strconv.Itoa(i))
		all, keys = append(all, Entry{key, bytes.Repeat(fmt.Appendf(nil, "value %4d", i), 100)}), append(keys, key)
	}
	return all, keys
}

func fill(c *Cache, from, to int) {
	all, _ := entries(from, to)
	c.Put(all)
	c.Close()
}

// hits fails the test at a wrong value.
func hits(t *testing.T, c *Cache, from, to int) (count int) {
	t.Helper()
	all, keys := entries(from, to)
	for i, value := range c.Get(keys) {
		if value != nil {
			if count++; !bytes.Equal(value, all[i].Value) {
				t.Fatalf("entry %d is %q", from+i, value)
			}
		}
	}
	return count
}

func temporary(t *testing.T) *Cache {
	c := New(filepath.Join(t.TempDir(), "tensaku", "cache.db"))
	t.Cleanup(c.Close)
	return c
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestValuesOutliveTheProcess(t *testing.T) {
	c := temporary(t)
	all, _ := entries(0, 10)
	if c.Put(all); hits(t, c, 0, 20) != 10 {
		t.Error("queued values are not read")
	}
	c.Close()
	other := New(c.Path())
	if stats, err := other.Stats(); hits(t, other, 0, 20) != 10 || stats.Entries != 10 || err != nil {
		t.Errorf("after closing: %+v, %v", stats, err)
	}
	for _, path := range []string{c.Path(), filepath.Dir(c.Path())} {
		info, err := os.Stat(path)
		if must(t, err); runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
			t.Errorf("%s has mode %v", path, info.Mode())
		}
	}
	must(t, other.Clear())
	if stats, err := other.Stats(); hits(t, c, 0, 10) != 0 || stats != (Stats{}) || err != nil {
		t.Errorf("after clearing: %+v, %v", stats, err)
	}
}

func TestNilKeepsNothing(t *testing.T) {
	c := New("")
	if fill(c, 0, 3); hits(t, c, 0, 3) != 0 || c.Clear() != nil {
		t.Error("a nil cache kept something")
	}
}

func TestSizeIsBoundedAndWhatIsReadStays(t *testing.T) {
	c := temporary(t)
	c.limit = 1 << 20
	for i := 0; i < 4000; i += 100 {
		if fill(c, i, i+100); hits(t, c, 0, 5) != 5 {
			t.Fatalf("entries in use were dropped after %d", i)
		}
	}
	if stats, err := c.Stats(); err != nil || stats.Bytes > 3<<20 || hits(t, c, 100, 200) != 0 || hits(t, c, 3900, 4000) != 100 {
		t.Errorf("%+v, %v", stats, err)
	}
}

func TestDamageCostsOnlyTime(t *testing.T) {
	c := temporary(t)
	fill(c, 0, 100)
	whole, err := os.ReadFile(c.Path())
	must(t, err)
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 60 {
		damaged := bytes.Clone(whole)
		switch round % 4 {
		case 0:
			damaged = damaged[:random.IntN(len(damaged))>>random.IntN(12)]
		case 1:
			clear(damaged[random.IntN(len(damaged)/4):])
		case 2:
			for range 300 {
				damaged[random.IntN(len(damaged))] ^= byte(1 + random.IntN(255))
			}
		case 3:
			damaged = bytes.Repeat([]byte("not a database "), random.IntN(5000))
		}
		must(t, c.Clear())
		must(t, os.WriteFile(c.Path(), damaged, 0o600))
		hits(t, c, 0, 100)
		if fill(c, 0, 100); hits(t, c, 0, 100) < 90 {
			t.Errorf("round %d: the cache did not recover", round)
		}
	}
}

func TestALockedFileIsAMissAndIsKept(t *testing.T) {
	c := temporary(t)
	fill(c, 0, 10)
	db, err := bolt.Open(c.Path(), 0o600, nil)
	if must(t, err); hits(t, c, 0, 10) != 0 {
		t.Error("read through a writer's lock")
	}
	if must(t, db.Close()); hits(t, c, 0, 10) != 10 {
		t.Error("the locked file was lost")
	}
}

func TestAPlaceThatCannotBeWrittenIsAMiss(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	must(t, os.WriteFile(file, nil, 0o400))
	c := New(filepath.Join(file, "cache.db"))
	if fill(c, 0, 10); hits(t, c, 0, 10) != 0 {
		t.Error("values came from nowhere")
	}
}

func TestWritersShareTheFile(t *testing.T) {
	c := temporary(t)
	var writers sync.WaitGroup
	for i := range 4 {
		writers.Go(func() { fill(New(c.Path()), 50*i, 50*i+50) })
	}
	if writers.Wait(); hits(t, c, 0, 200) != 200 {
		t.Error("a writer's batch was lost")
	}
}
