package graph

import (
	"path"
	"slices"

	"skel/index/internal/facts"
)

// A shape is what an interface's method and its implementation must have in common. Types are not compared.
type shape struct {
	language, name  string
	folder          string // of a private method, which only its own package can implement
	params, results int
}

// A methodSet holds a type's methods, its own before those that it inherits.
type methodSet struct {
	methods []SymbolID
	byShape map[shape]SymbolID
}

// A matcher finds the types that satisfy Structural interfaces.
type matcher struct {
	*Graph
	members, supers map[SymbolID][]SymbolID
}

// structuralEdges relates each Structural interface to the types that have all its methods, and each of
// those methods to the interface's. Refs holds the relations that are written out.
func (g *Graph) structuralEdges(refs []Edge) []Edge {
	languages := map[string]bool{}
	for i := range g.Files {
		if g.Files[i].Facts.Info.Traits&facts.HasStructural != 0 {
			languages[g.Files[i].Language] = true
		}
	}
	if len(languages) == 0 {
		return nil
	}
	m := matcher{g, map[SymbolID][]SymbolID{}, map[SymbolID][]SymbolID{}}
	known := map[[2]SymbolID]bool{}
	for _, e := range refs {
		switch e.Role {
		case facts.RoleMemberOf:
			m.members[e.To] = append(m.members[e.To], e.From)
		case facts.RoleInherits:
			m.supers[e.From] = append(m.supers[e.From], e.To)
			known[[2]SymbolID{e.From, e.To}] = true
		case facts.RoleOverrides:
			known[[2]SymbolID{e.From, e.To}] = true
		}
	}
	interfaces, types := m.collect(languages)
	sets, holders := make([]methodSet, len(types)), map[shape][]int{}
	for i, t := range types {
		sets[i] = m.methodSet(t)
		for s := range sets[i].byShape {
			holders[s] = append(holders[s], i)
		}
	}
	var edges []Edge
	relate := func(from, to SymbolID, role facts.Role) {
		if pair := [2]SymbolID{from, to}; from != to && !known[pair] {
			known[pair], edges = true, append(edges, Edge{From: from, To: to, Line: g.Decl(from).Line, Role: role})
		}
	}
	for _, wanted := range interfaces {
		methods := m.methodSet(wanted).methods
		shapes := make([]shape, len(methods))
		var candidates []int // the holders of the rarest method
		for i, method := range methods {
			if shapes[i] = m.shapeOf(method); i == 0 || len(holders[shapes[i]]) < len(candidates) {
				candidates = holders[shapes[i]]
			}
		}
		for _, t := range candidates {
			if slices.ContainsFunc(shapes, func(s shape) bool { return sets[t].byShape[s] == 0 }) {
				continue
			}
			relate(types[t], wanted, facts.RoleInherits)
			for i, method := range methods {
				for _, variant := range m.variants(types[t], sets[t].byShape[shapes[i]]) {
					relate(variant, method, facts.RoleOverrides)
				}
			}
		}
	}
	return edges
}

// collect notes the methods that are written inside their types, and returns the types in order.
func (m matcher) collect(languages map[string]bool) (interfaces, types []SymbolID) {
	for file := range FileID(len(m.Files)) {
		if !languages[m.Files[file].Language] {
			continue
		}
		for d, decl := range m.Files[file].Facts.Decls {
			switch s := m.ID(file, facts.DeclID(d)); {
			case decl.Flags&facts.Structural != 0:
				interfaces = append(interfaces, s)
			case decl.Kind == facts.KindClass || decl.Kind == facts.KindType:
				types = append(types, s)
			case decl.Kind == facts.KindMethod && decl.Parent != facts.Top:
				m.members[m.Parent(s)] = append(m.members[m.Parent(s)], s)
			}
		}
	}
	return interfaces, types
}

func (m matcher) methodSet(t SymbolID) methodSet {
	var set methodSet
	var taken map[string]bool
	for i, owners := 0, []SymbolID{t}; i < len(owners); i++ {
		for _, method := range m.members[owners[i]] {
			if set.byShape == nil {
				set.byShape, taken = map[shape]SymbolID{}, map[string]bool{}
			}
			if s := m.shapeOf(method); !taken[s.name] {
				taken[s.name], set.byShape[s], set.methods = true, method, append(set.methods, method)
			}
		}
		for _, super := range m.supers[owners[i]] {
			// A type that is defined as another takes its fields, but not its methods.
			inherits := m.Decl(owners[i]).Kind != facts.KindType || m.Decl(super).Kind == facts.KindInterface
			if inherits && !slices.Contains(owners, super) {
				owners = append(owners, super)
			}
		}
	}
	return set
}

// variants returns a method of t with its namesakes for other builds.
func (m matcher) variants(t, method SymbolID) []SymbolID {
	all := []SymbolID{method}
	for _, other := range m.members[t] {
		if other != method && m.Decl(other).Receiver != 0 && m.nameHash(other) == m.nameHash(method) {
			all = append(all, other)
		}
	}
	return all
}

func (m matcher) shapeOf(method SymbolID) shape {
	f, d := m.locate(method)
	decl := &f.Decls[d]
	s := shape{language: m.Files[m.fileOf[method]].Language, name: f.Name(d), results: 1}
	if decl.Flags&facts.Private != 0 {
		s.folder = path.Dir(m.Path(method))
	}
	if function := f.Exprs[decl.Type]; function.Op == facts.OpFunc {
		s.params = len(f.List(facts.List(function.B))) - int(function.N)
		if result := f.Exprs[function.A]; result.Op == facts.OpTuple {
			s.results = len(f.List(facts.List(result.B)))
		}
	}
	return s
}
