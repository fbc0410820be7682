package keys

import (
	"slices"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/route"
)

// Decorator records what one of the decorators of d says.
func (f *Finder[N]) Decorator(decorator N, d Declaration[N]) {
	decl := *f.b.Decl(d.ID)
	isClass := decl.Kind == facts.KindClass || decl.Kind == facts.KindInterface
	var computed *rule
	for _, r := range f.rulesFor(f.calleeOf(decorator), decoratorShape) {
		m := match[N]{rule: r, call: decorator, owner: decl.Parent, decorated: d.ID}
		if !f.meetsWhen(decorator, r) || isClass && r.Side != Mount && f.isForMembers(decorator) {
			continue
		}
		if r.Side == Mount && !isClass {
			if f.mountResultOf(m, d) {
				return
			}
			continue
		}
		if r.Side == Trigger || r.Side == Mount {
			m.owner = d.ID
		}
		if f.applyDecorator(m, d) {
			return
		}
		if computed == nil && r.Within == "" && f.hasComputedKey(decorator, r) {
			computed = r
		}
	}
	if computed != nil {
		f.addComputed(computed, d.ID, f.line(decorator))
	}
}

// isForMembers reports whether a class's decorator only holds the key of its methods.
func (f *Finder[N]) isForMembers(decorator N) bool {
	name := "@" + f.src.Name(f.calleeOf(decorator))
	return slices.ContainsFunc(f.table.all, func(r rule) bool { return r.From == name && r.Within == name })
}

// mountResultOf puts the routes of the class that a method returns under the method's path, unless the method is a route.
func (f *Finder[N]) mountResultOf(m match[N], d Declaration[N]) bool {
	isRoute := slices.ContainsFunc(d.Decorators, func(decorator N) bool {
		return slices.ContainsFunc(f.rulesFor(f.calleeOf(decorator), decoratorShape), func(r *rule) bool { return r.Kind == facts.KeyRoute && r.Side != Mount })
	})
	if isRoute || d.Result == f.none {
		return false
	}
	m.receiver = holder[N]{decl: m.owner}
	f.addMount(m, f.prefixAt(f.keyOfDecorator(m.call, m.rule), m.rule), holder[N]{node: d.Result})
	return true
}

func (f *Finder[N]) applyDecorator(m match[N], d Declaration[N]) bool {
	within := f.decoratorNamed(d.ClassDecorators, m.Within)
	if m.Within != "" && within == f.none {
		return false
	}
	holding := m.call
	switch m.From {
	case "":
	case m.Within:
		holding = within
	default:
		holding = f.decoratorNamed(d.Decorators, m.From)
	}
	argument := f.keyOfDecorator(holding, m.rule)
	switch {
	case m.Side == Limit:
		f.limit(d.ID, argument, m.rule)
		return true
	case m.Kind == facts.KeyRoute && m.Key == ByReceiver:
		return f.addSibling(m)
	}
	switch m.Key {
	case ByType:
		if argument == f.none {
			argument = d.Parameter
		}
		return f.addSymbolic(m, argument)
	case BySymbol, ByReceiver:
		return f.addSymbolic(m, argument)
	}
	found := f.keysAt(argument, m.rule, key[N]{scope: m.call})
	if len(found) == 0 {
		found = f.keysWithoutArgument(m, argument)
	}
	if m.Side == Mount {
		m.receiver = f.resultOf(m.call) // a class lies under no other, wherever it is declared
		for _, k := range found {
			f.addMount(m, k, holder[N]{decl: d.ID})
		}
		return true
	}
	switch {
	case m.Kind == facts.KeyRoute:
		m.verbs, m.receiver = f.verbsOf(m), holder[N]{decl: m.owner}
		if receiver := f.receiverOf(m.call); receiver != f.none {
			m.receiver = f.routerOf(receiver)
		}
		f.prefixAll(found, f.prefixOfClass(within, m.rule))
		if m.Side == Trigger {
			f.prefixAll(found, f.prefixOfClient(d.ClassDecorators))
		}
		found = slices.CompactFunc(found, func(a, b key[N]) bool { return a.name == b.name && a.pieces == nil }) // {"", "/"}
	case m.Key == ByHandler:
		m.receiver = holder[N]{decl: d.ID}
	}
	f.add(m, found)
	return len(found) > 0
}

func (f *Finder[N]) keyOfDecorator(decorator N, r *rule) N {
	position := r.Argument
	if position == AnyArgument {
		position = 0
	}
	argument := f.argument(decorator, position, r.Named)
	switch {
	case r.Property == "":
		return argument
	case f.src.Form(argument) == Object:
		return f.entry(argument, r.Property)
	}
	return f.entry(decorator, r.Property)
}

// keysWithoutArgument names a key after its function, or a route after its class, if the decorator gives no name.
func (f *Finder[N]) keysWithoutArgument(m match[N], argument N) []key[N] {
	k := key[N]{scope: m.call}
	switch {
	case m.Key == ByHandler && m.Kind != facts.KeyRoute:
		k.name = f.b.Str(f.b.Decl(m.decorated).Name)
	case argument != f.none || m.Kind != facts.KeyRoute || m.Prefix != "" || m.Property != "":
		return nil
	case m.Key == ByHandler:
		k.name = route.Rooted(route.Join(m.Path, f.b.Str(f.b.Decl(m.decorated).Name)))
	default:
		k.name = route.Rooted(m.Path)
	}
	return []key[N]{k}
}

func (f *Finder[N]) decoratorNamed(decorators []N, pattern string) N {
	if pattern == "" {
		return f.none
	}
	for _, decorator := range decorators {
		if f.calleeMatches(strings.TrimPrefix(pattern, "@"), f.calleeOf(decorator)) {
			return decorator
		}
	}
	return f.none
}

// prefixOfClass returns the path in a class's decorator. A client's first argument is its service's name instead.
func (f *Finder[N]) prefixOfClass(decorator N, r *rule) []Piece[N] {
	argument := f.entry(decorator, "path")
	if argument == f.none && r.Side == Register {
		argument = f.part(decorator, 0)
	}
	if f.src.Form(argument) == Object {
		argument = f.entry(argument, "path")
	}
	if f.src.Form(argument) == List {
		argument = f.part(argument, 0)
	}
	return f.piecesOf(argument, false, 0)
}

// prefixOfClient returns the path at which a class is mounted. The linker adds that to routes, but not to requests.
func (f *Finder[N]) prefixOfClient(decorators []N) []Piece[N] {
	for _, decorator := range decorators {
		for _, r := range f.rulesFor(f.calleeOf(decorator), decoratorShape) {
			if r.Side == Mount {
				return f.piecesOf(f.keyOfDecorator(decorator, r), false, 0)
			}
		}
	}
	return nil
}

// prefixAll puts routes under a prefix, and gives each one slash at its start.
func (f *Finder[N]) prefixAll(found []key[N], prefix []Piece[N]) {
	text, mayFill := f.outline(prefix)
	for i := range found {
		k := &found[i]
		if k.pieces != nil || mayFill {
			if k.pieces == nil {
				k.pieces = []Piece[N]{{Text: k.name}}
			}
			k.pieces = slices.Concat([]Piece[N]{{Text: "/"}}, prefix, []Piece[N]{{Text: "/"}}, k.pieces)
		}
		k.name = route.Rooted(route.Join(route.Declared(text), k.name))
	}
}

// Method records the key that a method handles because of its name and its class's bases, as if a decorator said so.
func (f *Finder[N]) Method(name N, bases []N, d Declaration[N]) {
	for _, base := range bases {
		for _, r := range f.rulesFor(base, classShape) {
			if slices.Contains(r.HandlerNamed, f.src.Name(name)) {
				asDecorator := *r
				asDecorator.shape = decoratorShape
				f.applyDecorator(match[N]{rule: &asDecorator, call: name, owner: f.b.Decl(d.ID).Parent, decorated: d.ID}, d)
				return
			}
		}
	}
}

// Class records what a class's bases say of it. field returns the value of one of its own fields, or none.
func (f *Finder[N]) Class(class facts.DeclID, bases []N, field func(name string) N) {
	for _, base := range bases {
		for _, r := range f.table.named(f.src.Name(base)) {
			// A base is often written with its module, which says nothing here.
			if r.shape != classShape || !f.isOn(r) || strings.Contains(r.callee, ".") && !f.calleeMatches(r.callee, base) {
				continue
			}
			for _, action := range r.Provides {
				f.declareHidden(class, facts.ProvidedPrefix+action, 0)
			}
			if r.Side == Limit {
				if base == bases[0] {
					f.limit(class, field(r.Property), r)
				}
			} else if r.Property != "" {
				value := field(r.Property)
				f.add(match[N]{rule: r, owner: class, decorated: class}, f.keysAt(value, r, key[N]{scope: value}))
			}
		}
	}
}
