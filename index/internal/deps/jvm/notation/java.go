package notation

import (
	"strings"

	"skel/index/internal/deps/jvm/classfile"
)

var javaPrimitives = map[classfile.Kind]string{
	'B': "byte", 'C': "char", 'D': "double", 'F': "float", 'I': "int", 'J': "long", 'S': "short", 'Z': "boolean", 'V': "void",
}

// ErasedName is a type as the last word of its Java spelling, without arguments: "Entry", "int[]", "T".
func ErasedName(t classfile.Type) string {
	switch t.Kind {
	case classfile.ClassType:
		return Simple(t.Name)
	case classfile.Variable:
		return t.Name
	case classfile.Array:
		return ErasedName(t.Args[0]) + "[]"
	}
	return javaPrimitives[t.Kind]
}

func (p *Printer) javaType(t classfile.Type) string {
	switch t.Kind {
	case classfile.ClassType:
		args := enclose("<", t.Args, ">", p.javaType)
		if t.Outer != nil {
			return p.javaType(*t.Outer) + "." + Simple(t.Name) + args
		}
		return p.className(t.Name) + args
	case classfile.Variable:
		return t.Name
	case classfile.Array:
		return p.javaType(t.Args[0]) + "[]"
	case classfile.Wildcard:
		return "?"
	case classfile.Extends:
		return "? extends " + p.javaType(t.Args[0])
	case classfile.Super:
		return "? super " + p.javaType(t.Args[0])
	}
	return javaPrimitives[t.Kind]
}

func (p *Printer) javaTypeParam(param classfile.TypeParam) string {
	if len(written(param.Bounds)) == 0 {
		return param.Name
	}
	return param.Name + " extends " + join(param.Bounds, " & ", p.javaType)
}

func javaAccess(flags classfile.Flags) string {
	return when(flags.Has(classfile.Public), "public ") + when(flags.Has(classfile.Protected), "protected ") + when(flags.Has(classfile.Private), "private ")
}

func (p *Printer) javaClass(class *classfile.Class) string {
	flags := class.Flags
	name := Simple(class.Name) + enclose("<", class.TypeParams, ">", p.javaTypeParam)
	super := class.Supertypes[:min(1, len(class.Supertypes))]
	interfaces := class.Supertypes[len(super):]
	implements := func() string { return enclose(" implements ", interfaces, "", p.javaType) }
	permits := func() string { return enclose(" permits ", class.Permits, "", p.className) }
	sealed := when(len(class.Permits) > 0, "sealed ")
	switch {
	case flags.Has(classfile.IsAnnotation):
		return javaAccess(flags) + "@interface " + name
	case flags.Has(classfile.Interface):
		return javaAccess(flags) + sealed + "interface " + name + enclose(" extends ", interfaces, "", p.javaType) + permits()
	case flags.Has(classfile.Enum):
		return javaAccess(flags) + "enum " + name + implements()
	case class.Record:
		components := join(class.Components, ", ", func(m classfile.Member) string { return p.javaType(m.Type) + " " + m.Name })
		return javaAccess(flags) + "record " + name + "(" + components + ")" + implements()
	}
	return javaAccess(flags) + when(flags.Has(classfile.Abstract), "abstract ") + when(flags.Has(classfile.Static), "static ") +
		when(flags.Has(classfile.Final), "final ") + sealed + "class " + name +
		enclose(" extends ", written(super), "", p.javaType) + implements() + permits()
}

func (p *Printer) javaMember(owner *classfile.Class, m *classfile.Member, name string) string {
	flags := m.Flags
	modifiers := when(flags.Has(classfile.Static), "static ") + when(flags.Has(classfile.Final), "final ")
	if !owner.Flags.Has(classfile.Interface) || flags.Has(classfile.Private) {
		modifiers = javaAccess(flags) + when(flags.Has(classfile.Abstract), "abstract ") + modifiers
	} else if !flags.Has(classfile.Abstract | classfile.Static) {
		modifiers = "default "
	}
	value := ""
	if m.Value != nil {
		value = p.value(*m.Value)
	}
	switch {
	case m.Field && flags.Has(classfile.Enum):
		return name
	case m.Field:
		return modifiers + when(flags.Has(classfile.Volatile), "volatile ") + p.javaType(m.Type) + " " + name + when(value != "", " = "+value)
	case m.Name != classfile.Constructor:
		name = p.javaType(m.Type) + " " + name
	}
	return modifiers + enclose("<", m.TypeParams, "> ", p.javaTypeParam) + name + "(" + p.javaParams(m) + ")" +
		enclose(" throws ", m.Throws, "", p.javaType) + when(value != "", " default "+value)
}

func (p *Printer) javaParams(m *classfile.Member) string {
	params := make([]string, len(m.Params))
	for i, param := range m.Params {
		if isVarargs(m, i) {
			params[i] = p.javaType(param.Type.Args[0]) + "..."
		} else {
			params[i] = p.javaType(param.Type)
		}
		params[i] += when(param.Name != "", " "+param.Name)
	}
	return strings.Join(params, ", ")
}

func isVarargs(m *classfile.Member, param int) bool {
	return m.Flags.Has(classfile.Varargs) && param == len(m.Params)-1 && m.Params[param].Type.Kind == classfile.Array
}
