//go:build unix

package disk

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"
)

// Linux seldom takes this way, so no test of the workspace would.
func TestOpenStepwiseFollowsNoLink(t *testing.T) {
	root := t.TempDir()
	at := func(path string) string { return filepath.Join(root, path) }
	err := errors.Join(os.Mkdir(at("dir"), 0o750), os.WriteFile(at("dir/file"), nil, 0o600),
		os.Symlink("dir", at("dirlink")), os.Symlink("file", at("dir/filelink")))
	if err != nil {
		t.Fatal(err)
	}
	for path, opens := range map[string]bool{
		"": true, "dir/": true, "dir/file": true,
		"dirlink/": false, "dirlink/file": false, "dir/filelink": false, "gone/file": false,
	} {
		fd, err := openStepwise(root, path, readFlags)
		if err == nil {
			_ = unix.Close(fd)
		}
		if opens != (err == nil) {
			t.Errorf("openStepwise(%q): %v", path, err)
		}
	}
}
