package stub

import (
	"slices"
	"strings"
)

// A scope is a class, a refinement or a list of type parameters that the writer is inside.
type scope struct {
	// owner is the class as pathOf gives it, or "" for the other two.
	owner    string
	declared map[binding]bool
}

// A binding is a name among the terms or among the types.
type binding struct {
	name string
	term bool
}

// inside opens a scope, and returns the function that closes it.
func (w *writer) inside(owner string, decls []*Decl) (leave func()) {
	w.Spend(len(decls))
	declared := make(map[binding]bool, len(decls))
	for _, d := range decls {
		declared[binding{d.Name, d.Kind != TypeMember && d.Kind != Class && d.Kind != Trait}] = true
	}
	w.scopes = append(w.scopes, scope{owner, declared})
	return func() { w.scopes = w.scopes[:len(w.scopes)-1] }
}

// pathOf identifies a class, or with a final "$" an object: "cats.Eval$.Leaf".
func (w *writer) pathOf(t *Type) string {
	w.Enter()
	defer w.Leave()
	if t == nil {
		return ""
	}
	path := t.Name
	switch t.Form {
	case This:
		path = w.pathOf(t.Of)
	case Term:
		path = w.pathOf(t.Of) + "." + t.Name + "$"
	case Named:
		path = w.pathOf(t.Of) + "." + t.Name
	}
	w.Spend(len(path))
	return path
}

// depthOf is the position of the scope that a prefix stands for, or -1 if the writer is not inside it.
func (w *writer) depthOf(prefix *Type) int {
	if prefix.Form != This && prefix.Form != Term {
		return -1
	}
	path := w.pathOf(prefix)
	return slices.IndexFunc(w.scopes, func(s scope) bool { return s.owner == path })
}

// hidden reports whether a scope further in than depth declares the name of t.
func (w *writer) hidden(t *Type, depth int) bool {
	w.Spend(len(w.scopes))
	return slices.ContainsFunc(w.scopes[depth+1:], func(s scope) bool { return s.declared[binding{t.Name, t.Form == Term}] })
}

// wellKnown are the names that every file can use, and that other packages declare too.
var wellKnown = set(`BitSet Boolean Byte Double Either Error Float IndexedSeq Int Iterable Iterator List Long Map Option Ordering
	Range Seq Set Short Stream String Vector`)

// usualHomes are the packages that the well-known names come from.
var usualHomes = set("scala scala.collection.immutable scala.math scala.util")

// misleads reports whether a reader would take a name without its package for another.
func (w *writer) misleads(name, pkg string) bool {
	if home, known := w.homes[name]; !known {
		w.homes[name] = pkg
	} else if home != pkg && home != "scala" && pkg != "scala" { // which holds aliases of other packages' names
		w.clashing[name] = true
	}
	switch {
	case usualHomes[pkg], pkg == w.pkg:
		return false
	case !wellKnown[name]:
		return w.clashing[name]
	case pkg == "java.lang":
		return name != "String" && name != "Error"
	}
	return pkg != "scala.collection" || name != "Iterator" && name != "Iterable"
}

// reference writes a Named or a Term with as much of its prefix as is needed.
func (w *writer) reference(t *Type) string {
	w.Enter()
	defer w.Leave()
	w.Spend(len(t.Name))
	name, prefix := identifier(t.Name), t.Of
	if prefix == nil {
		return name
	}
	depth := w.depthOf(prefix)
	hidden := w.hidden(t, depth)
	if depth >= 0 && !hidden {
		return name
	}
	if prefix.Form == Term && isPackageObject(prefix.Name) && prefix.Of != nil {
		prefix = prefix.Of
	}
	switch {
	case prefix.Form == Package:
		return w.packagePrefix(t.Name, prefix.Name, hidden) + name
	case prefix.Form == Term && prefix.Name == "Predef" && prefix.home() == "scala" && !w.qualified:
		return name
	case prefix.Form == Term:
		return w.reference(prefix) + "." + name
	case prefix.Form == This && (depth >= 0 || t.Form == Term):
		return identifier(prefix.Of.Name) + ".this." + name
	case prefix.Form == This:
		prefix = prefix.Of
	case t.Form == Term:
		return name // no source can select a value from a type
	}
	return w.operand(prefix, simple) + "#" + name
}

func (w *writer) packagePrefix(name, pkg string, hidden bool) string {
	w.Spend(len(pkg))
	switch {
	case pkg == "":
		return ""
	case w.qualified, hidden:
		return dotted(pkg) + "."
	case !w.misleads(name, pkg):
		return ""
	case strings.HasPrefix(pkg, "scala."):
		return dotted(pkg[strings.LastIndexByte(pkg, '.')+1:]) + "." // mutable.Map
	}
	return dotted(pkg) + "."
}
