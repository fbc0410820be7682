package typescript

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/lang"
	"skel/index/internal/lang/internal/extract"
)

// A pendingKey waits for the scopes, to learn what its receiver and constant refer to.
type pendingKey struct {
	site     facts.KeySite
	constant node
	receiver node
	handler  node // a decorated member or a class
	prefix   node // what stands before a route
	mounted  node // the router that is mounted, if the site is a mount
	verb     string
}

// A foundKey is one key as a pattern found it.
type foundKey struct {
	name     string
	at       node // where it is written
	scope    node // the code that belongs to a registration
	handler  node // the first of the expressions that handle it
	constant bool
}

// matchKey records the keys that a call registers or triggers.
func (x *extractor) matchKey(call node, c context) {
	callee := max(x.Child(call, fFunction), x.Child(call, fConstructor))
	if x.Kind(callee) == kAwaitExpression { // see roleOf
		callee = x.operand(callee, 0)
	}
	name := callee
	if x.Kind(callee) == kMemberExpression {
		name = x.Child(callee, fProperty)
	} else if x.Kind(callee) != kIdentifier {
		return
	}
	for _, p := range x.patterns.named(x.Text(name)) {
		decorator := x.Kind(x.Parent(call)) == kDecorator
		if decorator != strings.HasPrefix(p.Call, "@") || !x.calleeMatches(strings.TrimPrefix(p.Call, "@"), callee) {
			continue
		}
		if decorator {
			if x.decoratorKeys(call, p, c) {
				return
			}
			continue
		}
		if p.Mounts {
			x.addMounts(call, x.Child(callee, fObject), c)
			continue
		}
		if p.Within != "" && !x.isWithin(call, p.Within) {
			continue
		}
		if found := x.keysOfCall(call, p); len(found) > 0 {
			pending := pendingKey{receiver: x.Child(callee, fObject)}
			if p.Kind == facts.KeyRoute {
				pending.verb = x.verbOf(call)
			}
			x.addKeys(found, p, pending, c)
			if p.Kind == facts.KeyRoute && p.Registers && x.argument(call, 1) == none {
				x.adoptChain(call, x.marks[found[0].scope].decl)
			}
			return
		}
	}
}

func (x *extractor) calleeMatches(pattern string, callee node) bool {
	if !strings.Contains(pattern, ".") {
		return x.Kind(callee) == kIdentifier && matchesGlob(pattern, x.Text(callee))
	}
	for pattern != "" {
		if pattern == anyRouter {
			if _, known := x.routerValue(callee); known {
				return true
			}
		}
		dot := strings.LastIndexByte(pattern, '.')
		name := callee
		if x.Kind(callee) == kMemberExpression {
			name = x.Child(callee, fProperty)
		}
		if part := pattern[dot+1:]; callee == none || part != "*" && (x.size(name) > maxNameLength || !matchesGlob(part, x.Text(name))) {
			return false
		}
		pattern, callee = pattern[:max(dot, 0)], x.routerOf(x.Child(callee, fObject))
	}
	return true
}

func (x *extractor) isWithin(n node, pattern string) bool {
	for n = x.Parent(n); n != none; n = x.Parent(n) {
		if x.Kind(n) == kCallExpression && x.calleeMatches(pattern, x.Child(n, fFunction)) {
			return true
		}
	}
	return false
}

func (x *extractor) keysOfCall(call node, p *lang.KeyPattern) []foundKey {
	first, last := p.Argument, p.Argument
	if p.Argument == lang.AnyArgument {
		first, last = 0, 2
	}
	for i := first; i <= last; i++ {
		argument, handler := x.bare(x.argument(call, i)), x.argument(call, i+1)
		if p.Property != "" {
			return x.keysOfObject(argument, p)
		}
		if p.Registers && p.Prefix != "" && x.isRequest(call, argument) {
			continue
		}
		if p.NeedsHandler && !x.hasFunctionAfter(argument) {
			continue
		}
		if found := x.keysAt(argument, p, foundKey{scope: x.Child(call, fArguments), handler: handler}); len(found) > 0 {
			return found
		}
	}
	return nil
}

func (x *extractor) hasFunctionAfter(n node) bool {
	for c := range x.Children(x.Parent(x.dressed(n))) {
		if c > n && (x.Kind(c) == kMethodDefinition || x.isFunction(c) || x.isFunction(x.Child(c, fValue))) {
			return true
		}
	}
	return false
}

func (x *extractor) keysOfObject(object node, p *lang.KeyPattern) []foundKey {
	var found []foundKey
	if x.Kind(object) != kObject {
		return nil
	}
	for m := range x.Children(object) {
		switch kind := x.Kind(m); {
		case kind != kPair && kind != kMethodDefinition && kind != kShorthand:
		case p.Property == "*":
			key := foundKey{name: x.memberName(m), at: max(m, x.Child(m, fKey), x.Child(m, fName)), scope: m, handler: max(m, x.Child(m, fValue))}
			if computed := x.operand(key.at, 0); strings.HasPrefix(key.name, "[") {
				key.name, key.at, key.constant = x.Text(computed), computed, true
			}
			found = append(found, key)
		case x.memberName(m) == p.Property && (!p.NeedsHandler || x.hasFunctionAfter(m)):
			return x.keysAt(x.bare(x.Child(m, fValue)), p, foundKey{scope: object})
		}
	}
	return found
}

// matchKeyObject records a key that a plain object describes, such as { hook: "name", callback() {} }.
func (x *extractor) matchKeyObject(object node, c context) {
	if c.local {
		return
	}
	for _, p := range x.patterns.objects {
		x.addKeys(x.keysOfObject(object, p), p, pendingKey{}, c)
	}
}

// matchKeyClass records a key that a subclass holds in a field, such as a service's name.
func (x *extractor) matchKeyClass(class node, c context) {
	base := x.Child(x.extendsClause(class), fValue)
	for _, p := range x.patterns.classes {
		if !x.calleeMatches(strings.TrimPrefix(p.Call, "extends "), base) {
			continue
		}
		for m := range x.Children(x.Child(class, fBody)) {
			if value := x.bare(x.Child(m, fValue)); x.Kind(m) == kFieldDefinition && x.memberName(m) == p.Property {
				x.addKeys(x.keysAt(value, p, foundKey{scope: value}), p, pendingKey{handler: class}, c)
			}
		}
	}
}

// decoratorKeys records a key whose handler is the decorated member. Within names the class's decorator
// that holds the first part of a route. It reports whether it found a key.
func (x *extractor) decoratorKeys(call node, p *lang.KeyPattern, c context) bool {
	member := x.Parent(x.Parent(call))
	if x.Kind(member) == kClassBody {
		for member = x.Parent(call); x.Kind(member) == kDecorator || x.Kind(member) == kComment; {
			member = min(x.Nodes[member].After, node(len(x.Nodes)-1))
			if x.Nodes[member].After == node(len(x.Nodes)) {
				break
			}
		}
	}
	argument, key := x.bare(x.argument(call, max(p.Argument, 0))), foundKey{scope: call, handler: x.Child(member, fName)}
	if p.Property != "" {
		argument = x.property(argument, p.Property)
	}
	found, pending := x.keysAt(argument, p, key), pendingKey{handler: member}
	if p.Within != "" {
		prefix, ok := x.classDecoratorArgument(x.Parent(x.Parent(member)), p.Within)
		if !ok {
			return false
		}
		if text, plain := x.stringValue(argument); argument == none || plain && text == "" {
			key.at = call
			found = []foundKey{key}
		}
		text, plain := x.stringValue(prefix)
		if !plain || len(found) > 0 && found[0].constant {
			text, pending.prefix = "", prefix // only the linker knows a constant
		}
		for i := range found {
			found[i].name = "/" + strings.Trim(strings.Trim(text, "/")+"/"+strings.Trim(found[i].name, "/"), "/")
		}
		if name := strings.ToLower(x.calleeName(call)); name != "all" && slices.Contains(verbNames, name) {
			pending.verb = strings.ToUpper(name)
		}
	}
	c.owner = x.b.Decl(c.owner).Parent
	x.addKeys(found, p, pending, c)
	return len(found) > 0
}

func (x *extractor) classDecoratorArgument(class node, pattern string) (node, bool) {
	for _, holder := range [...]node{class, x.exportOf(class)} {
		for decorator := range x.Children(holder) {
			if call := x.operand(decorator, 0); x.Kind(decorator) == kDecorator && "@"+x.calleeName(call) == pattern {
				argument := x.argument(call, 0)
				if x.Kind(argument) == kObject {
					argument = x.property(argument, "path")
				}
				if x.Kind(argument) == kArray {
					argument = x.operand(argument, 0)
				}
				return argument, true
			}
		}
	}
	return none, false
}

// keysAt returns the keys that the expression n spells.
func (x *extractor) keysAt(n node, p *lang.KeyPattern, key foundKey) []foundKey {
	switch x.Kind(n) {
	case kArray, kTernaryExpression:
		var found []foundKey
		for c := range x.Children(n) {
			if x.isOperand(c) && x.Nodes[c].Field != fCondition {
				found = append(found, x.keysAt(x.bare(c), p, key)...)
			}
		}
		return found
	case kIdentifier, kMemberExpression:
		// A constant's prefix cannot be checked here, so the call must be surely a router's.
		handled := p.Registers && p.Kind == facts.KeyRoute && key.handler != none && x.Kind(key.handler) != kObject && !strings.HasPrefix(p.Call, "*.")
		key.name, key.constant = x.Text(n), true
		if !x.isConstant(n) || p.Prefix != "" && !handled {
			return nil
		}
	default:
		key.name = x.keyText(n, p.Kind)
	}
	if key.at = n; key.name == "" || !key.constant && !strings.HasPrefix(key.name, p.Prefix) || len(key.name) > maxNameLength || strings.ContainsAny(key.name, "\r\n") {
		return nil
	}
	return []foundKey{key}
}

// isConstant goes by convention: only a constant, or what holds constants, starts with a capital.
func (x *extractor) isConstant(n node) bool {
	if !x.isDottedName(n) {
		return false
	}
	last := x.Text(x.Child(n, fProperty))
	return startsUpper(x.Text(n)) || startsUpper(last) && last == strings.ToUpper(last)
}

// keyText spells a string. In a route, a computed part is a parameter; an event may follow a computed "id/".
func (x *extractor) keyText(n node, kind facts.KeyKind) string {
	text, plain := x.stringValue(n)
	switch {
	case plain:
	case kind == facts.KeyRoute && x.Kind(n) == kBinaryExpression:
		if text = x.keyText(x.Child(n, fLeft), kind); text != "" {
			right, _ := x.stringValue(x.Child(n, fRight))
			if right == "" {
				right = ":param"
			}
			text += right
		}
	case x.Kind(n) == kTemplateString:
		from := x.Nodes[n].Start + 1
		for c := range x.Children(n) {
			if x.Kind(c) == kTemplateSubstitution {
				text += x.Slice(from, x.Nodes[c].Start) + ":param"
				from = x.Nodes[c].End
			}
		}
		text = strings.TrimPrefix(text+x.Slice(from, x.Nodes[n].End-1), ":param")
		if kind != facts.KeyRoute {
			if text, plain = strings.CutPrefix(text, "/"); !plain || strings.Contains(text, ":param") {
				return ""
			}
		}
	}
	if query := strings.IndexByte(text, '?'); kind == facts.KeyRoute && query >= 0 && strings.Contains(text[query:], "=") {
		text = text[:query]
	}
	return text
}

func (x *extractor) addKeys(found []foundKey, p *lang.KeyPattern, pending pendingKey, c context) {
	for _, key := range found {
		k := pending
		k.site = facts.KeySite{Name: x.b.Intern(key.name), Decl: c.owner, Line: x.Nodes[key.at].Line,
			Kind: p.Kind, Registers: p.Registers, Scoped: p.Scoped, Verb: x.b.Intern(k.verb)}
		if key.constant {
			k.constant = key.at
		}
		if p.Registers {
			if x.b.Decl(x.marks[key.scope].decl).Kind == facts.KindKey {
				k.handler = key.scope // another name for the key before it
			}
			k.site.Decl = x.declareKey(key, k.verb, c)
		}
		x.keys = append(x.keys, k)
	}
}

func (x *extractor) declareKey(key foundKey, verb string, c context) facts.DeclID {
	id := x.declare(declaration{at: key.scope, name: key.at, text: key.name, parent: c.owner, kind: facts.KindKey})
	d := x.b.Decl(id)
	if call := x.Parent(key.scope); x.Kind(key.scope) == kArguments {
		callee := x.Child(call, fFunction)
		d.Start = x.Nodes[max(call, x.Child(callee, fProperty))].Line
		d.Doc = x.b.Store(x.docBefore(x.statementOf(call)))
	}
	d.Signature = x.b.Store(strings.TrimSpace(verb + " " + x.handlerText(key.handler)))
	return id
}

// handlerText sums up what handles a key: a function's parameters, a name, an object's methods, a default value.
func (x *extractor) handlerText(first node) string {
	var text string
	for n := first; n != none && x.Contains(x.Parent(first), n); n = x.Nodes[n].After {
		function := x.wrappedFunction(n)
		if x.Kind(n) == kMethodDefinition {
			function = n
		}
		switch kind := x.Kind(n); {
		case function != none:
			x.line = x.line[:0]
			parameters := max(x.Child(function, fParameters), x.Child(function, fParameter))
			x.render(parameters, x.Nodes[parameters].Start, extract.MaxSignature)
			return "(" + strings.TrimSuffix(strings.TrimPrefix(extract.Clip(string(x.line), extract.MaxSignature), "("), ")") + ")"
		case kind == kObject && x.holdsMethods(n, maxObjectNesting-1):
			var names []string
			for m := range x.Children(n) {
				if x.Kind(m) == kMethodDefinition || x.isFunction(x.Child(m, fValue)) {
					names = append(names, x.memberName(m)+"()")
				}
			}
			return extract.Clip(strings.Join(names, " "), extract.MaxSignature)
		case n != first || x.size(n) > extract.MaxInitializer || strings.Contains(x.Text(n), "\n"):
		case kind == kString || kind == kNumber || kind == kLiteral:
			text = "= " + x.Text(n)
		case kind != kObject:
			text = "-> " + x.Text(n)
		}
		if x.Kind(x.Parent(first)) != kArguments {
			break
		}
	}
	return text
}

// receiver returns what n is, and how it is written.
func (x *extractor) receiver(n node) (facts.ExprID, facts.Str) {
	via, _, _ := strings.Cut(x.Text(n), "\n")
	return x.value(n), x.b.Intern(extract.Clip(via, extract.MaxLiteral))
}

func (x *extractor) finishKeys() {
	for _, k := range x.keys {
		k.site.Constant = x.value(k.constant)
		if k.site.Scoped || k.site.Kind == facts.KeyEvent && k.receiver != none {
			receiver := x.bare(k.receiver)
			// on() returns its receiver, so a chain of them shares one.
			for x.Kind(receiver) == kCallExpression && (x.calleeName(receiver) == "on" || x.calleeName(receiver) == "once") {
				receiver = x.bare(x.Child(x.Child(receiver, fFunction), fObject))
			}
			k.site.Receiver, k.site.Via = x.receiver(receiver)
		} else if k.site.Kind == facts.KeyRoute && (k.site.Registers || k.mounted != none) {
			x.finishRoute(&k)
		}
		if handler := x.marks[k.handler].decl; handler != facts.Top && k.site.Registers {
			x.b.Use(x.b.Named(handler), k.site.Decl, k.site.Line, facts.RoleHandler)
		}
		x.b.Key(k.site)
	}
}
