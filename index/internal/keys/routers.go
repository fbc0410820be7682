package keys

import (
	"bytes"
	"slices"
	"strconv"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/route"
)

// A route's whole path is only known once all files are linked, so each file just says which router a route is on,
// and which routers it puts under which others. A router is known by the symbol that holds it, by the name of a local,
// by the call that returns it or by the parameter that receives it.

// NamesRouter reports whether name is that of a router's type, or of a function that makes one.
func (f *Finder[N]) NamesRouter(name string) bool {
	f.noteImports()
	for i, pack := range f.table.packs {
		if f.on[i] && name != "" && matchesAny(pack.Routers, name) {
			return true
		}
	}
	return false
}

// HasRouters reports whether the file's text may name a router or make a group. If not, HandOn and Store find nothing.
func (f *Finder[N]) HasRouters(text []byte) bool {
	f.noteImports()
	mayHave := func(glob string) bool { return strings.Contains(glob, "*") || bytes.Contains(text, []byte(glob)) }
	for i, pack := range f.table.packs {
		if f.on[i] && slices.ContainsFunc(pack.Routers, mayHave) {
			return true
		}
	}
	for i := range f.table.all {
		if r := &f.table.all[i]; r.Side == Group && f.isOn(r) && mayHave(r.callee[strings.LastIndexByte(r.callee, '.')+1:]) {
			return true
		}
	}
	return false
}

// makesRouter also knows a function by its package, as in gin.New().
func (f *Finder[N]) makesRouter(call N) bool {
	name, qualifier := f.calleeName(call), f.src.Name(f.receiverOf(call))
	if f.NamesRouter(name) {
		return true
	}
	for i, pack := range f.table.packs {
		if f.on[i] && qualifier != "" && slices.Contains(pack.Routers, qualifier+"."+name) {
			return true
		}
	}
	return false
}

// maxRouterSteps bounds the variables and calls through which a router is followed.
const maxRouterSteps = 12

func (f *Finder[N]) isRouter(n N) bool {
	for range maxRouterSteps {
		n = f.chainStart(n)
		switch f.src.Form(n) {
		case Call:
			return f.makesRouter(n) || f.groupRule(n) != nil
		case Name, Member:
			origin := f.src.Origin(n)
			if f.NamesRouter(origin.Type) {
				return true
			}
			n = origin.Value
		default:
			return false
		}
	}
	return false
}

// chainStart looks through a chain of calls that each return their receiver.
func (f *Finder[N]) chainStart(n N) N {
	for f.src.Form(n) == Call && f.receiverOf(n) != f.none {
		name := f.calleeName(n)
		isChain := func(pack *Pack) bool { return slices.Contains(pack.Chains, name) }
		isRegistration := (facts.ParseVerb(name) != 0 || name == "all") && len(f.src.Parts(n)) > 1
		if !isRegistration && !slices.ContainsFunc(f.table.packs, isChain) {
			break
		}
		n = f.receiverOf(n)
	}
	return n
}

// groupRule returns the rule by which n makes a group of routes, or nil.
func (f *Finder[N]) groupRule(n N) *rule {
	if f.src.Form(n) != Call {
		return nil
	}
	for _, r := range f.table.named(f.calleeName(n)) {
		if r.Side == Group && f.isOn(r) && f.calleeMatches(r.callee, f.src.Inner(n)) {
			return r
		}
	}
	return nil
}

// resultOf returns the router that a call stands for.
func (f *Finder[N]) resultOf(call N) holder[N] {
	if f.unnamed[call] == "" {
		if f.unnamed == nil {
			f.unnamed = map[N]string{}
		}
		f.unnamed[call] = facts.UnnamedRouter + strconv.Itoa(len(f.unnamed))
	}
	return holder[N]{name: f.unnamed[call]}
}

func parameterName(position int) string { return facts.ParameterRouter + strconv.Itoa(position) }

// routerOf returns the router that n is.
func (f *Finder[N]) routerOf(n N) holder[N] {
	n = f.chainStart(n)
	for at, step := n, 0; step < maxRouterSteps; step++ {
		if f.groupRule(at) != nil {
			return f.resultOf(at)
		}
		if f.src.Form(at) != Name {
			break
		}
		origin := f.src.Origin(at)
		if origin.Function != f.none {
			if call := f.src.Outer(origin.Function); f.groupRule(call) != nil {
				return f.resultOf(call)
			}
			if f.isFunction(origin.Function) && f.src.Origin(f.src.Target(origin.Function)).IsLocal {
				return f.resultOf(origin.Function) // see HandOn
			}
			return holder[N]{name: parameterName(origin.Position)}
		}
		if !origin.IsLocal {
			break
		}
		n, at = at, f.chainStart(origin.Value)
	}
	return holder[N]{node: n}
}

// routerOfCall returns the router that a call adds to: its receiver, or the list that it stands in.
func (f *Finder[N]) routerOfCall(m match[N]) holder[N] {
	if !m.Listed {
		return f.routerOf(f.receiverOf(m.call))
	}
	for n := m.call; n != f.none; n = f.src.Outer(n) {
		if target := f.src.Target(n); target != f.none {
			return holder[N]{node: target}
		}
		outer := f.src.Outer(n)
		if f.unnamed[outer] != "" {
			return f.resultOf(outer)
		}
		if f.src.Form(f.src.Outer(outer)) == Statement && f.receiverOf(outer) != f.none { // routes.append(…)
			return holder[N]{node: f.receiverOf(outer)}
		}
	}
	return holder[N]{decl: m.owner}
}

// prefixAt spells the path that n gives to a router, which is unknown unless n is a string.
func (f *Finder[N]) prefixAt(n N, r *rule) (k key[N]) {
	if n == f.none {
		return k
	}
	pieces := f.piecesOf(n, true, maxInlined)
	if len(pieces) == 0 && f.src.Form(n) != Text || len(pieces) > maxPieces {
		pieces = []Piece[N]{{}}
	}
	if r.Regexp {
		pieces = f.fromRegexp(pieces)
	}
	text, mayFill := f.outline(pieces)
	if k.name, k.at = route.Declared(text), n; mayFill {
		k.pieces = pieces
	}
	return k
}

func (f *Finder[N]) addMount(m match[N], prefix key[N], mounted holder[N]) {
	s := site[N]{pieces: prefix.pieces, receiver: m.receiver, mounted: mounted, KeySite: facts.KeySite{
		Name: f.b.Intern(prefix.name), Decl: m.owner, Line: f.line(m.call), Kind: facts.KeyRoute, Side: facts.Mounts}}
	if m.Replaces && prefix.at != f.none {
		s.Flags |= facts.Replaces
	}
	f.pending = append(f.pending, s)
}

// mount records the routers that a call places under its receiver: use("/a", b), register(b, { prefix: "/a" }) or
// path("a/", include(b)). It reports whether there were any.
func (f *Finder[N]) mount(m match[N]) bool {
	arguments := f.src.Parts(m.call)
	path := f.argument(m.call, m.Argument, m.Named)
	if m.Property != "" {
		path = f.entry(path, m.Property)
		if path == f.none {
			return false
		}
	} else if m.Handler == NoArgument && m.Argument >= 0 {
		// Without a path, the first argument is a router already.
		if form := f.src.Form(path); form == Text || form == Joined || len(arguments) > 1 && f.isConstant(path) {
			arguments = arguments[min(m.Argument+1, len(arguments)):]
		} else {
			path = f.none
		}
	}
	if m.Handler != NoArgument {
		arguments = []N{f.argument(m.call, m.Handler, m.HandlerNamed)}
	}
	prefix, before := f.prefixAt(path, m.rule), len(f.pending)
	if m.Listed {
		return f.mountList(m, prefix, arguments[0])
	}
	m.receiver = f.routerOfCall(m)
	if f.receiverOf(m.call) == f.none {
		m.receiver = f.resultOf(m.call)
	}
	if m.Within != "" {
		m.receiver = f.routerOf(f.receiverOf(f.enclosing(m.call, m.Within)))
	}
	for _, argument := range arguments {
		f.mountEach(m, prefix, argument)
	}
	return len(f.pending) > before
}

// mountList mounts what a list's entry includes. The routes that are written inside it find it as they are matched.
func (f *Finder[N]) mountList(m match[N], prefix key[N], included N) bool {
	if included == f.none || len(m.Through) > 0 && !slices.Contains(m.Through, f.src.Name(f.calleeOf(included))) {
		return false
	}
	m.receiver = f.routerOfCall(m)
	f.addMount(m, prefix, f.resultOf(m.call))
	m.receiver = f.resultOf(m.call)
	f.mountEach(m, key[N]{}, included)
	return true
}

// mountEach mounts the router that n is, or those that it lists or wraps.
func (f *Finder[N]) mountEach(m match[N], prefix key[N], n N) {
	form, isWrapper := f.src.Form(n), slices.Contains(m.Through, f.src.Name(f.calleeOf(n)))
	switch {
	case form == List:
		for i, element := range f.src.Parts(n) {
			if i == 0 || f.src.Form(element) != Text { // a list's name may follow it
				f.mountEach(m, prefix, element)
			}
		}
	case form == Joined:
		for _, piece := range f.src.Pieces(n) {
			f.mountEach(m, prefix, piece.Node)
		}
	case form == Text && m.Module != "":
		f.addMount(m, prefix, holder[N]{node: n, member: m.Module})
	case isWrapper && form == Call && f.part(n, 0) != f.none:
		f.mountEach(m, prefix, f.part(n, 0))
	case isWrapper && form != Name:
		f.mountEach(m, prefix, f.receiverOf(n))
	case form == Name && f.src.Origin(n).Among != f.none:
		for _, element := range f.src.Parts(f.src.Origin(n).Among) {
			f.addMount(m, prefix, f.routerOf(element))
		}
	case form == Name || form == Member:
		if m.Module != "" && f.src.Origin(n).Value == f.none { // it may be a module
			f.addMount(m, prefix, holder[N]{node: n, member: m.Module})
		}
		f.addMount(m, prefix, f.routerOf(n))
		if origin := f.src.Origin(n); origin.IsLocal && f.src.Form(origin.Value) == Call && !f.isRouter(n) {
			f.mountResult(m, prefix, origin.Value)
		}
	case form == Call:
		f.mountResult(m, prefix, n)
	}
}

// mountResult mounts what a call returns. The routes belong to the function that makes the router.
func (f *Finder[N]) mountResult(m match[N], prefix key[N], call N) {
	rules := f.rulesFor(f.src.Inner(call), callShape)
	switch {
	case f.groupRule(f.chainStart(call)) != nil:
		f.addMount(m, prefix, f.routerOf(call))
	case slices.ContainsFunc(rules, func(r *rule) bool { return r.Listed }):
	case slices.ContainsFunc(rules, func(r *rule) bool { return r.Side == Mount }) && f.receiverOf(call) == f.none:
		f.addMount(m, prefix, f.resultOf(call))
	default:
		f.addMount(m, prefix, holder[N]{node: f.src.Inner(call)})
		if slices.Contains(m.Through, anyWrapper) {
			f.mountWrapped(m, prefix, call)
		}
	}
}

// anyWrapper in a Pattern's Through lets every function wrap a router, as middleware does.
const anyWrapper = "*"

func (f *Finder[N]) mountWrapped(m match[N], prefix key[N], call N) {
	for _, argument := range f.src.Parts(call) {
		switch form := f.src.Form(argument); {
		case form == Call && len(f.src.Parts(call)) == 1:
			f.mountResult(m, prefix, argument)
		case form == Name && f.isRouter(argument):
			// A router that comes from outside is one around the mount, if it is any.
			if router := f.routerOf(argument); router.node != f.none && router != m.receiver {
				f.addMount(m, prefix, router)
			}
		}
	}
}

// Assignment records the routers that a list of routes takes in, as in routes += router.urls.
func (f *Finder[N]) Assignment(target, value N, owner facts.DeclID) {
	for _, r := range f.rulesFor(target, assignmentShape) {
		if r.Key == ByAlias {
			f.namespace = f.textOf(value)
			continue
		}
		f.mountEach(match[N]{rule: r, call: target, owner: owner, receiver: holder[N]{node: target}}, key[N]{}, value)
	}
}

// group records a call that makes a router below its receiver.
func (f *Finder[N]) group(m match[N]) bool {
	path := f.argument(m.call, m.Argument, m.Named)
	callback := f.part(m.call, m.Handler)
	// Frameworks give these calls the same names, and so do a project's functions that take a router.
	if form := f.src.Form(callback); form == Text || form == Joined || m.NeedsHandler && callback == f.none || f.isRouter(f.part(m.call, 0)) {
		return false
	}
	if f.isFunction(path) {
		path = f.none
	}
	result := f.resultOf(m.call)
	m.receiver = f.routerOfCall(m)
	f.addMount(m, f.prefixAt(path, m.rule), result)

	m.receiver = result
	last := m.call
	for next := f.nextCall(last); next != f.none && f.chainStart(next) == m.call; next = f.nextCall(last) {
		last = next
	}
	if target := f.src.Target(last); target != f.none && !f.src.Origin(target).IsLocal {
		f.addMount(m, key[N]{}, holder[N]{node: target})
	}
	callback = f.calleeOf(callback) // a function that returns the callback has its routes
	if f.src.Form(callback) == Name || f.src.Form(callback) == Member {
		f.addMount(m, key[N]{}, f.receiving(callback, ""))
	}
	return true
}

// withoutGivenPrefix takes from the prefix that a constructor passes to its base the parameter that it ends in. Each
// router of the class says what that is.
func (f *Finder[N]) withoutGivenPrefix(prefix key[N]) key[N] {
	last := len(prefix.pieces) - 1
	if last < 0 || f.src.Origin(prefix.pieces[last].Node).Function == f.none {
		return prefix
	}
	text, _ := f.outline(prefix.pieces[:last])
	return key[N]{name: route.Declared(text), pieces: prefix.pieces[:last]}
}

// prefixRouter records the prefix that a router is made with. A tentative rule is for the subclasses of a router, whatever
// they are called: it takes the construction of any class, and a constructor's call of its base's.
func (f *Finder[N]) prefixRouter(m match[N]) bool {
	path := f.argument(m.call, m.Argument, m.Named)
	if m.Property != "" {
		path = f.entry(path, m.Property)
	}
	if path == f.none {
		return false
	}
	router, prefix := holder[N]{node: m.call}, f.prefixAt(path, m.rule)
	switch target, owner := f.src.Target(m.call), f.b.Decl(m.owner); {
	case target != f.none && (!m.Tentative || startsUpper(f.calleeName(m.call))):
		router.node = target
	case m.Tentative && owner.Kind == facts.KindConstructor && f.calleeName(m.call) == f.b.Str(owner.Name):
		router, prefix = holder[N]{decl: owner.Parent}, f.withoutGivenPrefix(prefix)
	case m.Tentative:
		return false
	}
	f.pending = append(f.pending, site[N]{pieces: prefix.pieces, receiver: router, KeySite: facts.KeySite{
		Name: f.b.Intern(prefix.name), Decl: m.owner, Line: f.line(m.call), Kind: facts.KeyRoute, Side: facts.Prefixes}})
	return true
}

// HandOn records the routers that a call passes to a function, whose routes are then theirs. It follows Call.
func (f *Finder[N]) HandOn(call N, owner facts.DeclID) {
	callee := f.src.Inner(call)
	if f.src.Name(callee) == "" || call == f.matched {
		return
	}
	for i, argument := range f.src.Parts(call) {
		if !f.isRouter(argument) {
			continue
		}
		router := f.routerOf(argument)
		if strings.HasPrefix(router.name, facts.UnnamedRouter) || f.src.Form(argument) != Call {
			m := match[N]{rule: &rule{Pattern: &Pattern{}}, call: call, owner: owner, receiver: router}
			f.addMount(m, key[N]{}, f.receiving(callee, parameterName(i)))
		}
	}
}

// HandOnReceiver is HandOn for the receiver of a method that may extend it, and so take it as its first parameter.
func (f *Finder[N]) HandOnReceiver(call N, owner facts.DeclID) {
	receiver := f.receiverOf(call)
	if call == f.matched || f.chainStart(call) != call || !f.isRouter(receiver) {
		return
	}
	m := match[N]{rule: &rule{Pattern: &Pattern{}}, call: call, owner: owner, receiver: f.routerOf(receiver)}
	f.addMount(m, key[N]{}, f.receiving(f.src.Inner(call), parameterName(0)))
}

// receiving returns the router that a function is given. One that a local variable holds is no symbol.
func (f *Finder[N]) receiving(function N, parameter string) holder[N] {
	if origin := f.src.Origin(function); origin.IsLocal && f.isFunction(origin.Value) {
		return f.resultOf(origin.Value)
	}
	return holder[N]{node: function, name: parameter}
}

// Store records that a field or a variable which is a symbol is given a router, whose routes are then those of both.
func (f *Finder[N]) Store(target, value N, owner facts.DeclID) {
	if f.src.Form(value) == Name && f.src.Name(target) != "" && f.isRouter(value) && !f.src.Origin(target).IsLocal {
		m := match[N]{rule: &rule{Pattern: &Pattern{}}, call: target, owner: owner, receiver: f.routerOf(value)}
		f.addMount(m, key[N]{}, holder[N]{node: target})
	}
}
