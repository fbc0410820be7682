package facts

import "slices"

// KeyKind is the sort of a string key.
type KeyKind uint8

// The sorts of string key.
const (
	KeyMethod KeyKind = iota
	KeyEvent
	KeyRoute
	KeySetting
	KeyService
)

// KeyKindNames spells each KeyKind.
var KeyKindNames = []string{"method", "event", "route", "setting", "service"}

func (k KeyKind) String() string { return KeyKindNames[k] }

// ParseKeyKind is the inverse of String.
func ParseKeyKind(name string) (KeyKind, bool) {
	i := slices.Index(KeyKindNames, name)
	return KeyKind(i), i >= 0
}

// A KeySite is one place that registers or triggers a string key.
type KeySite struct {
	Name Str
	// Constant refers to the constant that holds the name, when the name is not written out.
	Constant ExprID
	// Receiver is the object that the key belongs to. It counts if Scoped, for an event, or for a route.
	Receiver ExprID
	Via      Str // the receiver as written, shortened
	Verb     Str // a route's HTTP method, if it has just one
	// Prefix is the text that stands before a route's name.
	Prefix ExprID
	// A site with MountedVia is no key: it puts the routes of Mounted, so written, under Prefix of Receiver.
	Mounted    ExprID
	MountedVia Str
	// Decl is the KindKey declaration of a registration, or what encloses a trigger.
	Decl      DeclID
	Line      uint32
	Kind      KeyKind
	Registers bool
	Scoped    bool
	_         byte
}
