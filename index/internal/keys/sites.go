package keys

import (
	"cmp"
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/route"
)

// add records the keys of one match.
func (f *Finder[N]) add(m match[N], found []key[N]) {
	declared := map[N]facts.DeclID{} // by scope
	for _, k := range found {
		s := f.siteOf(m, k)
		if m.Side == Register {
			if f.addActions(m, k) || f.addIfHandled(m, k, s) {
				continue
			}
			s.Decl, s.handlerDecl = f.declare(m, k, f.describe(m, k), 0), m.decorated
			if m.HandlerMethod != "" && len(k.handlers) > 0 {
				s.handler, s.Actions = k.handlers[len(k.handlers)-1], f.b.Intern(m.HandlerMethod)
			}
			if len(m.Actions) > 0 && len(k.handlers) > 0 && f.src.Name(k.handlers[0]) != "" {
				s.handler = k.handlers[0] // which may limit the methods
			}
			if first, isAlias := declared[k.scope]; isAlias && m.decorated == facts.Top {
				s.handlerDecl = first // which has the code
			} else {
				declared[k.scope] = s.Decl
			}
		}
		f.pending = append(f.pending, s)
	}
}

// addIfHandled adds a tentative registration, which counts only if its handler proves to be a function of the project.
func (f *Finder[N]) addIfHandled(m match[N], k key[N], s site[N]) bool {
	if !m.Tentative || !f.endsInSymbol(k.handlers) {
		return false
	}
	s.Decl, s.handler = f.declare(m, k, f.describe(m, k), facts.Conditional), k.handlers[len(k.handlers)-1]
	if m.Prefix == "/" {
		s.Flags |= facts.Rooted
	}
	f.pending = append(f.pending, s)
	return true
}

func (f *Finder[N]) endsInSymbol(handlers []N) bool {
	if len(handlers) == 0 {
		return false
	}
	last := handlers[len(handlers)-1]
	return f.src.Name(last) != "" && !f.src.Origin(last).IsLocal
}

func (f *Finder[N]) siteOf(m match[N], k key[N]) site[N] {
	s := site[N]{pieces: k.pieces, isLookUp: k.isLookUp, receiver: m.receiver, KeySite: facts.KeySite{
		Name: f.b.Intern(k.name), Decl: m.owner, Line: f.lineOfKey(k), Verbs: m.verbs, Kind: m.Kind, Side: facts.Side(m.Side)}}
	if m.Scoped {
		s.Flags |= facts.Scoped
	}
	if m.Tentative || k.isLookUp {
		s.Flags |= facts.IfRegistered
	}
	if m.Side == Trigger && m.Prefix == "/" {
		s.Flags |= facts.Rooted
		if !strings.HasPrefix(m.callee, "*.") && !m.isLoneVerb() {
			s.Flags |= facts.Based
		}
		if !strings.Contains(m.callee, ".") && !m.Tentative && f.isRootedString(k.at) {
			s.Flags |= facts.Direct
		}
	}
	if m.Alias != "" {
		s.Alias = f.b.Intern(f.textOf(f.entry(m.call, m.Alias)))
	}
	if m.Path != "" && s.pieces != nil {
		s.pieces = slices.Concat([]Piece[N]{{Text: m.Path + "/"}}, s.pieces)
	}
	return s
}

func (f *Finder[N]) lineOfKey(k key[N]) uint32 {
	if k.at != f.none {
		return f.line(k.at)
	}
	return f.startOf(k.scope)
}

// startOf returns the line where a registration starts. A method's call starts at its name, wherever its receiver is.
func (f *Finder[N]) startOf(scope N) uint32 {
	if f.src.Form(scope) != Call {
		return f.line(scope)
	}
	_, last := f.src.Lines(f.src.Inner(scope))
	return last
}

// declare adds the symbol of a registration. One that may turn out to be none owns no code.
func (f *Finder[N]) declare(m match[N], k key[N], signature string, flags facts.Flags) facts.DeclID {
	_, end := f.src.Lines(k.scope)
	d := facts.Decl{Name: f.b.Intern(k.name), Parent: m.owner, Kind: facts.KindKey, Flags: flags, Line: f.lineOfKey(k), Start: f.startOf(k.scope), End: end,
		Signature: f.b.Store(strings.TrimSpace(m.verbs.String() + " " + signature))}
	d.Start = min(d.Start, d.Line)
	if flags&facts.Conditional != 0 || m.shape == decoratorShape {
		return f.src.Declare(d, f.none)
	}
	return f.src.Declare(d, k.scope)
}

// These bound what a registration's signature shows.
const (
	maxHandlerText = 60
	maxMethodsText = 600
)

// describe sums up what handles a key: a function's parameters, an object's methods, a name, a default value.
func (f *Finder[N]) describe(m match[N], k key[N]) string {
	if m.shape == decoratorShape {
		return "-> " + f.b.Str(f.b.Decl(m.decorated).Name)
	}
	for _, n := range k.handlers {
		if parameters := f.src.Parameters(n); parameters != "" {
			return parameters
		}
		if methods := f.methodsOf(n); methods != "" {
			return methods
		}
	}
	if len(k.handlers) == 0 {
		return ""
	}
	handler := k.handlers[0]
	if m.Kind == facts.KeyRoute {
		handler = k.handlers[len(k.handlers)-1] // after any middleware
	}
	written, form := f.src.Text(handler), f.src.Form(handler)
	switch {
	case len(written) > maxHandlerText || strings.Contains(written, "\n") || form == Object:
		return ""
	case form == Text || form == Plain:
		return "= " + written
	}
	return "-> " + written
}

func (f *Finder[N]) methodsOf(object N) string {
	if f.src.Form(object) != Object {
		return ""
	}
	var names []string
	for _, e := range f.src.Entries(object) {
		if f.isFunction(e.Value) {
			names = append(names, e.Label+"()")
		}
	}
	return clip(strings.Join(names, " "), maxMethodsText)
}

// addActions registers each route that a class may answer, if the key's handler is one. Only the linker can tell
// which of them it does. Where the handler is wrapped, as in View.as_view(), a class with none answers any method.
func (f *Finder[N]) addActions(m match[N], k key[N]) bool {
	if len(m.Actions) == 0 || len(k.handlers) == 0 {
		return false
	}
	class, wrapper := f.classOfHandler(k.handlers[0], m.rule)
	isWrapped, actions := wrapper != f.none, f.actionsOf(m, wrapper)
	if len(m.Through) > 0 && !isWrapped {
		return false
	}
	register := func(action Action, signature string, flags facts.KeyFlags) {
		own, ownMatch := k, m
		ownMatch.verbs = action.Verbs
		if action.Path != "" {
			own.name = route.Rooted(route.Join(k.name, action.Path))
			if k.pieces != nil {
				own.pieces = append(slices.Clone(k.pieces), Piece[N]{Text: "/" + action.Path})
			}
		}
		s := f.siteOf(ownMatch, own)
		s.Decl, s.handler, s.Actions = f.declare(ownMatch, own, signature, facts.Conditional), class, f.b.Intern(action.Member)
		s.Flags |= flags
		f.pending = append(f.pending, s)
	}
	var members []string
	for _, action := range actions {
		register(action, "-> "+f.src.Name(class)+"."+action.Member, 0)
		members = append(members, action.Member)
	}
	if isWrapped {
		verbs := cmp.Or(f.verbsIn(f.entry(m.call, verbLabels...)), f.providedVerbs(class, actions))
		register(Action{Member: strings.Join(members, " "), Verbs: verbs}, "-> "+f.src.Name(class), facts.Fallback)
	}
	if len(m.Through) == 0 { // the class may have routes of its own, by decorators
		f.addMount(m, k, holder[N]{node: class})
	}
	return true
}

// maxWrappers bounds the calls around a handler, as in login_required(View.as_view()).
const maxWrappers = 3

func (f *Finder[N]) classOfHandler(handler N, r *rule) (class, wrapper N) {
	start := handler
	if value := f.src.Origin(handler).Value; value != f.none {
		start = value
	}
	for n, i := start, 0; f.src.Form(n) == Call && i < maxWrappers; n, i = f.part(n, 0), i+1 {
		if slices.Contains(r.Through, f.calleeName(n)) {
			return f.receiverOf(n), n
		}
	}
	return handler, f.none
}

// addSymbolic records a key that is a symbol or a class rather than a string, of which argument may be a list.
func (f *Finder[N]) addSymbolic(m match[N], argument N) (added bool) {
	subjects, flags := []N{argument}, facts.BySymbol
	switch {
	case m.Key == ByReceiver:
		subjects[0] = f.receiverOf(m.call)
	case f.src.Form(argument) == List:
		subjects = f.src.Parts(argument)
	}
	if m.Key == ByType {
		flags = facts.ByType
	}
	for _, subject := range subjects {
		k := key[N]{name: f.src.Name(subject), scope: m.call}
		if m.Key == ByType {
			k.name = f.typeName(subject, m.Side)
		}
		if f.src.Form(subject) == Class {
			subject = f.src.Inner(subject)
		}
		if k.name == "" && (m.Key != ByType || m.Side == Register || subject == f.none) {
			continue
		}
		m.receiver = holder[N]{node: subject}
		s := f.siteOf(m, k)
		s.Flags |= flags
		if m.Side == Register && !f.declareSymbolic(m, k, &s) {
			continue
		}
		f.pending, added = append(f.pending, s), true
	}
	return added
}

// declareSymbolic reports whether there is a handler. What a tentative call is given must prove to be a function.
func (f *Finder[N]) declareSymbolic(m match[N], k key[N], s *site[N]) bool {
	var flags facts.Flags
	if m.shape == callShape {
		handler := f.argument(m.call, max(m.Handler, 0), m.HandlerNamed)
		k.handlers = []N{handler}
		if form := f.src.Form(handler); form != Function && form != Name && form != Member {
			return false
		} else if form != Function && m.Tentative {
			s.handler, flags = handler, facts.Conditional
		}
	}
	s.Decl, s.handlerDecl = f.declare(m, k, f.describe(m, k), flags), m.decorated
	return true
}

// typeName returns the class of a value as far as the file says. A registration names the class itself.
func (f *Finder[N]) typeName(n N, side Side) string {
	switch f.src.Form(n) {
	case Class:
		return f.src.Name(f.src.Inner(n))
	case Call:
		if name := f.calleeName(n); startsUpper(name) {
			return name
		}
	case Name, Member:
		if side == Register {
			return f.src.Name(n)
		}
		return f.src.Origin(n).Type
	}
	return ""
}
