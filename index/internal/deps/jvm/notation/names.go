// Package notation spells what class files declare as Java or Scala source would, and
// says which names are a compiler's own. It loads nothing.
package notation

import (
	"slices"
	"strings"

	"skel/index/internal/deps"
	"skel/index/internal/deps/jvm/classfile"
)

// operators pairs each character of a Scala operator with its spelling in a class file.
var operators = []string{
	"~", "$tilde", "=", "$eq", "<", "$less", ">", "$greater", "!", "$bang", "#", "$hash", "%", "$percent",
	"^", "$up", "&", "$amp", "|", "$bar", "*", "$times", "/", "$div", "+", "$plus", "-", "$minus",
	":", "$colon", `\`, "$bslash", "?", "$qmark", "@", "$at",
}

var encoder = strings.NewReplacer(operators...)

// Encode spells a Scala name as a class file does: "::" is "$colon$colon".
func Encode(name string) string { return encoder.Replace(name) }

var decoder = func() *strings.Replacer {
	reversed := slices.Clone(operators)
	slices.Reverse(reversed)
	return strings.NewReplacer(reversed...)
}()

// DecodeOperators undoes Encode for one simple name.
func DecodeOperators(name string) string { return decoder.Replace(name) }

// decode undoes Encode and turns any other "$" into a dot. An operator starts a name or follows
// an underscore, which tells Outer$bar, a nested class, from Outer$$bar, the operator "|".
func decode(name string) string {
	if !strings.Contains(name, "$") {
		return name
	}
	var out strings.Builder
	for operatorMayStart := true; name != ""; {
		if symbol, size := operatorAt(name); operatorMayStart && size > 0 {
			out.WriteString(symbol)
			name = name[size:]
			continue
		}
		c := name[0]
		if c == '$' && out.Len() > 0 {
			c = '.'
		}
		out.WriteByte(c)
		operatorMayStart, name = c == '.' || c == '_', name[1:]
	}
	return out.String()
}

func operatorAt(name string) (symbol string, size int) {
	if name[0] != '$' {
		return "", 0
	}
	for i := 0; i < len(operators); i += 2 {
		if rest, ok := strings.CutPrefix(name, operators[i+1]); ok && (rest == "" || rest[0] == '$' || rest[0] == '_') {
			return operators[i], len(operators[i+1])
		}
	}
	return "", 0
}

// Package is the dotted package of a class.
func Package(class string) string {
	return strings.ReplaceAll(class[:max(0, strings.LastIndexByte(class, '/'))], "/", ".")
}

// Path is the names of a class and those around it: "Map.Entry". A Scala object has its class's name.
func Path(class string) string {
	return decode(strings.TrimSuffix(class[strings.LastIndexByte(class, '/')+1:], "$"))
}

// Nested is a class's name within its package. It is Path without any Scala package object.
func Nested(class string) string {
	path := Path(class)
	if _, inner, held := strings.Cut(path, ".package."); held {
		return inner
	}
	return strings.TrimPrefix(path, "package.")
}

// Simple is the last part of a class's name: "Entry".
func Simple(class string) string {
	nested := Nested(class)
	return nested[strings.LastIndexByte(nested, '.')+1:]
}

// Qualified is a class's full name in source: "java.util.Map.Entry".
func Qualified(class string) string {
	return strings.TrimPrefix(Package(class)+"."+Nested(class), ".")
}

// Quoted puts a member's name in backquotes if an address could not hold it otherwise.
func Quoted(name string) string {
	if strings.ContainsAny(name, " .(") {
		return "`" + name + "`"
	}
	return name
}

// IsShim reports whether a class's name alone shows that no source declares it.
func IsShim(class string) bool {
	name := class[strings.LastIndexByte(class, '/')+1:]
	if strings.HasSuffix(name, "-info") || strings.HasPrefix(class, "META-INF/") {
		return true
	}
	if !strings.Contains(name, "$") {
		return name == ""
	}
	_, inner, _ := strings.Cut(Path(name), ".")
	if inner == "" {
		return false
	}
	for part := range strings.SplitSeq(inner, ".") {
		if part == "" || '0' <= part[0] && part[0] <= '9' || part == "class" || part == "sp" || part == "DefaultImpls" || part == "WhenMappings" {
			return true
		}
	}
	return false
}

// MemberName is the name that source uses for a member of the class, or "" if it is
// the compiler's own. A constructor has its class's name in Java, and is "new" in Scala.
func MemberName(class *classfile.Header, m classfile.OutlineMember) string {
	switch {
	case m.Flags.Has(classfile.Synthetic), !m.Field && m.Flags.Has(classfile.Bridge), m.Name == "<clinit>", m.Name == "":
		return ""
	case m.Name == classfile.Constructor && !class.Scala:
		return Simple(class.Name)
	case m.Name == classfile.Constructor && IsObject(class):
		return ""
	case m.Name == classfile.Constructor:
		return "new"
	case !class.Scala && strings.Contains(m.Name[1:], "$"):
		return "" // Kotlin's internal members, and the like
	case !class.Scala:
		return m.Name
	case m.Flags.Has(classfile.Static) && (!m.Field || m.Name == "serialVersionUID"):
		return "" // forwards to the object, implements a trait's method, or stands for an annotation
	}
	if name := decode(m.Name); !strings.ContainsAny(name, ".$") {
		return name
	}
	return ""
}

// IsObject reports whether the class is that of a Scala object.
func IsObject(class *classfile.Header) bool {
	return class.Scala && strings.HasSuffix(class.Name, "$")
}

// IsPackageObject reports whether a class holds what Scala declares at the top level of a package.
func IsPackageObject(class string) bool {
	class = strings.TrimSuffix(class, "$")
	return strings.HasSuffix(class, "/package") || strings.HasSuffix(class, "$package")
}

// ClassKind is the kind of a class in results.
func ClassKind(flags classfile.Flags) deps.Kind {
	switch {
	case flags.Has(classfile.Interface):
		return deps.Interface
	case flags.Has(classfile.Enum):
		return deps.Enum
	}
	return deps.Class
}

// MemberKind is the kind of a member in results.
func MemberKind(m classfile.OutlineMember) deps.Kind {
	switch {
	case m.Field:
		return deps.Field
	case m.Name == classfile.Constructor:
		return deps.Constructor
	}
	return deps.Method
}
