// Package corpus reads the English corpora: learners' edits, edited prose and treebanks.
package corpus

import (
	"bufio"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tensaku/model/english"
)

// MaxLine is the longest line of a corpus, in bytes.
const MaxLine = 16 << 20

// Lines calls read for each line of a text file, which is gzipped if its name says so.
// An error from read comes back with the file and line.
func Lines(path string, read func(line string) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close() //nolint:errcheck // only read from
	var in io.Reader = file
	if strings.HasSuffix(strings.ToLower(path), ".gz") {
		if in, err = gzip.NewReader(file); err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
	}
	lines, number := bufio.NewScanner(transform.NewReader(in, unicode.BOMOverride(transform.Nop))), 1
	for lines.Buffer(nil, MaxLine); lines.Scan(); number++ {
		if err := read(lines.Text()); err != nil {
			return fmt.Errorf("%s:%d: %w", path, number, err)
		}
	}
	if err := lines.Err(); err != nil {
		return fmt.Errorf("%s:%d: %w", path, number, err)
	}
	return nil
}

// ReadPlain returns the sentences of a text with one sentence or paragraph a line.
func ReadPlain(path string) (sentences []string, err error) {
	err = Lines(path, func(line string) error {
		for _, span := range english.Sentences(line) {
			sentences = append(sentences, line[span.Start:span.End])
		}
		return nil
	})
	return sentences, err
}

// ReadAll joins what read gives for each path.
func ReadAll[T any](paths []string, read func(path string) ([]T, error)) (all []T, err error) {
	for _, path := range paths {
		some, err := read(path)
		if err != nil {
			return nil, err
		}
		all = append(all, some...)
	}
	return all, nil
}
