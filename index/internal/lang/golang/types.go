package golang

import (
	"go/ast"

	"skel/index/internal/facts"
)

// keyMember is the type of the first variable of a range clause; that of the second is facts.IndexMember.
const keyMember = "%key"

// typeOf lowers a type as it is written. A pointer is not told from what it points to.
func (x *extractor) typeOf(e ast.Expr) facts.ExprID {
	switch e := e.(type) {
	case *ast.Ident, *ast.SelectorExpr, *ast.IndexExpr, *ast.IndexListExpr:
		return x.namedType(e)
	case *ast.StarExpr:
		return x.typeOf(e.X)
	case *ast.ParenExpr:
		return x.typeOf(e.X)
	case *ast.Ellipsis:
		return x.container(facts.External, x.typeOf(e.Elt))
	case *ast.ArrayType:
		if !x.quiet {
			x.value(e.Len)
		}
		return x.container(facts.External, x.typeOf(e.Elt))
	case *ast.MapType:
		return x.container(x.typeOf(e.Key), x.typeOf(e.Value))
	case *ast.ChanType:
		element := x.typeOf(e.Value)
		return x.container(element, element)
	case *ast.FuncType:
		defer x.scopes.close(x.scopes.open())
		return x.function(e, e, nil)
	case *ast.StructType:
		return x.unnamedType(e.Fields)
	case *ast.InterfaceType:
		return x.unnamedType(e.Methods)
	case *ast.UnaryExpr: // ~T
		return x.typeOf(e.X)
	case *ast.BinaryExpr: // A | B
		return x.b.Union(x.typeOf(e.X), x.typeOf(e.Y))
	}
	if x.quiet {
		return facts.Unknown
	}
	return x.value(e) // new takes a value too
}

// quietType lowers a type without recording its uses.
func (x *extractor) quietType(e ast.Expr) facts.ExprID {
	defer func(was bool) { x.quiet = was }(x.quiet)
	x.quiet = true
	return x.typeOf(e)
}

func (x *extractor) namedType(e ast.Expr) facts.ExprID {
	generic, written := splitIndex(e)
	if b := x.bindingOf(generic); b.sort == localType || b.sort == localValue {
		for _, argument := range written {
			x.typeOf(argument)
		}
		return b.expr
	}
	if name, ok := generic.(*ast.Ident); ok && x.bindingOf(name).sort == unbound && isBasicType(name.Name) {
		return facts.External
	}
	name := x.valueAs(generic, facts.RoleType)
	arguments := make([]facts.ExprID, len(written))
	for i, argument := range written {
		arguments[i] = x.typeOf(argument)
	}
	if name <= facts.External {
		return name
	}
	return x.b.Instance(name, arguments...)
}

// isBasicType lists the predeclared types that no package declares again.
func isBasicType(name string) bool {
	switch name {
	case "bool", "string", "byte", "rune", "int", "int8", "int16", "int32", "int64", "uint", "uint8", "uint16", "uint32",
		"uint64", "uintptr", "float32", "float64", "complex64", "complex128", "error", "any":
		return true
	}
	return false
}

// container is a slice, an array, a map or a channel.
func (x *extractor) container(key, element facts.ExprID) facts.ExprID {
	if key == facts.External && element == facts.External {
		return facts.External
	}
	t, ok := x.objects[[2]facts.ExprID{key, element}]
	if !ok {
		t = x.b.Object([]facts.Property{{Name: facts.IndexMember, Expr: element}, {Name: keyMember, Expr: key}})
		x.objects[[2]facts.ExprID{key, element}], x.elements[t] = t, element
	}
	return t
}

// elementOf returns the type of container[i]. For one of this file it is known at once, which inference needs.
func (x *extractor) elementOf(container facts.ExprID) facts.ExprID {
	if element, ok := x.elements[container]; ok {
		return element
	}
	return x.member(container, facts.IndexMember)
}

// unnamedType is a struct or an interface whose members are no symbols.
func (x *extractor) unnamedType(members *ast.FieldList) facts.ExprID {
	var properties []facts.Property
	parts := []facts.ExprID{facts.External}
	for _, field := range fieldsOf(members) {
		t := x.typeOf(field.Type)
		for _, name := range fieldNames(field) {
			properties = append(properties, facts.Property{Name: name.Name, Expr: t})
		}
		if len(field.Names) == 0 {
			parts = append(parts, t)
		}
	}
	if len(properties) > 0 {
		parts[0] = x.b.Object(properties)
	}
	return x.b.Merge(parts...)
}

// localType binds a type that is declared in a function.
func (x *extractor) localType(spec *ast.TypeSpec) facts.ExprID {
	t := x.b.Reserve()
	x.scopes.bind(spec.Name.Name, binding{sort: localType, expr: t, written: spec.Type})
	defer x.scopes.close(x.scopes.open())
	x.bindTypeParams(spec.TypeParams, x.reserveTypeParams(spec.TypeParams))
	x.b.Define(t, x.typeOf(spec.Type))
	return t
}

// reserveTypeParams gives each parameter its identity, which constraints and methods refer to.
func (x *extractor) reserveTypeParams(list *ast.FieldList) []facts.ExprID {
	var params []facts.ExprID
	for _, field := range fieldsOf(list) {
		for range field.Names {
			params = append(params, x.b.Reserve())
		}
	}
	return params
}

func (x *extractor) bindTypeParams(list *ast.FieldList, params []facts.ExprID) {
	unbound := params
	for _, field := range fieldsOf(list) {
		for _, name := range field.Names {
			x.scopes.bind(name.Name, binding{sort: localType, expr: unbound[0]})
			unbound = unbound[1:]
		}
	}
	for _, field := range fieldsOf(list) {
		constraint := x.typeOf(field.Type)
		for range field.Names {
			x.b.Define(params[0], x.b.TypeParam(constraint, facts.Unknown))
			params = params[1:]
		}
	}
}

// function lowers a signature and its body, binding the parameters in the scope that the caller has opened.
func (x *extractor) function(whole ast.Node, t *ast.FuncType, body *ast.BlockStmt) facts.ExprID {
	block := x.scopes.open()
	typeParams := x.reserveTypeParams(t.TypeParams)
	x.bindTypeParams(t.TypeParams, typeParams)
	// No name is in scope before the body: in "func(url *url.URL)" the second is the package.
	params, results := x.fieldTypes(t.Params), x.fieldTypes(t.Results)
	if body != nil {
		x.bindFields(t.Params, params, whole)
		x.bindFields(t.Results, results, nil)
		x.statements(body.List, block)
	}
	variadic := false
	if fields := fieldsOf(t.Params); len(fields) > 0 {
		if _, variadic = fields[len(fields)-1].Type.(*ast.Ellipsis); variadic {
			params[len(params)-1] = x.elementOf(params[len(params)-1])
		}
	}
	if len(results) == 1 {
		return x.b.Func(typeParams, params, variadic, results[0])
	}
	return x.b.Func(typeParams, params, variadic, x.b.Tuple(results...))
}

func (x *extractor) fieldTypes(list *ast.FieldList) []facts.ExprID {
	var types []facts.ExprID
	for _, field := range fieldsOf(list) {
		t := x.typeOf(field.Type)
		for range max(1, len(field.Names)) {
			types = append(types, t)
		}
	}
	return types
}

// bindFields binds the parameters of a function, or with none its results.
func (x *extractor) bindFields(list *ast.FieldList, types []facts.ExprID, function ast.Node) {
	position := 0
	for _, field := range fieldsOf(list) {
		for i, name := range field.Names {
			x.bindLocal(name, types[position], local{declared: field.Type, function: function, position: position + i})
		}
		position += max(1, len(field.Names))
	}
}

// pointee looks through parentheses and one star.
func pointee(e ast.Expr) ast.Expr {
	if star, ok := ast.Unparen(e).(*ast.StarExpr); ok {
		e = star.X
	}
	return ast.Unparen(e)
}

// splitIndex takes "a[b, c]" apart, and returns anything else as it is.
func splitIndex(e ast.Expr) (ast.Expr, []ast.Expr) {
	switch e := e.(type) {
	case *ast.IndexExpr:
		return e.X, []ast.Expr{e.Index}
	case *ast.IndexListExpr:
		return e.X, e.Indices
	}
	return e, nil
}
