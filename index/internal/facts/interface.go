package facts

import (
	"slices"
	"strings"
)

// A file's interface is all that linking another file can read of it: its declarations with their types, its exports
// and the imports that those lead through. Lines, docs, words and the uses within bodies are no part of it.

// Removed stands for a declaration that a new version of its file lacks.
const Removed = ^DeclID(0)

// A Revision says how one version of a file became another, where that leaves every look-up with the same
// result unless it was for one of a few names.
type Revision struct {
	// Decls gives the new ID of each old declaration, or Removed. It is nil if all kept their IDs.
	Decls []DeclID
	// Added and Dropped are the declarations that came and went, by their new and their old ID.
	Added, Dropped []DeclID
}

// Revise compares the interfaces of two versions of a file. It returns false if they differ in more than declarations
// and exports that came or went. sameImport says whether an old import and a new one lead to the same files.
func Revise(was, now *File, sameImport func(was, now int) bool) (Revision, bool) {
	c := comparison{was: was, now: now, sameImport: sameImport, exprs: make([]ExprID, len(was.Exprs)), taken: make([]bool, len(now.Exprs))}
	r, ok := c.matchDecls()
	ok = ok && was.Info.Traits == now.Info.Traits && c.sameStr(uint32(was.Info.Package), uint32(now.Info.Package)) &&
		c.sameOpenImports() && c.sameDecls() && c.sameExports() && c.sameQueuedExprs()
	return r, ok
}

// ExportsOnlyIn returns the names that one file exports and the other does not.
func ExportsOnlyIn(a, b *File) (names []string) {
	for _, pair := range [...][2]*File{{a, b}, {b, a}} {
		for _, export := range pair[0].Exports {
			if name := pair[0].Str(export.Name); len(slices.Collect(pair[1].ExportsNamed(name))) == 0 {
				names = append(names, name)
			}
		}
	}
	return names
}

// A comparison pairs the declarations and expressions of two versions. Expressions form cycles, so a pair is taken
// to be alike when it is first met, and is then queued to be checked.
type comparison struct {
	was, now   *File
	sameImport func(was, now int) bool
	decls      []DeclID
	exprs      []ExprID // by old ID: the new one plus one, or 0 before it is met
	taken      []bool   // by new ID
	queue      []ExprID
}

// matchDecls pairs declarations by parent, name and kind. They must keep their order, which look-ups depend on.
func (c *comparison) matchDecls() (r Revision, ok bool) {
	c.decls = make([]DeclID, len(c.was.Decls))
	last := Top
	for d := DeclID(1); int(d) < len(c.was.Decls); d++ {
		c.decls[d] = c.counterpart(d, last)
		if c.decls[d] == Removed {
			r.Dropped = append(r.Dropped, d)
			continue
		}
		for added := last + 1; added < c.decls[d]; added++ {
			r.Added = append(r.Added, added)
		}
		last = c.decls[d]
	}
	if len(r.Added)+len(r.Dropped) > 0 {
		r.Decls = c.decls
	}
	for added := last + 1; int(added) < len(c.now.Decls); added++ {
		r.Added = append(r.Added, added)
	}
	return r, !slices.ContainsFunc(r.Added, c.now.isFoundUnnamed) && !slices.ContainsFunc(r.Dropped, c.was.isFoundUnnamed)
}

// counterpart returns the first new declaration after last that is old declaration d, or Removed.
func (c *comparison) counterpart(d, last DeclID) DeclID {
	own := &c.was.Decls[d]
	isAlike := func(other DeclID) bool {
		decl := &c.now.Decls[other]
		return decl.Kind == own.Kind && decl.Parent == c.decls[own.Parent] && c.sameStr(uint32(own.Name), uint32(decl.Name)) &&
			c.sameStr(uint32(own.Receiver), uint32(decl.Receiver))
	}
	if next := last + 1; int(next) < len(c.now.Decls) && isAlike(next) {
		return next
	}
	for other := range c.now.Children(c.decls[own.Parent], c.was.Name(d)) {
		if other > last && isAlike(other) {
			return other
		}
	}
	return Removed
}

// isFoundUnnamed reports whether linking may come upon d without looking its name up.
func (f *File) isFoundUnnamed(d DeclID) bool {
	decl := &f.Decls[d]
	mayMerge := decl.Flags&(Merged|Local) == Merged && decl.Kind != KindTest && decl.Kind != KindKey
	return mayMerge || decl.Kind == KindConstructor || strings.HasPrefix(f.Name(d), "%")
}

func (c *comparison) sameStr(was, now uint32) bool { return c.was.Str(Str(was)) == c.now.Str(Str(now)) }

// sameOpenImports compares the imports that are searched for any name, in their order.
func (c *comparison) sameOpenImports() bool {
	searched := func(f *File) (indexes []int) {
		for i, written := range f.Imports {
			if written.Flags&(Open|Supplied|ReexportsAll|Additions) != 0 {
				indexes = append(indexes, i)
			}
		}
		return indexes
	}
	return slices.EqualFunc(searched(c.was), searched(c.now), c.sameModule)
}

func (c *comparison) sameModule(was, now int) bool {
	a, b := c.was.Imports[was], c.now.Imports[now]
	return a.Flags == b.Flags && c.sameStr(uint32(a.Spec), uint32(b.Spec)) && c.sameImport(was, now)
}

func (c *comparison) sameDecls() bool {
	for d, now := range c.decls {
		if now == Removed {
			continue
		}
		a, b := &c.was.Decls[d], &c.now.Decls[now]
		if a.Flags != b.Flags || a.Meaning != b.Meaning || !c.pair(uint32(a.Type), uint32(b.Type)) ||
			!c.pairLists(a.Supers, b.Supers) || !c.pairLists(a.TypeParams, b.TypeParams) || !c.pairLists(a.Value, b.Value) {
			return false
		}
	}
	return true
}

// sameExports compares the exports of the names that both versions have.
func (c *comparison) sameExports() bool {
	for _, export := range c.was.Exports {
		name := c.was.Str(export.Name)
		now := slices.Collect(c.now.ExportsNamed(name))
		isSame := func(a, b Export) bool { return a.Unlisted == b.Unlisted && c.pair(uint32(a.Expr), uint32(b.Expr)) }
		if len(now) > 0 && !slices.EqualFunc(slices.Collect(c.was.ExportsNamed(name)), now, isSame) {
			return false
		}
	}
	return true
}

// pair takes two expressions to be alike, unless one of them has another partner: a type parameter is known by its ID.
func (c *comparison) pair(was, now uint32) bool {
	if c.exprs[was] == 0 && !c.taken[now] {
		c.exprs[was], c.taken[now] = ExprID(now)+1, true
		c.queue = append(c.queue, ExprID(was))
	}
	return c.exprs[was] == ExprID(now)+1
}

func (c *comparison) pairLists(was, now List) bool {
	return slices.EqualFunc(c.was.List(was), c.now.List(now), c.pair)
}

func (c *comparison) sameQueuedExprs() bool {
	for len(c.queue) > 0 {
		a, b := c.was.Exprs[c.queue[0]], c.now.Exprs[c.exprs[c.queue[0]]-1]
		c.queue = c.queue[1:]
		if a.Op != b.Op || a.N != b.N || a.Variadic != b.Variadic || a.Optional != b.Optional || !c.sameOperands(a, b) {
			return false
		}
	}
	return true
}

// sameOperands knows what A and B hold for each Op. For one that it does not know, the interface counts as changed.
func (c *comparison) sameOperands(a, b Expr) bool {
	switch a.Op {
	case OpUnknown, OpForeign:
		return true
	case OpNamed, OpStatic, OpSelf, OpSuper:
		return c.decls[a.A] == DeclID(b.A)
	case OpGlobal, OpBuiltin, OpString:
		return c.sameStr(a.A, b.A)
	case OpScalar:
		return c.sameStr(a.A, b.A) && a.B == b.B
	case OpModule:
		return c.sameModule(int(a.A), int(b.A))
	case OpMember, OpUnwrap:
		return c.pair(a.A, b.A) && c.sameStr(a.B, b.B)
	case OpArgument, OpParam, OpElement, OpFixed:
		return c.pair(a.A, b.A)
	case OpFirst, OpTypeParam, OpFilter, OpRetyped, OpSuited, OpOffer:
		return c.pair(a.A, b.A) && c.pair(a.B, b.B)
	case OpInstance, OpFunc, OpCall, OpNew, OpGet, OpFilled:
		return c.pair(a.A, b.A) && c.pairLists(List(a.B), List(b.B))
	case OpTuple, OpSlot, OpLabels, OpChoice, OpUnion, OpMerge:
		return c.pairLists(List(a.B), List(b.B))
	case OpObject:
		return c.sameProperties(c.was.List(List(a.B)), c.now.List(List(b.B)))
	default:
		return false
	}
}

func (c *comparison) sameProperties(was, now []uint32) bool {
	if len(was) != len(now) {
		return false
	}
	for i := 0; i < len(was); i += PropertyWidth {
		if !c.sameStr(was[i], now[i]) || !c.pair(was[i+1], now[i+1]) || was[i+2] != now[i+2] {
			return false
		}
	}
	return true
}
