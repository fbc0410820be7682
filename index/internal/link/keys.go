package link

import (
	"cmp"
	"path"
	"strings"

	"skel/index/internal/facts"
	"skel/index/internal/graph"
	"skel/index/internal/route"
)

func (l *linker) linkKeys(f *facts.File, links *graph.Links) {
	for i := range f.Keys {
		l.resetBudget()
		site, link := &f.Keys[i], &links.Keys[i]
		link.Holder, link.Mounted = l.symbolOf(site.Receiver.Expr), l.symbolOf(site.Mounted.Expr)
		l.eachPart(l.eval(scope{file: l.file}, site.Receiver.Expr), func(v *value) {
			isClass := v.form == instance || v.form == static && site.Flags&facts.ByType != 0
			if isClass && link.Class.Decl == facts.Top && l.isProjectSymbol(v.place()) {
				link.Class = v.place()
			}
		})
		name, counts := l.keyName(f, site, link)
		if name != "" && name != f.Str(site.Name) {
			link.NameFrom, links.KeyNames = uint32(len(links.KeyNames)), links.KeyNames+name
			link.NameTo = uint32(len(links.KeyNames))
		}
		if site.Kind == facts.KeyRoute && site.Verbs == 0 && site.Handler != facts.Unknown {
			link.Verbs = l.verbsOf(l.symbolOf(site.Handler))
		}
		isConditional := site.Side == facts.Registers && f.Decls[site.Decl].Flags&facts.Conditional != 0
		link.Dormant = !counts || isConditional && !l.linkHandler(f, site)
		if !isConditional && site.Actions != 0 {
			l.linkHandlerMethod(f, site)
		}
	}
}

func (l *linker) linkHandlerMethod(f *facts.File, site *facts.KeySite) {
	for _, e := range l.member(l.eval(scope{file: l.file}, site.Handler), f.Str(site.Actions), facts.AsValue) {
		if l.isProjectSymbol(e.at) {
			l.addRef(site.Decl, site.Line, facts.RoleHandler, entity{at: e.at})
		}
	}
}

// symbolOf returns the symbol of the project that an expression of the file refers to, or nothing.
func (l *linker) symbolOf(e facts.ExprID) (at graph.Place) {
	if chosen, _ := l.extensionCall(e, callSite{scope: scope{file: l.file}, more: true}); len(chosen) > 0 {
		return chosen[0].symbol
	}
	for _, found := range l.refer(scope{file: l.file}, e, facts.AsValue) {
		if l.isProjectSymbol(found.at) {
			at = found.at
		}
	}
	return at
}

// keyName returns a better name than the file's own for a site, or "", and whether the site counts at all.
func (l *linker) keyName(f *facts.File, site *facts.KeySite, link *graph.KeyLink) (name string, counts bool) {
	named := func(at graph.Place) string {
		if at.Decl == facts.Top {
			return ""
		}
		return l.facts(at.File).Name(at.Decl)
	}
	switch {
	case site.Flags&facts.BySymbol != 0:
		return named(link.Holder), true
	case site.Flags&facts.ByType != 0:
		return named(link.Class), true
	case site.Pieces == 0:
		return "", true
	}
	text := l.spellSite(f, site, link)
	hasGap := strings.Contains(text, route.Gap)
	switch {
	case site.Kind != facts.KeyRoute && hasGap:
		return "", true
	case site.Kind != facts.KeyRoute:
		return text, true
	case site.Side == facts.Triggers:
		name = route.Requested(text)
		if name == "" {
			return "", site.Flags&facts.IfRegistered == 0
		}
		link.IfRegistered = site.Flags&facts.Based != 0 && strings.HasPrefix(text, route.Gap) && !route.IsLocal(text)
		return name, site.Flags&facts.Rooted == 0 || route.IsLocal(text) || link.IfRegistered
	case site.Flags&facts.Rooted != 0 && !route.IsLocal(text):
		return "", false
	case strings.Trim(text, route.Gap) == "" && hasGap:
		return "", true
	case text == "" || strings.HasPrefix(f.Str(site.Name), "/") || site.Side != facts.Registers:
		return route.Rooted(path.Clean("/" + route.Declared(text))), true
	}
	return route.Declared(text), true
}

func (l *linker) spellSite(f *facts.File, site *facts.KeySite, link *graph.KeyLink) string {
	if site.Flags&facts.Relayed == 0 {
		return l.spell(l.file, site.Pieces)
	}
	url, verbs := l.spellRelayed(f, site)
	if site.Verbs == 0 {
		link.Verbs = verbs
	}
	return url
}

// linkHandler reports whether a conditional registration has its handler, and links it if the file does not name it.
func (l *linker) linkHandler(f *facts.File, site *facts.KeySite) bool {
	handler := l.symbolOf(site.Handler)
	if site.Actions == 0 {
		if handler.Decl == facts.Top || !l.decl(handler).Kind.Callable() {
			return false
		}
		l.addRef(site.Decl, site.Line, facts.RoleHandler, entity{at: handler})
		return true
	}
	answers := graph.Place{}
	if handler.Decl != facts.Top {
		for action := range strings.FieldsSeq(f.Str(site.Actions)) {
			answers = cmp.Or(answers, l.actionOf(handler, action))
		}
	}
	counts := answers.Decl != facts.Top
	if counts && !site.Verbs.Meets(l.verbsOf(handler)) {
		return false
	}
	if site.Flags&facts.Fallback != 0 {
		counts, answers = !counts, handler
	}
	if counts && answers.Decl != facts.Top {
		l.addRef(site.Decl, site.Line, facts.RoleHandler, entity{at: answers})
	}
	return counts
}

// actionOf returns the method by which a class answers an action, or the class if a framework provides that, or nothing.
func (l *linker) actionOf(class graph.Place, action string) graph.Place {
	object := l.newValue(instance, scope{file: class.File}, uint32(class.Decl))
	for _, e := range l.member(object, action, facts.AsValue) {
		if l.isProjectSymbol(e.at) {
			return e.at
		}
	}
	for _, e := range l.member(object, facts.ProvidedPrefix+action, facts.AsValue) {
		if e.at.Decl != facts.Top {
			return class
		}
	}
	return graph.Place{}
}

// verbsOf returns the only methods that a function or class answers, or none if it does not say.
func (l *linker) verbsOf(handler graph.Place) facts.Verbs {
	if handler.Decl == facts.Top {
		return 0
	}
	var list graph.Place
	if l.decl(handler).Kind == facts.KindClass {
		object := l.newValue(instance, scope{file: handler.File}, uint32(handler.Decl))
		for _, e := range l.member(object, facts.MethodsMember, facts.AsValue) {
			list = cmp.Or(list, e.at)
		}
	} else {
		for member := range l.facts(handler.File).Children(handler.Decl, facts.MethodsMember) {
			list = graph.Place{File: handler.File, Decl: member}
		}
	}
	if list.Decl == facts.Top {
		return 0
	}
	return parseVerbs(l.spell(list.File, l.decl(list).Value))
}
