package facts

import (
	"slices"
	"strings"
)

// KeyKind is the sort of a string key.
type KeyKind uint8

// The sorts of string key.
const (
	KeyMethod KeyKind = iota
	KeyEvent
	KeyRoute
	KeySetting
	KeyService
	KeyTask
	KeyCommand // of a command line
)

// KeyKindNames spells each KeyKind.
var KeyKindNames = []string{"method", "event", "route", "setting", "service", "task", "command"}

func (k KeyKind) String() string { return KeyKindNames[k] }

// ParseKeyKind is the inverse of String.
func ParseKeyKind(name string) (KeyKind, bool) {
	i := slices.Index(KeyKindNames, name)
	return KeyKind(i), i >= 0
}

// A KeySite is one place that registers or triggers a string key, or that says where a router's routes are.
type KeySite struct {
	// Name is the key, or a router's prefix, as far as the file spells it. It is empty if it is built at run time.
	Name Str
	// Pieces, if set, are what the linker puts the name together from: Strings, references to constants, Filled and Unknown.
	Pieces List
	// Receiver is the object that the key belongs to: an emitter, a signal, a task's function, a router.
	Receiver Holder
	// Mounted is the router that a Mount places.
	Mounted Holder
	// Handler is what a Conditional registration depends on. Without Actions it must be a function of the project.
	// With them it is a class, which must have one of these members, or with Fallback none. They have spaces between.
	// Any other registration may have a Handler that is an object, and Actions is then the method that answers.
	Handler ExprID
	Actions Str
	// Alias is a name that a route has besides its path, after its namespace and a colon if it has one.
	// A trigger with an Alias names its route by that.
	Alias Str
	// Decl is the KindKey declaration of a registration, or what encloses any other site.
	Decl  DeclID
	Line  uint32
	Verbs Verbs
	Kind  KeyKind
	Side  Side
	Flags KeyFlags
	_     [2]byte
}

// A Holder is an object that keys belong to. It is known by the symbol that Expr refers to, or else by its Name.
type Holder struct {
	Expr ExprID
	// Name is the object as written, shortened. One that starts with UnnamedRouter stands for the result of one call
	// in its file, and one that starts with ParameterRouter for a parameter of a function.
	Name Str
}

// These are followed by a number.
const (
	UnnamedRouter   = "#"
	ParameterRouter = "("
)

// ProvidedPrefix starts the name of a hidden member which says that a framework's base class provides the action.
const ProvidedPrefix = "%provides "

// MethodsMember is a hidden member of a handler. Its Value lists the only HTTP methods that the handler answers.
const MethodsMember = "%methods"

// RequestMember is a hidden member of a function that requests a path which it is given. Its Value lists the HTTP
// methods in a String, and then has the pieces of the URL.
const RequestMember = "%request"

// PathPrefix starts the name of a hidden member. Its type is a Tuple of the pieces of the string that an object literal,
// or the constructor of a subclass, gives to the member of the remaining name.
const PathPrefix = "%path "

// Side is what a KeySite does.
type Side uint8

// The sides. The last two are no keys.
const (
	Triggers  Side = iota
	Registers      // has a KindKey declaration, unless its name is built at run time
	Mounts         // puts the routes of Mounted under the path Name of Receiver
	Prefixes       // Name stands before every route of Receiver
)

// KeyFlags describe a KeySite.
type KeyFlags uint16

// The flags of a KeySite.
const (
	Scoped       KeyFlags = 1 << iota // the key belongs to the Receiver, as an emitter's events do
	BySymbol                          // the key is the Receiver's symbol, such as a signal or a task, and Name is only its label
	ByType                            // the key is the Receiver's class, and Name is only its label
	IfRegistered                      // the call has a common shape, so it counts only if it meets a registration
	Rooted                            // the name counts only if it starts with "/" once it is put together
	Replaces                          // a mount's path stands in place of the router's own prefix
	Fallback                          // see KeySite.Handler
	Based                             // the call is surely a request, so a gap at the start of its name may be a base URL that ends in "/"
	Direct                            // the request goes through no client object and no wrapper, so nothing is put in front of its path
	Relayed                           // its one piece is a Filled, and it is a request if that function has a RequestMember
	Page                              // the route renders a page, which a client's request for data does not mean
)

// Verbs is a set of HTTP methods. The empty set stands for any.
type Verbs uint16

var verbNames = [...]string{"GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "TRACE", "CONNECT"}

// ParseVerb returns the set of the one method that name spells in any case, or the empty set.
func ParseVerb(name string) Verbs {
	for i, verb := range verbNames {
		if strings.EqualFold(name, verb) {
			return 1 << i
		}
	}
	return 0
}

// Meets reports whether a request of one set may be answered by a route of the other.
func (v Verbs) Meets(other Verbs) bool { return v == 0 || other == 0 || v&other != 0 }

func (v Verbs) String() string {
	var names []string
	for i, verb := range verbNames {
		if v&(1<<i) != 0 {
			names = append(names, verb)
		}
	}
	return strings.Join(names, ",")
}
