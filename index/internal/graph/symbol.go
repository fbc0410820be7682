package graph

import (
	"strings"

	"skel/index/internal/facts"
)

func (g *Graph) locate(s SymbolID) (*facts.File, facts.DeclID) {
	file := g.fileOf[s]
	return g.Files[file].Facts, facts.DeclID(s - g.first[file])
}

// Decl returns the declaration of s.
func (g *Graph) Decl(s SymbolID) *facts.Decl {
	f, d := g.locate(s)
	return &f.Decls[d]
}

// Path returns the path of the file that declares s.
func (g *Graph) Path(s SymbolID) string { return g.Files[g.fileOf[s]].Path }

// Tier returns the tier of the file that declares s, or Test for what is built only for tests.
func (g *Graph) Tier(s SymbolID) Tier {
	if g.Decl(s).Flags&facts.TestOnly != 0 {
		return Test
	}
	return g.Tiers[g.fileOf[s]]
}

// Parent returns what s is declared in, which may be the file's own symbol.
func (g *Graph) Parent(s SymbolID) SymbolID { return g.ID(g.fileOf[s], g.Decl(s).Parent) }

// ShortName returns the name of s without its owner.
func (g *Graph) ShortName(s SymbolID) string {
	f, d := g.locate(s)
	return f.Name(d)
}

func (g *Graph) nameHash(s SymbolID) uint32 {
	f, d := g.locate(s)
	return f.Names[d].Hash
}

// Name returns "name", "Owner.member", "key:KIND:NAME" or a title; for a file's own symbol it is empty.
func (g *Graph) Name(s SymbolID) string {
	f, d := g.locate(s)
	if f.Decls[d].Kind == facts.KindKey {
		return g.Registration(s).Key.String()
	}
	name := f.Name(d)
	if f.Decls[d].Kind == facts.KindTest || f.Decls[d].Kind == facts.KindHeading {
		return name
	}
	for decl := &f.Decls[d]; ; decl = &f.Decls[decl.Parent] {
		if decl.Receiver != 0 {
			name = f.Str(decl.Receiver) + "." + name
		}
		// A key, a test's title or a quoted module is no part of the names inside it.
		owner, ownerKind := f.Name(decl.Parent), f.Decls[decl.Parent].Kind
		if owner == "" || ownerKind == facts.KindKey || ownerKind == facts.KindTest || owner[0] == '"' {
			return name
		}
		name = owner + "." + name
	}
}

// Signature returns the declaration of s on one line.
func (g *Graph) Signature(s SymbolID) string {
	f, d := g.locate(s)
	signature := f.Str(f.Decls[d].Signature)
	if f.Decls[d].Kind != facts.KindKey {
		return signature
	}
	if site := g.Registration(s); site != nil && !strings.HasPrefix(signature, site.Verbs.String()) {
		signature = strings.TrimSpace(site.Verbs.String() + " " + signature) // its handler names the methods
	}
	if signature == "" {
		return g.Name(s)
	}
	return g.Name(s) + " " + signature
}

// Doc returns the doc comment of s.
func (g *Graph) Doc(s SymbolID) string {
	f, d := g.locate(s)
	return f.Str(f.Decls[d].Doc)
}

// IsSymbol tells a declaration that can be named from a file's own symbol and from a note.
func (g *Graph) IsSymbol(s SymbolID) bool {
	d := g.Decl(s)
	return d.Kind != facts.KindFile && d.Kind != facts.KindNote && (d.Flags&facts.Conditional == 0 || !g.IsDormant(s))
}

// IsTest reports whether s is a test or a group of tests. Outside test files, test_connection is a plain function.
func (g *Graph) IsTest(s SymbolID) bool {
	d := g.Decl(s)
	return d.Kind == facts.KindTest || d.Flags&facts.NamedTest != 0 && g.Tier(s) == Test
}

// KindName returns the kind of s as answers spell it.
func (g *Graph) KindName(s SymbolID) string {
	if g.IsTest(s) {
		return facts.KindTest.String()
	}
	return g.Decl(s).Kind.String()
}

// Namesakes returns s with its overloads and the declarations that merge with it, in order.
func (g *Graph) Namesakes(s SymbolID) []SymbolID {
	f, d := g.locate(s)
	var all []SymbolID
	for other := range f.Namesakes(d) {
		all = append(all, g.ID(g.fileOf[s], other))
	}
	return all
}

// Primary returns the first of the Namesakes of s, which stands for them all.
func (g *Graph) Primary(s SymbolID) SymbolID {
	f, d := g.locate(s)
	for first := range f.Namesakes(d) {
		return g.ID(g.fileOf[s], first)
	}
	return s
}

// Enclosing returns the innermost declaration that covers a line, or the file's own symbol.
func (g *Graph) Enclosing(file FileID, line uint32) SymbolID {
	best := facts.Top
	decls := g.Files[file].Facts.Decls
	for i := 1; i < len(decls); i++ {
		d := &decls[i]
		if d.Start <= line && line <= d.End && d.Kind != facts.KindNote && d.Flags&(facts.Implied|facts.Conditional) == 0 &&
			(best == facts.Top || d.End-d.Start < decls[best].End-decls[best].Start) {
			best = facts.DeclID(i)
		}
	}
	return g.ID(file, best)
}

// Members returns the Children of s and its namesakes, and the members that are declared outside it.
func (g *Graph) Members(s SymbolID) []SymbolID {
	var members []SymbolID
	for _, part := range g.Namesakes(s) {
		members = append(members, g.Children(part)...)
	}
	for _, outside := range g.Related(s, facts.RoleMemberOf, In) {
		if g.Decl(outside).Flags&facts.Partial != 0 {
			members = append(members, g.Members(outside)...)
		} else {
			members = append(members, outside)
		}
	}
	return members
}

// MainPart returns the part of a facts.Partial type that its uses lead to. For any other symbol it is s.
func (g *Graph) MainPart(s SymbolID) SymbolID {
	if g.Decl(s).Flags&facts.Partial != 0 {
		if main := g.Related(s, facts.RoleMemberOf, Out); len(main) > 0 {
			return main[0]
		}
	}
	return s
}

// InOutline reports whether s is declared in an outline rather than in code.
func (g *Graph) InOutline(s SymbolID) bool { return g.Files[g.fileOf[s]].IsOutline() }

// Named returns the symbols of the code whose ShortName is name.
func (g *Graph) Named(name string) []SymbolID { return g.named(name, false) }

// OutlinesNamed is Named for the parts of outlines.
func (g *Graph) OutlinesNamed(name string) []SymbolID { return g.named(name, true) }

func (g *Graph) named(name string, inOutlines bool) []SymbolID {
	var found []SymbolID
	hash := facts.Hash(name)
	for i, key := range g.NameKeys() {
		if s := SymbolID(i); key.Hash == hash && g.ShortName(s) == name && g.IsSymbol(s) && g.InOutline(s) == inOutlines {
			found = append(found, s)
		}
	}
	return found
}

// DeclaresOnly reports whether s is a member without code: abstract, or of an interface.
func (g *Graph) DeclaresOnly(s SymbolID) bool {
	return g.Decl(s).Flags&facts.Abstract != 0 || g.Decl(g.Parent(s)).Kind == facts.KindInterface && g.Decl(s).Kind != facts.KindKey
}
