package typescript

import (
	"cmp"
	"slices"
	"sort"

	"skel/index/internal/facts"
)

// A binding gives a name a meaning within a range of nodes.
type binding struct {
	name     int32
	outer    int32 // the next binding of this name whose range encloses this one's, or -1
	from, to node
	at       node         // the name as declared
	assigned node         // the first value assigned to it after its declaration
	decl     facts.DeclID // if it is a symbol
	imported facts.ExprID // if it is an import
	meaning  facts.Meaning
}

// scopes finds the binding of a name. Look-ups wait until all are known, which makes hoisting free.
type scopes struct {
	names    map[string]int32
	bindings []binding // once sealed, sorted by name and then start
}

func (s *scopes) reset() { s.names, s.bindings = make(map[string]int32, 64), s.bindings[:0] }

func (s *scopes) add(name string, b binding) {
	id, ok := s.names[name]
	if !ok {
		id = int32(len(s.names))
		s.names[name] = id
	}
	b.name = id
	s.bindings = append(s.bindings, b)
}

func (s *scopes) seal() {
	slices.SortFunc(s.bindings, func(a, b binding) int {
		return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.from, b.from),
			// A declaration hides an import of the same name, whichever comes first.
			cmp.Compare(min(b.imported, 1), min(a.imported, 1)), cmp.Compare(a.at, b.at))
	})
	for i := range s.bindings {
		b := &s.bindings[i]
		b.outer = int32(i) - 1
		if i > 0 && s.bindings[i-1].name != b.name {
			b.outer = -1
		}
		for b.outer >= 0 && s.bindings[b.outer].to <= b.from {
			b.outer = s.bindings[b.outer].outer
		}
	}
}

// find returns the innermost binding of name that is visible at n, or nil.
func (s *scopes) find(name string, n node, meaning facts.Meaning) *binding {
	id, ok := s.names[name]
	if !ok {
		return nil
	}
	i := int32(sort.Search(len(s.bindings), func(i int) bool {
		b := &s.bindings[i]
		return b.name > id || b.name == id && b.from > n
	})) - 1
	for ; i >= 0 && s.bindings[i].name == id; i = s.bindings[i].outer {
		if b := &s.bindings[i]; n < b.to && b.meaning&meaning != 0 {
			return b
		}
	}
	return nil
}

// bind makes the name at n visible throughout scope.
func (x *extractor) bind(n, scope node, b binding) {
	if n == none {
		return
	}
	x.marks[n].notUse = true
	b.at, b.from, b.to = n, scope, x.Nodes[scope].After
	x.scopes.add(x.Text(n), b)
}

// eachName visits the names that a pattern binds.
func (x *extractor) eachName(pattern node, visit func(name node)) {
	switch x.Kind(pattern) {
	case kIdentifier, kShorthandPattern:
		visit(pattern)
	case kObjectPattern, kArrayPattern, kRestPattern:
		for c := range x.Children(pattern) {
			x.eachName(c, visit)
		}
	case kPairPattern:
		x.eachName(x.Child(pattern, fValue), visit)
	case kAssignmentPattern, kObjectAssignmentPattern:
		x.eachName(x.Child(pattern, fLeft), visit)
	}
}

func (x *extractor) bindPattern(pattern, scope node) {
	x.eachName(pattern, func(name node) { x.bind(name, scope, binding{meaning: facts.AsValue}) })
}
