package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// maxLinkHops is Linux's limit on the links in one path.
const maxLinkHops = 40

// Why Locate or Read refuses a path, besides fs.ErrNotExist.
var (
	ErrOutside = errors.New("outside the root")
	ErrIgnored = errors.New("ignored")

	errLinkLoop = fmt.Errorf("link loop: %w", fs.ErrNotExist)
)

// A skipError is the Reason of the Skip that a path ran into.
type skipError string

func (e skipError) Error() string { return string(e) }

// A refusal words an error for the user and keeps its cause for errors.Is.
type refusal struct {
	cause   error
	message string
}

func (r *refusal) Error() string { return r.message }
func (r *refusal) Unwrap() error { return r.cause }

// refuse explains why the path that was given cannot be used.
func refuse(given string, cause error) error {
	why := "cannot be read: " + cause.Error()
	switch {
	case errors.Is(cause, ErrOutside):
		why = "is outside the root; give a path inside it"
	case errors.Is(cause, ErrIgnored):
		why = "is ignored; .git, node_modules and what .gitignore, .geminiignore or .skelignore name are never read"
	case errors.Is(cause, errLinkLoop):
		why = "is a loop of links"
	case errors.Is(cause, fs.ErrNotExist):
		why = "does not exist"
	case errors.Is(cause, ErrBinary):
		why = "is a binary file"
	case errors.Is(cause, ErrTooLarge):
		why = fmt.Sprintf("is larger than the limit of %d MB", maxSizeOf(given)>>20)
	}
	return &refusal{cause, fmt.Sprintf("%.300q %s", given, why)}
}

// Locate turns a path as a user gives it into the real root-relative path of a
// file or folder of l; the root is "". It fails with ErrOutside, ErrIgnored,
// fs.ErrNotExist, or the reason for which the entry was skipped. It does no
// I/O, so it cannot reveal what exists outside the root or in an ignored folder.
func (w *Workspace) Locate(l *Listing, given string) (string, error) {
	if l.hasFile(given) { // its name may hold a backslash
		return given, nil
	}
	found, err := w.resolve(l, path.Clean(strings.ReplaceAll(given, `\`, "/")))
	if err != nil {
		return "", refuse(given, err)
	}
	return found, nil
}

// resolve follows a path as the system would, but through l alone. Outside the
// root, the only known folders are those on the way to it.
func (w *Workspace) resolve(l *Listing, rest string) (string, error) {
	dir, rest := w.startOf(w.realDir, rest)
	for hops := 0; rest != ""; {
		name, after, wantsFolder := strings.Cut(rest, "/")
		rest = after
		if name == "" || name == "." || name == ".." {
			dir = asDir(path.Join(dir, name))
			continue
		}
		next := dir + name + "/"
		folderPath, inside := strings.CutPrefix(next, w.realDir)
		if !inside && !strings.HasPrefix(w.realDir, next) {
			return "", ErrOutside
		}
		if !inside || contains(l.folders, folderPath) {
			dir = next
			continue
		}
		entry := strings.TrimSuffix(folderPath, "/")
		i, isLink := findLink(l.symlinks, entry)
		if !isLink {
			return l.lastEntry(entry, wantsFolder)
		}
		if hops++; hops > maxLinkHops {
			return "", errLinkLoop
		}
		target := filepath.ToSlash(l.symlinks[i].Target)
		if wantsFolder {
			target += "/" + rest
		}
		dir, rest = w.startOf(dir, target)
	}
	folderPath, inside := strings.CutPrefix(dir, w.realDir)
	if !inside {
		return "", ErrOutside
	}
	return strings.TrimSuffix(folderPath, "/"), nil
}

// startOf returns the folder from which a path that is met in dir is followed,
// and what is left to follow.
func (w *Workspace) startOf(dir, target string) (start, rest string) {
	if !path.IsAbs(target) && !filepath.IsAbs(target) {
		return dir, target
	}
	for _, root := range []string{w.realDir, w.givenDir} {
		if strings.HasPrefix(target+"/", root) {
			return w.realDir, target[min(len(root), len(target)):]
		}
	}
	volume := filepath.VolumeName(target)
	return asDir(volume), target[len(volume):]
}

// lastEntry judges an entry that is neither a listed folder nor a link.
func (l *Listing) lastEntry(entry string, wantsFolder bool) (string, error) {
	if !wantsFolder && l.hasFile(entry) {
		return entry, nil
	}
	if contains(l.ignored, entry) {
		return "", ErrIgnored
	}
	if i, found := slices.BinarySearchFunc(l.Skipped, Skip{Path: entry}, compareSkips); found {
		return "", skipError(l.Skipped[i].Reason)
	}
	return "", fs.ErrNotExist
}
