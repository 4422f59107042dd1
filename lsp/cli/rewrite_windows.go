package cli

import (
	"io/fs"
	"os"

	"golang.org/x/sys/windows"
)

// takeIdentity reports whether a new file can stand in for an old one,
// which it cannot if that has other names, another owner or an access list of its own.
func takeIdentity(file *os.File, path string, _ fs.FileInfo) bool {
	old, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = old.Close() }()
	var info windows.ByHandleFileInformation
	return windows.GetFileInformationByHandle(windows.Handle(old.Fd()), &info) == nil && info.NumberOfLinks == 1 &&
		accessOf(path) == accessOf(file.Name())
}

// accessOf describes a file's owner and access list. It is empty where the file system has none.
func accessOf(path string) string {
	descriptor, err := windows.GetNamedSecurityInfo(path, windows.SE_FILE_OBJECT, windows.OWNER_SECURITY_INFORMATION|windows.DACL_SECURITY_INFORMATION)
	if err != nil || descriptor == nil {
		return ""
	}
	return descriptor.String()
}
