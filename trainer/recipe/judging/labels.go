package judging

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"

	"tensaku/trainer/corpus"
)

// Labels says which candidates are right. Its keys are digests, so that a file of them holds no corpus text.
type Labels map[string]Label

// Label is what a well-formed candidate fits: "E" the English, "J" the first Japanese translation, "EJ" both, or "-" neither.
type Label string

func key(english, japanese, candidate string) string {
	digest := sha256.Sum256([]byte(english + "\t" + japanese + "\t" + candidate))
	return hex.EncodeToString(digest[:5])
}

// ReadLabels reads lines that begin with a key, a tab and a label.
func ReadLabels(path string) (Labels, error) {
	labels := Labels{}
	return labels, corpus.Lines(path, func(line string) error {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			return nil
		}
		cells := append(strings.Split(line, "\t"), "")
		switch label := strings.ToUpper(strings.TrimSpace(cells[1])); label {
		case "E", "J", "EJ", "-":
			labels[cells[0]] = Label(label)
			return nil
		}
		return fmt.Errorf("want E, J, EJ or - after the key and a tab, found %q", cells[1])
	})
}
