package rust

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
)

// maxFollowing bounds a chain of use declarations or aliases that each rest on the next.
const maxFollowing = 8

// segments returns the parts of a path. The first may be a type, as in Vec::<u8>::new.
func (x *extractor) segments(n node) (segments []node) {
	for ; x.Kind(n) == kPath || x.Kind(n) == kTypePath; n = x.Child(n, fPath) {
		segments = append(segments, x.Child(n, fName))
	}
	if n != none {
		segments = append(segments, n)
	}
	slices.Reverse(segments)
	return segments
}

// path returns what a name or path refers to.
func (x *extractor) path(n node, meaning facts.Meaning) facts.ExprID {
	if kind := x.Kind(n); kind == kName || kind == kTypeName {
		return x.lookUp(n, meaning)
	}
	return x.follow(x.segments(n), meaning)
}

// follow lowers a path. Without a meaning, the use decides.
func (x *extractor) follow(segments []node, meaning facts.Meaning) facts.ExprID {
	if len(segments) == 0 {
		return facts.Unknown
	}
	var e facts.ExprID
	head, rest := segments[0], segments[1:]
	switch {
	case x.isKeyword(head):
		var spec string
		var inline node
		if spec, inline, rest = x.startOfPath(segments); inline != none {
			e = x.b.Named(x.marks[inline].owner)
		} else {
			e = x.module(spec, x.Nodes[head].Line, facts.Unwritten)
		}
	case x.Kind(head) != kName && x.Kind(head) != kTypeName:
		e = x.lowerType(head)
	case len(rest) == 0:
		e = x.lookUp(head, meaning)
	default:
		e = x.lookUp(head, asType)
	}
	for i, segment := range rest {
		if i == len(rest)-1 {
			return x.member(e, x.name(segment), meaning)
		}
		e = x.member(e, x.name(segment), asType)
	}
	return e
}

// member takes one step along a path. The prelude has the standard library's names without their modules.
func (x *extractor) member(owner facts.ExprID, name string, meaning facts.Meaning) facts.ExprID {
	if e := x.b.Expr(owner); e.Op == facts.OpBuiltin && !isCapitalized(x.b.Str(facts.Str(e.A))) {
		return x.b.Builtin(name)
	}
	return x.b.MemberAs(owner, name, meaning)
}

func (x *extractor) isKeyword(n node) bool {
	return x.Kind(n) == kSelf || x.Kind(n) == kSuper || x.Kind(n) == kCrate
}

// startOfPath reads the "crate", "self" and "super" that start a path. They lead to an inline module, or else to a spec.
func (x *extractor) startOfPath(segments []node) (spec string, inline node, rest []node) {
	if x.Kind(segments[0]) == kCrate {
		return "crate", none, segments[1:]
	}
	spec, inline = "self", x.marks[segments[0]].module
	for rest = segments; len(rest) > 0 && x.isKeyword(rest[0]); rest = rest[1:] {
		switch {
		case x.Kind(rest[0]) != kSuper:
		case inline != none:
			inline = x.marks[inline].module
		default:
			spec = strings.TrimPrefix(spec+"::super", "self::")
		}
	}
	return spec, inline, rest
}

// find returns the binding of the name n, or nil. An inline module does not see the names around it.
func (x *extractor) find(n node, meaning facts.Meaning) *extract.Binding {
	b := x.scopes.Find(x.name(n), n, meaning)
	if b == nil || b.From < x.marks[n].module {
		return nil
	}
	return b
}

// leafOf returns the leaf that makes a binding, or nil.
func (x *extractor) leafOf(b *extract.Binding) *leaf {
	if b == nil || b.Imported == facts.Unknown {
		return nil
	}
	return &x.leaves[x.marks[b.At].leaf-1]
}

// lookUp returns what a plain name refers to, or the type of a variable.
func (x *extractor) lookUp(n node, meaning facts.Meaning) facts.ExprID {
	if x.Text(n) == "Self" {
		return x.selfType(x.marks[n].holder)
	}
	wanted := facts.AsEither
	switch meaning {
	case asType:
		wanted = facts.AsType
	case asItem:
		wanted = facts.AsValue
	}
	b := x.find(n, wanted)
	switch l := x.leafOf(b); {
	case b == nil, l != nil && l.segments[0] == n:
		return x.unbound(n, meaning)
	case l != nil:
		return x.lowerLeaf(l, meaning)
	case b.Decl != facts.Top:
		return x.b.Named(b.Decl)
	case x.Kind(x.Parent(b.At)) == kTypeParameter:
		return x.typeParameter(b.At)
	default:
		return x.matched(b.At)
	}
}

func (x *extractor) lowerLeaf(l *leaf, meaning facts.Meaning) facts.ExprID {
	if l.isCrate {
		return x.crate(l.segments[0])
	}
	if x.following == maxFollowing {
		return facts.Unknown
	}
	if l.name == none {
		meaning = asType
	}
	x.following++
	defer func() { x.following-- }()
	return x.follow(l.segments, meaning)
}

func isStandard(crate string) bool { return crate == "std" || crate == "core" || crate == "alloc" }

// crate returns the root of the crate that n names.
func (x *extractor) crate(n node) facts.ExprID {
	name := x.name(n)
	if isStandard(name) {
		return x.b.Builtin(name)
	}
	if name == "self" {
		name = "crate"
	}
	return x.module(name, x.Nodes[n].Line, facts.Tentative)
}

// unbound looks for a name in the globs around it, from the innermost on, and then among the crates or in the prelude.
func (x *extractor) unbound(n node, meaning facts.Meaning) facts.ExprID {
	name := x.name(n)
	e := x.b.Builtin(name)
	if isStandard(name) {
		return e
	}
	if meaning != asItem && !isCapitalized(name) {
		e = x.crate(n)
	}
	globs := x.globs[x.marks[n].module]
	startsGlob := slices.ContainsFunc(globs, func(i int32) bool { return x.leaves[i].segments[0] == n })
	for _, i := range globs {
		l := &x.leaves[i]
		// A glob may rest on another, but only one that needs none itself is asked, so that the search ends.
		isAsked := x.following == 0 && !startsGlob || x.isKeyword(l.segments[0])
		if !isAsked || !x.Contains(l.scope, n) {
			continue
		}
		if l.opened == facts.Unknown {
			l.opened = x.lowerLeaf(l, asType)
		}
		e = x.b.First(x.member(l.opened, name, meaning), e)
	}
	return e
}

// macro returns the macro that a name or path refers to. One without a path may come from any file of the crate, or with
// #[macro_use] from another crate.
func (x *extractor) macro(n node) facts.ExprID {
	segments := x.segments(n)
	if len(segments) == 0 {
		return facts.Unknown
	}
	if b := x.scopes.Find(x.name(n)+macroMark, n, facts.AsValue); b != nil {
		return x.b.Named(b.Decl)
	}
	if l := x.leafOf(x.find(segments[0], facts.AsValue)); l != nil && len(segments) == 1 {
		segments = l.segments
	}
	name, line := x.name(segments[len(segments)-1]), x.Nodes[n].Line
	own := x.b.Member(x.wholeCrate(), name+macroMark)
	switch head := segments[0]; {
	case len(segments) == 1:
		return x.b.First(own, x.b.First(x.b.Member(x.everyFile(), name+exportedMacroMark), facts.External))
	case x.isKeyword(head):
		return x.b.First(own, facts.External)
	default:
		crate := x.module(x.name(head)+"::"+EveryFile, line, facts.Unwritten|facts.Qualified)
		return x.b.First(x.b.Member(crate, name+exportedMacroMark), facts.External)
	}
}

// isReference reports whether e may name a declaration of the project.
func (x *extractor) isReference(e facts.ExprID) bool {
	op := x.b.Expr(e).Op
	return op == facts.OpNamed || op == facts.OpMember || op == facts.OpFirst
}
