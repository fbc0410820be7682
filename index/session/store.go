package session

import (
	"bufio"
	"cmp"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"skel/index/internal/store"
)

const (
	logSuffix      = ".jsonl"
	recordedSuffix = ".recorded" + logSuffix

	// maxUnrecordedBytes bounds the logs of unrecorded sessions over all roots: some 20,000 calls.
	maxUnrecordedBytes = 100 << 20
)

// Info is what the listing of a folder tells about a session.
type Info struct {
	ID       string // begins with the UTC time of its start
	Path     string // of the log
	Recorded bool   // by `skel record`; never pruned
	Modified time.Time
	Size     int64
}

func infoOf(path string, stat fs.FileInfo) Info {
	id, recorded := strings.CutSuffix(filepath.Base(path), recordedSuffix)
	return Info{ID: strings.TrimSuffix(id, logSuffix), Path: path, Recorded: recorded, Modified: stat.ModTime(), Size: stat.Size()}
}

func newID(now time.Time) string {
	return now.UTC().Format("20060102-150405-") + strings.ToLower(rand.Text()[:4])
}

// canonical gives every spelling of a folder one name. A folder that is gone keeps its last one.
func canonical(root string) string {
	if abs, err := filepath.Abs(root); err == nil {
		root = abs
	}
	if resolved, err := filepath.EvalSymlinks(root); err == nil {
		root = resolved
	}
	return root
}

func rootDir(root string) (string, error) {
	dir, err := store.SessionsDir()
	root = canonical(root)
	hash := sha256.Sum256([]byte(root))
	name := strings.Trim(filepath.Base(root), `./\`)
	return filepath.Join(dir, fmt.Sprintf("%.40s-%x", name, hash[:6])), err
}

// List returns the sessions of a root, the one that was last active first.
func List(root string) ([]Info, error) {
	dir, err := rootDir(root)
	if err != nil {
		return nil, err
	}
	infos, err := listDir(dir)
	infos = slices.DeleteFunc(infos, isBlank)
	sortNewestFirst(infos)
	return infos, err
}

// isBlank reports whether a log ends before its first line does, as on a full disk.
func isBlank(log Info) bool {
	file, err := os.Open(log.Path)
	if err != nil {
		return false // reading it will say why
	}
	defer file.Close()
	line, err := bufio.NewReader(file).ReadBytes('\n')
	return errors.Is(err, io.EOF) && !json.Valid(line)
}

func listDir(dir string) ([]Info, error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var infos []Info
	for _, entry := range entries {
		if !entry.Type().IsRegular() || !strings.HasSuffix(entry.Name(), logSuffix) {
			continue
		}
		if stat, err := entry.Info(); err == nil { // else it was pruned just now
			infos = append(infos, infoOf(filepath.Join(dir, entry.Name()), stat))
		}
	}
	return infos, err
}

func sortNewestFirst(infos []Info) {
	slices.SortFunc(infos, func(a, b Info) int {
		return cmp.Or(b.Modified.Compare(a.Modified), strings.Compare(b.ID, a.ID))
	})
}

// Find returns the path of a log, named by its path or by a unique part of its ID. No name means the latest.
func Find(root, name string) (string, error) {
	if stat, err := os.Stat(name); err == nil && !stat.IsDir() {
		return name, nil
	}
	infos, err := List(root)
	switch {
	case err != nil:
		return "", err
	case len(infos) == 0 && name == "":
		return "", fmt.Errorf("no agent session on %s yet; start one with `skel record -- gemini`, or name the folder with --root", canonical(root))
	case name == "":
		return infos[0].Path, nil
	}
	// The folder of a recording is named after its session, so that can be pasted too.
	part := filepath.Base(name)
	infos = slices.DeleteFunc(infos, func(info Info) bool { return !strings.Contains(info.ID, part) })
	switch len(infos) {
	case 0:
		return "", fmt.Errorf("%q is neither a log file nor a session on %s; `skel report --list` shows them", name, canonical(root))
	case 1:
		return infos[0].Path, nil
	}
	return "", fmt.Errorf("%q names %d sessions, such as %s and %s; pass a whole ID", name, len(infos), infos[0].ID, infos[1].ID)
}

// prune deletes the least recently active unrecorded logs under dir until the rest fit the limit.
// It spares the log at keep, and gives up silently: the next session tries again.
func prune(dir string, limit int64, keep string) {
	roots, _ := os.ReadDir(dir)
	var logs []Info
	for _, root := range roots {
		infos, _ := listDir(filepath.Join(dir, root.Name()))
		logs = append(logs, infos...)
	}
	sortNewestFirst(logs)
	for _, log := range logs {
		if log.Recorded {
			continue
		}
		if limit -= log.Size; limit < 0 && log.Path != keep {
			os.Remove(log.Path)
		}
	}
}
