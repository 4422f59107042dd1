//go:build unix

package cli

import (
	"io/fs"
	"os"
	"syscall"
)

// takeIdentity gives a new file the owner of an old one, and reports whether it can then stand in for it.
func takeIdentity(file *os.File, _ string, old fs.FileInfo) bool {
	stat, ok := old.Sys().(*syscall.Stat_t)
	return ok && stat.Nlink == 1 && file.Chown(int(stat.Uid), int(stat.Gid)) == nil
}
