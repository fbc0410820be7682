package extract

import (
	"cmp"
	"iter"
	"slices"
	"sort"

	"skel/index/internal/facts"
	"skel/index/internal/reuse"
	"skel/index/internal/syntax"
)

// A Binding gives a name a meaning within a range of nodes. The ranges of one name nest or are apart.
type Binding struct {
	From, To syntax.ID    // To is the first node that no longer sees it
	At       syntax.ID    // the name as declared
	Assigned syntax.ID    // the first value assigned to it after its declaration, if the language notes that
	Decl     facts.DeclID // if it is a symbol
	Imported facts.ExprID // if it is an import
	Meaning  facts.Meaning

	name  int32
	outer int32 // the next binding of this name whose range encloses this one's, or -1
}

// Scopes finds the binding of a name. Look-ups wait for Seal, which makes hoisting free.
type Scopes struct {
	names    map[string]int32
	bindings []Binding // once sealed, sorted by name and then start
}

// Reset forgets every binding.
func (s *Scopes) Reset() { s.names, s.bindings = reuse.Map(s.names), s.bindings[:0] }

// Add binds a name, which must stay unchanged until the next Reset.
func (s *Scopes) Add(name string, b Binding) {
	id, ok := s.names[name]
	if !ok {
		id = int32(len(s.names))
		s.names[name] = id
	}
	b.name = id
	s.bindings = append(s.bindings, b)
}

// Seal ends the adding. Of the bindings of one name and range, the one declared last is the innermost.
func (s *Scopes) Seal() {
	slices.SortFunc(s.bindings, func(a, b Binding) int {
		return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(a.From, b.From), cmp.Compare(b.To, a.To),
			// A declaration hides an import of the same name, whichever comes first.
			cmp.Compare(min(b.Imported, 1), min(a.Imported, 1)), cmp.Compare(a.At, b.At))
	})
	for i := range s.bindings {
		b := &s.bindings[i]
		b.outer = int32(i) - 1
		if i > 0 && s.bindings[i-1].name != b.name {
			b.outer = -1
		}
		for b.outer >= 0 && s.bindings[b.outer].To <= b.From {
			b.outer = s.bindings[b.outer].outer
		}
	}
}

// Find returns the innermost binding of name that is visible at n, or nil.
func (s *Scopes) Find(name string, n syntax.ID, meaning facts.Meaning) *Binding {
	id, ok := s.names[name]
	if !ok {
		return nil
	}
	i := int32(sort.Search(len(s.bindings), func(i int) bool {
		b := &s.bindings[i]
		return b.name > id || b.name == id && b.From > n
	})) - 1
	for ; i >= 0 && s.bindings[i].name == id; i = s.bindings[i].outer {
		if b := &s.bindings[i]; n < b.To && b.Meaning&meaning != 0 {
			return b
		}
	}
	return nil
}

// DeclaredName returns the name that declares the variable which is visible at n, or None if the file has none.
func (s *Scopes) DeclaredName(name string, n syntax.ID) syntax.ID {
	if b := s.Find(name, n, facts.AsValue); b != nil && b.Imported == facts.Unknown {
		return b.At
	}
	return syntax.None
}

// Outer returns the binding that b hides, or nil.
func (s *Scopes) Outer(b *Binding) *Binding {
	if b.outer < 0 {
		return nil
	}
	return &s.bindings[b.outer]
}

// All yields every binding.
func (s *Scopes) All() iter.Seq[*Binding] {
	return func(yield func(*Binding) bool) {
		for i := range s.bindings {
			if !yield(&s.bindings[i]) {
				return
			}
		}
	}
}
