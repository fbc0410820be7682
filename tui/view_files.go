package tui

import (
	"cmp"
	"context"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sahilm/fuzzy"

	"skel/index"
	"skel/tui/internal/paint"
)

// A fileTree is the root's files under their folders. It never changes once built.
type fileTree struct {
	nodes   map[string]*fileNode // by path; the root is "."
	folders []string             // the shortest first
}

// A fileNode is a file, or a folder with the sums of the source files in it.
type fileNode struct {
	index.File
	isFolder bool
	children []*fileNode // folders first
}

func newFileTree(files []index.File) *fileTree {
	t := &fileTree{nodes: map[string]*fileNode{".": {File: index.File{Path: "."}, isFolder: true}}}
	for _, file := range files {
		t.add(&fileNode{File: file})
		for folder := file.Path; folder != "." && file.SkeletonTokens > 0; {
			folder = path.Dir(folder)
			t.nodes[folder].Tokens += file.Tokens
			t.nodes[folder].SkeletonTokens += file.SkeletonTokens
		}
	}
	slices.SortStableFunc(t.folders, func(a, b string) int { return cmp.Compare(len(a), len(b)) })
	return t
}

func (t *fileTree) add(node *fileNode) {
	t.nodes[node.Path] = node
	folder := path.Dir(node.Path)
	if t.nodes[folder] == nil {
		t.add(&fileNode{File: index.File{Path: folder}, isFolder: true})
		t.folders = append(t.folders, folder)
	}
	parent := t.nodes[folder]
	at := len(parent.children)
	for node.isFolder && at > 0 && !parent.children[at-1].isFolder {
		at--
	}
	parent.children = slices.Insert(parent.children, at, node)
}

// foldersLike returns the folders that hold text: those that end with it, then the shortest, first.
func (t *fileTree) foldersLike(text string) []string {
	var whole, partial []string
	text = strings.ToLower(strings.Trim(text, "/ "))
	for _, folder := range t.folders {
		lower := strings.ToLower(folder)
		if strings.HasSuffix("/"+lower, "/"+text) {
			whole = append(whole, folder)
		} else if strings.Contains(lower[max(0, strings.LastIndexByte(lower, '/')+1-len(text)):], text) { // it reaches into the last name
			partial = append(partial, folder)
		}
	}
	return append(whole, partial...)
}

// folderLike returns the folder that text most likely begins to spell, or "".
func (t *fileTree) folderLike(text string) string {
	if node := t.nodes[path.Clean(strings.TrimSpace(text))]; node != nil && node.isFolder {
		return node.Path
	}
	if like := t.foldersLike(text); len(like) > 0 {
		return like[0]
	}
	if found := fuzzy.FindNoSort(strings.ReplaceAll(text, " ", ""), t.folders); len(found) > 0 {
		return found[0].Str
	}
	return ""
}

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
type filesView struct{ unfolded foldSet }

// filesViewOf has every folder above file unfolded.
func filesViewOf(file string) filesView {
	v := filesView{foldSet{}}
	for folder := path.Dir(file); folder != path.Dir(folder); folder = path.Dir(folder) {
		v.unfolded[folder] = true
	}
	return v
}

func (filesView) tab() tab { return filesTab }

func (filesView) prompt() string { return "part of a path, or a glob" }

func (v filesView) withFolds(open bool, keys ...string) view {
	return filesView{v.unfolded.with(open, keys)}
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
			l.rows = v.branch([]row{top}, root, 1)
		}
		l.empty = advice("No files here", "This folder has no text file that is not ignored. To see what was skipped:", "", "  :status")
		return l, nil
	}
	const mostFolders = 3 // they would bury the files
	folders := tree.foldersLike(query)
	paths := slices.Clone(folders[:min(len(folders), mostFolders)])
	items, total, err := src.items(ctx, call{tool: toolFiles}.text("query", query), want)
	for _, item := range items {
		paths = append(paths, item.File)
	}
	for _, found := range paths {
		if node := tree.nodes[found]; node != nil {
			r := node.row()
			r.label, r.detail = node.name(path.Base(query)), paint.Dim.Line(strings.TrimSuffix(found, path.Base(found)))
			l.rows = append(l.rows, r)
		}
	}
	l.more, l.empty = total-len(items), advice("No path matches", "Try fewer letters, or a glob:", "", "  **/*.json")
	return l, err
}

func (v filesView) branch(rows []row, folder *fileNode, depth int) []row {
	for _, node := range folder.children {
		r := node.row()
		if r.depth = depth; node.isFolder {
			r.fold = v.unfolded.state(node.Path)
		}
		r.label = paint.Line{paint.Rule.Of(strings.Repeat("│ ", depth-1)), paint.Dim.Of(foldMarks[r.fold])}.Then(node.name("")...)
		if rows = append(rows, r); r.fold == unfolded {
			rows = v.branch(rows, node, depth+1)
		}
	}
	return rows
}
