package graph

import (
	"slices"

	"skel/index/internal/facts"
)

// Files are linked without their dependencies, so that neither a start nor an edit pays for those. A use that then
// leads to no symbol of the project is open. A view of the graph follows open uses through the dependencies, but only
// those that a query comes to.

// A Follower follows open uses. It serves one call, on one goroutine.
type Follower interface {
	// Follow returns where use number i of a file leads. With onlyOwn, a result that can only be a dependency's
	// symbol need not be looked up in that dependency.
	Follow(file FileID, i int, onlyOwn bool) Followed
	// Overridden returns the member of a dependency that a member overrides or implements, or nil.
	Overridden(at Place) *Outside
	// HasInstalled reports whether a file's family of languages has dependencies to look into.
	HasInstalled(file FileID) bool
}

// Followed is where one use leads: to symbols of the project, out of it, or to nothing known.
type Followed struct {
	Refs    []Ref
	Outside *Outside
}

// An Outside is a symbol that is not the project's.
type Outside struct {
	OutsideName
	// Written is the name that the imports alone give it, which may be that of a subtype's member. It may be empty.
	Written OutsideName
	// Origin and Kind are known if it was looked up in an installed dependency.
	Origin string
	Kind   facts.Kind
	// Standard says that it is built in, of the language's own library, or as basic to a framework that its prelude describes it.
	Standard bool
	// OnValue says that it is a member of some value, and not reached through an import alone.
	OnValue bool
	// Heir, unless its Decl is Top, is the project's type that inherits it.
	Heir Place
}

// An OutsideName is "name" or "Owner.member" in a module. Without Module it is a global, and without Name the module itself.
type OutsideName struct{ Module, Name string }

// An OutsideUse is one use of an Outside.
type OutsideUse struct {
	*Outside
	From SymbolID
	Line uint32
	Role facts.Role
}

// following is what a view has found out.
type following struct {
	Follower
	inwards bool // To follows uses too
	out, in map[SymbolID][]Edge
}

type openUse struct {
	facts.Use
	index    int
	name     string
	isMember bool // of a value, and not of a module
}

// Through returns a view of g for one call. Its From sees through dependencies, and with In so does its To.
func (g *Graph) Through(f Follower, direction Direction) *Graph {
	return &Graph{g.whole, &following{Follower: f, inwards: direction == In, out: map[SymbolID][]Edge{}, in: map[SymbolID][]Edge{}}}
}

// Own returns the graph that g is a view of, or g.
func (g *Graph) Own() *Graph {
	if g.following == nil {
		return g
	}
	return &Graph{whole: g.whole}
}

func (g *Graph) openUses(file FileID) []openUse {
	if known := g.perFile[file].open.Load(); known != nil {
		return *known
	}
	type nameOnLine struct{ hash, line uint32 }
	f, linked := &g.Files[file], map[nameOnLine]int{}
	for _, r := range f.Links.Refs {
		if r.Role.IsUse() {
			linked[nameOnLine{g.Files[r.To.File].Facts.Names[r.To.Decl].Hash, r.Line}]++
		}
	}
	var all []openUse
	written := map[nameOnLine]int{}
	for i, use := range f.Facts.Uses {
		if name, isMember := f.Facts.NameOfUse(use); use.Role.IsUse() && (name != "" || f.Facts.Exprs[use.Expr].Op == facts.OpModule) {
			all = append(all, openUse{use, i, name, isMember})
			written[nameOnLine{facts.Hash(name), use.Line}]++
		}
	}
	// Where a line has a name twice and one edge for it, either may be the open one.
	open := slices.Clone(slices.DeleteFunc(all, func(u openUse) bool {
		key := nameOnLine{facts.Hash(u.name), u.Line}
		return linked[key] >= written[key]
	}))
	g.perFile[file].open.Store(&open)
	return open
}

// withFollowed adds the edges that an open use proves to have, and drops the guesses that it no longer needs.
func (g *Graph) withFollowed(edges []Edge, file FileID, u openUse, keep func(Edge) bool) []Edge {
	followed, from := g.following.Follow(file, u.index, true), g.ID(file, u.From)
	if followed.Outside == nil && len(followed.Refs) == 0 {
		return edges
	}
	edges = slices.DeleteFunc(edges, func(e Edge) bool {
		return e.Link == Guess && e.From == from && e.Line == u.Line && g.ShortName(e.To) == u.name && !g.IsRPC(e.To)
	})
	for i := range followed.Refs {
		e := g.edgeOf(file, &followed.Refs[i])
		if keep(e) && !slices.ContainsFunc(edges, func(known Edge) bool { return known.From == e.From && known.To == e.To && known.Line == e.Line }) {
			edges = append(edges, e)
		}
	}
	return edges
}

func (g *Graph) followFrom(s SymbolID, own []Edge) []Edge {
	edges, known := g.following.out[s]
	if known {
		return edges
	}
	edges, file := slices.Clone(own), g.fileOf[s]
	for _, u := range g.openUses(file) {
		if g.ID(file, u.From) == s && u.isMember && u.Role == facts.RoleCall && g.memberNames()[facts.Hash(u.name)] {
			edges = g.withFollowed(edges, file, u, func(Edge) bool { return true })
		}
	}
	g.following.out[s] = edges
	return edges
}

func (g *Graph) followTo(s SymbolID, own []Edge) []Edge {
	edges, known := g.following.in[s]
	if known {
		return edges
	}
	if d := g.Decl(s); d.Parent == facts.Top && d.Receiver == 0 || d.Flags&facts.Local != 0 || d.Meaning == 0 {
		return own // only a member is reached through a value
	}
	edges = slices.Clone(own)
	g.eachOpenMember(s, own, func(file FileID, u openUse) {
		edges = g.withFollowed(edges, file, u, func(e Edge) bool { return e.To == s })
	})
	g.following.in[s] = edges
	return edges
}

// eachOpenMember visits the open uses of a member with the name of s that may change its edges, own.
func (g *Graph) eachOpenMember(s SymbolID, own []Edge, visit func(FileID, openUse)) {
	name := g.ShortName(s)
	for _, file := range g.filesToFollow(s, own) {
		for _, u := range g.openUses(file) {
			if u.name == name && u.isMember {
				visit(file, u)
			}
		}
	}
}

func (g *Graph) filesToFollow(s SymbolID, own []Edge) (files []FileID) {
	// With nothing installed, following finds no new edge. It can only disprove a guess.
	if !g.following.HasInstalled(g.fileOf[s]) {
		for _, e := range own {
			if e.Link == Guess {
				files = append(files, g.fileOf[e.From])
			}
		}
		slices.Sort(files)
		return slices.Compact(files)
	}
	hashes, family := []NameHash{HashOfName(g.ShortName(s))}, g.Files[g.fileOf[s]].family()
	for file := range FileID(len(g.Files)) {
		if f := &g.Files[file]; f.Links.LookedUpAny(hashes) && f.family() == family {
			files = append(files, file)
		}
	}
	return files
}

// IsSettled reports whether a view knows where all open uses of a member's name on a line lead.
func (g *Graph) IsSettled(file FileID, line uint32, name string) bool {
	if g.following == nil {
		return false
	}
	settled := false
	for _, u := range g.openUses(file) {
		if u.Line != line || u.name != name || !u.isMember {
			continue
		}
		followed := g.following.Follow(file, u.index, true)
		if settled = len(followed.Refs) > 0 || followed.Outside != nil && followed.Outside.Origin != ""; !settled {
			break
		}
	}
	return settled
}

// UsesOutside returns what a file uses outside the project, as far as keep accepts the use and its last name.
// Only a view has any.
func (g *Graph) UsesOutside(file FileID, keep func(use facts.Use, name string) bool) (uses []OutsideUse) {
	if g.following == nil {
		return nil
	}
	for _, u := range g.openUses(file) {
		if !keep(u.Use, u.name) {
			continue
		}
		if to := g.following.Follow(file, u.index, false).Outside; to != nil {
			if namesSupertype(g.Files[file].Facts, u.Use) {
				u.Role = facts.RoleInherits
			}
			uses = append(uses, OutsideUse{to, g.ID(file, u.From), u.Line, u.Role})
		}
	}
	return uses
}

// CountFollowed returns for how many of some open uses a view knows where they lead, and for how many it does not.
func (g *Graph) CountFollowed(file FileID, keep func(use facts.Use, name string) bool) (known, unknown int) {
	if g.following == nil {
		return 0, 0
	}
	for _, u := range g.openUses(file) {
		if !keep(u.Use, u.name) {
			continue
		}
		if followed := g.following.Follow(file, u.index, false); followed.Outside != nil || len(followed.Refs) > 0 {
			known++
		} else {
			unknown++
		}
	}
	return known, unknown
}

func namesSupertype(f *facts.File, use facts.Use) bool {
	d := &f.Decls[use.From]
	return d.Kind != facts.KindMethod && slices.ContainsFunc(f.List(d.Supers), func(super uint32) bool { return facts.ExprID(f.Exprs[super].A) == use.Expr })
}

// OverriddenOutside returns the member of a dependency that s overrides or implements, or nil. Only a view has one.
func (g *Graph) OverriddenOutside(s SymbolID) *Outside {
	if g.following == nil {
		return nil
	}
	return g.following.Overridden(Place{g.fileOf[s], facts.DeclID(s - g.first[g.fileOf[s]])})
}

// gatherMemberNames returns the hashes of the names that a call on a value may mean.
func (g *Graph) gatherMemberNames() map[uint32]bool {
	names := map[uint32]bool{}
	for i := range g.Files {
		f := g.Files[i].Facts
		for d := 1; d < len(f.Decls) && g.Tiers[i] != Test; d++ {
			if f.Decls[d].Kind == facts.KindMethod {
				names[f.Names[d].Hash] = true
			}
		}
	}
	return names
}

// ImportersOutside returns how many files import a module that is not the project's.
func (g *Graph) ImportersOutside(module string) int { return g.outsideImports()[module] }

func (g *Graph) countOutsideImports() map[string]int {
	counts := map[string]int{}
	for i := range g.Files {
		f := &g.Files[i]
		for n, written := range f.Facts.Imports {
			if f.Links.States[n] == External && g.Tiers[i] == Main && written.Flags&(facts.Unwritten|facts.Tentative) == 0 {
				counts[f.Facts.Str(written.Spec)]++
			}
		}
	}
	return counts
}
