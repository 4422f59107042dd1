// Package translate trains the translator on parallel text.
package translate

import (
	"fmt"
	"hash/crc32"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"tensaku/trainer/corpus"
)

// Group is an English sentence and its Japanese translations.
type Group struct {
	English  string
	Japanese []string
}

// Simplification is a row of SNOW: a Japanese sentence, its rewrite in simple Japanese, and its English.
type Simplification struct{ Japanese, Simple, English string }

// Corpus is the parallel text. No sentence of Calibration or Dev is in Train or Simplifications.
type Corpus struct {
	Train           []Group
	Simplifications []Simplification
	// Calibration is kept out of training, for fitting the judge and the grader.
	Calibration []Group
	Dev         []Group
}

// ReadCorpus reads a folder with tatoeba.train.tsv.gz, tatoeba.dev.tsv, jec.tsv.gz, snow-t15.tsv.gz and snow-t23.tsv.gz.
func ReadCorpus(folder string) (*Corpus, error) {
	var c Corpus
	var err error
	if c.Dev, err = ReadGroups(filepath.Join(folder, "tatoeba.dev.tsv")); err != nil {
		return nil, err
	}
	if c.Train, err = ReadGroups(filepath.Join(folder, "tatoeba.train.tsv.gz")); err != nil {
		return nil, err
	}
	for _, group := range c.Train {
		if calibrates(group) {
			c.Calibration = append(c.Calibration, group)
		}
	}
	basic, err := ReadGroups(filepath.Join(folder, "jec.tsv.gz"))
	if err != nil {
		return nil, err
	}
	c.Train = append(c.Train, basic...)
	for _, name := range []string{"snow-t15.tsv.gz", "snow-t23.tsv.gz"} {
		err := readRows(filepath.Join(folder, name), 3, func(cells []string) {
			// T15's English is tokenised, as in "don 't".
			c.Simplifications = append(c.Simplifications, Simplification{cells[0], cells[1], strings.ReplaceAll(cells[2], " '", "'")})
		})
		if err != nil {
			return nil, err
		}
	}
	c.keepOut(slices.Concat(c.Calibration, c.Dev))
	return &c, nil
}

// calibrates picks one sentence in a hundred, and more of those with several translations, which are scarce.
func calibrates(group Group) bool {
	percent := crc32.ChecksumIEEE([]byte(Bare(group.English))) % 100
	return percent < 1 || percent < 4 && len(group.Japanese) > 1
}

func (c *Corpus) keepOut(groups []Group) {
	held := map[string]bool{}
	for _, group := range groups {
		held[Bare(group.English)] = true
		for _, sentence := range group.Japanese {
			held[Bare(sentence)] = true
		}
	}
	isHeld := func(sentence string) bool { return held[Bare(sentence)] }
	var train []Group
	for _, group := range c.Train {
		if isHeld(group.English) {
			continue
		}
		if group.Japanese = slices.DeleteFunc(group.Japanese, isHeld); len(group.Japanese) > 0 {
			train = append(train, group)
		}
	}
	c.Train = train
	c.Simplifications = slices.DeleteFunc(c.Simplifications, func(s Simplification) bool {
		return isHeld(s.Japanese) || isHeld(s.Simple) || isHeld(s.English)
	})
}

// Bare reduces a sentence to its letters and digits, so that spacing, case and marks do not tell two copies apart.
func Bare(sentence string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, norm.NFKC.String(sentence))
}

// ReadGroups reads lines of English and one or more translations, between tabs. Lines with the same English are united.
func ReadGroups(path string) ([]Group, error) {
	var groups []Group
	places := map[string]int{}
	err := readRows(path, 2, func(cells []string) {
		key := Bare(cells[0])
		place, found := places[key]
		if !found {
			place, places[key] = len(groups), len(groups)
			groups = append(groups, Group{English: cells[0]})
		}
		groups[place].Japanese = append(groups[place].Japanese, cells[1:]...)
	})
	return groups, err
}

func readRows(path string, columns int, visit func(cells []string)) error {
	return corpus.Lines(path, func(line string) error {
		if line = strings.TrimSpace(line); line == "" {
			return nil
		}
		cells := strings.Split(line, "\t")
		if len(cells) < columns {
			return fmt.Errorf("want %d columns between tabs, found %d", columns, len(cells))
		}
		visit(cells)
		return nil
	})
}
