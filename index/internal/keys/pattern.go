// Package keys finds string keys in a file: the routes, events, tasks and the like through which one part of a
// program reaches another. An extractor shows it calls and decorators through a Source, and it matches them against
// Patterns. It knows no language and no framework: a framework is a Pack, which is data.
package keys

import (
	"strings"

	"skel/index/internal/facts"
)

// A Pattern describes the shape of code that registers or triggers a key. It never names a key.
// docs/call-shapes.md explains each field as a setting.
type Pattern struct {
	// Call is the end of the callee: "useMethod" is a plain call, "callbacks.add" also matches "this.callbacks.add",
	// "*.on" takes any receiver and "router.get" also any known router. "*" within a name matches any text.
	// A receiver with a capital also matches any variable that is declared with that type.
	// "@Get" is a decorator, "extends Base" a subclass and "= name" an assignment to that name.
	// With Property, it may be the type of a struct literal. With no Call, the pattern is an object literal that has Property, wherever it stands.
	Call string
	Kind facts.KeyKind
	Side Side
	// Key says what names the key.
	Key Naming

	// Argument is the position of the key, from 0, or AnyArgument or NoArgument. A list there holds several keys.
	Argument int
	// Named are the names under which the key may be passed instead.
	Named []string
	// Property, if set, is the property of an object argument that holds the key; with "*", the
	// properties' names are the keys.
	Property string
	// From, if set, is another decorator of the same declaration, whose argument is the key.
	// If it equals Within, it is the class's.
	From string
	// Path stands before the key. A route may have one without any argument.
	Path string
	// Alias is the named argument that gives a route a name besides its path.
	Alias string
	// Regexp says that a path is written as a regular expression.
	Regexp bool

	// Prefix is what the key must start with, such as "/" for a route.
	Prefix string
	// Within, if set, is a Call that must enclose this one. For a decorator it is one of the class, which holds a prefix.
	// A mount is then on the receiver of that call.
	Within string
	// When, if set, is a named argument that must be given, as in "detail=True".
	When string
	// NeedsHandler asks for a function among the later arguments.
	NeedsHandler bool
	// Scoped keys belong to the call's receiver, as an emitter's events do.
	Scoped bool
	// Tentative marks a shape that other code shares; see facts.IfRegistered. A registration may then name its handler
	// even with NeedsHandler, and counts if that is a function of the project.
	Tentative bool

	// Verbs are a route's methods where the call names none. VerbArgument is where it may, or NoArgument.
	Verbs        facts.Verbs
	VerbArgument int
	// Handler is the position of the handler, or of the router that is mounted; with NoArgument it is any later one.
	// HandlerNamed are the names under which it may be passed instead. Of a subclass, they are the methods that handle the key.
	Handler      int
	HandlerNamed []string
	// Through names the calls and members that wrap a handler or a mounted router, as in include(urls) or router.routes().
	// In a mount, "*" is any call that is given a router. In a Chained route, they are the calls that take its handler.
	Through []string
	// HandlerMethod is the method that answers where the handler is an object.
	HandlerMethod string
	// Actions are the routes of a handler that is a class, each of which exists if the class has its member.
	Actions []Action
	// Provides are the actions that a subclass inherits from a framework's class.
	Provides []string
	// Listed routes belong to the list that they stand in, rather than to a receiver.
	Listed bool
	// Module is the variable that holds the routes of a module which a mount names by a string.
	Module string
	// Chained routes take their methods and handlers from the calls that follow, as in route("/a").get(show).
	// Another key takes its handler from the first of those that Through names.
	Chained bool
	// Replaces is facts.Replaces.
	Replaces bool
}

// Special positions of an argument.
const (
	AnyArgument = -1 // the first that is a fitting string
	NoArgument  = -2
)

// Side is what a Pattern's call does.
type Side uint8

// The sides, in the order of SideNames.
const (
	Trigger  Side = iota
	Register      // it gives a key a handler
	Mount         // it puts a router under a path of its receiver, or as a decorator the routes of a class, or of a method's result
	Group         // it returns a router, or hands one to its callback, whose routes lie under a path of its receiver
	Router        // it makes a router that has a prefix of its own
	Limit         // as a decorator or in a subclass's Property, it lists the only methods that a handler answers
)

// SideNames spells each Side.
var SideNames = []string{"trigger", "register", "mount", "group", "router", "limit"}

// Naming says what names a key.
type Naming uint8

// The namings, in the order of NamingNames.
const (
	ByString   Naming = iota // the argument is a string, or a constant that holds one
	ByReceiver               // the key is the symbol on which the method is called
	BySymbol                 // the key is the symbol that the argument names
	ByType                   // the key is the class of the argument, or else of the decorated method's parameter
	ByHandler                // like ByString, but without an argument the key is the decorated function's name
	ByAlias                  // the argument is the Alias of a route; assigned to a name, it is the namespace of the aliases in its file
)

// NamingNames spells each Naming.
var NamingNames = []string{"string", "receiver", "symbol", "type", "handler", "alias"}

// An Action is a member of a class that answers one route.
type Action struct {
	Member string
	Verbs  facts.Verbs
	Path   string // after the class's own
}

// MatchesGlob reports whether text is glob, in which "*" stands for any text.
func MatchesGlob(glob, text string) bool {
	if glob != "" && text != "" && glob[0] != '*' && glob[0] != text[0] {
		return false
	}
	head, rest, starred := strings.Cut(glob, "*")
	if !starred {
		return glob == text
	}
	text, ok := strings.CutPrefix(text, head)
	for ; ok; text = text[1:] {
		if MatchesGlob(rest, text) {
			return true
		}
		if text == "" {
			break
		}
	}
	return false
}

// matchesAny reports whether some glob matches text, and none of those that start with "!".
func matchesAny(globs []string, text string) (matches bool) {
	for _, glob := range globs {
		if excluded, ok := strings.CutPrefix(glob, "!"); ok && MatchesGlob(excluded, text) {
			return false
		}
		matches = matches || MatchesGlob(glob, text)
	}
	return matches
}
