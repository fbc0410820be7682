package audit

import (
	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// An importUse is what a file does with one of its imports.
type importUse struct {
	flags facts.ImportFlags
	// How often the module itself is named, and how often a member is taken from it.
	modules, members int
	asValue          bool // something of it is needed when the file runs
	isBound          bool // it gives the file a name
	bindsSymbol      bool // one of those names is a declaration, rather than a module
	isPassedOn       bool // the module is exported under a name
}

// isWhole reports whether the module goes where its members cannot be followed.
func (u importUse) isWhole() bool {
	isLoadedByCall := u.flags&(facts.Deferred|facts.Required) != 0 && u.flags&(facts.Tentative|facts.Reexports) == 0
	return u.modules > u.members || u.isPassedOn || isLoadedByCall && u.members == 0 && !u.isBound
}

// importUses returns what is parallel to the imports of f.
func importUses(f *graph.File) []importUse {
	uses := make([]importUse, len(f.Facts.Imports))
	for i, written := range f.Facts.Imports {
		uses[i].flags = written.Flags
	}
	for _, use := range f.Facts.Uses {
		if i, ok := moduleOf(f.Facts, use.Expr); ok {
			uses[i].modules++
		}
		e := f.Facts.Exprs[use.Expr]
		if e.Op == facts.OpFirst {
			e = f.Facts.Exprs[e.A]
		}
		if e.Op == facts.OpMember {
			if i, ok := moduleOf(f.Facts, facts.ExprID(e.A)); ok {
				uses[i].members++
			}
		}
		if i, ok := originOf(f.Facts, use.Expr); ok && use.Role != facts.RoleType && use.Role != facts.RoleReexport {
			uses[i].asValue = true
		}
	}
	for n, alias := range f.Facts.Aliases {
		if i, ok := originOf(f.Facts, alias.Expr); ok {
			uses[i].isBound = true
			uses[i].bindsSymbol = uses[i].bindsSymbol || f.Links.Aliases[n].Decl != facts.Top
		}
	}
	for _, export := range f.Facts.Exports {
		if e := f.Facts.Exprs[export.Expr]; e.Op == facts.OpModule && !f.Language.LoadsIndexFirst && export.Name != 0 {
			uses[e.A].isPassedOn = true
		}
	}
	return uses
}

// moduleOf returns the import whose module an expression may be.
func moduleOf(f *facts.File, id facts.ExprID) (int, bool) {
	e := f.Exprs[id]
	if e.Op == facts.OpFirst { // a member of a package, or else its submodule
		e = f.Exprs[e.B]
		return int(e.A), e.Op == facts.OpModule && f.Imports[e.A].Flags&facts.Tentative != 0
	}
	return int(e.A), e.Op == facts.OpModule
}

// maxChain bounds a walk along expressions, which may form cycles.
const maxChain = 16

// originOf returns the import that a name, or a chain of members, starts from.
func originOf(f *facts.File, id facts.ExprID) (int, bool) {
	for range maxChain {
		switch e := f.Exprs[id]; e.Op {
		case facts.OpModule:
			return int(e.A), true
		case facts.OpMember, facts.OpFirst, facts.OpRetyped:
			id = facts.ExprID(e.A)
		default:
			return 0, false
		}
	}
	return 0, false
}
