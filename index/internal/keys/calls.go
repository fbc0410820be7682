package keys

import (
	"cmp"
	"slices"
	"strings"

	"skel/index/internal/facts"
)

// A match is code that has the shape of a rule.
type match[N comparable] struct {
	*rule
	call     N
	owner    facts.DeclID // of the code
	receiver holder[N]
	verbs    facts.Verbs
	// decorated is the declaration that handles the key, for a decorator or a subclass.
	decorated facts.DeclID
}

// Call records the keys that a call in the declaration owner registers or triggers, or the routers that it mounts.
func (f *Finder[N]) Call(call N, owner facts.DeclID) {
	if f.decorateByHand(call, owner) {
		return
	}
	var computed, applied *rule
	isRelay := false
	for _, r := range f.rulesFor(f.src.Inner(call), callShape) {
		if r.Within != "" && f.enclosing(call, r.Within) == f.none || !f.meetsWhen(call, r) {
			continue
		}
		// Only the linker can tell whether the receiver of a "send" is a signal or a task, so each kind gets a site.
		if applied != nil && (!r.dependsOnReceiver() || r.Kind == applied.Kind) {
			continue
		}
		m := match[N]{rule: r, call: call, owner: owner}
		isRelay = isRelay || f.noteRelay(m)
		before := len(f.pending)
		if f.apply(m) {
			if computed != nil && len(f.pending) > before && f.pending[before].isLookUp { // the earlier rule knows better
				f.pending = f.pending[:before]
				break
			}
			f.matched, applied = call, r
			if !r.dependsOnReceiver() {
				break
			}
		} else if computed == nil && f.hasComputedKey(call, r) {
			computed = r
		}
	}
	switch {
	case applied != nil:
	case computed != nil:
		f.addComputed(computed, owner, f.line(call))
	default:
		f.addRelayed(call, owner)
	}
}

func (r *rule) dependsOnReceiver() bool {
	return r.Tentative && r.Side == Trigger && r.Key == ByReceiver
}

// isLoneVerb reports whether r is a request by a function that is only named like an HTTP method, and so may be anything.
func (r *rule) isLoneVerb() bool {
	return r.Tentative && r.Side == Trigger && r.Kind == facts.KeyRoute && !strings.Contains(r.callee, ".") && verbOfName(r.callee) != 0
}

// apply reports whether the call was what the rule describes.
func (f *Finder[N]) apply(m match[N]) bool {
	switch m.Side {
	case Mount:
		return f.mount(m)
	case Group:
		return f.group(m)
	case Router:
		return f.prefixRouter(m)
	case Limit:
		return false
	}
	if m.Key == ByAlias {
		return f.addByAlias(m)
	}
	m.receiver = f.holderOfKeys(m)
	if m.Key != ByString {
		return f.addSymbolic(m, f.argument(m.call, m.Argument, m.Named))
	}
	found := f.keysOfCall(m)
	if len(found) == 0 {
		return false
	}
	if m.Kind == facts.KeyRoute {
		m.verbs = f.verbsOf(m)
	}
	if m.Chained && len(m.Through) > 0 {
		return f.addHandledLater(m, found)
	}
	if !m.Chained || !f.addChain(m, found) {
		f.add(m, found)
	}
	return true
}

// holderOfKeys returns the object that the keys of a call belong to, where that matters.
func (f *Finder[N]) holderOfKeys(m match[N]) holder[N] {
	receiver := f.receiverOf(m.call)
	switch {
	case m.Scoped || m.Kind == facts.KeyEvent:
		// on() returns its receiver, so a chain of them shares one.
		for slices.ContainsFunc(f.table.named(f.calleeName(receiver)), func(r *rule) bool { return r.Scoped && r.Side == Register }) {
			receiver = f.receiverOf(receiver)
		}
		return holder[N]{node: receiver}
	case m.Kind == facts.KeyRoute && m.Side == Register:
		return f.routerOfCall(m)
	}
	return holder[N]{}
}

// enclosing returns the nearest call around n that fits a pattern, or none.
func (f *Finder[N]) enclosing(n N, pattern string) N {
	for n = f.src.Outer(n); n != f.none; n = f.src.Outer(n) {
		if f.src.Form(n) == Call && f.calleeMatches(pattern, f.src.Inner(n)) {
			break
		}
	}
	return n
}

// maxAnyArgument is the last position at which AnyArgument looks.
const maxAnyArgument = 2

func (f *Finder[N]) keysOfCall(m match[N]) []key[N] {
	first, last := m.Argument, m.Argument
	if m.Argument == AnyArgument {
		first, last = 0, maxAnyArgument
	}
	arguments := f.src.Parts(m.call)
	for i := first; i <= last; i++ {
		argument, later := f.argument(m.call, i, m.Named), arguments[min(max(i+1, 0), len(arguments)):]
		if m.Property != "" {
			if f.src.Form(argument) != Object {
				return f.keysAt(f.entry(m.call, m.Property), m.rule, key[N]{scope: m.call})
			}
			return f.keysOfObject(argument, m.rule)
		}
		if handler := f.argument(m.call, m.Handler, m.HandlerNamed); handler != f.none {
			later = []N{handler}
		} else if m.Handler != NoArgument {
			continue
		}
		mayBeHandled := m.Tentative && m.Side == Register && f.endsInSymbol(later)
		if m.NeedsHandler && !mayBeHandled && !slices.ContainsFunc(later, f.isFunction) {
			continue
		}
		if m.Side == Register && m.Prefix != "" && !m.Chained && m.HandlerMethod == "" && f.isRequest(m.call, later) {
			continue
		}
		if m.isLoneVerb() && slices.ContainsFunc(later, f.isFunction) {
			continue // a registration in the same words
		}
		if found := f.keysAt(argument, m.rule, key[N]{scope: m.call, handlers: later}); len(found) > 0 {
			return found
		}
	}
	return nil
}

func (f *Finder[N]) isFunction(n N) bool { return f.src.Form(n) == Function }

// isRequest tells a client's server.post("/a", data) from a router's call of the same shape: unless it
// holds a function, it ends with no handler, or its result is awaited.
func (f *Finder[N]) isRequest(call N, afterPath []N) bool {
	if len(afterPath) == 0 {
		return true
	}
	if slices.ContainsFunc(afterPath, f.isFunction) {
		return false
	}
	outer := f.src.Form(f.src.Outer(call))
	switch last := afterPath[len(afterPath)-1]; f.src.Form(last) {
	case Text, Joined, Plain:
		return true
	case Object:
		return !slices.ContainsFunc(f.src.Entries(last), func(e Entry[N]) bool {
			return e.Label == "handler" || e.Label == SpreadLabel && outer == Statement
		})
	}
	return outer == Awaited
}

func (f *Finder[N]) keysOfObject(object N, r *rule) (found []key[N]) {
	entries := f.src.Entries(object)
	for i, e := range entries {
		switch {
		case e.Label == SpreadLabel:
		case r.Property == "*":
			k := key[N]{name: e.Label, at: e.Key, scope: e.Whole, handlers: []N{e.Value}}
			if e.Computed {
				k.name, k.pieces = f.src.Text(e.Key), []Piece[N]{{Node: e.Key}}
			}
			found = append(found, k)
		case e.Label != r.Property:
		case !r.NeedsHandler || slices.ContainsFunc(entries[i+1:], func(later Entry[N]) bool { return f.isFunction(later.Value) }):
			return f.keysAt(e.Value, r, key[N]{scope: object})
		}
	}
	return found
}

// Object records a key that a plain object describes, such as { hook: "name", callback() {} }. Within a function, an
// object is passed on rather than a registration, unless it is a command.
func (f *Finder[N]) Object(object N, owner facts.DeclID, inFunction bool) {
	for _, r := range f.rulesFor(f.src.Inner(object), callShape) {
		if r.Property != "" && r.Side <= Register && f.addTyped(match[N]{rule: r, call: object, owner: owner}) {
			return
		}
	}
	for _, r := range f.table.objects {
		if (r.Side == Trigger || r.Kind == facts.KeyCommand || !inFunction) && f.isOn(r) {
			f.add(match[N]{rule: r, call: object, owner: owner}, f.keysOfObject(object, r))
		}
	}
}

// addTyped records the key of a literal that names its type, which a pattern writes like a call.
func (f *Finder[N]) addTyped(m match[N]) bool {
	found := f.keysOfObject(m.call, m.rule)
	if handler := f.entry(m.call, m.HandlerNamed...); handler != f.none {
		for i := range found {
			found[i].handlers = []N{handler}
		}
	}
	if m.Kind == facts.KeyRoute {
		m.verbs = cmp.Or(f.verbsIn(f.entry(m.call, "Method", "Methods")), m.Verbs)
	}
	f.add(m, found)
	return len(found) > 0
}

// addChain gives a key the handlers that follow it, as in route("/a").get(show).put(update) or
// command("a").option("-b").action(run).
func (f *Finder[N]) addChain(m match[N], found []key[N]) (added bool) {
	for next := f.nextCall(m.call); next != f.none; next = f.nextCall(next) {
		name := f.calleeName(next)
		if m.Kind == facts.KeyRoute {
			if m.verbs = verbOfName(name); m.verbs == 0 && name != "all" {
				break
			}
		} else if added || !slices.Contains(m.Through, name) {
			continue
		}
		for i := range found {
			found[i].scope, found[i].at, found[i].handlers = next, f.none, f.src.Parts(next)
		}
		f.add(m, found)
		added = true
	}
	return added
}

// addHandledLater gives a route the handler that a later call takes, as in Path("/a").Methods("GET").Handler(show).
func (f *Finder[N]) addHandledLater(m match[N], found []key[N]) bool {
	for next := f.nextCall(m.call); next != f.none; next = f.nextCall(next) {
		if slices.Contains(m.Through, f.calleeName(next)) {
			for i := range found {
				found[i].scope, found[i].handlers = next, f.src.Parts(next)
			}
			f.add(m, found)
			return true
		}
	}
	return false
}

// hasComputedKey reports whether a call that gave no key surely has one, which is built at run time.
func (f *Finder[N]) hasComputedKey(call N, r *rule) bool {
	isCommon := strings.HasPrefix(r.callee, "*.") && (r.Prefix != "" || r.NeedsHandler)
	if r.Side > Register || r.Key != ByString || r.Property != "" || r.Tentative || isCommon {
		return false
	}
	position := r.Argument
	if position == AnyArgument {
		position = 0
	}
	if r.Side == Register && r.shape == callShape && f.argument(call, position+1, r.HandlerNamed) == f.none {
		return false
	}
	switch argument := f.argument(call, position, r.Named); f.src.Form(argument) {
	case Joined:
		return r.Kind != facts.KeyRoute || !strings.Contains(f.src.Text(argument), "://")
	case Name, Member:
		return true
	case Call:
		return !f.buildsKey(argument, r.Kind)
	}
	return false
}

// buildsKey reports whether a chain of calls is a site itself, as in exchange(RequestEntity.get("/a").build()).
func (f *Finder[N]) buildsKey(call N, kind facts.KeyKind) bool {
	isSure := func(r *rule) bool {
		// What is named like a client that takes options, but is given a path, is the project's own wrapper.
		isNamesake := r.Property != "" && (f.isString(f.part(call, 0)) || f.isURL(f.part(call, 0)))
		return r.Kind == kind && r.Side == Trigger && !r.Tentative && !strings.HasPrefix(r.callee, "*.") && !isNamesake
	}
	for ; f.src.Form(call) == Call; call = f.receiverOf(call) {
		if slices.ContainsFunc(f.rulesFor(f.src.Inner(call), callShape), isSure) {
			return true
		}
	}
	return false
}

func (f *Finder[N]) addComputed(r *rule, owner facts.DeclID, line uint32) {
	f.pending = append(f.pending, site[N]{KeySite: facts.KeySite{Decl: owner, Line: line, Kind: r.Kind, Side: facts.Side(r.Side)}})
}
