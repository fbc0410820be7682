package address

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/indexer"
	"skel/index/internal/search"
)

// Locate turns what a user typed into the path of a listed file or folder. The root is "".
func (r *Resolver) Locate(given string) (string, error) {
	given = strings.TrimSpace(given)
	found, err := r.workspace.Locate(r.snapshot.Listing, given)
	if !errors.Is(err, fs.ErrNotExist) {
		return found, err
	}
	switch matches := r.endingIn(path.Clean(strings.ReplaceAll(given, `\`, "/"))); len(matches) {
	case 0:
	case 1:
		return matches[0], nil
	default:
		return "", AmbiguousPath{given, matches}
	}
	miss := NotFound{Missing: NoPath, Problem: fmt.Sprintf("no file or folder %q", given),
		Advice: "search_mcp_prewarm_cache finds files by any part of their path"}
	files, _, _ := search.Files(r.g, given)
	for _, file := range files[:min(len(files), nearShown)] {
		miss.Near = append(miss.Near, r.g.Files[file].Path)
	}
	return "", miss
}

// endingIn returns the files with this suffix of whole names; failing those, the folders.
func (r *Resolver) endingIn(suffix string) []string {
	var files, folders []string
	suffix = "/" + suffix
	for i := range r.snapshot.Entries {
		file := r.snapshot.Entries[i].Path
		if strings.HasSuffix(file, suffix) {
			files = append(files, file)
		} else if at := strings.Index(file, suffix+"/"); at >= 0 {
			if folder := file[:at+len(suffix)]; len(folders) == 0 || folders[len(folders)-1] != folder {
				folders = append(folders, folder)
			}
		}
	}
	if len(files) > 0 {
		return files
	}
	return folders
}

// File resolves the path of a file of the graph.
func (r *Resolver) File(given string) (graph.FileID, error) {
	found, err := r.Locate(given)
	if err != nil {
		return 0, err
	}
	if file, ok := r.g.Find(found); ok {
		return file, nil
	}
	if reason := r.snapshot.Skipped(found); reason != "" {
		return 0, fmt.Errorf("%s is not indexed: it is %s", found, reason)
	}
	return 0, fmt.Errorf("%q is a folder; repo_index outlines it and search_mcp_prewarm_cache lists its files", given)
}

// Readable is like File, but takes minified files too; those have no Facts.
func (r *Resolver) Readable(given string) (*graph.File, graph.FileID, error) {
	file, err := r.File(given)
	if err == nil {
		return &r.g.Files[file], file, nil
	}
	if found, _ := r.Locate(given); r.snapshot.Skipped(found) == indexer.SkippedMinified {
		return &graph.File{Path: found}, 0, nil
	}
	return nil, 0, err
}

// CutLines takes ":LINE" or ":FROM-TO" off a path, unless a file has that very name. What is not given is 0.
func (r *Resolver) CutLines(given string) (path string, from, to int, err error) {
	place := lineSuffix().FindStringSubmatch(given)
	if _, exists := r.g.Find(given); exists || place == nil {
		return given, 0, 0, nil
	}
	// A number that is too large becomes the largest there is, which no file reaches.
	from, _ = strconv.Atoi(place[2])
	to, _ = strconv.Atoi(place[3])
	if place[3] != "" && (from < 1 || to < from) {
		return "", 0, 0, fmt.Errorf("%q is no range; give two line numbers from 1, the lower first, as in %s:10-40", given, place[1])
	}
	return r.narrowed(place[1], runsAt(from)), from, to, nil
}

// narrowed completes the ending of several paths, if only one of those files fits.
func (r *Resolver) narrowed(given string, fits func(*facts.File) bool) string {
	var ambiguous AmbiguousPath
	if _, err := r.Locate(given); !errors.As(err, &ambiguous) {
		return given
	}
	fitting := slices.DeleteFunc(ambiguous.Paths, func(path string) bool {
		file, isFile := r.g.Find(path)
		return isFile && r.g.Files[file].IsSource() && !fits(r.g.Files[file].Facts)
	})
	if len(fitting) != 1 {
		return given
	}
	return fitting[0]
}

// runsAt returns a test for the files in which a line lies within a function.
func runsAt(line int) func(*facts.File) bool {
	return func(f *facts.File) bool {
		return slices.ContainsFunc(f.Decls, func(d facts.Decl) bool { return d.Kind.Callable() && int(d.Start) <= line && line <= int(d.End) })
	}
}
