package settings

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tensaku/model/english"
)

// The lists have one entry a line, and # starts a comment. They are only ever appended to, one whole line
// in one write, so that editors need no lock and a killed one damages nothing.
const (
	acceptedFile   = "accepted.txt"
	acceptedHeader = "# tensaku, version 1: phrases that are never marked. Delete a line to have it marked again.\n"
	ignoredFile    = "ignored.txt"
	ignoredHeader  = "# tensaku, version 1: ignored findings, each by a hash of its sentence. Delete a line to see it again.\n"
)

type list map[string]bool

func parseList(_ string, text []byte) (list, error) {
	entries := list{}
	for line := range strings.FieldsFuncSeq(string(text), func(r rune) bool { return r == '\n' || r == '\r' }) {
		entry, _, _ := strings.Cut(line, "#")
		if entry = normalPhrase(entry); entry != "" {
			entries[entry] = true
		}
	}
	return entries, nil
}

func normalPhrase(phrase string) string {
	return strings.ToLower(strings.Join(strings.Fields(phrase), " "))
}

// FindingID names one finding in one sentence, wherever that sentence stands and however it is spaced.
// It does not give the sentence away, since settings folders are often published.
func FindingID(sentence string, mark english.Span) string {
	sum := sha256.Sum256([]byte(normalPhrase(sentence[:mark.Start]) + "\x00" + normalPhrase(sentence[mark.Start:])))
	return hex.EncodeToString(sum[:8])
}

// Silences reports whether the user has ignored the finding or accepted its phrase.
func (s Settings) Silences(findingID, phrase string) bool {
	if s.ignored[findingID] {
		return true
	}
	if phrase == "" || len(s.accepted)+len(s.Accept) == 0 {
		return false
	}
	phrase = normalPhrase(phrase)
	return s.accepted[phrase] || slices.Contains(s.Accept, phrase)
}

// Accept saves that a phrase is never to be marked.
func (st *Store) Accept(phrase string) error {
	if phrase = normalPhrase(phrase); phrase == "" || strings.Contains(phrase, "#") {
		return fmt.Errorf("%q is not a phrase that can be accepted", phrase)
	}
	return st.add(acceptedFile, acceptedHeader, phrase)
}

// Ignore saves that a finding is not to be shown. The phrase only helps the user to find the line.
func (st *Store) Ignore(findingID, phrase string) error {
	if _, err := hex.DecodeString(findingID); err != nil || findingID == "" {
		return fmt.Errorf("%q does not name a finding", findingID)
	}
	return st.add(ignoredFile, ignoredHeader, findingID+" # "+normalPhrase(phrase))
}

func (st *Store) add(name, header, line string) (err error) {
	if st.folder == "" {
		return errors.New("there is no folder for settings to save the choice in")
	}
	if err := os.MkdirAll(st.folder, 0o700); err != nil {
		return err
	}
	name = filepath.Join(st.folder, name)
	// A line added to a file that cannot be read would be lost.
	if _, err := st.lists.load(name, parseList); err != nil {
		return err
	}
	file, err := os.OpenFile(name, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	var last [1]byte
	if info.Size() == 0 {
		line = header + line
	} else if _, err := file.ReadAt(last[:], info.Size()-1); err != nil || last[0] != '\n' {
		line = "\n" + line
	}
	if _, err := file.WriteString(line + "\n"); err != nil {
		return err
	}
	return file.Sync()
}
