package nn

import (
	"os"
	"syscall"
	"unsafe"
)

// preferHugePages spares training most of its page faults and address translations. It is only advice, so it may fail.
func preferHugePages(chunk []float32) {
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(&chunk[0])), 4*len(chunk))
	toPageStart := -int(uintptr(unsafe.Pointer(&bytes[0]))) & (os.Getpagesize() - 1)
	_ = syscall.Madvise(bytes[toPageStart:], syscall.MADV_HUGEPAGE)
}
