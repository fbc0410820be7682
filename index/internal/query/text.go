package query

import (
	"context"
	"iter"
	"slices"

	"skel/index/internal/graph"
	"skel/index/internal/parallel"
	"skel/index/internal/search"
	"skel/index/internal/secret"
	"skel/index/internal/workspace"
)

// A FileCount is a file with the number of its lines that match.
type FileCount struct {
	File  graph.FileID
	Lines int
}

// A TextSearch finds a pattern in the files of a graph.
type TextSearch struct {
	Graph     *graph.Graph
	Workspace *workspace.Workspace
	Pattern   *search.Pattern
}

// Count returns the files that match: code before data, and tests last. Only counts are kept, since few of the
// files reach a page.
func (t TextSearch) Count(ctx context.Context, files Files) ([]FileCount, error) {
	g := t.Graph
	counts := make([]int, len(g.Files))
	parallel.Workers(len(g.Files), func(jobs iter.Seq[int]) {
		var buffer []byte
		for file := range jobs {
			if ctx.Err() == nil && files.keep(g, graph.FileID(file)) {
				counts[file] = len(t.linesOf(graph.FileID(file), &buffer))
			}
		}
	})
	var code, data [graph.Test + 1][]FileCount
	for file, n := range counts {
		group := &code[g.Tiers[file]]
		if !g.Files[file].IsSource() {
			group = &data[g.Tiers[file]]
		}
		if n > 0 {
			*group = append(*group, FileCount{graph.FileID(file), n})
		}
	}
	return slices.Concat(code[graph.Main], data[graph.Main], code[graph.Generated], data[graph.Generated], code[graph.Test], data[graph.Test]), ctx.Err()
}

// Lines returns the matches in one file, without the values if it is a secret file.
func (t TextSearch) Lines(file graph.FileID) []search.LineMatch {
	matches, path := t.linesOf(file, new([]byte)), t.Graph.Files[file].Path
	if secret.IsFile(path) {
		for i, match := range matches {
			matches[i] = search.LineMatch{Number: match.Number, Text: []byte(secret.Mask(path, string(match.Text)))}
		}
	}
	return matches
}

func (t TextSearch) linesOf(file graph.FileID, buffer *[]byte) []search.LineMatch {
	f := &t.Graph.Files[file]
	if wrapper := f.Language.WrapperOf(f.Path); wrapper != nil {
		text, _ := t.Workspace.Glance(f.Path, buffer)
		return t.Pattern.Lines(wrapper.Unwrap(text))
	}
	text, _ := t.Workspace.GlanceIf(f.Path, buffer, t.Pattern.MayMatch) // a file that has just gone has no matches
	return t.Pattern.Lines(text)
}
