package main

import (
	"encoding/hex"
	"testing"
)

// The expected bytes are GNU as's.
func TestEncodings(t *testing.T) {
	for want, registers := range map[string][3]uint8{"62f2764852c2": {0, 1, 2}, "62821e4052fb": {23, 28, 27}, "6252764052ca": {9, 17, 10}} {
		if got := hex.EncodeToString(encodeVDPBF16PS(registers[0], registers[1], registers[2])); got != want {
			t.Errorf("vdpbf16ps %v is %s, want %s", registers, got, want)
		}
	}
}
