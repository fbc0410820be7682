package tasty

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"skel/index/internal/deps/jvm/scalastub/internal/stub"
)

func (r *reader) misplaced(n node, wanted string) {
	stub.Fail("byte %d has the tag %d where %s belongs", n.address, n.tag, wanted)
}

// typ reads a type, a type as it was written, or a path.
func (r *reader) typ(n node) *stub.Type {
	if known := r.types[n.address]; known != nil {
		return known
	}
	r.Enter()
	defer r.Leave()
	r.types[n.address] = r.readType(n)
	return r.types[n.address]
}

func (r *reader) all(nodes []node) (types []*stub.Type) {
	for _, n := range nodes {
		types = append(types, r.typ(n))
	}
	return types
}

func bounded(low, high *stub.Type) *stub.Type {
	return &stub.Type{Form: stub.Bounded, Args: []*stub.Type{low, high}}
}

func (r *reader) readType(n node) *stub.Type {
	switch n.tag {
	case sharedTerm, sharedType:
		return r.typ(r.node(n.number))
	case identTerm, identTree, singletonTree, explicitTree, recursiveType, flexibleType, superType, superTerm, inlinedTerm, typedTerm, blockTerm:
		return r.typ(r.first(n))
	case annotatedType, annotatedTree:
		return r.annotated(n)
	case byNameType, byNameTree:
		return &stub.Type{Form: stub.ByName, Of: r.typ(r.first(n))}
	case appliedType, appliedTree:
		return applied(r.all(r.children(n, 2)))
	case andType:
		return &stub.Type{Form: stub.And, Args: r.all(r.children(n, 2))}
	case orType:
		return &stub.Type{Form: stub.Or, Args: r.all(r.children(n, 2))}
	case boundsType, boundsTree:
		parts := r.children(n, 1)
		if len(parts) == 1 || isModifier(parts[1].tag) { // an alias
			return r.typ(parts[0])
		}
		return bounded(r.typ(parts[0]), r.typ(parts[1]))
	case refinedType, refinedTree:
		return r.refined(n)
	case lambdaTree:
		parts := r.children(n, 1)
		return &stub.Type{Form: stub.Lambda, Decls: r.typeParams(parts[:len(parts)-1]), Of: r.typ(parts[len(parts)-1])}
	case lambdaType:
		return &stub.Type{Form: stub.Lambda, Decls: r.boundParams(n), Of: r.typ(r.first(n))}
	case matchType, matchTree:
		return r.match(n)
	}
	return r.path(n)
}

func (r *reader) path(n node) *stub.Type {
	if r.isRefinementThis(n) {
		return &stub.Type{Form: stub.Literal, Name: "this.type"}
	}
	switch n.tag {
	case termPackage, typePackage:
		name := strings.TrimPrefix(r.name(n.number).text, "_root_.")
		if name == "<root>" || name == "_root_" || name == "<empty>" {
			name = ""
		}
		return &stub.Type{Form: stub.Package, Name: name}
	case selectTerm:
		return stub.Select(r.prefix(n), r.name(n.number).text)
	case termRef, termIn, selectIn:
		return member(r.name(n.number), true, r.prefix(n))
	case typeRef, typeIn, selectTree:
		return member(r.name(n.number), false, r.prefix(n))
	case termSymbol, typeSymbol:
		return member(r.symbolName(n), n.tag == termSymbol, r.prefix(n))
	case termDirect, typeDirect:
		if target := r.node(n.number); target.tag == bindPattern {
			return r.typ(target)
		}
		return member(r.symbolName(n), n.tag == termDirect, nil)
	case bindPattern:
		return variable(member(r.name(n.number), false, nil))
	case paramType:
		binder := r.node(n.number)
		index, _ := r.numberAt(n.body)
		params, _ := r.binderParams(binder)
		if index >= len(params) {
			stub.Fail("byte %d refers to parameter %d of %d", n.address, index, len(params))
		}
		return member(params[index].name, binder.tag == methodType, nil)
	case thisType, qualifiedThis:
		return stub.ThisOf(r.typ(r.first(n)))
	}
	return r.constant(n)
}

// symbolName is the name at the address that a reference gives.
func (r *reader) symbolName(reference node) name {
	target := r.node(reference.number)
	if !isDefinition(target.tag) && target.tag != bindPattern {
		r.misplaced(target, "a definition")
	}
	return r.name(target.number)
}

// isRefinementThis recognises the instance that a refinement describes, which leads back to that refinement.
func (r *reader) isRefinementThis(n node) bool {
	if n = r.unshared(n); n.tag != thisType {
		return n.tag == recursiveThis
	}
	class := r.unshared(r.first(n))
	if class.tag == typeDirect || class.tag == typeSymbol {
		class = r.node(class.number)
	}
	return class.tag == refinedTree
}

// prefix is nil for a member of a refinement.
func (r *reader) prefix(n node) *stub.Type {
	if r.isRefinementThis(r.first(n)) {
		return nil
	}
	return r.typ(r.first(n))
}

func member(n name, term bool, prefix *stub.Type) *stub.Type {
	switch {
	case term || n.object:
		return &stub.Type{Form: stub.Term, Name: n.text, Of: prefix}
	case n.text == "<FromJavaObject>":
		return stub.InScala("AnyRef")
	}
	return &stub.Type{Name: n.text, Of: prefix}
}

// variable undoes the naming of a wildcard in a type pattern.
func variable(t *stub.Type) *stub.Type {
	if t.Name == "_" || strings.HasPrefix(t.Name, "_$") {
		return &stub.Type{Form: stub.Literal, Name: "_"}
	}
	return t
}

func applied(parts []*stub.Type) *stub.Type {
	switch head, args := parts[0], parts[1:]; {
	case head.Is("scala", "&") && len(args) == 2:
		return &stub.Type{Form: stub.And, Args: args}
	case head.Is("scala", "|") && len(args) == 2:
		return &stub.Type{Form: stub.Or, Args: args}
	case strings.HasPrefix(head.Name, "Impure") && head.Is("scala", head.Name): // what => means under capture checking
		return &stub.Type{Form: stub.Applied, Of: stub.InScala(strings.TrimPrefix(head.Name, "Impure")), Args: args}
	case head.Name == "<repeated>":
		return &stub.Type{Form: stub.Repeated, Of: args[0]}
	default:
		return &stub.Type{Form: stub.Applied, Of: head, Args: args}
	}
}

// annotated drops an annotation. That of a repeated parameter, Seq[A] @Repeated, makes it A*.
func (r *reader) annotated(n node) *stub.Type {
	parts := r.children(n, 2)
	t := r.typ(parts[0])
	if t.Form == stub.Applied && (t.Of.Name == "Seq" || t.Of.Name == "Array") && r.parent(parts[1]).Name == "Repeated" {
		return &stub.Type{Form: stub.Repeated, Of: t.Args[0]}
	}
	return t
}

func (r *reader) refined(n node) *stub.Type {
	parts := r.children(n, 1)
	t := &stub.Type{Form: stub.Refined, Of: r.typ(parts[0])}
	if n.tag == refinedTree {
		t.Decls = slices.DeleteFunc(r.declarations(parts[1:]), func(d *stub.Decl) bool { return d.Kind >= stub.Class })
	} else {
		t.Decls = []*stub.Decl{r.refinement(r.name(n.number).text, r.children(n, 2)[1])}
	}
	for _, d := range t.Decls {
		d.Flags = stub.Deferred
	}
	if t.Of.Form == stub.Refined { // the compiler nests them, one for each member
		r.Spend(len(t.Of.Decls))
		t.Of, t.Decls = t.Of.Of, slices.Concat(t.Of.Decls, t.Decls)
	}
	return t
}

// refinement is the member of a refined type that has the given type.
func (r *reader) refinement(name string, n node) *stub.Decl {
	d := &stub.Decl{Name: name}
	if n = r.unshared(n); n.tag == boundsType {
		r.fillType(d, n)
		if d.Type != nil && d.Type.Form == stub.Lambda {
			d.Clauses, d.Type = []stub.Clause{d.Type.Decls}, d.Type.Of
		}
		return d
	}
	for ; n.tag == methodType || n.tag == polyType; n = r.unshared(r.first(n)) {
		r.Spend(4)
		d.Kind, d.Clauses = stub.Def, append(d.Clauses, r.boundParams(n))
	}
	if d.Type = r.typ(n); d.Type.Form == stub.ByName {
		d.Kind, d.Type = stub.Def, d.Type.Of
	}
	return d
}

type binderParam struct {
	name name
	info node
}

// binderParams reads what follows the result of a method's or a lambda's type.
func (r *reader) binderParams(n node) (params []binderParam, flags stub.Flags) {
	if n.tag != methodType && n.tag != polyType && n.tag != lambdaType {
		r.misplaced(n, "a type with parameters")
	}
	for at := r.first(n).end; at < n.end; {
		info := r.node(at)
		if at = info.end; info.tag < firstWithNumber && isModifier(info.tag) {
			flags |= modifierFlags[info.tag]
			continue
		}
		var name int
		name, at = r.numberAt(at)
		params = append(params, binderParam{r.name(name), info})
	}
	return params, flags
}

func (r *reader) boundParams(n node) (clause stub.Clause) {
	params, flags := r.binderParams(n)
	if len(params) == 0 && n.tag != methodType {
		stub.Fail("a type function has no parameters")
	}
	for _, param := range params {
		r.Spend(4)
		d := &stub.Decl{Name: param.name.text, Flags: flags}
		if n.tag == methodType {
			d.Type = r.typ(param.info)
		} else {
			r.fillType(d, param.info)
		}
		clause = append(clause, d)
	}
	return clause
}

// scrutinised returns what comes before the cases of a match type: perhaps a bound, then the type that is matched.
func (r *reader) scrutinised(n node) []node {
	parts := r.children(n, 2)
	if n.tag == matchTree && r.unshared(parts[1]).tag == caseDef {
		return parts[:1]
	}
	return parts[:2]
}

func (r *reader) match(n node) *stub.Type {
	head := r.scrutinised(n)
	t := &stub.Type{Form: stub.Match, Of: r.typ(head[len(head)-1])}
	for _, c := range r.children(n, 2)[len(head):] {
		if c = r.unshared(c); c.tag == lambdaType { // it binds the pattern's variables
			c = r.unshared(r.first(c))
		}
		parts := r.children(c, 2)
		parts = parts[len(parts)-2:]
		pattern := &stub.Type{Form: stub.Literal, Name: "_"}
		if n := parts[0]; n.tag != identTerm && n.tag != identTree || r.name(n.number).text != "_" {
			pattern = r.typ(n)
		}
		t.Args = append(t.Args, pattern, r.typ(parts[1]))
	}
	return t
}

func (r *reader) constant(n node) *stub.Type {
	var value int64
	if byteConst <= n.tag && n.tag <= doubleConst {
		c := r.from(n.body)
		if n.tag == charConst {
			return stub.Char(uint16(c.natural()))
		}
		value = c.signed()
	}
	var text string
	switch n.tag {
	case unitConst:
		return stub.InScala("Unit")
	case nullConst:
		return stub.InScala("Null")
	case falseConst, trueConst:
		text = strconv.FormatBool(n.tag == trueConst)
	case byteConst, shortConst, intConst:
		text = strconv.FormatInt(value, 10)
	case longConst:
		text = strconv.FormatInt(value, 10) + "L"
	case floatConst:
		return stub.Float(float64(math.Float32frombits(uint32(value))), 32)
	case doubleConst:
		return stub.Float(math.Float64frombits(uint64(value)), 64)
	case stringConst:
		text = stub.Quote(r.name(n.number).text, '"')
	case classConst:
		return stub.ClassOf(r.typ(r.first(n)))
	default:
		r.misplaced(n, "a type")
	}
	return &stub.Type{Form: stub.Literal, Name: text}
}
