package java

import (
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/jvm"
	"skel/index/internal/syntax"
)

// anonymous is the name of every anonymous class: no other can have it, and it reads as "new Runnable()".
const anonymous = "new"

// declare adds the declaration that n makes, under the name that is written at the node name.
func (x *extractor) declare(n, name node, d facts.Decl) facts.DeclID {
	if d.Name == 0 {
		d.Name = x.b.Intern(x.Text(name))
	}
	whole := x.statementOf(n)
	d.Line, d.Start, d.End = x.Nodes[name].Line, x.Nodes[whole].Line, x.EndLine(whole)
	x.declared = append(x.declared, n)
	x.marks[name].notUse = true
	return x.b.Declare(d)
}

// statementOf returns the node that holds the modifiers and the comment of a declaration.
func (x *extractor) statementOf(n node) node {
	if x.Kind(n) == kDeclarator {
		return x.Parent(n)
	}
	return n
}

// declareMember declares a member of the enclosing class; what has no name is left to its surroundings.
func (x *extractor) declareMember(n, name node, kind facts.Kind, meaning facts.Meaning, c context) facts.DeclID {
	if x.Text(name) == "" {
		return c.owner
	}
	in := x.classes[c.class]
	d := x.declare(n, name, facts.Decl{Parent: in.decl, Kind: kind, Meaning: meaning, Flags: x.memberFlags(n, kind, in.decl)})
	if meaning != 0 {
		scope := max(in.body, syntax.Root)
		x.bind(name, scope, scope, d, meaning)
	}
	return d
}

func (x *extractor) memberFlags(n node, kind facts.Kind, owner facts.DeclID) (flags facts.Flags) {
	modifiers, ownerKind := x.ChildOfKind(x.statementOf(n), kModifiers), x.b.Decl(owner).Kind
	inInterface, constant := ownerKind == facts.KindInterface, x.Kind(n) == kEnumConstant
	switch {
	case x.Has(modifiers, tPrivate), kind == facts.KindConstructor && ownerKind == facts.KindEnum:
		flags = facts.Private
	case x.Has(modifiers, tProtected):
		flags = facts.Protected
	case !x.Has(modifiers, tPublic) && !inInterface && !constant:
		flags = facts.Internal
	}
	if kind == facts.KindClass && x.Has(modifiers, tAbstract) {
		flags |= facts.Abstract
	}
	isType := kind != facts.KindField && !kind.Callable()
	switch {
	case owner == facts.Top:
		flags |= facts.Exported
	case x.Has(modifiers, tStatic), constant, inInterface && !kind.Callable(), isType && x.Kind(n) != kClass:
		flags |= facts.IsStatic | facts.EitherSide
	case isType:
		flags |= facts.EitherSide
	case kind == facts.KindMethod && x.Child(n, fBody) == none:
		flags |= facts.Abstract
	}
	return flags
}

func (x *extractor) declareType(n node, c context) facts.DeclID {
	name, kind := x.Child(n, fName), facts.KindClass
	switch x.Kind(n) {
	case kInterface:
		kind = facts.KindInterface
	case kEnum:
		kind = facts.KindEnum
	}
	if x.Text(name) == "" {
		return c.owner
	}
	if c.block != max(x.classes[c.class].body, syntax.Root) {
		d := x.declare(n, name, facts.Decl{Parent: c.owner, Kind: kind, Meaning: facts.AsEither, Flags: facts.Local})
		x.bind(name, n, c.block, d, facts.AsEither)
		return d
	}
	d := x.declareMember(n, name, kind, facts.AsEither, c)
	if c.class == 0 {
		x.b.Export(x.Text(name), x.b.Named(d), x.Nodes[name].Line)
	}
	return d
}

// enterBody opens the scope of a class's members.
func (x *extractor) enterBody(n node, c *context) {
	holder := x.Parent(n)
	body := class{decl: c.owner, body: n, outer: c.class, inherits: x.Kind(holder) != kClass || x.Has(holder, kSupers)}
	switch x.Kind(holder) {
	case kNew:
		name := max(x.Child(holder, fType), holder)
		body.decl = x.declare(holder, holder, facts.Decl{Name: x.b.Intern(anonymous), Parent: c.owner, Kind: facts.KindClass, Flags: facts.Local})
		x.b.Decl(body.decl).Line = x.Nodes[name].Line
	case kRecord:
		body.body = holder // the header sees the members too
	}
	x.classes = append(x.classes, body)
	*c = context{owner: body.decl, class: int32(len(x.classes) - 1), block: body.body}
	if x.Kind(holder) == kRecord {
		x.declareComponents(holder, *c)
	}
}

// declareComponents gives a record one member for each component, which serves as field and as accessor.
func (x *extractor) declareComponents(record node, c context) {
	for _, component := range x.Operands(x.Child(record, fParameters)) {
		if d := x.declareMember(component, x.parameterName(component), facts.KindField, facts.AsValue|facts.AsMethod, c); d != c.owner {
			x.b.Decl(d).Flags = facts.Implied
		}
	}
}

func (x *extractor) parameterName(parameter node) node {
	if x.Kind(parameter) == kSpreadParameter {
		parameter = x.ChildOfKind(parameter, kDeclarator)
	}
	return x.Child(parameter, fName)
}

func (x *extractor) declareMethod(n node, c context) facts.DeclID {
	switch name := x.Child(n, fName); {
	case x.Kind(n) == kConstructor:
		return x.declareMember(n, name, facts.KindConstructor, 0, c)
	case c.class == 0:
		return x.declareMember(n, name, facts.KindFunction, facts.AsMethod|facts.AsValue, c)
	default:
		return x.declareMember(n, name, facts.KindMethod, facts.AsMethod, c)
	}
}

// declareFields declares each name of "int a, b". The type that they share is used by the first.
func (x *extractor) declareFields(n node, c *context) {
	outer := *c
	for declarator := range x.Children(n) {
		if x.Kind(declarator) == kDeclarator {
			x.marks[declarator].owner = x.declareMember(declarator, x.Child(declarator, fName), facts.KindField, facts.AsValue, outer)
			if c.owner == outer.owner {
				c.owner = x.marks[declarator].owner
			}
		}
	}
}

// declareModule shows module-info.java as it is written.
func (x *extractor) declareModule(n node) {
	module := x.declare(n, n, facts.Decl{Name: x.b.Intern(x.Text(x.Child(n, fName))), Kind: facts.KindNamespace, Flags: facts.Exported})
	for _, directive := range x.Operands(x.Child(n, fBody)) {
		x.declare(directive, directive, facts.Decl{Name: x.b.Intern("%directive"), Parent: module, Kind: facts.KindNote})
	}
}

func (x *extractor) finishDeclarations() {
	abstract := map[facts.DeclID][]facts.DeclID{}
	for i, n := range x.declared[1:] {
		id := facts.DeclID(i + 1)
		x.describe(id, n)
		t, supers, typeParams := x.typeOfDeclaration(id, n), x.b.List(x.supers(id, n)), facts.List(0)
		if !x.b.Decl(id).Kind.Callable() {
			typeParams = x.b.List(x.typeParameters(n))
		}
		d := x.b.Decl(id)
		d.Type, d.Supers, d.TypeParams = t, supers, typeParams
		if d.Kind == facts.KindMethod && d.Flags&facts.Abstract != 0 && x.Text(x.Child(n, fName)) != "equals" {
			abstract[d.Parent] = append(abstract[d.Parent], id)
		}
	}
	for i, n := range x.declared {
		switch id := facts.DeclID(i); {
		case x.Kind(n) == kRecord:
			for i, component := range x.Operands(x.Child(n, fParameters)) {
				jvm.Hidden(&x.b, id, componentMember(i), 0, x.variable(x.parameterName(component)))
			}
		case x.Kind(n) == kEnum:
			jvm.Hidden(&x.b, id, "values", facts.IsStatic|facts.EitherSide, x.b.Func(nil, nil, false, x.arrayOf(x.b.Self(id))))
			jvm.Hidden(&x.b, id, "valueOf", facts.IsStatic|facts.EitherSide, x.b.Func(nil, []facts.ExprID{facts.External}, false, x.b.Self(id)))
		case x.Kind(n) == kInterface && len(abstract[id]) == 1: // a lambda may stand for it
			jvm.Hidden(&x.b, id, facts.CallMember, 0, x.b.Decl(abstract[id][0]).Type)
		}
	}
}

func (x *extractor) typeOfDeclaration(id facts.DeclID, n node) facts.ExprID {
	switch x.Kind(n) {
	case kClass, kInterface, kEnum, kRecord, kNew:
		return x.b.Static(id)
	case kEnumConstant:
		return x.b.Self(x.b.Decl(id).Parent)
	case kMethod, kConstructor:
		list := x.Child(n, fParameters)
		if list == none && x.Kind(n) == kConstructor { // a compact one
			list = x.Child(x.declared[x.b.Decl(id).Parent], fParameters)
		}
		var params []facts.ExprID
		for _, parameter := range x.Operands(list) {
			if x.Kind(parameter) == kParameter || x.Kind(parameter) == kSpreadParameter {
				params = append(params, x.writtenType(parameter))
			}
		}
		return x.b.Func(x.typeParameters(n), params, x.Has(list, kSpreadParameter), x.writtenType(n))
	case kDeclarator:
		return x.variable(x.Child(n, fName))
	case kParameter, kSpreadParameter:
		return x.variable(x.parameterName(n))
	default:
		return facts.Unknown
	}
}

func (x *extractor) supers(id facts.DeclID, n node) (supers []facts.ExprID) {
	switch {
	case x.Kind(n) == kNew:
		return append(supers, x.lowerType(x.Child(n, fType)))
	case x.Kind(n) == kEnumConstant && x.Has(n, kBody):
		return append(supers, x.b.Self(x.b.Decl(id).Parent))
	}
	for clause := range x.Children(n) {
		if x.Kind(clause) != kSupers {
			continue
		}
		for _, t := range x.Operands(max(clause, x.ChildOfKind(clause, kTypeList))) {
			supers = append(supers, x.lowerType(t))
		}
	}
	return supers
}

// hasAnnotation reports whether a declaration is annotated with name, qualified or not.
func (x *extractor) hasAnnotation(n node, name string) bool {
	return x.annotation(n, name) != none
}

func (x *extractor) annotationName(annotation node) string {
	written := x.Text(x.Child(annotation, fName))
	return written[strings.LastIndexByte(written, '.')+1:]
}
