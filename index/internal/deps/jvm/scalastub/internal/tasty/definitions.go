package tasty

import (
	"slices"
	"strings"

	"skel/index/internal/deps/jvm/scalastub/internal/stub"
)

// modifierFlags gives the meaning of the tags that are simply passed on.
var modifierFlags = [firstWithNumber]stub.Flags{
	6: stub.Private, 8: stub.Protected, 9: stub.Abstract, 10: stub.Final, 11: stub.Sealed, 12: stub.Case, 13: stub.Implicit,
	14: stub.Lazy, 15: stub.Override, 17: stub.Inline, 21: stub.Enum, 23: stub.Synthetic, 24: stub.Synthetic,
	28: stub.Covariant, 29: stub.Contravariant, 31: stub.HasDefault, 34: stub.Erased, 35: stub.Opaque, 36: stub.Extension,
	37: stub.Given, 40: stub.Open, 42: stub.Transparent, 43: stub.Infix, 44: stub.Synthetic, 49: stub.Into,
}

// localModifier is on every private member that no other instance uses, whether or not private[this] was written.
const localModifier = 22

func has(nodes []node, tag byte) bool {
	return slices.ContainsFunc(nodes, func(n node) bool { return n.tag == tag })
}

// declarations reads the definitions among some statements.
func (r *reader) declarations(statements []node) (decls []*stub.Decl) {
	r.Enter()
	defer r.Leave()
	// An object is a value, which has some of the modifiers, and then a class.
	var object *stub.Decl
	for _, n := range statements {
		if n.tag == packageDef {
			decls = append(decls, r.declarations(r.children(n, 1)[1:])...)
		}
		if n.tag != valDef && n.tag != defDef && n.tag != typeDef {
			continue
		}
		switch parts := r.children(n, 1); {
		case n.tag == valDef && has(parts, objectModifier):
			object, _ = r.modified(n)
		case n.tag == defDef && has(parts, accessorModifier) && strings.HasSuffix(r.name(n.number).text, "_="):
		default:
			d := r.definition(n)
			if d.Kind == stub.Object && object != nil && object.Name == d.Name {
				d.Flags = object.Flags | d.Flags&(stub.Deprecated|stub.Case)
			}
			decls = append(decls, d)
		}
	}
	return decls
}

// modified starts a declaration with its name and modifiers, and returns its other parts.
func (r *reader) modified(n node) (*stub.Decl, []node) {
	r.Spend(4 + len(r.docs[n.address])/16)
	d := &stub.Decl{Name: r.name(n.number).text, Doc: string(r.docs[n.address])}
	var parts []node
	children := r.children(n, 1)
	for _, child := range children {
		switch tag := child.tag; {
		case !isModifier(tag):
			parts = append(parts, child)
		case tag == annotationModifier:
			r.annotate(d, child)
		case tag == privateWithin, tag == protectedWithin:
			within := r.typ(r.first(child)).Name
			d.Within = strings.TrimSuffix(within[strings.LastIndexByte(within, '.')+1:], "$")
			if tag == protectedWithin {
				d.Flags |= stub.Protected
			}
		case tag == mutableModifier && n.tag != defDef && n.tag != typeDef:
			d.Kind = stub.Var
		case tag == localModifier && n.tag == termParam:
			d.Flags |= stub.ThisOnly
		default:
			d.Flags |= modifierFlags[tag]
		}
	}
	if len(parts) == 0 {
		stub.Fail("the definition at byte %d has no type", n.address)
	}
	if has(children, macroModifier) { // a macro for Scala 2 counts as erased
		d.Flags &^= stub.Erased
	}
	return d, parts
}

func (r *reader) annotate(d *stub.Decl, annotation node) {
	parts := r.children(annotation, 2)
	if class := r.unshared(parts[0]); class.tag != typeRef || r.name(class.number).text != "deprecated" {
		return
	}
	d.Flags |= stub.Deprecated
	if call := r.unshared(parts[1]); call.tag == applyTerm {
		for _, arg := range r.children(call, 1)[1:] {
			if arg.tag == namedArgument {
				arg = r.first(arg)
			}
			if r.unshared(arg).tag == stringConst {
				d.Deprecation = append(d.Deprecation, r.typ(arg).Name)
			}
		}
	}
}

func (r *reader) definition(n node) *stub.Decl {
	r.Enter()
	defer r.Leave()
	d, parts := r.modified(n)
	switch {
	case n.tag == typeDef && parts[0].tag == template:
		d.Kind = stub.Class
		if modifiers := r.children(n, 1); has(modifiers, objectModifier) {
			d.Kind = stub.Object
		} else if has(modifiers, traitModifier) {
			d.Kind = stub.Trait
		}
		r.fillClass(d, r.children(parts[0], 0))
	case n.tag == typeDef, n.tag == typeParam:
		r.fillType(d, parts[0])
	default:
		if n.tag == defDef {
			d.Kind, parts = stub.Def, r.clauses(d, n, parts)
		}
		if len(parts) == 0 {
			stub.Fail("the definition at byte %d has no type", n.address)
		}
		d.Type = r.typ(parts[0])
		if len(parts) == 1 && d.Name != stub.Constructor {
			d.Flags |= stub.Deferred
		} else if len(parts) > 1 && strings.Contains(d.Name, "$default$") {
			d.Value = r.plainValue(parts[1])
		}
	}
	return d
}

// plainValue is the source of a literal or of a name such as None, and "" for any other expression.
func (r *reader) plainValue(n node) string {
	switch n = r.unshared(n); {
	case n.tag == nullConst:
		return "null"
	case n.tag == falseConst, n.tag == trueConst, byteConst <= n.tag && n.tag <= stringConst:
		if t := r.typ(n); t.Form == stub.Literal {
			return t.Name
		}
	case n.tag == termRef, n.tag == identTerm:
		if name := r.name(n.number).text; name == "None" || name == "Nil" {
			return name
		}
	}
	return ""
}

// clauses gives a method the parameters that its parts start with, and returns the rest.
func (r *reader) clauses(d *stub.Decl, method node, parts []node) []node {
	var last byte
	for ; len(parts) > 0; parts = parts[1:] {
		n := parts[0]
		switch n.tag {
		case emptyClause:
			d.Clauses = append(d.Clauses, nil)
		case splitClause:
		case typeParam, termParam:
			if n.tag != last {
				d.Clauses = append(d.Clauses, nil)
			}
			param := r.definition(n)
			if d.Flags.Has(stub.Extension) && r.point(n.address) < r.point(method.address) {
				param.Flags |= stub.Extension
			}
			d.Clauses[len(d.Clauses)-1] = append(d.Clauses[len(d.Clauses)-1], param)
		default:
			markReceiver(d)
			return parts
		}
		last = n.tag
	}
	return nil
}

// markReceiver serves an extension method whose place in the source is not known, such as an exported
// one: the extension is taken to end with the first ordinary list of parameters.
func markReceiver(d *stub.Decl) {
	at := slices.IndexFunc(d.Clauses, func(c stub.Clause) bool { return len(c) > 0 && !c.OfTypes() && !c.Contextual() })
	known := slices.ContainsFunc(d.Clauses, func(c stub.Clause) bool { return len(c) > 0 && c[0].Flags.Has(stub.Extension) })
	if known || !d.Flags.Has(stub.Extension) {
		return
	}
	for _, clause := range d.Clauses[:at+1] {
		for _, param := range clause {
			param.Flags |= stub.Extension
		}
	}
}

func (r *reader) fillClass(d *stub.Decl, parts []node) {
	var params stub.Clause
	for i, n := range parts {
		switch n.tag {
		case typeParam:
			params = append(params, r.definition(n))
			d.Clauses = []stub.Clause{params}
		case termParam:
			field := r.definition(n)
			field.Flags |= stub.ClassParam
			d.Members = append(d.Members, field)
		case selfDef:
			if self := r.typ(r.first(n)); self.Name != d.Name && (self.Form != stub.Applied || self.Of.Name != d.Name) {
				d.Type = self
			}
		case defDef, valDef, typeDef, splitClause:
			d.Members = append(d.Members, r.declarations(parts[i:])...)
			return
		case emptyClause:
		default:
			d.Parents = append(d.Parents, r.parent(n))
		}
	}
}

// parent is the type in a supertype's clause, which for a class is the call of its constructor.
func (r *reader) parent(n node) *stub.Type {
	r.Enter()
	defer r.Leave()
	switch n = r.unshared(n); n.tag {
	case applyTerm, blockTerm, selectIn, selectTerm, newTerm:
		return r.parent(r.first(n))
	case typeApplyTerm:
		parts := r.children(n, 2)
		class := r.parent(parts[0])
		if class.Form == stub.Applied {
			return class
		}
		return &stub.Type{Form: stub.Applied, Of: class, Args: r.all(parts[1:])}
	}
	return r.typ(n)
}

// fillType completes an abstract type, an alias or a type parameter.
func (r *reader) fillType(d *stub.Decl, n node) {
	d.Kind = stub.TypeMember
	if n = r.unshared(n); n.tag == lambdaTree {
		parts := r.children(n, 1)
		d.Clauses, n = []stub.Clause{r.typeParams(parts[:len(parts)-1])}, r.unshared(parts[len(parts)-1])
	}
	t := r.typ(n)
	switch {
	case n.tag == matchTree && len(r.scrutinised(n)) == 2:
		d.Type, d.Bounds = t, bounded(stub.InScala("Nothing"), r.typ(r.first(n)))
	case n.tag == boundsTree && len(r.children(n, 1)) == 3: // an opaque type
		d.Type, d.Bounds = r.typ(r.children(n, 3)[2]), t
	case t.Form != stub.Bounded:
		d.Type = t
	case t.Args[1].Form == stub.Lambda && d.Clauses == nil: // an inferred F[_] is F <: [X] =>> Any
		low, high := t.Args[0], t.Args[1]
		if low.Form == stub.Lambda {
			low = low.Of
		}
		d.Clauses, d.Bounds = []stub.Clause{high.Decls}, bounded(low, high.Of)
	default:
		d.Bounds = t
	}
}

func (r *reader) typeParams(nodes []node) (params stub.Clause) {
	for _, n := range nodes {
		if n.tag != typeParam {
			r.misplaced(n, "a type parameter")
		}
		params = append(params, r.definition(n))
	}
	if len(params) == 0 {
		stub.Fail("a type function has no parameters")
	}
	return params
}
