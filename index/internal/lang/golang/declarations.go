package golang

import (
	"go/ast"
	"go/token"
	"strings"

	"skel/index/internal/facts"
)

// A declaration is a request to declare.
type declaration struct {
	facts.Decl
	name      *ast.Ident
	extent    ast.Node
	signature string
	doc       string
	local     localID
}

func (x *extractor) declare(d declaration) facts.DeclID {
	if d.Kind != facts.KindNote {
		d.Name = x.b.Intern(d.name.Name)
	}
	if strings.HasPrefix(d.doc, "Deprecated: ") || strings.Contains(d.doc, "\nDeprecated: ") {
		d.Flags |= facts.Deprecated
	}
	d.Signature, d.Doc, d.Line = x.b.Store(d.signature), x.b.Store(d.doc), x.lineOf(d.name.Pos())
	d.Start, d.End = min(d.Line, x.lineOf(d.extent.Pos())), max(d.Line, x.lineOf(d.extent.End()-1))
	return x.b.Declare(d.Decl)
}

// declareTop declares a name of the package. The blank name makes a line of the skeleton, and no symbol.
func (x *extractor) declareTop(d declaration, written ast.Expr) facts.DeclID {
	name := d.name.Name
	if name == "_" {
		d.Kind, d.Meaning, d.Flags = facts.KindNote, 0, d.Flags&facts.Implied|facts.Private
		x.declare(d)
		return facts.Top
	}
	d.Flags |= x.visibility(name)
	id := x.declare(d)
	if name != "init" {
		x.scopes.bind(name, binding{sort: symbol, expr: x.b.Named(id), decl: id, written: written, local: d.local})
		x.b.Export(name, x.b.Named(id), x.b.Decl(id).Line)
	}
	return id
}

// later has the second pass give a declaration its type, in a scope of its own.
func (x *extractor) later(id facts.DeclID, lower func() facts.ExprID) {
	x.pending = append(x.pending, func() {
		defer x.scopes.close(x.scopes.open())
		x.owner = id
		x.setType(id, lower())
	})
}

func (x *extractor) declareFunction(f *ast.FuncDecl) {
	d := declaration{name: f.Name, extent: f, signature: x.signature("", f.Pos(), f.Type.End(), f.Type), doc: docOf(f.Doc)}
	d.Kind, d.Meaning = facts.KindFunction, facts.AsValue
	if isTestFunction(f) {
		d.Flags = facts.NamedTest
	}
	var id facts.DeclID
	receiver, typeParams := receiverOf(f)
	if receiver == nil || f.Name.Name == "_" {
		id = x.declareTop(d, nil)
	} else {
		d.Kind, d.Receiver = facts.KindMethod, x.b.Intern(receiver.Name)
		d.Flags |= x.visibility(f.Name.Name) | x.memberVisibility(f.Name.Name)
		id = x.declare(d)
		x.b.Export(receiver.Name+"."+f.Name.Name, x.b.Named(id), x.b.Decl(id).Line)
	}
	x.later(id, func() facts.ExprID {
		if receiver != nil {
			x.bindReceiver(f.Recv.List[0], x.generics[x.bindingOf(receiver).decl], typeParams)
			x.setSpelling(id, f.Type)
		}
		return x.function(f, f.Type, f.Body)
	})
}

// receiverOf returns the name of a method's type, and the names that it gives to that type's parameters.
func receiverOf(f *ast.FuncDecl) (*ast.Ident, []ast.Expr) {
	if f.Recv == nil || len(f.Recv.List) == 0 {
		return nil, nil
	}
	generic, arguments := splitIndex(pointee(f.Recv.List[0].Type))
	name, _ := generic.(*ast.Ident)
	return name, arguments
}

// bindReceiver takes the type's parameters from its declaration, if that is in this file.
func (x *extractor) bindReceiver(receiver *ast.Field, declared []facts.ExprID, names []ast.Expr) {
	for i, e := range names {
		b := binding{sort: localType}
		if i < len(declared) {
			b.expr = declared[i]
		}
		if name, ok := e.(*ast.Ident); ok {
			x.scopes.bind(name.Name, b)
		}
	}
	// That a method belongs to a type is a relation, and would only crowd the type's uses.
	t := x.quietType(receiver.Type)
	for _, name := range receiver.Names {
		x.scopes.bind(name.Name, binding{sort: localValue, expr: t})
	}
}

func (x *extractor) declareGroup(group *ast.GenDecl) {
	var previous []facts.ExprID
	for i, spec := range group.Specs {
		d := declaration{extent: spec}
		if !group.Lparen.IsValid() {
			d.extent = group
		}
		var shared *ast.CommentGroup
		if i == 0 {
			shared = group.Doc
		}
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			d.doc = docOf(spec.Doc, shared, spec.Comment)
			x.declareType(d, spec)
		case *ast.ValueSpec:
			d.doc, d.signature = docOf(spec.Doc, shared, spec.Comment), x.valueSignature(group.Tok, spec)
			ids := x.declareValues(d, spec, group.Tok)
			x.later(ids[0], func() facts.ExprID {
				previous = x.valueTypes(spec, previous)
				for i, id := range ids {
					x.setType(id, previous[i])
				}
				return previous[0]
			})
		}
	}
}

func (x *extractor) declareValues(d declaration, spec *ast.ValueSpec, keyword token.Token) []facts.DeclID {
	ids := make([]facts.DeclID, len(spec.Names))
	for i, name := range spec.Names {
		d.name, d.Kind, d.Meaning = name, facts.KindVariable, facts.AsValue
		value := valueAt(spec.Values, i, len(spec.Names))
		if _, ok := value.(*ast.FuncLit); ok {
			d.Kind = facts.KindFunction
		}
		d.local = x.notes.addLocal(local{value: value, declared: spec.Type, isConstant: keyword == token.CONST})
		ids[i] = x.declareTop(d, nil)
		if ids[i] != facts.Top {
			x.mentionName(name, x.bindingOf(name), x.b.Named(ids[i]))
			x.notes.constants = append(x.notes.constants, constant{ids[i], value})
		}
		d.Flags = facts.Implied // one line of the skeleton shows them all
	}
	return ids
}

func (x *extractor) setType(id facts.DeclID, t facts.ExprID) {
	if id != facts.Top {
		x.b.Decl(id).Type = t
	}
}

func (x *extractor) declareType(d declaration, spec *ast.TypeSpec) {
	d.name, d.Kind, d.Meaning, d.Flags = spec.Name, facts.KindType, facts.AsEither, facts.Extensible
	end := spec.End()
	var members *ast.FieldList
	switch t := spec.Type.(type) {
	case *ast.StructType:
		d.Kind, members, end = facts.KindClass, t.Fields, t.Pos()+token.Pos(len("struct"))
	case *ast.InterfaceType:
		d.Kind, d.Flags, members, end = facts.KindInterface, facts.Structural, t.Methods, t.Pos()+token.Pos(len("interface"))
	}
	d.signature = x.signature("type ", spec.Pos(), end, spec)
	id := x.declareTop(d, spec.Type)
	if id == facts.Top {
		x.later(id, func() facts.ExprID { return x.localType(spec) })
		return
	}
	params := x.reserveTypeParams(spec.TypeParams)
	x.generics[id] = params
	lowerMembers := x.declareMembers(id, members)
	x.later(id, func() facts.ExprID {
		x.bindTypeParams(spec.TypeParams, params)
		x.b.Decl(id).TypeParams = x.b.List(params)
		var supers []facts.ExprID
		switch {
		case members != nil:
			supers = lowerMembers()
		case spec.Assign.IsValid():
			return x.typeOf(spec.Type)
		default:
			underlying := x.typeOf(spec.Type)
			if x.b.Expr(underlying).Op == facts.OpFunc {
				underlying = x.b.Object([]facts.Property{{Name: facts.CallMember, Expr: underlying}})
			}
			supers = []facts.ExprID{underlying}
		}
		x.b.Decl(id).Supers = x.b.List(supers)
		return x.b.Static(id)
	})
}

// declareMembers declares fields or an interface's methods. It returns the function that gives them their
// types in the second pass, and returns those that are embedded.
func (x *extractor) declareMembers(owner facts.DeclID, members *ast.FieldList) func() []facts.ExprID {
	ids := make([][]facts.DeclID, len(fieldsOf(members)))
	for i, field := range fieldsOf(members) {
		d := declaration{extent: field, signature: x.signature("", field.Pos(), field.End(), field), doc: docOf(field.Doc, field.Comment)}
		d.Parent, d.Kind, d.Meaning = owner, facts.KindField, facts.AsValue
		names, flags := fieldNames(field), facts.Flags(0)
		if x.b.Decl(owner).Kind == facts.KindInterface {
			d.Kind, flags = facts.KindMethod, facts.Abstract
			if len(field.Names) == 0 {
				d.Kind, d.Meaning, d.name = facts.KindNote, 0, &ast.Ident{NamePos: field.Pos()}
				x.declare(d)
				continue
			}
		}
		for _, d.name = range names {
			if d.name.Name != "_" {
				x.notes.addField(d.name.Name, field.Type)
				if flags&facts.Implied != 0 {
					d.signature = x.signature(d.name.Name+" ", field.Type.Pos(), field.End(), field)
				}
				d.Flags = flags | x.memberVisibility(d.name.Name)
				ids[i], flags = append(ids[i], x.declare(d)), flags|facts.Implied
			}
		}
	}
	return func() (embedded []facts.ExprID) {
		for i, field := range fieldsOf(members) {
			if x.owner = owner; len(ids[i]) > 0 && len(field.Names) > 0 {
				x.owner = ids[i][0]
			}
			t := x.typeOf(field.Type)
			for _, id := range ids[i] {
				x.b.Decl(id).Type = t
				if method, ok := field.Type.(*ast.FuncType); ok && x.b.Decl(id).Kind == facts.KindMethod {
					x.setSpelling(id, method)
				}
			}
			if embeddedName(field) != nil {
				embedded = append(embedded, t)
			}
		}
		return embedded
	}
}

func fieldsOf(list *ast.FieldList) []*ast.Field {
	if list == nil {
		return nil
	}
	return list.List
}

// fieldNames includes the name that an embedded field takes from its type.
func fieldNames(field *ast.Field) []*ast.Ident {
	if name := embeddedName(field); name != nil {
		return []*ast.Ident{name}
	}
	return field.Names
}

func embeddedName(field *ast.Field) *ast.Ident {
	if len(field.Names) > 0 {
		return nil
	}
	generic, _ := splitIndex(pointee(field.Type))
	if qualified, ok := generic.(*ast.SelectorExpr); ok {
		return qualified.Sel
	}
	name, _ := generic.(*ast.Ident)
	return name
}
