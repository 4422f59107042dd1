package bundle

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func sample() []byte {
	b := New(Card{Kind: "sample", Terms: "any"})
	Put(b, "floats", []float32{1, -2.5})
	Put(b, "bytes", []byte("abc"))
	Put(b, "empty", []int32(nil))
	var file bytes.Buffer
	if err := b.Write(&file); err != nil {
		panic(err)
	}
	return file.Bytes()
}

func TestSectionsComeBackAtAnyAlignment(t *testing.T) {
	for shift := range 4 {
		b, err := Embedded((strings.Repeat(" ", shift) + string(sample()))[shift:])
		if err != nil {
			t.Fatal(err)
		}
		floats, err := Get[float32](b, "floats")
		if err != nil || !slices.Equal(floats, []float32{1, -2.5}) || b.Card.Kind != "sample" || !b.Has("empty") {
			t.Fatalf("shift %d: %v, %v", shift, floats, err)
		}
		for _, name := range []string{"bytes", "absent"} {
			if _, err := Get[float32](b, name); !errors.Is(err, ErrDamaged) {
				t.Fatalf("%s as floats: %v", name, err)
			}
		}
	}
}

func TestAnyDamageIsNoticed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		file := sample()
		at := rapid.IntRange(0, len(file)-1).Draw(t, "at")
		if _, err := Verified(file[:at]); err == nil {
			t.Fatal("a cut file was accepted")
		}
		file[at] ^= rapid.ByteMin(1).Draw(t, "bits")
		if _, err := Verified(file); err == nil {
			t.Fatal("an altered file was accepted")
		}
	})
}

func TestErrorsNameTheFileAndTheCause(t *testing.T) {
	newer := sample()
	newer[len(magic)]++
	for want, content := range map[error][]byte{ErrNotModel: []byte("hello"), ErrTooNew: newer, ErrDamaged: sample()[:100]} {
		path := filepath.Join(t.TempDir(), "model.tsk")
		if err := os.WriteFile(path, content, 0o644); err != nil {
			t.Fatal(err)
		}
		if _, err := Open(path); !errors.Is(err, want) || !strings.Contains(err.Error(), path) {
			t.Errorf("got %v, want %v", err, want)
		}
	}
}

func TestAFailedSaveLeavesTheOldFile(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("there is no /dev/full to stand for a full disk")
	}
	path := filepath.Join(t.TempDir(), "model.tsk")
	if err := errors.Join(New(Card{Kind: "old"}).Save(path), os.Symlink("/dev/full", path+".partial")); err != nil {
		t.Fatal(err)
	}
	if err := New(Card{Kind: "new"}).Save(path); err == nil || !strings.Contains(err.Error(), "no space") {
		t.Fatalf("got %v", err)
	}
	if b, err := Open(path); err != nil || b.Card.Kind != "old" {
		t.Fatalf("got %v, %v", b, err)
	}
}
