package link

import (
	"skel/index/internal/facts"
	"skel/index/internal/graph"
)

func (l *linker) linkKey(site facts.KeySite, link *graph.KeyLink) {
	l.resetBudget()
	in := scope{file: l.file}
	spell := func(constant facts.ExprID, into *graph.Text) {
		l.eachPart(l.eval(in, constant), func(v *value) {
			if v.form == text {
				*into = graph.Text{File: v.file, Str: facts.Str(v.id)}
			}
		})
	}
	locate := func(holder facts.ExprID, into *graph.Place) {
		for _, e := range l.refer(in, holder, facts.AsValue) {
			if l.isProjectSymbol(e.at) {
				*into = e.at
			}
		}
	}
	spell(site.Constant, &link.Name)
	spell(site.Prefix, &link.Prefix)
	locate(site.Receiver, &link.Holder)
	locate(site.Mounted, &link.Mounted)
	l.eachPart(l.eval(in, site.Receiver), func(v *value) {
		if v.form == instance && link.Class.Decl == facts.Top && l.isProjectSymbol(v.place()) {
			link.Class = v.place()
		}
	})
}
