package op

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"skel/index/internal/graph"
	"skel/index/internal/search"
)

// errNotFound marks a name or path that the project lacks, which a dependency may yet have.
var errNotFound = errors.New("not found")

type notFoundError struct{ message string }

func (e notFoundError) Error() string        { return e.message }
func (e notFoundError) Is(target error) bool { return target == errNotFound }

func notFound(format string, args ...any) error { return notFoundError{fmt.Sprintf(format, args...)} }

// ambiguousFiles is the error of a path that is the end of several; see orChoices.
type ambiguousFiles struct {
	given string
	paths []string
}

func (e ambiguousFiles) Error() string {
	return fmt.Sprintf("%q is the end of %d paths; pass one of: %s", e.given, len(e.paths), some(e.paths, 5))
}

// locate turns what a user typed into the path of a listed file or folder. The root is "".
func (env *Env) locate(given string) (string, error) {
	given = strings.TrimSpace(given)
	found, err := env.Indexer.Workspace().Locate(env.Listing, given)
	if !errors.Is(err, fs.ErrNotExist) {
		return found, err
	}
	switch matches := env.endingIn(path.Clean(strings.ReplaceAll(given, `\`, "/"))); len(matches) {
	case 0:
	case 1:
		return matches[0], nil
	default:
		return "", ambiguousFiles{given, matches}
	}
	var near []string
	files, _, _ := search.Files(env.g, given)
	for _, file := range files[:min(len(files), 3)] {
		near = append(near, env.g.Files[file].Path)
	}
	if len(near) > 0 {
		return "", notFound("no file or folder %q; near: %s", given, strings.Join(near, ", "))
	}
	return "", notFound("no file or folder %q; search_mcp_prewarm_cache finds files by any part of their path", given)
}

// endingIn returns the files with this suffix of whole names; failing those, the folders.
func (env *Env) endingIn(suffix string) []string {
	var files, folders []string
	suffix = "/" + suffix
	for i := range env.Entries {
		file := env.Entries[i].Path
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

// file resolves the path of a file of the graph.
func (env *Env) file(given string) (graph.FileID, error) {
	found, err := env.locate(given)
	if err != nil {
		return 0, err
	}
	if file, ok := env.g.Find(found); ok {
		return file, nil
	}
	if reason := env.Skipped(found); reason != "" {
		return 0, fmt.Errorf("%s is not indexed: it is %s", found, reason)
	}
	return 0, fmt.Errorf("%q is a folder; repo_index outlines it and search_mcp_prewarm_cache lists its files", given)
}

// folder resolves a folder or a file to the range of files that it covers.
func (env *Env) folder(given string) (string, search.Scope, error) {
	if given == "" {
		return "", search.Everywhere(env.g), nil
	}
	found, err := env.locate(given)
	if err != nil {
		return "", search.Scope{}, err
	}
	if file, ok := env.g.Find(found); ok {
		return found, search.Scope{From: file, To: file + 1}, nil
	}
	from, to := env.g.Folder(found)
	return found, search.Scope{From: from, To: to}, nil
}

// orChoices answers an ambiguous path with the list to choose from; any other error stays one.
func orChoices(err error, p paging) (Result, error) {
	var ambiguous ambiguousFiles
	if !errors.As(err, &ambiguous) {
		return Result{}, err
	}
	a := answer{meta: Meta{Ambiguous: true}}
	a.line(heading("%s: %s; pass one", ambiguous.given, count(len(ambiguous.paths), "match")))
	a.page(p.window(len(ambiguous.paths), defaultChoices), func(i int) {
		a.line(Span{Text: ambiguous.paths[i], Role: RolePath, Target: a.item(*fileItem(ambiguous.paths[i], 1))})
	})
	return a.result(), nil
}

func folderName(folder string) string {
	if folder == "" {
		return "."
	}
	return folder
}
