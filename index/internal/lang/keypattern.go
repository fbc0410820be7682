package lang

import "skel/index/internal/facts"

// A KeyPattern describes a call shape that registers or triggers a string key. It never names a key.
type KeyPattern struct {
	// Call is the end of the callee: "useMethod" is a plain call, "callbacks.add" also matches
	// "this.callbacks.add", "*.on" takes any receiver, "@Get" is a decorator. "*" within a name matches any text.
	// "extends Base" is a subclass whose field Property holds the key.
	// With no Call, the pattern is an object literal that has Property, wherever it stands.
	Call      string
	Kind      facts.KeyKind
	Registers bool
	// Argument is the position of the key, from 0, or AnyArgument. An array there holds several keys.
	Argument int
	// Property, if set, is the property of an object argument that holds the key; with "*", the
	// properties' names are the keys.
	Property string
	// Prefix is what the key must start with, such as "/" for a route.
	Prefix string
	// Within, if set, is a Call that must enclose this one.
	Within string
	// Scoped keys belong to the call's receiver, as an emitter's events do.
	Scoped bool
	// NeedsHandler asks for a function among the later arguments.
	NeedsHandler bool
	// Mounts marks a call that puts the routers among its arguments under a path of its receiver.
	Mounts bool
}

// AnyArgument takes the first argument that is a fitting string.
const AnyArgument = -1
