package eval

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/tailscale/hujson"
)

var historyStamp = stamp{Format: "skel-bench", Version: 1}

// lockPatience is far longer than another run needs to add its line.
const lockPatience = 3 * time.Second

// AppendTo adds the run to the history at path, which it creates if need be. All that the file holds stays as it
// is written, and a file that is not such a history is refused. Processes may append at the same time.
func (b BenchRun) AppendTo(path string) error {
	path, err := followLink(path)
	if err != nil {
		return err
	}
	// As in git, the lock is also the new file, so that one rename both publishes and unlocks.
	next, err := lock(path + ".lock")
	if err != nil {
		return err
	}
	err = cmp.Or(b.writeHistory(next, path), next.Sync(), next.Close())
	if err == nil {
		err = os.Rename(next.Name(), path)
	}
	if err != nil {
		os.Remove(next.Name())
	}
	return err
}

// followLink returns the file that path leads to, since a rename would replace a link or a device itself.
func followLink(path string) (string, error) {
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) {
		return path, nil
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not a regular file; name one, or a new one", path)
	}
	return filepath.EvalSymlinks(path)
}

func lock(path string) (*os.File, error) {
	for deadline := time.Now().Add(lockPatience); ; time.Sleep(10 * time.Millisecond) {
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil, fmt.Errorf("the folder %s does not exist; create it first", filepath.Dir(path))
		case !errors.Is(err, fs.ErrExist):
			return file, err
		case time.Now().After(deadline):
			return nil, fmt.Errorf("%s is in the way; if no other skel bench is running, remove it", path)
		}
	}
}

// writeHistory writes to next what path holds, and the run.
func (b BenchRun) writeHistory(next *os.File, path string) error {
	text, err := readText(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if info, err := os.Stat(path); err == nil {
		if info.Mode().Perm()&0o222 == 0 {
			return fmt.Errorf("%s is read-only; make it writable or name another file", path)
		}
		if err := next.Chmod(info.Mode().Perm()); err != nil {
			return err
		}
	}
	if len(bytes.TrimSpace(text)) == 0 {
		text = fmt.Appendf(nil, "{\"format\": %q, \"version\": %d, \"runs\": [\n]}\n", historyStamp.Format, historyStamp.Version)
	}
	if text, err = withRun(text, b.run); err != nil {
		return fmt.Errorf("%s is not a history of runs: %w; it is unchanged, so mend it or name another file", path, err)
	}
	_, err = next.Write(text)
	return err
}

func withRun(history []byte, run benchRun) ([]byte, error) {
	if err := historyStamp.check(history); err != nil {
		return nil, err
	}
	tree, err := decodeJSON(history, &struct{}{})
	if err != nil {
		return nil, err
	}
	var runs *hujson.Array
	if found := tree.Find("/runs"); found != nil {
		runs, _ = found.Value.(*hujson.Array)
	}
	if runs == nil {
		return nil, errors.New(`it has no list "runs"`)
	}
	line, err := json.Marshal(run)
	if err != nil {
		return nil, err
	}
	lineBreak := "\n"
	if bytes.Contains(history, []byte("\r\n")) {
		lineBreak = "\r\n"
	}
	runs.Elements = append(runs.Elements, hujson.Value{BeforeExtra: hujson.Extra(lineBreak + "  "), Value: hujson.Literal(line)})
	return tree.Pack(), nil
}
