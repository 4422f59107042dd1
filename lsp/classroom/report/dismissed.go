package report

import (
	"encoding/hex"
	"strings"

	"tensaku/lsp/sheet"
)

// dismissedHeader is the first line of the list that the page saves; report.js writes the same.
const dismissedHeader = "tensaku dismissed 1"

// idBytes is the length of a finding's name, before it is written in hexadecimal.
const idBytes = 10

// ParseDismissed reads a list of dismissed findings, as the page saves it; path only names it.
func ParseDismissed(path string, data []byte) (map[string]bool, error) {
	lines := strings.Split(strings.TrimPrefix(string(data), "\ufeff"), "\n")
	if strings.TrimSpace(lines[0]) != dismissedHeader {
		return nil, sheet.Errorf(path, 1, "not a list of dismissed findings: it should start with %q", "取り消した指摘の一覧ではありません。先頭の行は %q のはずです", dismissedHeader)
	}
	dismissed := map[string]bool{}
	for i, line := range lines[1:] {
		id := strings.TrimSpace(line)
		if id == "" {
			continue
		}
		if decoded, err := hex.DecodeString(id); err != nil || len(decoded) != idBytes {
			return nil, sheet.Errorf(path, i+2, "%q names no finding", "%q は指摘の番号ではありません", id)
		}
		dismissed[id] = true
	}
	return dismissed, nil
}
