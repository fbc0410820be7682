// Package history turns a repository's commits into cases for judging search: a title is a query in people's own
// words, and the files that the commit changed are its answer. Ranking itself never reads history.
package history

import (
	"context"
	"strconv"
	"strings"

	"skel/index/internal/git"
	"skel/index/internal/graph"
	"skel/index/internal/indexer"
	"skel/index/internal/lazy"
)

// A Change is one commit.
type Change struct {
	Title string // without its prefix and its number
	Files []string
}

const (
	commitsPerCase = 20 // how far back to look
	mostFiles      = 3  // a larger change has no one subject
	leastWords     = 4
)

var (
	// routine titles say nothing of the code that they touch.
	routine = lazy.Regexp(`(?i)\b(bump|revert|merge|release|typos?|lint|eslint|format|deps|dependenc\w+|version|tests?|docs?|ci)\b`)
	// decoration is "[FIX] ", "fix(scope): " or "(#12)". A scope would give the answer away.
	decoration = lazy.Regexp(`^\s*(\[\w+\]\s*)?(\w+(\([^)]*\))?!?:\s*)?|\(?#\s*\d+\)?`)
)

// Changes returns up to n of the newest commits that changed a few source files below root, all of which still exist.
func Changes(ctx context.Context, root string, n int, exists func(path string) bool) ([]Change, error) {
	log, err := git.Output(ctx, root, "log", "--max-count="+strconv.Itoa(n*commitsPerCase), "--no-merges", "--no-renames",
		"--no-ext-diff", "--name-only", "--relative", "--format=%x00%s")
	if err != nil {
		return nil, err
	}
	var changes []Change
	seen := map[string]bool{}
	for entry := range strings.SplitSeq(string(log), "\x00") {
		subject, paths, _ := strings.Cut(entry, "\n")
		title := strings.TrimSpace(decoration().ReplaceAllString(subject, ""))
		if len(changes) == n || seen[title] || len(strings.Fields(title)) < leastWords || routine().MatchString(subject) {
			continue
		}
		if files := sourcesOf(paths, exists); len(files) > 0 && len(files) <= mostFiles {
			seen[title], changes = true, append(changes, Change{title, files})
		}
	}
	return changes, nil
}

// sourcesOf returns the source files among paths, tests aside, or none if one is gone.
func sourcesOf(paths string, exists func(string) bool) (files []string) {
	for path := range strings.SplitSeq(strings.TrimSpace(paths), "\n") {
		if !indexer.IsSource(path) || indexer.TierOf(&graph.File{Path: path, Language: indexer.LanguageOf(path), Facts: graph.Plain}) == graph.Test {
			continue
		}
		if !exists(path) {
			return nil
		}
		files = append(files, path)
	}
	return files
}
