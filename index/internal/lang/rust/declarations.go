package rust

import (
	"strconv"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
	"skel/index/internal/syntax"
)

// Marks that end the names under which macros are bound and exported, since they have a namespace of their own.
const (
	macroMark         = "!"
	exportedMacroMark = "!!"
)

// declare adds the declaration that n makes, on the line of the node name.
func (x *extractor) declare(n, name node, d facts.Decl) facts.DeclID {
	d.Line, d.Start, d.End = x.Nodes[name].Line, x.Nodes[n].Line, x.EndLine(n)
	if attributes := x.attributes(n); len(attributes) > 0 {
		d.Start = x.Nodes[attributes[0]].Line
	}
	x.declared = append(x.declared, n)
	return x.b.Declare(d)
}

// declareItem declares an item, a field or a variant, and makes c the context within it.
func (x *extractor) declareItem(n node, c *context) {
	name, outer := x.Child(n, fName), *c
	if x.Kind(n) == kImpl {
		name = n
	}
	if x.Text(name) == "" {
		return
	}
	d := x.classify(n, outer.owner)
	d.Parent, d.Flags = outer.owner, d.Flags|x.visibility(n, outer.owner)|x.attributeFlags(n)
	if c.testOnly = outer.testOnly || d.Flags&facts.TestOnly != 0; c.testOnly {
		d.Flags |= facts.TestOnly
	}
	if x.Kind(n) != kImpl { // that is named once the imports are known
		d.Name, x.marks[name].notUse = x.b.Intern(x.name(name)), true
	}
	c.owner = x.declare(n, name, d)
	switch x.Kind(n) {
	case kModule:
		c.module, c.scope = n, n
	case kStruct, kEnum, kTrait, kImpl:
		c.holder = n
	}
	if x.Kind(n) == kStruct || x.Kind(n) == kVariant {
		x.declarePositions(n, c.owner)
	}
	if x.Kind(n) != kImpl && !x.holdsMembers(outer.owner) {
		x.bindItem(n, name, c.owner, outer)
	}
}

// holdsMembers reports whether what is declared directly in d is reached through a type rather than by its name.
func (x *extractor) holdsMembers(d facts.DeclID) bool {
	kind := x.Kind(x.declared[d])
	return kind == kStruct || kind == kEnum || kind == kVariant || kind == kTrait || kind == kImpl
}

// classify returns the kind, meaning and flags that follow from the form and place of a declaration.
func (x *extractor) classify(n node, owner facts.DeclID) facts.Decl {
	body, isMember := x.Child(n, fBody), x.holdsMembers(owner)
	switch x.Kind(n) {
	case kModule:
		if body == none {
			return facts.Decl{Kind: facts.KindNote, Meaning: asType}
		}
		return facts.Decl{Kind: facts.KindNamespace, Meaning: asType}
	case kStruct:
		if x.Kind(body) == kFields {
			return facts.Decl{Kind: facts.KindClass, Meaning: asType}
		}
		return facts.Decl{Kind: facts.KindClass, Meaning: asType | asFree}
	case kEnum:
		return facts.Decl{Kind: facts.KindEnum, Meaning: asType}
	case kVariant:
		return facts.Decl{Kind: facts.KindField, Meaning: asType | asItem, Flags: facts.IsStatic}
	case kField:
		return facts.Decl{Kind: facts.KindField, Meaning: asField}
	case kTrait:
		return facts.Decl{Kind: facts.KindInterface, Meaning: asType}
	case kImpl:
		return facts.Decl{Kind: facts.KindNote, Flags: facts.Addition}
	case kAlias:
		// Await takes out a value, and the Output of any other trait is none.
		if strings.HasSuffix(x.Text(x.Child(x.declared[owner], fTrait)), "Future") && x.Text(x.Child(n, fName)) == outputMember {
			return facts.Decl{Kind: facts.KindType, Meaning: asType | asField}
		}
		return facts.Decl{Kind: facts.KindType, Meaning: asType}
	case kMacroDefinition:
		return facts.Decl{Kind: facts.KindFunction}
	case kConstant:
		if isMember {
			return facts.Decl{Kind: facts.KindField, Meaning: asItem, Flags: facts.IsStatic}
		}
		return facts.Decl{Kind: facts.KindVariable, Meaning: asFree}
	}
	if !isMember {
		return facts.Decl{Kind: facts.KindFunction, Meaning: asFree}
	}
	method := facts.Decl{Kind: facts.KindMethod, Meaning: asItem}
	if body == none {
		method.Flags |= facts.Abstract
	}
	if !x.isSelfParameter(x.First(x.Child(n, fParameters))) {
		method.Flags |= facts.IsStatic
	}
	return method
}

func (x *extractor) isSelfParameter(n node) bool {
	return x.Kind(n) == kSelfParameter || x.Kind(x.Child(n, fPattern)) == kSelf
}

// visibility returns the flags that say from where a declaration can be reached.
func (x *extractor) visibility(n node, owner facts.DeclID) (flags facts.Flags) {
	written, holder := x.Text(x.ChildOfKind(n, kVisibility)), x.declared[owner]
	switch kind := x.Kind(holder); {
	case x.Kind(n) == kImpl, kind == kEnum, kind == kVariant, kind == kTrait, kind == kImpl && x.Child(holder, fTrait) != none:
		written = "pub"
	case kind == kFunction, kind == kConstant:
		return facts.Local
	case x.Kind(n) == kMacroDefinition && x.hasAttribute(n, "macro_export"):
		written = "pub"
	}
	switch {
	case owner != facts.Top && written == "":
		flags = facts.EitherSide | facts.Private
	case x.Kind(holder) == kModule:
		flags = facts.EitherSide | facts.Exported
	case owner != facts.Top:
		flags = facts.EitherSide
	case written != "":
		flags = facts.Exported
	}
	if len(written) > len("pub") {
		flags |= facts.Internal
	}
	return flags
}

// declarePositions gives a tuple struct or variant a hidden field for each position.
func (x *extractor) declarePositions(n node, owner facts.DeclID) {
	if body := x.Child(n, fBody); x.Kind(body) == kTupleFields && x.Kind(n) == kStruct {
		for i, t := range x.Operands(body) {
			x.declare(t, t, facts.Decl{Name: x.b.Intern(strconv.Itoa(i)), Parent: owner, Kind: facts.KindNote, Meaning: asField,
				Flags: facts.Implied | facts.EitherSide})
		}
	}
}

// bindItem makes an item of a module or block visible. A module exports its private items too, for those below it.
func (x *extractor) bindItem(n, name node, d facts.DeclID, c context) {
	binding := extract.Binding{From: c.scope, To: x.Nodes[c.scope].After, At: name, Decl: d, Meaning: x.b.Decl(d).Meaning}
	text, line, named := x.name(name), x.Nodes[name].Line, x.b.Named(d)
	if x.Kind(n) == kMacroDefinition {
		binding.Meaning = facts.AsValue
		if x.b.Decl(d).Flags&facts.Local == 0 {
			x.b.ExportUnlisted(text+macroMark, named, line)
		}
		if x.hasAttribute(n, "macro_export") {
			x.b.ExportUnlisted(text+exportedMacroMark, named, line)
		}
		x.scopes.Add(text+macroMark, binding)
		return
	}
	x.scopes.Add(text, binding)
	if c.owner == facts.Top {
		x.export(text, named, n, c.scope, line)
	}
}

// export offers a name that an item or a use declaration of the file's own scope binds. It is listed if it is public.
func (x *extractor) export(name string, e facts.ExprID, item, scope node, line uint32) {
	switch {
	case scope != syntax.Root:
	case x.Text(x.ChildOfKind(item, kVisibility)) == "pub":
		x.b.Export(name, e, line)
	default:
		x.b.ExportUnlisted(name, e, line)
	}
}

func (x *extractor) finishDeclarations() {
	for i, n := range x.declared[1:] {
		id := facts.DeclID(i + 1)
		if x.b.Decl(id).Flags&facts.Implied != 0 {
			x.b.Decl(id).Type = x.lowerType(n)
			continue
		}
		x.describe(id, n)
		if x.Kind(n) == kImpl {
			x.b.Decl(id).Name = x.b.Intern(x.shownName(x.Child(n, fType)))
		}
		t, supers, typeParams := x.typeOfDeclaration(id, n), x.b.List(x.supers(n)), facts.List(0)
		if x.Kind(n) != kFunction {
			typeParams = x.b.List(x.typeParameters(n))
		}
		d := x.b.Decl(id)
		d.Type, d.Supers, d.TypeParams = t, supers, typeParams
		if x.Kind(n) == kImpl || x.Kind(x.declared[d.Parent]) == kImpl {
			x.exportAddition(id)
		}
	}
}

// exportAddition lets the linker find an impl block, or one of its members, by the name of the type.
func (x *extractor) exportAddition(id facts.DeclID) {
	d, block, member := *x.b.Decl(id), x.declared[id], facts.SupersMember
	if x.Kind(block) != kImpl {
		block, member = x.declared[d.Parent], x.b.Str(d.Name)
	} else if d.Supers == 0 {
		return
	}
	typeName, ok := x.declaredName(x.Child(block, fType), 0)
	if !ok {
		return
	}
	x.b.ExportUnlisted(facts.AdditionKey(typeName, member), x.b.Named(id), d.Line)
	if member == "Target" && strings.HasSuffix(x.Text(x.Child(block, fTrait)), "Deref") {
		x.b.ExportUnlisted(facts.AdditionKey(typeName, facts.TargetMember), x.b.Named(id), d.Line)
	}
}

func (x *extractor) supers(n node) (supers []facts.ExprID) {
	if trait := x.Child(n, fTrait); x.Kind(n) == kImpl && trait != none {
		return append(supers, x.lowerType(trait))
	}
	if x.Kind(n) == kTrait {
		for _, bound := range x.Operands(x.Child(n, fBounds)) {
			supers = append(supers, x.lowerType(bound))
		}
	}
	return supers
}

func (x *extractor) typeOfDeclaration(id facts.DeclID, n node) facts.ExprID {
	switch x.Kind(n) {
	case kModule:
		return x.moduleValue(id, n)
	case kStruct, kEnum, kTrait:
		return x.b.Static(id)
	case kVariant:
		return x.variantType(id, n)
	case kFunction:
		return x.functionType(n)
	case kImpl, kField, kConstant, kAlias:
		return x.lowerType(max(x.Child(n, fType), x.Child(n, fBounds)))
	default:
		return facts.Unknown
	}
}

// variantType is the enum, or a function that makes one. A variant with named fields has those besides.
func (x *extractor) variantType(id facts.DeclID, n node) facts.ExprID {
	enum, body := x.marks[n].holder, x.Child(n, fBody)
	made := x.selfType(enum)
	switch x.Kind(body) {
	case kTupleFields:
		return x.b.Func(x.typeParameters(enum), x.lowerTypes(body), false, made)
	case kFields:
		return x.b.Merge(x.b.Self(id), made)
	default:
		return made
	}
}

// functionType leaves out the receiver. A function without one also infers the type parameters of its impl block.
func (x *extractor) functionType(n node) facts.ExprID {
	var params []facts.ExprID
	typeParams, list, hasReceiver := x.typeParameters(n), x.Child(n, fParameters), false
	for _, parameter := range x.Operands(list) {
		if x.isSelfParameter(parameter) {
			hasReceiver = true
		} else {
			params = append(params, x.parameterType(x.Child(parameter, fType)))
		}
	}
	if block := x.marks[n].holder; !hasReceiver && x.Kind(block) == kImpl {
		for _, parameter := range x.Operands(x.Child(block, fTypeParameters)) {
			if name := x.Child(parameter, fName); x.Kind(parameter) == kTypeParameter && x.mentions(list, x.Text(name)) {
				typeParams = append(typeParams, x.typeParameter(name))
			}
		}
	}
	result := facts.External
	if written := x.Child(n, fResult); written != none {
		result = x.lowerType(written)
	}
	return x.b.Func(typeParams, params, false, result)
}

// mentions reports whether a type of the given name is written within n.
func (x *extractor) mentions(n node, name string) bool {
	for at := n; at < x.Nodes[n].After; at++ {
		if x.Kind(at) == kTypeName && x.Text(at) == name {
			return true
		}
	}
	return false
}
