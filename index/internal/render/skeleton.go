package render

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/phrase"
)

const maxSignatureLength = 4200 // above what any extractor keeps

// Skeleton shows the signatures of symbols, which are of one file, nested as they are declared.
func (w *Writer) Skeleton(file graph.FileID, symbols []graph.SymbolID) Result {
	g, f, a := w.Graph, &w.Graph.Files[file], w.begin()
	top := g.ID(file, facts.Top)
	a.path(f.Path)
	if w.Paging.Offset == 0 {
		a.purpose(g.Doc(top))
		if imports := importSummary(f); imports != "" {
			a.line(note("imports %s", imports))
		}
	}
	symbols, folded := w.withTestsFolded(symbols)
	page := w.window(len(symbols), len(symbols))
	page.budget = w.room()
	a.page(page, func(i int) {
		s, depth := symbols[i], 0
		for owner := g.Parent(s); owner != top; owner = g.Parent(owner) {
			if g.Decl(owner).Flags&facts.Implied == 0 {
				depth++
			}
		}
		target := a.item(w.itemOf(s))
		label := Span{Text: strings.Repeat(" ", min(depth, 8)) + strconv.Itoa(target.Line) + " ", Role: RoleNumber, Target: target}
		line := append(Line{label}, w.signature(s, target, maxSignatureLength, false)...)
		if folded[s] > 0 {
			line = append(line, note(" %s", phrase.Count(folded[s], "test")))
		}
		a.line(line...)
	})
	if len(folded) > 0 {
		a.line(note("limit=%d lists every title", anyNumber))
	}
	info := f.Facts.Info
	if len(symbols) == 0 {
		a.line(note("no declarations in %s", phrase.Count(int(info.Lines), "line")))
	}
	if info.Problem != 0 {
		a.line(note("half-parsed: %s at line %d; declarations may be missing", f.Facts.Str(info.Problem), info.ProblemLine))
	}
	return a.result()
}

// maxImportsShown keeps the line of imports short; find_references with direction out lists them all.
const maxImportsShown = 2

// importSummary names the modules that a file imports: the project's own first.
func importSummary(file *graph.File) string {
	f, own := file.Facts, 0
	var names []string
	for i, written := range f.Imports {
		name := shortSpec(f.Str(written.Spec))
		if i+1 < len(f.Imports) && f.Imports[i+1].Flags&facts.Tentative != 0 && strings.Trim(name, ".") == "" && len(file.Links.ImportTargets(i+1)) > 0 {
			name = f.Str(f.Imports[i+1].Spec) // the module in "from . import module" says more than its package
		}
		if written.Flags&(facts.Reexports|facts.Unwritten|facts.Tentative) == 0 && !slices.Contains(names, name) {
			at := len(names)
			if file.Links.States[i] != graph.External {
				at, own = own, own+1
			}
			names = slices.Insert(names, at, phrase.Clip(name, 80))
		}
	}
	if len(names) > maxImportsShown {
		return fmt.Sprintf("%s +%d", strings.Join(names[:maxImportsShown], " "), len(names)-maxImportsShown)
	}
	return strings.Join(names, " ")
}

// shortSpec returns the last name in an import that says something.
func shortSpec(spec string) string {
	for name := strings.TrimSuffix(spec, ".js"); ; name = path.Dir(name) {
		switch base := path.Base(name); base {
		case ".", "..", "/":
			return strings.TrimSuffix(spec, ".js")
		case "index", "src", "lib", "dist", "server", "client":
		default:
			return base
		}
	}
}
