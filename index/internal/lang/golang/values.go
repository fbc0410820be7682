package golang

import (
	"go/ast"
	"go/token"

	"skel/index/internal/facts"
	"skel/index/internal/gomod"
)

const (
	// maxInferred is how many arguments contribute to the type of a generic call.
	maxInferred = 4
	// noMember is a member that only an external type may have.
	noMember = "%none"
)

// value records the uses in e and returns its type.
func (x *extractor) value(e ast.Expr) facts.ExprID { return x.valueAs(e, facts.RoleRead) }

// valueAs is value with the role that e has if it is a name.
func (x *extractor) valueAs(e ast.Expr, role facts.Role) facts.ExprID {
	switch e := e.(type) {
	case *ast.Ident:
		return x.name(e, role)
	case *ast.SelectorExpr:
		return x.mention(e, x.selector(e, role))
	case *ast.BasicLit:
		return facts.External
	case *ast.ParenExpr:
		return x.valueAs(e.X, role)
	case *ast.StarExpr:
		return x.valueAs(e.X, role)
	case *ast.UnaryExpr:
		if e.Op == token.ARROW {
			return x.elementOf(x.value(e.X))
		}
		return x.value(e.X)
	case *ast.BinaryExpr:
		return x.binary(e)
	case *ast.CallExpr:
		return x.mention(e, x.call(e))
	case *ast.IndexExpr, *ast.IndexListExpr:
		indexed, indices := splitIndex(e)
		container := x.value(indexed)
		x.values(indices)
		return x.elementOf(container)
	case *ast.SliceExpr:
		sliced := x.value(e.X)
		x.values([]ast.Expr{e.Low, e.High, e.Max})
		return sliced
	case *ast.TypeAssertExpr:
		if asserted := x.value(e.X); e.Type == nil {
			return asserted
		}
		return x.typeOf(e.Type)
	case *ast.CompositeLit:
		t := x.typeOf(e.Type)
		x.literal(e, t, e.Type)
		return x.mention(e, t)
	case *ast.FuncLit:
		defer x.scopes.close(x.scopes.open())
		return x.function(e, e.Type, e.Body)
	case *ast.ArrayType, *ast.MapType, *ast.ChanType, *ast.FuncType, *ast.StructType, *ast.InterfaceType:
		return x.typeOf(e)
	}
	return facts.Unknown
}

// assignedTo is value for the target of an assignment. Writing an element writes its container;
// writing a field, or through a pointer, leaves what leads there a read.
func (x *extractor) assignedTo(target ast.Expr) facts.ExprID {
	switch e := ast.Unparen(target).(type) {
	case *ast.Ident, *ast.SelectorExpr:
		return x.valueAs(e, facts.RoleWrite)
	case *ast.IndexExpr:
		container := x.assignedTo(e.X)
		x.value(e.Index)
		return x.elementOf(container)
	default:
		return x.value(e)
	}
}

func (x *extractor) values(list []ast.Expr) []facts.ExprID {
	types := make([]facts.ExprID, len(list))
	for i, e := range list {
		types[i] = x.value(e)
	}
	return types
}

func (x *extractor) name(e *ast.Ident, role facts.Role) facts.ExprID {
	b, target := x.bindingOf(e), x.reference(e)
	if target == facts.Unknown {
		x.mentionName(e, b, b.expr)
		return b.expr
	}
	x.mentionName(e, b, target)
	x.use(target, e.Pos(), role)
	return target
}

// reference returns what a name refers to, or Unknown if that is a local or a package.
func (x *extractor) reference(e *ast.Ident) facts.ExprID {
	switch b := x.bindingOf(e); {
	case b.sort == symbol:
		return b.expr
	case b.sort != unbound:
		return facts.Unknown
	case isBasicType(e.Name) || isFixedName(e.Name):
		return facts.External
	default:
		return x.b.Global(e.Name)
	}
}

// isFixedName lists the predeclared values that no package declares again, unlike min or clear.
func isFixedName(name string) bool {
	switch name {
	case "_", "nil", "true", "false", "iota", "len", "append", "make":
		return true
	}
	return false
}

func (x *extractor) selector(e *ast.SelectorExpr, role facts.Role) facts.ExprID {
	if member, ok := x.qualified(e, role); ok {
		return member
	}
	owner := x.receiver(e.X)
	if owner == facts.Unknown {
		x.use(x.b.Member(owner, e.Sel.Name), e.Sel.Pos(), role)
	}
	member := x.member(owner, e.Sel.Name)
	x.use(member, e.Sel.Pos(), role)
	return member
}

func (x *extractor) member(owner facts.ExprID, name string) facts.ExprID {
	if owner <= facts.External {
		return owner
	}
	return x.b.Member(owner, name)
}

func (x *extractor) binary(e *ast.BinaryExpr) facts.ExprID {
	left, right := x.value(e.X), x.value(e.Y)
	switch {
	case e.Op.Precedence() <= token.EQL.Precedence():
		return facts.External
	case e.Op == token.SHL || e.Op == token.SHR || right == facts.External:
		return left
	case left == facts.External:
		return right
	default:
		return x.b.First(left, right) // one may be an untyped constant
	}
}

func (x *extractor) call(e *ast.CallExpr) facts.ExprID {
	x.noteCandidate(e)
	if subtest := x.declareSubtest(e); subtest != facts.Top {
		defer func(outer facts.DeclID) { x.owner = outer }(x.owner)
		x.owner = subtest
	}
	function := ast.Unparen(e.Fun)
	if result, ok := x.builtin(function, e.Args); ok {
		return result
	}
	if x.isTypeLiteral(pointee(function)) {
		t := x.typeOf(function)
		x.values(e.Args)
		return t
	}
	generic, indices := splitIndex(function)
	callee := x.valueAs(generic, facts.RoleCall)
	x.values(indices)
	args := x.values(e.Args)
	if callee <= facts.External {
		return callee
	}
	if e.Ellipsis.IsValid() && len(args) > 0 {
		args[len(args)-1] = x.elementOf(args[len(args)-1])
	} else if len(args) == 1 {
		if _, isCall := e.Args[0].(*ast.CallExpr); isCall { // it may have several results, as in Must(Open())
			args[0] = x.b.Unwrap(args[0], facts.HeadMember)
		}
	}
	for args = args[:min(len(args), maxInferred)]; len(args) > 0 && args[len(args)-1] <= facts.External; {
		args = args[:len(args)-1]
	}
	if len(indices) > 0 { // an element of a table of functions, or a generic function
		typeArgs := make([]facts.ExprID, len(indices))
		for i, index := range indices {
			typeArgs[i] = x.quietType(index)
		}
		return x.b.First(x.b.Call(x.b.Member(callee, facts.IndexMember), nil, args), x.b.Call(callee, typeArgs, args))
	}
	result := x.b.Call(callee, nil, args)
	// Only a generic function of a dependency can return a type of the project, and a method is never generic.
	if selector, ok := function.(*ast.SelectorExpr); ok && x.b.Expr(callee).Op == facts.OpMember {
		if b := x.bindingOf(selector.X); b.sort != imported || len(args) == 0 || gomod.IsStandard(b.path) {
			return x.b.First(result, x.b.Member(facts.ExprID(x.b.Expr(callee).A), noMember))
		}
	}
	return result
}

func (x *extractor) isTypeLiteral(e ast.Expr) bool {
	switch e.(type) {
	case *ast.ArrayType, *ast.MapType, *ast.ChanType, *ast.FuncType, *ast.StructType, *ast.InterfaceType:
		return true
	}
	return x.bindingOf(e).sort == localType
}

// builtin lowers a call of a predeclared function whose result depends on its arguments, or that writes one.
func (x *extractor) builtin(function ast.Expr, args []ast.Expr) (facts.ExprID, bool) {
	name, ok := function.(*ast.Ident)
	if !ok || len(args) == 0 || x.bindingOf(name).sort != unbound {
		return facts.Unknown, false
	}
	switch name.Name {
	case "new", "make":
		t := x.typeOf(args[0])
		x.values(args[1:])
		return t, true
	case "append", "min", "max":
		x.name(name, facts.RoleCall)
		return x.values(args)[0], true
	case "delete":
		if len(args) == 2 { // with any other number, it is the package's own function
			callee := x.name(name, facts.RoleCall)
			return x.b.Call(callee, nil, []facts.ExprID{x.assignedTo(args[0]), x.value(args[1])}), true
		}
	}
	return facts.Unknown, false
}

// literal lowers the inside of a literal of type t, which is written somewhere as written, if that is known.
func (x *extractor) literal(literal *ast.CompositeLit, t facts.ExprID, written ast.Expr) {
	x.noteCandidate(literal)
	var keyType, elementType ast.Expr
	keys := fieldsOrValues
	switch written := x.definition(written).(type) {
	case *ast.ArrayType:
		keys, elementType = valueKeys, written.Elt
	case *ast.MapType:
		keys, keyType, elementType = valueKeys, written.Key, written.Value
	case *ast.StructType, *ast.SelectorExpr:
		keys = fieldKeys
	}
	for _, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok {
			if name, ok := pair.Key.(*ast.Ident); ok && keys != valueKeys {
				x.literalKey(name, t, keys)
			} else {
				x.literalPart(pair.Key, t, keyMember, keyType)
			}
			element = pair.Value
		}
		x.literalPart(element, t, facts.IndexMember, elementType)
	}
}

// keySort says what a plain name before a colon is, as far as one file can tell.
type keySort uint8

const (
	fieldsOrValues keySort = iota
	fieldKeys
	valueKeys
)

func (x *extractor) literalKey(name *ast.Ident, t facts.ExprID, keys keySort) {
	target := x.member(t, name.Name)
	if value := x.reference(name); keys == fieldsOrValues && value > facts.External && t > facts.External {
		target = x.b.First(target, value)
	}
	x.use(x.mention(name, target), name.Pos(), facts.RoleRead)
}

// literalPart lowers a key or an element, which may be a literal that leaves out its type.
func (x *extractor) literalPart(e ast.Expr, outer facts.ExprID, member string, written ast.Expr) {
	if inner, ok := e.(*ast.CompositeLit); ok && inner.Type == nil {
		x.notes.addElided(inner, written)
		x.literal(inner, x.member(outer, member), written)
	} else {
		x.value(e)
	}
}

// maxDefinitions bounds a chain of types that are each defined as the one before.
const maxDefinitions = 8

// definition follows the name of a type to how it is written, as far as this file says.
func (x *extractor) definition(t ast.Expr) ast.Expr {
	for range maxDefinitions {
		t, _ = splitIndex(pointee(t))
		written := x.bindingOf(t).written
		if written == nil {
			break
		}
		t = written
	}
	return t
}
