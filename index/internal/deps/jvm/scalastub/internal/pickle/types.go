package pickle

import (
	"math"
	"strconv"
	"strings"

	"skel/index/internal/deps/jvm/scalastub/internal/stub"
)

const refinementName = "<refinement>"

func (r *reader) typ(at int) *stub.Type {
	if known := r.types[at]; known != nil {
		return known
	}
	r.Enter()
	defer r.Leave()
	r.types[at] = r.readType(at)
	return r.types[at]
}

func (r *reader) all(refs []int) (types []*stub.Type) {
	for _, at := range refs {
		types = append(types, r.typ(at))
	}
	return types
}

func (r *reader) readType(at int) *stub.Type {
	switch r.entries[at].tag {
	case noType:
		return stub.InScala("Any")
	case thisType:
		return r.this(r.refs(at, 1)[0])
	case singleType:
		refs := r.refs(at, 2)
		return r.member(r.prefix(refs[0]), r.symbol(refs[1]))
	case constantType, annotatedType, superType:
		return r.typ(r.refs(at, 1)[0])
	case typeRef:
		return r.reference(at)
	case typeBounds:
		return &stub.Type{Form: stub.Bounded, Args: r.all(r.refs(at, 2))}
	case refinedType:
		refs := r.refs(at, 2)
		parents := r.typ(refs[1])
		if len(refs) > 2 {
			parents = &stub.Type{Form: stub.And, Args: r.all(refs[1:])}
		}
		return with(stub.Refined, parents, r.refinements(refs[0]))
	case polyType:
		refs := r.refs(at, 1)
		return with(stub.Lambda, r.typ(refs[0]), r.params(refs[1:], true))
	case existential:
		refs := r.refs(at, 1)
		var named []*stub.Decl
		for _, quantified := range refs[1:] {
			if !isWildcard(r.symbol(quantified)) {
				named = append(named, r.declaration(quantified))
			}
		}
		return with(stub.Existential, r.typ(refs[0]), named)
	}
	return r.literal(at)
}

// with adds declarations to a type, if there are any.
func with(form stub.Form, t *stub.Type, decls []*stub.Decl) *stub.Type {
	if len(decls) == 0 {
		return t
	}
	return &stub.Type{Form: form, Of: t, Decls: decls}
}

func (r *reader) refinements(class int) (decls []*stub.Decl) {
	for _, d := range r.declarations(r.members[class]) {
		if d.Kind < stub.Class {
			d.Flags = stub.Deferred
			decls = append(decls, d)
		}
	}
	return decls
}

func isWildcard(s symbol) bool {
	return s.has(flagExistential) && (strings.HasPrefix(s.name, "_$") || strings.HasPrefix(s.name, "?")) && !strings.HasSuffix(s.name, ".type")
}

// prefix is nil for a name that needs none.
func (r *reader) prefix(at int) *stub.Type {
	if tag := r.entries[at].tag; tag == noPrefix || tag == thisType && r.symbol(r.refs(at, 1)[0]).name == refinementName {
		return nil
	}
	return r.typ(at)
}

func (r *reader) reference(at int) *stub.Type {
	refs := r.refs(at, 2)
	s := r.symbol(refs[1])
	if isWildcard(s) {
		r.types[at] = &stub.Type{Form: stub.Literal, Name: "_"} // its bounds may mention it
		return r.typ(s.info)
	}
	args := r.all(refs[2:])
	switch {
	case len(args) == 1 && s.name == "<byname>":
		return &stub.Type{Form: stub.ByName, Of: args[0]}
	case len(args) == 1 && (s.name == "<repeated>" || s.name == "<repeated...>"):
		return &stub.Type{Form: stub.Repeated, Of: args[0]}
	}
	var t *stub.Type
	if s.tag == aliasSymbol && s.name == "Λ$" { // what the kind-projector plugin makes of Either[E, *]
		t = r.typ(s.info)
	} else {
		t = r.member(r.prefix(refs[0]), s)
	}
	if len(args) == 0 {
		return t
	}
	return &stub.Type{Form: stub.Applied, Of: t, Args: args}
}

// member selects a symbol.
func (r *reader) member(prefix *stub.Type, s symbol) *stub.Type {
	switch {
	case !s.term && s.tag != externalObject && !s.has(flagObject):
		return &stub.Type{Name: s.name, Of: prefix}
	case s.name == "<root>", s.name == "_root_", s.name == "<empty>":
		return &stub.Type{Form: stub.Package}
	case !isLocal(s.tag):
		return stub.Select(prefix, s.name)
	}
	return &stub.Type{Form: stub.Term, Name: s.name, Of: prefix}
}

// this is the instance of a class, or the object or package whose class it is.
func (r *reader) this(class int) *stub.Type {
	r.Enter()
	defer r.Leave()
	s, prefix := r.symbol(class), &stub.Type{Form: stub.Package}
	if s.name == refinementName {
		return &stub.Type{Form: stub.Literal, Name: "this.type"}
	}
	if s.owner != absent && r.entries[s.owner].tag != noSymbol {
		prefix = r.this(s.owner)
	}
	return stub.ThisOf(r.member(prefix, s))
}

func (r *reader) literal(at int) *stub.Type {
	e := r.entries[at]
	var value int64 // big-endian and signed
	for i, b := range e.body[:min(len(e.body), 8)] {
		if value = value<<8 | int64(b); i == 0 {
			value = int64(int8(b))
		}
	}
	var text string
	switch e.tag {
	case unitLiteral:
		return stub.InScala("Unit")
	case nullLiteral:
		return stub.InScala("Null")
	case booleanLiteral:
		text = strconv.FormatBool(value != 0)
	case byteLiteral, shortLiteral, intLiteral:
		text = strconv.FormatInt(value, 10)
	case longLiteral:
		text = strconv.FormatInt(value, 10) + "L"
	case charLiteral:
		return stub.Char(uint16(value))
	case floatLiteral:
		return stub.Float(float64(math.Float32frombits(uint32(value))), 32)
	case doubleLiteral:
		return stub.Float(math.Float64frombits(uint64(value)), 64)
	case stringLiteral:
		raw := r.entries[r.refs(at, 1)[0]].body
		r.Spend(len(raw))
		text = stub.Quote(string(raw), '"')
	case classLiteral:
		return stub.ClassOf(r.typ(r.refs(at, 1)[0]))
	case enumLiteral:
		return r.this(r.refs(at, 1)[0])
	default:
		r.misplaced(at, "a type")
	}
	return &stub.Type{Form: stub.Literal, Name: text}
}
