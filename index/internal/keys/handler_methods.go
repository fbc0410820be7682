package keys

import (
	"slices"

	"skel/index/internal/facts"
)

// Where routes are listed apart from their handlers, it is the handler that says which methods a route takes. That is
// often in another file, so it is kept as a hidden member of the handler, which the linker looks up.

// limit records the methods that a function or class answers: those that given lists, or else the rule's own.
func (f *Finder[N]) limit(handler facts.DeclID, given N, r *rule) {
	verbs := r.Verbs
	if given != f.none {
		verbs = f.verbsIn(given)
	}
	if verbs != 0 {
		f.declareHidden(handler, facts.MethodsMember, f.lowerPieces([]Piece[N]{{Text: verbs.String()}}))
	}
}

func (f *Finder[N]) declareHidden(parent facts.DeclID, name string, value facts.List) {
	line := f.b.Decl(parent).Line
	f.src.Declare(facts.Decl{Name: f.b.Intern(name), Parent: parent, Kind: facts.KindNote, Value: value,
		Meaning: facts.AsValue, Flags: facts.Implied | facts.EitherSide, Line: line, Start: line, End: line}, f.none)
}

// actionsOf returns the actions that one registration allows. wrapper is the call that makes a handler of the class,
// if any. It may pair methods with members itself, as in as_view({"get": "list"}).
func (f *Finder[N]) actionsOf(m match[N], wrapper N) (actions []Action) {
	if mapping := f.part(wrapper, 0); f.src.Form(mapping) == Object {
		for _, e := range f.src.Entries(mapping) {
			if verbs, member := facts.ParseVerb(e.Label), f.leadingText(e.Value); verbs != 0 && member != "" {
				actions = append(actions, Action{Member: member, Verbs: verbs})
			}
		}
		return actions
	}
	listed := f.verbsIn(f.entry(m.call, verbLabels...))
	return slices.DeleteFunc(slices.Clone(m.Actions), func(a Action) bool { return !a.Verbs.Meets(listed) })
}

// providedVerbs returns the methods of a framework's own class that is used as it is, or none if they are unknown.
func (f *Finder[N]) providedVerbs(class N, actions []Action) (verbs facts.Verbs) {
	for _, r := range f.table.named(f.src.Name(class)) {
		for _, action := range actions {
			if f.isOn(r) && slices.Contains(r.Provides, action.Member) {
				verbs |= action.Verbs
			}
		}
	}
	return verbs
}

// addSibling gives another method of an earlier route to the decorated function, as @show.mapping.delete does.
// The decorator starts with the name of that route's handler.
func (f *Finder[N]) addSibling(m match[N]) bool {
	root := f.calleeOf(m.call)
	for f.src.Form(root) == Member {
		root = f.src.Inner(root)
	}
	for _, earlier := range slices.Backward(f.pending) {
		handler := f.b.Decl(earlier.handlerDecl)
		if earlier.Kind == facts.KeyRoute && handler.Parent == m.owner && f.b.Str(handler.Name) == f.src.Name(root) {
			m.verbs, m.receiver = f.verbsOf(m), earlier.receiver
			f.add(m, []key[N]{{name: f.b.Str(earlier.Name), pieces: earlier.pieces, scope: m.call}})
			return true
		}
	}
	return false
}

// decorateByHand records a route whose decorator is called as a function, as in router.get("/a")(show).
func (f *Finder[N]) decorateByHand(call N, owner facts.DeclID) bool {
	for _, r := range f.rulesFor(f.src.Inner(call), decoratorShape) {
		outer := f.src.Outer(call)
		if f.src.Form(outer) != Call || f.src.Inner(outer) != call || f.receiverOf(call) == f.none {
			return false
		}
		if r.Kind != facts.KeyRoute || r.Side != Register || r.Key != ByString {
			continue
		}
		found := f.keysAt(f.keyOfDecorator(call, r), r, key[N]{scope: outer, handlers: f.src.Parts(outer)})
		if len(found) == 0 {
			continue
		}
		asCall := *r
		asCall.shape = callShape
		m := match[N]{rule: &asCall, call: call, owner: owner, receiver: f.routerOf(f.receiverOf(call))}
		m.verbs = f.verbsOf(m)
		f.add(m, found)
		return true
	}
	return false
}

// addByAlias records a use of a route's other name, as in reverse("shop:cart"). Passed to get(), it is a request.
func (f *Finder[N]) addByAlias(m match[N]) bool {
	argument := f.argument(m.call, m.Argument, m.Named)
	alias := f.textOf(argument)
	if alias == "" {
		return false
	}
	m.verbs = facts.ParseVerb(f.calleeName(f.src.Outer(m.call)))
	s := f.siteOf(m, key[N]{name: alias, at: argument})
	s.Alias = s.Name
	f.pending = append(f.pending, s)
	return true
}

// textOf returns "" unless n is a string with nothing computed.
func (f *Finder[N]) textOf(n N) string {
	if f.src.Form(n) != Text {
		return ""
	}
	return f.leadingText(n)
}
