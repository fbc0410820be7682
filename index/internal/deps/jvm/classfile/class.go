// Package classfile reads the declarations in a JVM class file. It never loads a second
// class, interprets no bytecode and decides nothing about what is shown. Any input gives
// a class or an error, in time and memory proportional to its size.
package classfile

// Flags are access flags. Some bits mean one thing on a field and another on a method.
type Flags uint16

// The access flags that a declaration can show or be hidden by.
const (
	Public       Flags = 0x0001
	Private      Flags = 0x0002
	Protected    Flags = 0x0004
	Static       Flags = 0x0008
	Final        Flags = 0x0010
	Volatile     Flags = 0x0040 // fields
	Bridge       Flags = 0x0040 // methods
	Varargs      Flags = 0x0080 // methods
	Interface    Flags = 0x0200
	Abstract     Flags = 0x0400
	Synthetic    Flags = 0x1000
	IsAnnotation Flags = 0x2000
	Enum         Flags = 0x4000
)

// Has reports whether any of the given flags is set.
func (f Flags) Has(flags Flags) bool { return f&flags != 0 }

// Names that the format gives a meaning.
const (
	Constructor = "<init>"
	Object      = "java/lang/Object"
)

// A Header is what both a Class and an Outline say about the class itself.
// Class names are in internal form throughout: "java/util/Map$Entry".
type Header struct {
	Name string
	// Flags are those of the source, which for a nested class differ from the file's.
	Flags Flags
	// Outer is the class that this one is a member of, if any.
	Outer string
	// Local marks a local or anonymous class, which no other code can name.
	Local bool
	// Scala marks the output of a Scala compiler.
	Scala bool
}

// A Class is every declaration in one class file.
type Class struct {
	Header
	Marks
	TypeParams []TypeParam
	// Supertypes are the superclass, then the interfaces. Only Object has none.
	Supertypes []Type
	// Members are the fields, then the methods, in the file's order.
	Members []Member
	// Nested names the member classes.
	Nested []string
	// Permits names the subclasses that a sealed class allows.
	Permits    []string
	Record     bool
	Components []Member
	SourceFile string
	// Exports names the packages that a module-info class opens to every module.
	Exports []string
	// Pickle is Scala 2's own signature of a top-level class, still packed as its annotation has it.
	Pickle string
	// Tasty marks a top-level class of Scala 3, whose signature is in a file beside it.
	Tasty bool
}

// Marks are the annotations of a declaration.
type Marks struct {
	Annotations []Annotation
	Deprecated  bool
}

// A Member is a field, method, constructor or record component.
type Member struct {
	Marks
	Name       string
	Descriptor string
	Flags      Flags
	Field      bool
	TypeParams []TypeParam
	// Params are those of the source, without an inner class's hidden outer instance.
	Params []Param
	// Type is a field's type or a method's result.
	Type   Type
	Throws []Type
	// Value is a constant field's value or an annotation element's default.
	Value *Value
}

// A Param has no Name when the class file records none.
type Param struct {
	Name string
	Type Type
}

// An Annotation is one use of an annotation type.
type Annotation struct {
	Type     string
	Elements []Element
}

// An Element is one name = value pair of an Annotation.
type Element struct {
	Name  string
	Value Value
}

// A Value is a constant, an enum constant, a class, an annotation or an array of them.
type Value struct {
	// Literal is a constant as Java spells it, or with Type the name after its dot:
	// an enum constant or "class".
	Literal    string
	Type       *Type
	Annotation *Annotation
	// Items are an array's, which is the Value that has none of the above.
	Items []Value
}

// An Outline is the little that a search needs of a class.
type Outline struct {
	Header
	Supertypes []string
	// Members are the public and protected ones of a class that is one or the other, and not synthetic.
	Members []OutlineMember
}

// An OutlineMember is a Member without its types.
type OutlineMember struct {
	Name  string
	Flags Flags
	Field bool
}
