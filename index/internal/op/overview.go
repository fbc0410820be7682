package op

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

// An area is a folder, or the files that lie directly in one.
type area struct {
	folder string
	files  []graph.FileID
	whole  bool // it cannot be divided
}

const (
	// tokensPerArea is what an area's title and a few of its symbols take.
	tokensPerArea  = 220
	symbolsPerArea = 8
	partsPerArea   = 10
)

// overview divides the scope into its main areas and shows the central symbols of each.
func (env *Env) overview(folder string, scope search.Scope, budget int) Result {
	areas, files := env.areas(folder, scope, max(2, budget/tokensPerArea))
	central := make([][]graph.SymbolID, len(areas))
	for i, area := range areas {
		central[i] = env.centralIn(area, files)
	}
	for shown := symbolsPerArea * len(areas); ; shown-- {
		var a answer
		a.line(heading("%s: %s outside tests; its main areas and their central symbols", folderName(folder), count(files, "source file")))
		for i, area := range areas[:min(len(areas), shown)] {
			a.section("%s/: %s%s", folderName(area.folder), count(len(area.files), "file"), env.largestParts(area))
			a.purpose(env.folderDoc(area.folder))
			a.byFile(env, central[i][:min(len(central[i]), (shown+len(areas)-1-i)/len(areas))], exploreSignature)
		}
		a.line(note("next: explore with a question, or repo_index on an area"))
		if a.cost.Tokens() <= budget || shown <= 1 {
			return a.result()
		}
	}
}

// largestParts names an area's subfolders, which tell a newcomer more than any of its symbols.
func (env *Env) largestParts(whole area) string {
	parts := slices.DeleteFunc(env.divide(whole), func(part area) bool { return part.folder == whole.folder })
	slices.SortStableFunc(parts, largerFirst)
	var names []string
	for _, part := range parts {
		names = append(names, path.Base(part.folder))
	}
	if len(names) == 0 {
		return ""
	}
	return ", in " + some(names, partsPerArea)
}

func largerFirst(a, b area) int { return cmp.Compare(len(b.files), len(a.files)) }

// fewFiles is the size of a project in which even a symbol that one file uses is worth showing.
const fewFiles = 100

// centralIn returns the top-level symbols of an area that the most other files rely on. PageRank alone
// would favour the small helpers at the end of every chain of calls.
func (env *Env) centralIn(in area, projectFiles int) []graph.SymbolID {
	g := env.g
	weights := map[graph.SymbolID]float64{}
	for _, file := range in.files {
		for _, s := range g.Children(g.ID(file, facts.Top)) {
			users := env.usingFiles(s)
			if !g.IsSymbol(s) || g.Primary(s) != s || users < 2 && projectFiles > fewFiles {
				continue
			}
			weights[s] = float64(1+users) * math.Sqrt(g.Rank(s))
			if d := g.Decl(s); !d.Kind.Callable() && d.Kind != facts.KindClass {
				weights[s] /= 4 // behaviour says more about an area than its constants and types
			}
		}
	}
	symbols := slices.SortedFunc(maps.Keys(weights), func(a, b graph.SymbolID) int {
		return cmp.Or(cmp.Compare(weights[b], weights[a]), cmp.Compare(a, b))
	})
	return symbols[:min(len(symbols), symbolsPerArea)]
}

// usingFiles counts the other files, tests aside, that use s.
func (env *Env) usingFiles(s graph.SymbolID) int {
	files := map[graph.FileID]bool{}
	for _, e := range env.g.To(s) {
		if file := env.g.FileOf(e.From); file != env.g.FileOf(s) && env.g.Tiers[file] != graph.Test && e.Role.IsUse() {
			files[file] = true
		}
	}
	return len(files)
}

// areas divides the largest area again and again, and returns the n largest with the count of all files.
func (env *Env) areas(folder string, scope search.Scope, n int) ([]area, int) {
	all := area{folder: folder}
	for file := scope.From; file < scope.To; file++ {
		if env.g.Files[file].Language != "" && env.g.Tiers[file] == graph.Main {
			all.files = append(all.files, file)
		}
	}
	areas := []area{all}
	for {
		slices.SortStableFunc(areas, largerFirst)
		i := slices.IndexFunc(areas, func(a area) bool { return !a.whole })
		if i < 0 || len(areas) > 1 && len(areas[i].files)*min(n, 4) <= len(all.files) {
			return areas[:min(len(areas), n)], len(all.files)
		}
		// A folder of many small features is one area; dividing it would show none of them.
		parts := env.divide(areas[i])
		largest := 0
		for _, part := range parts {
			largest = max(largest, len(part.files))
		}
		if areas[i].whole = true; len(areas) == 1 || largest*4 > len(areas[i].files) {
			areas = append(slices.Delete(areas, i, i+1), parts...)
		}
		if len(areas) == 0 {
			return nil, 0
		}
	}
}

func (env *Env) divide(whole area) []area {
	var parts []area
	for _, file := range whole.files {
		name, _, below := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(env.g.Files[file].Path, whole.folder), "/"), "/")
		part := area{folder: whole.folder, whole: true}
		if below {
			part = area{folder: path.Join(whole.folder, name)}
		}
		i := slices.IndexFunc(parts, func(a area) bool { return a.folder == part.folder })
		if i < 0 {
			i, parts = len(parts), append(parts, part)
		}
		parts[i].files = append(parts[i].files, file)
	}
	return parts
}
