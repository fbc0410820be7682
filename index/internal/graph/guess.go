package graph

import (
	"iter"
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/lang"
)

// maxGuesses is how many methods may share a name for a call of it to be linked to them all.
const maxGuesses = 3

type guessKey struct {
	hash     uint32
	language uint16
	imported bool
}

type candidates struct {
	count   int
	symbols [maxGuesses]SymbolID
}

func (c *candidates) add(s SymbolID) {
	c.symbols[min(c.count, maxGuesses-1)] = s
	c.count++
}

// namesakes are the declarations that a name could mean. Roots are those of Untyped files that override nothing.
type namesakes struct{ all, roots candidates }

// guesses links unresolved names to the few declarations that they could mean. In an Untyped file, a name
// that has too many is linked to the methods that the others override.
func (g *Graph) guesses() []Edge {
	byName, languages := map[guessKey]*namesakes{}, g.languageNumbers()
	for file := range g.Files {
		f := g.Files[file].Facts
		for _, u := range g.Files[file].Links.Unresolved {
			if key := (guessKey{facts.Hash(f.Str(u.Name)), languages[file], u.Imported}); !u.Counted && byName[key] == nil {
				byName[key] = &namesakes{}
			}
		}
	}
	for file := 0; file < len(g.Files) && len(byName) > 0; file++ {
		f, overriding := g.Files[file].Facts, overridingIn(&g.Files[file])
		for d := range f.Decls {
			decl, s := &f.Decls[d], g.first[file]+SymbolID(d)
			imported := decl.Parent == facts.Top && decl.Flags&facts.Exported != 0 && decl.Receiver == 0
			if g.Tiers[file] == Test || !imported && !isInstanceMethod(f, decl) {
				continue
			}
			if c := byName[guessKey{f.Names[d].Hash, languages[file], imported}]; c != nil && g.Primary(s) == s {
				if c.all.add(s); overriding != nil && !overriding[facts.DeclID(d)] {
					c.roots.add(s)
				}
			}
		}
	}
	var edges []Edge
	for file := range g.Files {
		f := g.Files[file].Facts
		for _, u := range g.Files[file].Links.Unresolved {
			if u.Counted {
				continue
			}
			found := byName[guessKey{facts.Hash(f.Str(u.Name)), languages[file], u.Imported}]
			c := &found.all
			if c.count > maxGuesses {
				c = &found.roots
			}
			for i := 0; c.count <= maxGuesses && i < c.count; i++ {
				to := c.symbols[i]
				if reachable := g.Decl(to).Flags&facts.Private == 0 || g.fileOf[to] == FileID(file); reachable && g.ShortName(to) == f.Str(u.Name) {
					edges = append(edges, Edge{From: g.ID(FileID(file), u.From), To: to, Line: u.Line, Role: facts.RoleCall, Link: Guess})
				}
			}
		}
	}
	return edges
}

// languageNumbers gives each file a small number for its family of languages.
func (g *Graph) languageNumbers() []uint16 {
	numbers := make([]uint16, len(g.Files))
	var names []lang.Family
	for i := range g.Files {
		at := slices.Index(names, g.Files[i].family())
		if at < 0 {
			at, names = len(names), append(names, g.Files[i].family())
		}
		numbers[i] = uint16(at)
	}
	return numbers
}

// overridingIn returns the members of an Untyped file that override another, and nil for any other file.
func overridingIn(f *File) map[facts.DeclID]bool {
	if f.Facts.Info.Traits&facts.Untyped == 0 {
		return nil
	}
	members := map[facts.DeclID]bool{}
	for _, r := range f.Links.Refs {
		if r.Role == facts.RoleOverrides {
			members[r.From] = true
		}
	}
	return members
}

// isInstanceMethod leaves out a class's static methods: those are called on its name, which resolves.
func isInstanceMethod(f *facts.File, d *facts.Decl) bool {
	return d.Kind == facts.KindMethod && (d.Flags&facts.IsStatic == 0 || f.Decls[d.Parent].Kind != facts.KindClass)
}

// UnresolvedUses yields the files and lines that use the name of s on something unknown, and so might mean s.
func (g *Graph) UnresolvedUses(s SymbolID) iter.Seq2[FileID, uint32] {
	return func(yield func(FileID, uint32) bool) {
		name, imported := g.ShortName(s), g.Decl(s).Parent == facts.Top && g.Decl(s).Receiver == 0
		hash, family := HashOfName(name), g.Files[g.fileOf[s]].family()
		for file := range FileID(len(g.Files)) {
			f := &g.Files[file]
			for _, u := range f.Links.Unresolved {
				if u.Hash == hash && (u.Imported == imported || f.Facts.Info.Traits&facts.ByName != 0) && f.family() == family && f.Facts.Str(u.Name) == name &&
					!g.IsSettled(file, u.Line, name) && !yield(file, u.Line) {
					return
				}
			}
		}
	}
}
