package cli

import (
	"io/fs"
	"os"
	"syscall"
)

// takeIdentity reports whether a new file can stand in for an old one, which it cannot if that has other names.
func takeIdentity(_ *os.File, path string, _ fs.FileInfo) bool {
	old, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = old.Close() }()
	var info syscall.ByHandleFileInformation
	return syscall.GetFileInformationByHandle(syscall.Handle(old.Fd()), &info) == nil && info.NumberOfLinks == 1
}
