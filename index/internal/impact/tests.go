package impact

import (
	"cmp"
	"container/heap"
	"maps"
	"math"
	"path"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/query"
)

// A TestFile is one that may fail after a change.
type TestFile struct {
	File graph.FileID
	// Tests are those that reach the change, the closest first. With none, the file is listed for its name or its imports.
	Tests   []graph.SymbolID
	Changed bool // it is part of the change
	// Remote says that it is far less likely to fail than the first file that has not changed.
	Remote bool
	score  float64
}

// What a step from a symbol to one that uses it is worth. A test's closeness is the product along its best way.
const (
	callStep = 0.6
	// A test's helper or fixture stands for the test, and a route or task for its handler.
	helperStep = 0.9
	hookStep   = 0.7
	typeStep   = 0.3
	guessStep  = 0.25
	// faintStep is for what may run a symbol without naming it: whoever has an object of a method's class, imports a
	// file with top-level code, or sets up a handler.
	faintStep = 0.12
	// A function with more users than fewUsers is part of many things, and says less about each of them.
	fewUsers      = 3
	sharingEffect = 0.25
)

// What a file's place adds to its closeness.
const (
	namedAfter = 0.7  // its name is that of a changed file
	sameFolder = 0.15 // of those that reach the change at all
	importsIt  = 0.1
	isChanged  = 10
)

// tests returns the test files that reach the seeds, or are named after the changed files, the likeliest first.
func tests(g *graph.Graph, seeds []graph.SymbolID, changedPaths []string) []TestFile {
	byFile := map[graph.FileID]*TestFile{}
	at := func(file graph.FileID) *TestFile {
		if byFile[file] == nil {
			byFile[file] = &TestFile{File: file}
		}
		return byFile[file]
	}
	counts := map[graph.FileID]float64{}
	for _, r := range closeness(g, seeds) {
		if file := g.FileOf(r.symbol); g.Tier(r.symbol) == graph.Test {
			// The closest symbol counts in full, and each further one for less, so that size alone does not win.
			t := at(file)
			counts[file]++
			t.score += r.closeness / (counts[file] * counts[file])
			if test, ok := testAround(g, r.symbol); ok && !slices.Contains(t.Tests, test) {
				t.Tests = append(t.Tests, test)
			}
		}
	}
	addByPlace(g, changedPaths, byFile, at)
	var files []TestFile
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		if hasTests(g, file) {
			files = append(files, *byFile[file])
		}
	}
	slices.SortStableFunc(files, func(a, b TestFile) int { return cmp.Compare(b.score, a.score) })
	if first := slices.IndexFunc(files, func(t TestFile) bool { return !t.Changed }); first >= 0 {
		for i := range files {
			files[i].Remote = files[i].score < remoteShare*files[first].score
		}
	}
	return files
}

const remoteShare = 0.2

// testAround returns the test that holds s, by the name that a test runner takes: of a subtest, that is its function.
func testAround(g *graph.Graph, s graph.SymbolID) (test graph.SymbolID, ok bool) {
	test, ok = query.EnclosingTest(g, s)
	for at := test; ok && g.IsSymbol(at); at = g.Parent(at) {
		if g.Decl(at).Flags&facts.NamedTest != 0 {
			return at, true
		}
	}
	return test, ok
}

func hasTests(g *graph.Graph, file graph.FileID) bool {
	for s := g.ID(file, facts.Top); s < g.ID(file+1, facts.Top); s++ {
		if g.IsTest(s) {
			return true
		}
	}
	return false
}

func addByPlace(g *graph.Graph, changedPaths []string, byFile map[graph.FileID]*TestFile, at func(graph.FileID) *TestFile) {
	folders, subjects, changed := map[string]bool{}, map[string][]string{}, map[graph.FileID]bool{}
	for _, p := range changedPaths {
		folders[path.Dir(p)], subjects[subjectOf(p)] = true, append(subjects[subjectOf(p)], p)
		if file, ok := g.Find(p); ok {
			changed[file] = true
		}
	}
	for file := range graph.FileID(len(g.Files)) {
		f := &g.Files[file]
		if g.Tiers[file] != graph.Test || !f.IsSource() {
			continue
		}
		if changed[file] {
			at(file).Changed = true
			at(file).score += isChanged
		}
		if share := shareOfUses(f, changed); share > 0 || imports(f, changed) {
			at(file).score += importsIt * (1 + share) / 2
		}
		isItsSubject := func(p string) bool {
			return path.Ext(p) == path.Ext(f.Path) && isNear(p, f.Path) || byFile[file] != nil
		}
		if slices.ContainsFunc(subjects[subjectOf(f.Path)], isItsSubject) {
			at(file).score += namedAfter
		}
		if t := byFile[file]; t != nil && folders[path.Dir(f.Path)] {
			t.score += sameFolder
		}
	}
}

// shareOfUses returns how many of the uses in f lead to one of files, from 0 to 1.
func shareOfUses(f *graph.File, files map[graph.FileID]bool) float64 {
	count := 0
	for i := range f.Links.Refs {
		if files[f.Links.Refs[i].To.File] {
			count++
		}
	}
	return float64(count) / float64(max(len(f.Links.Refs), 1))
}

// imports reports whether f imports one of files by itself. A package has too many files for that to say anything.
func imports(f *graph.File, files map[graph.FileID]bool) bool {
	for i, targets := range f.Links.Targets {
		if f.Facts.Imports[i].Flags&facts.WholePackage == 0 && slices.ContainsFunc(targets, func(file graph.FileID) bool { return files[file] }) {
			return true
		}
	}
	return false
}

// isNear reports whether a test lies beside a file, or in a folder of tests beside it.
func isNear(file, test string) bool {
	return path.Dir(test) == path.Dir(file) || path.Dir(path.Dir(test)) == path.Dir(file)
}

// subjectOf returns a file's name without its extensions and the marks of a test.
func subjectOf(file string) string {
	name := strings.ToLower(strings.TrimSuffix(path.Base(file), path.Ext(file)))
	name = strings.TrimLeft(name, "_")
	if rest, ok := strings.CutPrefix(name, "test"); ok && strings.IndexAny(rest, "_-") == 0 {
		name = rest[1:]
	}
	for _, mark := range [...]string{"tests", "test", "spec"} {
		if subject, ok := strings.CutSuffix(name, mark); ok {
			return strings.TrimRight(subject, "._-")
		}
	}
	return name
}

type reached struct {
	symbol    graph.SymbolID
	closeness float64
}

// closeness returns all that may run a seed, the closest first, as Dijkstra's algorithm does with products for sums.
func closeness(g *graph.Graph, seeds []graph.SymbolID) (all []reached) {
	pending, best, done := &queue{}, map[graph.SymbolID]float64{}, map[graph.SymbolID]bool{}
	offer := func(s graph.SymbolID, closeness float64) {
		if s = g.Primary(s); closeness > best[s] {
			best[s] = closeness
			heap.Push(pending, reached{s, closeness})
		}
	}
	for _, s := range seeds {
		offer(s, 1)
	}
	for pending.Len() > 0 && len(all) < maxReached {
		r, _ := heap.Pop(pending).(reached)
		if done[r.symbol] {
			continue
		}
		done[r.symbol], all = true, append(all, r)
		eachUser(g, r.symbol, r.closeness == 1, func(user graph.SymbolID, step float64) { offer(user, r.closeness*step) })
	}
	return all
}

// eachUser visits what may run s, with the worth of that step.
func eachUser(g *graph.Graph, s graph.SymbolID, isSeed bool, visit func(user graph.SymbolID, step float64)) {
	d := g.Decl(s)
	if d.Kind == facts.KindFile {
		for _, importer := range g.Importers(g.FileOf(s)) {
			visit(g.ID(importer.File, facts.Top), faintStep)
		}
		return
	}
	uses, users := g.UsesOf(s), map[graph.SymbolID]bool{}
	for _, e := range uses {
		if g.Tier(e.From) != graph.Test && e.Link != graph.Guess {
			users[e.From] = true
		}
	}
	share := math.Pow(fewUsers/float64(max(len(users), fewUsers)), sharingEffect)
	for _, e := range uses {
		if step := stepOf(g, e); g.Tier(e.From) == graph.Test {
			visit(e.From, step)
		} else if isSeed || e.Role != facts.RoleType || !d.Kind.Callable() {
			visit(e.From, step*share)
		}
	}
	owner := ownerOf(g, s)
	switch {
	case d.Flags&facts.Local != 0 && d.Kind != facts.KindKey && d.Kind != facts.KindTest:
		visit(owner, helperStep)
	case !g.IsSymbol(owner) || g.IsTest(s) || d.Kind == facts.KindKey:
	case len(users) == 0 && g.Decl(owner).Supers != 0:
		// Nothing of the project uses it, so the framework that its class extends does, wherever that class is used.
		visit(owner, hookStep)
		for _, member := range g.Members(owner) {
			if g.Decl(member).Kind.Callable() && isHandler(g, member) {
				visit(member, hookStep)
			}
		}
	case len(uses) == 0 || d.Kind != facts.KindField && d.Flags&(facts.Private|facts.Internal) == 0:
		visit(owner, faintStep) // a dependency may call it through an interface of its own
	}
}

func isHandler(g *graph.Graph, s graph.SymbolID) bool {
	return slices.ContainsFunc(g.To(s), func(e graph.Edge) bool { return g.Decl(e.From).Kind == facts.KindKey })
}

func stepOf(g *graph.Graph, e graph.Edge) float64 {
	switch {
	case e.Link == graph.Guess:
		return guessStep
	case registers(g, e):
		return faintStep
	case g.Tier(e.To) == graph.Test, g.Decl(e.From).Kind == facts.KindKey:
		return helperStep
	case e.Role == facts.RoleType:
		return typeStep
	}
	return callStep
}

// A queue gives the closest symbol first.
type queue []reached

func (q *queue) Len() int { return len(*q) }
func (q *queue) Less(i, j int) bool {
	a, b := (*q)[i], (*q)[j]
	return a.closeness > b.closeness || a.closeness == b.closeness && a.symbol < b.symbol
}
func (q *queue) Swap(i, j int) { (*q)[i], (*q)[j] = (*q)[j], (*q)[i] }
func (q *queue) Push(r any) {
	next, _ := r.(reached)
	*q = append(*q, next)
}
func (q *queue) Pop() any {
	last := (*q)[len(*q)-1]
	*q = (*q)[:len(*q)-1]
	return last
}
