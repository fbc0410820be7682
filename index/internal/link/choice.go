package link

import (
	"slices"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

// suited evaluates a Suited expression.
func (l *linker) suited(in scope, e facts.Expr, meaning facts.Meaning) []entity {
	found := l.refer(in, facts.ExprID(e.A), meaning)
	if len(found) != 1 || found[0].at.Decl == facts.Top {
		return found
	}
	at, call := found[0].at, l.facts(in.file).Exprs[e.B]
	switch decl := l.decl(at); {
	case decl.Flags&facts.Overloaded == 0 && (decl.Flags&facts.Offered != 0 || decl.Flags&facts.Private != 0 && at.File != in.file):
		return nil
	case call.Op != facts.OpCall || l.isPrelude(at.File):
	case decl.Kind.Callable():
		site := l.siteOf(in, call)
		suits := func(c candidate) bool {
			return l.facts(c.symbol.File).Decls[c.declaration].Flags&facts.Offered == 0 && l.takes(c, site)
		}
		if !slices.ContainsFunc(l.overloads(found[0], site.count()), suits) {
			return nil
		}
	case decl.Kind == facts.KindField || decl.Kind == facts.KindVariable:
		if v := l.typeOf(found[0]); v != nil && (v.scalar || v.form == instance && len(l.functions(v)) == 0) {
			return nil
		}
	}
	return found
}

// takes reports whether no argument of a site surely misfits c, which takes their number.
func (l *linker) takes(c candidate, site callSite) bool {
	return c.fn == nil || !slices.Contains(l.match(c, site, l.evalAll(site.scope, site.args)).fits, misfit)
}

// An offered declaration is one that a Choice may mean.
type offered struct {
	candidate
	in          scope
	extended    *value
	receiverFit fit
}

// choice evaluates a Choice. The prelude is asked only if the project offers nothing that suits.
func (l *linker) choice(in scope, e facts.Expr) []entity {
	f := l.facts(in.file)
	list := f.List(facts.List(e.B))
	own, builtin, isOpen := l.gatherOffers(in, list[2:])
	if len(own)+len(builtin) == 0 {
		return nil
	}
	receiving, receiver := facts.Receiving(e.N), l.eval(in, facts.ExprID(list[0]))
	if receiving == facts.KnownReceiver && (receiver == nil || isNameless(receiver)) {
		return nil
	}
	var site *callSite
	if call := f.Exprs[list[1]]; call.Op == facts.OpCall {
		site = new(l.siteOf(in, call))
	}
	left := l.weighOffers(own, receiving, receiver, site)
	if isOpen && receiving != facts.NoReceiver { // a dependency's extension is the likelier one
		left = slices.DeleteFunc(left, func(o offered) bool { return o.receiverFit == possible })
	}
	if len(left) == 0 || left[0].receiverFit == possible {
		described := l.weighOffers(builtin, receiving, receiver, site)
		least := subtype
		if len(left) == 0 && receiving == facts.KnownReceiver { // a further scope is likelier than a doubt
			least = anything
		} else if len(left) == 0 {
			least = possible
		}
		if len(described) > 0 && described[0].receiverFit >= least {
			left = described[:1]
		}
	}
	found := make([]entity, len(left))
	for i, o := range left {
		found[i] = entity{at: graph.Place{File: o.in.file, Decl: o.declaration}, bindings: o.in.bindings, isChosen: true}
	}
	return found
}

// gatherOffers returns the offers of the project and those of the prelude. isOpen says that a dependency has more.
func (l *linker) gatherOffers(in scope, sources []uint32) (own, builtin []*value, isOpen bool) {
	add := func(offers *value) {
		l.eachPart(offers, func(offer *value) {
			if offer.form == object && l.isPrelude(offer.file) {
				builtin = append(builtin, offer)
			} else if offer.form == object {
				own = append(own, offer)
			}
		})
	}
	addExports := func(index int, name string) {
		l.noteName(name)
		files := l.files[in.file].Links.Targets[index]
		if len(files) > fewFiles {
			files = l.tableOf(files).exporting[name]
		}
		for _, file := range files {
			add(l.typeOfAll(l.ownExport(file, name, facts.AsValue), true))
		}
	}
	f := l.facts(in.file)
	for _, source := range sources {
		switch e := f.Exprs[source]; {
		case e.Op == facts.OpGlobal:
			for i, written := range f.Imports {
				if written.Flags&facts.Open != 0 {
					addExports(i, f.Str(facts.Str(e.A)))
				}
			}
			add(l.typeOfAll(l.ambient(in.file, f.Str(facts.Str(e.A)), facts.AsValue), true))
		case e.Op == facts.OpMember && f.Exprs[e.A].Op == facts.OpModule:
			index := int(f.Exprs[e.A].A)
			addExports(index, f.Str(facts.Str(e.B)))
			isOpen = isOpen || l.files[in.file].Links.States[index] == graph.External
		default:
			add(l.eval(in, facts.ExprID(source)))
		}
	}
	return own, builtin, isOpen
}

// weighOffers returns the offers that suit best. The receiver has the first say, and then the arguments, if there is a site.
func (l *linker) weighOffers(offers []*value, receiving facts.Receiving, receiver *value, site *callSite) []offered {
	var suiting []offered
	for _, offer := range offers[:min(len(offers), graph.MaxOverloads)] {
		o, suits := l.weighOffer(offer, receiving, receiver, site)
		if suits && !slices.ContainsFunc(suiting, func(earlier offered) bool { return l.repeats(o, earlier) }) {
			suiting = append(suiting, o)
		}
	}
	best := slices.DeleteFunc(slices.Clone(suiting), func(o offered) bool {
		return slices.ContainsFunc(suiting, func(other offered) bool { return l.extendsMoreClosely(other, o) })
	})
	if site == nil || len(best) < 2 {
		return best
	}
	candidates := make([]candidate, len(best))
	for i, o := range best {
		candidates[i] = o.candidate
	}
	chosen := l.choose(candidates, *site)
	return slices.DeleteFunc(best, func(o offered) bool { return !slices.Contains(chosen, o.candidate) })
}

func (l *linker) weighOffer(offer *value, receiving facts.Receiving, receiver *value, site *callSite) (o offered, suits bool) {
	f := l.facts(offer.file)
	extended, isExtension := facts.Unknown, false
	for p := range slices.Chunk(f.List(facts.List(f.Exprs[offer.id].B)), facts.PropertyWidth) {
		switch f.Str(facts.Str(p[0])) {
		case facts.OfferedMember:
			o.declaration = facts.DeclID(f.Exprs[p[1]].A)
		case facts.ReceiverMember:
			extended, isExtension = facts.ExprID(p[1]), true
		}
	}
	decl := &f.Decls[o.declaration]
	t := f.Exprs[decl.Type]
	isFunction := decl.Kind.Callable() && t.Op == facts.OpFunc
	if isExtension != (receiving != facts.NoReceiver) || site != nil && (!isFunction || !site.count().suits(f, t)) {
		return o, false
	}
	o.in, o.receiverFit = offer.scope, exact
	if isExtension {
		o.extended, o.receiverFit = l.eval(offer.scope, extended), l.fitDeclared(receiver, offer.scope, extended)
		if o.receiverFit == misfit {
			return o, false
		}
		o.in = l.bindToReceiver(offer.scope, f.List(decl.TypeParams), extended, l.asSupertype(receiver, o.extended))
	}
	if isFunction {
		o.fn = l.newValue(function, o.in, uint32(decl.Type))
	}
	return o, site == nil || l.takes(o.candidate, *site)
}

// repeats reports whether two offers are one, or are the same declaration for two builds or modules.
func (l *linker) repeats(a, b offered) bool {
	if a.in.file == b.in.file {
		return a.declaration == b.declaration
	}
	return l.compareTypes(a.extended, b.extended) != different && l.compareParameters(a.fn, b.fn) != different
}

func (l *linker) extendsMoreClosely(a, b offered) bool {
	switch {
	case b.receiverFit == possible:
		return a.receiverFit >= subtype
	case a.receiverFit != b.receiverFit:
		return a.receiverFit > b.receiverFit
	}
	return a.receiverFit == subtype && l.fit(a.extended, b.extended) == subtype && l.fit(b.extended, a.extended) < subtype
}

// bindToReceiver gives type parameters what a receiver has in their places.
func (l *linker) bindToReceiver(in scope, typeParams []uint32, extended facts.ExprID, receiver *value) scope {
	bound := bind(in, typeParams, nil, callSite{})
	for _, param := range typeParams {
		bound.bindings.arguments = append(bound.bindings.arguments, l.infer(in, extended, receiver, facts.ExprID(param)))
	}
	return bound
}

// asSupertype returns v as an instance of wanted, with the type arguments that it passes on to that, or else v itself.
func (l *linker) asSupertype(v, wanted *value) *value {
	if v == nil || wanted == nil || wanted.form != instance || wanted.bindings == nil {
		return v
	}
	queue := append([]*value{v}, v.parts...)
	for i := 0; i < len(queue) && i < maxAncestors; i++ {
		if t := queue[i]; t != nil && t.form == instance {
			if l.isSameType(t, wanted) {
				return t
			}
			queue = append(queue, l.evalAll(t.scope, l.supersOf(t))...)
		}
	}
	return v
}

// linkChosen records a use of the very declarations that a Choice left.
func (l *linker) linkChosen(use facts.Use, found []entity) {
	symbolOf := func(e entity) graph.Place {
		return graph.Place{File: e.at.File, Decl: firstNamesake(l.facts(e.at.File), e.at.Decl)}
	}
	link := graph.Direct
	if slices.ContainsFunc(found, func(e entity) bool { return symbolOf(e) != symbolOf(found[0]) }) {
		link = graph.Overloaded
	}
	for _, e := range found {
		ref := graph.Ref{To: symbolOf(e), Overload: graph.OverloadOf(l.facts(e.at.File), e.at.Decl), From: use.From, Line: use.Line, Role: use.Role, Link: link}
		if len(found) > 1 && ref.Overload != graph.AnyOverload {
			ref.Overload |= graph.Undecided
		}
		l.addEdge(ref)
	}
}
