//go:build unix

package cli

import (
	"io/fs"
	"os"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

func TestFixKeepsPermissionsAndLinks(t *testing.T) {
	const wrong, right = "It depends of me.", "It depends on me."
	w := newWorkplace(t, map[string]string{"real.txt": wrong, "hard.txt": wrong, "locked.txt": wrong})
	w.must(os.Chmod("real.txt", 0o751))
	w.must(os.Chmod("locked.txt", 0o444))
	w.must(os.Symlink("real.txt", "soft.txt"))
	w.must(os.Link("hard.txt", "twin.txt"))
	w.expect(w.run("", "check", "--fix", "soft.txt", "real.txt", "hard.txt"), outcome{0, "", "Fixed 2 errors."})
	w.holds("real.txt", right)
	w.holds("twin.txt", right)
	for name, want := range map[string]fs.FileMode{"real.txt": 0o751, "soft.txt": fs.ModeSymlink} {
		if info, err := os.Lstat(name); err != nil || info.Mode() != want && info.Mode().Type() != want {
			t.Errorf("%s: %v, %v", name, info.Mode(), err)
		}
	}
	w.expect(w.run("", "check", "--fix", "locked.txt"), outcome{2, "", "read-only"})
	w.holds("locked.txt", wrong)
}

func TestFixKeepsExtendedAttributes(t *testing.T) {
	w := newWorkplace(t, map[string]string{"a.txt": "It depends of me."})
	if err := unix.Setxattr("a.txt", "user.tag", []byte("red"), 0); err != nil {
		t.Skip(err)
	}
	w.expect(w.run("", "check", "--fix", "a.txt"), outcome{0, "", "Fixed 1 error."})
	tag := make([]byte, 3)
	if _, err := unix.Getxattr("a.txt", "user.tag", tag); err != nil || string(tag) != "red" {
		t.Errorf("the tag is %q: %v", tag, err)
	}
}

func TestAClosedPipeEndsTheRunQuietly(t *testing.T) {
	w := newWorkplace(t, map[string]string{"a.md": "It depends of me.", "b.md": "It depends of you."})
	reader, writer, err := os.Pipe()
	w.must(err)
	w.must(reader.Close())
	var errOut strings.Builder
	if status := w.app.Run(t.Context(), []string{"check", "."}, nil, writer, &errOut); status == 0 || errOut.Len() > 0 {
		t.Errorf("status %d, %q", status, errOut.String())
	}
	w.must(writer.Close())
}

func TestOddFilesInAFolderAreSkipped(t *testing.T) {
	w := newWorkplace(t, map[string]string{"a.md": "It depends of me.", "secret.md": "Fine."})
	w.must(os.Symlink(".", "loop"))
	w.must(syscall.Mkfifo("pipe.md", 0o644))
	w.must(os.Chmod("secret.md", 0))
	skipped := []string{"loop", "pipe.md"}
	if os.Geteuid() != 0 {
		skipped = append(skipped, "secret.md")
	}
	got := w.run("", "check", "--format=json", ".")
	for _, name := range skipped {
		if got.status != 1 || !strings.Contains(got.err, name+": skipped") {
			t.Errorf("%s: %+v", name, got)
		}
	}
}
