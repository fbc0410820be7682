package classfile

import "strings"

// A Kind is the letter that starts a type in a signature. Those without a name
// here are the primitives and void: B C D F I J S Z V.
type Kind byte

// The kinds of type that are not primitive.
const (
	ClassType Kind = 'L'
	Variable  Kind = 'T'
	Array     Kind = '['
	Wildcard  Kind = '*'
	Extends   Kind = '+'
	Super     Kind = '-'
)

// A Type is a generic or erased type.
type Type struct {
	Kind Kind
	// Name is a ClassType's or a Variable's.
	Name string
	// Args are a ClassType's arguments. Array, Extends and Super have exactly one.
	Args []Type
	// Outer is set for an inner class of a class with arguments: Outer<T>.Inner.
	Outer *Type
}

// A TypeParam declares a type variable.
type TypeParam struct {
	Name   string
	Bounds []Type
}

// A signature is the unread part of a generic signature or, its subset, a descriptor.
type signature struct {
	rest   string
	failed bool
}

func parseClassSignature(text string) (params []TypeParam, supertypes []Type, ok bool) {
	s := signature{rest: text}
	params = s.typeParams()
	for s.rest != "" {
		supertypes = append(supertypes, s.javaType(0))
	}
	return params, supertypes, s.done()
}

// readSignature sets the member's types, or leaves them alone and returns false.
func (m *Member) readSignature(text string) bool {
	s := signature{rest: text}
	read := *m
	read.Params, read.Throws = nil, nil
	if !m.Field {
		read.TypeParams = s.typeParams()
		s.expect('(')
		for !s.failed && !s.accept(')') {
			read.Params = append(read.Params, Param{Type: s.javaType(0)})
		}
	}
	read.Type = s.javaType(0)
	for !m.Field && s.accept('^') {
		read.Throws = append(read.Throws, s.javaType(0))
	}
	if s.done() {
		*m = read
	}
	return s.done()
}

func (s *signature) done() bool { return !s.failed && s.rest == "" }

func (s *signature) fail() { s.rest, s.failed = "", true }

func (s *signature) accept(c byte) bool {
	if s.rest == "" || s.rest[0] != c {
		return false
	}
	s.rest = s.rest[1:]
	return true
}

func (s *signature) expect(c byte) {
	if !s.accept(c) {
		s.fail()
	}
}

func (s *signature) nameBefore(ends string) string {
	end := strings.IndexAny(s.rest, ends)
	if end <= 0 {
		s.fail()
		return ""
	}
	name := s.rest[:end]
	s.rest = s.rest[end:]
	return name
}

func (s *signature) typeParams() (params []TypeParam) {
	if !s.accept('<') {
		return nil
	}
	for !s.failed && !s.accept('>') {
		param := TypeParam{Name: s.nameBefore(":")}
		for s.accept(':') {
			if !strings.HasPrefix(s.rest, ":") { // the class bound may be empty
				param.Bounds = append(param.Bounds, s.javaType(0))
			}
		}
		params = append(params, param)
	}
	return params
}

func (s *signature) javaType(depth int) Type {
	if s.rest == "" || depth > maxDepth {
		s.fail()
		return Type{}
	}
	t := Type{Kind: Kind(s.rest[0])}
	s.rest = s.rest[1:]
	switch t.Kind {
	case 'B', 'C', 'D', 'F', 'I', 'J', 'S', 'Z', 'V', Wildcard:
	case Array, Extends, Super:
		t.Args = []Type{s.javaType(depth + 1)}
	case Variable:
		t.Name = s.nameBefore(";")
		s.expect(';')
	case ClassType:
		return s.classType(depth)
	default:
		s.fail()
	}
	return t
}

func (s *signature) classType(depth int) Type {
	t := Type{Kind: ClassType, Name: s.nameBefore("<.;")}
	for ; depth <= maxDepth; depth++ {
		if s.accept('<') {
			for !s.failed && !s.accept('>') {
				t.Args = append(t.Args, s.javaType(depth+1))
			}
		}
		if !s.accept('.') {
			break
		}
		outer := t
		t = Type{Kind: ClassType, Name: outer.Name + "$" + s.nameBefore("<.;")}
		if outer.Args != nil || outer.Outer != nil {
			t.Outer = &outer
		}
	}
	s.expect(';')
	return t
}
