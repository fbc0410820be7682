package graph

import "skel/index/internal/facts"

// maxGuesses is how many methods may share a name for a call of it to be linked to them all.
const maxGuesses = 3

type guessKey struct {
	hash     uint32
	imported bool
}

// guesses links unresolved names to the few declarations that they could mean.
func (g *Graph) guesses() []Edge {
	type candidates struct {
		count   int
		symbols [maxGuesses]SymbolID
	}
	byName := map[guessKey]*candidates{}
	for file := range g.Files {
		f := g.Files[file].Facts
		for _, u := range g.Files[file].Links.Unresolved {
			if key := (guessKey{facts.Hash(f.Str(u.Name)), u.Imported}); byName[key] == nil {
				byName[key] = &candidates{}
			}
		}
	}
	for file := range g.Files {
		f := g.Files[file].Facts
		for d := range f.Decls {
			decl, s := &f.Decls[d], g.first[file]+SymbolID(d)
			imported := decl.Parent == facts.Top && decl.Flags&facts.Exported != 0 && decl.Receiver == 0
			if g.Tiers[file] == Test || !imported && !isInstanceMethod(f, decl) {
				continue
			}
			if c := byName[guessKey{f.Names[d].Hash, imported}]; c != nil && g.Primary(s) == s {
				c.symbols[min(c.count, maxGuesses-1)] = s
				c.count++
			}
		}
	}
	var edges []Edge
	for file := range g.Files {
		f := g.Files[file].Facts
		for _, u := range g.Files[file].Links.Unresolved {
			c := byName[guessKey{facts.Hash(f.Str(u.Name)), u.Imported}]
			for i := 0; c.count <= maxGuesses && i < c.count; i++ {
				to := c.symbols[i]
				reachable := g.Decl(to).Flags&facts.Private == 0 || g.fileOf[to] == FileID(file)
				if reachable && g.ShortName(to) == f.Str(u.Name) && g.Files[g.fileOf[to]].Language == g.Files[file].Language {
					edges = append(edges, Edge{From: g.ID(FileID(file), u.From), To: to, Line: u.Line, Role: facts.RoleCall, Link: Guess})
				}
			}
		}
	}
	return edges
}

// isInstanceMethod leaves out a class's static methods: those are called on its name, which resolves.
func isInstanceMethod(f *facts.File, d *facts.Decl) bool {
	return d.Kind == facts.KindMethod && (d.Flags&facts.IsStatic == 0 || f.Decls[d.Parent].Kind != facts.KindClass)
}

// UnresolvedUses counts the places that use the name of s on something unknown, and so might mean s.
func (g *Graph) UnresolvedUses(s SymbolID) int {
	name, imported := g.ShortName(s), g.Decl(s).Parent == facts.Top && g.Decl(s).Receiver == 0
	count := 0
	for file := range g.Files {
		for _, u := range g.Files[file].Links.Unresolved {
			if u.Imported == imported && g.Files[file].Facts.Str(u.Name) == name {
				count++
			}
		}
	}
	return count
}
