// Package facts is what one source file says about itself: declarations, imports, exports, uses,
// string keys and words. Nothing here is resolved against another file, so Facts can be cached by
// content. Every table is a flat array of pointer-free records, which the store writes as it is.
package facts

import "strings"

// Str names a string of the same File; 0 is the empty string.
type Str uint32

// DeclID is a place in File.Decls.
type DeclID uint32

// Top is the declaration that stands for the file itself. It owns the top-level code and declarations.
const Top DeclID = 0

// A File holds the facts of one source file. It never changes once built.
type File struct {
	Info Info

	// String s is Text[Bounds[s]:Bounds[s+1]].
	Text   string
	Bounds []uint32

	Decls   []Decl
	Imports []Import
	Aliases []Alias
	Exports []Export // sorted by Hash
	Exprs   []Expr
	Lists   []uint32 // each list is its length, then its elements
	Uses    []Use
	Keys    []KeySite

	Names  []NameKey // parallel to Decls
	ByName []DeclID  // sorted by name hash, then parent, then position

	// The declarations that hold word Words[i] are Postings[WordStart[i]:WordStart[i+1]].
	Words     []uint32 // sorted
	WordStart []uint32
	Postings  []Posting
	Pairs     []uint64 // which words stand side by side; see words.Pair
}

// Info is what is known of a file as a whole.
type Info struct {
	Package        Str // the package that the file declares, in languages that have them
	Problem        Str // why the facts are incomplete, if they are
	ProblemLine    uint32
	Lines          uint32
	Words          uint32 // that are indexed, repeats included
	Tokens         uint32 // estimated, for the whole source
	SkeletonTokens uint32
	Traits         Traits
}

// Traits describe a file.
type Traits uint32

// The traits of a file.
const (
	Generated       Traits = 1 << iota // a header says that a tool wrote it
	Script                             // it shares its top-level names with other scripts
	Stub                               // it only declares what the file beside it, of the same name but for the ending, implements
	Variant                            // other files of its package may declare the same names, for other builds
	HasStructural                      // it declares a Structural interface; set by Finish
	ImportsVariants                    // the several files that one of its imports leads to are builds of one module
	HasAmbient                         // it has an Ambient declaration; set by Finish
	Nominal                            // types match by name alone, and the most specific overload wins rather than the first that fits
	Linearized                         // the bases of a class are searched in the order C3 rather than depth first
	Untyped                            // the type of most values is unknown, so a member's name is often all there is to go by
	// Forwards says that a class of the file may have a ForwardedMember or a DelegatesMember.
	Forwards
	// Attaches says that an import of the file is Attached.
	Attaches
	// HeadsOnly says that its words are only those of its declarations' names, signatures and docs.
	HeadsOnly
	// HasRemote says that it has a Remote declaration.
	HasRemote
	// CallsExtensions says that a method which its receiver lacks may be an Extension from one of the Open imports.
	CallsExtensions
	// Reified says that overloads also differ in their number of type parameters, and in that of a callback's parameters.
	Reified
	// TakesAdditions says that its types, and those that it uses, may get members from an Addition.
	TakesAdditions
	// ByName says that each of its uses means all declarations of the name. It exports every one, members too.
	ByName
	// ExportsAlternatives says that a name which it exports several times means all of those, and not the first.
	ExportsAlternatives
)

// A Decl is one declaration. Overloads and merged declarations are several Decls of one name and parent.
type Decl struct {
	Name      Str
	Signature Str // one line, without the body
	Doc       Str // without comment markers
	// Receiver names the type that this declaration is a member of when it stands outside that type,
	// as a Go method does. Its Parent is then Top, and it must be exported as "Receiver.Name".
	Receiver   Str
	Parent     DeclID // always lower than the declaration's own ID
	Line       uint32 // of the name
	Start, End uint32 // lines, with decorators and without the doc comment
	// Type is what the name evaluates to: a variable's type, a Func, a Static for a class or namespace,
	// an alias's target.
	Type       ExprID
	Supers     List // the types whose members it inherits or implements, as Instance expressions; for a method, its object's
	TypeParams List
	// Spelling, if set, holds a String that spells a method's parameter and result types with a gap for each
	// named type, and then those types. Methods have the same types if all of that is the same.
	Spelling List
	// Value, if set, holds the pieces of a constant's string, or of the path that a function returns, like KeySite.Pieces.
	Value   List
	Flags   Flags
	Length  uint16 // words in the body, capped
	Kind    Kind
	Meaning Meaning
}

// Kind is the sort of a declaration.
type Kind uint8

// The kinds of declaration.
const (
	KindFile Kind = iota
	KindFunction
	KindMethod
	KindConstructor
	KindClass
	KindInterface
	KindType
	KindEnum
	KindVariable
	KindField
	KindNamespace
	KindKey
	// KindTest is a test or a group of tests that has a title in place of a name, as in it("adds tax", …).
	// Its Name is the title and it has no Meaning. A test that is a named function has the NamedTest flag instead.
	KindTest
	// KindNote is a line of the skeleton that is no symbol: a re-export, an index signature.
	KindNote
	KindHeading // of a document; it spans its section
	KindTable   // or a view, of a database
	KindMessage // of Protocol Buffers
)

var kindNames = [...]string{"file", "function", "method", "constructor", "class", "interface", "type", "enum",
	"variable", "field", "namespace", "key", "test", "line", "heading", "table", "message"}

func (k Kind) String() string { return kindNames[k] }

// Callable reports whether declarations of this kind have a body that runs.
func (k Kind) Callable() bool {
	return k == KindFunction || k == KindMethod || k == KindConstructor || k == KindKey || k == KindTest
}

// Meaning tells the namespaces in which a name counts.
type Meaning uint8

// A class has both meanings. A declaration with none cannot be reached by its name.
const (
	AsValue Meaning = 1 << iota
	AsType
	// AsMethod alone keeps a method apart from the field of the same name, as Java does.
	AsMethod
	AsEither = AsValue | AsType
)

// A meaning that is looked for may hold a number of arguments, plus one, above its namespaces.
const (
	argumentsShift = 3
	maxArguments   = 1<<(8-argumentsShift) - 2
)

// MethodOf looks for a method, preferring the type that has an overload for so many arguments.
func MethodOf(arguments int) Meaning {
	if arguments > maxArguments {
		return AsMethod
	}
	return AsMethod | Meaning(arguments+1)<<argumentsShift
}

// Arguments returns the number that was given to MethodOf, if one was.
func (m Meaning) Arguments() (count int, given bool) {
	return int(m>>argumentsShift) - 1, m>>argumentsShift != 0
}

// Flags are a declaration's modifiers.
type Flags uint32

// The flags of a declaration.
const (
	Exported      Flags = 1 << iota // at the top level: other files may use it
	Private                         // of a member
	Protected                       // of a member
	IsStatic                        // reached through its owner's name rather than an instance
	Abstract                        // has no body
	Deprecated                      // marked so
	Local                           // nested in a function
	Ambient                         // visible everywhere without an import
	Implied                         // made by an assignment, or written elsewhere too: left out of skeletons
	Structural                      // an interface that types satisfy without naming it
	Extensible                      // a type whose members may be declared elsewhere in its package; see Decl.Receiver
	EitherSide                      // a member that is reached both through its owner's name and through an instance
	Singleton                       // an object that shares no members with the class of the same name
	Markup                          // its code is a view: it holds JSX or the like
	Internal                        // usable only within its package
	Assigned                        // a field made by an assignment, which may as well mean the inherited member of its name
	NamedTest                       // a function or method that a test runner would run, were it in a test file
	SignatureOnly                   // one way to call a function; a namesake with a body, if there is one, implements them all
	Overloaded                      // calls choose between it and its namesakes, or for a class among its constructors; set by Finish
	Merged                          // has namesakes; set by Finish
	Conditional                     // a registration that is a symbol only if the linker finds its handler; see KeySite.Handler
	// Remote marks an rpc, a method of a schema's service. Its Type is a String, the plain name of its request.
	Remote
	// Companion marks a nested object whose members are also reached through the name of the class around it.
	Companion
	// Partial marks a type of which other files may declare more; see PartsMember.
	Partial
	// Extension marks a function that may be called as a method of its first argument. It is exported under its name
	// after ExtensionPrefix, as a Named expression.
	Extension
	// Apart marks a declaration that shares only its name with others, as a generic type may with a plain one.
	Apart
	// Addition marks a note whose children are members of another type, its Type, which may be declared anywhere. Its
	// TypeParams are inferred from the receiver, and its Supers are the interfaces that it gives that type.
	// The file must export each child, and the note itself if it has Supers, under an AdditionKey.
	Addition
	// TestOnly marks what is built only for tests, in a file that is no test file. All within it has the flag too.
	TestOnly
	// Offered marks a member that extends another type, so that it is no member of its class's instances; see Choice.
	Offered
	// Prototype marks a function or variable that is only announced here; see graph.Counterparts.
	Prototype
	// Macro marks what the preprocessor replaces.
	Macro
)

// An Import is one module that the file refers to.
type Import struct {
	Spec  Str
	Line  uint32
	Flags ImportFlags
}

// ImportFlags say how an import is used.
type ImportFlags uint32

// The flags of an import.
const (
	ReexportsAll ImportFlags = 1 << iota // the module's exports are this file's too
	Reexports                            // the file passes on some of its names, and imports none
	Open                                 // Global expressions look among the module's exports, in import order
	Unwritten                            // implied, like a file's own package: not shown, and no import edge
	Tentative                            // one reading of an ambiguous import: not shown, and may resolve to nothing
	Qualified                            // Spec is the dotted name of what is imported; it ends in "*" for all that a package or type holds
	WholePackage                         // it leads to every file of a package, and depends only on those of which something is used
	Required                             // it is loaded by a call, for which a package may offer other files
	Alternatives                         // any of the files that it leads to may be the module, so a member is that of each that has it
	// Supplied is like Open, for the files whose exports a build tool imports where they are used. In most projects it
	// leads nowhere. A file's default export goes by its language's SuppliedName.
	Supplied
	// Attached makes the file that Spec is the relative path of a source in this file's language, as a component does
	// its template. The importing file must have the trait Attaches.
	Attached
	// Host leads from a file that is Attached to those that attach it, whatever its Spec.
	Host
	// TypeOnly is written so that only a type checker follows it.
	TypeOnly
	// Deferred is loaded when some code runs, rather than with the file.
	Deferred
	// Additions leads to the files in which an Addition is looked for.
	Additions
)

// An Alias is a name by which the file knows, or passes on, something from another module.
type Alias struct {
	Name Str
	Expr ExprID
}

// An Export offers a name to other files. The empty name is what the module as a whole stands for.
type Export struct {
	Hash uint32 // of the name
	Name Str
	Expr ExprID
	Line uint32
	// Unlisted keeps it from the files that re-export this one whole.
	Unlisted bool
	_        [3]byte
}

// A Use is one occurrence of a name that may refer to a declaration.
type Use struct {
	Expr ExprID // a Named, Global, Member, Module or First expression
	Call ExprID // the Call or New whose arguments choose among overloads, or Unknown
	From DeclID
	Line uint32
	Role Role
	_    [3]byte
}

// Role is how a name is used, or how two declarations are related.
type Role uint8

// The linker derives the last four roles; extractors emit the rest.
const (
	RoleRead Role = iota
	RoleCall
	RoleWrite // the target of an assignment, an increment or a deletion
	RoleSet   // of a field, by a literal that is expected to have the field's owner as its type
	RoleType
	RoleReexport   // to a declaration that is passed on under another address
	RoleHandler    // from a key to the declaration that handles it without being named there
	RoleInherits   // from a type to its supertype
	RoleOverrides  // from a member to the one that it overrides or implements
	RoleInstanceOf // from an exported variable to the class of its value
	RoleMemberOf   // from a declaration with a Receiver to that type
)

// IsUse reports whether the role is an occurrence in code rather than a relation.
func (r Role) IsUse() bool { return r <= RoleType }

// A NameKey lets a search reject a declaration without reading its name.
type NameKey struct {
	Hash    uint32 // see Hash
	Letters uint32 // see Letters
}

// Str returns the text of s.
func (f *File) Str(s Str) string { return f.Text[f.Bounds[s]:f.Bounds[s+1]] }

// Name returns the plain name of d.
func (f *File) Name(d DeclID) string { return f.Str(f.Decls[d].Name) }

// QualifiedName returns the name of d after those of the types around it.
func (f *File) QualifiedName(d DeclID) string {
	switch decl := &f.Decls[d]; {
	case decl.Receiver != 0:
		return f.Str(decl.Receiver) + "." + f.Name(d)
	case decl.Parent != Top:
		return f.QualifiedName(decl.Parent) + "." + f.Name(d)
	}
	return f.Name(d)
}

// NameOfUse returns the name that a use ends in, or "", and whether that is a member of something other than a module.
func (f *File) NameOfUse(use Use) (name string, isMember bool) {
	const mostReadings = 16 // expressions may form cycles
	e := f.Exprs[use.Expr]
	for i := 0; i < mostReadings && (e.Op == OpFirst || e.Op == OpRetyped || e.Op == OpSuited); i++ {
		if name, _ := f.nameIn(f.Exprs[e.A]); e.Op == OpFirst && strings.HasPrefix(name, "%") { // a reading that no source spells
			e = f.Exprs[e.B]
		} else {
			e = f.Exprs[e.A]
		}
	}
	return f.nameIn(e)
}

func (f *File) nameIn(e Expr) (name string, isMember bool) {
	switch e.Op {
	case OpMember:
		return f.Str(Str(e.B)), f.Exprs[e.A].Op != OpModule
	case OpGlobal, OpBuiltin:
		return f.Str(Str(e.A)), false
	}
	return "", false
}
