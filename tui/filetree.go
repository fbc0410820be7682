package tui

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/sahilm/fuzzy"

	"skel/index"
)

// A fileTree is the root's files under their folders. It never changes once built.
type fileTree struct {
	nodes   map[string]*fileNode // by path; the root is "."
	folders []string             // the shortest first
	tests   int                  // files
}

// A fileNode is a file, or a folder with the sums of the source files in it. A folder is a Test if all its files are.
type fileNode struct {
	index.File
	isFolder bool
	children []*fileNode // folders first
}

func newFileTree(files []index.File) *fileTree {
	t := &fileTree{nodes: map[string]*fileNode{".": {File: index.File{Path: "."}, isFolder: true}}}
	for _, file := range files {
		t.add(&fileNode{File: file})
		if file.Test {
			t.tests++
		}
		for folder := file.Path; folder != "." && !file.Test; {
			folder = path.Dir(folder)
			t.nodes[folder].Test = false
		}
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
		t.add(&fileNode{File: index.File{Path: folder, Test: true}, isFolder: true})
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
