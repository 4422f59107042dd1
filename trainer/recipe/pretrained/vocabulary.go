package pretrained

import (
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tensaku/model/encoder"
	"tensaku/trainer/corpus"
)

// Vocabulary is a tokenizer's merges, with the row that each piece has in the pretrained embeddings.
type Vocabulary struct {
	Merges []encoder.Merge
	Rows   []int

	published map[string]int // rows by GPT-2's spelling
}

// byteSymbols returns the printable character that GPT-2's files write for each byte.
func byteSymbols() (symbols [256]string) {
	spare := rune(256)
	for b := range rune(256) {
		if symbols[b] = string(b); b <= ' ' || 0x7f <= b && b <= 0xa0 || b == 0xad {
			symbols[b], spare = string(spare), spare+1
		}
	}
	return symbols
}

func readJSON(path string, value any) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if err := json.Unmarshal(text, value); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// ReadVocabulary reads vocab.json and merges.txt.
func ReadVocabulary(folder string) (*Vocabulary, error) {
	v, ids := new(Vocabulary), map[string]uint16{}
	if err := readJSON(filepath.Join(folder, "vocab.json"), &v.published); err != nil {
		return nil, err
	}
	add := func(piece string) error {
		row, ok := v.published[piece]
		if !ok || len(v.Rows) == 1<<16 {
			return fmt.Errorf("the piece %q is not among the first 65,536 of a RoBERTa vocabulary", piece)
		}
		ids[piece], v.Rows = uint16(len(v.Rows)), append(v.Rows, row)
		return nil
	}
	symbols := byteSymbols()
	for _, piece := range append(symbols[:], "<s>", "</s>", "<mask>") {
		if err := add(piece); err != nil {
			return nil, fmt.Errorf("%s: %w", folder, err)
		}
	}
	return v, corpus.Lines(filepath.Join(folder, "merges.txt"), func(line string) error {
		if line == "" || strings.HasPrefix(line, "#version") {
			return nil
		}
		left, right, _ := strings.Cut(line, " ")
		a, knownLeft := ids[left]
		b, knownRight := ids[right]
		if !knownLeft || !knownRight {
			return fmt.Errorf("%q does not join two earlier pieces", line)
		}
		v.Merges = append(v.Merges, encoder.Merge{a, b})
		return add(left + right)
	})
}

// Pruned keeps about size pieces: every byte, the commonest in the sentences, and the merges that lead to those.
func (v *Vocabulary) Pruned(sentences []string, size int) *Vocabulary {
	counts, order := v.count(sentences), make([]int, len(v.Merges))
	for i := range order {
		order[i] = encoder.FirstMerged + i
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(counts[b], counts[a]) })
	kept := map[int]bool{}
	var keep func(id int)
	keep = func(id int) {
		if id >= encoder.FirstMerged && !kept[id] {
			kept[id] = true
			keep(int(v.Merges[id-encoder.FirstMerged][0]))
			keep(int(v.Merges[id-encoder.FirstMerged][1]))
		}
	}
	for _, id := range order {
		if encoder.FirstMerged+len(kept) < size {
			keep(id)
		}
	}
	pruned, renumbered := &Vocabulary{published: v.published}, make([]uint16, len(v.Rows))
	for id, row := range v.Rows {
		if kept[id] {
			merge := v.Merges[id-encoder.FirstMerged]
			pruned.Merges = append(pruned.Merges, encoder.Merge{renumbered[merge[0]], renumbered[merge[1]]})
		} else if id >= encoder.FirstMerged {
			continue
		}
		renumbered[id], pruned.Rows = uint16(len(pruned.Rows)), append(pruned.Rows, row)
	}
	return pruned
}

func (v *Vocabulary) count(sentences []string) []int {
	words := map[string]int{}
	for _, sentence := range sentences {
		for word := range strings.FieldsSeq(sentence) {
			words[word[:min(len(word), 64)]]++
		}
	}
	tokenizer, counts := encoder.NewTokenizer(v.Merges), make([]int, len(v.Rows))
	for word, count := range words {
		for _, piece := range tokenizer.Append(nil, " "+word) {
			counts[piece.ID] += count
		}
	}
	return counts
}
