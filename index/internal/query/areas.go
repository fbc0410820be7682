package query

import (
	"cmp"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/search"
)

// An Area is a folder, or the files that lie directly in one.
type Area struct {
	Folder string
	Files  []graph.FileID
	whole  bool // it cannot be divided
}

func largerFirst(a, b Area) int { return cmp.Compare(len(b.Files), len(a.Files)) }

// Central returns the top-level symbols that tell most of an area: other files rely on them, and they draw on other
// files in turn. PageRank alone would favour the small helpers at the end of every chain of calls.
func Central(g *graph.Graph, in Area) []graph.SymbolID {
	weights, w := map[graph.SymbolID]float64{}, newWalker(g, graph.Out)
	for _, file := range in.Files {
		for _, s := range g.Children(g.ID(file, facts.Top)) {
			d := g.Decl(s)
			if !g.IsSymbol(s) || d.Kind == facts.KindKey || g.Primary(s) != s {
				continue
			}
			if g.ShortName(s) == g.Files[file].Language.DefaultExport {
				continue // it has no name to show
			}
			users := usingFiles(g, s) + registrationsIn(g, s)
			weights[s] = math.Sqrt(float64(1+users)*g.Rank(s)) * float64(1+usedFiles(g, s)) * w.dampingOf(s).share()
			if users == 0 {
				weights[s] /= 4 // it may be a page that is loaded by its path, but is more often private
			}
			if !d.Kind.Callable() && d.Kind != facts.KindClass {
				weights[s] /= 4 // behaviour says more about an area than its constants and types
			}
		}
	}
	return slices.SortedFunc(maps.Keys(weights), func(a, b graph.SymbolID) int {
		return cmp.Or(cmp.Compare(weights[b], weights[a]), cmp.Compare(a, b))
	})
}

// registrationsIn counts the routes and other keys that s is or declares. Their users are outside the code.
func registrationsIn(g *graph.Graph, s graph.SymbolID) int {
	if g.Decl(s).Kind == facts.KindKey {
		return 1
	}
	count := 0
	for _, child := range g.Children(s) {
		count += registrationsIn(g, child)
	}
	return count
}

// usedFiles counts the other files that s and its members use.
func usedFiles(g *graph.Graph, s graph.SymbolID) int {
	files := map[graph.FileID]bool{}
	for _, e := range g.UsedBy(s) {
		if file := g.FileOf(e.To); file != g.FileOf(s) && e.Link != graph.Guess {
			files[file] = true
		}
	}
	return len(files)
}

// usingFiles counts the other files, tests aside, that use s.
func usingFiles(g *graph.Graph, s graph.SymbolID) int {
	files := map[graph.FileID]bool{}
	for _, e := range g.To(s) {
		if file := g.FileOf(e.From); file != g.FileOf(s) && g.Tiers[file] != graph.Test && e.Role.IsUse() {
			files[file] = true
		}
	}
	return len(files)
}

// Areas divides the largest area again and again, and returns the n largest with the count of all files.
func Areas(g *graph.Graph, folder string, scope search.Scope, n int) ([]Area, int) {
	all := Area{Folder: folder}
	for file := scope.From; file < scope.To; file++ {
		if g.Files[file].IsSource() && g.Tiers[file] == graph.Main {
			all.Files = append(all.Files, file)
		}
	}
	areas := []Area{all}
	for {
		slices.SortStableFunc(areas, largerFirst)
		i := slices.IndexFunc(areas, func(a Area) bool { return !a.whole })
		if i < 0 || len(areas) > 1 && len(areas[i].Files)*min(n, 4) <= len(all.Files) {
			areas = withoutLoose(g, areas)
			return areas[:min(len(areas), n)], len(all.Files)
		}
		// A folder of many small features is one area; dividing it would show none of them.
		parts := divide(g, areas[i])
		largest := 0
		for _, part := range parts {
			largest = max(largest, len(part.Files))
		}
		areas[i].whole = true
		if len(areas) == 1 || largest*4 > len(areas[i].Files) {
			areas = append(slices.Delete(areas, i, i+1), parts...)
		}
		if len(areas) == 0 {
			return nil, 0
		}
	}
}

// withoutLoose drops the areas whose files have nothing to do with any other file, such as build scripts and
// translations, unless there are no others.
func withoutLoose(g *graph.Graph, areas []Area) []Area {
	isTied := func(file graph.FileID) bool {
		return len(g.Imports(file)) > 0 || slices.ContainsFunc(g.Children(g.ID(file, facts.Top)), func(s graph.SymbolID) bool {
			return usingFiles(g, s)+usedFiles(g, s)+registrationsIn(g, s) > 0
		})
	}
	tied := slices.DeleteFunc(slices.Clone(areas), func(a Area) bool { return !slices.ContainsFunc(a.Files, isTied) })
	if len(tied) == 0 {
		return areas
	}
	return tied
}

func divide(g *graph.Graph, whole Area) []Area {
	var parts []Area
	for _, file := range whole.Files {
		name, _, below := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(g.Files[file].Path, whole.Folder), "/"), "/")
		part := Area{Folder: whole.Folder, whole: true}
		if below {
			part = Area{Folder: path.Join(whole.Folder, name)}
		}
		i := slices.IndexFunc(parts, func(a Area) bool { return a.Folder == part.Folder })
		if i < 0 {
			i, parts = len(parts), append(parts, part)
		}
		parts[i].Files = append(parts[i].Files, file)
	}
	return parts
}

// Subfolders names an area's subfolders, the largest first. They tell a newcomer more than any of its symbols.
func Subfolders(g *graph.Graph, whole Area) []string {
	parts := slices.DeleteFunc(divide(g, whole), func(part Area) bool { return part.Folder == whole.Folder })
	slices.SortStableFunc(parts, largerFirst)
	var names []string
	for _, part := range parts {
		names = append(names, path.Base(part.Folder))
	}
	return names
}

// FolderDoc returns the doc comment of the package that a folder is: that of the file that stands for it, or else its
// only one if that starts by naming the folder, as "Package mail sends" does. A folder that holds its code in "src" has
// the doc of that.
func FolderDoc(g *graph.Graph, folder string) string {
	var docs []string
	for file, end := g.Folder(folder); file < end; file++ {
		name := strings.TrimPrefix(strings.TrimPrefix(g.Files[file].Path, folder), "/")
		name = strings.TrimPrefix(name, "src/")
		if doc := g.Doc(g.ID(file, facts.Top)); doc != "" && !strings.Contains(name, "/") && g.Tiers[file] == graph.Main {
			if slices.Contains(g.Files[file].Language.DocNames, strings.TrimSuffix(name, path.Ext(name))) {
				return doc
			}
			docs = append(docs, doc)
		}
	}
	if len(docs) != 1 {
		return ""
	}
	const namingWords = 2
	words := strings.Fields(docs[0])
	if folder != "" && !slices.Contains(words[:min(len(words), namingWords)], path.Base(folder)) {
		return ""
	}
	return docs[0]
}
