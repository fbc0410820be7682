package op

import (
	"cmp"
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

// tokensPerArea is what an area's title and a few of its symbols take.
const tokensPerArea = 170

// overview divides the scope into its main areas and shows the central symbols of each.
func (env *Env) overview(folder string, scope search.Scope, budget int) Result {
	g := env.g
	areas, files := env.areas(folder, scope, max(2, budget/tokensPerArea))
	areaOf := map[graph.FileID]int{}
	for i, a := range areas {
		for _, file := range a.files {
			areaOf[file] = i + 1
		}
	}
	central := make([][]graph.SymbolID, len(areas))
	for _, s := range env.byRank(scope) {
		d := g.Decl(s)
		// Behaviour says more about an area than its constants and types.
		if i := areaOf[g.FileOf(s)] - 1; i >= 0 && len(central[i]) < 8 && d.Parent == facts.Top && (d.Length > 12 || d.Kind == facts.KindClass) {
			central[i] = append(central[i], s)
		}
	}
	for shown := 8 * len(areas); ; shown-- {
		var a answer
		a.line(heading("%s: %s outside tests; its main areas and their central symbols", folderName(folder), count(files, "source file")))
		for i, area := range areas[:min(len(areas), shown)] {
			a.section("%s/: %s", folderName(area.folder), count(len(area.files), "file"))
			a.byFile(env, central[i][:min(len(central[i]), (shown+len(areas)-1-i)/len(areas))], exploreSignature)
		}
		a.line(note("next: repo_index on an area, or explore with a question"))
		if a.cost.Tokens() <= budget || shown <= 1 {
			return a.result()
		}
	}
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
		slices.SortStableFunc(areas, func(a, b area) int { return cmp.Compare(len(b.files), len(a.files)) })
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
