package jvm

import (
	"maps"
	"slices"
	"strings"

	"skel/index/internal/deps"
	"skel/index/internal/deps/jvm/classfile"
	"skel/index/internal/deps/jvm/notation"
	"skel/index/internal/facts"
)

// A member is a field, method, constructor or nested class as seen from one definition.
type member struct {
	// Member has the definition's type arguments filled in. It is zero for a nested
	// class, and for what only Scala source shows.
	classfile.Member
	name      string
	kind      deps.Kind
	owner     *class
	nested    definition
	static    bool
	inherited bool
	// source and decl are set once the member has been found in source.
	source *sourceClass
	decl   facts.DeclID
	// arguments are to be filled into the signature in Scala source.
	arguments notation.TypeArguments
}

// An ancestor is a class with what its type variables stand for in one of its subclasses.
type ancestor struct {
	*class
	bindings bindings
	// arguments say the same for signatures that are Scala's own.
	arguments notation.TypeArguments
}

// A lineage is the state of one walk from a class up through its supertypes.
type lineage struct {
	heir *class
	only string          // the one name that is asked for, or ""
	seen map[string]bool // the members that override those further up
}

// members lists a definition's members, its own first, or only those of one name. Those
// of Object, Annotation and Scala's Mirror count only when asked for by name. Reading Java source for parameter
// names and docs is optional; Scala's source or signature is always read, since its class files mislead.
func (v *view) members(d definition, only string, withSource bool) (members []*member) {
	var types []string
	for _, part := range d.parts() {
		l := &lineage{heir: part, only: only, seen: map[string]bool{}}
		for _, a := range v.ancestors(part) {
			inherited := a.class != part
			if inherited && only == "" && (a.Name == classfile.Object || strings.HasPrefix(a.Name, "scala/deriving/Mirror") || part.Flags.Has(classfile.IsAnnotation)) {
				continue
			}
			if a.Scala && strings.HasSuffix(a.Name, "$sp") { // a copy of its supertype for primitive types
				continue
			}
			var declared []*member
			scala := v.scalaSource(a.class)
			if scala != nil {
				declared = v.scalaMembers(a, scala, l)
			} else {
				declared = v.declared(a, l, func(string) bool { return false })
			}
			// Reading every ancestor's Java source for a list of which little is shown would be slow.
			if withSource && !a.Scala && (!inherited || only != "" && len(declared) > 0) {
				v.joinJava(a.class, declared)
			}
			for _, nested := range v.nestedIn(a.class, d, only) {
				if !slices.Contains(types, nested.name) && (scala == nil || v.private || !scala.hidesType(nested.name)) {
					types, declared = append(types, nested.name), append(declared, nested)
				}
			}
			for _, m := range declared {
				m.inherited, m.arguments, m.static = inherited, a.arguments, m.static || part == d.object && d.class != nil
				if !inherited || m.kind != deps.Constructor {
					members = append(members, m)
				}
			}
		}
	}
	return members
}

// declared lists the ancestor's fields and methods that the heir has and does not override.
func (v *view) declared(a ancestor, l *lineage, ignored func(name string) bool) (members []*member) {
	heir, only, seen, inherited := l.heir, l.only, l.seen, a.class != l.heir
	for i := range a.Members {
		raw := &a.Members[i]
		outline := classfile.OutlineMember{Name: raw.Name, Flags: raw.Flags, Field: raw.Field}
		name, static := notation.MemberName(&a.Header, outline), raw.Flags.Has(classfile.Static)
		switch {
		case name == "", only != "" && name != only, !v.shows(raw.Flags), ignored(name):
			continue
		case a.Scala && notation.IsScalaPlumbing(a.Class, raw):
			continue
		case inherited && (raw.Name == classfile.Constructor || raw.Flags.Has(classfile.Private)):
			continue
		case inherited && static && (heir.Scala || !raw.Field && a.Flags.Has(classfile.Interface)):
			continue
		}
		m := &member{Member: a.bindings.member(*raw, heir), name: name, kind: notation.MemberKind(outline), owner: a.class, static: static && !a.Scala}
		erased, generic := overrideKeys(raw, &m.Member, heir)
		if inherited && (seen[erased] || seen[generic]) {
			continue
		}
		seen[erased], seen[generic] = true, true
		members = append(members, m)
	}
	return members
}

// nestedIn lists a class's member classes. Scala files those of an object under the
// class that forwards to it, so that one is read too when it is not itself shown.
func (v *view) nestedIn(c *class, d definition, only string) (members []*member) {
	names := c.Nested
	if c == d.object && d.class == nil {
		if forwarder, err := c.library.load(strings.TrimSuffix(c.Name, "$")); err == nil {
			names = slices.Concat(names, forwarder.Nested)
		}
	}
	for _, name := range names {
		word := notation.Simple(name)
		if only != "" && word != only || notation.IsShim(name) {
			continue
		}
		nested := v.related(name)
		if main := nested.main(); main != nil && v.shows(main.Flags) && !main.Flags.Has(classfile.Synthetic) {
			members = append(members, &member{
				name: word, kind: notation.ClassKind(main.Flags), owner: c, nested: nested,
				static: c == d.class && d.object != nil && main.Flags.Has(classfile.Static),
			})
		}
	}
	return members
}

// ancestors lists c and its supertypes so that a member comes before any that it overrides:
// subtypes before their supertypes, and classes before interfaces. In Scala the trait
// that is mixed in last comes first, and a class has no precedence.
func (v *view) ancestors(c *class) []ancestor {
	var order []ancestor
	visited := map[string]bool{c.Name: true}
	var visit func(ancestor)
	visit = func(a ancestor) {
		supertypes := slices.Backward(a.Supertypes)
		if c.Scala {
			supertypes = slices.All(a.Supertypes)
		}
		for _, super := range supertypes {
			if visited[super.Name] {
				continue
			}
			visited[super.Name] = true
			if parent := v.related(super.Name).class; parent != nil {
				visit(ancestor{class: parent, bindings: bind(parent.TypeParams, a.bindings.apply(super).Args)})
			} else if !strings.HasPrefix(super.Name, "java/") && v.holder(super.Name) == nil { // a missing JDK has its own note
				v.note("the supertype %s is not on the classpath, so its members are left out", notation.Qualified(super.Name))
			}
		}
		order = append(order, a)
	}
	visit(ancestor{class: c})
	slices.Reverse(order)
	if c.Scala {
		v.passTypeArguments(order)
		return order
	}
	rank := func(a ancestor) int {
		if a.Name == classfile.Object {
			return 2
		} else if a.Flags.Has(classfile.Interface) {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(order[1:], func(a, b ancestor) int { return rank(a) - rank(b) })
	return order
}

// overrideKeys identify a member by its erased parameters, as compiled and as the heir sees them.
func overrideKeys(raw, seen *classfile.Member, heir *class) (erased, generic string) {
	if raw.Field {
		return raw.Name, raw.Name
	}
	params, _, _ := strings.Cut(raw.Descriptor, ")")
	key := []byte(raw.Name + "(")
	for _, param := range seen.Params {
		key = appendErasure(key, param.Type, seen.TypeParams, heir.TypeParams)
	}
	return raw.Name + params, string(key)
}

func appendErasure(key []byte, t classfile.Type, scopes ...[]classfile.TypeParam) []byte {
	t = erase(t, scopes...)
	for ; t.Kind == classfile.Array; t = erase(t.Args[0], scopes...) {
		key = append(key, '[')
		if len(key) > maxKeyLength {
			return key
		}
	}
	key = append(key, byte(t.Kind))
	if t.Kind == classfile.ClassType {
		key = append(append(key, t.Name...), ';')
	}
	return key
}

// Limits that only class files with circular or self-multiplying types reach.
const (
	maxKeyLength  = 1 << 16
	maxBoundChain = 16
	maxTypeSize   = 200
)

var objectType = classfile.Type{Kind: classfile.ClassType, Name: classfile.Object}

// erase replaces a type variable by its first bound, and drops a class's arguments.
func erase(t classfile.Type, scopes ...[]classfile.TypeParam) classfile.Type {
	for range maxBoundChain {
		if t.Kind == classfile.ClassType {
			return classfile.Type{Kind: t.Kind, Name: t.Name}
		} else if t.Kind != classfile.Variable {
			return t
		}
		t = boundOf(t.Name, scopes)
	}
	return objectType
}

func boundOf(variable string, scopes [][]classfile.TypeParam) classfile.Type {
	for _, scope := range scopes {
		for _, param := range scope {
			if param.Name == variable && len(param.Bounds) > 0 {
				return param.Bounds[0]
			}
		}
	}
	return objectType
}

// bindings give type variables their values.
type bindings map[string]classfile.Type

// bind pairs parameters with arguments. A raw supertype has none, and is erased.
func bind(params []classfile.TypeParam, args []classfile.Type) bindings {
	bound := make(bindings, len(params))
	for i, param := range params {
		if len(args) == len(params) && typeSize(args[i]) <= maxTypeSize {
			bound[param.Name] = args[i]
		} else {
			bound[param.Name] = erase(classfile.Type{Kind: classfile.Variable, Name: param.Name}, params)
		}
	}
	return bound
}

func typeSize(t classfile.Type) int {
	size := 1
	if t.Outer != nil {
		size += typeSize(*t.Outer)
	}
	for _, arg := range t.Args {
		size += typeSize(arg)
	}
	return size
}

func (b bindings) apply(t classfile.Type) classfile.Type {
	if value, ok := b[t.Name]; ok && t.Kind == classfile.Variable {
		return value
	}
	t.Args = b.applyAll(t.Args)
	if t.Outer != nil {
		outer := b.apply(*t.Outer)
		t.Outer = &outer
	}
	return t
}

func (b bindings) applyAll(types []classfile.Type) []classfile.Type {
	if len(b) == 0 {
		return types
	}
	types = slices.Clone(types)
	for i, t := range types {
		types[i] = b.apply(t)
	}
	return types
}

// member fills in a member's types. Its own type parameters hide the class's,
// and are renamed where the heir uses the same letter.
func (b bindings) member(m classfile.Member, heir *class) classfile.Member {
	if len(b) == 0 {
		return m
	}
	if len(m.TypeParams) > 0 {
		b, m.TypeParams = maps.Clone(b), slices.Clone(m.TypeParams)
		for i, param := range m.TypeParams {
			name := param.Name
			if slices.ContainsFunc(heir.TypeParams, func(p classfile.TypeParam) bool { return p.Name == name }) {
				name += "1"
			}
			b[param.Name], m.TypeParams[i].Name = classfile.Type{Kind: classfile.Variable, Name: name}, name
		}
		for i, param := range m.TypeParams {
			m.TypeParams[i].Bounds = b.applyAll(param.Bounds)
		}
	}
	m.Params = slices.Clone(m.Params)
	for i, param := range m.Params {
		m.Params[i].Type = b.apply(param.Type)
	}
	m.Type, m.Throws = b.apply(m.Type), b.applyAll(m.Throws)
	return m
}
