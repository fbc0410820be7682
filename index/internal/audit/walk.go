package audit

import (
	"iter"
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/lang"
	"skel/index/internal/query"
)

// A level says who reaches a declaration. It only ever rises.
type level uint8

const (
	unreached level = iota
	byTests
	byProgram
)

// A node is the state of one symbol.
type node struct {
	// owner is the type or declaration that it lies in, or its file's own symbol.
	owner graph.SymbolID
	level level
	// proven is the level that it has by uses from outside itself, without its own doubt.
	proven level
	// wanted is the level that it gets as far as its owner does: a method of a type that nothing makes never runs.
	wanted     level
	doubt      lang.Doubt // the first that raised wanted to where it is
	reexported bool
}

// A walk marks what programs and tests reach. A doubt marks a symbol just as a use does, so whatever stays unmarked is
// used by nothing that is marked, and can be deleted as a whole.
type walk struct {
	g     *graph.Graph
	nodes []node // by symbol
	queue []graph.SymbolID

	uses, members, overriders, overridden, supers, heirs, reexports lists
	// types leads from a declaration to the types that its code names.
	types lists

	namesakes map[memberName][]graph.SymbolID // the members in languages that are DuckTyped
	nameLevel map[memberName]level            // the highest that any of those is proven to have
	mentions  map[graph.SymbolID][]mention    // by the declaration that holds them
	// meetsExternal holds the types that share an instance with a type outside the project.
	meetsExternal map[graph.SymbolID]bool
	namedAt       map[graph.SymbolID]Line
}

type memberName struct {
	family lang.Family
	name   string
}

// lists holds a list of symbols for each symbol.
type lists struct {
	pairs [][2]graph.SymbolID // until finish
	items []graph.SymbolID
	start []uint32
}

func (l *lists) add(s, item graph.SymbolID) { l.pairs = append(l.pairs, [2]graph.SymbolID{s, item}) }

func (l *lists) of(s graph.SymbolID) []graph.SymbolID { return l.items[l.start[s]:l.start[s+1]] }

func (l *lists) finish(symbols int) {
	l.start, l.items = make([]uint32, symbols+2), make([]graph.SymbolID, len(l.pairs))
	for _, pair := range l.pairs {
		l.start[pair[0]+2]++
	}
	for i := 1; i < len(l.start); i++ {
		l.start[i] += l.start[i-1]
	}
	for _, pair := range l.pairs {
		l.items[l.start[pair[0]+1]] = pair[1]
		l.start[pair[0]+1]++
	}
	l.pairs = nil
}

func newWalk(g *graph.Graph) *walk {
	w := &walk{g: g, nodes: make([]node, g.Symbols()), namesakes: map[memberName][]graph.SymbolID{},
		nameLevel: map[memberName]level{}, namedAt: map[graph.SymbolID]Line{}}
	for s := range graph.SymbolID(g.Symbols()) {
		w.nodes[s].owner = g.Parent(s)
	}
	for e := range g.Edges() {
		w.note(e)
	}
	for s := range graph.SymbolID(g.Symbols()) {
		if g.IsSymbol(w.nodes[s].owner) || g.Decl(s).Kind == facts.KindNote {
			w.members.add(w.nodes[s].owner, s)
		}
		if name, ok := w.duckName(s); ok && g.Tier(s) == graph.Main {
			w.namesakes[name] = append(w.namesakes[name], s)
		}
	}
	for _, l := range []*lists{&w.uses, &w.members, &w.overriders, &w.overridden, &w.supers, &w.heirs, &w.reexports, &w.types} {
		l.finish(g.Symbols())
	}
	return w
}

func (w *walk) note(e graph.Edge) {
	switch {
	case e.Link == graph.Guess: // the search of the text finds these
	case e.Role == facts.RoleMemberOf:
		w.nodes[e.From].owner = e.To
	case e.Role == facts.RoleOverrides:
		w.overriders.add(e.To, e.From)
		w.overridden.add(e.From, e.To)
	case e.Role == facts.RoleInherits: // where it is written, it is a use too
		w.supers.add(e.From, e.To)
		w.heirs.add(e.To, e.From)
	case e.Role == facts.RoleReexport && w.isExport(e):
		w.reexports.add(e.From, e.To)
		w.nodes[e.To].reexported = true
	case e.Role.IsUse() || e.Role == facts.RoleReexport:
		w.uses.add(e.From, e.To)
		if e.Role == facts.RoleType {
			w.types.add(e.From, e.To)
		}
	}
}

// isExport tells a name that a file passes on from one that stands for its module in a call, as with a lazy route.
func (w *walk) isExport(e graph.Edge) bool {
	return w.g.Decl(e.From).Kind == facts.KindFile &&
		slices.ContainsFunc(w.file(e.From).Facts.Exports, func(export facts.Export) bool { return export.Line == e.Line })
}

func (w *walk) file(s graph.SymbolID) *graph.File { return &w.g.Files[w.g.FileOf(s)] }

// isJudged reports whether the declarations of a file may be found unused. All others count as used.
func (w *walk) isJudged(file graph.FileID) bool {
	f := &w.g.Files[file]
	return f.IsSource() && w.g.Tiers[file] == graph.Main && f.Facts.Info.Traits&(facts.Stub|facts.ByName) == 0
}

// symbolsOf yields a file's own symbol, and then its declarations.
func (w *walk) symbolsOf(file graph.FileID) iter.Seq[graph.SymbolID] {
	return func(yield func(graph.SymbolID) bool) {
		for d := range w.g.Files[file].Facts.Decls {
			if !yield(w.g.ID(file, facts.DeclID(d))) {
				return
			}
		}
	}
}

// judged yields the symbols of the files that are judged.
func (w *walk) judged() iter.Seq[graph.SymbolID] {
	return func(yield func(graph.SymbolID) bool) {
		for s := range graph.SymbolID(w.g.Symbols()) {
			if w.isJudged(w.g.FileOf(s)) && w.g.IsSymbol(s) && w.g.Tier(s) != graph.Test && !yield(s) {
				return
			}
		}
	}
}

// isPart reports whether s lives and dies with its owner, as a local, a constructor or a property of an object does.
func (w *walk) isPart(s graph.SymbolID) bool {
	d := w.g.Decl(s)
	if d.Parent == facts.Top {
		return d.Kind == facts.KindNote || d.Flags&facts.Local != 0
	}
	if w.g.Decl(w.g.Parent(s)).Flags&facts.Addition != 0 {
		return false
	}
	switch w.g.Decl(w.g.Parent(s)).Kind {
	case facts.KindClass, facts.KindInterface, facts.KindNamespace:
		return d.Flags&(facts.Local|facts.Implied) != 0 || d.Kind == facts.KindConstructor || d.Meaning == 0
	}
	return true
}

func (w *walk) isMember(s graph.SymbolID) bool {
	owner := w.g.Decl(w.nodes[s].owner).Kind
	return owner != facts.KindFile && owner != facts.KindNamespace
}

// isWithin reports whether s is outer or lies in it.
func (w *walk) isWithin(s, outer graph.SymbolID) bool {
	for s != outer && w.nodes[s].owner != s {
		s = w.nodes[s].owner
	}
	return s == outer
}

func (w *walk) duckName(s graph.SymbolID) (memberName, bool) {
	f, d := w.file(s), w.g.Decl(s)
	if d.Kind != facts.KindMethod && d.Kind != facts.KindField || !f.IsSource() || !f.Language.DuckTyped || d.Flags&facts.Private != 0 {
		return memberName{}, false
	}
	return memberName{f.Language.Family, w.g.ShortName(s)}, true
}

// startFromPrograms marks the code that runs when a file is loaded, the entry points, and all that is not judged.
func (w *walk) startFromPrograms() {
	g := w.g
	for file := range graph.FileID(len(g.Files)) {
		if g.Tiers[file] == graph.Test {
			continue
		}
		isJudged := w.isJudged(file)
		for s := range w.symbolsOf(file) {
			d := g.Decl(s)
			if d.Flags&facts.TestOnly != 0 || isJudged && d.Flags&facts.Addition != 0 && w.isMember(s) { // the latter goes with its type
				continue
			}
			if !isJudged || d.Kind == facts.KindFile || d.Kind == facts.KindTest || d.Kind == facts.KindKey && g.IsSymbol(s) ||
				d.Parent == facts.Top && w.isPart(s) || query.StartsProgram(g, s) || w.runsOnLoad(s) {
				w.start(s)
			}
		}
	}
}

func (w *walk) runsOnLoad(s graph.SymbolID) bool {
	name := w.file(s).Language.Initializer
	return name != "" && w.g.ShortName(s) == name && !w.isMember(s)
}

// start marks an entry point with all that holds it.
func (w *walk) start(s graph.SymbolID) {
	for ; w.nodes[s].proven < byProgram; s = w.nodes[s].owner {
		w.prove(s, byProgram)
	}
}

func (w *walk) startFromTests() {
	for file := range graph.FileID(len(w.g.Files)) {
		for s := range w.symbolsOf(file) {
			if w.g.Tier(s) == graph.Test {
				w.reach(s, byTests)
			}
		}
	}
	w.run()
}

func (w *walk) reach(s graph.SymbolID, l level) {
	// A fake that implements an interface is reached through it, but is still a test's code.
	if w.g.Tier(s) == graph.Test {
		l = min(l, byTests)
	}
	if w.nodes[s].level < l {
		w.nodes[s].level = l
		w.queue = append(w.queue, s)
	}
}

// prove marks what is certainly used.
func (w *walk) prove(s graph.SymbolID, l level) {
	w.reach(s, l)
	if w.nodes[s].proven >= l {
		return
	}
	w.nodes[s].proven = l
	if name, ok := w.duckName(s); ok && w.nameLevel[name] < l && w.g.Decl(s).Flags&facts.IsStatic == 0 {
		w.nameLevel[name] = l
		for _, other := range w.namesakes[name] {
			w.want(other, l, lang.Contract)
		}
	}
}

// want marks s as far as its owner is marked, now or later.
func (w *walk) want(s graph.SymbolID, l level, doubt lang.Doubt) {
	n := &w.nodes[s]
	if n.wanted < l || n.wanted == l && doubt == lang.NoDoubt {
		n.wanted, n.doubt = l, doubt
	}
	if w.isMember(s) {
		l = min(l, w.nodes[n.owner].level)
	}
	w.reach(s, l)
}

func (w *walk) run() {
	for len(w.queue) > 0 {
		s := w.queue[len(w.queue)-1]
		w.queue = w.queue[:len(w.queue)-1]
		w.visit(s, w.nodes[s].level)
	}
}

func (w *walk) visit(s graph.SymbolID, l level) {
	w.reach(w.nodes[s].owner, l)
	if w.g.Decl(s).Flags&facts.Merged != 0 {
		for _, namesake := range w.g.Namesakes(s) {
			w.reach(namesake, l)
		}
	}
	for _, to := range w.uses.of(s) {
		if w.nodes[to].proven < l && !w.isWithin(s, to) {
			w.prove(to, l)
		}
	}
	for _, member := range w.members.of(s) {
		if w.isPart(member) {
			w.reach(member, l)
		} else {
			w.reach(member, min(l, w.nodes[member].wanted))
		}
	}
	for _, override := range w.overriders.of(s) {
		w.want(override, l, lang.NoDoubt)
	}
	for _, base := range w.overridden.of(s) {
		w.want(base, l, lang.Contract)
	}
	w.followMentionsIn(s)
}
