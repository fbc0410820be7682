package pickle

import (
	"bytes"
	"strings"

	"skel/index/internal/deps/jvm/scalastub/internal/stub"
)

// The flags of a symbol that are not simply passed on.
const (
	flagMethod      = 1 << 9
	flagObject      = 1 << 10
	flagMutable     = 1 << 12
	flagParam       = 1 << 13
	flagCovariant   = 1 << 16 // on a type
	flagContra      = 1 << 17 // on a type
	flagStable      = 1 << 22
	flagTrait       = 1 << 25 // on a class
	flagDefault     = 1 << 25 // on a parameter
	flagAccessor    = 1 << 27
	flagExistential = 1 << 35
	flagExpanded    = 1 << 36
)

// passedOn gives the meaning of the other bits.
var passedOn = [...]stub.Flags{
	0: stub.Implicit, 1: stub.Final, 2: stub.Private, 3: stub.Protected, 4: stub.Sealed, 5: stub.Override, 6: stub.Case,
	7: stub.Abstract, 8: stub.Deferred, 18: stub.Abstract | stub.Override, 19: stub.ThisOnly, 21: stub.Synthetic,
	26: stub.Synthetic, 28: stub.Synthetic, 29: stub.ClassParam, 31: stub.Lazy, 36: stub.Private,
}

// absent stands for a reference that an entry leaves out.
const absent = -1

// A symbol is an entry that declares a name. An external one has only a name and perhaps an owner.
type symbol struct {
	tag                       byte
	name                      string
	term                      bool
	flags                     uint64
	owner, within, info, self int
}

func isLocal(tag byte) bool  { return typeSymbol <= tag && tag <= valueSymbol }
func isSymbol(tag byte) bool { return noSymbol <= tag && tag <= externalObject }

func (s symbol) has(flags uint64) bool { return s.flags&flags != 0 }

func (r *reader) symbol(at int) symbol {
	s := symbol{tag: r.entries[at].tag, owner: absent, within: absent, info: absent, self: absent}
	if !isSymbol(s.tag) {
		r.misplaced(at, "a symbol")
	} else if s.tag == noSymbol {
		return s
	}
	body := cursor(r.entries[at].body)
	name := r.ref(&body)
	s.name, s.term = r.name(name), r.entries[name].tag == termName
	if len(body) > 0 || isLocal(s.tag) {
		s.owner = r.ref(&body)
	}
	if !isLocal(s.tag) {
		return s
	}
	s.flags, s.info = body.number(), r.ref(&body)
	if s.has(flagExpanded) {
		s.name = r.unexpanded(name)
	}
	if isSymbol(r.entries[s.info].tag) {
		s.within, s.info = s.info, r.ref(&body)
	}
	if s.tag == classSymbol && len(body) > 0 {
		s.self = r.ref(&body)
	}
	return s
}

// unexpanded gives "fa" for cats$syntax$Ops$$fa, the name under which a private member is opened to other classes.
func (r *reader) unexpanded(name int) string {
	raw := r.entries[name].body
	r.Spend(len(raw) / 4)
	at := bytes.LastIndex(raw, []byte("$$"))
	if at <= 0 {
		return r.name(name)
	} else if raw[at-1] == '$' { // an operator follows
		at--
	}
	return stub.Decode(string(raw[at+2:]))
}

// declarations reads the members among the symbols of one owner.
func (r *reader) declarations(symbols []int) (decls []*stub.Decl) {
	r.Enter()
	defer r.Leave()
	// An object is a value, which has the modifiers, and a class, which has the members.
	objects := map[string]int{}
	for _, at := range symbols {
		if s := r.symbol(at); s.tag == objectSymbol {
			objects[s.name] = at
		}
	}
	for _, at := range symbols {
		switch s := r.symbol(at); {
		case s.tag == objectSymbol, s.has(flagParam | flagExistential), s.name == refinementName:
		case strings.HasSuffix(s.name, " "), s.has(flagAccessor) && strings.HasSuffix(s.name, "_="): // the field and the setter of a getter
		case s.tag == classSymbol && r.isClassInfo(s.info):
			value, isObject := objects[s.name]
			if !isObject || !s.has(flagObject) {
				value = at
			}
			decls = append(decls, r.class(at, r.modified(value)))
		case s.tag != classSymbol && r.entries[s.info].tag != noType:
			decls = append(decls, r.declaration(at))
		}
	}
	return decls
}

func (r *reader) isClassInfo(at int) bool {
	if r.entries[at].tag == polyType {
		at = r.refs(at, 1)[0]
	}
	return r.entries[at].tag == classInfo
}

// modified starts a declaration with its name and modifiers.
func (r *reader) modified(at int) *stub.Decl {
	r.Spend(4)
	s := r.symbol(at)
	d := &stub.Decl{Name: s.name}
	for bit, flags := range passedOn {
		if s.has(1 << bit) {
			d.Flags |= flags
		}
	}
	if s.within != absent {
		d.Within = r.symbol(s.within).name
	}
	for _, note := range r.annotations[at] {
		refs := r.refs(note, 2)
		if t := refs[1]; r.entries[t].tag != typeRef || r.symbol(r.refs(t, 2)[1]).name != "deprecated" {
			continue
		}
		d.Flags |= stub.Deprecated
		for _, arg := range refs[2:] {
			if r.entries[arg].tag == stringLiteral {
				d.Deprecation = append(d.Deprecation, r.typ(arg).Name)
			}
		}
	}
	return d
}

func (r *reader) class(at int, d *stub.Decl) *stub.Decl {
	s := r.symbol(at)
	switch {
	case s.has(flagObject):
		d.Kind = stub.Object
	case s.has(flagTrait):
		d.Kind = stub.Trait
	default:
		d.Kind = stub.Class
	}
	for _, parent := range r.refs(r.clauses(d, s.info), 1)[1:] {
		d.Parents = append(d.Parents, r.typ(parent))
	}
	if s.self != absent && d.Kind != stub.Object {
		d.Type = selfType(r.typ(s.self), s.name)
	}
	d.Members = r.declarations(r.members[at])
	return d
}

// selfType leaves out the class itself, which the compiler puts before what was written.
func selfType(t *stub.Type, class string) *stub.Type {
	isClass := func(t *stub.Type) bool { return t.Name == class || t.Form == stub.Applied && t.Of.Name == class }
	if isClass(t) {
		return nil
	} else if t.Form == stub.And && len(t.Args) == 2 && isClass(t.Args[0]) {
		return t.Args[1]
	}
	return t
}

// declaration reads any symbol but a class or an object.
func (r *reader) declaration(at int) *stub.Decl {
	r.Enter()
	defer r.Leave()
	s, d := r.symbol(at), r.modified(at)
	if !isLocal(s.tag) {
		// A type that was copied from another class may keep that class's parameters.
		if d.Type = stub.InScala("Any"); !s.term {
			d.Kind, d.Type = stub.TypeMember, nil
		}
		return d
	}
	d.Type = r.typ(r.clauses(d, s.info))
	switch {
	case !s.term:
		d.Kind = stub.TypeMember
		if d.Type.Form == stub.Bounded {
			d.Type, d.Bounds = nil, d.Type
		}
		if s.has(flagCovariant) {
			d.Flags |= stub.Covariant
		} else if s.has(flagContra) {
			d.Flags |= stub.Contravariant
		}
	case s.has(flagParam):
		if d.Flags &= stub.Implicit; s.has(flagDefault) {
			d.Flags |= stub.HasDefault
		}
	case s.has(flagMethod) && !s.has(flagAccessor):
		d.Kind = stub.Def
	case !d.Flags.Has(stub.Lazy) && (s.has(flagMutable) || s.has(flagAccessor) && !s.has(flagStable)):
		d.Kind = stub.Var
	}
	return d
}

// clauses gives d the parameters that a type starts with, and returns the rest of the type.
func (r *reader) clauses(d *stub.Decl, at int) int {
	for r.entries[at].tag == polyType || r.entries[at].tag == methodType {
		r.Spend(4)
		refs := r.refs(at, 1)
		// A method without parentheses has an empty list of type parameters.
		if len(refs) > 1 || r.entries[at].tag == methodType {
			d.Clauses = append(d.Clauses, r.params(refs[1:], r.entries[at].tag == polyType))
		}
		at = refs[0]
	}
	return at
}

func (r *reader) params(symbols []int, ofTypes bool) (clause stub.Clause) {
	for _, at := range symbols {
		param := r.declaration(at)
		if ofTypes != (param.Kind == stub.TypeMember) {
			r.misplaced(at, "a parameter")
		}
		clause = append(clause, param)
	}
	return clause
}
