package graph

import "strings"

// splitMarkers are files that mark an application whose "client" and "server" folders run as two programs
// while they share other modules. Elsewhere such names prove nothing: a server may well have a client folder.
var splitMarkers = []string{".meteor/release"}

// splitRoots returns the folders of those applications, each with its closing slash.
func (g *Graph) splitRoots() []string {
	var roots []string
	for i := range g.Files {
		for _, marker := range splitMarkers {
			if root, ok := strings.CutSuffix(g.Files[i].Path, marker); ok {
				roots = append(roots, root)
			}
		}
	}
	return roots
}

// sideOf returns "client" or "server" for a file that runs in only one of an application's programs, else "".
func sideOf(path string, roots []string) string {
	for _, root := range roots {
		within, ok := strings.CutPrefix(path, root)
		if !ok {
			continue
		}
		for folder := range strings.SplitSeq(within, "/") {
			if folder == "client" || folder == "server" {
				return folder
			}
		}
	}
	return ""
}

// keptApart reports whether a trigger and a handler use one object, of which each side has a copy of its own.
// An event that travels between the sides does so through two objects, or through a socket.
func (g *Graph) keptApart(t, h *KeySite, roots []string) bool {
	if len(roots) == 0 || t.Holder == 0 || t.Holder != h.Holder {
		return false
	}
	from, to := sideOf(g.Path(t.Symbol), roots), sideOf(g.Path(h.Symbol), roots)
	return from != "" && to != "" && from != to
}
