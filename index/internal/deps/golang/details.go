package golang

import (
	"fmt"
	"go/token"
	"path/filepath"
	"slices"
	"strings"

	"skel/index/internal/deps"
)

func (t target) ref() string {
	if t.entry == nil {
		return t.path
	}
	return t.path + "#" + t.fullName()
}

// isVisible reports whether code in another package can name a declaration.
func isVisible(t target) bool {
	return t.Public && (t.Owner == "" || token.IsExported(t.Owner) || t.inheritedFrom != "" || t.path == "builtin")
}

func (v *view) symbol(t target) deps.Symbol {
	s := deps.Symbol{Ref: t.ref(), Package: t.path, Origin: t.module.origin()}
	if t.entry == nil {
		s.Name, s.Kind, s.Signature, s.Package = t.path, deps.Namespace, "package "+t.name, t.module.path
		if t.name != t.path {
			s.Signature += " // " + t.path
		}
		return s
	}
	s.Name, s.Kind, s.Signature, s.Doc, s.Deprecated = t.fullName(), t.Kind, t.Signature, t.Doc, t.Deprecated
	s.File, s.Line = t.path+"/"+t.File, t.Line
	if relative, inside := v.inRoot(filepath.Join(t.dir(), t.File)); inside {
		s.File = relative
	}
	return s
}

func (v *view) choices(targets []target) (symbols []deps.Symbol) {
	for i := 0; len(targets) > 1 && i < len(targets); i++ {
		symbols = append(symbols, v.symbol(targets[i]))
	}
	return symbols
}

// declaredIn returns every declaration of the package of t, members included.
func (v *view) declaredIn(t target) []target {
	entries := v.contentsOf(t.place, t.system).Entries
	all := make([]target, len(entries))
	for i := range entries {
		all[i] = target{place: t.place, system: t.system, entry: &entries[i]}
	}
	return all
}

func (v *view) embedded(t target) (types []target) {
	for _, name := range t.Embeds {
		p, ok := t.place, true
		if name.Package != "" {
			var err error
			if p, ok, err = v.locate(name.Package); err != nil {
				v.note("%v", err)
			}
		}
		if !ok {
			continue
		}
		if found, ok := v.topLevel(p, t.system, name.Name); ok {
			types = append(types, found)
		}
	}
	return types
}

// membersOf returns a type's fields and methods, and then level by level those of the types that it embeds.
// A name is hidden by one of an earlier level, and lost if two of one level have it.
func (v *view) membersOf(t target) (members []target) {
	type owner struct {
		target
		fieldsOnly bool
	}
	taken, seen := map[string]bool{}, map[string]bool{t.ref(): true}
	for level := []owner{{target: t}}; len(level) > 0; {
		var next []owner
		var found []target
		count := map[string]int{}
		for _, o := range level {
			for _, m := range v.declaredIn(o.target) {
				if m.Owner != o.Name || taken[m.Name] || o.fieldsOnly && m.Kind == deps.Method && !m.Abstract {
					continue
				}
				if o.entry != t.entry {
					m.inheritedFrom = o.name + "." + o.Name
				}
				found = append(found, m)
				count[m.Name]++
			}
			for _, embedded := range v.embedded(o.target) {
				if !seen[embedded.ref()] {
					seen[embedded.ref()], next = true, append(next, owner{embedded, o.FieldsOnly})
				}
			}
		}
		for _, m := range found {
			if !taken[m.Name] && (count[m.Name] == 1 || m.Abstract || m.inheritedFrom == "") { // interfaces may overlap
				members = append(members, m)
			}
			taken[m.Name] = true
		}
		level = next
	}
	return members
}

func (v *view) member(t target) deps.Member {
	m := deps.Member{Symbol: v.symbol(t), Category: deps.Types, InheritedFrom: t.inheritedFrom}
	switch {
	case m.Kind == deps.Method && t.Abstract:
		m.Category = deps.AbstractMethods
	case m.Kind == deps.Method || m.Kind == deps.Function:
		m.Category = deps.ConcreteMethods
	case m.Kind == deps.Field || m.Kind == deps.Variable:
		m.Category = deps.Values
	}
	return m
}

func (v *view) details(t target, private bool) *deps.Details {
	d := &deps.Details{Declarations: []deps.Member{v.member(t)}, StaticHeading: "values"}
	if t.entry == nil {
		d.Declarations[0].Doc = v.contentsOf(t.place, t.system).Doc
	} else if t.Owner != "" || t.Kind == deps.Function || t.Kind == deps.Variable {
		return d
	}
	for _, other := range v.declaredIn(t) {
		if other.Owner != "" || !other.Public && !private || t.entry != nil && other.Of != t.Name {
			continue
		}
		// As in go doc, a type comes with the functions that make it and the values that have it.
		m := v.member(other)
		if m.Static = t.entry != nil && m.Category == deps.Values; t.entry != nil && !m.Static {
			m.Category = deps.Constructors
		}
		d.Members = append(d.Members, m)
	}
	if t.entry == nil {
		return d
	}
	members := v.membersOf(t)
	for _, m := range members {
		if m.Public || private {
			d.Members = append(d.Members, v.member(m))
		}
	}
	for _, super := range v.embedded(t) {
		d.Supertypes = append(d.Supertypes, super.ref())
	}
	if t.Kind == deps.Interface && len(members) > 0 {
		d.Subtypes = v.implementers(t, members)
	}
	return d
}

// implementers returns the public types of an interface's own package that have methods of all its names.
func (v *view) implementers(t target, wanted []target) (refs []string) {
	all := v.declaredIn(t)
	for _, candidate := range all {
		declares := func(m target) bool { return m.Owner == candidate.Name && m.Name == wanted[0].Name }
		if candidate.Owner != "" || !candidate.Public || candidate.Name == t.Name || len(candidate.Embeds) == 0 && !slices.ContainsFunc(all, declares) {
			continue
		}
		has := v.membersOf(candidate)
		if !slices.ContainsFunc(wanted, func(w target) bool {
			return !slices.ContainsFunc(has, func(m target) bool { return m.Name == w.Name && m.Kind == deps.Method })
		}) {
			refs = append(refs, candidate.ref())
		}
	}
	slices.Sort(refs)
	return refs
}

func (v *view) excerpts(t target) ([]deps.Excerpt, error) {
	if t.entry == nil {
		return nil, fmt.Errorf("%s is a package; read_symbol_details lists what it declares", t.path)
	}
	text, err := readFile(filepath.Join(t.dir(), t.File))
	if err != nil {
		return nil, fmt.Errorf("cannot read %s/%s: %w", t.path, t.File, err)
	}
	lines := strings.Split(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n")
	return []deps.Excerpt{{Symbol: v.symbol(t), Provenance: t.module.provenance, FirstLine: t.Start,
		Lines: lines[min(t.Start-1, len(lines)):min(t.End, len(lines))]}}, nil
}
