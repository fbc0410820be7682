package graph

import (
	"cmp"
	"path"
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/lang"
)

// A methodName is what an interface's method and its implementation must have in common before their
// parameters are looked at.
type methodName struct {
	language lang.Family
	name     string
	folder   string // of a private method, which only its own package can implement
}

// A methodSet holds a type's methods, its own before those that it inherits.
type methodSet struct {
	methods []SymbolID
	byName  map[methodName]SymbolID
}

// A holderKey finds the types that have a method: with a signature, with unknownSignature, or with anySignature.
type holderKey struct {
	methodName
	signature uint64
}

// These are no Signature's hash.
const (
	unknownSignature = 1<<32 + iota
	anySignature
)

// A matcher finds the relations that are not written out.
type matcher struct {
	*Graph
	members, supers map[SymbolID][]SymbolID
	known           map[[2]SymbolID]bool // the pairs that are related already
	found           []Edge
}

// structuralEdges relates each Structural interface to the types that have all its methods, and each of
// those methods to the interface's. It also relates the methods that only a common subclass brings together.
// Refs holds the relations that are written out.
func (g *Graph) structuralEdges(refs []Edge) []Edge {
	languages := map[lang.Family]bool{}
	for i := range g.Files {
		if g.Files[i].Facts.Info.Traits&(facts.HasStructural|facts.Linearized) != 0 {
			languages[g.Files[i].family()] = true
		}
	}
	if len(languages) == 0 {
		return nil
	}
	m := &matcher{Graph: g, members: map[SymbolID][]SymbolID{}, supers: map[SymbolID][]SymbolID{}, known: map[[2]SymbolID]bool{}}
	for _, e := range refs {
		switch e.Role {
		case facts.RoleMemberOf:
			m.members[e.To] = append(m.members[e.To], e.From)
		case facts.RoleInherits:
			m.supers[e.From] = append(m.supers[e.From], e.To)
			m.known[[2]SymbolID{e.From, e.To}] = true
		case facts.RoleOverrides:
			m.known[[2]SymbolID{e.From, e.To}] = true
		}
	}
	interfaces, types := m.collect(languages)
	m.relateImplementers(interfaces, types)
	for _, t := range types {
		if len(m.supers[t]) > 1 && m.traits(t)&facts.Linearized != 0 {
			m.relateSiblingBases(t)
		}
	}
	return m.found
}

func (m *matcher) traits(s SymbolID) facts.Traits { return m.Files[m.FileOf(s)].Facts.Info.Traits }

func (m *matcher) relate(from, to SymbolID, role facts.Role) {
	pair := [2]SymbolID{from, to}
	if from != to && !m.known[pair] {
		m.known[pair] = true
		m.found = append(m.found, Edge{From: from, To: to, Line: m.Decl(from).Line, Role: role})
	}
}

// collect notes the methods that are written inside their types, and returns the types in order.
func (m *matcher) collect(languages map[lang.Family]bool) (interfaces, types []SymbolID) {
	for file := range FileID(len(m.Files)) {
		if !languages[m.Files[file].family()] {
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

// Many interfaces of the same methods and many types that have them make pairs by the million, which say
// nothing. The interfaces that draw on one list of types share maxPairs, and each takes the types that are
// declared nearest to it, at least minImplementers.
const (
	maxPairs        = 50_000
	minImplementers = 16
)

func (m *matcher) relateImplementers(interfaces, types []SymbolID) {
	if len(interfaces) == 0 {
		return
	}
	wanted, asked := make([][]SymbolID, len(interfaces)), map[methodName]bool{}
	for i, s := range interfaces {
		wanted[i] = m.methodSet(s).methods
		for _, method := range wanted[i] {
			asked[m.nameOf(method)] = true
		}
	}
	sets, holders := map[SymbolID]methodSet{}, map[holderKey][]SymbolID{}
	for _, t := range types {
		set := m.methodSet(t)
		for name, method := range set.byName {
			if asked[name] {
				sets[t] = set
				for _, key := range [...]holderKey{{name, m.signatureOf(method)}, {name, anySignature}} {
					holders[key] = append(holders[key], t)
				}
			}
		}
	}
	rarest, sharing := make([]holderKey, len(interfaces)), map[holderKey]int{}
	for i := range interfaces {
		rarest[i] = m.rarestMethod(wanted[i], holders)
		sharing[rarest[i]]++
	}
	for i, s := range interfaces {
		limit := max(minImplementers, maxPairs/sharing[rarest[i]])
		for _, key := range rarest[i].withUnknown() {
			for _, t := range nearest(holders[key], s, limit) {
				m.relateIfSatisfied(t, sets[t], s, wanted[i])
			}
		}
	}
}

// withUnknown returns the keys of all types that may have the method of k.
func (k holderKey) withUnknown() []holderKey {
	if k.signature == anySignature {
		return []holderKey{k}
	}
	return []holderKey{k, {k.methodName, unknownSignature}}
}

// rarestMethod returns the key of the method that the fewest types may have.
func (m *matcher) rarestMethod(methods []SymbolID, holders map[holderKey][]SymbolID) holderKey {
	var rarest holderKey
	fewest := 0
	for i, method := range methods {
		key := holderKey{m.nameOf(method), m.signatureOf(method)}
		if key.signature == unknownSignature {
			key.signature = anySignature
		}
		count := 0
		for _, k := range key.withUnknown() {
			count += len(holders[k])
		}
		if i == 0 || count < fewest {
			rarest, fewest = key, count
		}
	}
	return rarest
}

// nearest returns at most limit of the symbols, which are in the order of their declarations, from around s.
func nearest(symbols []SymbolID, s SymbolID, limit int) []SymbolID {
	if len(symbols) <= limit {
		return symbols
	}
	at, _ := slices.BinarySearch(symbols, s)
	start := min(max(at-limit/2, 0), len(symbols)-limit)
	return symbols[start : start+limit]
}

func (m *matcher) relateIfSatisfied(t SymbolID, set methodSet, wanted SymbolID, methods []SymbolID) {
	own := make([]SymbolID, len(methods))
	for i, method := range methods {
		own[i] = set.byName[m.nameOf(method)]
		if own[i] == 0 || !m.satisfies(own[i], method) {
			return
		}
	}
	m.relate(t, wanted, facts.RoleInherits)
	for i, method := range methods {
		for _, variant := range m.variants(t, own[i]) {
			m.relate(variant, method, facts.RoleOverrides)
		}
	}
}

// satisfies compares the types of two methods where both are known, and else what they take and give by number.
func (m *matcher) satisfies(own, wanted SymbolID) bool {
	ownTypes, wantedTypes := m.signatureOf(own), m.signatureOf(wanted)
	if ownTypes != unknownSignature && wantedTypes != unknownSignature {
		return ownTypes == wantedTypes
	}
	has, needs := m.countsOf(own), m.countsOf(wanted)
	if m.traits(own)&facts.Untyped == 0 {
		return has == needs
	}
	// Every call that the interface allows must be possible, so further parameters need defaults.
	return has.required <= needs.params && (has.params >= needs.params || has.variadic)
}

type counts struct {
	required, params, results int
	variadic                  bool
}

func (m *matcher) countsOf(method SymbolID) counts {
	f, d := m.locate(method)
	c := counts{results: 1}
	if function := f.Exprs[f.Decls[d].Type]; function.Op == facts.OpFunc {
		c.required, c.params = f.Arity(function)
		c.variadic = function.Variadic
		if result := f.Exprs[function.A]; result.Op == facts.OpTuple {
			c.results = len(f.List(facts.List(result.B)))
		}
	}
	return c
}

func (m *matcher) signatureOf(method SymbolID) uint64 {
	_, d := m.locate(method)
	signatures := m.Files[m.FileOf(method)].Links.Signatures
	i, ok := slices.BinarySearchFunc(signatures, d, func(s Signature, d facts.DeclID) int { return cmp.Compare(s.Method, d) })
	if !ok {
		return unknownSignature
	}
	return uint64(signatures[i].Hash)
}

func (m *matcher) nameOf(method SymbolID) methodName {
	name := methodName{language: m.Files[m.FileOf(method)].family(), name: m.ShortName(method)}
	if m.Decl(method).Flags&facts.Private != 0 {
		name.folder = path.Dir(m.Path(method))
	}
	return name
}

func (m *matcher) methodSet(t SymbolID) methodSet {
	var set methodSet
	for _, owner := range m.ancestors(t) {
		for _, method := range m.members[owner] {
			if set.byName == nil {
				set.byName = map[methodName]SymbolID{}
			}
			if name := m.nameOf(method); set.byName[name] == 0 {
				set.byName[name] = method
				set.methods = append(set.methods, method)
			}
		}
	}
	return set
}

// ancestors returns t and the types whose methods it has, in the order in which those hide each other.
func (m *matcher) ancestors(t SymbolID) []SymbolID {
	if len(m.supers[t]) > 0 && m.traits(t)&facts.Linearized != 0 {
		return Linearize(t, func(class SymbolID) []SymbolID { return m.supers[class] })
	}
	owners := []SymbolID{t}
	for i := 0; i < len(owners) && len(owners) < maxLinearized; i++ {
		for _, super := range m.supers[owners[i]] {
			// A type that is defined as another takes its fields, but not its methods.
			inherits := m.Decl(owners[i]).Kind != facts.KindType || m.Decl(super).Kind == facts.KindInterface
			if inherits && !slices.Contains(owners, super) {
				owners = append(owners, super)
			}
		}
	}
	return owners
}

// variants returns a method of t with its namesakes for other builds.
func (m *matcher) variants(t, method SymbolID) []SymbolID {
	all := []SymbolID{method}
	for _, other := range m.members[t] {
		if other != method && m.Decl(other).Receiver != 0 && m.ShortName(other) == m.ShortName(method) {
			all = append(all, other)
		}
	}
	return all
}

// relateSiblingBases makes a method that t takes from one base implement the abstract method of another.
func (m *matcher) relateSiblingBases(t SymbolID) {
	first := map[methodName]SymbolID{}
	for _, owner := range m.ancestors(t) {
		for _, method := range m.members[owner] {
			name := m.nameOf(method)
			provider := first[name]
			if provider == 0 {
				first[name] = method
				continue
			}
			isWanted := m.DeclaresOnly(method) && !m.DeclaresOnly(provider)
			if isWanted && !slices.Contains(m.ancestors(m.Parent(provider)), owner) {
				m.relate(provider, method, facts.RoleOverrides)
			}
		}
	}
}
