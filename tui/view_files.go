package tui

import (
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"skel/tui/internal/paint"
)

func (n *fileNode) row() row {
	item := fileItem(n.Path)
	if n.isFolder {
		item = folderItem(n.Path)
	}
	var asSource, asSkeleton paint.Line
	if n.Tokens > 0 {
		asSource = paint.Dim.Line(rounded(n.Tokens))
	}
	if n.SkeletonTokens > 0 {
		asSkeleton = paint.Good.Line(rounded(n.SkeletonTokens))
	}
	return row{key: n.Path, item: item, preview: detailsOf(item), columns: asSource.Right(5).Then(asSkeleton.Right(5)...)}
}

func (n *fileNode) name(query string) paint.Line {
	if n.isFolder {
		return matched(paint.Accent, path.Base(n.Path)+"/", query)
	}
	return matched(paint.Plain, path.Base(n.Path), query)
}

// filesView is the folder tree, or with a query the paths that match it.
type filesView struct {
	unfolded foldSet
	wanted   string // a path that is listed even if it is a hidden test's
}

// showing unfolds every folder above file.
func (v filesView) showing(file string) filesView {
	var above []string
	for folder := path.Dir(file); folder != path.Dir(folder); folder = path.Dir(folder) {
		above = append(above, folder)
	}
	return filesView{v.unfolded.with(true, above), file}
}

func (filesView) tab() tab { return filesTab }

func (filesView) prompt() string { return "part of a path, or a glob" }

func (v filesView) withFolds(open bool, keys ...string) view {
	return filesView{v.unfolded.with(open, keys), v.wanted}
}

func (v filesView) list(ctx context.Context, src *source, query string, want int) (listing, error) {
	tree, err := src.fileTree(ctx)
	if err != nil {
		return listing{}, err
	}
	l := listing{foot: paint.Line{paint.Dim.Of("source "), paint.Good.Of("skeleton")}}
	if strings.TrimSpace(query) == "" {
		if root := tree.nodes["."]; len(root.children) > 0 {
			top := root.row()
			top.label, top.heads = paint.Title.Line(filepath.Base(src.ix.Root())+"/"), true
			l.rows = v.branch([]row{top}, root, 1, src.hidesTests)
		}
		l.hidden = tree.tests
		l.empty = advice("No files here", "This folder has no text file that is not ignored. To see what was skipped:", "", "  :status")
		return l, nil
	}
	const mostFolders = 3 // they would bury the files
	folders := tree.foldersLike(query)
	paths := slices.Clone(folders[:min(len(folders), mostFolders)])
	files, err := src.listed(ctx, call{tool: toolFiles}.text("query", query), want)
	for _, item := range files.items {
		paths = append(paths, item.File)
	}
	for _, found := range paths {
		if node := tree.nodes[found]; node != nil && (!src.hidesTests || !node.Test) {
			r := node.row()
			r.label, r.detail = node.name(path.Base(query)), paint.Dim.Line(strings.TrimSuffix(found, path.Base(found)))
			l.rows = append(l.rows, r)
		}
	}
	l.more, l.hidden = files.more, files.hidden
	l.empty = advice("No path matches", "Try fewer letters, or a glob:", "", "  **/*.json")
	return l, err
}

func (v filesView) branch(rows []row, folder *fileNode, depth int, hideTests bool) []row {
	for _, node := range folder.children {
		if hideTests && node.Test && !strings.HasPrefix(v.wanted+"/", node.Path+"/") {
			continue
		}
		r := node.row()
		if r.depth = depth; node.isFolder {
			r.fold = v.unfolded.state(node.Path)
		}
		r.label = twigOf(r).Then(node.name("")...)
		if rows = append(rows, r); r.fold == unfolded {
			rows = v.branch(rows, node, depth+1, hideTests)
		}
	}
	return rows
}
