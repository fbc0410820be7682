package notation

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"skel/index/internal/deps/jvm/classfile"
)

var scalaPrimitives = map[classfile.Kind]string{
	'B': "Byte", 'C': "Char", 'D': "Double", 'F': "Float", 'I': "Int", 'J': "Long", 'S': "Short", 'Z': "Boolean", 'V': "Unit",
}

var scalaBuiltins = map[string]string{
	classfile.Object: "Any", "scala/runtime/Nothing$": "Nothing", "scala/runtime/Null$": "Null", "scala/runtime/BoxedUnit": "Unit",
}

func (p *Printer) scalaType(t classfile.Type) string {
	switch t.Kind {
	case classfile.ClassType:
		return p.scalaClassType(t)
	case classfile.Variable:
		return t.Name
	case classfile.Array:
		return "Array[" + p.scalaType(t.Args[0]) + "]"
	case classfile.Wildcard:
		return "_"
	case classfile.Extends:
		return "_ <: " + p.scalaType(t.Args[0])
	case classfile.Super:
		return "_ >: " + p.scalaType(t.Args[0])
	}
	return scalaPrimitives[t.Kind]
}

func isFunction(t classfile.Type) bool {
	return len(t.Args) > 0 && t.Name == "scala/Function"+strconv.Itoa(len(t.Args)-1)
}

func isTuple(t classfile.Type) bool {
	return len(t.Args) > 1 && t.Name == "scala/Tuple"+strconv.Itoa(len(t.Args))
}

func (p *Printer) scalaClassType(t classfile.Type) string {
	switch {
	case scalaBuiltins[t.Name] != "":
		return scalaBuiltins[t.Name]
	case isTuple(t):
		return enclose("(", t.Args, ")", p.scalaType)
	case isFunction(t):
		params, result := t.Args[:len(t.Args)-1], t.Args[len(t.Args)-1]
		from := join(params, ", ", p.scalaType)
		if len(params) != 1 || isFunction(params[0]) || isTuple(params[0]) {
			from = "(" + from + ")"
		}
		return from + " => " + p.scalaType(result)
	case strings.HasSuffix(t.Name, "$"):
		return p.className(t.Name) + ".type"
	}
	return p.className(t.Name) + enclose("[", t.Args, "]", p.scalaType)
}

func (p *Printer) scalaTypeParams(params []classfile.TypeParam) string {
	return enclose("[", params, "]", func(param classfile.TypeParam) string {
		bounds := written(param.Bounds)
		return param.Name + when(len(bounds) > 0, " <: "+join(bounds, " with ", p.scalaType))
	})
}

func scalaAccess(flags classfile.Flags) string {
	return when(flags.Has(classfile.Protected), "protected ") + when(flags.Has(classfile.Private), "private ")
}

func (p *Printer) scalaClass(class *classfile.Class) string {
	keyword := when(class.Flags.Has(classfile.Abstract), "abstract ") + when(class.Flags.Has(classfile.Final), "final ") + "class "
	switch {
	case IsObject(&class.Header):
		keyword = "object "
	case class.Flags.Has(classfile.Interface):
		keyword = "trait "
	}
	parents := join(written(class.Supertypes), " with ", func(t classfile.Type) string {
		return when(isFunction(t), "(") + p.scalaType(t) + when(isFunction(t), ")")
	})
	return scalaAccess(class.Flags) + keyword + Simple(class.Name) + p.scalaTypeParams(class.TypeParams) + when(parents != "", " extends "+parents)
}

// ScalaKeyword is "val" or "var" for a field or the accessor of one, else "def".
func ScalaKeyword(owner *classfile.Class, m *classfile.Member) string {
	declares := func(name string, field bool) bool {
		return slices.ContainsFunc(owner.Members, func(other classfile.Member) bool { return other.Name == name && other.Field == field })
	}
	switch {
	case m.Field && m.Flags.Has(classfile.Final):
		return "val"
	case m.Field:
		return "var"
	case len(m.Params) > 0 || !owner.Scala || !declares(m.Name, true):
		return "def"
	case declares(m.Name+"_$eq", false):
		return "var"
	}
	return "val"
}

// IsScalaPlumbing reports whether another member already stands for m: a nested object for
// the field or method that gives it, a var for its setter, an accessor for its private field.
func IsScalaPlumbing(owner *classfile.Class, m *classfile.Member) bool {
	getter, isSetter := strings.CutSuffix(m.Name, "_$eq")
	switch {
	case m.Field && !m.Flags.Has(classfile.Public):
		return true
	case isSetter:
		return ScalaKeyword(owner, &classfile.Member{Name: getter}) == "var"
	}
	return len(m.Params) == 0 && strings.HasSuffix(m.Type.Name, "$") && m.Type.Name == strings.TrimSuffix(owner.Name, "$")+"$"+m.Name+"$"
}

func (p *Printer) scalaMember(owner *classfile.Class, m *classfile.Member, name string) string {
	params := make([]string, len(m.Params))
	for i, param := range m.Params {
		if isVarargs(m, i) {
			params[i] = p.scalaType(param.Type.Args[0]) + "*"
		} else {
			params[i] = p.scalaType(param.Type)
		}
		// The compiler numbers what the source leaves unnamed: x$1, evidence$2.
		if name := decode(param.Name); name != "" && !strings.ContainsAny(name, ".$") {
			params[i] = name + ": " + params[i]
		}
	}
	list := "(" + strings.Join(params, ", ") + ")"
	if m.Name == classfile.Constructor {
		return scalaAccess(m.Flags) + "new" + p.scalaTypeParams(owner.TypeParams) + list
	}
	// A class file cannot tell f from f(); by convention only an action has the parentheses.
	if len(params) == 0 && m.Type.Kind != 'V' {
		list = ""
	}
	return scalaAccess(m.Flags) + ScalaKeyword(owner, m) + " " + WithColon(name+p.scalaTypeParams(m.TypeParams)+list) + " " + p.scalaType(m.Type)
}

// WithColon puts a colon after Scala text, apart from an operator that would swallow it.
func WithColon(text string) string {
	if last, _ := utf8.DecodeLastRuneInString(text); unicode.IsLetter(last) || unicode.IsDigit(last) || last == ')' || last == ']' {
		return text + ":"
	}
	return text + " :"
}
