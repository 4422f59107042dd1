//go:build !linux

package nn

func preferHugePages([]float32) {}
