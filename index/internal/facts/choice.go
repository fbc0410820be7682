package facts

import "slices"

// These expressions serve languages that try one scope after another until a function in it takes the call.

// Labels for what has no name of its own.
const (
	LastLabel = "%last" // of an argument: it goes to the last parameter, whatever was left out before it
	RestLabel = "%rest" // of a parameter: it takes all further arguments that have no label
	// DefaultMark ends the label of a parameter that may be left out.
	DefaultMark = "="
)

// BuiltinOperator names the Builtin that is the second reading of an operator. It counts as no call.
const BuiltinOperator = "%operator"

// IsOperator reports whether a use is that of an operator, which is the built-in one unless it leads to the project.
func (f *File) IsOperator(use Use) bool {
	e := f.Exprs[use.Expr]
	return e.Op == OpFirst && f.Exprs[e.B].Op == OpBuiltin && f.Str(Str(f.Exprs[e.B].A)) == BuiltinOperator
}

// OfferedMember is the Named expression in an offer for Choice. Beside it an extension has a ReceiverMember.
const OfferedMember = "%offered"

// Labels names the parameters of a Func or the arguments of a Call, "" standing for none. It goes last among their
// type parameters or type arguments. Its list (B) holds Strings.
func (b *Builder) Labels(names []string) ExprID {
	texts := make([]ExprID, len(names))
	for i, name := range names {
		texts[i] = b.String(name)
	}
	return b.shared(Expr{Op: OpLabels, B: uint32(b.List(texts))})
}

// CutLabels parts the type parameters or type arguments of an expression from the Strings of its Labels.
func (f *File) CutLabels(leading []uint32) (types, labels []uint32) {
	last := len(leading) - 1
	if last < 0 || f.Exprs[leading[last]].Op != OpLabels {
		return leading, nil
	}
	return leading[:last], f.List(List(f.Exprs[leading[last]].B))
}

// Suited refers to what name (A) does, unless that is private to another file, is Offered, or cannot take arguments (B), which is
// a Call or Unknown.
func (b *Builder) Suited(name, arguments ExprID) ExprID {
	if name == Unknown {
		return Unknown
	}
	return b.shared(Expr{Op: OpSuited, A: uint32(name), B: uint32(arguments)})
}

// Receiving says what a Choice asks of the receiver.
type Receiving uint8

// The ways of receiving.
const (
	NoReceiver    Receiving = iota // only what is no extension counts
	SomeReceiver                   // there is one, even if its type is unknown
	KnownReceiver                  // there may be none, so an unknown one suits nothing
)

// Choice refers to the declarations among some offers that suit a receiver and arguments best, or to nothing.
// Its list (B) holds the receiver, the arguments as for Suited, and then the sources of offers. A source is a Merge of
// offers or a name for one. If it is a Global or a module's Member, every file that exports the name counts.
//
// The TypeParams of an extension's declaration are those that follow from its receiver.
func (b *Builder) Choice(receiving Receiving, receiver, arguments ExprID, sources ...ExprID) ExprID {
	return b.add(Expr{Op: OpChoice, N: uint8(receiving), B: uint32(b.List(slices.Concat([]ExprID{receiver, arguments}, sources)))})
}

// FirstReading returns what a use means if it can, passing over its second reading, such as the extension that a method may be.
func (f *File) FirstReading(use ExprID) Expr {
	e := f.Exprs[use]
	if e.Op == OpFirst {
		e = f.Exprs[e.A]
	}
	if e.Op == OpSuited {
		e = f.Exprs[e.A]
	}
	return e
}
