package facts

import "slices"

// ExprID is a place in File.Exprs.
type ExprID uint32

// Every file has these two expressions.
const (
	Unknown  ExprID = iota // could be anything, so its members are guessed by name
	External               // certainly not of the project, such as a number
)

// List is a place in File.Lists; 0 is the empty list.
type List uint32

// An Expr is a step of the small language in which an extractor says what a name refers to or what type
// a value has; docs/expressions.md follows one line of source through it.
//
// Types and values are not told apart: a type evaluates to "some value of that type".
// Expressions may form cycles. The Builder's methods say what each Op means and what A, B and N hold.
type Expr struct {
	Op       Op
	Variadic bool // a Func takes any number of its last parameter; a Call or New has arguments beyond those listed
	N        uint8
	Optional uint8 // how many parameters of a Func have a default
	A, B     uint32
}

// Op is the sort of an expression.
type Op uint8

// The sorts of expression, each made by the Builder method of the same name.
const (
	OpUnknown Op = iota
	OpForeign
	OpNamed
	OpGlobal
	OpModule
	OpMember
	OpFirst
	OpStatic
	OpSelf
	OpSuper
	OpInstance
	OpTypeParam
	OpFunc
	OpObject
	OpTuple
	OpUnion
	OpMerge
	OpCall
	OpNew
	OpArgument
	OpParam
	OpElement
	OpUnwrap
	OpString
	OpGet
	OpBuiltin
	OpFixed
	OpFilter
	OpRetyped
	OpScalar
	OpOffer
	OpFilled
	OpSlot
	OpLabels
	OpSuited
	OpChoice
)

// Members with a meaning of their own. A language may add more that start with "%".
const (
	// ForwardedMember is an Object of the members that a class passes on from other values, each referring to its origin.
	ForwardedMember = "%forwarded"
	// DelegatesMember is an Object of the values whose members a class passes on whole, each under the name that leads to it.
	DelegatesMember = "%delegates"
	ReceiverMember  = "%receiver" // the type that an offer extends; see Offer
	CallMember      = "%call"     // what calling the value calls
	NewMember       = "%new"      // what constructing it calls
	IndexMember     = "%index"    // the type of value[i]
	AnyMember       = "%any"      // the type of every member that is not declared
	HeadMember      = "%head"     // the first element of a Tuple
	PartsMember     = "%parts"    // refers to each part of a Partial type, the main one first
	AcceptedMember  = "%accepted" // a Tuple of the types that become the owner where that is expected
	ClassMember     = "%class"    // of an instance: refers to its class
	WholeModuleName = ""          // see Export
)

// ExtensionPrefix starts the name under which an Extension is exported.
const ExtensionPrefix = "%extends "

// OfferedName is the export that holds the modules whose names a file offers as its own, where no import leads to them.
const OfferedName = "%offered"

// AdditionKey is the name under which an Addition exports a member for the types of a name, or with "" for all types.
func AdditionKey(typeName, member string) string { return typeName + "." + member }

// Members of an AdditionKey that have a meaning of their own.
const (
	SupersMember = "%supers" // the Addition itself
	TargetMember = "%target" // a child whose type has the members that the receiver lacks
)

// Names by which a prelude tells the linker which arguments suit which parameters.
const (
	AnyType   = "_Any"   // as a direct supertype: every value suits this type
	FinalType = "_Final" // as a direct supertype: this type has no subtypes, and lists all its supertypes
	ValueType = "_Value" // like FinalType, and null does not suit it
	// ConvertedMember is a field whose type the owner becomes where that is expected, as by boxing.
	ConvertedMember = "_converted"
	NullType        = "_null"   // the Scalar that suits every type but a Scalar
	StringType      = "_string" // the Scalar that a String expression is of
)

// A Property is one member of an Object.
type Property struct {
	Name string
	Expr ExprID
	// Refers makes a use of the property a use of what Expr names, not only a value of its type.
	Refers bool
}

// PropertyWidth is the number of list elements per Property: name, expression, and 1 if it refers.
const PropertyWidth = 3

// List returns the elements of l.
func (f *File) List(l List) []uint32 { return f.Lists[l+1 : uint32(l)+1+f.Lists[l]] }

// Named refers to declaration d (A) of this file, or to its namesake with the meaning that is wanted.
func (b *Builder) Named(d DeclID) ExprID { return b.shared(Expr{Op: OpNamed, A: uint32(d)}) }

// Global refers to a name (A) that the file does not bind: one from an Open import, an Ambient
// declaration or the language's prelude.
func (b *Builder) Global(name string) ExprID {
	return b.shared(Expr{Op: OpGlobal, A: uint32(b.Intern(name))})
}

// Module is the module of import number index (A). Its members are its exports.
func (b *Builder) Module(index int) ExprID { return b.shared(Expr{Op: OpModule, A: uint32(index)}) }

// Member refers to member name (B) of owner (A), declared there or inherited.
func (b *Builder) Member(owner ExprID, name string) ExprID {
	return b.shared(Expr{Op: OpMember, A: uint32(owner), B: uint32(b.Intern(name))})
}

// MemberAs is like Member, but looks for the given meaning (N) whatever the use.
func (b *Builder) MemberAs(owner ExprID, name string, meaning Meaning) ExprID {
	return b.shared(Expr{Op: OpMember, A: uint32(owner), B: uint32(b.Intern(name)), N: uint8(meaning)})
}

// Builtin is like Global, but passes over the Open imports.
func (b *Builder) Builtin(name string) ExprID {
	return b.shared(Expr{Op: OpBuiltin, A: uint32(b.Intern(name))})
}

// Get is the result of what name (A) refers to if that is a function that needs no arguments, and else its
// value. It serves languages in which a field may stand in for a method. B holds type arguments.
func (b *Builder) Get(name ExprID, typeArgs ...ExprID) ExprID {
	return b.application(OpGet, name, typeArgs, nil)
}

// First is first (A) if that leads anywhere, else second (B).
func (b *Builder) First(first, second ExprID) ExprID {
	if first == Unknown {
		return second
	}
	return b.shared(Expr{Op: OpFirst, A: uint32(first), B: uint32(second)})
}

// Static is the class, enum or namespace d (A) itself. Its members are the IsStatic children of d.
func (b *Builder) Static(d DeclID) ExprID { return b.shared(Expr{Op: OpStatic, A: uint32(d)}) }

// Self is an instance of d (A), as its own methods see it.
func (b *Builder) Self(d DeclID) ExprID { return b.shared(Expr{Op: OpSelf, A: uint32(d)}) }

// Super has the members that d (A) inherits.
func (b *Builder) Super(d DeclID) ExprID { return b.shared(Expr{Op: OpSuper, A: uint32(d)}) }

// Instance is a value of the type that name (A) refers to, with type arguments (B).
func (b *Builder) Instance(name ExprID, typeArgs ...ExprID) ExprID {
	return b.shared(Expr{Op: OpInstance, A: uint32(name), B: uint32(b.List(typeArgs))})
}

// TypeParam is a new type parameter with a constraint (A) and a default (B), which may be Unknown.
func (b *Builder) TypeParam(constraint, fallback ExprID) ExprID {
	return b.add(Expr{Op: OpTypeParam, A: uint32(constraint), B: uint32(fallback)})
}

// Func is a function that returns result (A). Its list (B) holds N type parameters, then the parameters' types.
func (b *Builder) Func(typeParams, params []ExprID, variadic bool, result ExprID) ExprID {
	return b.FuncWithDefaults(typeParams, params, 0, variadic, result)
}

// FuncWithDefaults is a Func of whose parameters a call may leave out so many (Optional).
func (b *Builder) FuncWithDefaults(typeParams, params []ExprID, optional int, variadic bool, result ExprID) ExprID {
	e := b.withLists(OpFunc, result, typeParams, params)
	e.Variadic, e.Optional = variadic, uint8(min(optional, maxCount))
	return b.shared(e)
}

// Arity returns how many arguments a Func needs, and how many parameters it has.
func (f *File) Arity(fn Expr) (least, params int) {
	params = len(f.List(List(fn.B))) - int(fn.N)
	least = params - int(fn.Optional)
	if fn.Variadic {
		least--
	}
	return max(least, 0), params
}

// Object is a value with the given properties (B).
func (b *Builder) Object(properties []Property) ExprID {
	flat := make([]ExprID, 0, len(properties)*PropertyWidth)
	for _, p := range properties {
		refers := ExprID(0)
		if p.Refers {
			refers = 1
		}
		flat = append(flat, ExprID(b.Intern(p.Name)), p.Expr, refers)
	}
	return b.shared(Expr{Op: OpObject, B: uint32(b.List(flat))})
}

// Tuple is a fixed sequence (B), taken apart by Element.
func (b *Builder) Tuple(elements ...ExprID) ExprID {
	return b.shared(Expr{Op: OpTuple, B: uint32(b.List(elements))})
}

// Filled is a piece of a key's name: the string that a function (A) returns. Each argument (B) is a Tuple of pieces,
// of which a null has none. Variadic says that others are passed by name. Like Slot, it is only spelled, and has no type.
func (b *Builder) Filled(function ExprID, arguments []ExprID, hasNamed bool) ExprID {
	return b.add(Expr{Op: OpFilled, A: uint32(function), B: uint32(b.List(arguments)), Variadic: hasNamed})
}

// Slot is a piece of the string that a function returns or requests: its parameter number N. With pieces (B), it
// stands for those if the parameter is given a value, and else for nothing.
func (b *Builder) Slot(position int, pieces ...ExprID) ExprID {
	if position > maxCount {
		return Unknown
	}
	return b.shared(Expr{Op: OpSlot, N: uint8(position), B: uint32(b.List(pieces))})
}

// Union is one of parts (B): a member is that of every part that has it.
func (b *Builder) Union(parts ...ExprID) ExprID { return b.compound(OpUnion, parts) }

// Merge is all of parts (B) at once: a member is that of the first part that has it.
func (b *Builder) Merge(parts ...ExprID) ExprID { return b.compound(OpMerge, parts) }

// Call is the result of calling callee (A). Its list (B) holds N type arguments, then the arguments.
// Calling a class constructs it.
func (b *Builder) Call(callee ExprID, typeArgs, args []ExprID) ExprID {
	return b.application(OpCall, callee, typeArgs, args)
}

// New is like Call, but a plain function counts as a class.
func (b *Builder) New(callee ExprID, typeArgs, args []ExprID) ExprID {
	return b.application(OpNew, callee, typeArgs, args)
}

// Arguments is a Call of nothing, for a Use. Calls with the same few arguments share one.
func (b *Builder) Arguments(args ...ExprID) ExprID { return b.Call(External, nil, args) }

// WithMoreArguments is a Call or New that has arguments beyond those listed: a spread, or some passed by name.
func (b *Builder) WithMoreArguments(call ExprID) ExprID {
	e := b.file.Exprs[call]
	if e.Op != OpCall && e.Op != OpNew {
		return call
	}
	e.Variadic = true
	return b.shared(e)
}

// Argument is the type that a Call or New (A) expects of argument number index (N).
func (b *Builder) Argument(call ExprID, index int) ExprID { return b.indexed(OpArgument, call, index) }

// Param is the type of parameter number index (N) of function (A).
func (b *Builder) Param(function ExprID, index int) ExprID {
	return b.indexed(OpParam, function, index)
}

// Element is element number index (N) of a Tuple (A), or else the value's IndexMember.
func (b *Builder) Element(of ExprID, index int) ExprID { return b.indexed(OpElement, of, index) }

// Unwrap is member (B) of value (A) if it has one, and else the value itself, as with await.
func (b *Builder) Unwrap(value ExprID, member string) ExprID {
	if value <= External {
		return value
	}
	return b.shared(Expr{Op: OpUnwrap, A: uint32(value), B: uint32(b.Intern(member))})
}

// Fixed is value (A), which depends on no type argument and so is evaluated only once.
func (b *Builder) Fixed(value ExprID) ExprID {
	if value <= External {
		return value
	}
	return b.shared(Expr{Op: OpFixed, A: uint32(value)})
}

// Filter is those alternatives of a union (A) that may have a shape (B), or without keep (N), that may lack it.
// A shape is a type, or an Object whose first member is a String.
func (b *Builder) Filter(union, shape ExprID, keep bool) ExprID {
	if union <= External || shape <= External {
		return union
	}
	e := Expr{Op: OpFilter, A: uint32(union), B: uint32(shape)}
	if keep {
		e.N = 1
	}
	return b.shared(e)
}

// Retyped refers to what name (A) refers to, but has the type of value (B).
func (b *Builder) Retyped(name, value ExprID) ExprID {
	return b.shared(Expr{Op: OpRetyped, A: uint32(name), B: uint32(value)})
}

// Offer is the one among offers (B) whose ReceiverMember suits receiver (A) best. If offers is a Member of a Merge,
// every part is asked for it.
func (b *Builder) Offer(receiver, offers ExprID) ExprID {
	if offers == Unknown {
		return Unknown
	}
	return b.shared(Expr{Op: OpOffer, A: uint32(receiver), B: uint32(offers)})
}

// String is a constant text (A), which may serve as a string key.
func (b *Builder) String(text string) ExprID {
	return b.shared(Expr{Op: OpString, A: uint32(b.Intern(text))})
}

// Scalar is a value of a built-in type that holds nothing of a project's, like a number. It is External but for
// its name (A), by which overloads are chosen. The prelude may declare that name, to say what else accepts it.
func (b *Builder) Scalar(name string) ExprID {
	return b.shared(Expr{Op: OpScalar, A: uint32(b.Intern(name))})
}

// Literal is a Scalar whose value is known. Only the Hash of its text (B) is kept, since it is only ever compared.
func (b *Builder) Literal(name, text string) ExprID {
	return b.shared(Expr{Op: OpScalar, A: uint32(b.Intern(name)), B: Hash(text)})
}

// IsPlain reports whether e is External or made of Scalars, and so has no member of the project's.
func (b *Builder) IsPlain(e ExprID) bool {
	isScalar := func(e uint32) bool { return b.file.Exprs[e].Op == OpScalar }
	if union := b.file.Exprs[e]; union.Op == OpUnion {
		return !slices.ContainsFunc(b.file.List(List(union.B)), func(part uint32) bool { return !isScalar(part) })
	}
	return e == External || isScalar(uint32(e))
}

// Reserve returns an expression that Define fills in later, for those that refer to themselves.
func (b *Builder) Reserve() ExprID { return b.add(Expr{}) }

// Define makes a reserved expression mean the same as value.
func (b *Builder) Define(reserved, value ExprID) { b.file.Exprs[reserved] = b.file.Exprs[value] }

// Expr returns an expression that was built earlier.
func (b *Builder) Expr(e ExprID) Expr { return b.file.Exprs[e] }

// List stores a list of expressions.
func (b *Builder) List(elements []ExprID) List {
	if len(elements) == 0 {
		return 0
	}
	if len(elements) == 1 {
		if l, ok := b.singles[elements[0]]; ok {
			return l
		}
	}
	l := List(len(b.file.Lists))
	b.file.Lists = append(b.file.Lists, uint32(len(elements)))
	for _, e := range elements {
		b.file.Lists = append(b.file.Lists, uint32(e))
	}
	if len(elements) == 1 {
		b.singles[elements[0]] = l
	}
	return l
}

// maxCount is the most that Expr.N holds.
const maxCount = 1<<8 - 1

func (b *Builder) withLists(op Op, a ExprID, leading, rest []ExprID) Expr {
	if len(leading) > 0 {
		leading = leading[:min(len(leading), maxCount)]
		rest = append(leading[:len(leading):len(leading)], rest...)
	}
	return Expr{Op: op, A: uint32(a), N: uint8(len(leading)), B: uint32(b.List(rest))}
}

func (b *Builder) application(op Op, callee ExprID, typeArgs, args []ExprID) ExprID {
	if callee == Unknown {
		return Unknown
	}
	e := b.withLists(op, callee, typeArgs, args)
	if len(typeArgs)+len(args) > 1 { // its list is new, so it has no copy to share
		return b.add(e)
	}
	return b.shared(e)
}

func (b *Builder) indexed(op Op, of ExprID, index int) ExprID {
	if of <= External || index > maxCount {
		return Unknown
	}
	return b.shared(Expr{Op: op, A: uint32(of), N: uint8(index)})
}

func (b *Builder) compound(op Op, parts []ExprID) ExprID {
	var kept []ExprID
	plain := External
	for _, p := range parts {
		switch {
		case p == Unknown:
			plain = Unknown
		case p != External && (len(kept) == 0 || kept[len(kept)-1] != p):
			kept = append(kept, p)
		}
	}
	switch len(kept) {
	case 0:
		return plain
	case 1:
		return kept[0]
	}
	return b.shared(Expr{Op: op, B: uint32(b.List(kept))})
}

func (b *Builder) add(e Expr) ExprID {
	b.file.Exprs = append(b.file.Exprs, e)
	return ExprID(len(b.file.Exprs) - 1)
}

// shared returns the one copy of e, so that the linker evaluates it once.
func (b *Builder) shared(e Expr) ExprID {
	id, ok := b.exprs[e]
	if !ok {
		id = b.add(e)
		b.exprs[e] = id
	}
	return id
}
