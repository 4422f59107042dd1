//go:build unix

package cli

import (
	"errors"
	"io/fs"
	"os"
	"strings"
	"syscall"

	"golang.org/x/sys/unix"
)

// attributeLimit is the most that Linux allows for a list of extended attributes, or for one of them.
const attributeLimit = 64 << 10

// takeIdentity gives a new file the owner and the attributes of an old one, and reports whether it can then stand in for it.
func takeIdentity(file *os.File, path string, old fs.FileInfo) bool {
	stat, ok := old.Sys().(*syscall.Stat_t)
	return ok && stat.Nlink == 1 && file.Chown(int(stat.Uid), int(stat.Gid)) == nil && copyAttributes(path, file.Name())
}

// copyAttributes copies extended attributes, which hold access lists on Linux and tags on macOS.
func copyAttributes(from, to string) bool {
	buffer := make([]byte, attributeLimit)
	size, err := unix.Listxattr(from, buffer)
	if err != nil {
		return errors.Is(err, unix.ENOTSUP)
	}
	for name := range strings.FieldsFuncSeq(string(buffer[:size]), func(r rune) bool { return r == 0 }) {
		if size, err := unix.Getxattr(from, name, buffer); err != nil || unix.Setxattr(to, name, buffer[:size], 0) != nil {
			return false
		}
	}
	return true
}
