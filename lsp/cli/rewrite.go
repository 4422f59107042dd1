package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

var errChanged = errors.New("the file changed while it was being checked, so it was left alone")

// rewrite replaces a file's text, if it still is the old text. It writes through links, and keeps the file's
// permissions and owner. The new text is on disk in full before the old is touched.
func rewrite(path, old, new string) error {
	path = realPath(path)
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() || info.Mode().Perm()&0o222 == 0 {
		return errors.New("the file is read-only")
	}
	spare, err := os.CreateTemp(filepath.Dir(path), ".tensaku-*")
	if err != nil {
		return err
	}
	replaceable := takeIdentity(spare, path, info)
	err = errors.Join(writeAndClose(spare, new), os.Chmod(spare.Name(), info.Mode()&(fs.ModePerm|fs.ModeSetuid|fs.ModeSetgid)))
	if err == nil {
		err = checkUnchanged(path, old)
	}
	if err == nil && replaceable {
		if err = os.Rename(spare.Name(), path); err == nil {
			return nil
		}
	}
	if err == nil {
		// A rename would part the file from its other names, its owner or its access list.
		if err = overwrite(path, new); err != nil {
			return fmt.Errorf("%v; the fixed text is in %s", err, spare.Name())
		}
	}
	return errors.Join(err, os.Remove(spare.Name()))
}

// checkUnchanged also makes sure that the file may be written, which a rename would not.
func checkUnchanged(path, old string) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	current, err := io.ReadAll(io.LimitReader(file, int64(len(old))+1))
	if err == nil && string(current) != old {
		err = errChanged
	}
	return errors.Join(err, file.Close())
}

func overwrite(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return writeAndClose(file, text)
}

func writeAndClose(file *os.File, text string) error {
	_, err := file.WriteString(text)
	if err == nil {
		err = errors.Join(file.Truncate(int64(len(text))), file.Sync())
	}
	return errors.Join(err, file.Close())
}
