package csharp

import (
	"strconv"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/syntax"
)

// indexerName is the name of every indexer: no other member can have it.
const indexerName = "this"

// declare adds the declaration that n makes, whose name is written at the node name.
func (x *extractor) declare(n, name node, d facts.Decl) facts.DeclID {
	if d.Name == 0 {
		d.Name = x.b.Intern(x.nameOf(name))
	}
	whole := x.statementOf(n)
	d.Line, d.Start, d.End = x.Nodes[name].Line, x.Nodes[whole].Line, x.EndLine(whole)
	x.declared = append(x.declared, n)
	x.marks[name].notUse = x.marks[name].notUse || x.Nodes[name].Field == fName
	return x.b.Declare(d)
}

// statementOf returns the node that holds the modifiers and the comment of a declaration.
func (x *extractor) statementOf(n node) node {
	if x.Kind(n) == kDeclarator {
		return x.Parent(x.Parent(n))
	}
	return n
}

// declareHidden declares a member that the compiler provides: types flow through it, but it is no symbol.
func (x *extractor) declareHidden(owner facts.DeclID, name string, t facts.ExprID) {
	line := x.b.Decl(owner).Line
	x.b.Declare(facts.Decl{Name: x.b.Intern(name), Parent: owner, Kind: facts.KindNote, Meaning: facts.AsValue,
		Flags: facts.Implied, Type: t, Line: line, Start: line, End: line})
}

// flagsOf returns what the modifiers of a member or a type say, and what holds where it has none.
func (x *extractor) flagsOf(n node, owner facts.DeclID) (flags facts.Flags) {
	n = x.statementOf(n)
	isPublic := x.b.Decl(owner).Kind == facts.KindInterface || x.Kind(n) == kEnumMember || x.Has(n, kExplicitInterface)
	switch {
	case x.hasModifier(n, "protected"):
		flags = facts.Protected
	case x.hasModifier(n, "public"), isPublic && !x.hasModifier(n, "private"):
	case x.hasModifier(n, "internal"), owner == facts.Top:
		flags = facts.Internal
	default:
		flags = facts.Private
	}
	if x.hasModifier(n, "abstract") {
		flags |= facts.Abstract
	}
	if owner != facts.Top && (x.hasModifier(n, "static") || x.hasModifier(n, "const") || x.Kind(n) == kEnumMember) {
		flags |= facts.IsStatic | facts.EitherSide
	}
	return flags
}

func (x *extractor) declareType(n node, c context) facts.DeclID {
	name, in := x.Child(n, fName), x.classes[c.class]
	if x.Text(name) == "" || x.isExtensionBlock(n) {
		return c.owner
	}
	d := facts.Decl{Parent: in.decl, Kind: facts.KindClass, Meaning: facts.AsEither, Flags: x.flagsOf(n, in.decl)}
	switch x.Kind(n) {
	case kInterface:
		d.Kind = facts.KindInterface
	case kEnum:
		d.Kind = facts.KindEnum
	case kDelegate:
		d.Kind = facts.KindType
	}
	isPartial, isFileLocal := x.hasModifier(n, "partial"), x.hasModifier(n, "file")
	if isPartial {
		d.Flags |= facts.Partial
	}
	if !isPartial || x.Has(n, kTypeParameters) {
		d.Flags |= facts.Apart
	}
	scope := in.whole
	switch {
	case in.decl != facts.Top:
		d.Flags |= facts.IsStatic | facts.EitherSide
	case !isFileLocal:
		d.Flags |= facts.Exported
	}
	if in.decl == facts.Top {
		scope = x.Parent(n)
	}
	id := x.declare(n, name, d)
	x.bindAs(x.keyOfType(n), name, scope, scope, id, facts.AsEither)
	if d.Flags&facts.Exported != 0 {
		x.b.Export(x.keyOfType(n), x.b.Named(id), x.Nodes[name].Line)
	}
	return id
}

// openClass starts the class of a type's declaration, with what its primary constructor declares.
func (x *extractor) openClass(n node, c context) {
	if x.Kind(n) == kDelegate || x.declared[c.owner] != n {
		return
	}
	x.classes = append(x.classes, class{decl: c.owner, whole: n, outer: c.class, open: x.Has(n, kBases) || x.hasModifier(n, "partial")})
	x.marks[x.Child(n, fBody)].class = int32(len(x.classes) - 1)
	parameters := x.ChildOfKind(n, kParameters)
	if parameters == none {
		return
	}
	x.declare(parameters, x.Child(n, fName), facts.Decl{Parent: c.owner, Kind: facts.KindConstructor, Flags: facts.Implied})
	if x.Kind(n) != kRecord {
		return
	}
	for _, parameter := range x.Operands(parameters) {
		if name := x.Child(parameter, fName); x.Text(name) != "" {
			d := x.declare(parameter, name, facts.Decl{Parent: c.owner, Kind: facts.KindField, Meaning: facts.AsValue, Flags: facts.Implied})
			x.bind(name, n, n, d, facts.AsValue)
		}
	}
}

// enterBody enters the class that openClass has started. A type's header lies outside it, so that its bases are not
// looked for among its own members.
func (x *extractor) enterBody(n node, c *context) {
	if own := x.marks[n].class; own != 0 {
		*c = context{owner: c.owner, class: own, block: n}
	}
}

func (x *extractor) declareMember(n node, c context) facts.DeclID {
	in, name := x.classes[c.class], x.Child(n, fName)
	d := facts.Decl{Parent: in.decl, Kind: facts.KindMethod, Meaning: facts.AsMethod, Flags: x.flagsOf(n, in.decl)}
	switch x.Kind(n) {
	case kProperty, kEnumMember:
		d.Kind, d.Meaning = facts.KindField, facts.AsValue
	case kConstructor:
		d.Kind, d.Meaning = facts.KindConstructor, 0
		if d.Flags&facts.IsStatic != 0 { // no call means it
			d.Kind, d.Flags = facts.KindMethod, d.Flags|facts.Apart
			d.Name = x.b.Intern("static " + x.nameOf(name))
		}
	case kDestructor:
		d.Name, d.Meaning = x.b.Intern("~"+x.nameOf(name)), 0
	case kIndexer:
		name, d.Name = x.ChildOfKind(n, kThis), x.b.Intern(indexerName)
	case kOperator:
		name, d.Name = x.ChildOfKind(n, kParameters), x.b.Intern(x.operatorName(n))
	}
	if x.Text(name) == "" {
		return c.owner
	}
	if x.Has(n, kExplicitInterface) { // only the interface's member leads to it
		d.Meaning, d.Flags = 0, d.Flags|facts.Apart
	}
	if d.Kind == facts.KindMethod && x.Kind(n) != kIndexer && x.Child(n, fBody) == none && !x.hasModifier(n, "extern") {
		d.Flags |= facts.Abstract
	}
	isExtension := x.Kind(n) == kMethod && x.extendedParameter(n) != none
	if isExtension {
		d.Flags |= facts.Extension | facts.IsStatic | facts.EitherSide
	}
	id := x.declare(n, name, d)
	if d.Meaning != 0 && x.Nodes[name].Field == fName {
		x.bind(name, in.whole, in.whole, id, d.Meaning)
	}
	if isExtension {
		x.b.Export(facts.ExtensionPrefix+x.nameOf(name), x.b.Named(id), x.Nodes[name].Line)
	}
	return id
}

// operatorName returns a name such as "operator+", or "operator" for a conversion.
func (x *extractor) operatorName(n node) string {
	written := x.Slice(x.Nodes[x.Child(n, fType)].End, x.Nodes[x.ChildOfKind(n, kParameters)].Start)
	_, symbol, _ := strings.Cut(written, "operator")
	return "operator" + strings.Join(strings.Fields(symbol), "")
}

// isExtensionBlock reports whether n is "extension(T receiver) { … }", which the parser saw as a class; see mask.
func (x *extractor) isExtensionBlock(n node) bool {
	return x.Kind(n) == kClass && strings.HasPrefix(x.Text(n), "extension")
}

// extendedParameter returns the parameter that the receiver of an extension method fills, or none.
func (x *extractor) extendedParameter(method node) node {
	if block := x.Parent(x.Parent(method)); x.isExtensionBlock(block) && !x.hasModifier(method, "static") {
		return x.First(x.ChildOfKind(block, kParameters))
	}
	if first := x.First(x.ChildOfKind(method, kParameters)); x.hasModifier(first, "this") {
		return first
	}
	return none
}

func (x *extractor) declareLocalFunction(n node, c context) facts.DeclID {
	name := x.Child(n, fName)
	if x.Text(name) == "" {
		return c.owner
	}
	d := facts.Decl{Parent: c.owner, Kind: facts.KindFunction, Meaning: facts.AsValue | facts.AsMethod}
	if c.block != syntax.Root {
		d.Flags = facts.Local
	}
	id := x.declare(n, name, d)
	x.bind(name, c.block, c.block, id, d.Meaning)
	return id
}

// declareFields declares each name of "int a, b". The type that they share is used by the first.
func (x *extractor) declareFields(n node, c *context) {
	in, outer := x.classes[c.class], c.owner
	c.block = n
	for declarator := range x.Children(x.ChildOfKind(n, kVariables)) {
		name := x.Child(declarator, fName)
		if x.Kind(declarator) != kDeclarator || x.Text(name) == "" {
			continue
		}
		d := x.declare(declarator, name, facts.Decl{Parent: in.decl, Kind: facts.KindField, Meaning: facts.AsValue, Flags: x.flagsOf(n, in.decl)})
		x.bind(name, in.whole, in.whole, d, facts.AsValue)
		x.marks[declarator].owner = d
		if c.owner == outer {
			c.owner = d
		}
	}
}

func (x *extractor) finishDeclarations() {
	for i, n := range x.declared[1:] {
		id := facts.DeclID(i + 1)
		x.describe(id, n)
		t, supers, typeParams := x.typeOfDeclaration(id, n), x.b.List(x.supers(n)), facts.List(0)
		if !x.b.Decl(id).Kind.Callable() {
			typeParams = x.b.List(x.typeParameters(n))
		}
		d := x.b.Decl(id)
		d.Type, d.Supers, d.TypeParams = t, supers, typeParams
	}
	for i, n := range x.declared {
		id := facts.DeclID(i)
		if x.b.Decl(id).Flags&facts.Partial != 0 {
			x.declareHidden(id, facts.PartsMember, x.joinParts(id))
		}
		if accepted := x.acceptedTypes(n); len(accepted) > 0 {
			x.declareHidden(id, facts.AcceptedMember, x.b.Tuple(accepted...))
		}
		if x.Kind(n) == kEnum {
			x.declareHidden(id, enumMember, x.b.Self(id))
		}
		if x.Kind(n) == kRecord {
			for i, parameter := range x.Operands(x.ChildOfKind(n, kParameters)) {
				x.declareHidden(id, componentMember(i), x.variable(x.Child(parameter, fName)))
			}
		}
	}
}

// acceptedTypes returns what the implicit operators of a class convert to it.
func (x *extractor) acceptedTypes(class node) (accepted []facts.ExprID) {
	for n := range x.Children(x.ChildOfKind(class, kBody)) {
		if x.Kind(n) != kOperator {
			continue
		}
		t := x.Child(n, fType)
		isImplicit := strings.Contains(x.Slice(x.Nodes[n].Start, x.Nodes[t].Start), "implicit")
		if x.Kind(t) == kNullableType {
			t = x.Child(t, fType)
		}
		if isImplicit && x.nameOf(t) == x.nameOf(x.Child(class, fName)) {
			accepted = append(accepted, x.lowerType(x.Child(x.First(x.ChildOfKind(n, kParameters)), fType)))
		}
	}
	return accepted
}

// enumMember is the hidden member that only the constants of an enum have.
const enumMember = "%enum"

// componentMember names the hidden member by which a deconstruction finds a part from its position.
func componentMember(index int) string { return "_item" + strconv.Itoa(index+1) }

func (x *extractor) typeOfDeclaration(id facts.DeclID, n node) facts.ExprID {
	switch x.Kind(n) {
	case kClass, kInterface, kEnum, kRecord:
		return x.b.Static(id)
	case kEnumMember:
		return x.b.Self(x.b.Decl(id).Parent)
	case kProperty:
		return x.lowerType(x.Child(n, fType))
	case kDeclarator, kParameter:
		return x.variable(x.Child(n, fName))
	case kParameters: // of a primary constructor
		return x.function(x.labelsOf(x.Operands(n)), x.Operands(n), facts.Unknown)
	}
	typeParams, parameters := x.typeParameters(n), x.Operands(x.ChildOfKind(n, kParameters))
	if x.Kind(n) == kDelegate { // they are the type's
		typeParams = nil
	}
	if block := x.Parent(x.Parent(n)); x.isExtensionBlock(block) && x.extendedParameter(n) != none {
		typeParams, parameters = append(x.typeParameters(block), typeParams...), append([]node{x.extendedParameter(n)}, parameters...)
	}
	return x.function(append(typeParams, x.labelsOf(parameters)...), parameters, x.lowerType(x.Child(n, fType)))
}

// labelsOf returns the Labels by which a call may name some parameters, if there are any.
func (x *extractor) labelsOf(parameters []node) []facts.ExprID {
	if len(parameters) == 0 {
		return nil
	}
	names := make([]string, len(parameters))
	for i, parameter := range parameters {
		names[i] = x.nameOf(x.Child(parameter, fName))
		if x.initialValue(parameter) != none || x.hasModifier(parameter, "params") { // a call may leave it out
			names[i] += facts.DefaultMark
		}
	}
	return []facts.ExprID{x.b.Labels(names)}
}

func (x *extractor) function(typeParams []facts.ExprID, parameters []node, result facts.ExprID) facts.ExprID {
	params, optional, variadic := make([]facts.ExprID, len(parameters)), 0, false
	for i, parameter := range parameters {
		t := x.Child(parameter, fType)
		if variadic = x.hasModifier(parameter, "params"); variadic {
			t = x.elementType(t)
		}
		if params[i] = x.lowerType(t); x.initialValue(parameter) != none {
			optional++
		}
	}
	return x.b.FuncWithDefaults(typeParams, params, optional, variadic, result)
}

// supers returns the bases of a type, or the interface whose method n implements by its name.
func (x *extractor) supers(n node) (supers []facts.ExprID) {
	if named := x.ChildOfKind(n, kExplicitInterface); named != none && x.Kind(n) != kProperty {
		return append(supers, x.lowerType(x.First(named)))
	}
	if x.Kind(n) == kEnum {
		return append(supers, x.builtin("Enum"))
	}
	for _, base := range x.bases(n) {
		supers = append(supers, x.lowerType(base))
	}
	return supers
}

// bases returns the names of what a type extends and implements.
func (x *extractor) bases(class node) (names []node) {
	for _, base := range x.Operands(x.ChildOfKind(class, kBases)) {
		switch x.Kind(base) {
		case kArguments:
		case kBaseCall:
			names = append(names, x.First(base))
		default:
			names = append(names, base)
		}
	}
	return names
}
