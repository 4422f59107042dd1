package bundle

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
)

func padding(length int) int { return -length & (alignment - 1) }

// Write writes the file. Equal bundles give equal bytes.
func (b *Bundle) Write(out io.Writer) error {
	h, offset := header{b.Card, map[string][2]int{}}, 0
	var sections [][]byte
	for _, name := range b.Names() {
		data := b.sections[name]
		h.Sections[name] = [2]int{offset, len(data)}
		sections = append(sections, data, make([]byte, padding(len(data))))
		offset += len(data) + padding(len(data))
	}
	text, err := json.Marshal(h)
	if err != nil {
		return err
	}
	text = append(text, bytes.Repeat([]byte(" "), padding(prefixBytes+len(text)))...)
	prefix := binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32([]byte(magic), version), uint32(len(text)))
	sum := sha256.New()
	for _, part := range append([][]byte{prefix, text}, sections...) {
		if _, err := io.MultiWriter(out, sum).Write(part); err != nil {
			return err
		}
	}
	_, err = out.Write(sum.Sum(nil))
	return err
}

// Save replaces the file at path. After a failure or a kill, the old file is whole.
func (b *Bundle) Save(path string) error {
	partial := path + ".partial"
	file, err := os.Create(partial)
	if err != nil {
		return err
	}
	if err := errors.Join(b.Write(file), file.Sync(), file.Close()); err != nil {
		return errors.Join(fmt.Errorf("cannot save %s: %w", path, err), os.Remove(partial))
	}
	return os.Rename(partial, path)
}
