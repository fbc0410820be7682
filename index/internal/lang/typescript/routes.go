package typescript

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang/internal/extract"
)

// anyRouter is the name by which patterns see a receiver that is known to be a router, whatever it is called.
const anyRouter = "router"

var verbNames = strings.Fields(verbs)

// noteRouter remembers a variable, field or parameter whose value or type says that it is a router.
func (x *extractor) noteRouter(n, name node) {
	value, annotation := x.bare(x.Child(n, fValue)), x.operand(x.Child(n, fType), 0)
	if x.makesRouter(value) || annotation != none && x.isRouterName(annotation) {
		x.routers[x.Text(name)] = value
	}
}

func (x *extractor) makesRouter(value node) bool {
	callee := max(x.Child(value, fFunction), x.Child(value, fConstructor))
	return callee != none && x.isRouterName(callee)
}

// isRouterName knows the functions that make a router, and the types that declare one.
func (x *extractor) isRouterName(n node) bool {
	switch name := x.Text(max(n, x.Child(n, fProperty), x.Child(n, fName))); name {
	case "express", "Express", "Application", "fastify", "Fastify", "FastifyInstance", "Elysia", "Koa", "polka":
		return true
	default: // a hook's router belongs to a page
		return (strings.HasSuffix(name, "Router") || strings.HasSuffix(name, "Hono")) && !strings.HasPrefix(name, "use")
	}
}

// routerOf looks through a chain of registrations, each of which returns its receiver.
func (x *extractor) routerOf(receiver node) node {
	for receiver = x.bare(receiver); x.argument(receiver, 1) != none; {
		if name := x.calleeName(receiver); name != "use" && !slices.Contains(verbNames, name) {
			break
		}
		receiver = x.bare(x.Child(x.Child(receiver, fFunction), fObject))
	}
	return receiver
}

// routerValue returns what made the router that receiver is, which may be none, and whether it is one.
func (x *extractor) routerValue(receiver node) (node, bool) {
	switch receiver = x.routerOf(receiver); x.Kind(receiver) {
	case kMemberExpression:
		receiver = x.Child(receiver, fProperty)
	case kCallExpression, kNewExpression:
		return receiver, x.makesRouter(receiver)
	}
	value, ok := x.routers[x.Text(receiver)]
	return value, ok
}

// isRequest tells a client's server.post("/a", data) from a router's call of the same shape: unless it
// holds a function, it ends with no handler, or its result is awaited.
func (x *extractor) isRequest(call, path node) bool {
	if x.calleeName(call) == "route" || x.hasFunctionAfter(path) {
		return false
	}
	last := none
	for c := range x.Children(x.Child(call, fArguments)) {
		if x.isOperand(c) {
			last = x.bare(c)
		}
	}
	switch x.Kind(last) {
	case kString, kTemplateString, kNumber, kLiteral, kNull:
		return true
	case kObject:
		for m := range x.Children(last) {
			if x.memberName(m) == "handler" || x.Kind(m) == kSpreadElement && x.Kind(x.Parent(call)) == kExpressionStatement {
				return false
			}
		}
		return true
	}
	return last == path || x.Kind(x.Parent(x.dressed(call))) == kAwaitExpression
}

// property returns the value that an object literal gives to name, or none.
func (x *extractor) property(object node, name string) node {
	for m := range x.Children(object) {
		if x.Kind(m) == kPair && x.memberName(m) == name {
			return x.bare(x.Child(m, fValue))
		}
	}
	return none
}

// verbOf returns the HTTP method that a call registers or requests, or "" for any.
func (x *extractor) verbOf(call node) string {
	name := x.calleeName(call)
	if name == "fetch" && x.argument(call, 1) == none {
		return "GET"
	}
	if !slices.Contains(verbNames, name) {
		name, _ = x.stringValue(max(x.property(x.argument(call, 0), "method"), x.property(x.argument(call, 1), "method")))
	}
	switch name = strings.ToUpper(name); name {
	case "DEL":
		return "DELETE"
	case "ALL", "*":
		return ""
	}
	return name
}

// adoptChain gives a route the handlers that follow it, as in route("/a").get(show).put(update).
func (x *extractor) adoptChain(call node, key facts.DeclID) {
	var handlers []string
	for x.Nodes[call].Field == fObject {
		if call = x.Parent(x.Parent(call)); !slices.Contains(verbNames, x.calleeName(call)) {
			break
		}
		x.marks[x.Child(call, fArguments)].decl = key
		handlers = append(handlers, strings.TrimSpace(x.verbOf(call)+" "+x.handlerText(x.argument(call, 0))))
		x.b.Decl(key).End = x.EndLine(call)
	}
	if handlers != nil {
		x.b.Decl(key).Signature = x.b.Store(extract.Clip(strings.Join(handlers, "; "), extract.MaxSignature))
	}
}

// addMounts records the routers that a call places under its receiver: use("/a", b) or register(b, { prefix: "/a" }).
func (x *extractor) addMounts(call, receiver node, c context) {
	if inner := x.argument(call, 0); x.calleeName(inner) == "mount" { // Koa's use(mount("/a", b))
		call = inner
	}
	path, first := x.property(x.argument(call, 1), "prefix"), 0
	if argument := x.bare(x.argument(call, 0)); x.keyText(argument, facts.KeyRoute) != "" || x.argument(call, 1) != none && path == none && x.isConstant(argument) {
		path, first = argument, 1
	}
	for i := first; i < maxInferred; i++ {
		mounted := x.bare(x.argument(call, i))
		if x.Kind(mounted) == kCallExpression && !x.isLoaded(mounted) {
			// The routes belong to the function that makes the router, or to the router that hands them out.
			callee := x.Child(mounted, fFunction)
			if name := x.calleeName(mounted); x.Kind(callee) == kMemberExpression && (name == "routes" || name == "middleware") {
				callee = x.Child(callee, fObject)
			}
			mounted = callee
		}
		if kind := x.Kind(mounted); kind == kIdentifier || kind == kMemberExpression || x.isLoaded(mounted) {
			x.keys = append(x.keys, pendingKey{receiver: receiver, prefix: path, mounted: mounted,
				site: facts.KeySite{Decl: c.owner, Line: x.Nodes[call].Line, Kind: facts.KeyRoute}})
		}
	}
}

// finishRoute says which router a registration or a mount belongs to.
func (x *extractor) finishRoute(k *pendingKey) {
	k.site.Receiver, k.site.Via = x.receiver(x.routerOf(k.receiver))
	k.site.Mounted, k.site.MountedVia = x.receiver(k.mounted)
	if made, ok := x.routerValue(k.receiver); ok && k.mounted == none {
		k.prefix = x.property(x.argument(made, 0), "prefix")
	}
	if text := x.keyText(k.prefix, facts.KeyRoute); text != "" {
		k.site.Prefix = x.b.String(text)
	} else {
		k.site.Prefix = x.value(k.prefix)
	}
}
